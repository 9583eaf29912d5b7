"""Concepts, which are stemmed unigrams and bigrams, and the features that predict their use in a summary."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ..text.arrays import maximum_by, offsets_of, run_starts
from ..text.table import Query, Table
from ..text.tokens import ASKING, CAPITAL, DIGIT, NEGATIVE, POSITIVE, RELATIVE_TIME, REPORTING

_KINDS = {
    "digit": DIGIT,
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "reporting": REPORTING,
    "relative_time": RELATIVE_TIME,
}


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


def concept_features(
    concepts: Concepts,
    sentence_features: Mapping[str, np.ndarray],
    *,
    budget: float,
    query: Query | None,
) -> dict[str, np.ndarray | float]:
    """Describe each concept for a summary of `budget` words. No feature names a word."""
    table, concept, sentence, size = concepts.table, concepts.concept, concepts.sentence, concepts.size
    terms = table.n_terms
    left = np.concatenate([np.arange(terms), concepts.left])
    right = np.concatenate([np.arange(terms), concepts.right])
    n_words = max(concepts.n_unigram_rows, 1)
    n_sentences, n_sources = int(table.counted.sum()), table.n_voices

    first_in_source = run_starts(concept) | run_starts(table.source[sentence])
    source_concept, source_sentence = concept[first_in_source], sentence[first_in_source]
    sources = np.maximum(np.bincount(source_concept, minlength=size), 1).astype(np.float32)
    log_count = np.log(concepts.counts)
    rate = log_count + np.float32(np.log(budget / n_words))
    spread = np.minimum(sources / np.float32(n_sources), 1)
    features: dict[str, np.ndarray | float] = {
        "bigram": concepts.is_bigram,
        "stop_left": table.stop[left],
        "stop_right": table.stop[right],
        "count": log_count,
        "rate": rate,
        "source_count": np.log(sources),
        "source_share": spread,
        "sources": np.log(n_sources),
        "sentences": np.log(n_sentences),
        "budget": np.log(budget),
    }

    def of_words(name: str, values: np.ndarray) -> None:
        first, second = values[left], values[right]
        features[f"{name}_low"], features[f"{name}_high"] = (
            np.minimum(first, second),
            np.maximum(first, second),
        )

    def share_of_term(mask: np.ndarray) -> np.ndarray:
        return (np.bincount(table.term, mask, terms) / table.counts).astype(np.float32)

    of_words("word_rate", rate[:terms])
    of_words("word_share", spread[:terms])
    of_words("capital", share_of_term(table.flags & CAPITAL > 0))
    lengths = (table.tokens.end - table.tokens.start)[table.token]
    of_words("length", np.log(share_of_term(lengths)))
    for name, flag in _KINDS.items():
        share = share_of_term(table.flags & flag > 0)
        features[name] = np.maximum(share[left], share[right])

    # Where each source first uses the concept: in its lead, in its first three sentences, or how early.
    depth = sentence_features["depth"]
    early = depth[source_sentence]
    for name, values in (("in_lead", early == 1), ("in_opening", early > 0.3), ("earliness", early)):
        features[name] = np.bincount(source_concept, values, size).astype(np.float32) / np.float32(n_sources)
    of_words("word_earliness", features["earliness"][:terms])  # type: ignore[index]
    features["quoted"] = concepts.mean(table.quoted[concepts.occurrence])
    for name, values in sentence_features.items():
        values = values.astype(np.float32)[sentence]
        features[f"{name}_mean"] = concepts.mean(values)
        features[f"{name}_max"] = maximum_by(concept, values, size)

    if query is not None:
        asked = concepts.count_in(query) > 0
        topical = asked[:terms] & ~table.stop & (share_of_term(table.flags & ASKING > 0) < 0.5)
        features["query"] = 1.0
        features["in_query"] = asked
        of_words("word_in_query", topical)
        # The count that the concept would have in a summary drawn from the relevant sentences alone.
        weight = sentence_features["passage"] * table.counted
        mass = np.bincount(concept, weight[sentence], size) * budget / max(float(weight @ table.words), 1e-9)
        features["query_rate"] = np.log(mass + 1e-3) - rate
    return features
