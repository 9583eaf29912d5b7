"""Relevance and novelty from sentence embeddings (Ranggianto et al.)."""

import numpy as np

from ..text.arrays import unit_length

BLOCK_CELLS = 2**22  # of the cosine matrix, held at a time


def centroid_relevance(embeddings: np.ndarray, query: np.ndarray | None = None) -> np.ndarray:
    """The cosine to the mean of all sentences (eq. 1), averaged with the cosine to any query."""
    target = unit_length(embeddings.mean(axis=0))
    if query is not None:
        target = (target + unit_length(query)) / 2
    return (unit_length(embeddings) @ target).astype(float)


def novelty_scores(embeddings: np.ndarray, relevance: np.ndarray, *, threshold: float = 0.95) -> np.ndarray:
    """1 - the cosine to the nearest sentence, if that reaches `threshold` and is more relevant; else 1.

    Of exact twins, the first keeps 1 (eq. 2).
    """
    firsts: dict[bytes, int] = {}
    first = np.array([firsts.setdefault(row.tobytes(), index) for index, row in enumerate(embeddings)], int)
    is_twin = first != np.arange(len(first))
    novelty = np.where(is_twin, 0.0, 1.0)
    distinct = np.flatnonzero(~is_twin)
    has_twin = np.isin(distinct, first[is_twin])
    units = unit_length(embeddings[distinct])
    step = max(1, BLOCK_CELLS // max(1, len(units)))
    for start in range(0, len(units), step):
        cosines = units[start : start + step] @ units.T
        rows = np.arange(len(cosines))
        cosines[rows, start + rows] = -1
        nearest = cosines.argmax(axis=1)
        largest = np.minimum(cosines[rows, nearest], 1)
        own, other = distinct[start + rows], distinct[nearest]
        outranked = (relevance[own] < relevance[other]) | (
            (relevance[own] == relevance[other]) & (own > other)
        )
        repeats = (largest >= threshold) & outranked & ~has_twin[start + rows]
        novelty[own[repeats]] = 1 - largest[repeats]
    return novelty
