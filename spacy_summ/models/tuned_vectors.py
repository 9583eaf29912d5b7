"""Word vectors that training may move."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model
from thinc.types import Ragged


class Words(NamedTuple):
    """Sequences of words, end to end. None is empty."""

    keys: np.ndarray  # each word's hash
    vectors: np.ndarray  # each word's pretrained vector
    lengths: np.ndarray


def TunedVectors(words: int) -> Model[Words, Ragged]:
    """Adds a learned offset to the vectors of the `words` commonest words of the initial sample.

    That equals fine-tuning their rows, without a copy of the table and without touching the pipeline's.
    """
    return Model(
        "summ_tuned_vectors",
        forward,
        init=init,
        dims={"nO": None},
        params={"offsets": None},
        attrs={"words": words, "keys": np.zeros(0, dtype=np.uint64)},
    )


def forward(model: Model, X: Words, is_train: bool) -> tuple[Ragged, Callable[[Ragged], Words]]:
    ops: Any = model.ops
    offsets: Any = model.get_param("offsets")
    keys = model.attrs["keys"]
    rows = np.searchsorted(keys, X.keys)
    tuned = np.flatnonzero(np.append(keys, keys[:1])[rows] == X.keys) if len(keys) else rows[:0]
    vectors = ops.xp.array(X.vectors, dtype="float32")
    vectors[tuned] += offsets[rows[tuned]]

    def backprop(dY: Any) -> Words:
        if len(keys):
            d_offsets = ops.alloc2f(*offsets.shape)
            ops.scatter_add(d_offsets, ops.asarray1i(rows[tuned]), dY.dataXd[tuned])
            model.inc_grad("offsets", d_offsets)
        return X._replace(vectors=dY.dataXd)

    return Ragged(vectors, ops.asarray1i(X.lengths)), backprop


def init(model: Model, X: Words | None = None, Y: Any = None) -> None:
    """Reads the keys and the vectors' width, so a sample need not hold a vector for each key."""
    if X is None:
        raise ValueError("TunedVectors takes its words from a sample. Pass one as X.")
    keys, counts = np.unique(X.keys, return_counts=True)
    model.attrs["keys"] = np.sort(keys[np.argsort(-counts, kind="stable")[: model.attrs["words"]]])
    model.set_dim("nO", X.vectors.shape[1])
    model.set_param("offsets", model.ops.alloc2f(len(model.attrs["keys"]), X.vectors.shape[1]))
