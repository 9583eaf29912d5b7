"""Sentence embeddings from any Hugging Face encoder, through spacy-transformers."""

import os
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.language import Language

from ..extras import require
from .interface import CHARACTERS_PER_PIECE, batches_by_length, mean_pooled
from .model_files import fetch_model_file

DEFAULT_MODEL = "google-bert/bert-base-uncased"
_DEFAULT_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "vocab.txt")
# A CPU is fastest while a batch stays in its cache, and a GPU needs thousands of pieces to be busy.
CPU_BATCH_PIECES = 512
GPU_BATCH_PIECES = 16_384
# Hugging Face tokenizers change their own settings on each call.
_LOCK = threading.RLock()
_PROCESS = os.getpid()


def make_transformer_encoder(
    model: str | None = None, batch_pieces: int | None = None
) -> "TransformerEncoder":
    """`model` is a Hub name or a folder. Without one: the pipeline's `transformer`, else BERT base.

    `batch_pieces` is the most word pieces in a padded batch. By default it suits the device.
    """
    return TransformerEncoder(model, batch_pieces=batch_pieces)


class TransformerEncoder:
    """Mean-pools the last hidden states of each sentence, read alone.

    It borrows the weights of an earlier `transformer` component that holds the same model. That
    component's own output would not do: its windows ignore sentence bounds, and it has no query.
    """

    def __init__(self, model: str | None, *, batch_pieces: int | None) -> None:
        self.name = model or DEFAULT_MODEL
        self._requested = model
        self.batch_pieces = batch_pieces
        self.lender: Any = None  # the pipeline's transformer component, where it is used
        self._model: Any = None

    def connect(self, nlp: Language) -> None:
        for name, component in nlp.components:
            is_transformer = nlp.get_pipe_meta(name).factory == "transformer"
            if is_transformer and self._requested in (None, component.model.attrs["name"]):  # type: ignore[attr-defined]
                self.lender = component
                self.name = self.lender.model.attrs["name"]

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        torch = require("torch", extra="papers")
        if os.getpid() != _PROCESS:
            torch.set_num_threads(1)  # OpenMP's threads do not survive a fork
        model = self.load()
        network = model.transformer.eval()

        def forward(ids: np.ndarray, mask: np.ndarray) -> np.ndarray:
            with torch.inference_mode():
                states = network(
                    input_ids=torch.as_tensor(ids, device=network.device),
                    attention_mask=torch.as_tensor(mask, device=network.device),
                )
            return states.last_hidden_state.float().cpu().numpy()

        window = _window(model)
        clipped = [text[: window * CHARACTERS_PER_PIECE] for text in texts]
        with _LOCK:
            pieces = model.tokenizer(clipped, truncation=True, max_length=window)["input_ids"]
        size = self.batch_pieces or (CPU_BATCH_PIECES if network.device.type == "cpu" else GPU_BATCH_PIECES)
        batches = batches_by_length([len(ids) for ids in pieces], pieces=size, window=window)
        return mean_pooled(pieces, batches, forward, pad=model.tokenizer.pad_token_id or 0)

    def load(self) -> Any:
        """The spacy-transformers model, fetched on first use, on the GPU if spaCy uses one."""
        with _LOCK:
            model = self._wrapper()
            if model.transformer is None:
                if self.name == DEFAULT_MODEL and not self.lender:
                    # spacy-transformers passes no revision on to the weights, so it is given their folder.
                    files = [fetch_model_file(self.name, file) for file in _DEFAULT_FILES]
                    model.attrs["name"] = str(files[0].parent)
                try:
                    model.initialize()
                except (OSError, ValueError) as error:
                    raise OSError(
                        f"The model {self.name!r} could not be loaded from a folder or from the "
                        f"Hugging Face Hub ({str(error).splitlines()[0]}). Check the name and the network, "
                        "or set the encoder's `model` to a folder that holds it."
                    ) from error
                # A saved pipeline is not to hold the path of this machine's cache.
                model.attrs["name"] = self._wrapper().transformer.config.name_or_path = self.name
            return model

    def to_bytes(self) -> bytes:
        """Nothing where the weights are borrowed: their component saves them."""
        return b"" if self.lender else self.load().to_bytes()

    def from_bytes(self, data: bytes) -> "TransformerEncoder":
        if data:
            self.lender = None
            self._wrapper().from_bytes(data)
        return self

    def _wrapper(self) -> Any:
        if self.lender:
            return self.lender.model
        if self._model is None:
            layers = require("spacy_transformers.layers", extra="papers")
            spans = require("spacy_transformers.span_getters", extra="papers")
            self._model = layers.TransformerModel(self.name, spans.get_doc_spans, {}, {})
        return self._model


def _window(model: Any) -> int:
    positions = getattr(model.transformer.config, "max_position_embeddings", 512)
    if model.tokenizer.model_max_length <= positions:
        return model.tokenizer.model_max_length
    return positions - 2  # RoBERTa's positions start at 2
