"""A kind of long input that has learnt which of its sentences a summary draws on."""

from functools import cached_property

import numpy as np

from ..methods.coverage.concepts import Concepts
from ..models.regressor import Regressor, read_weights
from .base import Kind
from .cues import cue_scores
from .outline import outline_of
from .worth_features import (
    Features,
    concept_features,
    cue_features,
    form_features,
    place_features,
    topic_features,
)

_BEST = 10  # sentences, whose mean worth is the scale of the others'


class Learnt(Kind):
    """Reads the regressors `<name>_cues`, `<name>_worth` and `<name>_rates`; training/worth.py fits them."""

    name: str

    @property
    def is_trained(self) -> bool:
        """False for a user's own weights, whose concept model must not be overruled."""
        return f"{self.name}_worth" in self.weights.regressors

    def _model(self, job: str) -> Regressor:
        return (self.weights if self.is_trained else read_weights("fast")).regressors[f"{self.name}_{job}"]

    @cached_property
    def body(self) -> np.ndarray:
        """The sentences that a summary may draw on. There is at least one."""
        return np.ones(len(self.table), dtype=bool)

    def worth_features(self) -> Features:
        """What is known of each sentence, apart from its cues."""
        task = self.task
        return place_features(task, self.body) | form_features(self.table) | topic_features(task, self.body)

    @cached_property
    def worth(self) -> np.ndarray:
        """How much of each sentence a reference would use, from 0 to 1, which is as much as of the best."""
        cues = cue_scores(self.table, self.task.once(outline_of), self._model("cues"))
        features = self.worth_features() | cue_features(self.table, cues, self.body)
        return self._model("worth").probability(features, len(self.table)) * self.body

    def learnt_rates(self, concepts: Concepts, words: float) -> np.ndarray:
        """How often a reference of `words` words would use each concept, given the worth of its sentences."""
        features = concept_features(self.task, concepts, self.worth, self.body)
        return np.exp(self._model("rates")(features, concepts.size)) * words / 100

    @cached_property
    def relative_worth(self) -> np.ndarray:
        """Each sentence's worth, where that of the best few is 1."""
        return self.worth / max(np.sort(self.worth)[-_BEST:].mean(), 1e-6)
