"""The coverage method's first step: what each concept, and each sentence beyond its concepts, is worth."""

from dataclasses import dataclass

import numpy as np

from ..models.regressor import Regressor, Weights
from ..text.arrays import scaled
from .concepts import Concepts, concept_features
from .interface import Task
from .review_features import review_features
from .search import Objective
from .sentence_features import passage_features, sentence_features

# The model has seen references of about these lengths in words. Rates for other budgets are scaled.
_MODEL_BUDGETS = (40, 250)
P = dict(
    uni=0.7,
    lean=0.04,
    open=0.1,
    comp=0.3,
    floor=0.25,
    passage=0.6,
    width=8,
    n=50,
    mix=0.4,
    points=3.0,
    each=1.0,
    answer=0.15,
)


@dataclass(frozen=True)
class Weighing:
    """Arrays have one row per sentence."""

    objective: Objective
    features: dict[str, np.ndarray]
    words: float  # the budget, in words
    word: float  # what a word of a good sentence is worth in this input; preferences are priced in it
    key: np.ndarray  # the chance that it is the shared complaint, or the answer
    key_worth: float  # what the summary gains by having one of those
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


def weigh(task: Task, weights: Weights) -> Weighing:
    """Predict a reference summary's use of each concept, then add what a query or reviews call for."""
    table, models = task.table, weights.regressors
    words = max(float(task.limit * table.words.sum() / task.cost.sum()), 1)
    features = describe(task, models["passage"])
    concepts = Concepts(table)
    objective = Objective(concepts, _rates(task, concepts, features, models["concepts"], words), P["uni"])
    word = float(np.sort(objective.alone / table.words)[-10:].mean())

    bonus = np.full(len(table), -P["each"], dtype=float)
    key, key_worth = np.zeros(len(table)), 0.0
    relevance = features["centroid"]
    if task.query is not None and (match := _match(features)).any():
        key, key_worth = match**2, P["answer"]
        if table.n_voices == 1 or task.genre == "talk":
            relevance = features["passage"]
            bonus += (
                (P["passage"] if task.genre == "talk" else 0.25)
                * max(1, words / 100) ** 1.5
                * table.words
                * relevance
            )
        else:
            # Where most sentences touch the query, it names the common topic, and the concepts serve it.
            focus = max(0, 1 - np.mean(features["match"] > 0) / 0.4)
            relevance = match * (0.7 + 0.3 * features["passage"])
            bonus += 2 * focus * table.words * relevance
    elif task.genre == "reviews":
        described = review_features(task)
        bonus += P["points"] * np.exp(models["points"](described, len(table)))
        key = models["complaint"].probability(described, len(table))
        key_worth = P["comp"] / max(key.max(), P["floor"])
    if task.unit == "sentences":
        # Length is free, so charge for it, or the longest sentences would win.
        bonus -= 0.5 * table.words
    objective.add_bonus(word * bonus)
    return Weighing(objective, features, words, word, key, key_worth * word * min(words, 100), relevance)


def _match(features: dict[str, np.ndarray]) -> np.ndarray:
    """How well each sentence itself answers the query, from 0 to 1."""
    if "similarity" not in features:
        return features["match"]
    return scaled(features["match"] + 2 * scaled(np.maximum(features["similarity"] - 0.5, 0)) ** 2)


def _rates(
    task: Task, concepts: Concepts, features: dict[str, np.ndarray], model: Regressor, words: float
) -> np.ndarray:
    budget = min(max(words, _MODEL_BUDGETS[0]), _MODEL_BUDGETS[1])
    described = concept_features(concepts, features, budget=budget, query=task.query)
    log_rates = model(described, concepts.size)
    if task.query is not None and task.table.n_voices > 1:
        # Training has many sources or a real query, never both, so the two views are averaged.
        plain = {name: values for name, values in described.items() if not name.startswith(_QUERY_FEATURES)}
        log_rates += P["mix"] * (model(plain, concepts.size) - log_rates)
    return np.exp(log_rates.clip(-20, 4)) * (words / budget)


_QUERY_FEATURES = ("query", "in_query", "word_in_query", "match", "similarity", "speaker", "passage")
