"""An int8 ONNX graph for a BERT that is published without one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..extras import require

# Seven bits, as x86 processors without VNNI add pairs of products in 16 bits and would saturate.
_LARGEST = 63


def quantize_bert(file: Path, config: Mapping[str, Any]) -> bytes:
    """The serialized graph from `input_ids`, `attention_mask` and `token_type_ids` to `last_hidden_state`.

    A BertForSequenceClassification gets a second output, `logits`.
    """
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError(
            f"Only a BERT with GELU can be quantized here, not this {config.get('model_type')!r} model. "
            "Export it to ONNX, and name that graph in the encoder's `file` setting."
        )
    stored = require("safetensors.numpy", extra="full").load_file(file)
    graph = _Graph({_modern_name(name): array for name, array in stored.items()}, config["layer_norm_eps"])
    width, heads = config["hidden_size"], config["num_attention_heads"]

    hidden = graph.embed("input_ids", "token_type_ids")
    padding = graph.add("Sub", np.float32(1), graph.add("Cast", "attention_mask", to=graph.float_type))
    penalty = graph.add("Unsqueeze", graph.add("Mul", padding, np.float32(-1e4)), np.array([1, 2]))
    for index in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{index}"
        split = np.array([0, 0, heads, width // heads])
        query, key, value = (
            graph.add("Reshape", graph.dense(hidden, f"{layer}.attention.self.{name}"), split)
            for name in ("query", "key", "value")
        )
        query, value = (graph.add("Transpose", node, perm=[0, 2, 1, 3]) for node in (query, value))
        scores = graph.add("MatMul", query, graph.add("Transpose", key, perm=[0, 2, 3, 1]))
        scores = graph.add("Add", graph.add("Mul", scores, np.float32((width // heads) ** -0.5)), penalty)
        mixed = graph.add("MatMul", graph.add("Softmax", scores), value)
        mixed = graph.add(
            "Reshape", graph.add("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([0, 0, width])
        )
        hidden = graph.residual(hidden, mixed, f"{layer}.attention.output")
        inner = graph.add("Gelu", graph.dense(hidden, f"{layer}.intermediate.dense"), domain="com.microsoft")
        hidden = graph.residual(hidden, inner, f"{layer}.output")
    outputs = {"last_hidden_state": (hidden, ["texts", "pieces", "width"])}
    if "BertForSequenceClassification" in (config.get("architectures") or ()):
        outputs["logits"] = graph.classify(hidden), ["texts", "labels"]
    return graph.serialize(outputs)


def _modern_name(name: str) -> str:
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _quantize_rows(matrix: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-8) / np.float32(largest)
    matrix /= scales[:, None]
    return np.rint(matrix, out=matrix).astype(np.int8), scales


class _Graph:
    """Collects nodes. Each method adds some and returns the name of their output."""

    def __init__(self, weights: Mapping[str, np.ndarray], epsilon: float) -> None:
        self.onnx = require("onnx", extra="full")
        self.float_type = self.onnx.TensorProto.FLOAT
        self.weights = {name: np.asarray(array, dtype=np.float32) for name, array in weights.items()}
        self.epsilon = epsilon
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(self.onnx.numpy_helper.from_array(np.asarray(array), name))
        return name

    def embed(self, ids: str, segments: str) -> str:
        table, scales = _quantize_rows(self.weights.pop("embeddings.word_embeddings.weight"), 127)
        words = self.add("Cast", self.add("Gather", table, ids), to=self.float_type)
        words = self.add("Mul", words, self.add("Gather", scales[:, None], ids))
        positions = self.weights["embeddings.position_embeddings.weight"]
        used = self.add("Slice", positions, np.array([0]), self.add("Shape", ids, start=1))
        types = self.add("Gather", self.weights["embeddings.token_type_embeddings.weight"], segments)
        return self.normalize(self.add("Add", words, self.add("Add", used, types)), "embeddings.LayerNorm")

    def classify(self, hidden: str) -> str:
        """The head reads one vector of each text, so it costs little and stays in float32."""

        def linear(node: str, name: str) -> str:
            return self.add("Gemm", node, self.weights[f"{name}.weight"].T, self.weights[f"{name}.bias"])

        first = self.add("Gather", hidden, np.array(0), axis=1)
        return linear(self.add("Tanh", linear(first, "pooler.dense")), "classifier")

    def dense(self, node: str, name: str) -> str:
        matrix, scales = _quantize_rows(self.weights[f"{name}.weight"], _LARGEST)
        bias = self.weights[f"{name}.bias"]
        return self.add("DynamicQuantizeMatMul", node, matrix.T, scales, "", bias, domain="com.microsoft")

    def residual(self, skipped: str, node: str, name: str) -> str:
        return self.normalize(
            self.add("Add", skipped, self.dense(node, f"{name}.dense")), f"{name}.LayerNorm"
        )

    def normalize(self, node: str, name: str) -> str:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.add("LayerNormalization", node, scale, shift, epsilon=self.epsilon)

    def serialize(self, outputs: Mapping[str, tuple[str, list[str]]]) -> bytes:
        """`outputs` gives the node and the axes for each output's name."""
        helper = self.onnx.helper
        inputs = [
            helper.make_tensor_value_info(name, self.onnx.TensorProto.INT64, ["texts", "pieces"])
            for name in ("input_ids", "attention_mask", "token_type_ids")
        ]
        named = [helper.make_node("Identity", [node], [name]) for name, (node, _) in outputs.items()]
        results = [
            helper.make_tensor_value_info(name, self.float_type, axes) for name, (_, axes) in outputs.items()
        ]
        graph = helper.make_graph(self.nodes + named, "bert", inputs, results, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, ir_version=8, opset_imports=operators).SerializeToString()
