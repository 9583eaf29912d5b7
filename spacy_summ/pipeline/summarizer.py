"""The `summarizer` component: it runs a method and holds any method to the budget."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..answers.relevance import Relevance
from ..methods.interface import Method, Selection, Task
from ..models.regressor import read_weights
from ..points.support import Support
from ..text.budget import Budget, words_at_ratio
from ..text.lists import find_lead_ins
from ..text.tokenizer import tokenize
from ..text.tokens import Tokens, read_tokens
from .extensions import attach, register_extensions
from .one_file import OneFile
from .sentences import detected_kind, get_table, release_table
from .signals import read_signal
from .state import SentenceRow, SummaryRecord, get_state, source_rows
from .summary import span_at

CountTokens = Callable[[str], int]
_FORMAT = 1


class Summarizer(OneFile):
    """Sets `doc._.summary`, and `summ_score` on every sentence."""

    file_name = "summarizer.msgpack"

    def __init__(
        self,
        nlp: Language,
        *,
        method: Method,
        support: Support,
        kind: str | None = None,
        budget: Budget | None = None,
        count_tokens: CountTokens | None = None,
        reranker: Callable[[str, Sequence[str]], np.ndarray] | None = None,
    ) -> None:
        register_extensions()
        self.nlp = nlp
        self.method = method
        self.support = support
        self.kind = kind
        self.budget = budget
        self.count_tokens = count_tokens
        self.reranker = reranker

    def __call__(self, doc: Doc, *, count_tokens: CountTokens | None = None) -> Doc:
        count = count_tokens or self.count_tokens
        task = self.make_task(doc, count_tokens=count)
        table = task.table
        selection = self._select(task, count) if len(table) else Selection([], np.zeros(0))
        sentences = self._summarize(doc, task, selection, count) if len(table) else []
        answered = selection.answered
        if answered is None and task.query is not None:
            answered = bool(len(table)) and Relevance(task, read_weights("fast")).answered
        summary: SummaryRecord = {
            "lang": table.lang,
            "kind": task.kind,
            "query": task.query.text if task.query else None,
            "answered": answered,
            "reprints": [
                [copy, first] for copy, first in enumerate(table.first_print.tolist()) if copy != first
            ],
            "sentences": sentences,
        }
        get_state(doc)["summary"] = summary
        release_table(doc)
        return doc

    def make_task(
        self, doc: Doc, signals: Iterable[str] | None = None, count_tokens: CountTokens | None = None
    ) -> Task:
        """Gather what the method reads: its own signals, unless others are named."""
        if signals is None:
            signals = [*self.method.signals, *self.support.signals]
        table = get_table(doc)
        state = get_state(doc)
        unit, amount = state.get("budget") or self.budget or self.method.default_budget
        if unit == "tokens":
            if count_tokens is None:
                raise ValueError(
                    "A budget in tokens needs a token counter. Set the summarizer's `count_tokens`, pass "
                    "count_tokens to summarize(), or give the command --tokenizer."
                )
            extra = _count(count_tokens, "")
            sizes = [_count(count_tokens, " " + table.sentence_text(i)) - extra for i in range(len(table))]
            cost, amount = np.maximum(np.array(sizes, dtype=int), 1), max(amount - extra, 0)
        elif unit == "sentences":
            cost = np.ones(len(table), dtype=int)
        elif unit == "ratio":
            cost, unit, amount = table.words, "words", words_at_ratio(amount, int(table.words.sum()))
        else:
            cost = table.words
        rows = source_rows(doc)
        return Task(
            table=table,
            signals={name: read_signal(doc, table, name) for name in dict.fromkeys(signals)},
            cost=cost,
            limit=int(amount),
            unit=unit,
            query=table.query(self._read(state["query"])) if state.get("query") else None,
            query_embedding=state.get("query_embedding"),
            kind=state.get("kind") or self.kind or detected_kind(doc),
            dates=[row["date"] for row in rows],
            titles=[row["title"] for row in rows],
            ratings=[row["rating"] for row in rows],
            read=self._read,
            encoder=state.get("encoder"),
            rerank=self.reranker,
        )

    def _read(self, text: str) -> Tokens:
        return read_tokens(tokenize(self.nlp, text))

    def _summarize(
        self, doc: Doc, task: Task, selection: Selection, count: CountTokens | None
    ) -> list[SentenceRow]:
        table = task.table
        attributes = {**selection.attributes, "summ_score": selection.scores}
        for name, values in attributes.items():
            if not Span.has_extension(name):
                Span.set_extension(name, default=None)
            attach(doc, table, name, values)
        attributes = {**task.signals, **attributes}
        chosen = selection.chosen
        ends = table.end_char[chosen].tolist()
        if not chosen:
            best, end = self._cut(task, selection.scores, count)
            chosen, ends = [best], [end]
            cut = span_at(doc, int(table.start_char[best]), end)
            for name, values in attributes.items():
                if Span.get_extension(name)[2] is None:  # a getter works on any span
                    cut._.set(name, values[best] if values.ndim > 1 else values[best].item())
        shown = {
            name.removeprefix("summ_"): values[chosen].tolist()
            for name, values in attributes.items()
            if values.ndim == 1
        }
        scores = shown.pop("score")
        support = self.support(task, chosen)
        pages, sections, times = (
            table.structure.values(kind, chosen) for kind in ("page", "section", "time")
        )
        return [
            {
                "text": " ".join(table.text[table.start_char[index] : end].split()),
                "start": int(table.start_char[index]),
                "end": end,
                "speaker": table.speakers[index],
                "page": pages[i],
                "section": sections[i],
                "time": None if times[i] is None else float(times[i]),
                "score": scores[i],
                "signals": {name: values[i] for name, values in shown.items()},
                "truncated": bool(end < table.end_char[index]),
                "support": np.column_stack(
                    [table.start_char[support[i]], table.end_char[support[i]]]
                ).tolist(),
            }
            for i, (index, end) in enumerate(zip(chosen, ends, strict=True))
        ]

    def _select(self, task: Task, count: CountTokens | None) -> Selection:
        """Run the method. Tokens need not add up, so the joined text is counted and the limit lowered."""
        table = task.table
        allowed = task.limit + (count("") if count and task.unit == "tokens" else 0)
        while True:
            selection = self.method(task)
            chosen = [int(index) for index in selection.chosen]
            spent = int(task.cost[chosen].sum())
            if spent > task.limit or len(set(table.original[chosen].tolist())) < len(chosen):
                raise ValueError(
                    f"The method {self.method!r} passed the budget or chose a sentence twice. "
                    "Build its choice with spacy_summ.methods.interface.take_in_order."
                )
            if task.unit != "tokens" or count is None or not chosen:
                return replace(selection, chosen=chosen)
            excess = count(" ".join(map(table.sentence_text, chosen))) - allowed
            if excess <= 0:
                return replace(selection, chosen=chosen)
            task = replace(task, limit=max(spent - excess, 0))

    def _cut(self, task: Task, scores: np.ndarray, count: CountTokens | None) -> tuple[int, int]:
        """The best sentence whose first word fits, and the character at which it must end."""
        table = task.table
        items = np.isin(np.arange(len(table)), list(find_lead_ins(table)))  # which mislead by themselves
        for index in np.lexsort((-scores, items, np.diff(table.offsets) == 0)).tolist():
            start, end = table.start[index], table.end[index]
            begins = start + np.flatnonzero(table.begins_word[start:end])
            # A word ends where the next begins, less the whitespace between them.
            stops = [*table.tokens.start[begins[1:]].tolist(), int(table.end_char[index])]
            texts = [table.text[table.start_char[index] : stop].rstrip() for stop in stops]
            if task.unit == "tokens" and count is not None:
                texts = [text for text in texts if count(" ".join(text.split())) <= task.limit + count("")]
            elif task.unit == "words":
                texts = texts[: task.limit]
            if texts:
                return index, int(table.start_char[index]) + len(texts[-1])
        raise ValueError("Not one word fits the budget in `tokens`. Raise it.")

    def _parts(self) -> dict[str, Any]:
        parts = {name: getattr(self, name) for name in ("method", "support", "count_tokens", "reranker")}
        return {name: part for name, part in parts.items() if hasattr(part, "from_bytes")}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        parts = {name: part.to_bytes() for name, part in self._parts().items()}
        return srsly.msgpack_dumps({"version": _FORMAT, **parts})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Summarizer":
        stored = srsly.msgpack_loads(data)
        if stored["version"] > _FORMAT:
            raise ValueError(
                f"This summarizer was saved in format {stored['version']}, and this spacy_summ reads up to "
                f"{_FORMAT}. Upgrade spacy_summ."
            )
        for name, part in self._parts().items():
            if name in stored:
                part.from_bytes(stored[name])
        return self


def find_summarizer(nlp: Language) -> tuple[str, Summarizer]:
    """The name and component of a pipeline's last summarizer."""
    for name, component in reversed(nlp.pipeline):
        if isinstance(component, Summarizer):
            return name, component
    raise ValueError("The pipeline has no summarizer. Add one with nlp.add_pipe('summarizer').")


def _count(count_tokens: CountTokens, text: str) -> int:
    count = count_tokens(text)
    if not isinstance(count, int | np.integer):
        raise TypeError(f"count_tokens returned {type(count).__name__}. It must return the number of tokens.")
    return count
