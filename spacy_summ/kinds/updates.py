"""Figures that a later article has changed, such as a death toll."""

from functools import cache
from itertools import compress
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
        if not 0 <= self.when[sentence] < self.when.max():
            return []
        for count in self._counts(np.arange(*self.table.offsets[sentence : sentence + 2])):
            rivals = self._later_counts(count)
            if all(other.value == count.value for other in rivals):
                continue
            rivals = self._of_same_fact(count, rivals)
            last = max((self.when[other.sentence] for other in rivals), default=-1)
            newest = [other for other in rivals if self.when[other.sentence] == last]
            if newest and all(other.value != count.value for other in newest):
                return sorted({other.sentence for other in newest})
        return []

    def _later_counts(self, count: Count) -> list[Count]:
        """The figures of later sources that count the same thing."""
        table = self.table
        rows = np.flatnonzero(self.figures.is_figure)
        rows = rows[self.when[table.sentence[rows]] > self.when[count.sentence]]
        if isinstance(count.what, str):
            stems = [stem for stem, name in _measures(table.lang).items() if name == count.what]
            term, found = table.find_stems(np.array(stems, dtype=np.uint64))
            rows = rows[table.bag.find(table.sentence[rows, None], term[found])[1].any(axis=1)]
        else:
            rows = rows[table.term.take(rows + 1, mode="clip") == count.what]
        return [other for other in self._counts(rows) if other.what == count.what]

    def _of_same_fact(self, count: Count, others: list[Count]) -> list[Count]:
        first, second = np.full(len(others), count.sentence), np.array([other.sentence for other in others])
        same = Pairs(self.task, first, second).total() >= _SHARED_TERMS
        if same.any() and not isinstance(count.what, str):
            same &= self.judge.chance(first, second) > REPEAT_CHANCE
        differ = self.differences.in_names
        return [other for other in compress(others, same) if not differ(count.sentence, other.sentence)]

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
