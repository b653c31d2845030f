"""What the listener posts."""

from dataclasses import dataclass

from cqd.conversation.utterance import Utterance


@dataclass(frozen=True)
class Woke:
    """The wake word was heard, and a capture has begun by itself."""

    capture: int


@dataclass(frozen=True)
class Paused:
    """The user has paused, and `utterance` is the whole question unless `Resumed` follows.

    It comes again with `may_reply` once a reply may begin to sound.
    """

    capture: int
    utterance: Utterance
    may_reply: bool


@dataclass(frozen=True)
class Resumed:
    """The user has gone on after a pause."""

    capture: int


@dataclass(frozen=True)
class Captured:
    """A capture is over. `utterance` is None after silence, a false wake or a lost microphone."""

    capture: int
    utterance: Utterance | None


@dataclass(frozen=True)
class Overheard:
    """A bare "stop" or "snooze" was said while an alert rang."""

    order: str


@dataclass(frozen=True)
class SourceEnded:
    """The file that stands in for the microphone is over. Follows its last `Captured`."""


ListenerEvent = Woke | Paused | Resumed | Captured | Overheard | SourceEnded
