"""Cluster any number of vectors in linear time: find centres in a sample, and give every vector the nearest."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ..text.arrays import unit_length

_SAMPLE = 2000
_BLOCK = 4096
_NEIGHBOURS = 8
_NEAR = 0.25  # the least cosine of a neighbour
_SMOOTHING = 0.5  # the neighbours' share of a smoothed vector
_FEW = 30  # with this many vectors, half of their mean is trusted
_ROUNDS = 2


class Grain(NamedTuple):
    """How finely to cluster."""

    centring: float  # the share of the mean that is taken from every vector
    link: float  # the least mean cosine between two groups that are joined
    floor: float  # the least cosine of a member to the rest of its cluster


class Clusters(NamedTuple):
    label: np.ndarray  # for each vector, its cluster or -1
    fit: np.ndarray  # its cosine to the rest of that cluster
    centres: np.ndarray  # unit vectors


def cluster(vectors_of: Callable[[np.ndarray], np.ndarray], kind: np.ndarray, grain: Grain) -> Clusters:
    """`vectors_of` gives the vectors of some rows. Rows of the same `kind` are copies of each other."""
    _, first, copies = np.unique(kind, return_index=True, return_counts=True)
    order = np.lexsort((np.random.default_rng(0).permutation(len(first)), -copies))[:_SAMPLE]
    sample, weights = vectors_of(first[order]), copies[order].astype(np.float32)
    mean = grain.centring * sample.sum(axis=0) / (len(sample) + _FEW)
    sample = unit_length(sample - mean)
    smooth = _smoothed(sample)
    label = link(smooth, grain.link)
    for _ in range(_ROUNDS):
        sums = _sums(smooth, label, np.sqrt(weights))
        label = (smooth @ unit_length(sums).T).argmax(axis=1)
        label[(sample * unit_length(sums)[label]).sum(axis=1) < grain.floor] = -1
    centres = unit_length(_sums(smooth, label, np.sqrt(weights)))
    if not len(centres):
        return Clusters(np.full(len(kind), -1), np.zeros(len(kind)), centres)
    labels, fits = [], []
    for start in range(0, len(kind), _BLOCK):
        block = unit_length(vectors_of(np.arange(start, min(start + _BLOCK, len(kind)))) - mean)
        cosines = block @ centres.T
        labels.append(cosines.argmax(axis=1))
        fits.append(cosines.max(axis=1))
    label, fit = np.concatenate(labels), np.concatenate(fits)
    return Clusters(np.where(fit >= grain.floor, label, -1), fit, centres)


def link(vectors: np.ndarray, least: float) -> np.ndarray:
    """Average linkage: a label for each unit vector, joining groups whose mean cosine is at least `least`."""
    if len(vectors) < 2:
        return np.zeros(len(vectors), dtype=int)
    distances = np.maximum(1 - squareform(vectors @ vectors.T, checks=False), 0)
    return fcluster(linkage(distances, "average"), 1 - least, "distance") - 1


def _smoothed(vectors: np.ndarray) -> np.ndarray:
    """Each vector averaged with its nearest, which brings out what different wordings share."""
    cosines = vectors @ vectors.T
    count = min(_NEIGHBOURS + 1, len(vectors))
    nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
    near = (np.take_along_axis(cosines, nearest, axis=1) >= _NEAR).astype(np.float32)
    near /= np.maximum(near.sum(axis=1, keepdims=True), 1)
    rows = np.arange(len(vectors) + 1) * count
    neighbours = sparse.csr_array((near.ravel(), nearest.ravel(), rows), shape=cosines.shape)
    return unit_length((1 - _SMOOTHING) * vectors + _SMOOTHING * (neighbours @ vectors))


def _sums(vectors: np.ndarray, label: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted sum of each cluster that has more than one voice."""
    rows = np.flatnonzero(label >= 0)
    members = sparse.csr_array((weights[rows], (label[rows], rows)), shape=(label.max() + 2, len(label)))
    keep = members.sum(axis=1) > 1
    keep[-1] = not keep.any()
    return members[keep] @ vectors
