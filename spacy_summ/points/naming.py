"""A point's label and its quotation, both in the sources' own words."""

from collections import Counter

import numpy as np

from ..lang.opinion import in_lists
from ..lang.rules import rules_for
from ..text.arrays import ranges
from ..text.tokens import CAPITAL, DIGIT, FIRST_PERSON
from .claims import Claims
from .groups import FIRM, Group

Terms = tuple[int, ...]

_LONGEST_LABEL = 3
_READ = 400  # of a point's mentions are read for its label
_PHRASE, _COMPOUND = 1.0, 2.2  # what a further word adds to a label's worth: "lid leaks", "battery life"
_TAKEN = 0.5  # what is left of a word's worth once another point goes by it
_OPINION_WORD = 0.7  # a label should rather name the thing than judge it
_BEST_LENGTH, _BEST_GENERAL_LENGTH = 7, 4  # of a quotation, in words
_CANDIDATES = 40  # for a quotation, that are read closely
# What a quotation gains or loses, in units of its cosine to the point.
_SMALL, _FAIR, _LARGE = 0.04, 0.1, 0.2
_LENGTH, _ORDINARY = 0.15, 0.4


class Namer:
    """Names the points of one input. No two of one polarity get the same label, if their words allow it."""

    def __init__(self, claims: Claims) -> None:
        self.claims, self.table, self.clauses = claims, claims.table, claims.clauses
        self._taken: set[tuple[str, Terms]] = set()
        self._rarity = np.log1p(len(self.clauses) / self.table.counts) ** 0.5
        self._reads_well = _reads_well(claims)

    def __call__(self, group: Group) -> tuple[str, int]:
        """The label, and the clause to quote."""
        runs = self._runs(group)
        worth = {run: self._worth(run, starts) for run, starts in runs.items()}
        free = {run: (group.polarity, run) not in self._taken for run in runs}
        head = max(runs, key=lambda run: (len(run) == 1, worth[run] * (1 if free[run] else _TAKEN)))
        label = max(runs, key=lambda run: (free[run], head[0] in run, worth[run]))
        self._taken |= {(group.polarity, label), (group.polarity, head)}
        return self._spelling(runs[label], len(label)), int(group.clauses[self.merit(group, label).argmax()])

    def merit(self, group: Group, label: Terms = ()) -> np.ndarray:
        """How well each of a point's clauses would do as its quotation.

        That one is typical, reads well alone, and shows the point's polarity in its own words.
        """
        own = self.claims.own[group.clauses]
        shows = {"positive": own > FIRM, "negative": own < -FIRM, "neutral": np.abs(own) <= FIRM}
        rough = group.fit + self._reads_well[group.clauses] + _LARGE * shows[group.polarity]
        merit = np.full(len(rough), -np.inf)
        for row in (-rough).argsort(kind="stable")[:_CANDIDATES]:
            merit[row] = rough[row] + self._closer_reading(group.clauses[row], label)
        return merit

    def _runs(self, group: Group) -> dict[Terms, list[int]]:
        """The runs of words that start and end on a telling one, and the occurrences they start at."""
        read = group.clauses[:: len(group.clauses) // _READ + 1]
        rows = ranges(self.clauses.offsets[read], self.clauses.words[read])
        tells = (self.claims.opinion.general if group.is_general else self.claims.topical)[rows].tolist()
        terms = self.table.term[rows].tolist()
        # It is the same along words with no mark between them.
        stretch = (self.table.token[rows] - rows + self.clauses.of_word[rows]).tolist()
        runs: dict[Terms, list[int]] = {}
        for first in np.flatnonzero(tells).tolist():
            for last in range(first, min(first + _LONGEST_LABEL, len(rows))):
                if tells[last] and stretch[last] == stretch[first]:
                    runs.setdefault(tuple(terms[first : last + 1]), []).append(int(rows[first]))
        return runs

    def _worth(self, run: Terms, starts: list[int]) -> float:
        """A label is in many mentions. Rare words and longer runs say more."""
        if len(starts) == 1:
            return 0.0
        words = slice(starts[0], starts[0] + len(run))
        rarity = self._rarity[list(run)] * np.where(self.claims.opinion.judges[words], _OPINION_WORD, 1)
        further = max(int(self.claims.topical[words].sum()) - 1, 0)
        gain = (
            _COMPOUND
            if further and self.claims.opinion.names_something[words].all() and len(run) == 2
            else _PHRASE * min(further, 1)
        )
        return len(set(self.clauses.of_word[starts].tolist())) * rarity.max() * (1 + gain)

    def _spelling(self, starts: list[int], length: int) -> str:
        """The commonest form, in lower case if anyone writes it so."""
        tokens, first = self.table.tokens, self.table.token[starts]
        forms = [
            tokens.text[a:b] for a, b in zip(tokens.start[first], tokens.end[first + length - 1], strict=True)
        ]
        lower = Counter(map(str.lower, forms)).most_common(1)[0][0]
        return lower if lower in forms else next(form for form in forms if form.lower() == lower)

    def _closer_reading(self, index: int, label: Terms) -> float:
        text, rules = self.clauses.text(index), rules_for(self.table.lang)
        opening = text[:1].upper() + text[1:]
        leans = any(rules.pattern(name).match(opening) for name in ("connective", "pronoun"))
        leans |= bool(rules.pattern("adding").search(text))
        unbalanced = text.count("(") != text.count(")") or sum(map(text.count, '"“”„')) % 2 == 1
        flaws = leans + unbalanced + text.isupper() + text.endswith((",", ":", "-"))
        terms = self.table.term[self.clauses.offsets[index] : self.clauses.offsets[index + 1]].tolist()
        return _LARGE * (set(label) <= set(terms)) - _LARGE * flaws


def _reads_well(claims: Claims) -> np.ndarray:
    """For each clause, what its form adds to its merit as a quotation."""
    table, clauses, general = claims.table, claims.clauses, claims.is_general

    def has(words: np.ndarray) -> np.ndarray:
        return clauses.total(words) > 0

    verbs = in_lists(table, "verbs")
    return (
        _FAIR * (1.0 * clauses.opens_sentence + clauses.ends_sentence) / 2
        + _FAIR * (has(verbs) & ~verbs[clauses.first_word])
        + _SMALL * (table.flags[clauses.first_word] & CAPITAL > 0)
        + _FAIR * (general & has(claims.is_subject[table.term]))
        + _ORDINARY * claims.ordinary_share
        - _LENGTH * np.abs(np.log(clauses.words / np.where(general, _BEST_GENERAL_LENGTH, _BEST_LENGTH)))
        - _SMALL * has(table.flags & FIRST_PERSON)
        - _LARGE * has(table.flags & DIGIT)  # One writer's figure is not everyone's.
        - _LARGE * in_lists(table, "subordinating")[table.offsets[clauses.sentence]]
        - _LARGE * (claims.by_term(~claims.opinion.empty).max(axis=1).toarray() > 1)  # It repeats itself.
    )
