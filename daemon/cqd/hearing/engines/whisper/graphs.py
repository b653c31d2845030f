"""Writes Whisper's encoder and decoder as ONNX graphs. It is meant for a child process.

Ready-made runtimes take 30 seconds of sound, and choose the tokens themselves. These graphs take sound
of any length, and give the chance of every next token, so that the skills' language can steer the search.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from cqd.hearing.engines.whisper.weights import Weights

# The width of one attention head, in every size of Whisper.
HEAD = 64
FLOAT, WHOLE = TensorProto.FLOAT, TensorProto.INT64


def write_graphs(model: Path, folder: Path) -> None:
    """Raises OSError or ValueError."""
    weights = Weights(model)
    _encoder(_Graph(weights)).save(folder / "encoder.onnx")
    _decoder(_Graph(weights)).save(folder / "decoder.onnx")


def _encoder(graph: "_Graph") -> "_Graph":
    """From a spectrogram to the keys and values that each layer of the decoder looks at."""
    op = graph.op
    x = graph.input("mel", FLOAT, 1, graph.weights.floats("encoder/conv1/weight").shape[1], "columns")
    for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
        filters, bias = graph.weights.floats(f"{name}/weight"), graph.weights.floats(f"{name}/bias")
        x = op("Gelu", op("Conv", x, filters, bias, pads=[1, 1], strides=[stride]))
    x = op("Transpose", op("Squeeze", x, [0]))
    places = graph.weights.floats("encoder/position_encodings/encodings")
    x = op("Add", x, op("Gather", places, graph.input("places", WHOLE, "frames")))
    for layer in graph.layers("encoder"):
        name = f"{layer}/self_attention"
        queries, keys, values = graph.heads(graph.norm(x, name), f"{name}/linear_0", 3)
        x = op("Add", x, graph.attend(queries, keys, values, f"{name}/linear_1"))
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder")
    for n, layer in enumerate(graph.layers("decoder")):
        keys, values = graph.heads(x, f"{layer}/attention/linear_1", 2)
        graph.output(f"sound_keys_{n}", keys)
        graph.output(f"sound_values_{n}", values)
    return graph


def _decoder(graph: "_Graph") -> "_Graph":
    """From some tokens to the log probability of what follows those that are `wanted`.

    The tokens may belong to different sentences. `mask` says which earlier tokens each one sees.
    """
    op, weights = graph.op, graph.weights
    tokens, places = graph.input("tokens", WHOLE, "new"), graph.input("places", WHOLE, "new")
    mask = graph.input("mask", FLOAT, "new", "all")
    table, scales = weights.rounded("decoder/embeddings/weight")
    x = op("Mul", op("Cast", op("Gather", table, tokens), to=FLOAT), op("Gather", scales[:, None], tokens))
    x = op("Add", x, op("Gather", weights.floats("decoder/position_encodings/encodings"), places))
    heads = table.shape[1] // HEAD

    def remembered(part: str, new: str) -> str:
        """Those of the earlier tokens come in, and go out again with the new ones'."""
        earlier = graph.input(f"earlier_{part}", FLOAT, heads, "earlier", HEAD)
        return graph.output(part, op("Concat", earlier, new, axis=1))

    for n, layer in enumerate(graph.layers("decoder")):
        name = f"{layer}/self_attention"
        queries, keys, values = graph.heads(graph.norm(x, name), f"{name}/linear_0", 3)
        keys, values = remembered(f"keys_{n}", keys), remembered(f"values_{n}", values)
        x = op("Add", x, graph.attend(queries, keys, values, f"{name}/linear_1", mask))
        name = f"{layer}/attention"
        (queries,) = graph.heads(graph.norm(x, name), f"{name}/linear_0", 1)
        keys = graph.input(f"sound_keys_{n}", FLOAT, heads, "frames", HEAD)
        values = graph.input(f"sound_values_{n}", FLOAT, heads, "frames", HEAD)
        x = op("Add", x, graph.attend(queries, keys, values, f"{name}/linear_2"))
        x = graph.feed_forward(x, layer)
    x = graph.norm(op("Gather", x, graph.input("wanted", WHOLE, "rows")), "decoder")
    odds = op("Add", graph.linear(x, "decoder/projection"), graph.input("bias", FLOAT, len(table)))
    graph.output("chances", op("LogSoftmax", odds))
    return graph


class _Graph:
    """A value is the name of an operation's result. Tensors are [token, width] or [head, token, HEAD]."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        opsets = [helper.make_opsetid("", 20)]
        self._model = helper.make_model(onnx.GraphProto(name="whisper"), opset_imports=opsets, ir_version=9)
        self._graph = self._model.graph

    def save(self, path: Path) -> None:
        onnx.save(self._model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> str:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, FLOAT, None))
        return name

    def op(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input that is not a value is a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"value_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def layers(self, stack: str) -> list[str]:
        names = (f"{stack}/layer_{n}" for n in range(64))
        return [name for name in names if f"{name}/ffn/linear_0/weight" in self.weights]

    def norm(self, x: str, name: str) -> str:
        gamma, beta = (self.weights.floats(f"{name}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.op("LayerNormalization", x, gamma, beta)

    def linear(self, x: str, name: str) -> str:
        """Multiply in 8 bits. Each token is scaled by itself, or a few large ones would drown the rest."""
        op = self.op
        matrix, scales = self.weights.rounded(f"{name}/weight")
        step = op("Div", op("Max", op("ReduceMax", op("Abs", x), [1]), np.float32(1e-6)), np.float32(127))
        rounded = op("QuantizeLinear", op("Div", x, step), np.float32(1), np.uint8(128))
        product = op("Cast", op("MatMulInteger", rounded, matrix.T, np.uint8(128)), to=FLOAT)
        y = op("Mul", op("Mul", product, scales), step)
        return op("Add", y, self.weights.floats(f"{name}/bias")) if f"{name}/bias" in self.weights else y

    def heads(self, x: str, name: str, parts: int) -> list[str]:
        """Apply a layer that makes several `parts` at once, such as keys and values, and split them."""
        stacked = self.op("Reshape", self.linear(x, name), [0, parts, -1, HEAD])
        by_part = self.op("Transpose", stacked, perm=[1, 2, 0, 3])
        return [self.op("Gather", by_part, part) for part in range(parts)]

    def attend(self, queries: str, keys: str, values: str, name: str, mask: str | None = None) -> str:
        op = self.op
        scaled = op("Mul", queries, np.float32(HEAD**-0.5))
        scores = op("MatMul", scaled, op("Transpose", keys, perm=[0, 2, 1]))
        mixed = op("MatMul", op("Softmax", op("Add", scores, mask) if mask else scores), values)
        return self.linear(op("Reshape", op("Transpose", mixed, perm=[1, 0, 2]), [0, -1]), name)

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.op("Gelu", self.linear(self.norm(x, f"{layer}/ffn"), f"{layer}/ffn/linear_0"))
        return self.op("Add", x, self.linear(wide, f"{layer}/ffn/linear_1"))

    def _constant(self, value: Any) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
