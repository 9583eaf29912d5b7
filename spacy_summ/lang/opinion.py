"""Negation, praise and blame, from a language's word lists."""

from functools import cache

import numpy as np
from spacy.strings import get_string_id

from ..text.arrays import run_starts
from ..text.table import Table
from ..text.tokens import CONTRAST, NEGATION, NEGATIVE, POSITIVE
from .rules import rules_for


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


def in_lists(table: Table, *names: str) -> np.ndarray:
    """For each occurrence, whether one of the language's lists has that very word, not just its stem."""
    return np.isin(table.tokens.lower[table.token], _hashes(table.lang, names))


@cache
def _hashes(lang: str, names: tuple[str, ...]) -> np.ndarray:
    rules = rules_for(lang)
    words = {rules.respell(word) for name in names for word in rules.word_list(name)}
    return np.array(sorted(map(get_string_id, words)), dtype=np.uint64)


class OpinionWords:
    """For each occurrence, the part that it plays in an opinion."""

    def __init__(self, table: Table) -> None:
        self.praise = (table.flags & POSITIVE > 0) | in_lists(table, "general_praise", "praise")
        self.blame = (table.flags & NEGATIVE > 0) | in_lists(table, "general_blame", "blame")
        self.weak = in_lists(table, "weak_praise", "weak_blame")
        self.judges = self.praise | self.blame
        # "Great" and "awful" judge without saying why, unlike "quiet" and "rude".
        self.general = in_lists(table, "general_praise", "general_blame")
        self.empty = table.stop[table.term] | (table.flags & (NEGATION | CONTRAST) > 0)
        self.empty |= in_lists(table, "degree", "anything")
        self.names_something = ~(self.judges | self.empty)
