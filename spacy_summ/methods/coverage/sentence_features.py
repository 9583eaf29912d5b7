"""What the coverage method knows of each sentence."""

import numpy as np

from ...signals.agreement import meaning_agreement
from ...signals.relevance import centroid_cosines
from ...text.arrays import running_total, scaled, standardized, unit_length
from ...text.table import Table
from ...text.tokens import FIRST_PERSON
from ..interface import Task

_LONGEST_HEADING = 7  # words
_LATER_OPENER = 0.4  # how well a sentence opens a summary if it is no lead


def is_body(table: Table) -> np.ndarray:
    """False for sentences as short as a dateline or a heading."""
    return table.words > _LONGEST_HEADING


def depth_in_source(task: Task) -> np.ndarray:
    """1 for a source's lead, 1/2 for the next sentence, and so on. Datelines and headings do not count."""
    table = task.table
    before = running_total(is_body(table))
    return 1 / (1 + before[:-1] - before[table.source_offsets[table.source]])


def is_lead(task: Task) -> np.ndarray:
    return (task.once(depth_in_source) == 1) & is_body(task.table) & task.table.counted


def opening_quality(features: dict[str, np.ndarray]) -> np.ndarray:
    """A source's lead introduces the subject, and more so if the other leads agree with it."""
    return features["lead_centroid"] * np.where(features["depth"] == 1, 1, _LATER_OPENER)


def sentence_features(task: Task) -> dict[str, np.ndarray]:
    """Scores from about 0 to 1, whatever the input's size: the attached signals and our own."""
    table = task.table
    depth = task.once(depth_in_source)
    features = {
        "depth": depth,
        "place": (table.rank + 0.5) / table.source_length,
        "words": np.log1p(table.words) / 4,
        "first_person": table.count_flag(FIRST_PERSON) > 0,
        "centroid": scaled(centroid_cosines(table, table.counted)),
        "lead_centroid": scaled(centroid_cosines(table, table.counted * depth**2)),
    }
    for name, values in task.signals.items():
        if values.ndim == 1:
            features[name] = scaled(values - min(values.min(), 0))
    if (embeddings := task.embeddings) is not None:
        for name, weights in (("meaning", table.counted), ("lead_meaning", table.counted * depth**2)):
            features[name] = standardized(embeddings @ unit_length(weights.astype(np.float32) @ embeddings))
    if task.centred_embeddings is not None:
        features["agreement"] = meaning_agreement(table, task.centred_embeddings)
    return features
