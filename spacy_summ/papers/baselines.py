"""The systems that Ranggianto et al. compare with.

TextTeaser and the BERT extractive summarizer are written from their descriptions.
"""

from collections.abc import Sequence

import numpy as np

from ..extras import require
from ..methods.interface import Task, take_in_order
from ..source import Source
from ..text.arrays import unit_length
from ..text.table import Table

IDEAL_LENGTH = 20
TEASER_KEYWORDS = 10
# The worth of a sentence in each tenth of a text (Balbin, TextTeaser).
TEASER_POSITIONS = np.array([0.17, 0.23, 0.14, 0.08, 0.05, 0.04, 0.06, 0.04, 0.04, 0.15])


def textrank(sources: Sequence[Source], count: int) -> list[str]:
    """`summa`'s best sentences of the joined sources, in text order."""
    summa = require("summa.summarizer", extra="papers")
    text = " ".join(word for source in sources for word in source.text.split())
    scored = summa.summarize(text, ratio=1.0, scores=True)
    best = sorted(range(len(scored)), key=lambda index: -scored[index][1])[:count]
    return [scored[index][0] for index in sorted(best)]


def textteaser(task: Task) -> list[int]:
    return sorted(take_in_order(task, np.argsort(-textteaser_scores(task.table), kind="stable")))


def textteaser_scores(table: Table) -> np.ndarray:
    """(2·keywords + 0.5·length + position) / 4. Its title feature is 0, as the corpora have no titles.

    Keywords are the ten commonest terms, each worth 1.5 × its share of the words. The keyword feature is
    5 × (their mean worth over the sentence + their density), where each two in a row add the product of
    their worths over their squared distance, and k distinct keywords divide the sum by (k + 1)(k + 2).
    """
    counts = np.where(table.stop, 0, table.counts)
    top = np.argsort(-counts, kind="stable")[:TEASER_KEYWORDS]
    worth = np.zeros(table.n_terms)
    worth[top] = 1.5 * counts[top] / max(len(table.term), 1)
    lengths = np.diff(table.offsets)
    summed = np.bincount(table.sentence, worth[table.term], len(table)) / np.maximum(lengths, 1)

    places = np.flatnonzero(worth[table.term])
    sentence, worths = table.sentence[places], worth[table.term[places]]
    products = worths[1:] * worths[:-1] / np.diff(places) ** 2 * (np.diff(sentence) == 0)
    distinct = np.bincount(table.bag.sentence, worth[table.bag.term] > 0, len(table))
    density = np.bincount(sentence[1:], products, len(table)) / ((distinct + 1) * (distinct + 2))

    closeness = 1 - np.abs(IDEAL_LENGTH - lengths) / IDEAL_LENGTH
    position = TEASER_POSITIONS[(10 * (table.rank + 1) - 1) // table.source_length]
    return (2 * 5 * (summed + density) + 0.5 * closeness + position) / 4


def kmeans_over_embeddings(task: Task, *, rounds: int = 50) -> list[int]:
    """The sentence nearest to each of k-means' centres, in text order (Miller, 2019)."""
    rows = np.unique(task.table.original)
    points = unit_length(task.signals["summ_embedding"][rows])
    random = np.random.default_rng(0)
    centres = points[[random.integers(len(points))]]
    while len(centres) < min(task.limit, len(points)):  # k-means++
        gaps = _squared_distances(points, centres).min(axis=1) + 1e-12
        centres = np.vstack([centres, points[random.choice(len(points), p=gaps / gaps.sum())]])
    for _ in range(rounds):
        nearest = _squared_distances(points, centres).argmin(axis=1)
        for cluster in np.unique(nearest):
            centres[cluster] = points[nearest == cluster].mean(axis=0)
    return np.unique(rows[_squared_distances(points, centres).argmin(axis=0)]).tolist()


def _squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    distances = (points**2).sum(axis=1)[:, None] - 2 * points @ centres.T + (centres**2).sum(axis=1)
    return np.maximum(distances, 0).astype(float)
