"""The shortlist of readable sentences that the beam searches."""

import numpy as np

from ...lang.readability import Readability
from ...text.arrays import ranges
from ...text.table import Table
from ..interface import Task

_REPEAT_SHARE = 0.62
_RARE_SHARE = 0.54  # with terms weighed by their rarity, since the topic's own words prove little
_SAME_MEANING = 0.8  # cosines
_SAME_POINT = 0.58
_SAME_OPINION = 0.45
_RETOLD = 1.2  # a cosine plus a share of terms
_WELL_KNOWN = 0.35  # of the sources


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


def repeats(table: Table, sentences: np.ndarray, share: np.ndarray | float = _REPEAT_SHARE) -> np.ndarray:
    """[a, b] is true where most of one sentence's content terms are in the other."""
    bag = table.bag
    lengths = bag.offsets[sentences + 1] - bag.offsets[sentences]
    terms, column = np.unique(bag.term[ranges(bag.offsets[sentences], lengths)], return_inverse=True)
    holds = np.zeros((len(sentences), len(terms)), dtype=np.float32)
    holds[np.arange(len(sentences)).repeat(lengths), column] = 1
    shared = holds @ holds.T
    smaller = np.minimum(lengths[:, None], lengths)
    claims = (holds * ~table.is_name[terms]) @ holds.T
    rare = (holds * table.rarity[terms].astype(np.float32)) @ holds.T
    lighter = np.minimum.outer(rare.diagonal(), rare.diagonal())
    much = (shared >= share * smaller) | (rare > _RARE_SHARE * lighter)
    larger = np.maximum(lengths[:, None], lengths)
    # Of up to four terms, two make the point ("the zipper broke"), unless they are a name.
    # "I love it" adds nothing to "Love this bag", but "I don't love it" does.
    within = (shared == smaller) & np.where(larger == smaller, shared > 0, (larger <= 2) & (claims > 0))
    negated = table.has_negation[sentences]
    short = ((claims >= 2) | within) & (negated[:, None] == negated)
    return np.where(smaller <= 4, short, within | (much & (claims > 0)))


def same_fact(task: Task, sentences: np.ndarray) -> np.ndarray:
    """As `repeats`, and also where embeddings are close, as they are or apart from the topic."""
    same = np.eye(len(sentences), dtype=bool)
    if task.embeddings is None or task.centred_embeddings is None:
        return same | repeats(task.table, sentences)
    plain, centred = (
        rows @ rows.T for rows in (task.embeddings[sentences], task.centred_embeddings[sentences])
    )
    same |= (plain > _SAME_MEANING) | (centred > (_SAME_OPINION if task.genre == "reviews" else _SAME_POINT))
    # The closer two statements are in meaning, the fewer words they need share.
    share = np.minimum(_RETOLD - plain, _REPEAT_SHARE) if task.genre == "prose" else _REPEAT_SHARE
    return same | repeats(task.table, sentences, share)


def introductions(
    table: Table, sentences: np.ndarray, needs: np.ndarray, gives: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How obscure each sentence's unintroduced mentions are, and [a, b]: a introduces all of b's.

    Obscurity is 0 without such a mention, 1 for what many sources speak of, and 3 for what few do.
    """
    lengths = table.offsets[sentences + 1] - table.offsets[sentences]
    rows = ranges(table.offsets[sentences], lengths)
    owner, term = np.arange(len(sentences)).repeat(lengths), table.term[rows]
    terms = np.unique(term[needs[rows]])
    wanted, given = np.zeros((2, len(sentences), len(terms)), dtype=np.float32)
    for matrix, mask in ((wanted, needs[rows]), (given, gives[rows] & np.isin(term, terms))):
        matrix[owner[mask], terms.searchsorted(term[mask])] = 1
    wanted *= 1 - given
    obscurity = np.where(table.source_counts[terms] < _WELL_KNOWN * table.n_voices, 3, 1)
    return (wanted * obscurity).max(axis=1, initial=0), given @ wanted.T == wanted.sum(axis=1)
