"""A beam search for the set of candidates whose terms add up to the most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np


class Term(Protocol):
    """One part of a summary's worth. Its state is an array with a row for each summary in the beam."""

    def start(self) -> np.ndarray:
        """The state of one empty summary."""

    def gain(self, state: np.ndarray) -> np.ndarray:
        """[summary, candidate]: what adding the candidate adds to the summary."""

    def after(self, state: np.ndarray, picks: np.ndarray) -> np.ndarray:
        """The state once each summary has taken its pick."""


@dataclass(frozen=True)
class Limits:
    """Which sets of candidates may be a summary."""

    cost: np.ndarray
    budget: int
    excludes: np.ndarray  # [a, b]: they cannot both be chosen; true where a is b
    dependent: np.ndarray  # whether a candidate must wait until a chosen one admits it
    admits: np.ndarray  # [a, b]: a does that for b


class _Beam(NamedTuple):
    """Partial summaries, one a row."""

    chosen: list[frozenset[int]]
    worth: np.ndarray
    left: np.ndarray  # of the budget
    excluded: np.ndarray  # [summary, candidate]
    waiting: np.ndarray  # [summary, candidate]
    states: list[np.ndarray]  # one for each term


def beam_search(terms: Sequence[Term], limits: Limits, *, width: int, price: float) -> list[int]:
    """The best summary found by growing `width` of them, one candidate a step.

    Partial summaries differ in length, so they are compared as if each unspent unit were worth `price`.
    """
    none = np.zeros((1, len(limits.cost)), dtype=bool)
    states = [term.start() for term in terms]
    beam = _Beam([frozenset()], np.zeros(1), np.array([limits.budget]), none, limits.dependent[None], states)
    best, best_worth = beam.chosen[0], -np.inf
    while (allowed := ~(beam.excluded | beam.waiting) & (limits.cost <= beam.left[:, None])).any():
        gain = sum(term.gain(state) for term, state in zip(terms, beam.states, strict=True))
        worth = np.where(allowed, beam.worth[:, None] + gain, -np.inf)
        row, pick = np.unravel_index(worth.argmax(), worth.shape)
        if worth[row, pick] > best_worth:
            best, best_worth = beam.chosen[row] | {int(pick)}, worth[row, pick]

        promise = worth + price * (beam.left[:, None] - limits.cost)
        chosen, rows, picks = _most_promising(beam.chosen, promise, width)
        beam = _Beam(
            chosen,
            worth[rows, picks],
            beam.left[rows] - limits.cost[picks],
            beam.excluded[rows] | limits.excludes[picks],
            beam.waiting[rows] & ~limits.admits[picks],
            [term.after(state[rows], picks) for term, state in zip(terms, beam.states, strict=True)],
        )
    return sorted(best)


def _most_promising(
    chosen: list[frozenset[int]], promise: np.ndarray, width: int
) -> tuple[list[frozenset[int]], np.ndarray, np.ndarray]:
    """Up to `width` distinct summaries that are one candidate longer, and the row and pick of each."""
    cells = np.flatnonzero(promise > -np.inf)
    rows, picks = np.unravel_index(cells[(-promise.take(cells)).argsort(kind="stable")], promise.shape)
    grown: dict[frozenset[int], int] = {}
    for place in range(len(cells)):
        grown.setdefault(chosen[rows[place]] | {int(picks[place])}, place)
        if len(grown) == width:
            break
    kept = list(grown.values())
    return list(grown), rows[kept], picks[kept]
