"""The plain data that we keep on a Doc, under one versioned key of `user_data`.

    version          of this form
    length           of the Doc's text
    sources          per source [start, end, id, title, date, rating, metadata as JSON]; absent for one text
    query, query_embedding, budget
    sentences        [starts, ends]
    summary          see `Summarizer`

Offsets are characters of the Doc's text, so they survive retokenizing.
"""

from typing import Any

from spacy.tokens import Doc

KEY = "spacy_summ"
VERSION = 1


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
    # Span.as_doc can copy the state to a Doc with another text.
    return state if state["length"] == _text_length(doc) else {}


def get_state(doc: Doc) -> dict[str, Any]:
    """The Doc's state, attached for writing."""
    state = doc.user_data[KEY] = read_state(doc) or {"version": VERSION, "length": _text_length(doc)}
    return state


def source_rows(doc: Doc) -> list[Any]:
    """The stored sources. A Doc that `make_doc` did not make is one source."""
    return read_state(doc).get("sources", [[0, _text_length(doc), "0", None, None, None, None]])
