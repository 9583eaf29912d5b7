"""Features that tell the passage which answers a query."""

import re

import numpy as np

from ..methods.interface import Task
from ..signals.relevance import centroid_cosines, query_terms, term_counts, window_sums
from ..text.arrays import scaled, standardized, unit_length
from ..text.table import Query, Table


def passage_features(task: Task) -> dict[str, np.ndarray]:
    """How well each sentence, and the text around it at several widths, matches the query."""
    table, query = task.table, task.query
    assert query is not None
    terms = query_terms(table, query)
    counts = term_counts(table, terms)
    words = table.words.astype(float)
    total = words.sum()
    features = {"place": (table.rank + 0.5) / table.source_length, "words": np.log1p(words) / 4}
    features["size"] = np.full(len(table), np.log(total))

    # A term is worth more the less of the input lies near it, which a speaker's name or the topic fails.
    near = (window_sums(table, counts, 60, 60) > 0) @ words
    weight = np.log((total + 120) / (near + 60))
    features["match"] = scaled(weight @ (counts > 0))
    features["evidence"] = np.full(len(table), np.log1p(weight.sum()))
    for width in (40, 120, 300, 700):
        inside = window_sums(table, counts, width, width)
        score = weight @ (inside / (inside + 0.6 + width / 300))
        features[f"match_{width}"] = scaled(
            window_sums(table, score * words, width // 2, width // 2) / _length(table, width // 2)
        )
        features[f"share_{width}"] = score / max(weight.sum(), 1e-9)
    for name, sides in (("before", (400, 0)), ("after", (0, 400))):
        inside = window_sums(table, counts, *sides)
        features[name] = scaled(weight @ (inside / (inside + 1)))

    return (
        features | _around_best(task, features["match_120"] * features["match_300"]) | _speakers(table, query)
    )


def _around_best(task: Task, seed: np.ndarray) -> dict[str, np.ndarray]:
    """The best passage's own words and meaning find the rest of it."""
    table, words = task.table, task.table.words.astype(float)
    features = {}
    if (similarity := task.query_similarity) is not None:
        features["similarity"] = standardized(similarity)
        peaks = np.maximum(features["similarity"] - 0.6, 0) ** 2 * np.sqrt(words)
        for width in (40, 120, 300, 700):
            features[f"similarity_{width}"] = scaled(_smooth(table, peaks / words, width))
        seed = scaled(seed + features["similarity_120"] * features["similarity_300"])
        assert task.embeddings is not None
        centred = task.embeddings - task.embeddings.mean(axis=0)
        echo = centred @ unit_length((seed**4 * words).astype(np.float32) @ centred)
        for width in (120, 300):
            features[f"echo_meaning_{width}"] = standardized(_smooth(table, echo, width))
    focus = seed**4
    echo = centroid_cosines(table, focus - focus.mean())
    for width in (120, 300):
        features[f"echo_{width}"] = standardized(_smooth(table, echo, width))
    middle = words.cumsum() - words / 2
    features["from_best"] = np.arcsinh((middle - middle[seed.argmax()]) / 200) * seed.any()
    features["distance"] = np.abs(features["from_best"])
    return features


def _speakers(table: Table, query: Query) -> dict[str, np.ndarray]:
    """Where a speaker whom the query names is talking."""
    asked = re.sub(r"[?,'\s]+", " ", f" {query.text.lower()} ")
    named = {name: name is not None and f" {name.lower()} " in asked for name in set(table.speakers)}
    speaks = np.array([named[name] for name in table.speakers], dtype=float)
    return {
        "speaker": speaks,
        "speaker_near": _smooth(table, speaks, 150),
        "speaker_named": np.full(len(table), speaks.any()),
    }


def _length(table: Table, width: int) -> np.ndarray:
    return window_sums(table, table.words, width, width)


def _smooth(table: Table, values: np.ndarray, width: int) -> np.ndarray:
    """A mean over the words around each sentence. Taken twice, it tapers with distance."""
    reach = 2 * width // 3
    length = _length(table, reach)
    for _ in range(2):
        values = window_sums(table, values * table.words, reach, reach) / length
    return values
