"""Reads the weights of a Whisper model from `model.bin`, which is in CTranslate2's format."""

import math
import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cqd.audio.pcm import Samples

_OLDEST_VERSION = 4
# By the number that the file gives it. NumPy has no bfloat16, which is the upper half of a float32.
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2", "<u2")


class Weights:
    """Each tensor is read when it is asked for. Raises OSError or ValueError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._index: dict[str, tuple[int, str, list[int]]] = {}
        with path.open("rb") as file:
            try:
                self._read_index(file)
            except (struct.error, LookupError):
                raise ValueError(f"{path.name} is damaged") from None

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def floats(self, name: str) -> Samples:
        stored = self._stored(name)
        if stored.dtype == np.uint16:
            return (stored.astype(np.uint32) << 16).view(np.float32)
        values = stored.astype(np.float32)
        # Whole numbers were multiplied by a scale: one for each row, or one for all.
        if f"{name}_scale" in self:
            values /= self.floats(f"{name}_scale").reshape(-1, *[1] * (values.ndim - 1))
        return values

    def rounded(self, name: str) -> tuple[NDArray[np.int8], Samples]:
        """Return a matrix as 8-bit numbers, and what each row must be multiplied by."""
        if (stored := self._stored(name)).dtype == np.int8:
            return stored, np.reciprocal(self.floats(f"{name}_scale"))
        matrix = self.floats(name)
        scales = np.abs(matrix).max(axis=1).clip(min=1e-12) / 127
        return np.rint(matrix / scales[:, None]).astype(np.int8), scales

    def _stored(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise ValueError(f"{self._path.name} has no {name}")
        start, kind, shape = self._index[name]
        return np.fromfile(self._path, kind, math.prod(shape), offset=start).reshape(shape)

    def _read_index(self, file: BinaryIO) -> None:
        if _number(file, "I") < _OLDEST_VERSION or _text(file) != "WhisperSpec":
            raise ValueError(f"{self._path.name} is not a Whisper model in CTranslate2's format")
        _number(file, "I")  # The revision, which changes nothing that is read here.
        for _ in range(_number(file, "I")):
            name = _text(file)
            shape = [_number(file, "I") for _ in range(_number(file, "B"))]
            kind, size = _TYPES[_number(file, "B")], _number(file, "I")
            self._index[name] = (file.tell(), kind, shape)
            file.seek(size, 1)
        # A tensor that is used twice is stored once, and has a second name.
        for _ in range(_number(file, "I")):
            second_name, name = _text(file), _text(file)
            self._index[second_name] = self._index[name]
            if f"{name}_scale" in self:
                self._index[f"{second_name}_scale"] = self._index[f"{name}_scale"]


def _number(file: BinaryIO, kind: str) -> int:
    return int(struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0])


def _text(file: BinaryIO) -> str:
    return file.read(_number(file, "H")).rstrip(b"\0").decode(errors="replace")
