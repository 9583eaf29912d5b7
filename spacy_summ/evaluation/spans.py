"""How well a summary finds the passage that answers a question."""

import re
from typing import NamedTuple

import numpy as np

from ..corpora.corpus import DocumentSet


class SpanScore(NamedTuple):
    """The share of the marked words that a summary holds, and the share of its words that are marked."""

    recall: float
    precision: float


def span_score(summary: dict, item: DocumentSet) -> SpanScore | None:
    """Compare a `Summary.to_dict()` with the set's marked paragraphs; None if it has none.

    Words are split on whitespace, and those of speaker labels count as marked.
    """
    if not item.relevant_paragraph_spans:
        return None
    source = item.sources[0]
    starts = np.array([word.start() for word in re.finditer(r"\S+", source.text)], dtype=int)
    breaks = [gap.end() for gap in re.finditer(r"\n\s*\n", source.text)]
    paragraph = np.searchsorted(breaks, starts, side="right")
    marked = np.zeros(len(starts), dtype=bool)
    for first, last in item.relevant_paragraph_spans:
        marked |= (first <= paragraph) & (paragraph <= last)

    chosen = np.zeros(len(starts), dtype=bool)
    elsewhere = 0
    for sentence in summary["sentences"]:
        if sentence["source"] == source.id:
            chosen |= (sentence["start"] <= starts) & (starts < sentence["end"])
        else:
            elsewhere += len(sentence["text"].split())
    hits = int((marked & chosen).sum())
    return SpanScore(hits / max(int(marked.sum()), 1), hits / max(int(chosen.sum()) + elsewhere, 1))
