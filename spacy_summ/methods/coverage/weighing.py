"""The coverage method's first step: what each concept, and each sentence beyond its concepts, is worth.

The constants here were chosen on development sets (docs/method.md). Preferences are priced in words:
in what one word of a good sentence is worth in this input.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...answers.passage import passage_features
from ...kinds.articles import are_articles, article_bonus, article_objective
from ...kinds.review_features import review_features, style_features
from ...models.regressor import Regressor, Weights
from ...signals.relevance import query_terms
from ...text.arrays import maximum_by, run_starts, scaled
from ...text.table import Table
from ...text.tokens import FILLER, STOP
from ..interface import Task
from .concept_features import concept_features
from .concepts import Concepts
from .objective import Objective
from .sentence_features import sentence_features

_MODEL_BUDGETS = (40, 250)  # the lengths of reference that the model has seen; others are scaled
_QUERY_FEATURES = ("query", "in_query", "word_in_query", "match", "similarity", "speaker", "passage")
_QUERYLESS_SHARE = 0.4
_POINT_WORDS = 3.0
_COMPLAINT_SHARE = 0.27  # of the budget
_ANSWER_SHARE = 0.15
_SHORT_QUERY = 3  # terms
_QUERY_SHARE = 0.35  # for using all the terms of such a query
_TALK_WORTH = 0.7
_TOPIC_WORTH = 0.3
_PASSAGE_WORDS = 400


@dataclass(frozen=True)
class Weighing:
    """Arrays have one row per sentence."""

    objective: Objective
    features: dict[str, np.ndarray]
    words: float  # the budget, in words
    word: float  # what a word of a good sentence is worth
    key: np.ndarray  # the chance that it is the shared complaint, or the answer
    key_worth: float  # what the summary gains by having one of those
    relevance: np.ndarray


class _Preference(NamedTuple):
    bonus: np.ndarray  # in words
    key: np.ndarray
    key_share: float
    relevance: np.ndarray


def describe(task: Task, passage_model: Regressor) -> dict[str, np.ndarray]:
    """The sentence features, with those that a query adds."""
    features = sentence_features(task)
    if task.query is not None:
        passage = passage_features(task)
        features |= {
            name: passage[name] for name in ("match", "match_40", "similarity", "speaker") if name in passage
        }
        features["passage"] = scaled(passage_model.probability(passage, len(task.table)))
    return features


def concept_objective(
    task: Task, features: dict[str, np.ndarray], model: Regressor, words: float
) -> Objective:
    """Predict how often a reference summary of `words` words would use each concept."""
    concepts = Concepts(task.table)
    budget = min(max(words, _MODEL_BUDGETS[0]), _MODEL_BUDGETS[1])
    described = concept_features(concepts, features, budget=budget, query=task.query)
    log_rates = model(described, concepts.size)
    if task.query is not None and task.table.n_voices > 1:
        # Training has many sources or a real query, never both, so the two views are averaged.
        plain = {name: values for name, values in described.items() if not name.startswith(_QUERY_FEATURES)}
        log_rates += _QUERYLESS_SHARE * (model(plain, concepts.size) - log_rates)
    rates = np.exp(log_rates.clip(-20, 4)) * (words / budget)
    return (
        article_objective(task, concepts, rates, words) if are_articles(task) else Objective(concepts, rates)
    )


def weigh(task: Task, weights: Weights) -> Weighing:
    """Weigh the concepts, then add what a query or reviews call for."""
    table, models = task.table, weights.regressors
    words = max(float(task.limit * table.words.sum() / task.cost.sum()), 1)
    features = describe(task, models["passage"])
    objective = concept_objective(task, features, models["concepts"], words)
    word = max(float(np.sort(objective.alone / table.words)[-10:].mean()), 1e-6)

    zeros = np.zeros(len(table))
    bonus, key, key_share, relevance = zeros, zeros, 0.0, features["centroid"]
    if task.query is not None and task.query.topical.any() and (match := _match(features)).any():
        bonus, key, key_share, relevance = _for_query(task, features, match, words)
        if 0 < len(terms := query_terms(table, task.query)) <= _SHORT_QUERY:
            objective.call_for(terms, _QUERY_SHARE * word * min(words, 100) / len(terms))
    elif task.genre == "reviews":
        described = review_features(task)
        bonus = _POINT_WORDS * np.exp(models["points"](described, len(table)))
        key, key_share = models["complaint"].probability(described, len(table)), _COMPLAINT_SHARE
        if "style" in models and (style := style_features(task)).keys() == set(models["style"].names):
            # Style already favours the verdicts that reviewers share.
            bonus = bonus * 2 / 3 + table.words * models["style"](style, len(table)) / word
    elif task.genre == "talk":
        bonus = _for_talk(table)
    if are_articles(task):
        bonus = bonus + article_bonus(task, features, words)
    if task.unit == "sentences":
        # Length is free, so charge for it, or the longest sentences would win.
        bonus = bonus - 0.5 * table.words
    objective.add_bonus(word * bonus)
    return Weighing(objective, features, words, word, key, key_share * word * min(words, 100), relevance)


def _for_talk(table: Table) -> np.ndarray:
    """Without a question, prefer fluent sentences that are dense in the terms that speakers return to."""
    weight = np.log1p(table.counts) * table.rarity * (table.counts > 2)
    density = np.bincount(table.bag.sentence, weight[table.bag.term], len(table)) / (table.words + 5)
    usual, high = np.quantile(density, [0.95, 0.98])
    topical = np.minimum((density - usual) / max(high, 1e-6), 1)
    return _TOPIC_WORTH * table.words * topical - table.count_flag(FILLER)


def _match(features: dict[str, np.ndarray]) -> np.ndarray:
    """How well each sentence itself answers the query, from 0 to 1."""
    if "similarity" not in features:
        return features["match"]
    return scaled(features["match"] + 2 * scaled(np.maximum(features["similarity"] - 0.5, 0)) ** 2)


def _for_query(task: Task, features: dict[str, np.ndarray], match: np.ndarray, words: float) -> _Preference:
    table = task.table
    # The sentence after a match often explains it, and need not repeat its words.
    nearby = np.maximum(match, 0.7 * np.append(0, match[:-1]) * ~run_starts(table.paragraph))
    focus = _focus(task, match, features["match"])
    if table.n_voices == 1 or task.genre == "talk":
        # A short text is all one passage, so there the sentence's own match decides.
        short = min(1, _PASSAGE_WORDS / table.words.sum())
        relevance = features["passage"] * (1 - short + short * nearby)
        # The longer the summary, the more it is the answering passage whole, and not its gist.
        worth = (_TALK_WORTH if task.genre == "talk" else 0.25) * max(1, words / 100) ** 1.5
        worth += 2 * short * max(focus, 0.25)
        share = _ANSWER_SHARE
    else:
        relevance = nearby * (0.7 + 0.3 * features["passage"])
        worth, share = 2 * focus, _ANSWER_SHARE * min(1, 3 * focus)
    return _Preference(worth * table.words * relevance, match**2, share, relevance)


def _focus(task: Task, match: np.ndarray, word_match: np.ndarray) -> float:
    """1 where a query picks out a small part of the input; 0 where it names the topic of all of it."""
    table, query = task.table, task.query
    assert query is not None
    sentences = max(0, 1 - np.mean(word_match > 0) / 0.4)
    sources = max(0, 1 - np.mean(maximum_by(table.source, match, table.n_sources) > 0.1) / 0.7)
    # A long query describes a wanted summary, whose sentences need not use its words.
    brevity = min(1, 4 / max(int(np.sum(query.flags & STOP == 0)), 1)) ** 2
    return float(max(sentences * brevity, min(2 * sources, 1)))
