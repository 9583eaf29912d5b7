"""The components that need no model, and how the summarizer reads any signal."""

from collections.abc import Callable

import numpy as np
from spacy.tokens import Doc, Span
from spacy.tokens.underscore import Underscore

from ..signals.distribution import distribution_scores
from ..signals.position import position_scores
from ..text.table import Table
from .extensions import attach, attached, register_extensions
from .sentences import get_table

_MODEL_FREE: dict[str, Callable[[Table], np.ndarray]] = {
    "summ_position": position_scores,
    "summ_distribution": distribution_scores,
}
_COMPONENTS = {
    "summ_embedding": "summ_embeddings",
    "summ_relevance": "summ_embeddings",
    "summ_novelty": "summ_embeddings",
    "summ_keyword": "summ_keywords",
    "summ_bilstm": "summ_bilstm",
}


class Signal:
    """Attaches one model-free score to every sentence."""

    def __init__(self, attribute: str) -> None:
        register_extensions()
        self.attribute = attribute

    def __call__(self, doc: Doc) -> Doc:
        table = get_table(doc)
        attach(doc, table, self.attribute, _MODEL_FREE[self.attribute](table))
        return doc


def read_signal(doc: Doc, table: Table, name: str) -> np.ndarray:
    """The attached values of a sentence attribute. Missing model-free ones are computed and attached."""
    if not Span.has_extension(name):
        raise ValueError(
            f"{name!r} names no sentence attribute. Known: {', '.join(Underscore.span_extensions)}. "
            "Add the component that sets it before 'summarizer'."
        )
    values = attached(doc, table, name)
    if any(value is None for value in values):
        if name not in _MODEL_FREE:
            component = f"{_COMPONENTS[name]!r}" if name in _COMPONENTS else "the component that sets it"
            raise ValueError(
                f"The summarizer reads {name!r}, which is not set on every span of doc._.summ_sentences. "
                f"Add {component} before 'summarizer'."
            )
        computed = _MODEL_FREE[name](table).tolist()
        values = [new if old is None else old for old, new in zip(values, computed, strict=True)]
        attach(doc, table, name, np.array(values))
    array = np.array(values)
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise ValueError(
            f"The attribute {name!r} must be a finite number on every sentence. Mend its values."
        )
    return array if array.ndim > 1 else array.astype(float)
