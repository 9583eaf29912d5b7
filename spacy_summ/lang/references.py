"""Mentions that lean on an earlier one: a bare surname, or an opening "the attack"."""

import numpy as np

from ..text.arrays import ranges, run_starts
from ..text.table import Table
from ..text.tokens import ARTICLE, CAPITAL, STOP
from .rules import rules_for

_WELL_KNOWN = 0.35  # of the sources
_OBSCURE = 3
_MOSTLY = 0.6
_OPENING_WORDS, _SHORT_SENTENCE = 3, 15


def mentions(table: Table, is_lead: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two masks over occurrences: those that need their term introduced, and those that introduce it."""
    flags, term = table.flags, table.term
    if not rules_for(table.lang).capital_names or not len(term):
        return np.zeros(len(term), dtype=bool), np.zeros(len(term), dtype=bool)
    opens = run_starts(table.sentence)
    follows = np.append(False, np.diff(table.token) == 1) & ~opens
    after_article = follows & np.append(False, flags[:-1] & ARTICLE > 0)
    name = flags & (CAPITAL | STOP) == CAPITAL
    continues = follows & name & np.append(False, name[:-1])
    last = name & ~np.append(continues[1:], False)
    full, alone = last & continues, last & ~continues & ~after_article

    # A surname is a word that sources give in full before they give it alone.
    rows = np.flatnonzero(full | alone)
    _, first = np.unique(term[rows] * table.n_sources + table.source[table.sentence[rows]], return_index=True)
    rows = rows[first]
    in_full = np.bincount(term[rows], full[rows], table.n_terms)
    surname = ((in_full > _MOSTLY * np.bincount(term[rows], minlength=table.n_terms)) & table.is_name)[term]

    place = np.arange(len(term)) - table.offsets[table.sentence]
    # "The attack" leans back where it opens a sentence, or where the sentence is too short to explain it.
    exposed = (place < _OPENING_WORDS) | (table.words[table.sentence] < _SHORT_SENTENCE)
    head = after_article & (flags & (CAPITAL | STOP) == 0) & exposed & ~is_lead[table.sentence]
    needs = (alone & surname) | head
    return needs, np.where(surname, full, ~needs)


def introductions(table: Table, sentences: np.ndarray, is_lead: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How obscure each sentence's unintroduced mentions are, and [a, b]: a introduces all of b's.

    Obscurity is 0 without such a mention, 1 for what many sources speak of, and more for what few do.
    """
    needs, gives = mentions(table, is_lead)
    lengths = table.offsets[sentences + 1] - table.offsets[sentences]
    rows = ranges(table.offsets[sentences], lengths)
    owner, term = np.arange(len(sentences)).repeat(lengths), table.term[rows]
    terms = np.unique(term[needs[rows]])
    wanted, given = np.zeros((2, len(sentences), len(terms)), dtype=np.float32)
    for matrix, mask in ((wanted, needs[rows]), (given, gives[rows] & np.isin(term, terms))):
        matrix[owner[mask], terms.searchsorted(term[mask])] = 1
    wanted *= 1 - given
    obscurity = np.where(table.source_counts[terms] < _WELL_KNOWN * table.n_voices, _OBSCURE, 1)
    return (wanted * obscurity).max(axis=1, initial=0), given @ wanted.T == wanted.sum(axis=1)
