"""Bar charts of ROUGE, as in figures 2 and 3 of Ranggianto et al."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..extras import require
from .tables import Row


def plot_rows(path: Path, rows: Sequence[Row], *, label: str) -> None:
    """A panel for each corpus and metric, with a bar for each value of the column `label`."""
    corpora = list(dict.fromkeys(row["Corpus"] for row in rows))
    metrics = [column for column in rows[0] if column.startswith("ROUGE")]
    size = (4 * len(metrics) + 1, 0.25 * len(rows) + len(corpora))
    figure = require("matplotlib.figure", extra="papers").Figure(figsize=size, layout="constrained")
    panels = figure.subplots(len(corpora), len(metrics), sharey="row", squeeze=False)
    for corpus, row_of_panels in zip(corpora, panels, strict=True):
        own = [row for row in rows if row["Corpus"] == corpus][::-1]
        for metric, panel in zip(metrics, row_of_panels, strict=True):
            values = np.array([row[metric] for row in own])
            colours = np.where(values == values.max(), "tab:orange", "tab:blue")
            panel.bar_label(
                panel.barh([row[label] for row in own], values, color=colours), fmt="%.2f", padding=2
            )
            panel.margins(x=0.15)
            panel.set_title(f"{corpus}\n{metric} F1")
        row_of_panels[0].set_ylabel(label)
    figure.savefig(path, dpi=120)
