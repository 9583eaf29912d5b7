"""Find the set of sentences that covers the most: a beam for short summaries, then a greedy fill."""

import heapq
from dataclasses import dataclass

import numpy as np

from ..text.arrays import ranges, running_total
from ..text.readability import DANGLING, EMPTY, Readability
from .concepts import Concepts

_USES = 10
_UNIGRAM_WEIGHT = 0.6


class Objective:
    """The worth of sentences: of each use of their concepts, plus a bonus of their own."""

    def __init__(self, concepts: Concepts, rates: np.ndarray) -> None:
        self.concepts = concepts
        self.bonus = np.zeros(len(concepts.table))
        # values[k, c] = P(count > k) under Poisson(rates[c]). Further uses count as the last row.
        rates = rates.astype(np.float32)
        self.values = np.empty((_USES, len(rates)), dtype=np.float32)
        mass = np.exp(-rates)
        tail = -np.expm1(-rates)
        for k in range(_USES):
            self.values[k] = tail
            mass = mass * rates / np.float32(k + 1)
            tail = np.maximum(tail - mass, 0)
        self.values[:, : concepts.table.n_terms] *= _UNIGRAM_WEIGHT
        first = self.values[np.minimum(concepts.use, _USES - 1), concepts.concept]
        self.alone = np.bincount(concepts.sentence, first, len(self.bonus)) + self.bonus

    def call_for(self, terms: np.ndarray, worth: float) -> None:
        """Make the first use of each term worth more."""
        self.values[0, terms] += worth
        first_uses = np.isin(self.concepts.concept, terms) & (self.concepts.use == 0)
        self.alone += worth * np.bincount(self.concepts.sentence[first_uses], minlength=len(self.alone))

    def add_bonus(self, bonus: np.ndarray) -> None:
        self.bonus += bonus
        self.alone += bonus

    def rows(self, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The concept rows of these sentences, end to end, and how many each has."""
        order, offsets = self.concepts.by_sentence
        lengths = offsets[sentences + 1] - offsets[sentences]
        return order[ranges(offsets[sentences], lengths)], lengths


@dataclass(frozen=True)
class Candidates:
    """Readable sentences and how they bear on each other. Arrays have one row per candidate."""

    sentence: np.ndarray
    cost: np.ndarray
    needs: np.ndarray  # the candidate that must be chosen before it, or -1
    repeats: np.ndarray  # [a, b]: they state the same fact
    leaning: np.ndarray  # what it loses unless a chosen candidate introduces what it mentions
    introduces: np.ndarray  # [a, b]: a does that for b
    turn: np.ndarray  # the summary opens on the chosen candidate with the lowest turn
    opening: np.ndarray  # what the summary gains by opening on it
    key: np.ndarray  # the chance that it is the shared complaint, or the answer
    key_worth: float  # what the summary gains by having one of those


def beam_search(objective: Objective, candidates: Candidates, limit: int, *, width: int) -> list[int]:
    """The best summary found, growing `width` of them by one sentence a step."""
    size, cost = len(candidates.sentence), candidates.cost
    rows, lengths = objective.rows(candidates.sentence)
    kinds, concept = np.unique(objective.concepts.concept[rows], return_inverse=True)
    owner = np.arange(size).repeat(lengths)
    adds = np.bincount(owner * len(kinds) + concept, minlength=size * len(kinds)).reshape(size, -1)
    # Each concept's values lie in a row long enough for any count, so a gain is one look-up.
    use = np.minimum(objective.concepts.use[rows], _USES)
    values = objective.values[:, kinds].T[:, np.minimum(np.arange(2 * _USES + 1), _USES - 1)].ravel()
    cells = concept * (2 * _USES + 1) + use
    first_rows = running_total(lengths)[:-1]
    bonus = objective.bonus[candidates.sentence]
    # Partial summaries of different lengths are compared after paying for their length.
    price = 0.6 * np.sort(objective.alone[candidates.sentence] / cost)[-min(size, 12)]
    introduces = candidates.introduces.astype(np.float32)
    # The best answer may need the sentences before it, which then are worth trying for its sake.
    unlocks = np.zeros(size)
    needed = answer = int(candidates.key.argmax())
    while (needed := candidates.needs[needed]) >= 0:
        unlocks[needed] = candidates.key_worth * candidates.key[answer] + max(bonus[answer], 0)

    counts = np.zeros((1, len(kinds)), dtype=np.intp)
    chosen = np.zeros((1, size + 1), dtype=bool)
    chosen[:, -1] = True  # so that a candidate that needs -1 is free to go
    barred = np.zeros((1, size), dtype=bool)
    unmet = candidates.leaning[None, :]
    left, score, high, opening = np.array([limit]), np.zeros(1), np.zeros(1), np.zeros(1)
    turn, keys = np.array([np.inf]), [0]
    best_key, best_score = 0, -np.inf
    while True:
        allowed = ~barred & chosen[:, candidates.needs] & (cost <= left[:, None])
        if not allowed.any():
            return [int(candidates.sentence[i]) for i in range(size) if best_key >> i & 1]
        gain = np.add.reduceat(values.take(counts.take(concept, axis=1) + cells), first_rows, axis=1)
        totals = score[:, None] + gain + bonus - unmet + (unmet * chosen[:, :-1]) @ introduces.T
        highs = high[:, None] + (candidates.key_worth - high[:, None]) * candidates.key
        openings = np.where(candidates.turn < turn[:, None], candidates.opening, opening[:, None])
        whole = np.where(allowed, totals + highs + openings, -np.inf)
        state, pick = divmod(int(whole.argmax()), size)
        if whole[state, pick] > best_score:
            best_key, best_score = keys[state] | 1 << pick, whole[state, pick]

        promise = (whole + unlocks + price * (left[:, None] - cost)).ravel()
        grown: dict[int, int] = {}
        for cell in (-promise).argsort(kind="stable")[: min(3 * width, int(allowed.sum()))].tolist():
            grown.setdefault(keys[cell // size] | 1 << cell % size, cell)
        keys = list(grown)[:width]
        states, picks = np.divmod(np.array([grown[key] for key in keys]), size)
        counts = np.minimum(counts[states] + adds[picks], _USES)
        chosen = chosen[states]
        chosen[np.arange(len(picks)), picks] = True
        barred = barred[states] | candidates.repeats[picks]
        unmet = unmet[states] * ~candidates.introduces[picks]
        left, score = left[states] - cost[picks], totals[states, picks]
        high, opening = highs[states, picks], openings[states, picks]
        turn = np.minimum(turn[states], candidates.turn[picks])


def _tolerable(flaw: str | None, tolerance: int) -> bool:
    return tolerance >= (1 if flaw is None or flaw in DANGLING else 3 if flaw in EMPTY else 2)


class Fill:
    """Adds sentences by worth per cost. Worth only falls, so a sentence is rescored only when it leads."""

    def __init__(self, objective: Objective, cost: np.ndarray, limit: int, chosen: list[int]) -> None:
        self.objective, self.table = objective, objective.concepts.table
        self.cost, self.left = cost, limit
        self.chosen: list[int] = []
        self.counts = np.zeros(objective.concepts.size, dtype=np.intp)
        self.taken = np.zeros(len(cost), dtype=bool)  # by the first sentence with the same text
        self.add(chosen)

    def add(self, sentences: list[int]) -> None:
        rows, _ = self.objective.rows(np.array(sentences, dtype=int))
        np.add.at(self.counts, self.objective.concepts.concept[rows], 1)
        self.taken[self.table.original[sentences]] = True
        self.left -= int(self.cost[sentences].sum())
        self.chosen += sentences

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
        stop = self.table.stop
        # A sentence repeats the summary if that has most of its bigrams with a content word.
        telling = np.append(np.zeros_like(stop), ~(stop[concepts.left] & stop[concepts.right]))
        costs, inside = self.cost.tolist(), set(self.chosen)
        while heap and self.left > 0:
            _, index = heapq.heappop(heap)
            if costs[index] > self.left or self.taken[index]:
                continue
            rows = order[offsets[index] : offsets[index + 1]]
            concept = concepts.concept[rows]
            counts = self.counts[concept]
            worth = objective.values[np.minimum(counts + concepts.use[rows], _USES - 1), concept].sum()
            worth = float(worth + objective.bonus[index]) / costs[index]
            # Near enough to the lead is taken, which bounds how often a sentence is rescored.
            if heap and worth < -0.9 * heap[0][0] - 1e-9 and worth < -heap[0][0]:
                heapq.heappush(heap, (-worth, index))
                continue
            group = [index]
            if tolerance == 0:
                context = readability.context(index)
                bigrams = counts[telling[concept]]
                if context is None or np.count_nonzero(bigrams) > 0.7 * len(bigrams) > 3:
                    continue
                group = [before for before in context if before not in inside] + group
                if self.cost[group].sum() > self.left or self.taken[original[group]].any():
                    continue
                if len(set(original[group].tolist())) < len(group):
                    continue
            elif not _tolerable(readability.flaw(index), tolerance):
                continue
            self.add(group)
            inside.update(group)
