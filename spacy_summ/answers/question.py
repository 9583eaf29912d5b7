"""What a question adds to the coverage method."""

from functools import cached_property

import numpy as np

from ..kinds.base import Kind, Preference, Want
from ..methods.coverage.weighing import Weighing
from ..signals.relevance import is_answered, query_terms
from ..text.arrays import maximum_by, run_starts, scaled
from ..text.tokens import STOP
from .passage import passage_features

_ANSWER_SHARE = 0.15  # of the budget
_SHORT_QUERY = 3  # terms
_QUERY_SHARE = 0.35  # of the budget, for using all the terms of such a query
_PASSAGE_WORDS = 400


class Question:
    """The coverage method reads `features`, `preference`, `relevance` and `answered`."""

    def __init__(self, kind: Kind) -> None:
        assert kind.task.query is not None
        self.kind, self.task, self.table, self.query = kind, kind.task, kind.table, kind.task.query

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
        return is_answered(self.table, self.query, self.task.query_similarity) if own is None else own

    @cached_property
    def relevance(self) -> np.ndarray:
        """From 0 to 1, for each sentence."""
        # The sentence after a match often explains it, and need not repeat its words.
        nearby = np.maximum(
            self._match, 0.7 * np.append(0, self._match[:-1]) * ~run_starts(self.table.paragraph)
        )
        if self.kind.is_running_text:
            return self.features["passage"] * (1 - self._shortness + self._shortness * nearby)
        return nearby * (0.7 + 0.3 * self.features["passage"])

    def preference(self, weighing: Weighing) -> Preference:
        if not (self.query.topical.any() and self._match.any()):
            return Preference()
        focus = self._focus()
        if self.kind.is_running_text:
            # The longer the summary, the more it is the answering passage whole, and not its gist.
            worth = self.kind.passage_worth * max(1, weighing.words / 100) ** 1.5
            worth, share = worth + 2 * self._shortness * max(focus, 0.25), _ANSWER_SHARE
        else:
            worth, share = 2 * focus, _ANSWER_SHARE * min(1, 3 * focus)
        wants = [Want(self._match**2, weighing.share(share))]
        if 0 < len(terms := query_terms(self.table, self.query)) <= _SHORT_QUERY:
            for term in terms:
                holds = (
                    np.bincount(self.table.sentence[self.table.term == term], minlength=len(self.table)) > 0
                )
                wants.append(Want(holds * 1.0, weighing.share(_QUERY_SHARE) / len(terms)))
        # The best answer is wanted even where nothing mends it, as when a retrieved passage opens on "It".
        answer = int(self._match.argmax())
        first = [answer] if share and self.kind.readability.is_stranded(answer) else []
        return Preference(worth * self.table.words * self.relevance, wants, first)

    @cached_property
    def _shortness(self) -> float:
        """A short text is all one passage, so there the sentence's own match decides."""
        return min(1, _PASSAGE_WORDS / self.table.words.sum())

    @cached_property
    def _match(self) -> np.ndarray:
        """How well each sentence itself answers the query, from 0 to 1."""
        features = self.features
        if "similarity" not in features:
            return features["match"]
        return scaled(features["match"] + 2 * scaled(np.maximum(features["similarity"] - 0.5, 0)) ** 2)

    def _focus(self) -> float:
        """1 where a query picks out a small part of the input; 0 where it names the topic of all of it."""
        table = self.table
        sentences = max(0, 1 - np.mean(self.features["match"] > 0) / 0.4)
        sources = max(0, 1 - np.mean(maximum_by(table.source, self._match, table.n_sources) > 0.1) / 0.7)
        # A long query describes a wanted summary, whose sentences need not use its words.
        brevity = min(1, 4 / max(int(np.sum(self.query.flags & STOP == 0)), 1)) ** 2
        return float(max(sentences * brevity, min(2 * sources, 1)))
