"""What the coverage method maximises."""

import numpy as np

from ...text.arrays import ranges
from .concepts import Concepts

MAX_USES = 10


class Objective:
    """The worth of sentences: of each use of their concepts, plus a bonus of their own.

    A bigram counts 1, and a unigram its `term_weights`.
    """

    def __init__(self, concepts: Concepts, rates: np.ndarray, term_weights: np.ndarray | float = 0.6) -> None:
        self.concepts = concepts
        self.bonus = np.zeros(len(concepts.table))
        # values[k, c] = P(count > k) under Poisson(rates[c]). Further uses count as the last row.
        rates = rates.astype(np.float32)
        self.values = np.empty((MAX_USES, len(rates)), dtype=np.float32)
        mass = np.exp(-rates)
        tail = -np.expm1(-rates)
        for k in range(MAX_USES):
            self.values[k] = tail
            mass = mass * rates / np.float32(k + 1)
            tail = np.maximum(tail - mass, 0)
        self.values[:, : concepts.table.n_terms] *= term_weights
        first = self.values[np.minimum(concepts.use, MAX_USES - 1), concepts.concept]
        self.alone = np.bincount(concepts.sentence, first, len(self.bonus)) + self.bonus

    def call_for(self, terms: np.ndarray, worth: float) -> None:
        """Make the first use of each term worth more."""
        self.values[0, terms] += worth
        first_uses = np.isin(self.concepts.concept, terms) & (self.concepts.use == 0)
        self.alone += worth * np.bincount(self.concepts.sentence[first_uses], minlength=len(self.alone))

    def add_bonus(self, bonus: np.ndarray) -> None:
        self.bonus += bonus
        self.alone += bonus

    def rows(self, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The concept rows of these sentences, end to end, and how many each has."""
        order, offsets = self.concepts.by_sentence
        lengths = offsets[sentences + 1] - offsets[sentences]
        return order[ranges(offsets[sentences], lengths)], lengths
