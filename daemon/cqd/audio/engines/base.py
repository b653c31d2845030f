"""The streaming interface that every recogniser has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from cqd.audio.events import Hints


class EngineError(Exception):
    """A recogniser cannot be used. The message says how to fix it."""


@dataclass(frozen=True)
class Guess:
    """Lower-case words, with `text.UNKNOWN` for one that was not known, and a confidence from 0 to 1.

    A `weighed` guess is open, and has been weighed against a primed reading already.
    """

    text: str
    confidence: float
    primed: bool = False
    weighed: bool = False


class Stream(Protocol):
    """The decoding of one utterance. Opening another abandons it."""

    def feed(self, pcm: bytes) -> None: ...

    def partial(self) -> str:
        """Return the words so far. It may cost a whole decode, so ask only at a pause."""

    def finish(self) -> list[Guess]:
        """Return the alternatives, best first."""


class Recogniser(Protocol):
    """`stream` is used by one thread at a time. The other methods may run beside it."""

    name: str

    def prime(self, hints: Hints) -> None:
        """Make later streams expect what the skills expect."""

    def stream(self) -> Stream: ...

    def decode(self, pcm: bytes) -> list[Guess]:
        """Decode a whole utterance with an open vocabulary, and with more care than a stream."""


class BatchStream:
    """A stream over an engine that needs the whole utterance. `finish` reuses what `partial` decoded."""

    def __init__(self, decode: Callable[[bytes], list[Guess]]) -> None:
        self._decode = decode
        self._pcm = bytearray()
        self._guesses: list[Guess] | None = None

    def feed(self, pcm: bytes) -> None:
        self._pcm += pcm
        self._guesses = None

    def partial(self) -> str:
        guesses = self.finish()
        return guesses[0].text if guesses else ""

    def finish(self) -> list[Guess]:
        if self._guesses is None:
            self._guesses = self._decode(bytes(self._pcm))
        return self._guesses
