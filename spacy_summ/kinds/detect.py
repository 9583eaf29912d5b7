"""What kind of input this is."""

from collections.abc import Sequence

import numpy as np

from ..text.table import Table
from ..text.tokens import FIRST_PERSON, NEGATIVE, POSITIVE

_LONGEST_REVIEW = 400  # words, on average
_OPINION_SHARE = 0.035  # of the words


def detect_kind(table: Table, ratings: Sequence[float | None]) -> str:
    """Reviews are mostly rated, or else several short sources of opinion. Talk has speakers or times."""
    if 2 * ratings.count(None) < len(ratings):
        return "reviews"
    if any(
        2 * values.count(None) < len(table) for values in (table.speakers, table.structure.values("time"))
    ):
        return "talk"
    if table.n_voices < 2:
        return "document"
    if table.words.sum() < _LONGEST_REVIEW * table.n_sources:
        flags = table.flags[~table.quoted]
        # News has its share of bad words too, so they count half.
        opinion = np.count_nonzero(flags & (FIRST_PERSON | POSITIVE)) + np.count_nonzero(flags & NEGATIVE) / 2
        if opinion > _OPINION_SHARE * len(table.flags):
            return "reviews"
    return "articles"
