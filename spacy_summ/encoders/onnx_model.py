"""A tokenizer and an ONNX graph: fetched and started on first use, shared, and saved with a pipeline."""

import json
import os
import threading
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from ..extras import require
from .model_files import fetch_model_file

_SHARED_MODELS = 4
_FIRST_TRIED_LENGTH = 512
_LOADING = threading.RLock()


def start_session(graph: bytes) -> Any:
    """An ONNX Runtime session on one CPU thread, without telemetry unless the user has asked for it."""
    # ONNX Runtime reads this when it is imported.
    disabled = os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1") == "1"
    onnxruntime = require("onnxruntime", extra="full")
    if disabled:
        onnxruntime.disable_telemetry_events()  # for a program that imported it first
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # errors are raised, and need no second report on standard error
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is several times slower
    )


class OnnxModel:
    """The model `name`, a folder or a name on the Hub, reading at most `window` word pieces of a text.

    `file` is its ONNX graph, or the `.safetensors` of a BERT to quantize. Instances with the same
    settings share one copy in memory.
    """

    def __init__(self, name: str, *, file: str, window: int) -> None:
        self.name = name
        self.file = file
        self.window = window
        self._runtime: _Runtime | None = None

    def load(self) -> "_Runtime":
        if self._runtime is None or self._runtime.tokenizer is None:
            with _LOADING:
                self._runtime = self._runtime or self._fetch()
                self._runtime.start()
        return self._runtime

    @property
    def tokenizer(self) -> Any:
        """It cuts at the window and does not pad. It is shared, so leave its settings alone."""
        return self.load().tokenizer

    def run(
        self,
        ids: np.ndarray,
        mask: np.ndarray,
        segments: np.ndarray | None = None,
        *,
        output: str | None = None,
    ) -> np.ndarray:
        """The graph's first output, or the one named, for padded int64 arrays of (texts, pieces)."""
        return self.load().run(ids, mask, segments, output)

    def to_bytes(self) -> bytes:
        runtime = self.load()
        return srsly.msgpack_dumps({"version": 1, "graph": runtime.graph, "tokenizer": runtime.vocabulary})

    def from_bytes(self, data: bytes) -> "OnnxModel":
        stored = srsly.msgpack_loads(data)
        self._runtime = _Runtime(self.name, self.window, stored["graph"], stored["tokenizer"])
        return self

    def _fetch(self) -> "_Runtime":
        weights, vocabulary = (fetch_model_file(self.name, file) for file in (self.file, "tokenizer.json"))
        modified = weights.stat().st_mtime_ns, vocabulary.stat().st_mtime_ns
        return _shared_runtime(self.name, self.window, weights.absolute(), vocabulary.absolute(), modified)


@lru_cache(_SHARED_MODELS)
def _shared_runtime(name: str, window: int, weights: Path, vocabulary: Path, modified: object) -> "_Runtime":
    """`modified` is only part of the key, so that a model which is written again is read again."""
    if weights.suffix == ".safetensors":
        from .onnx_bert import quantize_bert

        graph = quantize_bert(weights, json.loads(fetch_model_file(name, "config.json").read_bytes()))
    else:
        graph = weights.read_bytes()
    return _Runtime(name, window, graph, vocabulary.read_bytes())


class _Runtime:
    """A model's bytes and, once started, its session and tokenizer."""

    def __init__(self, name: str, window: int, graph: bytes, vocabulary: bytes) -> None:
        self.name = name
        self.window = window
        self.graph = graph
        self.vocabulary = vocabulary
        self.session: Any = None
        self.tokenizer: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "session": None, "tokenizer": None}

    def start(self) -> None:
        if self.tokenizer is not None:
            return
        try:
            self.session = start_session(self.graph)
            tokenizer = require("tokenizers", extra="full").Tokenizer.from_buffer(self.vocabulary)
        except (ImportError, MemoryError):
            raise
        except Exception as error:  # neither library's errors have a narrower base
            raise OSError(f"The model {self.name!r} is damaged, so fetch it again: {error}") from error
        if not (limit := self._limit()):
            raise ValueError(
                f"The graph of {self.name!r} does not run on input_ids, attention_mask and token_type_ids. "
                "Name a text encoder's graph in the `file` setting."
            )
        if limit < self.window:
            raise ValueError(
                f"The model {self.name!r} reads at most {limit} word pieces, and `window` is {self.window}. "
                f"Set it to {limit} or less."
            )
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.window)
        self.tokenizer = tokenizer

    def run(
        self, ids: np.ndarray, mask: np.ndarray, segments: np.ndarray | None, output: str | None
    ) -> np.ndarray:
        segments = np.zeros_like(ids) if segments is None else segments
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": segments}
        inputs = {node.name: feed[node.name] for node in self.session.get_inputs()}
        return self.session.run([output or self.session.get_outputs()[0].name], inputs)[0]

    def _limit(self) -> int:
        """The most pieces that the graph takes, up to the window. A graph does not say, so it is tried."""
        taken, length = 0, min(self.window, _FIRST_TRIED_LENGTH)
        while not self._refuses(length):
            if length == self.window:
                return length
            taken, length = length, min(self.window, 2 * length)
        return taken + bisect_left(range(taken + 1, length), True, key=self._refuses)

    def _refuses(self, length: int) -> bool:
        ids = np.zeros((1, length), dtype=np.int64)
        try:
            self.run(ids, ids + 1, None, None)
        except Exception:
            return True
        return False
