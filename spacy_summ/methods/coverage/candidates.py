"""The shortlist that the search chooses from."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...text.arrays import running_total

_TRIES = 5  # sentences looked at for each that is wanted


class Candidate(NamedTuple):
    """Sentences that are taken together. The last is the one that is wanted; the others are its context."""

    sentences: tuple[int, ...]
    after: int = -1  # a sentence that must be in the summary already


def shortlist(
    rankings: Iterable[tuple[np.ndarray, int]], usable: np.ndarray, context: Callable[[int], list[int] | None]
) -> list[Candidate]:
    """The best few usable sentences of each ranking of (scores, count), if they read well in their context.

    One that needs a context is listed twice: with it, and bare for a summary that has it already.
    """
    pool = np.flatnonzero(usable)
    found: set[Candidate] = set()
    for scores, count in rankings:
        for index in pool[(-scores[pool]).argsort(kind="stable")[: _TRIES * count]].tolist():
            if (needed := context(index)) is None:
                continue
            found.add(Candidate((*needed, index)))
            if needed:
                found.add(Candidate((index,), needed[-1]))
            if not (count := count - 1):
                break
    return sorted(found)


class Members:
    """Carries what is known of sentences over to the candidates that hold them."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        sizes = np.array([len(candidate.sentences) for candidate in candidates])
        # Candidate `candidate[i]` holds the sentence `held[i]`.
        self.held = np.fromiter(chain.from_iterable(candidate.sentences for candidate in candidates), int)
        self.candidate = np.arange(len(candidates)).repeat(sizes)
        self._starts = running_total(sizes)[:-1]
        self.first = self.held[self._starts]
        self.after = np.array([candidate.after for candidate in candidates])
        self.sentences, place = np.unique(self.held, return_inverse=True)
        self._holds = np.zeros((len(candidates), len(self.sentences)), dtype=np.float32)
        self._holds[self.candidate, place] = 1

    def total(self, values: np.ndarray) -> np.ndarray:
        """Each candidate's sum of a value that every sentence of the input has."""
        return np.add.reduceat(values[self.held], self._starts)

    def best(self, values: np.ndarray) -> np.ndarray:
        return self.best_of_held(values[self.held])

    def best_of_held(self, values: np.ndarray) -> np.ndarray:
        """Each candidate's largest value, given one row for each of `held`."""
        return np.maximum.reduceat(values, self._starts)

    def holding(self, relation: np.ndarray) -> np.ndarray:
        """From [one of `sentences`, anything] to [candidate, anything]: true for any of its sentences."""
        return self._holds @ relation.astype(np.float32) > 0

    def between(self, relation: np.ndarray) -> np.ndarray:
        """From a relation between `sentences` to one between the candidates that hold them."""
        return self.holding(self.holding(relation).T).T
