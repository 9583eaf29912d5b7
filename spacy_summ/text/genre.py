"""What kind of input this is, judged from its words alone."""

from typing import Literal

import numpy as np

from .table import Table
from .tokens import FIRST_PERSON, NEGATIVE, POSITIVE

Genre = Literal["prose", "reviews", "talk"]


def genre_of(table: Table) -> Genre:
    """Talk is mostly speaker turns. Reviews are several short sources of first-person opinion."""
    if 2 * table.speakers.count(None) < len(table):
        return "talk"
    if table.n_voices > 1 and table.words.sum() < 400 * table.n_sources:
        flags = table.flags[~table.quoted]
        opinion = np.count_nonzero(flags & (FIRST_PERSON | POSITIVE)) + np.count_nonzero(flags & NEGATIVE) / 2
        if opinion > 0.035 * len(table.flags):
            return "reviews"
    return "prose"
