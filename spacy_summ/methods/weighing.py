"""The coverage method's first step: what each concept, and each sentence beyond its concepts, is worth.

The constants here were chosen on development sets (docs/method.md). Preferences are priced in words:
in what one word of a good sentence is worth in this input.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..models.regressor import Regressor, Weights
from ..text.arrays import scaled
from .concepts import Concepts, concept_features
from .interface import Task
from .review_features import review_features, style_features
from .search import Objective
from .sentence_features import passage_features, sentence_features

_MODEL_BUDGETS = (40, 250)  # the lengths of reference that the model has seen; others are scaled
_QUERY_FEATURES = ("query", "in_query", "word_in_query", "match", "similarity", "speaker", "passage")
_QUERYLESS_SHARE = 0.4
_POINT_WORDS = 3.0
_COMPLAINT_SHARE = 0.21  # of the budget
_ANSWER_SHARE = 0.15
_TALK_WORTH = 0.7
# Too few training sets have many sources to learn how much these count there.
_CONSENSUS = {"agreement": 0.35, "similarity": 0.4}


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
    return Objective(concepts, np.exp(log_rates.clip(-20, 4)) * (words / budget))


def weigh(task: Task, weights: Weights) -> Weighing:
    """Weigh the concepts, then add what a query or reviews call for."""
    table, models = task.table, weights.regressors
    words = max(float(task.limit * table.words.sum() / task.cost.sum()), 1)
    features = describe(task, models["passage"])
    objective = concept_objective(task, features, models["concepts"], words)
    word = max(float(np.sort(objective.alone / table.words)[-10:].mean()), 1e-6)

    zeros = np.zeros(len(table))
    bonus, key, key_share, relevance = zeros, zeros, 0.0, features["centroid"]
    if task.query is not None and (match := _match(features)).any():
        bonus, key, key_share, relevance = _for_query(task, features, match, words)
    elif task.genre == "reviews":
        described = review_features(task)
        bonus = _POINT_WORDS * np.exp(models["points"](described, len(table)))
        key, key_share = models["complaint"].probability(described, len(table)), _COMPLAINT_SHARE
        if "style" in models and (style := style_features(task)).keys() == set(models["style"].names):
            bonus += table.words * models["style"](style, len(table)) / word
            key_share *= 1.5  # a complaint tends to be told as an anecdote, which style marks down
    if table.n_voices > 1 and task.genre == "prose":
        for name in sorted(_CONSENSUS.keys() & features.keys()):
            bonus = bonus + _CONSENSUS[name] * table.words * (
                features[name] - np.quantile(features[name], 0.95)
            )
    if task.unit == "sentences":
        # Length is free, so charge for it, or the longest sentences would win.
        bonus = bonus - 0.5 * table.words
    objective.add_bonus(word * bonus)
    return Weighing(objective, features, words, word, key, key_share * word * min(words, 100), relevance)


def _match(features: dict[str, np.ndarray]) -> np.ndarray:
    """How well each sentence itself answers the query, from 0 to 1."""
    if "similarity" not in features:
        return features["match"]
    return scaled(features["match"] + 2 * scaled(np.maximum(features["similarity"] - 0.5, 0)) ** 2)


def _for_query(task: Task, features: dict[str, np.ndarray], match: np.ndarray, words: float) -> _Preference:
    table = task.table
    if table.n_voices == 1 or task.genre == "talk":
        # The longer the summary, the more it is the answering passage whole, and not its gist.
        relevance = features["passage"]
        worth = (_TALK_WORTH if task.genre == "talk" else 0.25) * max(1, words / 100) ** 1.5
    else:
        # Where most sentences touch the query, it names their common topic, and the concepts serve it.
        relevance = match * (0.7 + 0.3 * features["passage"])
        worth = 2 * max(0, 1 - float(np.mean(features["match"] > 0)) / 0.4)
    return _Preference(worth * table.words * relevance, match**2, _ANSWER_SHARE, relevance)
