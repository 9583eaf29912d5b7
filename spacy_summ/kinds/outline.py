"""The sections of a text, and what their headings say that they are."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..lang.readability import ENDINGS
from ..lang.rules import rules_for
from ..methods.interface import Task
from ..text.arrays import run_starts
from ..text.table import Table

_NUMBER = re.compile(r"[#\s]*(?:(?:\d+|[IVX]+|[A-H])(?:\.\d+)*[.):]?\s+|\d+(?:\.\d+)*\.)?")
_NEUTRAL_ROLES = ("neutral", "summary", "references", "contents")
_BARE_LEVEL = 99  # it has no subsections
_LONGEST_BARE_HEADING = 8  # words


class Heading(NamedTuple):
    sentence: int  # the first of its section
    title: str  # in lower case, without its number
    level: int


class Outline:
    """Reads the section marks. In a source without any, a short line with no full stop is a heading.

    So is a line such as "References" in any source, as a PDF may set it like its text.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        marks, index = table.structure.marks("section"), table.structure.mark_index("section")
        marked = np.flatnonzero(run_starts(index) & (index >= 0)).tolist()
        unmarked = np.bincount(table.source[index >= 0], minlength=table.n_sources) == 0
        short = np.flatnonzero((table.words <= _LONGEST_BARE_HEADING) & ~table.structure.is_heading)
        references = rules_for(table.lang).pattern("references_heading")
        self.bare = [
            at
            for at in filter(self._is_bare_heading, short.tolist())
            if unmarked[table.source[at]] or references.match(_plain(table.sentence_text(at)))
        ]
        self.headings = sorted(
            [Heading(at, _plain(str(marks[index[at]].value or "")), marks[index[at]].level) for at in marked]
            + [Heading(at, _plain(table.sentence_text(at)), _BARE_LEVEL) for at in self.bare]
        )

    def _is_bare_heading(self, index: int) -> bool:
        table = self.table
        start, end = int(table.start_char[index]), int(table.end_char[index])
        before = table.text[table.end_char[index - 1] : start] if table.rank[index] else "\n"
        after = table.text[end : table.start_char[index + 1]] if index + 1 < len(table) else ""
        first, last = table.text[start], table.text[end - 1]
        is_titled = first.isalnum() and not first.islower() and last not in ENDINGS and last not in ",;"
        return is_titled and "\n" in before and "\n" in after

    @cached_property
    def is_heading(self) -> np.ndarray:
        found = self.table.structure.is_heading.copy()
        text, ends = self.table.text, self.table.end_char
        # Short lines that follow one another are a list or a poem.
        found[[at for at in self.bare if text[ends[at + 1] - 1] in ENDINGS]] = True
        return found

    @cached_property
    def is_neutral(self) -> np.ndarray:
        """True for headings such as "Key findings", which do not change the sense of a list below them."""
        rules, found = rules_for(self.table.lang), np.zeros(len(self.table), dtype=bool)
        for heading in self.headings:
            patterns = (rules.pattern(f"{role}_heading") for role in _NEUTRAL_ROLES)
            found[self.section[heading.sentence]] = any(each.match(heading.title) for each in patterns)
        return found[self.section] & self.is_heading

    @property
    def has_title(self) -> bool:
        """Whether the text opens on a heading that is above all others."""
        if not self.headings or self.headings[0].sentence:
            return False
        return all(self.headings[0].level < other.level for other in self.headings[1:])

    @cached_property
    def section(self) -> np.ndarray:
        """Each sentence's section, counted from 0. Every heading and every source starts one."""
        starts = run_starts(self.table.source)
        starts[[heading.sentence for heading in self.headings]] = True
        return starts.cumsum() - 1

    def under(self, role: str, *, nested: bool = True) -> np.ndarray:
        """True in the sections whose heading fits `<role>_heading`, and if `nested` in their subsections."""
        table, pattern = self.table, rules_for(self.table.lang).pattern(f"{role}_heading")
        inside = np.zeros(len(table), dtype=bool)  # by section
        outer: Heading | None = None
        for heading in self.headings[self.has_title :]:
            same_source = outer and table.source[heading.sentence] == table.source[outer.sentence]
            if not (outer and nested and same_source and heading.level > outer.level):
                outer = None
            if not outer and pattern.match(heading.title):
                outer = heading
            inside[self.section[heading.sentence]] = outer is not None
        return inside[self.section]


def outline_of(task: Task) -> Outline:
    return Outline(task.table)


def _plain(title: str) -> str:
    number = _NUMBER.match(title)
    return " ".join(title[number.end() if number else 0 :].lower().split()).strip(" .:*")
