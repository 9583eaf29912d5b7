"""Concepts, which are stemmed unigrams and bigrams."""

from functools import cached_property

import numpy as np

from ...text.arrays import offsets_of, run_starts
from ...text.table import Query, Table


class Concepts:
    """The concepts of a table. The first `table.n_terms` are its terms; bigrams follow.

    Rows are occurrences, sorted by concept and then by place: `concept`, `sentence`, and `use`, which
    counts the concept's earlier occurrences in the same sentence. What reprints copy has no rows.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        terms, total = table.n_terms, max(len(table.term), 1)
        live = np.flatnonzero(table.counted[table.sentence])
        pairs = live[:-1][table.sentence[live[:-1]] == table.sentence[live[1:]]]
        # One sort of packed keys orders the rows by concept and by place.
        unigrams, unigram_at = np.divmod(np.sort(table.term[live] * total + live), total)
        keys = table.term[pairs] * terms + table.term[pairs + 1]
        if terms * terms * total < 2**63:
            keys, bigram_at = np.divmod(np.sort(keys * total + pairs), total)
        else:
            order = keys.argsort(kind="stable")
            keys, bigram_at = keys[order], pairs[order]
        new = run_starts(keys)
        self.bigram_keys = keys[new]
        self.left, self.right = np.divmod(self.bigram_keys, max(terms, 1))
        self.size = terms + len(self.bigram_keys)
        self.is_bigram = np.arange(self.size) >= terms
        self.has_content = ~np.append(table.stop, table.stop[self.left] & table.stop[self.right])
        self.is_stop_pair = self.is_bigram & ~self.has_content
        self.concept = np.concatenate([unigrams, terms - 1 + new.cumsum()])
        self.occurrence = np.concatenate([unigram_at, bigram_at])
        self.sentence = table.sentence[self.occurrence]
        self.n_unigram_rows = len(unigrams)
        rows = np.arange(len(self.concept))
        fresh = run_starts(self.concept) | run_starts(self.sentence)
        self.use = rows - np.maximum.accumulate(rows * fresh)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each concept occurs, and at least once."""
        return np.maximum(np.bincount(self.concept, minlength=self.size), 1).astype(np.float32)

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Each concept's mean over its rows."""
        return np.bincount(self.concept, values, self.size).astype(np.float32) / self.counts

    @cached_property
    def by_sentence(self) -> tuple[np.ndarray, np.ndarray]:
        """Row numbers in sentence order, and each sentence's offsets into them."""
        total = max(len(self.concept), 1)
        sentence, rows = np.divmod(np.sort(self.sentence * total + np.arange(len(self.concept))), total)
        return rows, offsets_of(sentence, len(self.table))

    def count_in(self, text: Query) -> np.ndarray:
        """How often another text uses each concept."""
        left, right = text.term[:-1], text.term[1:]
        keys = (left * self.table.n_terms + right)[(left >= 0) & (right >= 0)]
        at = self.bigram_keys.searchsorted(keys)
        at = at[np.append(self.bigram_keys, -1)[at] == keys]
        used = np.concatenate([text.term[text.term >= 0], self.table.n_terms + at])
        return np.bincount(used, minlength=self.size)
