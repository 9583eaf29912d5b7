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
from .outcomes import Outcomes, asked_outcomes, read_question
from .passages import Passages
from .speech import Speech
from .talk_features import talk_features
from .worth import Learnt
from .worth_features import Features

_UNIGRAM_WEIGHT, _STOP_WEIGHT = 0.3, 0.5  # where a bigram with content counts 1
# In words.
_WORTH_PRICE = 0.4  # for each word of a sentence without worth
_STUMBLE_PRICE = 0.3
# Shares of the budget, for having each of these once.
_PURPOSE_SHARE, _OUTCOME_SHARE, _PART_SHARE = 0.12, 0.06, 0.04
_ASKED_OUTCOME_SHARE = 0.4
_PARTS = 4  # equal stretches of a meeting
_WORTH_POWER = 0.25  # worth only breaks ties between outcomes, and between statements of purpose
_MOST_OUTCOMES = 500
_OF_DOCUMENTS = {"before", "after", "section_before", "section_after", "near_opening", "near_ending"}


class Talk(Learnt):
    name = "talk"
    is_prose = False
    is_running_text = True
    passage_worth = 0.7

    @cached_property
    def readability(self) -> Passages:
        return Passages(self.task, None if self._is_asked else self.relative_worth)

    def worth_features(self) -> Features:
        """Places are relative only: what is small talk in an hour's call is half of a short exchange."""
        features = super().worth_features() | talk_features(self.task)
        return {name: values for name, values in features.items() if name not in _OF_DOCUMENTS}

    def objective(self, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
        """Labels and timestamps are not content. With a subject, the question's own rates hold."""
        if self._has_subject:
            return Objective(concepts, rates)
        spoken = concepts.mean(self.task.once(Speech).is_spoken[concepts.occurrence])
        rates = self.learnt_rates(concepts, words) if self.is_trained else rates
        rates = rates * spoken * np.where(concepts.has_content, 1, _STOP_WEIGHT)
        return Objective(concepts, rates, _UNIGRAM_WEIGHT)

    def preference(self, weighing: Weighing) -> Preference:
        """Fluent speech; and of a whole meeting, what it was for, what it dwelt on and what came of it."""
        stumbles = self.task.once(Speech).stumbles
        if self._has_subject:
            return Preference(-_STUMBLE_PRICE * stumbles, self._outcome_of_subject(weighing))
        bonus = _WORTH_PRICE * self.table.words * (self.relative_worth - 1) - _STUMBLE_PRICE * stumbles
        if self._is_asked:
            return Preference(bonus, barred=self._outcomes == 0)
        return Preference(bonus, self._wants(weighing.words))

    def _outcome_of_subject(self, weighing: Weighing) -> list[Want]:
        """An outcome need not name its subject, if it stands where that is discussed."""
        if not (asked := self.task.once(read_question).outcomes):
            return []
        chance = self.task.once(Outcomes).any_of(asked) * weighing.features["passage"]
        return [Want(chance, weighing.share(_ASKED_OUTCOME_SHARE))]

    def _wants(self, words: float) -> list[Want]:
        outcomes, weight = self.task.once(Outcomes), np.sqrt(np.minimum(self.relative_worth, 1))
        place = self.table.rank / self.table.source_length
        part = (place * _PARTS).astype(int)
        purpose = self.task.once(Speech).has("purpose") * (part == 0) * weight**_WORTH_POWER
        return [
            Want(purpose, _PURPOSE_SHARE * words),
            *(Want(sure * weight, _OUTCOME_SHARE * words) for sure in (outcomes.decisions, outcomes.actions)),
            *(Want((part == number) * weight, _PART_SHARE * words) for number in range(_PARTS)),
        ]

    def choose(
        self, weighing: Weighing, preference: Preference, search: Callable[..., list[int]]
    ) -> list[int]:
        """Asked for its outcomes, a meeting gives them and nothing else. Those of one subject come first."""
        if not self._is_asked:
            return search()
        outcomes = self._quote_outcomes(weighing)
        if outcomes and not self._has_subject and self.task.unit != "sentences":
            return outcomes
        # Each answer has its passage before the next answer is taken.
        first = [*outcomes]
        for answer in preference.first:
            first += [answer, *reversed(self.readability.context(answer) or [])]
        return select(self, weighing, replace(preference, first=first), _Verbatim(self.task, self.weights))

    def answered(self) -> bool | None:
        if self._outcomes.any():
            return True
        return False if self.task.once(read_question).outcomes and not self._has_subject else None

    def _quote_outcomes(self, weighing: Weighing) -> list[int]:
        """The passages of as many as fit, the surest and weightiest first."""
        if not self._outcomes.any():
            return []
        fill = Fill(weighing.objective, self.task, self.readability, Judge(self.task, self.weights), False)
        found = np.flatnonzero(self._outcomes)
        rank = self._outcomes[found] * self.worth[found] ** _WORTH_POWER
        for index in found[np.argsort(-rank, kind="stable")[:_MOST_OUTCOMES]]:
            fill.offer(index[None])
        return sorted(fill.chosen)

    @property
    def _outcomes(self) -> np.ndarray:
        return self.task.once(asked_outcomes)

    @property
    def _has_subject(self) -> bool:
        """Whether a question asks about a part of the meeting, unlike "What was discussed?"."""
        return bool(self.task.once(read_question).subject)

    @property
    def _is_asked(self) -> bool:
        return self._has_subject or bool(self._outcomes.any())


class _Verbatim(Judge):
    """Those who discuss one matter use the same words for different points, so only a copy is a repeat."""

    def same(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.zeros(len(first), dtype=bool)
