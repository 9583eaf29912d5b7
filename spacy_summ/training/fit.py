"""Fit a `Regressor`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from thinc.api import Adam

from ..models.regressor import Regressor, build_network, weighted_layers

_BATCH = 512


class Rows(NamedTuple):
    """Training items: one row of `features`, one target and one weight each."""

    features: np.ndarray
    target: np.ndarray
    weight: np.ndarray


def join(parts: Sequence[Rows]) -> Rows:
    return Rows(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def fit(
    names: Sequence[str],
    rows: Rows,
    *,
    loss: Literal["poisson", "logistic"],
    hidden: Sequence[int],
    steps: int,
    decay: float,
    seed: int,
) -> Regressor:
    """Minimise the weighted loss with Adam, drawing items in proportion to their weights."""
    random = np.random.default_rng(seed)
    mean, spread = rows.features.mean(axis=0, dtype=float), rows.features.std(axis=0, dtype=float)
    spread[spread < 1e-6] = 1
    inputs = (rows.features - mean.astype(np.float32)) / spread.astype(np.float32)
    network = build_network([len(names), *hidden])
    layers = weighted_layers(network)
    for layer in layers:
        shape = layer.get_dim("nO"), layer.get_dim("nI")
        layer.set_param("W", random.normal(0, shape[1] ** -0.5 / 2, shape).astype(np.float32))
        layer.set_param("b", np.zeros(shape[0], dtype=np.float32))
    layers[-1].get_param("b")[:] = np.log(np.average(rows.target, weights=rows.weight) + 1e-6)

    optimizer = Adam(0.004)
    draws = random.choice(len(inputs), (steps, _BATCH), p=rows.weight / rows.weight.sum())
    for step, batch in enumerate(draws):
        optimizer.learn_rate = 0.004 * (1 - step / steps)
        output, backprop = network.begin_update(inputs[batch])
        # Both losses have the gradient: expected value − target.
        expected = np.exp(output.clip(-20, 4))
        if loss == "logistic":
            expected /= 1 + expected
        backprop(((expected - rows.target[batch, None]) / _BATCH).astype(np.float32))
        for layer in layers:
            layer.inc_grad("W", np.float32(decay) * layer.get_param("W"))
        network.finish_update(optimizer)

    # The first layer takes over the standardising.
    first = layers[0].get_param("W") / spread
    layers[0].set_param("b", (layers[0].get_param("b") - first @ mean).astype(np.float32))
    layers[0].set_param("W", first.astype(np.float32))
    return Regressor(tuple(names), rows.features.min(axis=0), rows.features.max(axis=0), network)
