"""Further inputs of `summ_bilstm`: what a network that reads one sentence cannot see of the others."""

from collections.abc import Callable

import numpy as np

from ..text.table import Query, Table
from .relevance import centroid_cosines, query_terms, term_counts


def length(table: Table, query: Query) -> np.ndarray:
    return np.log1p(table.words)


def centrality(table: Table, query: Query) -> np.ndarray:
    """The cosine of the sentence's rarity-weighted terms to those of the whole input."""
    return centroid_cosines(table, np.ones(len(table)))


def query_match(table: Table, query: Query) -> np.ndarray:
    """The summed rarity of the query's terms that the sentence holds."""
    terms = query_terms(table, query)
    return table.rarity[terms] @ (term_counts(table, terms) > 0)


def query_centrality(table: Table, query: Query) -> np.ndarray:
    """Centrality where each sentence counts by its query match, which finds the answer's other words."""
    match = query_match(table, query)
    return centroid_cosines(table, match) if match.any() else centrality(table, query)


def shared_bigrams(table: Table, query: Query) -> np.ndarray:
    """Σ log(sources that hold it) over the sentence's distinct bigrams with a content word, per word."""
    first, second = table.term[:-1], table.term[1:]
    kept = (np.diff(table.sentence) == 0) & ~(table.stop[first] & table.stop[second])
    kinds, bigram = np.unique((first * table.n_terms + second)[kept], return_inverse=True)
    width = max(len(kinds), 1)
    sentence, bigram = np.divmod(np.unique(table.sentence[1:][kept] * width + bigram), width)
    sources = np.bincount(np.unique(table.source[sentence] * width + bigram) % width)
    return np.bincount(sentence, np.log(sources[bigram]), len(table)) / np.maximum(table.words, 10)


LEXICAL_SIGNALS: dict[str, Callable[[Table, Query], np.ndarray]] = {
    function.__name__: function
    for function in (length, centrality, query_match, query_centrality, shared_bigrams)
}
