"""Estimates of the English encoder's embeddings, from the static vectors that were distilled from it."""

from functools import cache

import numpy as np

from ..text.arrays import unit_length
from ..text.table import Table
from .static import sentence_sums, vectors_for

TEACHER = "Xenova/all-MiniLM-L6-v2"
_DIRECTIONS = 1021


@cache
def _directions(width: int) -> np.ndarray:
    return unit_length(np.random.default_rng(0).standard_normal((_DIRECTIONS, width), dtype=np.float32))


def estimate_embeddings(table: Table) -> np.ndarray:
    """A vector of about unit length for each English sentence.

    What words alone cannot tell of an embedding is filled with a random direction. Without that, estimates
    would lie closer to each other than true embeddings do.
    """
    vectors = vectors_for("en")
    assert vectors is not None
    sums = unit_length(sentence_sums(vectors.look_up(table.stems), table.term, np.diff(table.offsets)))
    to_teacher = vectors.to_teacher.astype(np.float32)
    expected = sums @ to_teacher[:-1] + to_teacher[-1]
    unknown = np.sqrt(np.maximum(1 - np.vecdot(expected, expected), 0))
    return expected + unknown[:, None] * _directions(expected.shape[1])[table.same_words % _DIRECTIONS]
