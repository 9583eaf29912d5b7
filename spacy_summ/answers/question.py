"""What a question adds to the coverage method."""

from functools import cached_property

import numpy as np

from ..kinds.base import Kind, Preference, Want
from ..methods.coverage.weighing import Weighing
from ..text.arrays import maximum_by, scaled
from .passage import passage_features
from .picks import pick_answers
from .relevance import Relevance

_ANSWER_SHARE = 0.15  # of the budget: what it is worth to a topic's summary to have the best answer
_ANSWER_WORTH = 2.0  # in words, for each word of a sure answer to a pointed question
_OFF_TOPIC_PRICE = 2.0  # likewise
_ON_TOPIC = 0.5  # of the best match
_USUAL_BUDGET, _GROWTH = 100, 1.5  # past these words, the passage's worth grows by this power
_TOPIC, _POINTED = 0.15, 0.6  # between these chances of a pointed question, answers get a part of the budget


class Question:
    """The coverage method reads `features`, `preference`, `relevance` and `answered`."""

    def __init__(self, kind: Kind) -> None:
        self.kind, self.task, self.table = kind, kind.task, kind.table
        self.model = Relevance(kind.task, kind.weights)

    @cached_property
    def features(self) -> dict[str, np.ndarray]:
        """The sentence features that the concept model reads. Stored weights know them by these names."""
        passage = passage_features(self.task)
        chance = self.kind.weights.regressors["passage"].probability(passage, len(self.table))
        names = ("match", "match_40", "similarity", "speaker")
        return {name: passage[name] for name in names if name in passage} | {"passage": scaled(chance)}

    @cached_property
    def answered(self) -> bool:
        own = self.kind.answered()
        return self.model.answered if own is None else own

    @property
    def relevance(self) -> np.ndarray:
        """For each sentence, its chance of answering, as a share of the best one's."""
        return scaled(self.model.chance)

    def preference(self, weighing: Weighing) -> Preference:
        """A pointed question gets its answers first. A topic gets a summary that leans towards it."""
        if not self.model.has_topic:
            return Preference()
        pointed = float(np.interp(self.model.pointed, [_TOPIC, _POINTED], [0, 1]))
        pointed *= self.kind.answered() is None  # or else the kind answers
        chance = self.relevance
        per_word = _ANSWER_WORTH * pointed * chance
        wanted = 1 if self.kind.is_running_text else pointed
        if self.kind.is_running_text:
            # The longer the summary, the more it is the answering passage whole, and not its gist.
            worth = self.kind.passage_worth * max(1, weighing.words / _USUAL_BUDGET) ** _GROWTH
            per_word += worth * self.features["passage"]
        else:
            per_word -= _OFF_TOPIC_PRICE * self._off_topic()
        leaning = Preference(
            self.table.words * per_word, [Want(chance, weighing.share(wanted * _ANSWER_SHARE))]
        )
        return leaning + pick_answers(self.kind, self.model, pointed) if pointed else leaning

    def _off_topic(self) -> np.ndarray:
        """From 0 to 1. An article is on the topic as a whole; a review changes topic by the sentence."""
        table, match = self.table, self.model.features["whole"]
        if self.kind.is_prose:
            match = maximum_by(table.source, match, table.n_sources)[table.source]
        return np.maximum(1 - scaled(match) / _ON_TOPIC, 0)
