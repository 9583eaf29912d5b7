"""A meeting, an interview or a chat."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..methods.coverage.concepts import Concepts
from ..methods.coverage.fill import Fill
from ..methods.coverage.objective import Objective
from ..methods.coverage.select import select
from ..methods.coverage.weighing import Weighing
from ..points.judge import Judge
from .base import Preference, Want
from .outcomes import Outcomes, asked_outcomes, outcomes_to_quote
from .passages import Passages
from .speech import Speech
from .talk_features import talk_features
from .worth import Learnt
from .worth_features import Features

P = dict(bonus=0.4, purpose=0.08, outcome=0.08, stumble=0.5, part=0.0, qo=0.3)
_PARTS = 4


class Talk(Learnt):
    name = "talk"
    is_prose = False
    is_running_text = True
    passage_worth = 0.7

    @cached_property
    def readability(self) -> Passages:
        return Passages(self.task, is_asked=self._is_asked)

    def worth_features(self) -> Features:
        return super().worth_features() | talk_features(self.task)

    def objective(self, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
        is_whole = not self._has_subject and self.is_trained
        return Objective(concepts, self.learnt_rates(concepts, words) if is_whole else rates)

    def preference(self, weighing: Weighing) -> Preference:
        """Fluent speech; and of a whole meeting, what it was for, what it dwelt on and what came of it."""
        table, speech = self.table, self.task.once(Speech)
        preference = Preference(-P["stumble"] * speech.stumbles)
        if self._outcomes is not None:
            return preference + Preference(barred=self._outcomes == 0)
        if self._has_subject or not self.is_trained:
            return preference
        outcomes, worth = self.task.once(Outcomes), np.minimum(self.relative_worth, 1)
        place = table.rank / table.source_length
        wants = [Want(speech.has("purpose") * (1 - place) ** 4 * worth**0.25, P["purpose"] * weighing.words)]
        for sure in (outcomes.decisions, outcomes.actions):
            wants.append(Want(sure * np.sqrt(worth), P["outcome"] * weighing.words))
        if P["part"]:
            wants += [Want(((place * _PARTS).astype(int) == part) * np.sqrt(worth), P["part"] * weighing.words) for part in range(_PARTS)]
        return preference + Preference(P["bonus"] * table.words * (self.relative_worth - 1), wants)

    def choose(
        self, weighing: Weighing, preference: Preference, search: Callable[[], list[int]]
    ) -> list[int]:
        """Asked for its outcomes, a meeting gives the surest first, and nothing else to fill the budget."""
        if self._outcomes is None:
            return search()
        judge = Judge(self.task, self.weights)
        fill = Fill(weighing.objective, self.task, self.readability, judge, barred=False)
        rank = self._outcomes * (np.sqrt(self.relative_worth) if self.is_trained else 1)
        for index in np.argsort(-rank, kind="stable")[: np.count_nonzero(rank)].tolist():
            if index not in fill.chosen and self.task.cost[index] <= fill.left:
                fill.offer(np.array([index]))
        if fill.chosen and (self.task.unit != "sentences" or not fill.left):
            return sorted(fill.chosen)
        return select(self, weighing, Preference(first=sorted(fill.chosen)), judge)

    def answered(self) -> bool | None:
        if self._outcomes is not None:
            return True
        asked, subject = self.task.once(asked_outcomes)
        return False if asked and not len(subject) else None

    @cached_property
    def _outcomes(self) -> np.ndarray | None:
        """How surely each sentence is one of the outcomes that the question asks for, if there are any."""
        sure = outcomes_to_quote(self.task)
        return sure if sure.any() else None

    @cached_property
    def _has_subject(self) -> bool:
        """Whether a question asks about a part of the meeting, unlike "What was discussed?"."""
        return self.task.query is not None and len(self.task.once(asked_outcomes)[1]) > 0

    @property
    def _is_asked(self) -> bool:
        return self._has_subject or self._outcomes is not None
