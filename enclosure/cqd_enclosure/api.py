"""Mycroft's `enclosure` API, as skills call it."""

import logging
from collections.abc import Callable
from os import PathLike

from cqd_enclosure import art, pictures, wishes
from cqd_enclosure.protocol import FULL_LEVEL, LOOKING, PIXELS, RING, Colour

log = logging.getLogger(__name__)

_LONGEST_SPIN_MS = 32767  # the board counts in 16 bits
_MOST_BLINKS = 10


class Enclosure:
    """Turns each call into a `Wish` for the sink, and returns at once.

    As in Mycroft, `eyes_setpixel`, `eyes_fill` and `eyes_volume` raise ValueError out of range.
    Other numbers are clamped. A picture or direction that makes no sense is logged and skipped,
    so that decoration never costs a skill its answer.
    """

    def __init__(self, sink: Callable[[wishes.Wish], None]) -> None:
        self._sink = sink

    def reset(self) -> None:
        """Open the eyes and clear the mouth."""
        self.eyes_reset()
        self.mouth_reset()

    def system_reset(self) -> None:
        """Restart the board, which is then drawn again."""
        self._sink(wishes.Restart())

    def system_mute(self) -> None:
        """Switch the speaker's amplifier off until `system_unmute`."""
        self._sink(wishes.Mute(True))

    def system_unmute(self) -> None:
        """Switch the speaker's amplifier on."""
        self._sink(wishes.Mute(False))

    def system_blink(self, times: int) -> None:
        """Blink the eyes up to ten times. The firmware's own command would deafen the board."""
        if count := _clamp(times, _MOST_BLINKS):
            self._sink(wishes.EyesBlink("b", count))

    def eyes_on(self) -> None:
        """Light every pixel in the eye colour."""
        self._sink(wishes.EyesMode("on"))

    def eyes_off(self) -> None:
        """Darken both eyes."""
        self._sink(wishes.EyesMode("off"))

    def eyes_reset(self) -> None:
        """End any pose or animation; colour and brightness stay."""
        self.eyes_on()

    def eyes_narrow(self) -> None:
        """Squint."""
        self._sink(wishes.EyesMode("narrow"))

    def eyes_spin(self) -> None:
        """Send one pixel round each ring."""
        self._sink(wishes.EyesMode("spin"))

    def eyes_timed_spin(self, length: float) -> None:
        """Spin for `length` milliseconds, then go dark."""
        self._sink(wishes.EyesTimedSpin(_clamp(length, _LONGEST_SPIN_MS) / 1000))

    def eyes_blink(self, side: str = "b") -> None:
        """Blink side "l" or "r"; anything else blinks both."""
        letter = str(side)[:1].lower()
        self._sink(wishes.EyesBlink(letter if letter in ("l", "r") else "b"))

    def eyes_look(self, side: str) -> None:
        """Look "u"p, "d"own, "l"eft, "r"ight or "c"rossed."""
        letter = str(side)[:1].lower()
        if letter in LOOKING:
            self._sink(wishes.EyesLook(letter))
        else:
            log.warning("eyes_look takes u, d, l, r or c, not %.40r", side)

    def eyes_color(self, r: int = 255, g: int = 255, b: int = 255) -> None:
        """Colour both eyes; each channel is 0 to 255."""
        self._sink(wishes.EyesColour(_colour(r, g, b)))

    def eyes_brightness(self, level: int = FULL_LEVEL) -> None:
        """Set the eyes' brightness, 0 to 30."""
        self._sink(wishes.EyesLevel(_clamp(level, FULL_LEVEL)))

    def eyes_setpixel(self, idx: int, r: int = 255, g: int = 255, b: int = 255) -> None:
        """Colour one pixel: 0 to 11 are the right eye, 12 to 23 the left."""
        _require("idx", idx, PIXELS - 1)
        self._sink(wishes.EyesPixel(int(idx), _colour(r, g, b)))

    def eyes_fill(self, percentage: float) -> None:
        """Use the eyes as one progress meter, 0 to 100."""
        _require("percentage", percentage, 100)
        self._sink(wishes.EyesFill(round((PIXELS - 1) * percentage / 100)))

    def eyes_volume(self, volume: int) -> None:
        """Show a gauge of 0 to 11 on each eye for a moment."""
        _require("volume", volume, RING - 1)
        self._sink(wishes.EyesGauge(int(volume)))

    def mouth_reset(self) -> None:
        """Take the skill's text or picture off the mouth."""
        self._sink(wishes.MouthMode("reset"))

    def mouth_talk(self) -> None:
        """Show a closed mouth, which moves when there is speech."""
        self._sink(wishes.MouthMode("talk"))

    def mouth_think(self) -> None:
        """Play the thinking animation."""
        self._sink(wishes.MouthMode("think"))

    def mouth_listen(self) -> None:
        """Play the listening animation."""
        self._sink(wishes.MouthMode("listen"))

    def mouth_smile(self) -> None:
        """Show a smile."""
        self._sink(wishes.MouthPicture(art.smile()))

    def mouth_text(self, text: object = "") -> None:
        """Show any text: still if it fits in 32 pixels, otherwise page by page."""
        self._sink(wishes.MouthText("" if text is None else str(text)))

    def mouth_display(self, img_code: str = "", x: int = 0, y: int = 0, refresh: bool = True) -> None:
        """Show a picture in the Mark-1's letter code, over the last one unless `refresh`."""
        picture = pictures.decode(str(img_code))
        if picture is None:
            log.warning("mouth_display: %.80r is too short for its stated width", img_code)
        else:
            self._sink(wishes.MouthPicture(picture, int(x), int(y), bool(refresh)))

    def mouth_display_png(
        self,
        path: str | PathLike[str] = "",
        invert: bool = False,
        x: int = 0,
        y: int = 0,
        refresh: bool = True,
        *,
        threshold: int = 70,
        image_absolute_path: str | PathLike[str] = "",
    ) -> None:
        """Show an image's top left 32 x 8, dark pixels lit. Mycroft's name for `path` works too."""
        path = path or image_absolute_path
        try:
            picture = pictures.read_image(path, invert=bool(invert), threshold=threshold)
        except (OSError, ValueError) as error:
            log.warning("mouth_display_png cannot use %r: %s", str(path), error)
        else:
            self._sink(wishes.MouthPicture(picture, int(x), int(y), bool(refresh)))

    def weather_display(self, img_code: int, temp: object) -> None:
        """Show a temperature beside icon 0 to 7, from sun to wind."""
        if img_code not in art.WEATHER_CODES:
            log.warning("weather_display takes an icon from 0 to 7, not %.40r", img_code)
            return
        degrees = f"{temp:z.0f}" if isinstance(temp, float) else str(temp)
        self._sink(wishes.MouthPicture(art.weather(int(img_code), degrees[:8])))

    def activate_mouth_events(self) -> None:
        """Let the mouth follow speech again."""
        self._sink(wishes.MouthEvents(True))

    def deactivate_mouth_events(self) -> None:
        """Keep the mouth from following speech."""
        self._sink(wishes.MouthEvents(False))


def _clamp(value: float, highest: int) -> int:
    return int(min(highest, max(0.0, float(value))))


def _colour(red: int, green: int, blue: int) -> Colour:
    return (_clamp(red, 255), _clamp(green, 255), _clamp(blue, 255))


def _require(name: str, value: float, highest: int) -> None:
    if not 0 <= value <= highest:
        raise ValueError(f"{name} must be from 0 to {highest}, not {value!r}")
