"""Whether a clause praises or blames, from -1 to 1."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from spacy.strings import get_string_id

from ..lang.opinion import OpinionWords, in_lists, negated
from ..text.clauses import Clauses
from ..text.tokens import DIGIT, NEGATION

_WEAK = 0.4  # of an ordinary word of praise or blame
_BARE_NEGATION = 0.5  # likewise
_CONTEXT = 0.45  # the polarity that a source's clear mood gives to a clause without any
_DOUBT = 5  # neutral uses that are imagined for each word
_SCALES = np.array([5, 10, 100])
_MIDDLE, _SURE = 0.6, 0.25  # of the scale: three stars of five, and how far from there a rating is clear


def own_polarity(clauses: Clauses, opinion: OpinionWords) -> np.ndarray:
    """By a clause's own words. "Not good" is blame, and so, more mildly, is "they never reply"."""
    denied = negated(clauses.table)
    signs = (1.0 * opinion.praise - opinion.blame) * np.where(denied, -1, 1)
    verdicts = clauses.total(signs * np.where(opinion.weak & ~denied, _WEAK, 1))
    flags = clauses.table.flags
    denies = (flags & NEGATION > 0) & (np.append(flags[1:], 0) & DIGIT == 0)  # unlike "No 1"
    bare = (clauses.total(denies) > 0) & (clauses.total(opinion.judges & denied) == 0)
    intends, again = (clauses.total(in_lists(clauses.table, name)) > 0 for name in ("intending", "again"))
    loyal = intends & again & ~bare  # "I would buy it again"
    return _unless_wished(np.tanh(verdicts - _BARE_NEGATION * bare + _WEAK * loyal), clauses)


def requests(clauses: Clauses) -> np.ndarray:
    """Whether each clause asks or wishes, as "Is it safe?" and "Please make it easy" do."""
    table = clauses.table
    asks = table.tokens.lower[table.end[clauses.sentence] - 1] == get_string_id("?")
    return asks | (clauses.total(in_lists(table, "wishing")) > 0)


def _unless_wished(polarity: np.ndarray, clauses: Clauses) -> np.ndarray:
    return np.where(requests(clauses), np.minimum(polarity, 0), polarity)


def rating_moods(ratings: Sequence[float | None]) -> np.ndarray:
    """Ratings from -1 to 1, on the smallest usual scale that holds them all. NaN stands for none."""
    values = np.array(ratings, dtype=float)
    highest = np.nanmax(values, initial=0)
    top = _SCALES[highest <= _SCALES].min(initial=max(highest, _SCALES[-1]))
    return ((values / top - _MIDDLE) / _SURE).clip(-1, 1)


def in_context(
    own: np.ndarray, clauses: Clauses, ratings: Sequence[float | None], terms: sparse.csr_array
) -> np.ndarray:
    """What a clause leaves open is settled by its source's rating, or else by the rest of the source."""
    source = clauses.source
    others = (np.bincount(source, own)[source] - own) / np.bincount(source)[source]
    rated = rating_moods(ratings)[source]
    mood = np.where(np.isnan(rated), others, rated)
    # What follows "but" goes against what came before it.
    mood = np.where(clauses.turns & ~clauses.opens_sentence, -np.roll(own, 1), mood)
    open_share = 1 - np.abs(own)
    first = own + _CONTEXT * open_share * mood
    # Its words count too, by how the other clauses use them. Most praise only if they do so more than usual.
    holders = terms.sum(axis=0) + _DOUBT
    usage = terms @ (first @ terms / holders) - first * (terms @ (1 / holders))
    usage -= np.clip(usage, 0, np.maximum(first.mean() * terms.sum(axis=1), 0))
    usage /= np.sqrt(np.maximum(terms.sum(axis=1), 1))
    return _unless_wished(own + open_share * (_CONTEXT * mood + usage).clip(-1, 1), clauses)
