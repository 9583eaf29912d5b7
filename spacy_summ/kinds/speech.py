"""The turns of a conversation, and what is said in each sentence."""

from functools import cached_property

import numpy as np

from ..lang.rules import rules_for
from ..methods.interface import Task
from ..text.arrays import run_starts, running_total
from ..text.tokens import FILLER

_QUESTION_MARKS = ("?", "？", "؟")
_LONGEST_BACKCHANNEL = 2  # words other than fillers, as in "Oh, I see."


class Speech:
    """Arrays have one value for each sentence. Get it with `task.once(Speech)`."""

    def __init__(self, task: Task) -> None:
        table = self.table = task.table
        self.starts = table.structure.speech_starts
        # For each occurrence of a term: false in a label or a timestamp.
        self.is_spoken = table.tokens.start[table.token] >= self.starts[table.sentence]
        said = self.is_spoken & (table.flags & FILLER == 0)
        is_content = ~table.stop & ~table.listed("vague")
        # Neither fillers nor a speaker's label count.
        self.words = np.bincount(table.sentence, said, len(table))
        self.content = np.bincount(table.sentence, said & is_content[table.term], len(table))

    def text(self, index: int) -> str:
        """A sentence without its label, on one line, in lower case and with a plain apostrophe."""
        said = self.table.text[self.starts[index] : self.table.end_char[index]]
        return " ".join(said.lower().replace("’", "'").split())

    @cached_property
    def lines(self) -> tuple[str, np.ndarray]:
        """The `text` of all sentences, one a line, and where each line starts."""
        lines = [self.text(index) for index in range(len(self.table))]
        return "\n".join(lines), running_total(np.array([len(line) + 1 for line in lines]))

    def has(self, name: str) -> np.ndarray:
        return self._count(name) > 0

    @cached_property
    def stumbles(self) -> np.ndarray:
        """How many fillers, false starts and repeated words each sentence has."""
        return self._count("stumble") + self.table.count_flag(FILLER)

    def _count(self, name: str) -> np.ndarray:
        """How often one of the language's patterns matches in each sentence."""
        text, starts = self.lines
        places = [match.start() for match in rules_for(self.table.lang).pattern(name).finditer(text)]
        return np.bincount(starts.searchsorted(places, "right") - 1, minlength=len(self.table))

    @cached_property
    def speaker(self) -> np.ndarray:
        """A number for each speaker of each source."""
        numbers: dict[tuple[int, str | None], int] = {}
        keys = zip(self.table.source.tolist(), self.table.speakers, strict=True)
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys])

    @cached_property
    def turn(self) -> np.ndarray:
        """Each sentence's turn. A listener's "Mm-hmm" does not end one, and is in none: -1."""
        run = run_starts(self.speaker).cumsum() - 1
        is_aside = (np.bincount(run, self.words) <= _LONGEST_BACKCHANNEL) & (
            np.bincount(run, self.content) == 0
        )
        is_aside[run[self.table.has_negation]] = False
        kept = ~is_aside[run]
        turn = np.full(len(run), -1)
        turn[kept] = run_starts(self.speaker[kept]).cumsum() - 1
        return turn

    @cached_property
    def before(self) -> np.ndarray:
        """The last sentence of the source that said anything, or -1."""
        places = np.arange(len(self.table))
        last = np.maximum.accumulate(np.where((self.turn >= 0) & (self.words > 0), places, -1))
        before = np.append(-1, last[:-1])
        return np.where(before >= self.table.source_offsets[self.table.source], before, -1)

    @cached_property
    def after(self) -> np.ndarray:
        """The next sentence of the source that says anything, or -1."""
        after = np.full(len(self.table), -1)
        says = np.flatnonzero((self.turn >= 0) & (self.words > 0) & (self.before >= 0))
        after[self.before[says]] = says
        return after

    @cached_property
    def last_marks(self) -> np.ndarray:
        return np.array([self.table.text[end - 1] for end in self.table.end_char.tolist()])

    @cached_property
    def is_question(self) -> np.ndarray:
        return np.isin(self.last_marks, _QUESTION_MARKS)
