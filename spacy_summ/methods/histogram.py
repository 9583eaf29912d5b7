"""Similarity histogram clustering (Wahib et al., equations 1 to 4)."""

from collections.abc import Iterator

import numpy as np

from ..text.arrays import offsets_of, ranges
from ..text.table import Bag

BLOCK_CELLS = 2**17  # of the similarity matrix, held at a time


def similar_pairs(bag: Bag, threshold: float) -> Iterator[tuple[range, np.ndarray, np.ndarray, np.ndarray]]:
    """The pairs with 2|a ∩ b| / (|a| + |b|) ≥ `threshold`, for one block of sentences at a time.

    Yields the block, and for each pair its sentence in the block, the earlier sentence and the similarity.
    """
    sizes = np.diff(bag.offsets)
    by_term = bag.term.argsort(kind="stable")
    postings = bag.sentence[by_term]
    first = bag.term[by_term].searchsorted(bag.term)
    earlier = by_term.argsort() - first  # how many sentences hold this row's term before it
    step = max(1, BLOCK_CELLS // max(1, len(sizes)))
    for start in range(0, len(sizes), step):
        stop = min(start + step, len(sizes))
        rows = slice(bag.offsets[start], bag.offsets[stop])
        cells = ((bag.sentence[rows] - start) * stop).repeat(earlier[rows])
        cells += postings[ranges(first[rows], earlier[rows])]
        shared = np.bincount(cells)
        cells = np.flatnonzero(shared > 0)
        later, other = np.divmod(cells, stop)
        later += start
        similarity = 2 * shared[cells] / (sizes[later] + sizes[other])
        close = similarity >= threshold
        yield range(start, stop), later[close], other[close], similarity[close]


def histogram_clusters(bag: Bag, *, threshold: float, min_ratio: float, epsilon: float) -> np.ndarray:
    """Each sentence's cluster, numbered in order of founding.

    A cluster's ratio is the share of its pairs that are similar, and 1 for a singleton. A sentence may join
    if the ratio does not fall, or stays above `min_ratio` and falls by less than `epsilon`. It joins where
    the new ratio is highest, then where the cluster is larger.
    """
    count = len(bag.offsets) - 1
    labels, sizes, similar = np.zeros((3, count), dtype=int)
    ratios = np.ones(count)
    clusters = 0
    # Clusters so large and tight that the rule admits even a sentence like none of their members.
    lenient: set[int] = set()

    def joined(cluster: int, links: int) -> tuple[float, int, int, int] | None:
        size = sizes[cluster]
        ratio = (similar[cluster] + links) / (size * (size + 1) // 2)
        allowed = ratio >= ratios[cluster] or (ratio > min_ratio and ratios[cluster] - ratio < epsilon)
        return (ratio, size, -cluster, links) if allowed else None

    for block, later, other, _ in similar_pairs(bag, threshold):
        offsets = offsets_of(later - block.start, len(block)).tolist()
        for sentence, start, stop in zip(block, offsets, offsets[1:], strict=False):
            links = dict.fromkeys(lenient, 0)
            if start < stop:
                counts = np.bincount(labels[other[start:stop]])
                linked = counts.nonzero()[0]
                links.update(zip(linked.tolist(), counts[linked].tolist(), strict=True))
            if best := max(filter(None, map(joined, links, links.values())), default=None):
                cluster = -best[2]
                ratios[cluster] = best[0]
                similar[cluster] += best[3]
            else:
                cluster, clusters = clusters, clusters + 1
            labels[sentence] = cluster
            sizes[cluster] += 1
            (lenient.add if joined(cluster, 0) else lenient.discard)(cluster)
    return labels
