"""The parts of a summary's worth, as the search adds them up. Arrays have one row for each candidate."""

from dataclasses import dataclass

import numpy as np

from ...text.arrays import count_before, running_total
from .objective import MAX_USES, Objective


class ConceptUses:
    """The worth of each further use of a concept, and the candidates' own bonus. The state counts uses."""

    def __init__(
        self, objective: Objective, sentences: np.ndarray, candidate: np.ndarray, counts: np.ndarray
    ) -> None:
        """Candidate `candidate[i]` holds `sentences[i]`, in order. The summary has `counts` uses already."""
        rows, lengths = objective.rows(sentences)
        owner = candidate.repeat(lengths)
        concepts, self._concept = np.unique(objective.concepts.concept[rows], return_inverse=True)
        self._bonus = np.bincount(candidate, objective.bonus[sentences])
        # Candidate c has the uses offsets[c]:offsets[c + 1].
        self._offsets = running_total(np.bincount(owner, minlength=len(self._bonus)))
        earlier = np.minimum(count_before(owner * len(concepts) + self._concept), MAX_USES)
        # Each concept's values lie in a stretch long enough for any count, so a gain is one look-up.
        stretch = np.minimum(np.arange(2 * MAX_USES + 1), MAX_USES - 1)
        self._values = objective.values(concepts)[:, stretch].ravel()
        self._cell = self._concept * len(stretch) + earlier
        self._size = len(concepts)
        self._start = np.minimum(counts[None, concepts], MAX_USES).astype(np.int8)

    def start(self) -> np.ndarray:
        return self._start

    def gain(self, state: np.ndarray) -> np.ndarray:
        uses = self._values.take(state.take(self._concept, axis=1) + self._cell)
        return np.add.reduceat(uses, self._offsets[:-1], axis=1) + self._bonus

    def after(self, state: np.ndarray, picks: np.ndarray) -> np.ndarray:
        uses = [self._concept[self._offsets[pick] : self._offsets[pick + 1]] for pick in picks.tolist()]
        added = [np.bincount(concepts, minlength=self._size) for concepts in uses]
        return np.minimum(state + added, MAX_USES).astype(np.int8)


@dataclass(frozen=True)
class Wants:
    """Each want counts by the chance that a chosen candidate meets it. The state is the worth left."""

    worth: np.ndarray  # of each want
    chance: np.ndarray  # [candidate, want]

    def start(self) -> np.ndarray:
        return self.worth[None]

    def gain(self, state: np.ndarray) -> np.ndarray:
        return state @ self.chance.T

    def after(self, state: np.ndarray, picks: np.ndarray) -> np.ndarray:
        return state * (1 - self.chance[picks])


@dataclass(frozen=True)
class Breadth:
    """Each part of the input counts by the chosen candidate that stands for it best. The state holds that."""

    stands_for: np.ndarray  # [candidate, part]

    def start(self) -> np.ndarray:
        return np.zeros_like(self.stands_for[:1])

    def gain(self, state: np.ndarray) -> np.ndarray:
        return np.maximum(self.stands_for, state[:, None]).sum(axis=2) - state.sum(axis=1, keepdims=True)

    def after(self, state: np.ndarray, picks: np.ndarray) -> np.ndarray:
        return np.maximum(state, self.stands_for[picks])


@dataclass(frozen=True)
class Introductions:
    """A candidate loses its `price` unless a chosen one introduces what it mentions.

    The state has two layers: what each candidate would lose if it were added, and what it is losing now.
    """

    price: np.ndarray
    introduces: np.ndarray  # [a, b]: 1 where a does that for b

    def start(self) -> np.ndarray:
        return np.array([[self.price, np.zeros_like(self.price)]])

    def gain(self, state: np.ndarray) -> np.ndarray:
        return state[:, 1] @ self.introduces.T - state[:, 0]

    def after(self, state: np.ndarray, picks: np.ndarray) -> np.ndarray:
        state, rows = state * (1 - self.introduces[picks, None]), np.arange(len(picks))
        state[rows, 1, picks] = state[rows, 0, picks]
        return state


@dataclass(frozen=True)
class Opening:
    """The worth of the candidate that is shown first. The state is that one's place and worth."""

    place: np.ndarray
    worth: np.ndarray

    def start(self) -> np.ndarray:
        return np.array([[np.inf, 0]])

    def gain(self, state: np.ndarray) -> np.ndarray:
        return (self.place < state[:, :1]) * (self.worth - state[:, 1:])

    def after(self, state: np.ndarray, picks: np.ndarray) -> np.ndarray:
        picked = np.array([self.place[picks], self.worth[picks]]).T
        return np.where(picked[:, :1] < state[:, :1], picked, state)
