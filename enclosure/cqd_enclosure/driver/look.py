"""A whole state of the faceplate, in the terms that the driver compares."""

from dataclasses import dataclass

from cqd_enclosure.pictures import BLANK, Columns
from cqd_enclosure.protocol import Colour


@dataclass(frozen=True)
class Mouth:
    """A mode of the board, with its text, viseme or picture."""

    mode: str
    value: str = ""
    page: int = 0  # tells a page from an equal one before it
    columns: Columns = BLANK


@dataclass(frozen=True)
class Pose:
    """What the eyes do: rest, narrow, look, spin, volume or pixels."""

    name: str
    value: str = ""
    until: float | None = None  # when a timed spin or a gauge ends
    pixels: tuple[Colour | None, ...] = ()  # None stands for the eye colour

    @property
    def survives_paint(self) -> bool:
        """Whether it goes on after the board gives every pixel the eye colour."""
        return self.name in ("rest", "spin")


NO_MOUTH = Mouth("none")
REST = Pose("rest")


@dataclass(frozen=True)
class Look:
    """Everything that should show at one moment."""

    mouth: Mouth
    pose: Pose
    colour: Colour
    level: int
    muted: bool
    blink: str | None = None  # the side of a blink that is still owed
    restart: bool = False
