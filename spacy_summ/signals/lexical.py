"""Further inputs of `summ_bilstm`: what a network that reads one sentence cannot see of the others."""

from collections.abc import Callable

import numpy as np

from ..text.table import Query, Table
from .relevance import centroid_cosines, query_terms, rarity, term_counts, term_vectors


def length(table: Table, query: Query) -> np.ndarray:
    return np.log1p(table.words)


def centrality(table: Table, query: Query) -> np.ndarray:
    """The cosine of the sentence's rarity-weighted terms to those of the whole input."""
    return centroid_cosines(table, term_vectors(table), np.ones(len(table)))


def query_match(table: Table, query: Query) -> np.ndarray:
    """The summed rarity of the query's terms that the sentence holds."""
    terms = query_terms(table, query)
    return rarity(table)[terms] @ (term_counts(table, terms) > 0)


LEXICAL_SIGNALS: dict[str, Callable[[Table, Query], np.ndarray]] = {
    function.__name__: function for function in (length, centrality, query_match)
}
