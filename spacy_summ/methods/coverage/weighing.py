"""The coverage method's first step: what each concept is worth."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...models.regressor import Regressor
from ..interface import Task
from .concept_features import QUERY_FEATURES, concept_features
from .concepts import Concepts
from .objective import Objective

_SHORTEST_SEEN, _LONGEST_SEEN = 40, 250  # words of a reference in training; other budgets are scaled
_HIGHEST_LOG_RATE = 4
_QUERYLESS_SHARE = 0.4
_GOOD_SENTENCES = 10
_USUAL_BUDGET = 100  # words


@dataclass(frozen=True)
class Weighing:
    objective: Objective
    features: dict[str, np.ndarray]  # of each sentence
    words: float  # the budget, in words

    @cached_property
    def word(self) -> float:
        """What the concepts of a good sentence are worth, for each of its words."""
        per_word = self.objective.concept_worth / self.objective.concepts.table.words
        return max(float(np.sort(per_word)[-_GOOD_SENTENCES:].mean()), np.finfo(np.float32).eps.item())

    def share(self, part: float) -> float:
        """A part of the budget, in words. It stops growing with a budget that is longer than usual."""
        return part * min(self.words, _USUAL_BUDGET)


def budget_in_words(task: Task) -> float:
    return max(float(task.limit * task.table.words.sum() / task.cost.sum()), 1)


def concept_rates(
    task: Task, concepts: Concepts, features: dict[str, np.ndarray], model: Regressor, words: float
) -> np.ndarray:
    """How often a reference summary of `words` words would use each concept."""
    budget = min(max(words, _SHORTEST_SEEN), _LONGEST_SEEN)
    described = concept_features(concepts, features, budget=budget, query=task.query)
    unasked = described | {name: 0.0 for name in model.names if name.startswith(QUERY_FEATURES)}
    log_rates = model(unasked if task.query is None else described, concepts.size)
    if task.query is not None and task.table.n_voices > 1:
        # Training has many sources or a real query, never both, so the two views are averaged.
        log_rates += _QUERYLESS_SHARE * (model(unasked, concepts.size) - log_rates)
    return np.exp(np.minimum(log_rates, _HIGHEST_LOG_RATE)) * (words / budget)
