"""An LSTM over ragged sequences.

Thinc's own fails a finite-difference check on the CPU, and its PyTorch wrapper reads the padding.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model, glorot_uniform_init, to_numpy
from thinc.types import Ragged


def LSTM(nO: int, nI: int | None = None, *, reverse: bool = False) -> Model[Ragged, Ragged]:
    """The hidden state at each position, reading each sequence from its end if `reverse`.

    [i, f, o, g] = x W + h U + b; c' = σ(f) c + σ(i) tanh(g); h' = σ(o) tanh(c')
    """
    return Model(
        "summ_lstm",
        forward,
        init=init,
        dims={"nO": nO, "nI": nI},
        params={"W": None, "U": None, "b": None},
        attrs={"reverse": reverse},
    )


def forward(model: Any, X: Any, is_train: bool) -> tuple[Ragged, Callable[[Ragged], Ragged]]:
    xp, width = model.ops.xp, model.get_dim("nO")
    W, U, b = (model.get_param(name) for name in ("W", "U", "b"))
    order, steps = _time_major(to_numpy(X.lengths), reverse=model.attrs["reverse"])
    inputs = X.dataXd[order]
    gates = inputs @ W + b
    hidden, cells, last_hidden, last_cells = xp.zeros((4, len(inputs), width), dtype=gates.dtype)
    i, f, o, g = (gates[:, k * width : (k + 1) * width] for k in range(4))
    for now, before in steps:
        if before is not None:
            last_hidden[now], last_cells[now] = hidden[before], cells[before]
            gates[now] += last_hidden[now] @ U
        gates[now, : 3 * width] = 0.5 + 0.5 * xp.tanh(0.5 * gates[now, : 3 * width])  # σ, without overflow
        g[now] = xp.tanh(g[now])
        cells[now] = f[now] * last_cells[now] + i[now] * g[now]
        hidden[now] = o[now] * xp.tanh(cells[now])
    restore = np.argsort(order)

    def backprop(dY: Any) -> Ragged:
        d_hidden = dY.dataXd[order]
        d_cells = xp.zeros_like(cells)
        squashed = xp.tanh(cells)
        d_gates = xp.hstack(
            [g * i * (1 - i), last_cells * f * (1 - f), squashed * o * (1 - o), i * (1 - g * g)]
        )
        into_cells = o * (1 - squashed * squashed)
        for now, before in reversed(steps):
            d_cells[now] += d_hidden[now] * into_cells[now]
            d_gates[now] *= xp.hstack([d_cells[now], d_cells[now], d_hidden[now], d_cells[now]])
            if before is not None:
                d_hidden[before] += d_gates[now] @ U.T
                d_cells[before] = d_cells[now] * f[now]
        model.inc_grad("W", inputs.T @ d_gates)
        model.inc_grad("U", last_hidden.T @ d_gates)
        model.inc_grad("b", d_gates.sum(axis=0))
        return Ragged((d_gates @ W.T)[restore], X.lengths)

    return Ragged(hidden[restore], X.lengths), backprop


def init(model: Model, X: Ragged | None = None, Y: Any = None) -> None:
    if X is not None:
        model.set_dim("nI", X.dataXd.shape[-1])
    width = model.get_dim("nO")
    model.set_param("W", glorot_uniform_init(model.ops, (model.get_dim("nI"), 4 * width)))
    model.set_param("U", glorot_uniform_init(model.ops, (width, 4 * width)))
    bias: Any = model.ops.alloc1f(4 * width)
    bias[width : 2 * width] = 1  # start by remembering, as Keras does
    model.set_param("b", bias)


def BiLSTM(nO: int) -> Model[Ragged, Ragged]:
    """Both directions side by side, `nO` wide each. Thinc's `concatenate` cannot add ragged gradients."""
    return Model("summ_bilstm", _both_ways, init=_init_both, layers=[LSTM(nO), LSTM(nO, reverse=True)])


def _both_ways(model: Model, X: Ragged, is_train: bool) -> tuple[Ragged, Callable[[Ragged], Ragged]]:
    xp = model.ops.xp
    outputs, callbacks = zip(*(layer(X, is_train) for layer in model.layers), strict=True)

    def backprop(dY: Any) -> Ragged:
        halves = zip(callbacks, xp.hsplit(dY.dataXd, 2), strict=True)
        first, second = (callback(Ragged(half, X.lengths)).dataXd for callback, half in halves)
        return Ragged(first + second, X.lengths)

    return Ragged(xp.hstack([output.dataXd for output in outputs]), X.lengths), backprop


def _init_both(model: Model, X: Ragged | None = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize(X=X)


def _time_major(lengths: np.ndarray, *, reverse: bool) -> tuple[np.ndarray, list[tuple[slice, slice | None]]]:
    """The rows by time step, longest sequence first, and each step's slice with that of its predecessors."""
    sequence = np.repeat(np.arange(len(lengths)), lengths)
    time = np.arange(len(sequence)) - (np.cumsum(lengths) - lengths)[sequence]
    if reverse:
        time = lengths[sequence] - 1 - time
    sizes = np.bincount(time).tolist()
    starts = np.cumsum([0, *sizes]).tolist()
    steps = [
        (slice(starts[t], starts[t + 1]), slice(starts[t - 1], starts[t - 1] + size) if t else None)
        for t, size in enumerate(sizes)
    ]
    return np.lexsort((sequence, -lengths[sequence], time)), steps
