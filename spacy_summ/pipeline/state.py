"""The plain data that we keep on a Doc, under one versioned key of `user_data`.

    version          of this form
    length           of the Doc's text
    sources          a `SourceRow` each; absent for one text
    query, query_embedding, budget, kind
    encoder          what made the embeddings
    sentences        [starts, ends]
    summary          a `SummaryRecord`
    points           a `PointsRecord`

Offsets are characters of the Doc's text, so they survive retokenizing.
"""

import json
from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, TypedDict

from spacy.tokens import Doc

from ..source import Mark, Source
from ..text.tokens import read_tokens

KEY = "spacy_summ"
VERSION = 2


class SourceRow(TypedDict):
    """A `Source`, with its place in the Doc instead of its text."""

    start: int
    end: int
    id: str
    title: str | None
    date: str | None
    rating: float | None
    meta: str | None  # JSON, as msgpack cannot hold every JSON number
    marks: Sequence[Sequence[Any]]  # their starts count from the source's own


class SentenceRow(TypedDict):
    """A sentence of a summary."""

    text: str
    start: int
    end: int
    speaker: str | None
    page: int | None
    section: str | None
    time: float | None
    score: float
    signals: dict[str, float]
    truncated: bool
    support: list[list[int]]  # [start, end] each


class SummaryRecord(TypedDict):
    lang: str
    kind: str | None  # None if it was stored in format 1
    query: str | None
    answered: bool | None
    reprints: list[list[int]]  # [copy, original] each, as places among the sources
    sentences: list[SentenceRow]


def _text_length(doc: Doc) -> int:
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def read_state(doc: Doc) -> dict[str, Any]:
    """The Doc's state, or an empty dict that is not attached to it."""
    state = doc.user_data.get(KEY)
    if state is None:
        return {}
    if state["version"] > VERSION:
        raise ValueError(
            f"This Doc was stored in format {state['version']}, and this spacy_summ reads up to {VERSION}. "
            "Upgrade spacy_summ."
        )
    if state["version"] == 1:
        state = doc.user_data[KEY] = _from_format_1(state)
    # Span.as_doc can copy the state to a Doc with another text.
    return state if state["length"] == _text_length(doc) else {}


def get_state(doc: Doc) -> dict[str, Any]:
    """The Doc's state, attached for writing."""
    state = doc.user_data[KEY] = read_state(doc) or {"version": VERSION, "length": _text_length(doc)}
    return state


def source_rows(doc: Doc) -> Sequence[SourceRow]:
    """The stored sources. A Doc that `make_doc` did not make is one source."""
    rows = read_state(doc).get("sources")
    return [source_row(Source("", "0"), 0, _text_length(doc))] if rows is None else rows


def source_row(source: Source, start: int, end: int) -> SourceRow:
    return {
        "start": start,
        "end": end,
        "id": str(source.id),
        "title": source.title,
        "date": source.date,
        "rating": source.rating,
        "meta": json.dumps(source.meta) if source.meta else None,
        "marks": [list(mark) for mark in source.marks],
    }


def stored_sources(doc: Doc) -> list[Source]:
    """The Doc's sources, as they were given."""
    text = read_tokens(doc).text  # several times as fast as `doc.text`
    return [
        Source(
            text[row["start"] : row["end"]],
            row["id"],
            row["title"],
            row["date"],
            row["rating"],
            json.loads(row["meta"] or "{}"),
            tuple(Mark(*mark) for mark in row["marks"]),
        )
        for row in source_rows(doc)
    ]


def row_at(rows: Sequence[SourceRow], offset: int) -> SourceRow:
    """The source that holds a character of the Doc."""
    return rows[bisect_right(rows, offset, key=itemgetter("start")) - 1]


def locate(rows: Sequence[SourceRow], start: int, end: int) -> dict[str, Any]:
    """A range of the Doc's characters as its source's id and offsets into that source."""
    row = row_at(rows, start)
    return {"source": row["id"], "start": start - row["start"], "end": end - row["start"]}


def _from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept a source as a list, and had no marks and no kind."""
    state = state | {"version": VERSION}
    if "sources" in state:
        names = ("start", "end", "id", "title", "date", "rating", "meta")
        state["sources"] = [dict(zip(names, row, strict=True), marks=[]) for row in state["sources"]]
    if summary := state.get("summary"):
        unplaced = dict.fromkeys(("page", "section", "time"))
        sentences = [row | unplaced for row in summary["sentences"]]
        state["summary"] = summary | {"kind": None, "sentences": sentences}
    return state
