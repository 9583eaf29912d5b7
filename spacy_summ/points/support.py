"""Which sentences of other sources make the same point."""

from collections.abc import Sequence

import numpy as np

from ..methods.interface import Task
from ..models.regressor import Trained
from ..text.arrays import offsets_of, run_starts
from .pairs import Pairs, find_pairs

_THRESHOLD = 0.42  # chosen by cross-validation, for a precision above 0.6


class Support(Trained):
    """Finds, in each other source, the sentence that best makes the same point, if one does."""

    parts = ("support",)

    @property
    def signals(self) -> Sequence[str]:
        return [name for name in self.weights.signals if name == "summ_embedding"]

    def __call__(self, task: Task, chosen: Sequence[int]) -> list[np.ndarray]:
        """The supporting sentences of each chosen one."""
        if task.table.n_voices < 2:
            return [np.zeros(0, dtype=int)] * len(chosen)
        pairs = find_pairs(task, np.array(chosen))
        margin = self._margin(task, pairs)
        rows = np.flatnonzero((margin > 0) & ~pairs.opposed)
        group = pairs.first[rows] * task.table.n_sources + task.table.source[pairs.second[rows]]
        rows = rows[np.lexsort((-margin[rows], group))][run_starts(group)]
        return np.split(pairs.second[rows], offsets_of(pairs.first[rows], len(chosen))[1:-1])

    def _margin(self, task: Task, pairs: Pairs) -> np.ndarray:
        """Positive where a pair makes the same point."""
        features = pairs.features
        if task.kind == "reviews":
            chance = self.weights.regressors["support"].probability(features, len(pairs.first))
            # Two shared words settle it if they are most of the sentences, or a verdict: "lid leaks".
            close = features["cosine"] > np.where(features["shared_opinion"] > 0, 0.15, 0.4)
            near_copy = close & (features["shared"] > np.log1p(1.5))
            return chance - _THRESHOLD * ~near_copy
        # The model knows opinions. A fact is the same only where much of the sentence is.
        several = features["shared"] > np.log1p(2.5)
        margin = np.minimum(features["claim_share"] - np.where(several, 0.36, 0.9), features["cosine"] - 0.3)
        if "meaning" in features:
            margin = np.maximum(margin, features["centred"] - 0.6)
        return np.where(features["other_numbers"], -1, margin)


def make_support(weights: str = "fast") -> Support:
    """`weights` is "fast", "full" or the path of a file from `spacy-summ train`."""
    return Support(weights)
