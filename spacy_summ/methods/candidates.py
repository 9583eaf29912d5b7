"""The shortlist of readable sentences that the beam searches."""

import numpy as np

from ..text.arrays import ranges
from ..text.readability import Readability
from ..text.table import Table

_REPEAT_SHARE = 0.62


def shortlist(
    readability: Readability, rankings: list[tuple[np.ndarray, int]], fits: np.ndarray
) -> np.ndarray:
    """The best few readable sentences of each ranking, with the sentences that they need."""
    table = readability.table
    usable = np.flatnonzero(fits & (table.original == np.arange(len(table))) & table.counted)
    found: set[int] = set()
    for scores, count in rankings:
        for index in usable[(-scores[usable]).argsort(kind="stable")[: 5 * count]].tolist():
            context = readability.context(index)
            if context is not None and table.counted[context].all():
                found.update(context, [index])
                if not (count := count - 1):
                    break
    return np.array(sorted(found), dtype=int)


def repeats(table: Table, sentences: np.ndarray) -> np.ndarray:
    """[a, b] is true where most of one sentence's content terms are in the other."""
    bag = table.bag
    lengths = bag.offsets[sentences + 1] - bag.offsets[sentences]
    terms, column = np.unique(bag.term[ranges(bag.offsets[sentences], lengths)], return_inverse=True)
    holds = np.zeros((len(sentences), len(terms)), dtype=np.float32)
    holds[np.arange(len(sentences)).repeat(lengths), column] = 1
    shared = holds @ holds.T
    smaller = np.minimum(lengths[:, None], lengths)
    # Of up to four terms, two make the point ("the zipper broke"), unless they are a name.
    claims = (holds * ~table.is_name[terms]) @ holds.T
    most = np.where(smaller <= 4, claims >= 2, (shared >= _REPEAT_SHARE * smaller) & (claims > 0))
    return most | ((shared == lengths) & (shared == lengths[:, None]) & (shared > 0))


def introductions(
    table: Table, sentences: np.ndarray, needs: np.ndarray, gives: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which sentences mention something that they do not introduce, and [a, b]: a introduces all of b's."""
    lengths = table.offsets[sentences + 1] - table.offsets[sentences]
    rows = ranges(table.offsets[sentences], lengths)
    owner, term = np.arange(len(sentences)).repeat(lengths), table.term[rows]
    terms = np.unique(term[needs[rows]])
    wanted, given = np.zeros((2, len(sentences), len(terms)), dtype=np.float32)
    for matrix, mask in ((wanted, needs[rows]), (given, gives[rows] & np.isin(term, terms))):
        matrix[owner[mask], terms.searchsorted(term[mask])] = 1
    wanted *= 1 - given
    count = wanted.sum(axis=1)
    return count > 0, given @ wanted.T == count
