"""What the coverage method maximises."""

import numpy as np

from ...text.arrays import ranges
from .concepts import Concepts

MAX_USES = 10
_UNIGRAM_WEIGHT = 0.6
_LENGTH_POWER = 0.7  # between a sentence's whole worth and its worth a word
_USES = np.arange(MAX_USES, dtype=np.float32)
_UP_TO = np.tri(MAX_USES, dtype=np.float32)  # sums the rows up to each


class Objective:
    """The worth of sentences: of each use of their concepts, plus a bonus of their own.

    The k-th use of a concept is worth the chance that a reference uses it k times or more, if its count is
    Poisson at the concept's rate. A bigram has the weight 1, and a unigram its `term_weights`.
    """

    def __init__(
        self, concepts: Concepts, rates: np.ndarray, term_weights: np.ndarray | float = _UNIGRAM_WEIGHT
    ) -> None:
        self.concepts, self.rates = concepts, rates.astype(np.float32)
        self.weights = np.ones(concepts.size, dtype=np.float32)
        self.weights[: concepts.table.n_terms] = term_weights
        uses = (-np.expm1(-self.rates) * self.weights)[concepts.concept]
        again = np.flatnonzero(concepts.use)
        uses[again] = self.worth(concepts.concept[again], concepts.use[again])
        self.concept_worth: np.ndarray = np.bincount(concepts.sentence, uses, len(concepts.table))
        self.bonus = np.zeros(len(concepts.table))
        self.alone = self.concept_worth  # each sentence's worth as the only one of a summary

    def values(self, concepts: np.ndarray) -> np.ndarray:
        """[concept, k]: the worth of a use after k others. Further uses count as the last."""
        rates = self.rates[concepts]
        mass = np.empty((MAX_USES, len(rates)), dtype=np.float32)
        mass[0], mass[1:] = np.exp(-rates), rates / _USES[1:, None]
        for uses in range(1, MAX_USES):
            mass[uses] *= mass[uses - 1]
        at_most = _UP_TO @ mass
        return (np.maximum(1 - at_most, 0) * self.weights[concepts]).T

    def worth(self, concepts: np.ndarray, earlier: np.ndarray) -> np.ndarray:
        """The worth of using each concept after `earlier` uses of it."""
        return self.values(concepts)[np.arange(len(concepts)), np.minimum(earlier, MAX_USES - 1)]

    def add_bonus(self, bonus: np.ndarray | float) -> None:
        self.bonus = self.bonus + bonus
        self.alone = self.concept_worth + self.bonus

    @property
    def scores(self) -> np.ndarray:
        """What sentences are ranked by."""
        return self.alone / self.concepts.table.words**_LENGTH_POWER

    def rows(self, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The concept rows of these sentences, end to end, and how many each has."""
        order, offsets = self.concepts.by_sentence
        lengths = offsets[sentences + 1] - offsets[sentences]
        return order[ranges(offsets[sentences], lengths)], lengths
