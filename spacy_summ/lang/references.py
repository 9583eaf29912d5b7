"""Mentions that lean on an earlier one: a bare surname, or an opening "the attack"."""

import numpy as np

from ..text.arrays import run_starts
from ..text.table import Table
from ..text.tokens import ARTICLE, CAPITAL, STOP
from .rules import rules_for


def mentions(table: Table, is_lead: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two masks over occurrences: those that need their term introduced, and those that introduce it."""
    flags, term = table.flags, table.term
    if not rules_for(table.lang).capital_names or len(term) < 3:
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
    surname = ((in_full > 0.6 * np.bincount(term[rows], minlength=table.n_terms)) & table.is_name)[term]

    place = np.arange(len(term)) - table.offsets[table.sentence]
    # "The attack" leans back where it opens a sentence, or where the sentence is too short to explain it.
    exposed = (place < 3) | (table.words[table.sentence] < 15)
    head = after_article & (flags & (CAPITAL | STOP) == 0) & exposed & ~is_lead[table.sentence]
    needs = (alone & surname) | head
    return needs, np.where(surname, full, ~needs)
