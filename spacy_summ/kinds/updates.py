"""Figures that a later article has changed, such as a death toll."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..lang.rules import rules_for
from ..methods.coverage.order import date_ranks
from ..points.differences import Differences
from ..points.judge import REPEAT_CHANCE, Judge
from ..points.pairs import Pairs
from ..text.table import hashed_stems

_REACH = 4  # words after a figure that may say what it counts
_SHARED_TERMS = 2  # that tie two counts of a listed measure to one event


class Count(NamedTuple):
    """A figure, and what it counts: a listed measure by its name, or else the term after it."""

    sentence: int
    what: str | int
    value: str


@cache
def _measures(lang: str) -> dict[int, str]:
    """The stems of the words that tell of one changing quantity ("killed", "death toll"), with its name."""
    groups = [group.split("/") for group in rules_for(lang).word_list("measures")]
    return {stem: words[0] for words in groups for stem in hashed_stems(lang, words).tolist()}


class Updates:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.task, self.table = judge, judge.task, judge.table
        self.differences = self.task.once(Differences)
        self.figures = self.differences.figures
        dated = np.array([bool(date) for date in self.task.dates])
        self.when = np.where(dated, self.task.once(date_ranks), -1)[self.table.source]

    def latest(self, sentence: int) -> list[int]:
        """The latest sentences that give another figure for a fact of this one, unless its own holds."""
        table = self.table
        own = self._counts(np.arange(table.offsets[sentence], table.offsets[sentence + 1]))
        if not own or not 0 <= self.when[sentence] < self.when.max():
            return []
        others = self._later_with_figures(sentence)
        counts = self._counts(np.flatnonzero(np.isin(table.sentence, others)))
        for count in own:
            rivals = [other for other in counts if other.what == count.what]
            rivals = [other for other in rivals if self._same_fact(count, other)]
            last = max((self.when[other.sentence] for other in rivals), default=-1)
            newest = [other for other in rivals if self.when[other.sentence] == last]
            if newest and all(other.value != count.value for other in newest):
                return sorted({other.sentence for other in newest})
        return []

    def _later_with_figures(self, sentence: int) -> np.ndarray:
        """Those of later sources that have a figure, and enough words in common with the sentence."""
        later = np.unique(self.table.sentence[self.figures.is_figure])
        later = later[self.when[later] > self.when[sentence]]
        return later[Pairs(self.task, np.full(len(later), sentence), later).total() >= _SHARED_TERMS]

    def _same_fact(self, count: Count, other: Count) -> bool:
        if self.differences.in_names(count.sentence, other.sentence):
            return False
        if isinstance(count.what, str):
            return True
        return bool(
            self.judge.chance(np.array([count.sentence]), np.array([other.sentence]))[0] > REPEAT_CHANCE
        )

    def _counts(self, rows: np.ndarray) -> list[Count]:
        table, is_figure, measures = self.table, self.figures.is_figure, _measures(self.table.lang)
        counts = []
        for row in rows[is_figure[rows]].tolist():
            sentence = int(table.sentence[row])
            start, end = table.offsets[sentence : sentence + 2].tolist()
            after = []
            for at in range(row + 1, min(row + 1 + _REACH, end)):
                if table.token[at] != table.token[at - 1] + 1 or is_figure[at]:
                    break
                after.append(at)
            counted = [at for at in after[:1] if not table.stop[table.term[at]]]
            # What it counts may follow ("six people died") or come first ("the toll rose to 9").
            before = range(row - 1, max(start, row - _REACH if counted else start) - 1, -1)
            stems = table.stems[table.term[[*after, *before]]].tolist()
            what = next((measures[stem] for stem in stems if stem in measures), None)
            if what is not None or counted:
                counts.append(Count(sentence, what or int(table.term[counted[0]]), self.figures.value(row)))
        return counts
