"""What the speaker tells the main loop. Times are on the monotonic clock."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SpeechStarted:
    """The first sample of a reply sounds at `at`. Not sent for one stopped before that."""

    ticket: int
    at: float


@dataclass(frozen=True)
class Visemes:
    """More mouth shapes (0 to 6) for a reply, each with the time at which it is heard."""

    ticket: int
    shapes: tuple[tuple[float, int], ...]


@dataclass(frozen=True)
class SpeechEnded:
    """A reply is over. Sent exactly once for every `say`, also after a stop or a failure."""

    ticket: int


SpeechEvent = SpeechStarted | Visemes | SpeechEnded
