"""Whisper's byte-pair tokens, from the list of them that comes with every converted model."""

import json
import re
from pathlib import Path

_PIECE = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+")
_END = "<|endoftext|>"


def _letters() -> dict[int, str]:
    """Return the character that stands for each byte."""
    visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
    hidden = [byte for byte in range(256) if byte not in visible]
    return {byte: chr(byte) for byte in visible} | {byte: chr(256 + i) for i, byte in enumerate(hidden)}


class Tokens:
    """Raises OSError or ValueError if the model's folder has no usable vocabulary."""

    def __init__(self, folder: Path) -> None:
        if (folder / "vocabulary.json").is_file():
            listed = json.loads((folder / "vocabulary.json").read_bytes())
        else:
            listed = (folder / "vocabulary.txt").read_text("utf-8").split("\n")
        self.numbers: dict[str, int] = {token: number for number, token in enumerate(listed)}
        self._letters = _letters()
        self._bytes = {letter: byte for byte, letter in self._letters.items()}
        self.figures = [
            n for n, token in enumerate(listed[: listed.index(_END)]) if re.search("[0-9$%]", token)
        ]

    def text(self, tokens: list[str]) -> str:
        letters = "".join(token for token in tokens if not token.startswith("<|"))
        return bytes(self._bytes.get(letter, 32) for letter in letters).decode(errors="ignore")

    def of(self, text: str) -> list[str]:
        return [token for piece in _PIECE.findall(text) for token in self._merged(piece)]

    def _merged(self, piece: str) -> list[str]:
        """Tokens are numbered in the order in which they were learnt, so the lowest merges first."""
        parts = [self._letters[byte] for byte in piece.encode()]
        while pairs := [
            (self.numbers[pair], i)
            for i in range(len(parts) - 1)
            if (pair := parts[i] + parts[i + 1]) in self.numbers
        ]:
            i = min(pairs)[1]
            parts[i : i + 2] = [parts[i] + parts[i + 1]]
        return parts
