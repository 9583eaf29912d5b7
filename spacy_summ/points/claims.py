"""The clauses of an input, each with its polarity and whether it says anything in particular."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from ..encoders.static import vectors_for
from ..lang.opinion import OpinionWords, in_lists
from ..text.arrays import first_equal, running_total, unit_length
from ..text.clauses import Clauses
from ..text.table import Table
from .polarity import in_context, own_polarity, requests

_SUBJECT_SHARE = 0.15  # of the words that follow "this"
_SYNONYM, _SYNONYM_SHARE = 0.3, 0.02  # a word this close to the subject needs only that share
_JUDGED_SHARE, _POINTED_SHARE = 0.2, 0.03  # of its uses are beside general praise or blame, and after "this"
_FOREIGN = 0.55  # a word is foreign if less than this share of the words beside it are ordinary
_MOST_NOISE = 0.5  # of a clause's words


class Claims:
    """Per clause: `own`, its polarity from -1 to 1 by its words, and `polarity`, given its source too."""

    def __init__(self, table: Table, ratings: Sequence[float | None]) -> None:
        self.table = table
        self.opinion = OpinionWords(table)
        self.clauses = Clauses(table, self.opinion)
        self.own = own_polarity(self.clauses, self.opinion)
        self.polarity = in_context(self.own, self.clauses, ratings, self.terms)

    def by_term(self, weights: np.ndarray) -> sparse.csr_array:
        """The sum of the occurrences' weights for each clause (row) and term (column)."""
        cells = weights.astype(np.float32), (self.clauses.of_word, self.table.term)
        return sparse.csr_array(cells, shape=(len(self.clauses), self.table.n_terms))

    @cached_property
    def terms(self) -> sparse.csr_array:
        """1 where a clause has a topical term."""
        return (self.by_term(self.topical) > 0).astype(np.float32)

    @cached_property
    def is_ordinary(self) -> np.ndarray:
        """For each occurrence, whether it is an everyday word, and no name, typo or foreign word."""
        table, vectors = self.table, vectors_for(self.table.lang)
        if vectors is None:
            return np.ones(len(table.term), dtype=bool)
        return vectors.is_common(table.stems)[table.term] | ~self.opinion.names_something

    @cached_property
    def ordinary_share(self) -> np.ndarray:
        return self.clauses.total(self.is_ordinary) / self.clauses.words

    @cached_property
    def is_noise(self) -> np.ndarray:
        """For each occurrence, whether it is a lone oddity or from another language.

        Texts in another language share its grammar words, which would make a point of them.
        """
        table, of_word = self.table, self.clauses.of_word
        beside = self.clauses.total(self.is_ordinary)[of_word] - self.is_ordinary
        company = np.bincount(table.term, self.clauses.words[of_word] - 1)
        is_foreign = np.bincount(table.term, beside) <= _FOREIGN * company
        return (is_foreign & (company > table.counts))[table.term] | (
            ~self.is_ordinary & (is_foreign | (table.counts == 1))[table.term]
        )

    @cached_property
    def is_subject(self) -> np.ndarray:
        """For each term, whether it is what all the sources are about: the X of "this X", and its name."""
        table, clauses, names = self.table, self.clauses, self.opinion.names_something

        def count(among: np.ndarray) -> np.ndarray:
            return np.bincount(table.term[among & names], minlength=table.n_terms)

        uses, judged = count(names), count(clauses.total(self.opinion.general)[clauses.of_word] > 0)
        pointed = count(np.append(False, in_lists(table, "this")[:-1])) * (judged > _JUDGED_SHARE * uses)
        pointed *= ((pointed > 1) | (uses == uses.max())) & (pointed > _POINTED_SHARE * uses)
        subject = pointed > _SUBJECT_SHARE * pointed.sum()
        if (vectors := vectors_for(table.lang)) is not None:
            meanings = unit_length(vectors.look_up(table.stems))
            alike = (meanings @ meanings[pointed.argmax()] > _SYNONYM) | (count(self.is_ordinary) == 0)
            subject |= alike & (pointed > _SYNONYM_SHARE * pointed.sum())
        before = count(np.append(subject[table.term[1:]], False))
        return subject | (before > max(1, _SUBJECT_SHARE * pointed.sum())) & (count(self.is_ordinary) == 0)

    @cached_property
    def topical(self) -> np.ndarray:
        """For each occurrence, whether it tells one point from another."""
        opinion = self.opinion
        return ~(opinion.empty | opinion.general | self.is_noise | self.is_subject[self.table.term])

    @cached_property
    def is_particular(self) -> np.ndarray:
        """Whether a clause has a topic, and is mostly in words that can be read."""
        noise = self.clauses.total(self.is_noise)
        return (self.clauses.total(self.topical) > 0) & (noise <= _MOST_NOISE * self.clauses.words)

    @cached_property
    def has_verdict(self) -> np.ndarray:
        """Whether a clause has a clear word of praise or blame."""
        return self.clauses.total(self.opinion.judges & ~self.opinion.weak) > 0

    @cached_property
    def is_background(self) -> np.ndarray:
        """Whether a clause, if it is neutral, only sets the scene for its source's verdicts."""
        source = self.clauses.source
        return (np.bincount(source, self.has_verdict)[source] > 0) & ~requests(self.clauses)

    @cached_property
    def is_general(self) -> np.ndarray:
        """Whether a clause praises or blames, and says no more."""
        total = self.clauses.total
        return (total(self.topical) == 0) & (
            total(self.opinion.general) >= np.maximum(total(self.is_noise), 1)
        )

    @cached_property
    def same_words(self) -> np.ndarray:
        """For each clause, the first one with the same stems."""
        inner = self.clauses.is_inner
        return first_equal(
            self.table.stems[self.table.term[inner]], running_total(inner)[self.clauses.offsets]
        )
