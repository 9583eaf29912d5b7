"""How far the other sources say what a sentence says: the mean cosine to the closest sentence of each."""

from collections.abc import Callable

import numpy as np

from ..text.arrays import ranges, run_starts, standardized
from ..text.table import Table

_BLOCK, _FEWEST = 1000, 50
_MAX_PAIRS = 3_000_000


def word_agreement(table: Table) -> np.ndarray:
    """Agreement by rarity-weighted terms."""
    bag, values, others = table.bag, table.term_vectors, _sample(table)
    lengths = np.diff(bag.offsets)
    # Only a term that the sample has, and that two sources use, can add to a cosine across sources.
    useful = np.zeros(table.n_terms, dtype=bool)
    useful[bag.term[ranges(bag.offsets[others], lengths[others])]] = True
    useful &= table.source_counts > 1
    column = np.where(useful, useful.cumsum(), 0)

    def vectors(sentences: np.ndarray) -> np.ndarray:
        rows = ranges(bag.offsets[sentences], lengths[sentences])
        matrix = np.zeros((len(sentences), useful.sum() + 1), dtype=np.float32)
        matrix[np.arange(len(sentences)).repeat(lengths[sentences]), column[bag.term[rows]]] = values[rows]
        return matrix[:, 1:]

    return _agreement(table, others, vectors)


def meaning_agreement(table: Table, centred_embeddings: np.ndarray) -> np.ndarray:
    """Agreement by embeddings."""
    return _agreement(table, _sample(table), centred_embeddings.__getitem__)


def even_sample(table: Table, most: int) -> np.ndarray:
    """Evenly spaced sentences, apart from those that reprints copy."""
    counted = np.flatnonzero(table.counted)
    return counted[:: -(-len(counted) // most)]


def _sample(table: Table) -> np.ndarray:
    """The sentences to compare with: all of a usual input, and few enough of a large one for linear time."""
    return even_sample(table, min(_BLOCK, max(_MAX_PAIRS // len(table), _FEWEST)))


def _agreement(table: Table, others: np.ndarray, vectors: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    result = np.zeros(len(table))
    if table.n_voices < 2:
        return result
    first = np.flatnonzero(run_starts(table.source[others]))
    compared = vectors(others).T
    for start in range(0, len(table), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(table)))
        best = np.maximum.reduceat(vectors(rows) @ compared, first, axis=1)
        foreign = table.source[rows, None] != table.source[others[first]]
        result[rows] = (best * foreign).sum(axis=1) / np.maximum(foreign.sum(axis=1), 1)
    return standardized(result)
