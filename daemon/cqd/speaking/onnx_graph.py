"""Cuts a part out of an ONNX model, as a small model whose weights stay in the original file.

The `onnx` package could do this, but it parses all the weights into memory, which a 1 GB
machine cannot spare. The few Protocol Buffers fields needed here are read in place instead.
"""

import mmap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

# Field numbers, from onnx.proto.
_MODEL_GRAPH = 7
_GRAPH_NODE, _GRAPH_NAME, _GRAPH_WEIGHT, _GRAPH_INPUT, _GRAPH_OUTPUT = 1, 2, 5, 11, 12
_NODE_INPUT, _NODE_OUTPUT, _NODE_OPERATOR = 1, 2, 4
_TENSOR_NAME, _TENSOR_DATA, _TENSOR_EXTERNAL, _TENSOR_LOCATION = 8, 9, 13, 14
_VALUE_NAME, _VALUE_TYPE = 1, 2
_FLOAT_TENSOR = b"\x0a\x02\x08\x01"  # A TypeProto: floats, of any shape.
_SMALL_WEIGHT = 1024  # Shape inference must be able to see the small constants.


@dataclass(frozen=True)
class Node:
    """One operation, and the names of the tensors that it reads and writes."""

    operator: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    encoded: bytes


@dataclass(frozen=True)
class _Field:
    number: int
    start: int  # Where the field's tag begins.
    body: int
    end: int


class OnnxGraph:
    """The structure of an ONNX file. Raises ValueError if the file is not one."""

    def __init__(self, path: Path) -> None:
        self.nodes: list[Node] = []
        self._file_name = path.name
        self._header = b""
        self._weights: dict[str, bytes] = {}
        self._inputs: dict[str, bytes] = {}
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
            try:
                for field in _fields(data, 0, len(data)):
                    if field.number == _MODEL_GRAPH:
                        self._read_graph(data, field)
                    else:
                        self._header += data[field.start : field.end]
            except IndexError as error:
                raise ValueError("the file is damaged or cut short") from error

    def part(self, outputs: Sequence[str], inputs: Sequence[str] = ()) -> bytes:
        """Encode the model that computes `outputs`, given `inputs` and the model's own inputs.

        The tensors named must hold floats.
        """
        wanted, kept = set(outputs), []
        for node in reversed(self.nodes):  # ONNX lists nodes in the order they can run.
            if any(name in wanted and name not in inputs for name in node.outputs):
                kept.append(node.encoded)
                wanted.update(node.inputs)
        graph = [_encode(_GRAPH_NAME, b"part"), *reversed(kept)]
        for table in (self._weights, self._inputs):
            graph += [encoded for name, encoded in table.items() if name in wanted]
        for number, names in ((_GRAPH_INPUT, inputs), (_GRAPH_OUTPUT, outputs)):
            for name in names:
                value = _encode(_VALUE_NAME, name.encode()) + _encode(_VALUE_TYPE, _FLOAT_TENSOR)
                graph.append(_encode(number, value))
        return self._header + _encode(_MODEL_GRAPH, b"".join(graph))

    def _read_graph(self, data: mmap.mmap, graph: _Field) -> None:
        for field in _fields(data, graph.body, graph.end):
            if field.number == _GRAPH_NODE:
                node = Node(
                    operator=_strings(data, field, _NODE_OPERATOR)[0],
                    inputs=_strings(data, field, _NODE_INPUT),
                    outputs=_strings(data, field, _NODE_OUTPUT),
                    encoded=data[field.start : field.end],
                )
                self.nodes.append(node)
            elif field.number == _GRAPH_WEIGHT:
                self._weights[_strings(data, field, _TENSOR_NAME)[0]] = self._refer(data, field)
            elif field.number == _GRAPH_INPUT:
                self._inputs[_strings(data, field, _VALUE_NAME)[0]] = data[field.start : field.end]

    def _refer(self, data: mmap.mmap, weight: _Field) -> bytes:
        """Encode a weight with its place in the file standing in for its numbers."""
        encoded = b""
        for field in _fields(data, weight.body, weight.end):
            length = field.end - field.body
            if field.number == _TENSOR_DATA and length > _SMALL_WEIGHT:
                place = {"location": self._file_name, "offset": field.body, "length": length}
                for key, value in place.items():
                    entry = _encode(1, key.encode()) + _encode(2, str(value).encode())
                    encoded += _encode(_TENSOR_EXTERNAL, entry)
                encoded += bytes([_TENSOR_LOCATION << 3, 1])
            else:
                encoded += data[field.start : field.end]
        return _encode(_GRAPH_WEIGHT, encoded)


def _strings(data: mmap.mmap, message: _Field, number: int) -> tuple[str, ...]:
    fields = _fields(data, message.body, message.end)
    return tuple(data[field.body : field.end].decode() for field in fields if field.number == number)


def _fields(data: mmap.mmap, start: int, stop: int) -> Iterator[_Field]:
    while start < stop:
        tag, body = _read_number(data, start)
        match tag & 7:
            case 0:
                end = _read_number(data, body)[1]
            case 1:
                end = body + 8
            case 2:
                length, body = _read_number(data, body)
                end = body + length
            case 5:
                end = body + 4
            case _:
                raise ValueError("the file is not an ONNX model")
        if end > stop:
            raise ValueError("the file is cut short")
        yield _Field(tag >> 3, start, body, end)
        start = end


def _read_number(data: mmap.mmap, at: int) -> tuple[int, int]:
    number = 0
    for place in range(10):
        byte = data[at + place]
        number |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return number, at + place + 1
    raise ValueError("the file is not an ONNX model")


def _encode(number: int, body: bytes) -> bytes:
    head, length = [number << 3 | 2], len(body)
    while length >= 0x80:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*head, length]) + body
