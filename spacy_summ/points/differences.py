"""What makes two like sentences different claims: a name, a figure or polarity."""

from functools import cache, cached_property

import numpy as np

from ..encoders.static import vectors_for
from ..lang.figures import Figures
from ..lang.rules import rules_for
from ..methods.interface import Task
from ..text.arrays import offsets_of, run_starts
from ..text.table import hashed_stems
from ..text.tokens import NEGATIVE, POSITIVE, RELATIVE_TIME, REPORTING
from .pairs import Pairs, moods, negations

_DISPUTED_SHARE = 0.25  # of a pair's cosine, from words that only one of them negates
_OPPOSITE_MOODS = -0.3  # their product

# A sentence's names or figures, each with the content terms before and after it.
Slots = dict[object, set[tuple[bool, int]]]
_NO_NEIGHBOUR = {(False, -1), (True, -1)}


@cache
def _opposites(lang: str) -> np.ndarray:
    """The stems of a language's opposites, one pair a row."""
    pairs = [pair.split("/") for pair in sorted(rules_for(lang).word_list("opposites"))]
    return hashed_stems(lang, [word for pair in pairs for word in pair]).reshape(-1, 2)


class Differences:
    """Get it with `task.once(Differences)`."""

    def __init__(self, task: Task) -> None:
        self.task, self.table = task, task.table
        self.figures = Figures(task.table)
        self._slots: dict[int, tuple[Slots, Slots]] = {}

    def __call__(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For each pair of sentences, whether they differ in any of the three."""
        differ = self.in_polarity(first, second)
        specific = np.diff(self._mentions[0]) > 0
        for pair in np.flatnonzero(~differ & specific[first] & specific[second]).tolist():
            one, other = int(first[pair]), int(second[pair])
            differ[pair] = self.in_names(one, other) or self.in_figures(one, other)
        return differ

    def in_polarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """One negates the words that they share, or blames where the other praises, or uses an opposite."""
        pairs, mood = Pairs(self.task, first, second), self.task.once(moods)[1]
        disputed = pairs.total(pairs.products * (self._denied[pairs.mine] != self._denied[pairs.theirs]))
        return (
            (disputed > _DISPUTED_SHARE * pairs.total(pairs.products))
            | (mood[first] * mood[second] < _OPPOSITE_MOODS)
            | (self._poles[first] * self._poles[second] < 0).any(axis=1)
        )

    def in_names(self, first: int, second: int) -> bool:
        one, other = self._slots_of(first)[0], self._slots_of(second)[0]
        # Where every noun has a capital, two sentences need not have one in common.
        return _substituted(one, other, or_disjoint=rules_for(self.table.lang).capital_names)

    def in_figures(self, first: int, second: int) -> bool:
        return _substituted(self._slots_of(first)[1], self._slots_of(second)[1], or_disjoint=True)

    def keep_a_figure(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For each pair, whether the second sentence has one of the first's figures, if that has any."""
        figures = (
            (self._slots_of(a)[1], self._slots_of(b)[1])
            for a, b in zip(first.tolist(), second.tolist(), strict=True)
        )
        return np.array([not own or bool(own.keys() & other.keys()) for own, other in figures], dtype=bool)

    def _slots_of(self, sentence: int) -> tuple[Slots, Slots]:
        if sentence not in self._slots:
            offsets, mentions = self._mentions
            names: Slots = {}
            figures: Slots = {}
            for row, is_figure, term, before, after in mentions[
                offsets[sentence] : offsets[sentence + 1]
            ].tolist():
                slots = (
                    figures.setdefault(self.figures.value(row), set())
                    if is_figure
                    else names.setdefault(term, set())
                )
                slots.update({(False, before), (True, after)} - _NO_NEIGHBOUR)
            self._slots[sentence] = names, figures
        return self._slots[sentence]

    @cached_property
    def _mentions(self) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's offsets into the names and figures, and a row for each of those.

        A row has its occurrence, whether it is a figure, its term, and the content terms on either side.
        """
        table, is_figure = self.table, self.figures.is_figure
        rows = np.flatnonzero(~table.stop[table.term] & (table.flags & REPORTING == 0) | is_figure)
        term, opens = table.term[rows], run_starts(table.sentence[rows])
        before, after = np.where(opens, -1, np.roll(term, 1)), np.roll(np.where(opens, -1, term), -1)
        mentions = np.array([rows, is_figure[rows], term, before, after]).T[(self._is_name | is_figure)[rows]]
        return offsets_of(table.sentence[mentions[:, 0]], len(table)), mentions

    @cached_property
    def _is_name(self) -> np.ndarray:
        """For each occurrence. A word that only opens sentences has its capital anyway."""
        table = self.table
        vectors = vectors_for(table.lang)
        inside = np.bincount(table.term, ~run_starts(table.sentence), table.n_terms) > 0
        name = (
            table.is_name & ~table.stop & (inside | (vectors is not None and ~vectors.is_common(table.stems)))
        )
        # The day in "said on Monday" dates the report and not the fact.
        reported = np.append(False, table.flags[:-1] & REPORTING > 0)
        reported |= np.append(False, reported[:-1])
        dates_report = reported & (table.flags & RELATIVE_TIME > 0)
        return name[table.term] & (table.flags & (POSITIVE | NEGATIVE) == 0) & ~dates_report

    @cached_property
    def _denied(self) -> np.ndarray:
        """For each row of the bag, whether its sentence negates the term."""
        table, negated = self.table, self.task.once(negations)
        rows, found = table.bag.find(table.sentence[negated], table.term[negated])
        return np.bincount(rows[found], minlength=len(table.bag.term)) > 0

    @cached_property
    def _poles(self) -> np.ndarray:
        """[sentence, pair of opposites]: 1 or -1 where it has one of the two words, and not both."""
        table = self.table
        term, found = table.find_stems(_opposites(table.lang))
        term = term[found.all(axis=1)]
        sides = np.zeros((table.n_terms, len(term)), dtype=np.int8)
        sides[term, np.arange(len(term))[:, None]] = 1, -1
        rows = np.flatnonzero(np.isin(table.bag.term, term))
        poles = np.zeros((len(table), len(term)), dtype=np.int8)
        np.add.at(poles, table.bag.sentence[rows], sides[table.bag.term[rows]])
        return poles


def _substituted(one: Slots, other: Slots, *, or_disjoint: bool) -> bool:
    """Whether each has its own name or figure beside the same word or, if asked, they have none in common."""
    only_one, only_other = one.keys() - other.keys(), other.keys() - one.keys()
    if not (only_one and only_other):
        return False
    if or_disjoint and len(only_one) == len(one):
        return True
    return any(one[mine] & other[theirs] for mine in only_one for theirs in only_other)
