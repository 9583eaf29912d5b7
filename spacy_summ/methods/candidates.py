"""The shortlist of readable sentences that the beam searches."""

import numpy as np

from ..text.arrays import ranges
from ..text.readability import Readability
from ..text.table import Table

_REPEAT_SHARE = 0.7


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


def shared_terms(table: Table, sentences: np.ndarray) -> np.ndarray:
    """[a, b]: how many content terms the two sentences share."""
    bag = table.bag
    lengths = bag.offsets[sentences + 1] - bag.offsets[sentences]
    terms, column = np.unique(bag.term[ranges(bag.offsets[sentences], lengths)], return_inverse=True)
    holds = np.zeros((len(sentences), len(terms)), dtype=np.float32)
    holds[np.arange(len(sentences)).repeat(lengths), column] = 1
    return holds @ holds.T


def repeats(shared: np.ndarray) -> np.ndarray:
    """[a, b] is true where most of one sentence's content is in the other."""
    size = shared.diagonal()
    smaller = np.minimum(size[:, None], size)
    return (shared == smaller) & (size[:, None] == size) | (shared >= np.maximum(_REPEAT_SHARE * smaller, 3))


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
