"""Join sources into one Doc."""

import numpy as np
from spacy.attrs import IDX, IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc

from ..kinds import check_kind
from ..source import Sources, as_sources
from ..text.budget import choose_budget
from ..text.tokenizer import tokenize
from .extensions import register_extensions, set_query
from .sentences import mark_starts
from .state import get_state, source_row

_SEPARATOR = "\n\n"


def make_doc(
    nlp: Language,
    sources: Sources,
    *,
    query: str | None = None,
    kind: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
) -> Doc:
    """Tokenize sources as one Doc that carries them, the query, the kind and the budget. Pass it to `nlp`."""
    register_extensions()
    check_kind(kind)
    budget = choose_budget(words=words, sentences=sentences, ratio=ratio, tokens=tokens)
    checked = as_sources(sources)
    rows = []
    start = 0
    for source in checked:
        end = start + len(source.text)
        rows.append(source_row(source, start, end))
        start = end + len(_SEPARATOR)
    text = _SEPARATOR.join(source.text for source in checked)
    doc = tokenize(nlp, text)
    state = get_state(doc)
    if state["length"] != len(text):
        raise ValueError(
            "This pipeline's tokenizer changes the text, so offsets into the sources would be wrong. "
            "Use a tokenizer that keeps all whitespace."
        )
    state.update(sources=rows, budget=budget and list(budget), kind=kind)
    set_query(doc, query)
    if len(rows) > 1 and len(doc):
        offsets, is_space = doc.to_array([IDX, IS_SPACE]).astype(int).T
        solid = np.flatnonzero(is_space == 0)
        first = offsets[solid].searchsorted(np.array([row["start"] for row in rows[1:]]))
        mark_starts(doc, solid[first[(first > 0) & (first < len(solid))]], others=0)
    return doc
