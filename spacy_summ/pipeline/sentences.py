"""The `summ_sentences` component, and the table that later components share."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from ..kinds.detect import detect_kind
from ..source import Mark
from ..text.segment import segment
from ..text.table import Table
from ..text.tokens import read_tokens
from .extensions import register_extensions
from .state import get_state, read_state, source_rows

# Tables stay off the Doc, which must hold plain data only.
_TABLES: WeakKeyDictionary[Doc, Table] = WeakKeyDictionary()


class Sentences:
    """Sets `doc._.summ_sentences`, and `doc.sents` on an unparsed Doc."""

    def __init__(self) -> None:
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        get_state(doc).pop("sentences", None)
        get_table(doc)
        return doc


def get_table(doc: Doc) -> Table:
    """The Doc's table. It splits the Doc into sentences if nothing has yet."""
    bounds = read_state(doc).get("sentences")
    table = _TABLES.get(doc)
    if bounds is not None and table is not None and len(table.tokens.start) == len(doc):
        return table
    tokens = read_tokens(doc)
    rows = source_rows(doc)
    source_starts = np.array([row["start"] for row in rows], dtype=int)
    marks = {index: [Mark(*mark) for mark in row["marks"]] for index, row in enumerate(rows) if row["marks"]}
    if bounds is not None:
        start, end = tokens.start.searchsorted(bounds[0]), tokens.start.searchsorted(bounds[1])
        # A merge across a boundary leaves bounds that are no longer between tokens.
        if (start < end).all() and tokens.end[end - 1].tolist() == list(bounds[1]):
            table = _TABLES[doc] = Table(tokens, start, end, source_starts, marks)
            return table
    table = _TABLES[doc] = Table(tokens, *segment(tokens, source_starts, marks), source_starts, marks)
    get_state(doc)["sentences"] = [table.start_char.tolist(), table.end_char.tolist()]
    if len(doc) and not doc.has_annotation("DEP"):
        mark_starts(doc, table.start[1:], others=-1)
    return table


def detected_kind(doc: Doc) -> str:
    return detect_kind(get_table(doc), [row["rating"] for row in source_rows(doc)])


def release_table(doc: Doc) -> None:
    """Free the table, which would otherwise live as long as the Doc."""
    _TABLES.pop(doc, None)


def mark_starts(doc: Doc, starts: np.ndarray, *, others: int) -> None:
    """Mark the first token and `starts` as sentence starts. `Token.is_sent_start` takes linear time each."""
    marks: Any = np.full(len(doc), others, dtype=np.int64)
    marks[0] = marks[starts] = 1
    doc.from_array([SENT_START], marks.view(np.uint64))
