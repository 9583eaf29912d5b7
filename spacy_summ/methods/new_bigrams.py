"""Selection by falling score, passing over sentences that add little (Yuliska and Syaliman)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..text.budget import Budget
from .interface import Selection, Task


def make_new_bigrams(signal: str = "summ_bilstm", min_share: float = 0.5) -> "NewBigrams":
    """Rank by the sentence attribute `signal`, and keep a sentence if `min_share` of its bigrams are new."""
    if not 0 <= min_share <= 1:
        raise ValueError(f"min_share={min_share!r} is out of range. Give a number from 0 to 1.")
    return NewBigrams(signal, min_share)


@dataclass(frozen=True)
class NewBigrams:
    """Bigrams are of stems, stop words included. A sentence of one word counts that word as its bigram."""

    signal: str
    min_share: float
    default_budget = Budget("words", 250)

    @property
    def signals(self) -> list[str]:
        return [self.signal]

    def __call__(self, task: Task) -> Selection:
        table, scores = task.table, task.signals[self.signal]
        costs, offsets, originals = task.cost.tolist(), table.offsets.tolist(), table.original.tolist()
        chosen: dict[int, int] = {}
        seen: set[tuple[int, ...]] = set()
        left = task.limit
        for index in np.argsort(-scores, kind="stable").tolist():
            if costs[index] > left or originals[index] in chosen:
                continue
            terms = table.term[offsets[index] : offsets[index + 1]].tolist()
            bigrams: set[tuple[int, ...]] = set(pairwise(terms)) or {tuple(terms)}
            if terms and len(bigrams - seen) >= self.min_share * len(bigrams):
                chosen[originals[index]] = index
                seen |= bigrams
                left -= costs[index]
        return Selection(list(chosen.values()), scores)
