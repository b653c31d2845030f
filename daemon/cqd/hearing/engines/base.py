"""The streaming interface that every recogniser has."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from cqd.hearing.expectations import Hints


class EngineError(Exception):
    """A recogniser cannot be used. The message says how to fix it."""


@dataclass(frozen=True)
class Guess:
    """Lower-case words, with `text.UNKNOWN` for one that was not known, and the chance that they are right.

    A `weighed` guess is open, and has taken the first opinion into account already. A `forced` one
    could hold only listed words, so its confidence says nothing of the others.

    The odds of any guess are multiplied by up to `known_gain` if it reads like a known question. The
    default is a cautious one, for an engine that has not been measured.
    """

    text: str
    confidence: float
    primed: bool = False
    weighed: bool = False
    forced: bool = False
    known_gain: float = 7.4


def shares(scores: Mapping[str, float]) -> dict[str, float]:
    """Turn log odds into probabilities that add up to 1, the highest first."""
    best = max(scores.values(), default=0)
    odds = {text: math.exp(scores[text] - best) for text in sorted(scores, key=lambda text: -scores[text])}
    total = sum(odds.values())
    return {text: each / total for text, each in odds.items()}


class Stream(Protocol):
    """The decoding of one utterance. Opening another abandons it."""

    def feed(self, pcm: bytes) -> None: ...

    def guesses(self) -> list[Guess]:
        """Return the transcripts so far, best first. More sound may follow.

        It may cost a whole decode, so ask only at a pause. Asking again is free until more is fed.
        """


class Recogniser(Protocol):
    """`stream` is used by one thread at a time. The other methods may run beside it."""

    name: str

    def prime(self, hints: Hints) -> None:
        """Make later streams expect what the skills expect."""

    def stream(self) -> Stream: ...

    def decode(self, pcm: bytes, first: Sequence[Guess] = ()) -> list[Guess]:
        """Decode a whole utterance with an open vocabulary. `first` is what a stream made of it."""


class BatchStream:
    """A stream over an engine that needs the whole utterance."""

    def __init__(self, decode: Callable[[bytes], list[Guess]]) -> None:
        self._decode = decode
        self._pcm = bytearray()
        self._guesses: list[Guess] | None = None

    def feed(self, pcm: bytes) -> None:
        self._pcm += pcm
        self._guesses = None

    def guesses(self) -> list[Guess]:
        if self._guesses is None:
            self._guesses = self._decode(bytes(self._pcm))
        return self._guesses
