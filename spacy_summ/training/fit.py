"""Fit a `Regressor`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from thinc.api import Adam

from ..models.regressor import (
    Features,
    Regressor,
    build_network,
    get_array,
    set_weights,
    stack,
    weighted_layers,
)

_BATCH = 512


class Rows(NamedTuple):
    """Training items: named features, and a target and a weight for each item."""

    features: Features
    target: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, features: Features, target: np.ndarray) -> "Rows":
        return cls(features, target, np.ones(len(target)))


def sample(
    features: Features,
    target: np.ndarray,
    weight: np.ndarray | float,
    chance: np.ndarray,
    random: np.random.Generator,
) -> Rows:
    """Keep each item by its chance, and raise its weight to stand for those left out."""
    kept = np.flatnonzero(random.random(len(target)) < chance)
    columns = {
        name: np.broadcast_to(values, len(target))[kept].astype(np.float32)
        for name, values in features.items()
    }
    return Rows(columns, target[kept], (weight / np.minimum(chance, 1))[kept])


def _matrix(parts: Sequence[Rows]) -> tuple[list[str], np.ndarray]:
    names = list(dict.fromkeys(name for part in parts for name in part.features))
    absent = dict.fromkeys(names, 0.0)
    return names, np.concatenate(
        [stack({**absent, **part.features}, names, slice(0, len(part.target))).T for part in parts]
    )


def fit_ridge(parts: Sequence[Rows], *, penalty: float) -> Regressor:
    """Penalised least squares, for features and targets that are centred."""
    names, features = _matrix(parts)
    target = np.concatenate([part.target for part in parts])
    gram = features.T.astype(float) @ features + penalty * np.eye(len(names))
    network = build_network([len(names)])
    set_weights(network, np.linalg.solve(gram, features.T @ target)[None], np.zeros(1))
    return Regressor(tuple(names), features.min(axis=0), features.max(axis=0), network)


def fit(
    parts: Sequence[Rows],
    *,
    loss: Literal["poisson", "logistic"],
    hidden: Sequence[int],
    steps: int,
    decay: float,
    seed: int,
) -> Regressor:
    """Minimise the weighted loss with Adam, drawing items in proportion to their weights."""
    random = np.random.default_rng(seed)
    names, features = _matrix(parts)
    target = np.concatenate([part.target for part in parts]).astype(np.float32)
    weight = np.concatenate([part.weight for part in parts])
    mean, spread = features.mean(axis=0, dtype=float), features.std(axis=0, dtype=float)
    spread[spread < 1e-6] = 1
    inputs = np.ascontiguousarray(features - mean.astype(np.float32)) / spread.astype(np.float32)
    network = build_network([len(names), *hidden])
    layers = weighted_layers(network)
    for layer in layers:
        shape = layer.get_dim("nO"), layer.get_dim("nI")
        set_weights(layer, random.normal(0, shape[1] ** -0.5 / 2, shape), np.zeros(shape[0]))
    layers[-1].get_param("b")[:] = np.log(np.average(target, weights=weight) + 1e-6)

    optimizer = Adam(0.004)
    draws = random.choice(len(inputs), (steps, _BATCH), p=weight / weight.sum())
    for step, batch in enumerate(draws):
        optimizer.learn_rate = 0.004 * (1 - step / steps)
        output, backprop = network.begin_update(inputs[batch])
        # Both losses have the gradient: expected value − target.
        expected = np.exp(output.clip(-20, 4 if loss == "poisson" else 20))
        if loss == "logistic":
            expected /= 1 + expected
        backprop(((expected - target[batch, None]) / _BATCH).astype(np.float32))
        for layer in layers:
            layer.inc_grad("W", np.float32(decay) * layer.get_param("W"))
        network.finish_update(optimizer)

    # The first layer takes over the standardising.
    first = get_array(layers[0], "W") / spread
    set_weights(layers[0], first, get_array(layers[0], "b") - first @ mean)
    return Regressor(tuple(names), features.min(axis=0), features.max(axis=0), network)
