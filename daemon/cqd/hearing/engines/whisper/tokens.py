"""Whisper's byte-pair tokens, from the list of them that comes with every converted model."""

import json
import re
from functools import lru_cache
from pathlib import Path

import numpy as np
from anyascii import anyascii

# Stands for any mark that ends a word.
MARK = "."

_SPLIT = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+")
# The English models have this many tokens. The others have more, and must be told the language.
_ENGLISH_TOKENS = 51_864


def _letters() -> dict[int, str]:
    """Return the character that stands for each byte."""
    visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
    hidden = [byte for byte in range(256) if byte not in visible]
    return {byte: chr(byte) for byte in visible} | {byte: chr(256 + i) for i, byte in enumerate(hidden)}


_LETTERS = _letters()
_BYTES = {letter: byte for byte, letter in _LETTERS.items()}


class Tokens:
    """Raises OSError or ValueError if the model's folder has no usable vocabulary."""

    def __init__(self, folder: Path) -> None:
        if (folder / "vocabulary.json").is_file():
            self._listed: list[str] = list(json.loads((folder / "vocabulary.json").read_bytes()))
        else:
            self._listed = (folder / "vocabulary.txt").read_text("utf-8").removesuffix("\n").split("\n")
        self.piece = lru_cache(4096)(self._piece)
        self.end = self._listed.index("<|endoftext|>")
        self.stops = [self.end, *map(self._listed.index, ".?!")]
        # Its name differs between models, but not its place.
        self.no_speech = self._listed.index("<|notimestamps|>") - 1
        # Figures cannot be checked against the sound: "what's five" becomes "1.5". So they are barred.
        self.bias = np.zeros(len(self._listed), np.float32)
        self.bias[[n for n in range(self.end) if re.search("[0-9$%]", self._listed[n])]] = -1e4

    def opening(self, prompt: str = "") -> list[int]:
        """Return the tokens that come before a transcript, of which `prompt` seems to be the one before."""
        language = ["<|en|>", "<|transcribe|>"] if len(self._listed) > _ENGLISH_TOKENS else []
        before = [self._listed.index("<|startofprev|>"), *self.of(prompt)[0]] if prompt else []
        return [*before, *map(self._listed.index, ["<|startoftranscript|>", *language, "<|notimestamps|>"])]

    def _piece(self, number: int) -> str:
        """Return lower-case letters, after a space if they start a word; or `MARK`; or else nothing."""
        if number >= self.end:
            return ""
        text = bytes(_BYTES.get(letter, 32) for letter in self._listed[number]).decode(errors="replace")
        if re.fullmatch(r"[.,?!:;…-]+", text):
            return MARK
        return anyascii(text).lower() if re.fullmatch(r"( ?[A-Za-zÀ-ÖØ-öø-ž]+|['’][a-z]*)", text) else ""

    def of(self, *texts: str) -> list[tuple[int, ...]]:
        """Return the tokens of each text. The table for that takes 4 MB, and is not kept."""
        numbers = {token: number for number, token in enumerate(self._listed)}
        return [
            tuple(numbers[token] for piece in _SPLIT.findall(text) for token in _merged(piece, numbers))
            for text in texts
        ]


def _merged(piece: str, numbers: dict[str, int]) -> list[str]:
    """Tokens are numbered in the order in which they were learnt, so the lowest merges first."""
    parts = [_LETTERS[byte] for byte in piece.encode()]
    while pairs := [
        (numbers[pair], i) for i in range(len(parts) - 1) if (pair := parts[i] + parts[i + 1]) in numbers
    ]:
        i = min(pairs)[1]
        parts[i : i + 2] = [parts[i] + parts[i + 1]]
    return parts
