"""Negation, praise and blame, from a language's word lists."""

import numpy as np

from ..text.arrays import run_starts
from ..text.table import Table
from ..text.tokens import CONTRAST, NEGATION, NEGATIVE, POSITIVE


def negated(table: Table, reach: int = 4) -> np.ndarray:
    """For each occurrence, whether a negation comes up to `reach` words before it in the same clause."""
    place = np.arange(len(table.term))
    last = np.maximum.accumulate(np.where(table.flags & NEGATION, place, -reach - 1))
    opens = run_starts(table.sentence) | run_starts(table.token - place) | (table.flags & CONTRAST > 0)
    clause_start = np.maximum.accumulate(place * opens)
    return (last < place) & (place - last <= reach) & (last >= clause_start)


def opinion_counts(table: Table, is_negated: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's words of praise and of blame. "Not good" is blame, and "no problems" praise."""
    good, bad = table.flags & POSITIVE > 0, table.flags & NEGATIVE > 0
    praise = np.bincount(table.sentence, np.where(is_negated, bad, good), len(table))
    blame = np.bincount(table.sentence, np.where(is_negated, good, bad), len(table))
    return praise, blame
