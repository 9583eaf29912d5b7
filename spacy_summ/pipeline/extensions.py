"""Our extension attributes on Doc and Span."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span

from ..source import check_text
from ..text.table import Table
from .points import Points
from .state import get_state, read_state, row_at, source_rows
from .summary import Summary, span_at

SPAN_ATTRIBUTES = (
    "summ_embedding",
    "summ_position",
    "summ_keyword",
    "summ_distribution",
    "summ_relevance",
    "summ_novelty",
    "summ_bilstm",
    "summ_cluster",
    "summ_score",
)


def register_extensions() -> None:
    """Register our attributes. Building a component does it; call it to read stored Docs without one."""
    if Doc.has_extension("summary"):
        if Doc.get_extension("summary")[2] is get_summary:
            return
        raise ValueError(
            "Another package has registered Doc._.summary. Give its attribute another name "
            "(in spacy-llm, with the task's `field` setting), or run the two in separate processes."
        )
    Doc.set_extension("summ_sentences", getter=get_sentences, force=True)
    Doc.set_extension("summ_query", getter=get_query, setter=set_query, force=True)
    Doc.set_extension("summ_keywords", default=None, force=True)
    Doc.set_extension("summ_points", getter=get_points, force=True)
    Span.set_extension("summ_source", getter=get_source, force=True)
    for name in SPAN_ATTRIBUTES:
        Span.set_extension(name, default=None, force=True)
    Doc.set_extension(
        "summary", getter=get_summary, force=True
    )  # last, so that other threads see all or none


def get_summary(doc: Doc) -> Summary | None:
    return Summary(doc) if "summary" in read_state(doc) else None


def get_points(doc: Doc) -> Points | None:
    return Points(doc) if "points" in read_state(doc) else None


def get_sentences(doc: Doc) -> list[Span] | None:
    bounds = read_state(doc).get("sentences")
    return bounds and [span_at(doc, start, end) for start, end in zip(*bounds, strict=True)]


def get_query(doc: Doc) -> str | None:
    return read_state(doc).get("query")


def set_query(doc: Doc, query: str | None) -> None:
    if query is not None:
        check_text(query, "The query")
    state = get_state(doc)
    state["query"] = query if query and query.strip() else None
    state.pop("query_embedding", None)


def get_source(span: Span) -> str | None:
    rows = source_rows(span.doc)
    return row_at(rows, span.start_char)["id"] if rows else None


def _keys(table: Table, name: str) -> Iterable[Any]:
    """Where spaCy keeps each sentence's value. Going through `span._` takes ten times as long."""
    return zip(repeat("._."), repeat(name), table.start_char.tolist(), table.end_char.tolist())


def attach(doc: Doc, table: Table, name: str, values: np.ndarray) -> None:
    """Set a Span attribute on every sentence: a number each, or a row of a matrix."""
    doc.user_data.update(
        zip(_keys(table, name), values.tolist() if values.ndim == 1 else values, strict=True)
    )


def attached(doc: Doc, table: Table, name: str) -> list[Any]:
    """Every sentence's value of a Span attribute."""
    default, _, getter, _ = Span.get_extension(name)
    if getter is not None:
        return [getter(doc[start:end]) for start, end in zip(table.start, table.end, strict=True)]
    return list(map(doc.user_data.get, _keys(table, name), repeat(default)))
