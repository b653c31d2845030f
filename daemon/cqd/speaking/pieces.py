"""Cuts a reply into the pieces that a voice says one at a time.

A piece's length sets the wait before it sounds and the memory that it takes. So the first is
short, and later ones grow only as the speech before them buys time.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

FIRST_LENGTH = 56
LONGEST = 130
_SHORTEST = 10  # A cut leaves at least this many characters on each side.

_SENTENCE_PAUSE, _CLAUSE_PAUSE, _PHRASE_PAUSE = 0.3, 0.14, 0.03

_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "Mt", "Jr", "Sr", "Prof", "vs")
_NOT_SHORT = "".join(rf"(?<!\b{word}\.)" for word in (*_ABBREVIATIONS, r"[^\W\d]"))
_SENTENCE_END = re.compile(rf"(?<=[.!?]){_NOT_SHORT}[\"'”’)]* ")
# Where to cut a long sentence, best first. Each match ends where the next piece starts.
_CUTS = (
    (re.compile(r"[,;:—–][\"'”’)]* "), _CLAUSE_PAUSE),
    (
        re.compile(r"(?<!hundred)(?<!thousand) (?=(?:and|but|or|which|who|that|because|when|while) )"),
        _PHRASE_PAUSE,
    ),
    (re.compile(r" (?=(?:is|are|was|were|in|on|at|by|for|from|with|about|between|to) )"), _PHRASE_PAUSE),
    (re.compile(" "), _PHRASE_PAUSE),
)


@dataclass(frozen=True)
class Piece:
    """`pause` is the silence to follow it, in seconds."""

    text: str
    pause: float


def plain(text: str) -> str:
    """Blank what a voice would obey: [[phonemes]], <markup> and control characters."""
    kept = (" " if c in "[]<>" or unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join("".join(kept).split())


def pieces(text: str) -> Iterator[Piece]:
    """Yield the pieces of a text in its spoken form. All are plain, and the last has no pause."""
    text, start = plain(text), 0
    while start < len(text):
        limit = min(LONGEST, max(FIRST_LENGTH, 2 * start))
        end, pause = _cut(text, start, limit)
        words = text[start:end].strip()
        if pause == _PHRASE_PAUSE:
            words += ","  # Keeps the pitch up, as the sentence goes on.
        if any(c.isalnum() for c in words):
            yield Piece(words, pause if end < len(text) else 0.0)
        start = end


def _cut(text: str, start: int, limit: int) -> tuple[int, float]:
    reach = start + limit + _SHORTEST
    if sentence := _SENTENCE_END.search(text, start + 1, reach + 1):
        return sentence.end(), _SENTENCE_PAUSE
    if len(text) <= reach:
        return len(text), 0.0
    for pattern, pause in _CUTS:
        ends = [match.end() for match in pattern.finditer(text, start + _SHORTEST, reach)]
        if ends := [end for end in ends if end <= start + limit]:
            return ends[-1], pause
    return start + limit, _PHRASE_PAUSE
