"""A cross-encoder: it reads a question and a text together, and scores the text as an answer."""

from collections.abc import Sequence

import numpy as np

from .interface import CHARACTERS_PER_PIECE, batches_by_length
from .onnx_encoder import BATCH_PIECES
from .onnx_model import OnnxModel

MS_MARCO = "cross-encoder/ms-marco-MiniLM-L6-v2"


def make_cross_encoder(
    model: str = MS_MARCO, file: str = "model.safetensors", window: int = 160
) -> "CrossEncoder":
    """`model` is a Hub name or a folder. `file` is its ONNX graph, or a BERT's `.safetensors` to quantize.

    `window` is the most word pieces read of a question and a text together.
    """
    return CrossEncoder(model, file=file, window=window)


class CrossEncoder:
    """Gives one logit for each text. The model is fetched and started when it is first needed."""

    def __init__(self, model: str, *, file: str, window: int) -> None:
        self.name = model
        self.model = OnnxModel(model, file=file, window=window)

    def __call__(self, question: str, texts: Sequence[str]) -> np.ndarray:
        tokenizer, window = self.model.tokenizer, self.model.window
        longest = window * CHARACTERS_PER_PIECE
        pairs = [tokenizer.encode(question[:longest], text[:longest]) for text in texts]
        logits = np.zeros(len(pairs))
        for batch in batches_by_length(list(map(len, pairs)), pieces=BATCH_PIECES, window=window):
            ids, mask, segments = np.zeros((3, len(batch), len(pairs[batch[-1]])), dtype=np.int64)
            for row, index in enumerate(batch):
                pair = pairs[index]
                ids[row, : len(pair)], segments[row, : len(pair)] = pair.ids, pair.type_ids
                mask[row, : len(pair)] = 1
            logits[batch] = self.model.run(ids, mask, segments, output="logits")[:, -1]
        return logits

    def to_bytes(self) -> bytes:
        return self.model.to_bytes()

    def from_bytes(self, data: bytes) -> "CrossEncoder":
        self.model.from_bytes(data)
        return self
