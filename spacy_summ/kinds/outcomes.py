"""What a meeting decided and who will do what, found by how such things are said."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..lang.rules import rules_for
from ..methods.interface import Task
from .speech import Speech

OUTCOMES = ("decisions", "actions")
_CLAUSE_END = re.compile(r"[,;:.…]|\b(?:but|so|then)\b")
_WORD = re.compile(r"\w+(?:'t)?")
_FEWEST_WORDS = 3
_ASSENT_REACH = 3  # sentences
_TASK_REACH = 30  # characters from "can you" to its verb
# How sure each sign is.
STATED, LIKELY, POSSIBLE = 1.0, 0.6, 0.3


class Outcomes:
    """How surely each sentence is a decision or an action item, from 0 to 1."""

    def __init__(self, task: Task) -> None:
        self.table, self.speech, self.rules = task.table, task.once(Speech), rules_for(task.table.lang)

    @cached_property
    def decisions(self) -> np.ndarray:
        """A stated agreement, or a plan or a proposal that closes a matter or meets with assent."""
        assent = np.append(self.speech.has("assent"), False)
        near, assented = np.arange(len(self.table)), np.zeros(len(self.table), dtype=bool)
        for _ in range(_ASSENT_REACH):
            near = np.append(self.speech.after, -1)[near]
            assented |= assent[near] & (self.speech.speaker[near] != self.speech.speaker)
        plan, statement = self._affirms("plan"), ~self.speech.is_question
        closes = self.speech.has("closing") | assent[:-1] | assented
        signs = [
            STATED * (self._affirms("decision") & statement),
            LIKELY * ((plan & closes & statement) | (self._affirms("proposal") & assented)),
            POSSIBLE * (plan & statement),
        ]
        return np.max(signs, axis=0)

    @cached_property
    def actions(self) -> np.ndarray:
        """A promise, an offer or a request, the surer for a task and a deadline."""
        promise = self._affirms("commitment") & ~self.speech.is_question
        task = self._affirms("offer", then="task") | (promise & self._affirms("commitment", then="task"))
        signs = promise * 1 + task + (self.speech.has("deadline") & (promise | task))
        return np.array([0, POSSIBLE, LIKELY, STATED])[signs]

    def any_of(self, names: Sequence[str]) -> np.ndarray:
        return np.max([getattr(self, name) for name in names], axis=0)

    def _affirms(self, name: str, then: str | None = None) -> np.ndarray:
        """Where a pattern is neither denied, supposed, nor about the meeting's own course."""
        (text, starts), pattern = self.speech.lines, self.rules.pattern
        found = np.zeros(len(self.table), dtype=bool)
        for match in pattern(name).finditer(text):
            index = starts.searchsorted(match.start(), "right") - 1
            clause = _CLAUSE_END.split(text[starts[index] : match.start()])[-1]
            if pattern("unsettled").search(clause) or pattern("procedure").match(text, match.end()):
                continue
            reach = min(match.end() + _TASK_REACH, starts[index + 1])
            found[index] |= then is None or bool(pattern(then).search(text, match.end(), reach))
        return found


class Asked(NamedTuple):
    """What a question wants of a meeting."""

    outcomes: list[str]  # of `OUTCOMES`
    subject: dict[str, int]  # each word that narrows it, and its term, or -1 where the input lacks it


def read_question(task: Task) -> Asked:
    if task.query is None:
        return Asked([], {})
    rules, rest, outcomes = rules_for(task.table.lang), task.query.text.lower().replace("’", "'"), []
    for name in reversed(OUTCOMES):  # "agreed to do" asks for actions
        rest, count = rules.pattern(f"asks_{name}").subn(" ", rest)
        outcomes += [name] * bool(count)
    subject = {}
    for word in set(_WORD.findall(rest)) - rules.word_list("whole_meeting"):
        read = task.table.query(task.read(word)) if task.read else task.query
        if read.topical.any():
            subject[word] = int(read.term[read.topical][0])
    return Asked(outcomes, subject)


def asked_outcomes(task: Task) -> np.ndarray:
    """How surely each sentence is an outcome that the question asks for. Only the surer ones count.

    Each word of a subject must be in the sentence, in the one before, or in its speaker's name.
    """
    table, asked, speech = task.table, task.once(read_question), task.once(Speech)
    if not asked.outcomes:
        return np.zeros(len(table))
    sure = task.once(Outcomes).any_of(asked.outcomes) * (speech.words >= _FEWEST_WORDS)
    for word, term in asked.subject.items():
        named = {name for name in set(table.speakers) if name and word in _WORD.findall(name.lower())}
        holds = np.bincount(table.sentence[table.term == term], minlength=len(table)) > 0
        if named:
            sure *= holds | [name in named for name in table.speakers]
        else:
            sure *= holds | np.append(holds, False)[speech.before]
    return sure * (sure >= min(sure.max(), LIKELY))
