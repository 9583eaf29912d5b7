"""Figures, in digits or spelled out."""

from functools import cache
from importlib import import_module

import numpy as np

from ..text.table import Table, hashed_stems
from ..text.tokens import DIGIT
from .rules import rules_for


@cache
def _number_words(lang: str) -> tuple[np.ndarray, list[str]]:
    """The stems of a language's numbers, and their values. In spaCy's lists a word is its own value."""
    pairs = [entry.split("/") for entry in sorted(rules_for(lang).word_list("numbers"))]
    if not pairs:
        try:
            words = getattr(import_module(f"spacy.lang.{lang}.lex_attrs"), "_num_words", ())
        except ModuleNotFoundError:
            words = ()
        pairs = [[word, word] for word in sorted(words)]
    return hashed_stems(lang, [word for word, _ in pairs]), [value for _, value in pairs]


class Figures:
    """`is_figure` has a row for each occurrence of a term."""

    def __init__(self, table: Table) -> None:
        self.table = table
        stems, values = _number_words(table.lang)
        term, found = table.find_stems(stems)
        self._values = {int(term[place]): values[place] for place in np.flatnonzero(found).tolist()}
        spelled = np.bincount(term[found], minlength=table.n_terms) > 0
        # "One" is a figure only where it counts something: not in "one of them" or "this one."
        counts_next = np.append((np.diff(table.token) == 1) & ~table.stop[table.term[1:]], False)
        ones = [term for term, value in self._values.items() if value == "1"]
        is_pronoun = np.isin(table.term, ones) & ~counts_next[: len(table.term)]
        self.is_figure = (table.flags & DIGIT > 0) | (spelled[table.term] & ~is_pronoun)

    def value(self, row: int) -> str:
        """The same for "six" and "6", and for "1,200" and "1200"."""
        table, token = self.table, self.table.token[row]
        written = table.text[table.tokens.start[token] : table.tokens.end[token]]
        return self._values.get(int(table.term[row])) or written.replace(",", "")
