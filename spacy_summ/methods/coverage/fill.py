"""Greedy selection, for long summaries and for what the search leaves of a budget."""

import heapq
from enum import IntEnum

import numpy as np

from ...lang.readability import DANGLING, EMPTY, Readability
from ...points.judge import Judge
from ..interface import Task
from .objective import Objective

_JUDGED = 40  # while the summary has no more sentences than this, the judge looks for repeats
_KNOWN_SHARE, _TELLING_BIGRAMS = 0.7, 5  # a sentence with this many bigrams, mostly known, is a repeat
_NEAR_ENOUGH = 0.9


class Tolerance(IntEnum):
    """The worst that a sentence may be."""

    READABLE = 0  # with its context
    DANGLING = 1  # or repetitive
    BROKEN = 2
    EMPTY = 3  # or barred


class Fill:
    """A summary that grows by worth per cost. A list item never comes without its lead-in."""

    def __init__(
        self,
        objective: Objective,
        task: Task,
        readability: Readability,
        judge: Judge,
        barred: np.ndarray | bool,
    ) -> None:
        self.objective, self.table, self.readability, self.judge = objective, task.table, readability, judge
        self.cost, self.left = task.cost, task.limit
        self.barred = np.broadcast_to(barred, len(task.table))
        self.chosen: set[int] = set()
        self.counts = np.zeros(objective.concepts.size, dtype=np.intp)  # each concept's uses
        self._taken = np.zeros(len(task.table), dtype=bool)  # by the first sentence with the same text

    def add(self, sentences: list[int]) -> None:
        rows, _ = self.objective.rows(np.array(sentences, dtype=int))
        np.add.at(self.counts, self.objective.concepts.concept[rows], 1)
        self._taken[self.table.original[sentences]] = True
        self.left -= int(self.cost[sentences].sum())
        self.chosen.update(sentences)

    def open(self, tolerance: Tolerance = Tolerance.READABLE) -> np.ndarray:
        """Which sentences could still be added."""
        table = self.table
        possible = (self.cost <= self.left) & (table.original == np.arange(len(table))) & ~self._taken
        possible &= table.counted | (tolerance > Tolerance.READABLE)
        return possible if tolerance is Tolerance.EMPTY else possible & ~self.barred

    def missing_context(self, index: int) -> list[int] | None:
        """The sentences that one needs and the summary lacks, or None if it cannot be made readable."""
        context = self.readability.context(index)
        return context and self._missing(index, context)

    def insist(self, index: int) -> bool:
        """Add a sentence if it fits, whatever its flaws."""
        if self._taken[self.table.original[index]]:
            return False
        if (missing := self._missing(index, self.readability.lead_ins(index))) is not None:
            self.add([*missing, index])
        return missing is not None

    def offer(self, sentences: np.ndarray) -> None:
        """Add the first of these that is readable and new."""
        for index in sentences[self.open()[sentences]].tolist():
            if self._add_readable(index):
                return

    def run(self, tolerance: Tolerance) -> None:
        """Worth only falls, so a sentence is rescored only when it leads."""
        waiting = np.flatnonzero(self.open(tolerance))
        density = self.objective.alone[waiting] / self.cost[waiting]
        heap = sorted(zip((-density).tolist(), waiting.tolist(), strict=True))
        costs = self.cost.tolist()
        while heap and self.left > 0:
            before, index = heapq.heappop(heap)
            if costs[index] > self.left or self._taken[index]:
                continue
            worth = self._gain(index) / costs[index]
            # Near enough to the lead is taken, which bounds how often a sentence is rescored.
            if heap and worth < min(-before, -heap[0][0], -_NEAR_ENOUGH * heap[0][0]):
                heapq.heappush(heap, (-worth, index))
            elif tolerance is Tolerance.READABLE:
                self._add_readable(index)
            elif _tolerance_for(self.readability.flaw(index)) <= tolerance:
                self.insist(index)

    def _concepts_of(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        """The concepts that a sentence uses, and how often it has used each before."""
        concepts = self.objective.concepts
        order, offsets = concepts.by_sentence
        rows = order[offsets[index] : offsets[index + 1]]
        return concepts.concept[rows], concepts.use[rows]

    def _gain(self, index: int) -> float:
        used, earlier = self._concepts_of(index)
        return float(
            self.objective.worth(used, self.counts[used] + earlier).sum() + self.objective.bonus[index]
        )

    def _missing(self, index: int, context: list[int]) -> list[int] | None:
        """Those of the context that are still to be added, or None if they and the sentence cannot be."""
        missing = [before for before in context if before not in self.chosen]
        originals = self.table.original[[*missing, index]]
        distinct = len(set(originals.tolist())) == len(originals) and not self._taken[originals].any()
        fits = self.cost[missing].sum() + self.cost[index] <= self.left
        return missing if distinct and fits and self.table.counted[missing].all() else None

    def _add_readable(self, index: int) -> bool:
        if (missing := self.missing_context(index)) is None or self._is_repeat(index):
            return False
        self.add([*missing, index])
        return True

    def _is_repeat(self, index: int) -> bool:
        if len(self.chosen) <= _JUDGED:
            return self.judge.retells(index, np.array(sorted(self.chosen), dtype=int))
        concepts, used = self.objective.concepts, self._concepts_of(index)[0]
        known = self.counts[used[concepts.is_bigram[used] & concepts.has_content[used]]] > 0
        return len(known) >= _TELLING_BIGRAMS and bool(known.mean() > _KNOWN_SHARE)


def _tolerance_for(flaw: str | None) -> Tolerance:
    if flaw is None or flaw in DANGLING:
        return Tolerance.DANGLING
    return Tolerance.EMPTY if flaw in EMPTY else Tolerance.BROKEN
