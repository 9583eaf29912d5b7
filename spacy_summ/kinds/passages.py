"""What a spoken sentence is quoted with: the rest of its thought, and the question that prompted it."""

from functools import cached_property

import numpy as np

from ..lang.readability import ENDINGS, Readability
from ..methods.coverage.weighing import budget_in_words
from ..methods.interface import Task
from ..text.tokens import FILLER
from .outcomes import LIKELY, OUTCOMES, Outcomes
from .speech import Speech

_FEWEST_WORDS, _FEWEST_EMPTY_WORDS = 3, 6  # of a sentence that says something, with content words and without
_FEWEST_CONTENT_WORDS = 3
_FILLER_SHARE = 0.2
# In words, or as a share of a small budget: a passage grows to the first length, and to the second if
# the next sentence is worth it.
_SHORTEST_PASSAGE, _PASSAGE_SHARE = 15, 0.125
_LONGEST_GROWTH, _GROWTH_SHARE = 45, 0.25
_FOLLOWING_WORTH = 0.5
_LONGEST_PASSAGE = 65  # words
_LONGEST_QUESTION = 35  # words
_SUBJECT_WORDS = 2  # content words; a pronoun after so many may well stand for them


class Passages(Readability):
    """A sentence's context is its passage. Speech is rough throughout, so little else is a flaw."""

    def __init__(self, task: Task, worth: np.ndarray | None) -> None:
        """A passage grows by sentences of `worth`. Without it, one is an answer, and gets what it needs."""
        super().__init__(task.table, task.query)
        self.task, self.speech, self.is_asked = task, task.once(Speech), worth is None
        self._worth = np.zeros(len(task.table)) if worth is None else worth
        self._enough = 0 if worth is None else min(_SHORTEST_PASSAGE, _PASSAGE_SHARE * budget_in_words(task))
        self._longest = min(_LONGEST_GROWTH, _GROWTH_SHARE * budget_in_words(task))

    def flaw(self, index: int) -> str | None:
        if index not in self._flaws:
            self._flaws[index] = self._flaw(index)
        return self._flaws[index]

    def substantial(self) -> np.ndarray:
        fluent = self.table.count_flag(FILLER) <= _FILLER_SHARE * self.table.words
        return (self.speech.content >= _FEWEST_CONTENT_WORDS) & fluent

    def context(self, index: int) -> list[int] | None:
        """The passage's other sentences, the one just before last; None if it has no clear start."""
        if self.flaw(index) == "filler" or not (self.is_asked or self._substantial[index]):
            return None
        passage = self._from_start(index)
        if passage is None and not self.is_asked:
            return None
        passage = self._to_end(passage or [index])
        if not self.is_asked and not self._is_whole(passage):
            return None
        if self.is_asked and self.task.cost[passage].sum() > self.task.limit:
            return []
        return [other for other in passage if other > index] + [other for other in passage if other < index]

    def _flaw(self, index: int) -> str | None:
        speech = self.speech
        if speech.words[index] < (_FEWEST_WORDS if speech.content[index] else _FEWEST_EMPTY_WORDS):
            return "filler"
        text = speech.text(index)
        if not self.is_asked and self.rules.pattern("housekeeping").search(text):
            return "filler"
        if speech.before[index] < 0:
            return None
        opening = self._opening(text)
        if self._is_cut_off(index) or self.rules.pattern("goes_on").match(text, opening):
            return "connective"
        if pronoun := self.rules.pattern("stands_for").search(text, opening):
            table = self.table
            rows = slice(table.offsets[index], table.offsets[index + 1])
            place = table.tokens.start[table.token[rows]] - speech.starts[index]
            earlier = (opening <= place) & (place < pronoun.start()) & ~table.stop[table.term[rows]]
            if earlier.sum() < _SUBJECT_WORDS or speech.content[index] <= _FEWEST_CONTENT_WORDS:
                return "pronoun"
        return None

    def _opening(self, text: str) -> int:
        warm_up = self.rules.pattern("warm_up").match(text)
        return warm_up.end() if warm_up else 0

    def _is_left_open(self, index: int) -> bool:
        text = self.speech.text(index)
        return bool(self.rules.pattern("left_open").match(text, self._opening(text)))

    def _is_whole(self, passage: list[int]) -> bool:
        """Whether it comes to an end, and says enough. A meeting's purpose or outcome may be short."""
        if self.speech.is_question[passage[-1]] or self._is_left_open(passage[-1]):
            return False
        return bool(self.table.words[passage].sum() >= self._enough or self._may_be_short[passage].any())

    @cached_property
    def _may_be_short(self) -> np.ndarray:
        return self.speech.has("purpose") | (self.task.once(Outcomes).any_of(OUTCOMES) >= LIKELY)

    def _is_cut_off(self, index: int) -> bool:
        """Whether a transcriber's stop, or a pause, parts it from the start of its sentence."""
        speech, before = self.speech, self.speech.before[index]
        is_punctuated, is_capitalised = self._manners
        is_same_turn = before >= 0 and speech.turn[before] == speech.turn[index]
        unfinished = is_same_turn and is_punctuated and speech.last_marks[before] not in ENDINGS
        return unfinished or (
            is_capitalised and self.table.text[speech.starts[index] : speech.starts[index] + 1].islower()
        )

    @cached_property
    def _manners(self) -> tuple[bool, bool]:
        """Whether most sentences end on a stop, and whether most open on a capital."""
        text, speech = self.table.text, self.speech
        small = sum(text[start : start + 1].islower() for start in speech.starts.tolist())
        return np.isin(speech.last_marks, list(ENDINGS)).mean() > 0.5, 2 * small < len(self.table)

    def _from_start(self, index: int) -> list[int] | None:
        """Go back through the turn to a sentence that stands alone, or to what the turn replies to."""
        speech, passage = self.speech, [index]
        while self.flaw(first := passage[0]) is not None or not self._substantial[first]:
            if (before := int(speech.before[first])) < 0:
                break
            if speech.turn[before] != speech.turn[index]:
                is_prompt = self._is_prompt(before) and (speech.is_question[before] or self.is_asked)
                return [before, *passage] if is_prompt else None
            passage.insert(0, before)
            if self.table.words[passage].sum() > _LONGEST_PASSAGE:
                return None
        return passage

    def _is_prompt(self, index: int) -> bool:
        is_short = self.table.words[index] <= _LONGEST_QUESTION
        return bool(is_short and self.speech.content[index]) and self.flaw(index) is None

    @cached_property
    def _substantial(self) -> np.ndarray:
        return self.substantial()

    def _to_end(self, passage: list[int]) -> list[int]:
        while (after := int(self.speech.after[passage[-1]])) >= 0 and self._takes_in(passage, after):
            passage = [*passage, after]
        return passage

    def _takes_in(self, passage: list[int], after: int) -> bool:
        """Whether the next sentence ends a broken one, answers a question, or says more that is worth it."""
        speech, last = self.speech, passage[-1]
        length = self.table.words[passage].sum()
        longer, is_same_turn = length + self.table.words[after], speech.turn[after] == speech.turn[last]
        if longer > _LONGEST_PASSAGE:
            return False
        if is_same_turn and (self._is_cut_off(after) or self._is_left_open(last)):
            return True
        if self.flaw(after) == "filler":
            return False
        adds = length < self._enough or (self._worth[after] >= _FOLLOWING_WORTH and longer <= self._longest)
        goes_on = is_same_turn and adds and self._substantial[after] and not speech.is_question[after]
        return bool(speech.is_question[last] or goes_on)
