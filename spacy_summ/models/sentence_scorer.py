"""Networks that score a sentence against a query (Yuliska and Syaliman)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Dropout, Linear, Model, Relu, chain, expand_window, reduce_max, with_array
from thinc.types import Floats2d, Ragged

from .lstm import LSTM, BiLSTM
from .tuned_vectors import TunedVectors, Words


class Pairs(NamedTuple):
    """Sentences, each with its query."""

    words: Words  # of the sentences, then of the queries
    query: np.ndarray  # for each sentence, the index of its query among the queries
    signals: np.ndarray  # for each sentence, a row of further inputs, which may be empty


def build_bilstm(width: int = 50, hidden: list[int] | None = None, tuned_words: int = 10_000) -> Model:
    """A Bi-LSTM of `width` a direction, max-pooled over time, then an MLP: by default 100, 50, 1."""
    return SentenceScorer(BiLSTM(width), hidden=hidden, tuned_words=tuned_words)


def build_cnn_lstm(
    width: int = 50, filters: int = 100, hidden: list[int] | None = None, tuned_words: int = 10_000
) -> Model:
    """The paper's comparison: ReLU filters three words wide under a one-way LSTM."""
    encoder: Any = chain(expand_window(1), with_array(Relu(filters)), LSTM(width))  # type: ignore[arg-type]
    return SentenceScorer(encoder, hidden=hidden, tuned_words=tuned_words)


def SentenceScorer(
    encoder: Model[Ragged, Ragged], *, hidden: list[int] | None, tuned_words: int
) -> Model[Pairs, Floats2d]:
    """The logit of MLP([S, Q, S ⊙ Q, |S − Q|, signals]), where one encoder gives both S and Q."""
    sizes = [100, 50] if hidden is None else hidden
    layers: list[Any] = [
        TunedVectors(tuned_words),
        chain(Dropout(), encoder, reduce_max()),  # type: ignore[arg-type]
        Dropout(),
        chain(*map(Relu, sizes), Linear(1)) if sizes else Linear(1),
    ]
    return Model("summ_sentence_scorer", forward, init=init, layers=layers)


def forward(model: Model, X: Pairs, is_train: bool) -> tuple[Floats2d, Callable[[Floats2d], Pairs]]:
    ops: Any = model.ops
    embed, encode, dropout, classify = model.layers
    vectors, backprop_vectors = embed(X.words, is_train)
    encoded, backprop_encoded = encode(vectors, is_train)
    count, width = len(X.query), encoded.shape[1]
    S, Q = encoded[:count], encoded[count + X.query]
    matched, backprop_matched = dropout(ops.xp.hstack([S, Q, S * Q, abs(S - Q)]), is_train)
    logits, backprop_logits = classify(ops.xp.hstack([matched, ops.asarray2f(X.signals)]), is_train)

    def backprop(dY: Floats2d) -> Pairs:
        d_inputs = backprop_logits(dY)
        dS, dQ, d_product, d_distance = ops.xp.hsplit(backprop_matched(d_inputs[:, : 4 * width]), 4)
        d_difference = d_distance * ops.xp.sign(S - Q)
        d_encoded = ops.alloc2f(*encoded.shape)
        d_encoded[:count] = dS + d_product * Q + d_difference
        ops.scatter_add(d_encoded, ops.asarray1i(count + X.query), dQ + d_product * S - d_difference)
        return Pairs(backprop_vectors(backprop_encoded(d_encoded)), X.query, d_inputs[:, 4 * width :])

    return logits, backprop


def init(model: Model, X: Pairs | None = None, Y: Any = None) -> None:
    if X is None:
        raise ValueError("The sentence scorer takes its shapes from a sample. Pass one as X.")
    embed, encode, _, classify = model.layers
    embed.initialize(X=X.words)
    sample = Ragged(model.ops.alloc2f(1, embed.get_dim("nO")), model.ops.asarray1i([1]))
    width = encode.initialize(X=sample).predict(sample).shape[1]
    classify.initialize(X=model.ops.alloc2f(1, 4 * width + X.signals.shape[1]))
