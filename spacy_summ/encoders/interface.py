"""What the sentence encoders share."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

# Text past this many characters for each word piece of the window is not worth tokenizing.
CHARACTERS_PER_PIECE = 32

_MARKUP = re.compile(r"</?[a-z][^<>]{0,200}>|\b(?:https?://|www\.)\S+|&#?\w{2,8};")
_APOSTROPHE = re.compile("['’]")


class Encoder(Protocol):
    """Turns texts into one vector each.

    Any such function serves. One with `connect(nlp)` is given its pipeline, one with `load()` is
    loaded by `nlp.initialize()`, and one with `to_bytes` and `from_bytes` is saved with the pipeline.
    Its `name`, where it has one, says which vectors it gives, and trained weights record it.
    """

    def __call__(self, texts: Sequence[str]) -> np.ndarray: ...


def clean(text: str) -> str:
    """Drop tags, URLs, symbols and case (Ranggianto et al., section III.A)."""
    text = _APOSTROPHE.sub("", _MARKUP.sub(" ", text.lower()))
    symbols = {ord(char): " " for char in set(text) if unicodedata.category(char)[0] in "PSC"}
    return " ".join(text.translate(symbols).split())


def batches_by_length(lengths: Sequence[int], *, pieces: int, window: int) -> list[list[int]]:
    """Group indices, shortest first, so that a padded batch holds at most `pieces` word pieces.

    A text that fills the window goes alone: int8 scales are per batch, so it would shift its neighbours.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batches and lengths[index] < window and (len(batches[-1]) + 1) * lengths[index] <= pieces:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def mean_pooled(
    pieces: Sequence[Sequence[int]],
    batches: Sequence[Sequence[int]],
    forward: Callable[[np.ndarray, np.ndarray], np.ndarray],
    *,
    pad: int = 0,
    apply: Callable[..., Any] = map,
) -> np.ndarray:
    """The mean of each text's piece vectors, special pieces included.

    `forward` maps padded ids and their mask to hidden states. `apply` maps a function over the batches.
    """

    def pool(batch: Sequence[int]) -> np.ndarray:
        lengths = np.array([len(pieces[index]) for index in batch])
        mask = np.arange(max(lengths.max(), 1)) < lengths[:, None]
        ids = np.full(mask.shape, pad, dtype=np.int64)
        ids[mask] = [piece for index in batch for piece in pieces[index]]
        shares = (mask / np.maximum(lengths, 1)[:, None]).astype(np.float32)
        return (shares[:, None, :] @ forward(ids, mask.astype(np.int64)))[:, 0]

    pooled = np.concatenate(list(apply(pool, batches)))
    return pooled[np.argsort(np.concatenate(batches))]
