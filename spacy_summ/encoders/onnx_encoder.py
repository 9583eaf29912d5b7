"""Sentence embeddings from an int8 model on ONNX Runtime, without torch."""

import json
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from ..extras import require
from .interface import CHARACTERS_PER_PIECE, batches_by_length, mean_pooled

QUANTIZED_FILE = "onnx/model_quantized.onnx"
ENGLISH = ("Xenova/all-MiniLM-L6-v2", QUANTIZED_FILE)
MULTILINGUAL = ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "model.safetensors")
BATCH_PIECES = 384  # the activations of such a batch stay in a core's cache
_LOADING = threading.RLock()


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
        self.model = model
        self.file = file
        self.window = window
        self.threads = threads
        self._files: dict[str, bytes] | None = None
        self._runtime: tuple[Any, Any] | None = None

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        tokenizer, session = self.load()
        inputs = [node.name for node in session.get_inputs()]
        outputs = [session.get_outputs()[0].name]

        def forward(ids: np.ndarray, mask: np.ndarray) -> np.ndarray:
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            return session.run(outputs, {name: feed[name] for name in inputs})[0]

        # encode_batch would start the tokenizer's own thread pool, which does not survive a fork.
        pieces = [tokenizer.encode(text[: self.window * CHARACTERS_PER_PIECE]).ids for text in texts]
        batches = batches_by_length([len(ids) for ids in pieces], pieces=BATCH_PIECES, window=self.window)
        threads = min(self.threads or _default_threads(), len(batches))
        if threads == 1:
            return mean_pooled(pieces, batches, forward)
        with ThreadPoolExecutor(threads) as executor:
            return mean_pooled(pieces, batches, forward, apply=executor.map)

    def load(self) -> tuple[Any, Any]:
        """The tokenizer and the session, fetched and started on first use."""
        if self._runtime is None:
            with _LOADING:
                self._runtime = self._runtime or self._start()
        return self._runtime

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"version": 1, **self._read()})

    def from_bytes(self, data: bytes) -> "OnnxEncoder":
        stored = srsly.msgpack_loads(data)
        self._files = {"graph": stored["graph"], "tokenizer": stored["tokenizer"]}
        self._runtime = None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_runtime": None}

    def _start(self) -> tuple[Any, Any]:
        onnxruntime = require("onnxruntime", extra="full")
        tokenizers = require("tokenizers", extra="full")
        files = self._read()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tokenizer = tokenizers.Tokenizer.from_buffer(files["tokenizer"])
            session = onnxruntime.InferenceSession(
                files["graph"],
                options,
                providers=["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is several times slower
            )
        except Exception as error:  # neither library's errors have a narrower base
            raise OSError(f"The model {self.model!r} is damaged, so fetch it again: {error}") from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.window)
        return tokenizer, session

    def _read(self) -> dict[str, bytes]:
        with _LOADING:
            if self._files is None:
                weights = self._fetch(self.file)
                if weights.suffix == ".safetensors":
                    from .onnx_bert import quantize_bert

                    graph = quantize_bert(weights, json.loads(self._fetch("config.json").read_bytes()))
                else:
                    graph = weights.read_bytes()
                self._files = {"graph": graph, "tokenizer": self._fetch("tokenizer.json").read_bytes()}
            return self._files

    def _fetch(self, file: str) -> Path:
        folder = Path(self.model).expanduser()
        if folder.is_dir():
            if not (folder / file).is_file():
                raise OSError(f"The model folder {self.model!r} has no {file!r}. Add it, or set `file`.")
            return folder / file
        hub = require("huggingface_hub", extra="full")
        try:
            # A cached file needs no request, which would stall every start without a network.
            cached = hub.try_to_load_from_cache(self.model, file)
            return Path(cached if isinstance(cached, str) else hub.hf_hub_download(self.model, file))
        except Exception as error:  # the Hub's client raises OSError, ValueError and its transport's own
            raise OSError(
                f"The model {self.model!r} is no folder, and its {file!r} could not be fetched from the "
                f"Hugging Face Hub ({type(error).__name__}). Check the name and the network, or set the "
                "encoder's `model` to a folder that holds it."
            ) from error


def _default_threads() -> int:
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(setting)) if setting.isdecimal() else min(os.cpu_count() or 1, 8)
