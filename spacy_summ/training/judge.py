"""Train the judge of "the same point" on labelled reviews and labelled pairs of news sentences.

A line of the pairs file is {"id": a set's id, "pairs": [[document, start, end, document, start, end, same]]},
where `same` is 1, 0, or 0.5 for a pair that shares part of its news.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from ..corpora.corpus import read_rows
from ..evaluation.points import Point, carries
from ..models.regressor import Features, Regressor, Weights
from ..points.judge import Judge
from ..points.pairs import Pairs
from ..text.table import Table
from .examples import Example
from .fit import Rows, fit

_UNLABELLED = 3  # close pairs that are taken to differ, for each labelled one
_LOOSE = 0.1  # the least cosine of such a pair
_SUPPORT_WEIGHT = 5.0  # of a pair of opinions in its surroundings, where it counts 1 by itself
_NEWS_WEIGHT = 0.5  # of all the reviews' weight


def carried_points(table: Table, points: Sequence[Point]) -> np.ndarray:
    """[sentence, point]: whether it makes the point."""
    offset = table.source_starts[table.source]
    places = zip(table.source, table.start_char - offset, table.end_char - offset, strict=True)
    return np.array([[carries(point, *place) for point in points] for place in places], dtype=bool)


def _with_and_without_vectors(features: Features, target: np.ndarray, weight: np.ndarray) -> Iterator[Rows]:
    """Other languages have no static vectors."""
    yield Rows(features, target, weight)
    yield Rows(
        {name: values for name, values in features.items() if "static" not in name}, target, weight / 2
    )


def review_rows(example: Example, points: Sequence[Point], weights: Weights) -> Iterator[Rows]:
    """Each close pair by itself, and in its surroundings."""
    table, judge = example.task.table, Judge(example.task, weights)
    judge.of_opinions = True
    carried = carried_points(table, points)
    place, pairs = judge.echoes(np.arange(len(table)))
    in_review = np.array([carried[table.source == source].any(axis=0) for source in table.source])
    same, in_source = (
        (carried[pairs.first] & other[pairs.second]).any(axis=1) for other in (carried, in_review)
    )
    yield from _with_and_without_vectors(judge.describe(pairs), same, np.ones(len(pairs)))
    # Support is right if the other review makes the point anywhere.
    yield from _with_and_without_vectors(
        judge.describe(pairs, place), np.mean([same, in_source], axis=0), np.full(len(pairs), _SUPPORT_WEIGHT)
    )


def news_rows(example: Example, labelled: Sequence[Sequence[float]], weights: Weights) -> Iterator[Rows]:
    """The labelled pairs in both orders, and some of the less close ones, which are hardly ever the same."""
    task, labels = example.task, np.array(labelled)
    table, judge = task.table, Judge(task, weights)
    first, second = (
        table.end_char.searchsorted(table.source_starts[document.astype(int)] + (start + end) / 2)
        for document, start, end in (labels.T[:3], labels.T[3:6])
    )
    judge.of_opinions = True  # which finds looser pairs
    _, close = judge.echoes(np.arange(len(table)))
    cosine = close.features["cosine"]
    far = np.flatnonzero((cosine > _LOOSE) & (cosine < np.quantile(cosine[cosine > _LOOSE], 0.8)))
    far = far[:: max(len(far) // (2 * _UNLABELLED * len(labels)), 1)]
    pairs = Pairs(
        task,
        np.concatenate([first, second, close.first[far]]),
        np.concatenate([second, first, close.second[far]]),
    )
    target = np.concatenate([labels[:, -1], labels[:, -1], np.zeros(len(far))])
    yield from _with_and_without_vectors(pairs.features, target, np.ones(len(target)))


def train_judge(
    examples: Sequence[Example],
    points: Mapping[str, list[Point]],
    pairs: Mapping[str, list[list[float]]],
    weights: Weights,
    seed: int,
) -> Regressor:
    once = list({example.item.id: example for example in examples}.items())
    reviews = [rows for name, e in once if name in points for rows in review_rows(e, points[name], weights)]
    news = [rows for name, e in once if name in pairs for rows in news_rows(e, pairs[name], weights)]
    if news:
        scale = (
            _NEWS_WEIGHT
            * sum(rows.weight.sum() for rows in reviews)
            / sum(rows.weight.sum() for rows in news)
        )
        news = [rows._replace(weight=rows.weight * scale) for rows in news]
    return fit(reviews + news, loss="logistic", hidden=(16,), steps=3000, decay=5e-3, seed=seed)


def read_pairs(path: Path) -> dict[str, list[list[float]]]:
    return dict(read_rows(path, lambda row: (str(row["id"]), row["pairs"])))
