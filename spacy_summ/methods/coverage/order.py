"""The order in which chosen sentences are shown."""

from datetime import UTC, datetime

import numpy as np

from ..interface import Task


def _instant(date: str) -> datetime:
    """A year or a month counts from its first day, and a time without a zone is in UTC."""
    moment = datetime.fromisoformat(date + "YYYY-01-01"[len(date) :])
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def date_ranks(task: Task) -> np.ndarray:
    """Each source's place among the dates. Undated sources come last."""
    instants = {date: _instant(date) for date in set(task.dates) if date}
    places = {instant: place for place, instant in enumerate(sorted(set(instants.values())))}
    ranks = [places[instants[date]] if date else len(places) for date in task.dates]
    return np.array(ranks or [0] * task.table.n_sources)


def presentation_order(task: Task, chosen: list[int], opening: np.ndarray) -> list[int]:
    """By date, then by how well each source's first chosen sentence opens, then as in the source.

    Without dates, the sources after the first keep the order in which they were given.
    """
    sentences = np.sort(np.array(chosen, dtype=int))
    source = task.table.source[sentences]
    quality = opening[sentences[source.searchsorted(source)]]
    if not any(task.dates):
        quality = quality * (quality == quality.max(initial=0))
    return sentences[np.lexsort((sentences, -quality, task.once(date_ranks)[source]))].tolist()
