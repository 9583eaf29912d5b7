"""Where each sentence stands: its page, section, speaker and time."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ..source import Mark
from .headings import written_headings
from .speakers import Turn, find_turns, label_length

if TYPE_CHECKING:
    from .table import Table


class Structure:
    """Reads each source's marks. Unmarked headings, speakers and times are sought in its text."""

    def __init__(self, table: "Table") -> None:
        self._text, self._lang, self._given = table.text, table.lang, table.marks
        self._bounds = [*table.source_starts.tolist(), len(table.text)]
        self._starts, self._ends, self._source = table.start_char, table.end_char, table.source
        self._marks: dict[str, list[Mark]] = {}
        self._turns: dict[int, list[Turn]] = {}

    def marks(self, kind: str) -> list[Mark]:
        """All marks of one kind, with their starts in the whole text."""
        if kind not in self._marks:
            self._marks[kind] = [
                mark._replace(start=offset + mark.start)
                for source, offset in enumerate(self._bounds[:-1])
                for mark in self._marks_of(source, kind)
            ]
        return self._marks[kind]

    def _marks_of(self, source: int, kind: str) -> list[Mark]:
        if given := [mark for mark in self._given.get(source, ()) if mark.kind == kind]:
            return given
        text = self._text[self._bounds[source] : self._bounds[source + 1]]
        if kind in ("speaker", "time"):
            if source not in self._turns:
                self._turns[source] = find_turns(text, self._lang)
            if kind == "speaker":
                return [Mark(turn.start, kind, turn.name) for turn in self._turns[source]]
            return [Mark(turn.start, kind, turn.time) for turn in self._turns[source] if turn.is_stamped]
        return written_headings(text) if kind == "section" else []

    def mark_index(self, kind: str) -> np.ndarray:
        """For each sentence, which of `marks(kind)` holds at its start, or -1."""
        starts = np.array([*(mark.start for mark in self.marks(kind)), -1])
        index = starts[:-1].searchsorted(self._starts, "right") - 1
        return np.where(starts[index] >= np.array(self._bounds)[self._source], index, -1)

    def values(self, kind: str, sentences: Any = slice(None)) -> list[Any]:
        """The page, section, speaker or time of each sentence, or None."""
        values = [*(mark.value for mark in self.marks(kind)), None]
        return [values[index] for index in self.mark_index(kind)[sentences].tolist()]

    @cached_property
    def speakers(self) -> list[str | None]:
        return self.values("speaker")

    @cached_property
    def speech_starts(self) -> np.ndarray:
        """For each sentence, where its words start in the text: after any speaker's label and timestamp."""
        marks = self.marks("speaker")
        ends = [mark.start for mark in marks[1:]] + [len(self._text)] * bool(marks)
        speech = [
            mark.start + label_length(self._text[mark.start : end], cast(str | None, mark.value))
            for mark, end in zip(marks, ends, strict=True)
        ]
        return np.clip(np.array([*speech, 0])[self.mark_index("speaker")], self._starts, self._ends)

    @cached_property
    def is_heading(self) -> np.ndarray:
        """True for the sentences that lie in a heading's own line."""
        lines = [
            end if (end := self._text.find("\n", mark.start)) >= 0 else len(self._text)
            for mark in self.marks("section")
        ]
        titled = [bool(mark.value) and self._opens_on_heading(mark) for mark in self.marks("section")]
        index = self.mark_index("section")
        return (self._ends <= np.array([*lines, -1])[index]) & np.array([*titled, False])[index]

    def _opens_on_heading(self, mark: Mark) -> bool:
        """An excerpt keeps its section's mark without the heading."""
        heading = str(mark.value)
        return self._text[mark.start : mark.start + len(heading) + 16].lstrip("# ").startswith(heading)
