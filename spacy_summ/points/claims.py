"""The clauses of an input, each with its polarity and whether it says anything in particular."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..encoders.static import vectors_for
from ..lang.opinion import OpinionWords, in_lists
from ..text.arrays import first_equal
from ..text.clauses import Clauses
from ..text.table import Table
from .polarity import in_context, own_polarity

_SUBJECT_SHARE = 0.15  # of the words that follow "this"


class Claims:
    """Per clause: `own`, its polarity from -1 to 1 by its words, and `polarity`, given its source too."""

    def __init__(self, table: Table, ratings: Sequence[float | None]) -> None:
        self.table = table
        self.opinion = OpinionWords(table)
        self.clauses = Clauses(table, self.opinion)
        self.own = own_polarity(self.clauses, self.opinion)
        self.polarity = in_context(self.own, self.clauses, ratings)

    @cached_property
    def is_subject(self) -> np.ndarray:
        """For each term, whether it is what all the sources are about: the X of "this X"."""
        table = self.table
        follows_this = np.append(False, in_lists(table, "this")[:-1]) & self.opinion.names_something
        counts = np.bincount(table.term[follows_this], minlength=table.n_terms)
        return counts >= max(2, _SUBJECT_SHARE * counts.sum())

    @cached_property
    def topical(self) -> np.ndarray:
        """For each occurrence, whether it tells one point from another."""
        return ~(self.opinion.empty | self.opinion.general | self.is_subject[self.table.term])

    @cached_property
    def is_particular(self) -> np.ndarray:
        return self.clauses.total(self.topical) > 0

    @cached_property
    def is_general(self) -> np.ndarray:
        """Whether a clause praises or blames, and says no more."""
        return ~self.is_particular & (self.clauses.total(self.opinion.general) > 0)

    @cached_property
    def ordinary_share(self) -> np.ndarray:
        """The share of each clause's words that are ordinary ones, not names, typos or another language."""
        table, vectors = self.table, vectors_for(self.table.lang)
        if vectors is None:
            return np.ones(len(self.clauses))
        ordinary = vectors.is_common(table.stems)[table.term] | ~self.opinion.names_something
        return self.clauses.total(ordinary) / self.clauses.words

    @cached_property
    def same_words(self) -> np.ndarray:
        """For each clause, the first one with the same stems."""
        return first_equal(self.table.stems[self.table.term], self.clauses.offsets)
