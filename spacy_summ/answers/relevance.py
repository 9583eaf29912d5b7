"""The relevance model: which sentences answer a question, whether any does, and whether it is pointed."""

from functools import cached_property

import numpy as np

from ..encoders.static import vectors_for
from ..methods.interface import Task
from ..models.regressor import Weights
from ..text.arrays import maximum_by
from ..text.tokens import ASKING
from .features import answer_features
from .matching import titled_sentences
from .wording import QUESTION_MARKS, Wording

SHORTLIST = 10  # sentences that the cross-encoder reads
_LEADS = 0.001  # what a heading or a question keeps of its chance
_EXPLAINS = 0.6  # the next sentence's share, where a reason or a procedure is asked for
_SPREAD = ("best_odds", "spread", "matching")
_OF_THE_BEST = ("own", "whole", "whole_exact", "near", "meaning", "near_meaning", "pairs", "content_pairs")
# What says how far to trust the cross-encoder, which knows nothing of second hops or other languages.
_BESIDE_THE_LOGIT = (
    *("query_words", "has_vectors", "words", "opens", "asked_date", "asked_name", "asked_figure"),
    *("title_named", "names_title", "shared_name", "lacking_in_passage", "in_best_paragraph"),
)


class Relevance:
    """Runs the regressors `answer`, `answered` and `pointed`.

    With a cross-encoder, `reranked` corrects the first, and `reranked_answered` replaces the second.
    """

    def __init__(self, task: Task, weights: Weights, *, use_vectors: bool = True) -> None:
        assert task.query is not None
        self.task, self.table, self.query, self.models = task, task.table, task.query, weights.regressors
        self.vectors = vectors_for(task.table.lang) if use_vectors else None
        self.wording = Wording(task, self.vectors)

    @property
    def has_topic(self) -> bool:
        """False where there is nothing to look for, or nothing to look in."""
        return bool(self.wording.topical.any() and self.table.n_terms)

    @cached_property
    def answered(self) -> bool:
        if not self.has_topic:
            # "What happened?" asks for the summary itself; "of the" asks nothing.
            asks = (self.query.flags & ASKING).any() or self.wording.named_speakers
            return bool(asks and self.table.n_terms)
        if self.task.rerank is not None and self.vectors is not None:
            return bool(self.models["reranked_answered"](self.reranked_overview, 1)[0] > 0)
        return bool(self.models["answered"](self.overview, 1)[0] > 0)

    @cached_property
    def pointed(self) -> float:
        """The chance that the query wants a fact, and not a summary of a topic."""
        if self.wording.wants_fact:
            return 1.0  # however many sentences match: no training corpus has that case
        return float(self.models["pointed"].probability(self.form, 1)[0])

    @cached_property
    def chance(self) -> np.ndarray:
        """For each sentence, that it is the answer or a step on the way to it."""
        if not self.has_topic:
            return np.zeros(len(self.table))
        odds = self.odds.copy()
        if self.task.rerank is not None:
            odds[self.shortlist] = self.models["reranked"](self.reranked_features, len(self.shortlist))
        chance = _logistic(odds)
        # A heading or a question in the source is answered by what follows it. So, often, is a "why".
        table, follows = self.table, self.table.rank > 0
        leads = (self.asks | table.structure.is_heading) & np.roll(follows, -1)
        explained = self.wording.wants_explanation & (table.paragraph == np.roll(table.paragraph, -1))
        passed_on = np.roll(chance * np.where(leads, 1, _EXPLAINS * explained), 1) * follows
        return np.maximum(chance, passed_on) * np.where(leads, _LEADS, 1)

    @cached_property
    def asks(self) -> np.ndarray:
        """True for the sentences that are questions themselves."""
        return np.array([self.table.text[end - 1] in QUESTION_MARKS for end in self.table.end_char.tolist()])

    @cached_property
    def features(self) -> dict[str, np.ndarray]:
        return answer_features(self.task, self.wording, self.vectors)

    @cached_property
    def odds(self) -> np.ndarray:
        """Each sentence's log-odds, before any cross-encoder."""
        return self.models["answer"](self.features, len(self.table))

    @cached_property
    def overview(self) -> dict[str, float]:
        """The question's form, how well the best sentences match it, and how far its matches are spread."""
        features, wording, table = self.features, self.wording, self.table
        chance = _logistic(self.odds)
        shares = chance / chance.sum()
        uses = np.where(wording.term >= 0, table.counts[wording.term], 0)
        weight = wording.weight / wording.weight.sum()
        return {
            **wording.form,
            **wording.sorts,
            **{f"best_{name}": float(features[name].max()) for name in _OF_THE_BEST},
            "best_odds": float(self.odds.max()),
            "likely_match": float(shares @ features["whole"]),
            "expected": float(np.log(chance.sum())),
            "spread": float(-shares @ np.log(shares)),
            "matching": float(np.log(np.sum(features["own"] >= features["own"].max() / 2))),
            "anywhere": float(weight @ (uses > 0)),
            "dwelt_on": float(weight @ np.log1p(uses)),
            "query_weight": float(np.log(wording.weight.sum())),
            "size": float(np.log(table.words.sum())),
            "has_vectors": float(self.vectors is not None),
        }

    @cached_property
    def form(self) -> dict[str, float]:
        """The overview, less what would tell one training corpus from another."""
        return {name: self.overview[name] for name in (*self.wording.form, *self.wording.sorts, *_SPREAD)}

    @cached_property
    def shortlist(self) -> np.ndarray:
        return (-self.odds).argsort(kind="stable")[:SHORTLIST]

    @cached_property
    def logits(self) -> np.ndarray:
        """The cross-encoder's score for each sentence of the shortlist, read under its title."""
        assert self.task.rerank is not None
        texts = titled_sentences(self.task, self.shortlist)
        logits = np.asarray(self.task.rerank(self.query.text, texts), dtype=float)
        if logits.shape != (len(texts),) or not np.isfinite(logits).all():
            raise ValueError(
                f"The reranker returned an array of shape {logits.shape} for {len(texts)} texts. "
                "It must return one finite number for each."
            )
        return logits

    @cached_property
    def reranked_features(self) -> dict[str, np.ndarray]:
        logits, odds = self.logits, self.odds[self.shortlist]
        paragraph = np.unique(self.table.paragraph[self.shortlist], return_inverse=True)[1]
        in_paragraph = maximum_by(paragraph, logits - logits.min(), len(logits))[paragraph] + logits.min()
        return {name: self.features[name][self.shortlist] for name in _BESIDE_THE_LOGIT} | {
            "odds": odds,
            "odds_gap": odds - odds.max(),
            "logit": logits,
            "logit_gap": logits - logits.max(),
            "logit_in_paragraph": logits - in_paragraph,
        }

    @cached_property
    def reranked_overview(self) -> dict[str, float]:
        chance = _logistic(self.odds[self.shortlist])
        return self.overview | {
            "best_logit": float(self.logits.max()),
            "likely_logit": float(chance @ self.logits / chance.sum()),
        }


def _logistic(odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -odds.clip(-30, 30)))
