"""What the conversation can be doing, and what it can ask of the devices."""

from enum import Enum
from pathlib import Path
from typing import Protocol, TypeVar

from cqd.conversation.ringing import RingPorts

Sound = TypeVar("Sound", contravariant=True)


class Phase(Enum):
    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    SPEAKING = "speaking"
    RINGING = "ringing"
    FINISHING = "finishing"


class Ports(RingPorts, Protocol[Sound]):
    """What the conversation makes happen. Each call returns at once."""

    def show(self, phase: Phase) -> None: ...

    def open_microphone(self) -> int | None:
        """Begin a capture and return its number; None if there is no microphone to listen with."""

    def close_microphone(self) -> None: ...

    def chime(self) -> None: ...

    def think(self, turn: int, question: str | Sound) -> None:
        """Leads to `heard`, `answered` and `speak`, as they apply, and always to `thought`."""

    def cancel(self, turn: int) -> None: ...

    def say(self, ticket: int, text: str) -> None:
        """Leads to `speech_started` and always to `speech_ended`."""

    def play(self, ticket: int, file: Path) -> None:
        """As `say`, for a sound file."""

    def sound_ring(self, ticket: int) -> None:
        """As `say`, for the ring's own sound."""

    def pause(self, turn: int, seconds: float) -> None:
        """Leads to `paused`."""

    def hush(self) -> None: ...

    def flush(self, turn: int) -> None:
        """Leads to `flushed`."""

    def no_reply(self) -> None:
        """The user was given the floor and said nothing."""
