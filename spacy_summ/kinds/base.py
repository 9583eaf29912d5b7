"""What the coverage method asks of a kind of input."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..lang.readability import Readability
from ..methods.coverage.concepts import Concepts
from ..methods.coverage.objective import Objective
from ..methods.coverage.weighing import Weighing
from ..methods.interface import Task
from ..models.regressor import Weights


class Want(NamedTuple):
    """Something that a summary should have once, such as a complaint, a story or the answer."""

    chance: np.ndarray  # for each sentence, that it is that thing
    worth: float  # in words


@dataclass(frozen=True)
class Preference:
    """What counts beyond concepts. It is priced in words: in what one word of a good sentence is worth."""

    bonus: np.ndarray | float = 0.0  # for each sentence
    wants: list[Want] = field(default_factory=list)
    first: list[int] = field(default_factory=list)  # taken in this order before the search, readable or not
    barred: np.ndarray | bool = False  # sentences to take only when nothing else is left

    def __add__(self, other: "Preference") -> "Preference":
        return Preference(
            self.bonus + other.bonus,
            self.wants + other.wants,
            self.first + other.first,
            self.barred | other.barred,
        )


class Kind:
    """One input's preferences. The defaults suit written prose."""

    # Whether a summary should open on its subject, and introduce what it mentions.
    is_prose = True
    # What a word of the passage that answers a question is worth, where the input is one running text.
    passage_worth = 0.25

    def __init__(self, task: Task, weights: Weights) -> None:
        self.task, self.table, self.weights = task, task.table, weights

    @cached_property
    def readability(self) -> Readability:
        return Readability(self.table, self.task.query)

    @property
    def is_running_text(self) -> bool:
        """Whether an answer is a stretch of one text, and not sentences from many sources."""
        return self.table.n_voices == 1

    def objective(self, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
        """The worth of concepts that a summary of `words` words is expected to use at these rates."""
        return Objective(concepts, rates)

    def preference(self, weighing: Weighing) -> Preference:
        """It holds with a question too, whose own preference is added to it."""
        return Preference()

    def stands_for(self, sentences: np.ndarray, words: float) -> np.ndarray | None:
        """[a, b], in words: how well sentences[a] stands for part b of the input, if breadth counts."""
        return None

    def choose(
        self, weighing: Weighing, preference: Preference, search: Callable[..., list[int]]
    ) -> list[int]:
        """The sentences of the summary. `weighing` holds the preference's bonus by now.

        `search()` is the usual choice. `search(further)` adds a preference, which must have no bonus.
        """
        return search()

    def answered(self) -> bool | None:
        """The kind's own verdict on a question that only it understands, or None."""
        return None
