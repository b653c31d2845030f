"""What the daemon and its skills want the faceplate to show, as immutable values."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from cqd_enclosure.pictures import Picture
from cqd_enclosure.protocol import Colour


class Mood(Enum):
    """What the daemon is doing. It shows wherever no skill has a wish."""

    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    SPEAKING = "speaking"
    RINGING = "ringing"
    MUTED = "muted"
    FAULT = "fault"


@dataclass(frozen=True)
class Countdown:
    """A timer of `length` seconds that ends at a monotonic time. It shows while the daemon is at rest."""

    ends_at: float
    length: float


@dataclass(frozen=True)
class Wish:
    """One call of the enclosure API, with its arguments checked."""


@dataclass(frozen=True)
class MouthText(Wish):
    """Text for the mouth, exactly as the skill gave it."""

    text: str


@dataclass(frozen=True)
class MouthPicture(Wish):
    """A picture at an offset, on a cleared mouth or over the picture wished before."""

    picture: Picture
    x: int = 0
    y: int = 0
    clear: bool = True


@dataclass(frozen=True)
class MouthMode(Wish):
    """One of the board's own mouths; "reset" hands the mouth back to the daemon."""

    mode: Literal["reset", "talk", "listen", "think"]


@dataclass(frozen=True)
class MouthEvents(Wish):
    """Whether the mouth follows listening, thinking and speech."""

    active: bool


@dataclass(frozen=True)
class EyesColour(Wish):
    """The colour of both eyes."""

    colour: Colour


@dataclass(frozen=True)
class EyesLevel(Wish):
    """Brightness, 0 to 30."""

    level: int


@dataclass(frozen=True)
class EyesMode(Wish):
    """A pose of both eyes."""

    mode: Literal["on", "off", "narrow", "spin"]


@dataclass(frozen=True)
class EyesLook(Wish):
    """A direction: u, d, l, r, or c for crossed."""

    direction: str


@dataclass(frozen=True)
class EyesBlink(Wish):
    """Blinks of side l, r or b (both)."""

    side: str
    times: int = 1


@dataclass(frozen=True)
class EyesTimedSpin(Wish):
    """A spin that ends with dark eyes."""

    seconds: float


@dataclass(frozen=True)
class EyesPixel(Wish):
    """One of the 24 pixels in a colour of its own."""

    index: int
    colour: Colour


@dataclass(frozen=True)
class EyesFill(Wish):
    """Pixels 0 to `last` lit and the rest dark."""

    last: int


@dataclass(frozen=True)
class EyesGauge(Wish):
    """Pixels 0 to `last` of each ring lit, for a moment."""

    last: int


@dataclass(frozen=True)
class Mute(Wish):
    """The speaker's amplifier off or on."""

    muted: bool


@dataclass(frozen=True)
class Restart(Wish):
    """A restart of the board's firmware."""
