"""What a summarizer's method receives and returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from ..text.arrays import unit_length
from ..text.budget import Budget
from ..text.table import Query, Table
from ..text.tokens import Tokens

T = TypeVar("T")


@dataclass(frozen=True)
class Task:
    """One input to summarize. Arrays have one row per sentence of `table`."""

    table: Table
    signals: Mapping[str, np.ndarray]  # the attributes that the method declares, by name
    cost: np.ndarray  # what each sentence takes from the budget
    limit: int  # the most that the chosen sentences may cost
    unit: str  # of cost and limit: "words", "sentences" or "tokens"
    query: Query | None = None
    query_embedding: np.ndarray | None = None
    kind: str = "document"  # one of `kinds.KINDS`
    # One for each source.
    dates: Sequence[str | None] = ()
    titles: Sequence[str | None] = ()
    ratings: Sequence[float | None] = ()
    read: Callable[[str], Tokens] | None = None  # tokenizes a further text, such as a title
    encoder: Mapping[str, Any] | None = None  # what made summ_embedding: its "name", and a "probe" vector
    # Scores how well each of some texts answers a question, as a cross-encoder does.
    rerank: Callable[[str, Sequence[str]], np.ndarray] | None = None

    def once(self, function: Callable[["Task"], T]) -> T:
        """The result of a function of this task, which is computed on first use."""
        if function not in self._results:
            self._results[function] = function(self)
        return self._results[function]

    @cached_property
    def _results(self) -> dict[Callable[["Task"], Any], Any]:
        return {}

    @cached_property
    def embeddings(self) -> np.ndarray | None:
        """The sentence embeddings at unit length, if they are among the signals."""
        vectors = self.signals.get("summ_embedding")
        return None if vectors is None else unit_length(vectors)

    @cached_property
    def centred_embeddings(self) -> np.ndarray | None:
        """The same less their mean, which is the topic that all sentences share."""
        return (
            None if self.embeddings is None else unit_length(self.embeddings - self.embeddings.mean(axis=0))
        )

    @cached_property
    def query_similarity(self) -> np.ndarray | None:
        """Each sentence's cosine to the query, where both have embeddings."""
        if self.embeddings is None or self.query_embedding is None:
            return None
        return self.embeddings @ unit_length(np.asarray(self.query_embedding))


@dataclass(frozen=True)
class Selection:
    """A method's answer."""

    chosen: list[int]  # sentence indices, in presentation order
    scores: np.ndarray  # one per sentence, attached as summ_score
    attributes: Mapping[str, np.ndarray] = field(default_factory=dict)  # further ones to attach, by name
    answered: bool | None = None  # the method's own verdict on the query, if it has one


class Method(Protocol):
    """Weighs and selects sentences. One with `to_bytes` and `from_bytes` is saved with its pipeline."""

    @property
    def signals(self) -> Sequence[str]:
        """The names of the sentence attributes that it reads."""

    @property
    def default_budget(self) -> Budget:
        """The budget where neither the Doc nor the component has one."""

    def __call__(self, task: Task) -> Selection: ...


def take_in_order(task: Task, order: Sequence[int] | np.ndarray) -> list[int]:
    """Take sentences in `order`, passing over repeats and those that no longer fit."""
    chosen = []
    seen = set()
    left = task.limit
    costs, originals = task.cost.tolist(), task.table.original.tolist()
    for index in map(int, order):
        if costs[index] <= left and originals[index] not in seen:
            chosen.append(index)
            seen.add(originals[index])
            left -= costs[index]
    return chosen
