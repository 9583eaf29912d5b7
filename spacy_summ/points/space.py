"""Clauses as vectors of what they are about."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..encoders.static import vectors_for
from ..text.arrays import unit_length
from .claims import Claims

Embed = Callable[[np.ndarray], np.ndarray]  # from the indices of clauses to their vectors

_WORD_SHARE = 0.1  # of a cosine comes from shared words, and the rest from meaning
_TERMS, _TERMS_WITHOUT_MEANING = 300, 1500  # the commonest, which get a dimension each
_OPINION_WEIGHT = 0.6  # of a word such as "clean", which many things can be
_LONE = 0.5  # the weight of a word that no other clause has
_CONTEXT = 0.5  # of the other clause's vector, in a source of two


class Weighting(NamedTuple):
    """How much each word adds to a clause's meaning."""

    common: float  # a word in this share of the clauses counts half
    flatten: float  # at 0 a word keeps the weight that its vector has, and at 1 "why" weighs as much as any


class Space:
    """Gives vectors for some of an input's clauses, a block at a time, so that they never all exist at once.

    Meaning comes from the language's word vectors, if it has any, and from `embed`.
    """

    def __init__(
        self, claims: Claims, members: np.ndarray, embed: Embed | None, weighting: Weighting
    ) -> None:
        table, clauses, opinion = claims.table, claims.clauses, claims.opinion

        every = claims.by_term(
            (clauses.is_inner & ~(opinion.general | claims.is_noise))
            * np.where(opinion.judges, _OPINION_WEIGHT, 1)
        )
        share = (every > 0).sum(axis=0) / len(clauses)
        # Each kind of meaning is a sum of rows: [member, row] and [row, dimension].
        self._meanings: list[tuple[sparse.csr_array, np.ndarray]] = []
        if (vectors := vectors_for(table.lang)) is not None:
            basis = vectors.look_up(table.stems)
            lengths = np.maximum(np.linalg.norm(basis, axis=1), 1e-6)
            common, flatten = weighting
            basis *= (common / (common + share) / lengths**flatten)[:, None]
            self._meanings.append((every[members], basis))
        if embed is not None:
            distinct, row = np.unique(claims.same_words[members], return_inverse=True)
            cells = np.ones(len(row), dtype=np.float32), (np.arange(len(row)), row)
            self._meanings.append((sparse.csr_array(cells), embed(distinct)))

        words = claims.terms
        rarity = np.log((len(clauses) + 1) / (words.sum(axis=0) + 0.5)).astype(np.float32)
        rarity[words.sum(axis=0) == 1] *= _LONE
        words = words[members]
        holders = words.sum(axis=0)
        words = words * rarity
        words = sparse.csr_array(words * (1 / np.sqrt(words.power(2).sum(axis=1) + 1e-9))[:, None])
        most = _TERMS if self._meanings else _TERMS_WITHOUT_MEANING
        self._words = words[:, (-holders).argsort(kind="stable")[:most]]

        # A clause without a verdict of its own leans on its neighbours in a short source.
        source = clauses.source[members]
        others = np.maximum(np.bincount(source)[source] - 1, 1)
        weight = _CONTEXT / others**1.5 * ~claims.has_verdict[members]
        together = source[1:] == source[:-1]
        diagonals = [weight[1:] * together, np.ones(len(members)), weight[:-1] * together]
        self._context = sparse.diags_array(diagonals, offsets=[-1, 0, 1], format="csr", dtype=np.float32)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        """A vector for each of these places among the members."""
        context = self._context[rows]
        needed = np.unique(context.indices)
        parts = [self._words[needed].toarray() * _WORD_SHARE**0.5]
        for sums, basis in self._meanings:
            parts.append(unit_length(sums[needed] @ basis) * ((1 - _WORD_SHARE) / len(self._meanings)) ** 0.5)
        vectors = np.hstack(parts)
        return unit_length(context[:, needed] @ vectors)
