"""What a question's own words say: what it is about, and what sort of answer it wants."""

import re
from functools import cached_property

import numpy as np

from ..encoders.static import WordVectors
from ..lang.rules import rules_for
from ..methods.interface import Task
from ..text.tokens import ASKING, FILLER, STOP, WORD

SORTS = ("who", "when", "where", "amount", "other")
QUESTION_MARKS = "?？؟"
_MOST_WORDS = 48  # of a very long question, the weightiest
_FULL_LENGTH = 9  # letters; without vectors, a longer word is taken to say more
_MINOR = 0.25  # what a stop word counts
_SENTENCE_END = re.compile(r"[.?!。？！؟]\s+\w+\W+\w")


class Wording:
    """A question's distinct words, less any speaker's name, which says whose words are wanted.

    For each: `stems`, `spellings`, `term` (the table's, or -1), `topical` and `weight` (from 0 to 1).
    """

    def __init__(self, task: Task, vectors: WordVectors | None) -> None:
        assert task.query is not None
        assert task.read is not None
        self.table, self.query = task.table, task.query
        tokens = task.read(self.query.text)
        places = np.flatnonzero(tokens.flags & WORD)
        spellings = [tokens.text[tokens.start[at] : tokens.end[at]].lower() for at in places.tolist()]
        speakers = {word for name in self.named_speakers for word in re.findall(r"\w+", name.lower())}
        stems, first = np.unique(tokens.stem[places], return_index=True)
        flags = tokens.flags[places[first]]
        weight = np.minimum(self.query.lengths[first] / _FULL_LENGTH, 1)
        if vectors is not None:
            norms = np.linalg.norm(vectors.look_up(stems), axis=1)
            weight = np.where(norms > 0, np.minimum(norms, 1), 1)
        topical = flags & (STOP | FILLER | ASKING) == 0
        weight = weight * np.where(topical, 1, _MINOR) * [spellings[at] not in speakers for at in first]
        kept = np.flatnonzero(weight)
        kept = kept[(-weight[kept]).argsort(kind="stable")[:_MOST_WORDS]]
        self.stems, self.weight, self.topical = stems[kept], weight[kept], topical[kept]
        self.term = self.query.term[first[kept]]
        self.spellings = [spellings[at] for at in first[kept].tolist()]

    @cached_property
    def named_speakers(self) -> set[str]:
        asked = re.sub(r"[\W_]+", " ", f" {self.query.text.lower()} ")
        names = filter(None, set(self.table.speakers))
        return {name for name in names if re.sub(r"[\W_]+", " ", f" {name.lower()} ") in asked}

    @cached_property
    def sorts(self) -> dict[str, float]:
        """Whether it asks who, when, where, how much or something else, where the language has patterns."""
        rules, text = rules_for(self.table.lang), self.query.text.lower().strip()
        return {f"asks_{sort}": float(bool(rules.pattern(f"asks_{sort}").search(text))) for sort in SORTS}

    @property
    def wants_fact(self) -> bool:
        """Whether it is one plain question of who, when, where or how much."""
        sorts, form = self.sorts, self.form
        asks = (
            sorts["asks_when"]
            or sorts["asks_where"]
            or sorts["asks_amount"]
            or sorts["asks_who"] > sorts["asks_other"]
        )
        return bool(asks and not form["several_sentences"] and not form["asks_for_summary"])

    @property
    def wants_explanation(self) -> bool:
        return bool(rules_for(self.table.lang).pattern("asks_why").search(self.query.text.lower()))

    @cached_property
    def form(self) -> dict[str, float]:
        """What tells a question from a topic or an instruction."""
        text = self.query.text
        return {
            "is_question": float(any(self.sorts.values()) or any(mark in text for mark in QUESTION_MARKS)),
            "asks_for_summary": float((self.query.flags & ASKING).any()),
            "several_sentences": float(bool(_SENTENCE_END.search(text))),
            "query_words": float(np.log1p(self.topical.sum())),
        }
