"""A small network over named features, and the file that holds a set of them."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cache, cached_property
from importlib.resources import files
from itertools import compress
from pathlib import Path
from typing import Any, cast
from zipfile import BadZipFile

import numpy as np
from thinc.api import Linear, Model, NumpyOps, Relu, chain, use_ops
from thinc.types import FloatsXd

from ..text.arrays import unit_length

Features = Mapping[str, np.ndarray | float]
SHIPPED = ("fast", "full")
LEARNT_KINDS = ("document", "talk")  # their regressors are named "<kind>_<job>"
_FORMAT = 2
_SAME_ENCODER = 0.9  # the cosine of two probes
_BLOCK = 2048


def stack(features: Features, names: Sequence[str], items: slice) -> np.ndarray:
    """The named features of some items as a matrix with one row each."""
    matrix = np.empty((len(names), items.stop - items.start), dtype=np.float32)
    for row, name in enumerate(names):
        values = features[name]
        matrix[row] = values[items] if isinstance(values, np.ndarray) else values
    return matrix


def build_network(widths: Sequence[int]) -> Model:
    """ReLU layers from widths[0] inputs, then one linear output. It always runs on the CPU."""
    with use_ops("numpy"):
        hidden = [Relu(nO=out, nI=into) for into, out in zip(widths, widths[1:], strict=False)]
        output = Linear(nO=1, nI=widths[-1])
        network: Model = chain(*hidden, output) if hidden else output
    for layer in network.walk():
        layer.ops = NumpyOps(use_blis=False)
    return network


def weighted_layers(network: Model) -> list[Model]:
    return [layer for layer in network.walk() if layer.param_names]


def get_array(layer: Model, name: str) -> np.ndarray:
    return np.asarray(layer.get_param(name))


def set_weights(layer: Model, matrix: np.ndarray, bias: np.ndarray) -> None:
    for name, values in (("W", matrix), ("b", bias)):
        layer.set_param(name, cast(FloatsXd, np.array(values, dtype=np.float32, order="C")))


@dataclass(frozen=True)
class Regressor:
    """Gives one log-rate or log-odds per item. Inputs are held to the range seen in training."""

    names: tuple[str, ...]
    low: np.ndarray
    high: np.ndarray
    network: Model

    def __call__(self, features: Features, size: int) -> np.ndarray:
        if missing := [name for name in self.names if name not in features]:
            raise ValueError(
                f"The weights read features that this pipeline does not compute: {', '.join(missing)}. "
                "Use the pipeline that they were trained with, or train them again."
            )
        # A feature that is one number for all items joins the first bias.
        varies = np.array([isinstance(features[name], np.ndarray) for name in self.names])
        fixed = [0.0 if each else features[name] for name, each in zip(self.names, varies, strict=True)]
        (first, bias), *rest = self._layers
        bias = (
            bias
            + first @ (np.clip(np.array(fixed), self.low, self.high) * ~varies).astype(np.float32)[:, None]
        )
        names, first = list(compress(self.names, varies)), first[:, varies]
        low, high = self.low[varies, None], self.high[varies, None]
        result = np.empty(size)
        for start in range(0, size, _BLOCK):
            block = slice(start, min(start + _BLOCK, size))
            matrix = stack(features, names, block)
            matrix = first @ np.minimum(np.maximum(matrix, low, out=matrix), high, out=matrix)
            matrix += bias
            for weights, offset in rest:
                matrix = weights @ np.maximum(matrix, 0, out=matrix)
                matrix += offset
            result[block] = matrix[0]
        return result

    @cached_property
    def _layers(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Thinc's own forward pass would copy and check each block several times."""
        return [
            (get_array(layer, "W"), get_array(layer, "b")[:, None]) for layer in weighted_layers(self.network)
        ]

    def probability(self, features: Features, size: int) -> np.ndarray:
        return 1 / (1 + np.exp(-self(features, size).clip(-30, 30)))


@dataclass(frozen=True)
class Weights:
    """Trained regressors by name, and the sentence attributes that they read. Stored as a NumPy .npz."""

    signals: tuple[str, ...]
    regressors: Mapping[str, Regressor]
    encoders: tuple[Mapping[str, Any], ...] = ()  # those that made the embeddings in training

    def only(self, *names: str) -> "Weights":
        return replace(
            self, regressors={name: self.regressors[name] for name in names if name in self.regressors}
        )

    def without(self, *kinds: str) -> "Weights":
        """Less the regressors that were learnt for these kinds of text."""
        return self.only(*(name for name in self.regressors if name.partition("_")[0] not in kinds))

    def check_encoder(self, encoder: Mapping[str, Any] | None) -> None:
        """Refuse embeddings of a model that the weights were not trained with."""
        if encoder is None or not self.encoders or any(_same_encoder(encoder, own) for own in self.encoders):
            return
        names = " or ".join(repr(own["name"]) for own in self.encoders)
        raise ValueError(
            f"These weights were trained with the encoder {names}, "
            f"and the pipeline has {encoder['name']!r}. Use that encoder, or the 'fast' weights, or save the "
            "pipeline and train weights for it with `spacy-summ train --preset full --model FOLDER`."
        )

    def to_bytes(self) -> bytes:
        features = {name: regressor.names for name, regressor in self.regressors.items()}
        header = {
            "version": _FORMAT,
            "signals": self.signals,
            "encoders": self.encoders,
            "features": features,
        }
        arrays = {"header": np.frombuffer(json.dumps(header).encode(), dtype=np.uint8)}
        for name, regressor in self.regressors.items():
            arrays[f"{name}.range"] = np.stack([regressor.low, regressor.high])
            for depth, layer in enumerate(weighted_layers(regressor.network)):
                arrays[f"{name}.{depth}"] = np.column_stack([get_array(layer, "W"), get_array(layer, "b")])
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Weights":
        try:
            arrays = dict(np.load(io.BytesIO(data)))
            header = json.loads(arrays["header"].tobytes())
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise ValueError("These are not coverage weights. Give a file from `spacy-summ train`.") from None
        if header["version"] > _FORMAT:
            raise ValueError(
                f"These weights are in format {header['version']}, and this spacy_summ reads up to "
                f"{_FORMAT}. Upgrade spacy_summ."
            )
        regressors = {}
        for name, features in header["features"].items():
            layers = [arrays[key] for depth in range(len(arrays)) if (key := f"{name}.{depth}") in arrays]
            network = build_network([layer.shape[1] - 1 for layer in layers])
            for layer, values in zip(weighted_layers(network), layers, strict=True):
                set_weights(layer, values[:, :-1], values[:, -1])
            low, high = arrays[f"{name}.range"]
            regressors[name] = Regressor(tuple(features), low, high, network)
        return cls(tuple(header["signals"]), regressors, tuple(header.get("encoders", ())))

    def __reduce__(self) -> tuple[object, ...]:
        return Weights.from_bytes, (self.to_bytes(),)


def _same_encoder(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    one, other = (unit_length(np.array(encoder["probe"])) for encoder in (first, second))
    return one.shape == other.shape and bool(one @ other > _SAME_ENCODER)


@cache
def _shipped(preset: str) -> Weights:
    """A preset's own file, with its `<preset>.<job>.npz` files. What `full` lacks it takes from `fast`."""
    folder = files("spacy_summ") / "weights"
    weights = Weights.from_bytes((folder / f"{preset}.npz").read_bytes())
    regressors = dict(_shipped("fast").regressors if preset != "fast" else {}) | dict(weights.regressors)
    for path in sorted(folder.iterdir(), key=str):
        if fnmatch(path.name, f"{preset}.*.npz"):
            regressors |= Weights.from_bytes(path.read_bytes()).regressors
    return replace(weights, regressors=regressors)


def completed(weights: Weights) -> Weights:
    """Weights with the shipped `fast` regressors for any job that they were not trained for.

    Those for one kind of text are left out, as they would overrule the concept model that a user trained.
    """
    shipped = _shipped("fast").without(*LEARNT_KINDS)
    return replace(weights, regressors={**shipped.regressors, **weights.regressors})


def without_shipped(weights: Weights) -> Weights:
    """What is left to store of trained weights, as `completed` supplies the rest."""
    shipped = _shipped("fast").regressors
    return weights.only(*(name for name, each in weights.regressors.items() if each is not shipped.get(name)))


def read_weights(name: str) -> Weights:
    """Shipped weights by name, or a file of them."""
    if name in SHIPPED:
        return _shipped(name)
    if not Path(name).is_file():
        raise FileNotFoundError(
            f"There are no weights {name!r}. Use {' or '.join(map(repr, SHIPPED))}, "
            "or the path of a file from `spacy-summ train`."
        )
    return completed(Weights.from_bytes(Path(name).read_bytes()))


class Trained:
    """Holds a weights file. It reads the file late, as a saved pipeline brings its own."""

    parts: tuple[str, ...] = ()  # the regressors to save, if not all

    def __init__(self, weights: str | Weights) -> None:
        self._weights = weights

    @property
    def weights(self) -> Weights:
        if isinstance(self._weights, str):
            self._weights = read_weights(self._weights)
        return self._weights

    def to_bytes(self) -> bytes:
        return (self.weights.only(*self.parts) if self.parts else self.weights).to_bytes()

    def from_bytes(self, data: bytes) -> "Trained":
        self._weights = completed(Weights.from_bytes(data))
        return self
