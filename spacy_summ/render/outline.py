"""A source's headings and turns."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from ..source import Mark, Source
from ..text.headings import written_headings
from ..text.speakers import find_turns, label_length

_ENOUGH_CHAPTERS = 3


def headings(source: Source) -> list[Mark]:
    """The section marks that its reader gave or, without any, its lines that start with `#`."""
    return [mark for mark in source.marks if mark.kind == "section"] or written_headings(source.text)


def chapters(source: Source, offsets: Sequence[int]) -> list[str]:
    """The heading above each offset, or "", from the outermost levels that part them into several."""
    marks = headings(source)
    names = [""] * len(offsets)
    for level in sorted({mark.level for mark in marks}):
        outer = [mark for mark in marks if mark.level <= level]
        found = (mark_at(outer, offset) for offset in offsets)
        names = [str(mark.value or "") if mark else "" for mark in found]
        if len(set(names)) >= _ENOUGH_CHAPTERS:
            break
    return names


def speech_starts(source: Source, lang: str) -> dict[int, int]:
    """For the start of each turn, where its words start: after any speaker's name and timestamp."""
    marks = [mark for mark in source.marks if mark.kind == "speaker"]
    if not marks:
        return {turn.start: turn.speech for turn in find_turns(source.text, lang)}
    starts = {}
    for mark, end in zip(marks, [*(mark.start for mark in marks[1:]), None], strict=True):
        turn, name = source.text[mark.start : end], str(mark.value or "")
        label = turn[: label_length(turn, name)] if name else ""
        starts[mark.start] = mark.start + len(label) * (name in label)
    return starts


def mark_at(marks: Sequence[Mark], offset: int) -> Mark | None:
    """The last of some sorted marks that starts at or before a character."""
    index = bisect_right(marks, offset, key=attrgetter("start"))
    return marks[index - 1] if index else None
