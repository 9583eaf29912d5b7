"""The linear method: a weighted sum of sentence attributes (Ranggianto et al., eq. 5)."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..text.arrays import unit_length
from ..text.budget import Budget
from .interface import Selection, Task, take_in_order

PAPER_SIGNALS = ("summ_relevance", "summ_novelty", "summ_position", "summ_keyword")
PAPER_WEIGHTS = {
    "news": dict(zip(PAPER_SIGNALS, (0.4, 0.3, 0.1, 0.2), strict=True)),
    "reviews": dict(zip(PAPER_SIGNALS, (0.6, 0.2, 0.1, 0.1), strict=True)),
}


def make_linear(weights: str | dict[str, float] = "news", mmr: float | None = None) -> "Linear":
    """`weights` is "news", "reviews", or a weight for each of any sentence attributes, by name.

    `mmr` is the λ of maximal marginal relevance, from 0 to 1; lower is more varied.
    """
    if isinstance(weights, str):
        if weights not in PAPER_WEIGHTS:
            raise ValueError(
                f"Unknown weights {weights!r}. Use 'news', 'reviews' or weights by attribute name."
            )
        weights = PAPER_WEIGHTS[weights]
    if not weights or not all(map(math.isfinite, weights.values())):
        raise ValueError(f"The weights {weights!r} cannot score a sentence. Give one finite number or more.")
    if mmr is not None and not 0 <= mmr <= 1:
        raise ValueError(f"mmr={mmr!r} is out of range. Give a number from 0 to 1, or null for none.")
    return Linear(weights, mmr)


@dataclass(frozen=True)
class Linear:
    """Takes the sentences with the highest score, and presents them in that order."""

    weights: Mapping[str, float]
    mmr: float | None = None
    default_budget = Budget("sentences", 5)

    @property
    def signals(self) -> list[str]:
        names = [name for name, weight in self.weights.items() if weight]
        return names if self.mmr is None else [*names, "summ_embedding"]

    def __call__(self, task: Task) -> Selection:
        scores = np.zeros(len(task.table))
        for name, weight in self.weights.items():
            if weight and task.signals[name].ndim != 1:
                raise ValueError(f"The attribute {name!r} is a vector. Weigh attributes that are numbers.")
            scores += weight and weight * task.signals[name]
        if self.mmr is not None:
            return Selection(_marginal_relevance(task, scores, self.mmr), scores)
        order = np.argsort(-scores, kind="stable")
        return Selection(take_in_order(task, order[_has_words(task)[order]]), scores)


def _has_words(task: Task) -> np.ndarray:
    return np.diff(task.table.offsets) > 0


def _marginal_relevance(task: Task, scores: np.ndarray, balance: float) -> list[int]:
    """Take the highest λ·score − (1 − λ)·(largest cosine to a chosen sentence), until none fits."""
    units = unit_length(task.signals["summ_embedding"])
    nearest = np.zeros(len(scores))
    left = task.limit
    is_open = _has_words(task) & (task.cost <= left)
    chosen: list[int] = []
    while is_open.any():
        best = int(np.where(is_open, balance * scores - (1 - balance) * nearest, -np.inf).argmax())
        chosen.append(best)
        left -= task.cost[best]
        nearest = np.maximum(nearest, units @ units[best])
        is_open &= (task.cost <= left) & (task.table.original != task.table.original[best])
    return chosen
