"""Cluster in linear time: find the centres in a sample, and then give every vector the nearest."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ..text.arrays import unit_length

_SAMPLE = 2000  # distinct vectors; only these are compared in pairs
_BLOCK = 4096
_NEIGHBOURS, _NEAR = 8, 0.25  # how many a vector is averaged with, and their least cosine
_SMOOTHING = 0.5  # the neighbours' share of that average
_FEW = 30  # a sample of this size is half trusted to show what is typical
_CAUTION = 0.2  # what a sample that is not trusted at all adds to `link`
_ROUNDS, _CORE = 2, 0.35  # of moving the centres, and the least cosine of a vector that moves one
_KEY_BONUS = 0.6  # to the cosine, for a word that only one cluster has
_KEY_COVER = 0.15  # of a cluster's members must have a word for all of that bonus
_SAME = 0.6  # the least cosine of two centres that are one point
_NAMING_COVER, _NAMING_RARITY = 0.4, 0.1  # a word names a cluster if so many of it, and so few of all, have it


class Grain(NamedTuple):
    """How finely to cluster."""

    centring: float  # the share of the mean that is taken from every vector
    link: float  # the least mean cosine between two groups that are joined
    floor: float  # the least cosine of a member to the rest of its cluster, with its bonus for key words
    same_name: float  # added to the cosine of two centres that one word names


def cluster(
    vectors_of: Callable[[np.ndarray], np.ndarray], terms: sparse.csr_array, kind: np.ndarray, grain: Grain
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster or -1, and its cosine to the rest of that cluster.

    `vectors_of` gives the vectors of some rows, and `terms` has their words. Rows of one `kind` are copies.
    """
    _, first, kind, copies = np.unique(kind, return_index=True, return_inverse=True, return_counts=True)
    sampled = np.lexsort((np.random.default_rng(0).permutation(len(first)), -copies))[:_SAMPLE]
    sample, sample_terms = vectors_of(first[sampled]), terms[first[sampled]]
    weights = np.sqrt(copies[sampled], dtype=np.float32)
    trust = len(sample) / (len(sample) + _FEW)
    mean = grain.centring * trust * sample.mean(axis=0)
    sample = unit_length(sample - mean)
    smooth = _smoothed(sample, _SMOOTHING * trust)
    members = _members(_link(smooth @ smooth.T, grain.link + _CAUTION * (1 - trust)), weights)
    for _ in range(_ROUNDS if members.nnz else 0):
        centres = unit_length(members @ smooth)
        label = (smooth @ centres.T).argmax(axis=1)
        members = _members(np.where((sample * centres[label]).sum(axis=1) < _CORE, -1, label), weights)
        if not members.nnz:
            break
    if not members.nnz:
        return np.full(len(kind), -1), np.zeros(len(kind))

    members = _merged(members, sample, smooth, sample_terms, weights, grain)
    held, sums = (members @ sample_terms).toarray(), members @ sample
    # A key word is common in one cluster, and seldom used outside it.
    share = np.maximum(held - 1, 0) / np.maximum(weights @ sample_terms, 1)
    keys = sparse.csr_array((share**2 * np.minimum(held / members.sum(axis=1)[:, None] / _KEY_COVER, 1)).T)
    home = np.full(len(first), -1)
    home[sampled[members.indices]] = members.tocoo().row
    label, fit = np.empty(len(kind), dtype=int), np.empty(len(kind))
    for start in range(0, len(kind), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(kind)))
        cosines = _cosines_to_rest(unit_length(vectors_of(rows) - mean), sums, home[kind[rows]])
        scores = cosines + _KEY_BONUS * np.minimum((terms[rows] @ keys).toarray(), 1)
        best = scores.argmax(axis=1)
        label[rows] = np.where(scores[rows - start, best] >= grain.floor, best, -1)
        fit[rows] = cosines[rows - start, best]
    return label, fit


def _merged(
    members: sparse.csr_array,
    sample: np.ndarray,
    smooth: np.ndarray,
    terms: sparse.csr_array,
    weights: np.ndarray,
    grain: Grain,
) -> sparse.csr_array:
    """Join the clusters whose centres are close, or fairly close if they are tight and one word names both."""
    held, sizes = (members @ terms).toarray(), members.sum(axis=1)
    is_rare = weights @ terms < _NAMING_RARITY * weights.sum() + _FEW
    names = sparse.csr_array((held > np.maximum(_NAMING_COVER * sizes[:, None], 1)) & is_rare)
    tightness, centres = np.linalg.norm(members @ sample, axis=1) / sizes, unit_length(members @ smooth)
    alike = (names @ names.T).toarray() * np.outer(tightness, tightness)
    merged = _link(centres @ centres.T + grain.same_name * alike, _SAME)
    label = np.full(len(sample), -1)
    label[members.indices] = merged[members.tocoo().row]
    return _members(label, weights)


def _cosines_to_rest(vectors: np.ndarray, sums: np.ndarray, home: np.ndarray) -> np.ndarray:
    """Cosines to each sum. A vector is first taken out of the sum that is its `home`, where it has one."""
    products, squares = vectors @ sums.T, (sums**2).sum(axis=1)
    inside = home[:, None] == np.arange(len(sums))
    return (products - inside) / np.sqrt(np.maximum(squares + inside * (1 - 2 * products), 1e-6))


def _link(cosines: np.ndarray, least: float) -> np.ndarray:
    """Average linkage: a label for each row, joining groups whose mean cosine is at least `least`."""
    if len(cosines) < 2:
        return np.zeros(len(cosines), dtype=int)
    distances = np.maximum(1 - squareform(cosines, checks=False), 0)
    return fcluster(linkage(distances, "average"), 1 - least, "distance") - 1


def _smoothed(vectors: np.ndarray, share: float) -> np.ndarray:
    """Each vector averaged with its nearest, which brings out what different wordings have in common."""
    cosines = vectors @ vectors.T
    count = min(_NEIGHBOURS + 1, len(vectors))
    nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
    near = (np.take_along_axis(cosines, nearest, axis=1) >= _NEAR).astype(np.float32)
    near /= np.maximum(near.sum(axis=1, keepdims=True), 1)
    rows = np.arange(len(vectors) + 1) * count
    neighbours = sparse.csr_array((near.ravel(), nearest.ravel(), rows), shape=cosines.shape)
    return unit_length((1 - share) * vectors + share * (neighbours @ vectors))


def _members(label: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """A row of its members' weights for each cluster that has more than one voice."""
    rows = np.flatnonzero(label >= 0)
    members = sparse.csr_array((weights[rows], (label[rows], rows)), shape=(len(label), len(label)))
    return members[members.sum(axis=1) > 1]
