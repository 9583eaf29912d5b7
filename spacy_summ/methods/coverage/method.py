"""The coverage method: weigh concepts, then select the sentences that cover most of them together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...answers.question import Question
from ...kinds.base import Kind, Preference
from ...kinds.registry import KIND_CLASSES
from ...models.regressor import Trained
from ...points.judge import Judge
from ...text.budget import Budget
from ..interface import Selection, Task
from .concepts import Concepts
from .order import presentation_order
from .select import select
from .sentence_features import opening_quality, sentence_features
from .weighing import Weighing, budget_in_words, concept_rates

_FREE_LENGTH_PRICE = 0.5  # in words, for each word


class Coverage(Trained):
    """Scores a summary as a whole, by the unigrams and bigrams that a reference would probably use."""

    default_budget = Budget("words", 100)

    @property
    def signals(self) -> Sequence[str]:
        return self.weights.signals

    def __call__(self, task: Task) -> Selection:
        self.weights.check_encoder(task.encoder)
        kind = KIND_CLASSES[task.kind](task, self.weights)
        question = Question(kind) if task.query is not None else None
        if question is not None and not question.answered:
            return replace(self(replace(task, query=None, query_embedding=None)), answered=False)
        weighing = weigh(kind, question, budget_in_words(task))
        preference = kind.preference(weighing)
        if question is not None:
            preference = question.preference(weighing) + preference
        if task.unit == "sentences":
            # Length is free, so charge for it, or the longest sentences would win.
            preference += Preference(-_FREE_LENGTH_PRICE * task.table.words)
        weighing.objective.add_bonus(weighing.word * preference.bonus)

        distinct = np.flatnonzero(task.table.original == np.arange(len(task.table)))
        if task.cost[distinct].sum() <= task.limit and not np.any(preference.barred):
            chosen = distinct.tolist()
        else:

            def search(further: Preference | None = None) -> list[int]:
                return select(
                    kind, weighing, (further or Preference()) + preference, Judge(task, self.weights)
                )

            chosen = kind.choose(weighing, preference, search)
        return Selection(
            presentation_order(task, chosen, opening_quality(weighing.features)),
            weighing.objective.scores,
            {"summ_relevance": weighing.features["centroid"] if question is None else question.relevance},
            None if question is None else question.answered,
        )


def describe(task: Task, question: Question | None) -> dict[str, np.ndarray]:
    """The features of each sentence that the concept model reads."""
    return sentence_features(task) | (question.features if question is not None else {})


def weigh(kind: Kind, question: Question | None, words: float) -> Weighing:
    """What the input's concepts are worth in a summary of `words` words."""
    features, concepts = describe(kind.task, question), Concepts(kind.table)
    rates = concept_rates(kind.task, concepts, features, kind.weights.regressors["concepts"], words)
    return Weighing(kind.objective(concepts, rates, words), features, words)


def make_coverage(weights: str = "fast") -> Coverage:
    """`weights` is "fast", "full" or the path of a file from `spacy-summ train`."""
    return Coverage(weights)
