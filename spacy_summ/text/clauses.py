"""The clauses of sentences: the stretches that each make one claim."""

import numpy as np
from spacy.strings import get_string_id

from ..lang.opinion import OpinionWords, in_lists
from .arrays import run_starts, running_total
from .table import Table
from .tokens import CONTRAST, FIRST_PERSON, NEGATION

_PHRASE = 4  # words
_PAUSES = np.array([get_string_id(mark) for mark in (",", ";", "&", "...", "..", "،", "、")], dtype=np.uint64)


class Clauses:
    """Splits at "but", and at a comma or "and" that has a claim on each side.

    So "great view, rude staff" is two clauses, and "the staff were kind and quick" is one.
    Per clause: `sentence`, `source`, `start_char`, `end_char`, `words`, `turns` (it follows a "but") and
    `offsets`, where clause i has the occurrences offsets[i]:offsets[i + 1]. Per occurrence: `of_word`, its
    clause, and `is_inner`, which is false for a word that only joins two clauses.
    """

    def __init__(self, table: Table, opinion: OpinionWords) -> None:
        self.table = table
        contrast = (table.flags & CONTRAST > 0) | in_lists(table, "turning")
        joins = contrast | in_lists(table, "linking")
        opens = run_starts(table.sentence)
        pauses = running_total(np.isin(table.tokens.lower, _PAUSES))[table.token]
        after_join = np.append(False, joins[:-1]) & ~opens
        pieces = np.flatnonzero(opens | ((joins | run_starts(pauses)) & ~after_join))
        first = _join_pieces(table, opinion, pieces, opens, contrast) if len(pieces) else pieces

        self.offsets = np.append(first, len(opens))
        self.words = np.diff(self.offsets)
        self.of_word = np.arange(len(first)).repeat(self.words)
        self.sentence = table.sentence[first]
        self.source = table.source[self.sentence]
        self.turns = contrast[first]
        self.opens_sentence = opens[first]
        self.ends_sentence = np.roll(self.opens_sentence, -1)
        # The word that joins two clauses is part of neither.
        last = self.offsets[1:] - 1
        self.first_word = np.minimum(first + (joins[first] & ~self.opens_sentence), last)
        self.is_inner = np.arange(len(opens)) >= self.first_word[self.of_word]
        inner_start = table.tokens.start[table.token[self.first_word]]
        self.start_char = np.where(self.opens_sentence, table.start_char[self.sentence], inner_start)
        inner_end = table.tokens.end[table.token[last]]
        self.end_char = np.where(self.ends_sentence, table.end_char[self.sentence], inner_end)

    def __len__(self) -> int:
        return len(self.sentence)

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum of each clause's words' values."""
        return np.bincount(self.of_word, values, len(self))

    def text(self, index: int) -> str:
        return self.table.text[self.start_char[index] : self.end_char[index]]


def _join_pieces(
    table: Table, opinion: OpinionWords, pieces: np.ndarray, opens: np.ndarray, contrast: np.ndarray
) -> np.ndarray:
    """Those of the possible starts that begin a clause."""

    def having(words: np.ndarray) -> list[bool]:
        return np.logical_or.reduceat(words, pieces).tolist()

    verdict = (opinion.judges & ~opinion.weak) | (table.flags & NEGATION > 0)
    # "It is quiet" names a quality, and "is quiet" or "quiet" only adds one to the same subject.
    own_subject = in_lists(table, "subjects") & np.append(in_lists(table, "verbs")[1:], False)
    names = np.logical_or.reduceat(own_subject, pieces) & having(opinion.judges & ~opinion.general)
    names, judges = (names | having(opinion.names_something)).tolist(), having(verdict)
    praises = having(opinion.praise)
    # Verbs are not known, but "and the ..." with a few more words mostly has one.
    opener = in_lists(table, "openers")
    opens_claim = (opener | np.append(opener[1:], False))[pieces] & (
        np.diff(pieces, append=len(opens)) > _PHRASE
    )
    asserts = (opens_claim | having(verdict | in_lists(table, "verbs"))).tolist()
    conditional = in_lists(table, "subordinating")[pieces].tolist()
    personal = having(table.flags & FIRST_PERSON > 0)
    begins, turns = opens[pieces].tolist(), contrast[pieces].tolist()
    starts = []
    has_name = has_verdict = has_praise = narrates = waits = False
    for piece in range(len(pieces)):
        if turns[piece]:
            # "I paid but nothing came" is one claim.
            stands = (
                has_praise or has_verdict or (has_name and (praises[piece] or not narrates and judges[piece]))
            )
            splits = stands and (names[piece] or judges[piece])
        else:
            both_judge = has_verdict and judges[piece] or has_praise and asserts[piece]
            splits = both_judge and has_name and names[piece] and not (waits or conditional[piece])
        waits = False
        if begins[piece] or splits:
            starts.append(piece)
            has_name = has_verdict = has_praise = False
            narrates = personal[piece]
            waits = conditional[piece]  # So is "If it rains, the roof leaks".
        has_name, has_verdict = has_name or names[piece], has_verdict or judges[piece]
        has_praise = has_praise or praises[piece]
    return pieces[starts]
