"""What the coverage method knows of each sentence."""

import numpy as np

from ..signals.relevance import centroid_cosines, query_terms, term_counts, term_vectors, window_sums
from ..text.arrays import running_total, scaled, unit_length
from ..text.table import Table
from ..text.tokens import FIRST_PERSON
from .interface import Task

_SAMPLE = 1000


def depth_in_source(table: Table) -> np.ndarray:
    """1 for a source's lead, 1/2 for the next sentence, and so on. Datelines and headings do not count."""
    before = running_total(table.words > 7)
    return 1 / (1 + before[:-1] - before[table.source_offsets[table.source]])


def sentence_features(task: Task) -> dict[str, np.ndarray]:
    """Scores from about 0 to 1, whatever the input's size: the attached signals and our own."""
    table = task.table
    vectors = term_vectors(table)
    depth = depth_in_source(table)
    features = {
        "depth": depth,
        "place": (table.rank + 0.5) / table.source_length,
        "words": np.log1p(table.words) / 4,
        "first_person": table.count_flag(FIRST_PERSON) > 0,
        "centroid": scaled(centroid_cosines(table, vectors, table.counted)),
        "lead_centroid": scaled(centroid_cosines(table, vectors, table.counted * depth**2)),
    }
    for name, values in task.signals.items():
        if values.ndim == 1:
            features[name] = scaled(values - min(values.min(), 0))
    if (embeddings := task.embeddings) is not None:
        for name, weights in (("meaning", table.counted), ("lead_meaning", table.counted * depth**2)):
            features[name] = _standard(embeddings @ unit_length(weights.astype(np.float32) @ embeddings))
        features["agreement"] = _agreement(table, unit_length(embeddings - embeddings.mean(axis=0)))
    return features


def _standard(values: np.ndarray) -> np.ndarray:
    """Deviations from the mean, so that encoders with different ranges of cosine look alike."""
    return 0.5 + (values - values.mean()) / (5 * values.std() + 1e-6)


def _agreement(table: Table, embeddings: np.ndarray) -> np.ndarray:
    """The mean, over the other sources, of the cosine to their closest sentence."""
    if table.n_voices < 2:
        return np.zeros(len(table))
    others = np.flatnonzero(table.counted)
    others = others[:: -(-len(others) // _SAMPLE)]
    sources, first = np.unique(table.source[others], return_index=True)
    result = np.empty(len(table))
    for at in range(0, len(table), _SAMPLE):
        rows = slice(at, at + _SAMPLE)
        best = np.maximum.reduceat(embeddings[rows] @ embeddings[others].T, first, axis=1)
        other = table.source[rows, None] != sources
        result[rows] = (best * other).sum(axis=1) / np.maximum(other.sum(axis=1), 1)
    return _standard(result)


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

    # The best passage's own words find the rest of it.
    seed = features["match_120"] * features["match_300"]
    if (similarity := task.query_similarity) is not None:
        features["similarity"] = _standard(similarity)
        peaks = np.maximum(features["similarity"] - 0.6, 0) ** 2 * np.sqrt(words)
        for width in (40, 120, 300, 700):
            features[f"similarity_{width}"] = scaled(_smooth(table, peaks / words, width))
        seed = scaled(seed + features["similarity_120"] * features["similarity_300"])
        assert task.embeddings is not None
        centred = task.embeddings - task.embeddings.mean(axis=0)
        echo = centred @ unit_length((seed**4 * words).astype(np.float32) @ centred)
        for width in (120, 300):
            features[f"echo_meaning_{width}"] = _standard(_smooth(table, echo, width))
    focus = seed**4
    echo = centroid_cosines(table, term_vectors(table), focus - focus.mean())
    for width in (120, 300):
        features[f"echo_{width}"] = _standard(_smooth(table, echo, width))
    middle = words.cumsum() - words / 2
    features["from_best"] = np.arcsinh((middle - middle[seed.argmax()]) / 200) * seed.any()
    features["distance"] = np.abs(features["from_best"])

    asked = (
        f" {' '.join(query.text.lower().replace('?', ' ').replace(',', ' ').replace(chr(39), ' ').split())} "
    )
    named = {name: bool(name) and f" {str(name).lower()} " in asked for name in set(table.speakers)}
    speaks = np.array([named[name] for name in table.speakers], dtype=float)
    features["speaker"] = speaks
    features["speaker_near"] = _smooth(table, speaks, 150)
    features["speaker_named"] = np.full(len(table), speaks.any())
    return features


def _length(table: Table, width: int) -> np.ndarray:
    return window_sums(table, table.words, width, width)


def _smooth(table: Table, values: np.ndarray, width: int) -> np.ndarray:
    """A mean over the words around each sentence. Taken twice, it tapers with distance."""
    reach = 2 * width // 3
    length = _length(table, reach)
    for _ in range(2):
        values = window_sums(table, values * table.words, reach, reach) / length
    return values
