"""The order in which chosen sentences are shown."""

from collections.abc import Sequence

import numpy as np

from ...text.table import Table


def date_ranks(table: Table, dates: Sequence[str | None]) -> np.ndarray:
    """Each source's place among the dates. Undated sources come last."""
    ranks = {date: rank for rank, date in enumerate(sorted(set(filter(None, dates))))}
    return np.array([ranks.get(date or "", len(ranks)) for date in dates] or [0] * table.n_sources)


def presentation_order(
    table: Table, chosen: list[int], dates: Sequence[str | None], opening: np.ndarray
) -> list[int]:
    """By date, then by how well each source's first chosen sentence opens, then as in the source.

    Without dates, the sources after the first keep the order in which they were given.
    """
    sentences = np.sort(np.array(chosen, dtype=int))
    source = table.source[sentences]
    quality = opening[sentences[source.searchsorted(source)]]
    if not any(dates):
        quality = quality * (quality == quality.max(initial=0))
    return sentences[np.lexsort((sentences, -quality, date_ranks(table, dates)[source]))].tolist()
