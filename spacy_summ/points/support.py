"""Which sentences of other sources make the same point."""

from collections.abc import Sequence

import numpy as np

from ..methods.interface import Task
from ..models.regressor import Trained
from ..text.arrays import offsets_of, run_starts
from .judge import Judge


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
        judge = Judge(task, self.weights)
        place, pairs = judge.echoes(np.array(chosen))
        chance = judge.support(place, pairs)
        rows = np.flatnonzero(chance)
        group = (run_starts(place[rows]) | run_starts(task.table.source[pairs.second[rows]])).cumsum()
        best = rows[np.lexsort((-chance[rows], group))][run_starts(group)]
        return np.split(pairs.second[best], offsets_of(place[best], len(chosen))[1:-1])


def make_support(weights: str = "fast") -> Support:
    """`weights` is "fast", "full" or the path of a file from `spacy-summ train`."""
    return Support(weights)
