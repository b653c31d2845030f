"""The emulated board at one moment."""

from dataclasses import dataclass

from cqd_enclosure.font import text_width
from cqd_enclosure.protocol import FULL_LEVEL, Colour, pack


@dataclass(frozen=True)
class Snapshot:
    """`eyes` and `bitmap` are the frame to draw, in every mode and in the menu."""

    eyes: tuple[Colour, ...]  # 24 values as sent to the LEDs: 0-11 side r, 12-23 side l
    eyes_colour: Colour
    eyes_level: int
    eyes_animation: str  # none, spin or volume
    bitmap: tuple[str, ...]  # 8 rows of 32 characters, top first, "#" lit
    mouth_mode: str
    text: str | None  # in text mode; one character for each byte
    shows_weather: bool
    menu_open: bool
    muted: bool
    moving: bool  # the frame is changing with no change of state, so look again soon
    unsafe_lines: int
    lost_bytes: int

    @property
    def screen_eyes(self) -> tuple[Colour, ...]:
        """The eyes scaled for a screen, on which the LEDs' full level would look black."""

        def scale(value: int) -> int:
            return min(255, value * 255 // FULL_LEVEL)

        return tuple((scale(red), scale(green), scale(blue)) for red, green, blue in self.eyes)

    def to_json(self) -> dict[str, object]:
        """The state as `cqd emulator --json` prints it, which leaves out looping frames."""
        spinning = self.eyes_animation == "spin"
        state: dict[str, object] = {
            "eyes": None if spinning else [f"{pack(pixel):06x}" for pixel in self.eyes],
            "eyes_animation": self.eyes_animation,
            "eyes_colour": f"{pack(self.eyes_colour):06x}",
            "eyes_level": self.eyes_level,
            "mouth_mode": self.mouth_mode,
        }
        if self.text is not None:
            state |= {"text": self.text, "text_width": text_width(self.text)}
        if self.mouth_mode in ("icon", "none") and not (self.shows_weather or self.menu_open):
            state["bitmap"] = list(self.bitmap)
        return state | {
            "menu_open": self.menu_open,
            "muted": self.muted,
            "unsafe_lines": self.unsafe_lines,
            "lost_bytes": self.lost_bytes,
        }
