"""A meeting, an interview or a chat."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..methods.coverage.concepts import Concepts
from ..methods.coverage.objective import Objective
from ..methods.coverage.select import select
from ..methods.coverage.weighing import Weighing
from ..points.judge import Judge
from ..text.tokens import FILLER
from .base import Preference, Want
from .outcomes import POSSIBLE, Outcomes, asked_outcomes
from .passages import Passages
from .speech import Speech
from .talk_features import talk_features
from .worth import Learnt
from .worth_features import Features

P = dict(mix=1.0, bonus=0.3, purpose=0.1, outcome=0.1)


class Talk(Learnt):
    name = "talk"
    is_prose = False
    is_running_text = True
    passage_worth = 0.7

    @cached_property
    def readability(self) -> Passages:
        return Passages(self.task, is_asked=self.task.query is not None)

    def worth_features(self) -> Features:
        return super().worth_features() | talk_features(self.task)

    def objective(self, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
        if self.task.query is None and self.is_trained:
            rates = rates ** (1 - P["mix"]) * self.learnt_rates(concepts, words) ** P["mix"]
        return Objective(concepts, rates)

    def preference(self, weighing: Weighing) -> Preference:
        table = self.table
        preference = Preference(-table.count_flag(FILLER))
        if self.task.query is None and self.is_trained:
            outcomes, worth = self.task.once(Outcomes), np.minimum(self.relative_worth, 1)
            place = table.rank / table.source_length
            wants = [Want(self.task.once(Speech).has("purpose") * (1 - place) ** 4 * worth**0.25, P["purpose"] * weighing.words)]
            wants += [Want(sure * worth**0.5, P["outcome"] * weighing.words) for sure in (outcomes.decisions, outcomes.actions)]
            preference += Preference(P["bonus"] * table.words * (self.relative_worth - 1), wants)
        return preference
