"""How closely each sentence matches the input as a whole, or a query, by its words."""

import numpy as np

from ..text.arrays import running_total
from ..text.table import Query, Table

_MAX_QUERY_TERMS = 48


def centroid_cosines(table: Table, weights: np.ndarray) -> np.ndarray:
    """Each sentence's cosine to the weighted sum of all sentences."""
    bag, vectors = table.bag, table.term_vectors
    centroid = np.bincount(bag.term, vectors * weights[bag.sentence], table.n_terms)
    cosines = np.bincount(bag.sentence, vectors * centroid[bag.term], len(table))
    return cosines / max(float(np.sqrt(centroid @ centroid)), 1e-12)


def query_terms(table: Table, query: Query) -> np.ndarray:
    """The input's terms that say what the query is about. Of a very long query, the rarest."""
    terms = np.unique(query.term[query.topical & (query.term >= 0)])
    return terms[table.counts[terms].argsort(kind="stable")[:_MAX_QUERY_TERMS]]


def term_counts(table: Table, terms: np.ndarray) -> np.ndarray:
    """How often each of `terms` (rows) occurs in each sentence (columns)."""
    row = np.full(table.n_terms, -1)
    row[terms] = np.arange(len(terms))
    hits = np.flatnonzero(row[table.term] >= 0)
    cells = row[table.term[hits]] * len(table) + table.sentence[hits]
    return np.bincount(cells, minlength=len(terms) * len(table)).reshape(len(terms), len(table))


def window_sums(table: Table, values: np.ndarray, before: int, after: int) -> np.ndarray:
    """Sum the last axis over the sentences from `before` words back to `after` words on, within a source."""
    middle = running_total(table.words)[1:] - table.words / 2
    low = np.maximum(middle.searchsorted(middle - before), table.source_offsets[table.source])
    high = np.minimum(middle.searchsorted(middle + after, "right"), table.source_offsets[table.source + 1])
    total = np.zeros((*values.shape[:-1], len(table) + 1))
    values.cumsum(axis=-1, out=total[..., 1:])
    return total[..., high] - total[..., low]
