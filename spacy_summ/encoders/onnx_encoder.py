"""Sentence embeddings from an int8 model on ONNX Runtime, without torch."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from .interface import CHARACTERS_PER_PIECE, batches_by_length, mean_pooled
from .onnx_model import OnnxModel

QUANTIZED_FILE = "onnx/model_quantized.onnx"
ENGLISH = ("Xenova/all-MiniLM-L6-v2", QUANTIZED_FILE)
MULTILINGUAL = ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "model.safetensors")
BATCH_PIECES = 384  # the activations of such a batch stay in a core's cache


def make_onnx_encoder(
    lang: str = "en",
    model: str | None = None,
    file: str | None = None,
    window: int = 128,
    threads: int | None = None,
) -> "OnnxEncoder":
    """`model` is a Hub name or a folder, by default a MiniLM that suits `lang`.

    `file` is its ONNX graph, or the `.safetensors` of a BERT to quantize. `window` is the most word pieces
    read of a sentence. `threads` defaults to OMP_NUM_THREADS, or to the cores, up to 8.
    """
    default_model, default_file = (
        (model, QUANTIZED_FILE) if model else ENGLISH if lang == "en" else MULTILINGUAL
    )
    return OnnxEncoder(default_model, file=file or default_file, window=window, threads=threads)


class OnnxEncoder:
    """Mean-pools the first output of an ONNX graph.

    Each run takes one thread, and batches run side by side in threads that end with the call. So the
    result does not depend on `threads`, and no thread pool is left to hang a forked process.
    """

    def __init__(self, model: str, *, file: str, window: int, threads: int | None) -> None:
        if window < 3 or (threads is not None and threads < 1):
            raise ValueError(f"Give a window of 3 or more and 1 thread or more, not {window} and {threads}.")
        self.name = model
        self.model = OnnxModel(model, file=file, window=window)
        self.threads = threads

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        tokenizer, window, forward = self.model.tokenizer, self.model.window, self.model.run
        # encode_batch would start the tokenizer's own thread pool, which does not survive a fork.
        pieces = [tokenizer.encode(text[: window * CHARACTERS_PER_PIECE]).ids for text in texts]
        batches = batches_by_length([len(ids) for ids in pieces], pieces=BATCH_PIECES, window=window)
        threads = min(self.threads or _default_threads(), len(batches))
        if threads == 1:
            return mean_pooled(pieces, batches, forward)
        with ThreadPoolExecutor(threads) as executor:
            return mean_pooled(pieces, batches, forward, apply=executor.map)

    def load(self) -> None:
        self.model.load()

    def to_bytes(self) -> bytes:
        return self.model.to_bytes()

    def from_bytes(self, data: bytes) -> "OnnxEncoder":
        self.model.from_bytes(data)
        return self


def _default_threads() -> int:
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(setting)) if setting.isdecimal() else min(os.cpu_count() or 1, 8)
