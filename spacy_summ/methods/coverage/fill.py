"""Greedy selection, for long summaries and for what the beam leaves of a budget."""

import heapq

import numpy as np

from ...lang.readability import DANGLING, EMPTY, Readability
from .candidates import repeats
from .objective import MAX_USES, Objective

_FEW = 40  # sentences


def _tolerable(flaw: str | None, tolerance: int) -> bool:
    return tolerance >= (1 if flaw is None or flaw in DANGLING else 3 if flaw in EMPTY else 2)


class Fill:
    """Adds sentences by worth per cost. Worth only falls, so a sentence is rescored only when it leads."""

    def __init__(self, objective: Objective, cost: np.ndarray, limit: int, chosen: list[int]) -> None:
        self.objective, self.table = objective, objective.concepts.table
        self.cost, self.left = cost, limit
        self.chosen: set[int] = set()
        self.counts = np.zeros(objective.concepts.size, dtype=np.intp)
        self.taken = np.zeros(len(cost), dtype=bool)  # by the first sentence with the same text
        self.add(chosen)

    def add(self, sentences: list[int]) -> None:
        rows, _ = self.objective.rows(np.array(sentences, dtype=int))
        np.add.at(self.counts, self.objective.concepts.concept[rows], 1)
        self.taken[self.table.original[sentences]] = True
        self.left -= int(self.cost[sentences].sum())
        self.chosen.update(sentences)

    def run(self, readability: Readability, tolerance: int) -> None:
        """Tolerance 0 takes readable sentences with their context, 1 also dangling or repetitive ones,
        2 also broken ones, and 3 even those that say nothing.
        """
        objective, concepts, original = self.objective, self.objective.concepts, self.table.original
        order, offsets = concepts.by_sentence
        density = objective.alone / self.cost
        waiting = np.flatnonzero((self.cost <= self.left) & (original == np.arange(len(original))))
        heap = list(zip((-density[waiting]).tolist(), waiting.tolist(), strict=True))
        heapq.heapify(heap)
        telling = concepts.is_bigram & concepts.has_content
        costs = self.cost.tolist()
        while heap and self.left > 0:
            _, index = heapq.heappop(heap)
            if costs[index] > self.left or self.taken[index]:
                continue
            rows = order[offsets[index] : offsets[index + 1]]
            concept = concepts.concept[rows]
            counts = self.counts[concept]
            worth = objective.values[np.minimum(counts + concepts.use[rows], MAX_USES - 1), concept].sum()
            worth = float(worth + objective.bonus[index]) / costs[index]
            # Near enough to the lead is taken, which bounds how often a sentence is rescored.
            if heap and worth < -0.9 * heap[0][0] - 1e-9 and worth < -heap[0][0]:
                heapq.heappush(heap, (-worth, index))
                continue
            if tolerance:
                group = [index] if _tolerable(readability.flaw(index), tolerance) else []
            else:
                group = self._with_context(index, readability)
                if group and self._repeats(index, counts[telling[concept]], readability):
                    continue
            if group:
                self.add(group)

    def _with_context(self, index: int, readability: Readability) -> list[int]:
        """The sentence and those that it still needs, or nothing if they cannot all be added."""
        context = readability.context(index)
        if context is None:
            return []
        group = [*(before for before in context if before not in self.chosen), index]
        originals = self.table.original[group]
        distinct = len(set(originals.tolist())) == len(group) and not self.taken[originals].any()
        return group if distinct and self.cost[group].sum() <= self.left else []

    def _repeats(self, index: int, bigram_counts: np.ndarray, readability: Readability) -> bool:
        """Whether the summary has most of the sentence's bigrams or, while it is short, its fact."""
        if np.count_nonzero(bigram_counts) > 0.7 * len(bigram_counts) > 3:
            return True
        if readability.genre == "talk" or len(self.chosen) > _FEW:
            return False
        return bool(repeats(self.table, np.array([index, *self.chosen]))[0, 1:].any())
