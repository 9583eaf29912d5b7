"""Cluster in linear time: find the centres in a sample, and then give every vector the nearest."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ..text.arrays import unit_length

_BLOCK = 4096
_NEIGHBOURS, _NEAR = 8, 0.25  # how many a vector is averaged with, and their least cosine
_SMOOTHING = 0.5  # the neighbours' share of that average
_FEW = 30  # a sample of this size is half trusted to show what is typical
_CAUTIOUS_LINK = 0.5  # for a sample that is not trusted at all
_ROUNDS, _CORE = 2, 0.35  # of moving the centres, and the least cosine of a vector that moves one
_KEY_BONUS = 0.6  # to the cosine, for a word that only one cluster has
_KEY_COVER = 0.15  # of a cluster's members must have a word for all of that bonus
_SAME = 0.6  # the least cosine of two centres that are one point
# A word names a cluster if at least the first share of it has the word, and at most the second of all.
_NAMING_COVER, _NAMING_RARITY = 0.3, 0.35
_LOOSE, _TIGHT = 0.55, 0.65  # mean cosines of a cluster's members to its centre


class Grain(NamedTuple):
    """How finely to cluster."""

    centring: float  # the share of the mean that is taken from every vector
    link: float  # the least mean cosine between two groups that are joined
    floor: float  # the least cosine of a member to the rest of its cluster, with its bonus for key words
    sample: int = 2000  # distinct vectors; only these are compared in pairs
    same_name: float = 0.0  # added to the cosine of two clusters that one word names
    own_word: float = 0.0  # a cluster that is not tight needs a word that picks it out with this F1


class _Sample(NamedTuple):
    vectors: np.ndarray
    smooth: np.ndarray
    terms: sparse.csr_array
    weights: np.ndarray


class _Clusters:
    """The clusters of a sample that have more than one voice. `label` is -1 for a row that is in none."""

    def __init__(self, sample: _Sample, label: np.ndarray) -> None:
        rows = np.flatnonzero(label >= 0)
        members = sparse.csr_array(
            (sample.weights[rows], (label[rows], rows)), shape=(len(label), len(label))
        )
        self.sample, self.members = sample, members[members.sum(axis=1) > 1]
        self.label = np.full(len(label), -1)
        self.label[self.members.indices] = self.members.tocoo().row
        self.sizes = self.members.sum(axis=1)
        self.sums, self.centres = self.members @ sample.vectors, unit_length(self.members @ sample.smooth)
        self.tightness = np.linalg.norm(self.sums, axis=1) / self.sizes

    def relabelled(self, new: np.ndarray) -> "_Clusters":
        return _Clusters(self.sample, np.append(new, -1)[self.label])

    def moved(self) -> "_Clusters":
        """Each row in the cluster of the nearest centre."""
        if not len(self.sizes):
            return self
        label = (self.sample.smooth @ self.centres.T).argmax(axis=1)
        is_core = (self.sample.vectors * self.centres[label]).sum(axis=1) >= _CORE
        return _Clusters(self.sample, np.where(is_core, label, -1))

    def merged(self, same_name: float) -> "_Clusters":
        """Join those whose centres are close, or less close if one is tight and a word names both."""
        cover = self._held / self.sizes[:, None]
        is_rare = self._holders < _NAMING_RARITY * self.sample.weights.sum() + _FEW
        names = sparse.csr_array(np.sqrt(cover) * ((cover > _NAMING_COVER) & (self._held > 1) & is_rare))
        tight = np.interp(np.maximum.outer(self.tightness, self.tightness), [_LOOSE, _TIGHT], [0, 1])
        named = np.minimum((names @ names.T).toarray(), 1)
        cosines = self.centres @ self.centres.T + same_name * tight * named
        merged = self.relabelled(_link(cosines, _SAME))
        return merged.merged(same_name) if same_name and len(merged.sizes) < len(self.sizes) else merged

    def distinct(self, own_word: float) -> "_Clusters":
        """Drop the loose ones that no word picks out. They are what long, mixed clauses have in common."""
        best = (2 * self._held / (self.sizes[:, None] + self._holders)).max(axis=1, initial=0)
        return self.relabelled(
            np.where((best >= own_word) | (self.tightness > _TIGHT), np.arange(len(best)), -1)
        )

    def nearest(
        self, vectors: np.ndarray, terms: sparse.csr_array, home: np.ndarray, floor: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each vector's cluster or -1, and its cosine to it. One that has a `home` is first taken out."""
        if not len(self.sizes):
            return np.full(len(vectors), -1), np.zeros(len(vectors))
        products, squares = vectors @ self.sums.T, (self.sums**2).sum(axis=1)
        inside = home[:, None] == np.arange(len(squares))
        cosines = (products - inside) / np.sqrt(np.maximum(squares + inside * (1 - 2 * products), 1e-6))
        scores = cosines + _KEY_BONUS * np.minimum((terms @ self._keys).toarray(), 1)
        best = scores.argmax(axis=1)
        return np.where(scores.max(axis=1) >= floor, best, -1), cosines[np.arange(len(best)), best]

    @cached_property
    def _keys(self) -> sparse.csr_array:
        """[term, cluster]: a key word is common in one cluster, and seldom used outside it."""
        share = np.maximum(self._held - 1, 0) / np.maximum(self._holders, 1)
        return sparse.csr_array((share**2 * np.minimum(self._held / self.sizes[:, None] / _KEY_COVER, 1)).T)

    @cached_property
    def _held(self) -> np.ndarray:
        return (self.members @ self.sample.terms).toarray()

    @cached_property
    def _holders(self) -> np.ndarray:
        return self.sample.weights @ self.sample.terms


def cluster(
    vectors_of: Callable[[np.ndarray], np.ndarray], terms: sparse.csr_array, kind: np.ndarray, grain: Grain
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster or -1, and its cosine to the rest of that cluster.

    `vectors_of` gives the vectors of some rows, and `terms` has their words. Rows of one `kind` are copies.
    """
    _, first, kind, copies = np.unique(kind, return_index=True, return_inverse=True, return_counts=True)
    sampled = np.lexsort((np.random.default_rng(0).permutation(len(first)), -copies))[: grain.sample]
    terms = terms[:, np.unique(terms[first[sampled]].indices)]
    trust = len(sampled) / (len(sampled) + _FEW)
    plain = vectors_of(first[sampled])
    mean = grain.centring * trust * plain.mean(axis=0)
    vectors = unit_length(plain - mean)
    smooth = _smoothed(vectors, _SMOOTHING * trust)
    sample = _Sample(vectors, smooth, terms[first[sampled]], np.sqrt(copies[sampled], dtype=np.float32))

    clusters = _Clusters(sample, _link(smooth @ smooth.T, trust * grain.link + (1 - trust) * _CAUTIOUS_LINK))
    for _ in range(_ROUNDS):
        clusters = clusters.moved()
    clusters = clusters.merged(grain.same_name).distinct(grain.own_word)
    if grain.own_word:
        # The rows that were dropped join the clusters that are left, and show their key words better.
        clusters = _Clusters(sample, clusters.nearest(vectors, sample.terms, clusters.label, grain.floor)[0])
        clusters = clusters.merged(grain.same_name)

    home = np.full(len(first), -1)
    home[sampled] = clusters.label
    found = [
        clusters.nearest(unit_length(vectors_of(rows) - mean), terms[rows], home[kind[rows]], grain.floor)
        for rows in np.split(np.arange(len(kind)), range(_BLOCK, len(kind), _BLOCK))
    ]
    labels, fits = zip(*found, strict=True)
    return np.concatenate(labels), np.concatenate(fits)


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
