"""Which sentences of other sources make the same point."""

from collections.abc import Sequence

import numpy as np

from ..methods.interface import Task
from ..models.regressor import Trained
from ..text.arrays import offsets_of, run_starts
from .judge import FACT_SUPPORT_CHANCE, Judge
from .shared import shared_points


class Support(Trained):
    """Finds, in each other source, the sentence that best makes the same point, if one does."""

    parts = ("same_point", "support")

    @property
    def signals(self) -> Sequence[str]:
        return [name for name in self.weights.signals if name == "summ_embedding"]

    def __call__(self, task: Task, chosen: Sequence[int]) -> list[np.ndarray]:
        """The supporting sentences of each chosen one."""
        if task.table.n_voices < 2:
            return [np.zeros(0, dtype=int)] * len(chosen)
        if self.signals:
            self.weights.check_encoder(task.encoder)
        shared = task.once(shared_points)
        found = {index: shared.support(index) for index in chosen if shared and shared.is_typical[index]}
        if rest := [index for index in chosen if index not in found]:
            found.update(zip(rest, self._judged(task, rest), strict=True))
        return [found[index] for index in chosen]

    def _judged(self, task: Task, chosen: Sequence[int]) -> list[np.ndarray]:
        judge, shared = Judge(task, self.weights), task.once(shared_points)
        place, pairs = judge.echoes(np.array(chosen))
        chance = judge.support(place, pairs)
        if shared:
            # Among thousands of pairs, a low bar lets in many by chance.
            rows = np.flatnonzero(chance)
            first, second = pairs.first[rows], pairs.second[rows]
            chance[rows] *= shared.allows(first, second) & (judge.chance(first, second) > FACT_SUPPORT_CHANCE)
        rows = np.flatnonzero(chance)
        group = (run_starts(place[rows]) | run_starts(task.table.source[pairs.second[rows]])).cumsum()
        best = rows[np.lexsort((-chance[rows], group))][run_starts(group)]
        return np.split(pairs.second[best], offsets_of(place[best], len(chosen))[1:-1])


def make_support(weights: str = "fast") -> Support:
    """`weights` is "fast", "full" or the path of a file from `spacy-summ train`."""
    return Support(weights)
