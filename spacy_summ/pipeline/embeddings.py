"""The `summ_embeddings` component."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..encoders.estimate import TEACHER, estimate_embeddings
from ..encoders.interface import Encoder, clean
from ..signals.centroid import centroid_relevance, novelty_scores
from ..text.table import Table
from .extensions import attach, register_extensions
from .one_file import OneFile
from .sentences import detected_kind, get_table
from .state import get_state

_FORMAT = 1
_RETRIEVED_WORDS = 3000  # about the most that a retriever hands over
_PROBE, _PROBE_WIDTH = "the price of the new bridge has doubled", 32


class Embeddings(OneFile):
    """Sets `summ_embedding` on every sentence, and from it `summ_relevance` and `summ_novelty`.

    It embeds the Doc's query too. Novelty compares all pairs, and a `novelty_threshold` of None skips it.
    With `estimate`, static vectors stand in for the default English encoder where it would not help.
    """

    file_name = "encoder.bin"

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        encoder: Encoder,
        clean: bool,
        novelty_threshold: float | None,
        estimate: bool,
    ) -> None:
        register_extensions()
        self.estimate = estimate
        self.nlp = nlp
        self.name = name
        self.encoder: Any = encoder
        self.clean = clean
        self.novelty_threshold = novelty_threshold
        if hasattr(encoder, "connect"):
            encoder.connect(nlp)

    def __call__(self, doc: Doc) -> Doc:
        table, state = get_table(doc), get_state(doc)
        self._drop_tensors(doc)
        if not len(table):
            return doc
        # On its own, so that the sentences' vectors are the same whatever is asked.
        query = self.embed([state["query"]])[0] if state.get("query") else None
        if self._may_estimate(doc, table):
            embeddings = estimate_embeddings(table)
        else:
            embeddings = self.embed([table.sentence_text(index) for index in range(len(table))])
        state.update(query_embedding=query, encoder=self.identity)
        relevance = centroid_relevance(embeddings, query)
        attach(doc, table, "summ_embedding", embeddings)
        attach(doc, table, "summ_relevance", relevance)
        if self.novelty_threshold is not None:
            novelty = novelty_scores(embeddings, relevance, threshold=self.novelty_threshold)
            attach(doc, table, "summ_novelty", novelty)
        return doc

    def _may_estimate(self, doc: Doc, table: Table) -> bool:
        """The encoder adds nothing to prose without a question, or to passages that a reranker reads."""
        if not self.estimate or table.lang != "en" or self.identity["name"] != TEACHER:
            return False
        state = get_state(doc)
        settings = (getattr(component, "kind", None) for _, component in self.nlp.pipeline)
        kind = state.get("kind") or next(filter(None, settings), None) or detected_kind(doc)
        if state.get("query"):
            return kind != "reviews" and table.words.sum() <= _RETRIEVED_WORDS
        return kind in ("articles", "document")

    @cached_property
    def identity(self) -> dict[str, Any]:
        """The encoder's name, and the start of its vector for a fixed text, by which weights know it.

        So a copy of a model in a folder, or on another runtime, counts as the same encoder.
        """
        name = getattr(self.encoder, "name", None) or getattr(
            self.encoder, "__name__", type(self.encoder).__name__
        )
        return {"name": str(name), "probe": self.embed([_PROBE])[0, :_PROBE_WIDTH].tolist()}

    def embed(self, texts: list[str]) -> np.ndarray:
        """One row per text. A repeated text is encoded once."""
        rows: dict[str, int] = {}
        index = [rows.setdefault(clean(text) if self.clean else text, len(rows)) for text in texts]
        vectors = np.asarray(self.encoder(list(rows)), dtype=np.float32)
        if vectors.ndim != 2 or len(vectors) != len(rows) or not np.isfinite(vectors).all():
            raise ValueError(
                f"The encoder returned an array of shape {vectors.shape} for {len(rows)} texts. "
                "It must return one row of finite numbers for each."
            )
        return vectors[index]

    def _drop_tensors(self, doc: Doc) -> None:
        """A borrowed transformer's output is a thousand times the text. Only a later listener needs it."""
        if lender := getattr(self.encoder, "lender", None):
            names = self.nlp.component_names
            if not set(names[names.index(self.name) :]) & set(lender.listening_components):
                doc._.trf_data = None

    def initialize(self, get_examples: object = None, *, nlp: Language | None = None) -> None:
        if hasattr(self.encoder, "load"):
            self.encoder.load()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """One byte of version, then the encoder: wrapping it would copy hundreds of megabytes again."""
        return bytes([_FORMAT]) + (self.encoder.to_bytes() if hasattr(self.encoder, "to_bytes") else b"")

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Embeddings":
        if not data or data[0] > _FORMAT:
            raise ValueError(
                f"This {self.name!r} is damaged or from a later spacy_summ. Upgrade, or save it again."
            )
        if len(data) > 1 and hasattr(self.encoder, "from_bytes"):
            self.encoder.from_bytes(data[1:])
            vars(self).pop("identity", None)
        return self
