"""The cluster method: one sentence from each of the weightiest clusters (Wahib et al.)."""

from dataclasses import dataclass

import numpy as np

from ..signals.distribution import mean_term_weights
from ..text.arrays import run_starts, scaled
from ..text.budget import Budget
from ..text.table import Bag
from .histogram import histogram_clusters, similar_pairs
from .interface import Selection, Task, take_in_order

PICKS = ("distribution", "sidekick")


def make_cluster(
    pick: str = "distribution",
    threshold: float = 0.4,
    min_ratio: float = 0.7,
    epsilon: float = 0.3,
    min_count: int = 10,
    density_weight: float = 0.2,
) -> "Cluster":
    """The defaults are the paper's S_T, HR_min, ε, θ and, for the "sidekick" pick, λ."""
    if pick not in PICKS:
        raise ValueError(f"Unknown pick {pick!r}. Use 'distribution' or 'sidekick'.")
    shares = {
        "threshold": threshold,
        "min_ratio": min_ratio,
        "epsilon": epsilon,
        "density_weight": density_weight,
    }
    for name, share in shares.items():
        if not 0 <= share <= 1:
            raise ValueError(f"{name}={share!r} is out of range. Give a number from 0 to 1.")
    return Cluster(pick, threshold, min_ratio, epsilon, min_count, density_weight)


@dataclass(frozen=True)
class Cluster:
    """Sets `summ_cluster` to the rank of each sentence's cluster, from 0, which the summary follows."""

    pick: str
    threshold: float
    min_ratio: float
    epsilon: float
    min_count: int
    density_weight: float
    signals = ()
    default_budget = Budget("words", 100)

    def __call__(self, task: Task) -> Selection:
        table, bag = task.table, task.table.bag
        labels = histogram_clusters(
            bag, threshold=self.threshold, min_ratio=self.min_ratio, epsilon=self.epsilon
        )
        weights = cluster_weights(bag, labels, min_count=self.min_count)
        if task.query is not None:
            # The paper has no query. Here each query term that a cluster holds outweighs all else.
            cluster, term = _cluster_terms(bag, labels)
            weights += (weights.max() + 1) * np.bincount(
                cluster, np.isin(term, task.query.term), len(weights)
            )
        if self.pick == "sidekick":
            merit = sidekick_scores(bag, labels, threshold=self.threshold, density_weight=self.density_weight)
        else:
            merit = mean_term_weights(table, np.arange(len(table)), labels)
        ranks = np.argsort(-weights, kind="stable").argsort()[labels]
        order = np.lexsort((-merit, ranks))
        order = order[np.diff(table.offsets)[order] > 0]
        chosen = take_in_order(task, order[run_starts(ranks[order])])
        scores = scaled(weights)[labels] * _over_cluster_maximum(merit, labels)
        return Selection(chosen, scores, {"summ_cluster": ranks})


def cluster_weights(bag: Bag, labels: np.ndarray, *, min_count: int) -> np.ndarray:
    """Σ log(1 + count(w)) over a cluster's distinct terms that the input has `min_count` times (eq. 5).

    Where no term is that frequent, all terms count.
    """
    counts = np.bincount(bag.term, bag.counts)
    worth = np.log1p(counts)
    if (counts >= min_count).any():
        worth[counts < min_count] = 0
    cluster, term = _cluster_terms(bag, labels)
    return np.bincount(cluster, worth[term], labels.max() + 1).astype(float)


def sidekick_scores(bag: Bag, labels: np.ndarray, *, threshold: float, density_weight: float) -> np.ndarray:
    """λ·density + (1 − λ)·keyword: a reconstruction of SIDeKiCK (Suputra et al., 2013).

    Density is the summed similarity to the cluster mates that reach `threshold`, over the cluster's
    maximum. Keyword is the mean of tf × log(clusters / clusters with the term) over the distinct terms,
    with tf counted in the cluster.
    """
    density = np.zeros(len(labels))
    for _, later, other, similarity in similar_pairs(bag, threshold):
        similarity = similarity * (labels[later] == labels[other])
        density += np.bincount(later, similarity, len(labels)) + np.bincount(other, similarity, len(labels))
    holders = np.bincount(_cluster_terms(bag, labels)[1])
    _, cell = np.unique(labels[bag.sentence] * len(holders) + bag.term, return_inverse=True)
    worth = np.bincount(cell, bag.counts)[cell] * np.log((labels.max() + 1) / holders[bag.term])
    keyword = np.bincount(bag.sentence, worth, len(labels)) / np.maximum(np.diff(bag.offsets), 1)
    return density_weight * _over_cluster_maximum(density, labels) + (1 - density_weight) * keyword


def _cluster_terms(bag: Bag, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct pair of a cluster and a term."""
    width = bag.term.max(initial=0) + 1
    keys = np.sort(labels[bag.sentence] * width + bag.term)
    return np.divmod(keys[run_starts(keys)], width)


def _over_cluster_maximum(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    largest = np.full(labels.max() + 1, 1e-12)
    np.maximum.at(largest, labels, values)
    return values / largest[labels]
