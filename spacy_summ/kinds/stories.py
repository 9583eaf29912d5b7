"""Which articles of a mixed folder tell the same story."""

import numpy as np

from ..text.arrays import unit_length
from ..text.table import Table
from ..text.tokens import RELATIVE_TIME, REPORTING

_MOST_SOURCES = 400  # of more, an even sample is sorted into stories


def find_stories(table: Table, likeness: float) -> list[np.ndarray]:
    """The sources of each story, largest first: groups whose articles have a mean cosine of `likeness`."""
    sources = np.unique(table.first_print[table.source])
    sources = sources[:: -(-len(sources) // _MOST_SOURCES)]
    cosines = _source_cosines(table, sources)
    np.fill_diagonal(cosines, -np.inf)
    stories = [[source] for source in sources.tolist()]
    # Average linkage: a merged story's cosine to another is the mean over all their pairs of articles.
    while cosines.max() > likeness:
        kept, merged = np.unravel_index(cosines.argmax(), cosines.shape)
        sizes = len(stories[kept]), len(stories[merged])
        cosines[kept] = cosines[:, kept] = (sizes[0] * cosines[kept] + sizes[1] * cosines[merged]) / sum(
            sizes
        )
        cosines[merged] = cosines[:, merged] = -np.inf
        stories[kept], stories[merged] = stories[kept] + stories[merged], []
    return [np.array(story) for story in sorted(filter(None, stories), key=len, reverse=True)]


def _source_cosines(table: Table, sources: np.ndarray) -> np.ndarray:
    """By the counts of their content words, less those that all news has, such as "said" and "Monday"."""
    row = np.full(table.n_sources, -1)
    row[sources] = np.arange(len(sources))
    row = row[table.source[table.sentence]]
    telling = (row >= 0) & ~table.stop[table.term] & (table.flags & (REPORTING | RELATIVE_TIME) == 0)
    cells = row[telling] * table.n_terms + table.term[telling]
    counts = np.bincount(cells, minlength=len(sources) * table.n_terms).reshape(len(sources), -1)
    vectors = unit_length(counts.astype(np.float32))
    return vectors @ vectors.T
