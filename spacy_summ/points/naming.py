"""A point's label and its quotation, both in the sources' own words."""

from collections import Counter

import numpy as np

from ..lang.opinion import in_lists
from ..lang.rules import rules_for
from ..text.arrays import ranges
from ..text.tokens import CAPITAL, DIGIT, FIRST_PERSON
from .claims import Claims
from .groups import FIRM, Group

_LONGEST_LABEL = 3
_READ = 400  # of a point's mentions, the best fitting, are read for its label
_LONGER_LABEL = 1.4  # what each further word adds to a label's worth
_OPINION_WORD = 0.7  # a label should rather name the thing than judge it
_BEST_LENGTH = 7  # words
_CANDIDATES = 30
# What a quotation gains or loses, in units of its cosine to the point.
_LENGTH, _WHOLE, _CAPITAL, _CLAIM, _VERDICT, _LABEL, _ORDINARY, _FLAW = (
    0.15,
    0.1,
    0.04,
    0.1,
    0.15,
    0.1,
    0.4,
    0.2,
)


class Namer:
    """Names the points of one input. No two of one polarity get the same label if their words allow it."""

    def __init__(self, claims: Claims) -> None:
        self.claims = claims
        table, clauses, opinion = claims.table, claims.clauses, claims.opinion
        self._taken: set[tuple[str, tuple[int, ...]]] = set()
        self._rarity = np.log1p(len(clauses) / np.maximum(table.counts, 1)) ** 0.5
        has_verb = clauses.total(in_lists(table, "verbs")) > 0
        self._reads_well = (
            _WHOLE * (1.0 * clauses.opens_sentence + clauses.ends_sentence) / 2
            + _CAPITAL * (table.flags[clauses.first_word] & CAPITAL > 0)
            + _CLAIM * (has_verb & ~in_lists(table, "verbs")[clauses.first_word])
            + _ORDINARY * claims.ordinary_share
            - _LENGTH * np.abs(np.log(clauses.words / _BEST_LENGTH))
            - _FLAW * (clauses.total(table.flags & DIGIT) > 0)  # One writer's figure is not everyone's.
            - _FLAW * in_lists(table, "subordinating", "conceding")[table.offsets[clauses.sentence]]
            - _CAPITAL * (clauses.total(table.flags & FIRST_PERSON) > 0)
        )
        self._judged = clauses.total(opinion.judges & ~opinion.weak) > 0

    def __call__(self, group: Group) -> tuple[str, int]:
        """The label, and the clause to quote."""
        terms, label = self._label(group)
        return label, self._quotation(group, terms)

    def _label(self, group: Group) -> tuple[tuple[int, ...], str]:
        """The run of words that is in most mentions, favouring rare words and longer runs."""
        claims, table = self.claims, self.claims.table
        read = group.clauses[
            np.linspace(0, len(group.clauses) - 1, min(len(group.clauses), _READ)).astype(int)
        ]
        rows = ranges(claims.clauses.offsets[read], claims.clauses.words[read])
        telling = claims.opinion.general if group.is_general else claims.topical
        worth = self._rarity[table.term[rows]] * np.where(claims.opinion.judges[rows], _OPINION_WORD, 1)
        places: dict[tuple[int, ...], list[int]] = {}
        terms, tokens, tells = table.term[rows].tolist(), table.token[rows].tolist(), telling[rows].tolist()
        clause = claims.clauses.of_word[rows].tolist()
        for first in np.flatnonzero(tells).tolist():
            for last in range(first, min(first + _LONGEST_LABEL, len(rows))):
                if tokens[last] - tokens[first] != last - first or clause[last] != clause[first]:
                    break
                if tells[last]:
                    places.setdefault(tuple(terms[first : last + 1]), []).append(first)

        def merit(run: tuple[int, ...]) -> tuple[bool, float]:
            holders, first = len({clause[place] for place in places[run]}), places[run][0]
            words = sum(tells[first : first + len(run)]) - 1 if holders > 1 else 0
            value = holders * worth[first : first + len(run)].max() * (1 + _LONGER_LABEL * words)
            return (group.polarity, run) not in self._taken, value

        run = max(places, key=merit)
        self._taken.add((group.polarity, run))
        start, end = table.tokens.start, table.tokens.end
        forms = Counter(table.text[start[tokens[at]] : end[tokens[at + len(run) - 1]]] for at in places[run])
        spelling = Counter(form.lower() for form in forms.elements()).most_common(1)[0][0]
        return run, spelling if spelling in forms else max(
            forms, key=lambda form: (form.lower() == spelling, forms[form])
        )

    def _quotation(self, group: Group, label: tuple[int, ...]) -> int:
        """A typical mention that reads well alone, and shows the point's polarity in its own words."""
        claims, clauses = self.claims, group.clauses
        own = claims.own[clauses]
        shows = {"positive": own > FIRM, "negative": own < -FIRM, "neutral": np.abs(own) <= FIRM}
        merit = group.fit + self._reads_well[clauses] + _VERDICT * shows[group.polarity]
        best = (-merit).argsort(kind="stable")[:_CANDIDATES]
        finer = [merit[row] + self._closer_reading(clauses[row], label) for row in best]
        return int(clauses[best[np.argmax(finer)]])

    def _closer_reading(self, index: int, label: tuple[int, ...]) -> float:
        table, clauses = self.claims.table, self.claims.clauses
        text, rules = clauses.text(index), rules_for(table.lang)
        opening = text[:1].upper() + text[1:]
        leans = any(rules.pattern(name).match(opening) for name in ("connective", "pronoun"))
        unbalanced = text.count("(") != text.count(")") or text.count('"') % 2
        terms = table.term[clauses.offsets[index] : clauses.offsets[index + 1]].tolist()
        return _LABEL * (set(label) <= set(terms)) - _FLAW * (leans + bool(unbalanced) + text.isupper())
