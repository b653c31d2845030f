"""The faceplate as text. A character cell is two pixels, one above the other, so pixels are square."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from rich.color import Color
from rich.style import Style
from rich.text import Text

from cqd_enclosure.protocol import RING, Colour

MOUTH_WIDTH, MOUTH_HEIGHT = 32, 8
PANEL: Colour = (12, 13, 17)
_UNLIT: Colour = (30, 32, 40)
_MOUTH_LIGHT: Colour = (235, 244, 255)


class Scale(NamedTuple):
    """In pixels: one mouth LED, an eye's diameter, and the gap between an eye and the mouth."""

    led: int
    eye: int
    gap: int

    @property
    def columns(self) -> int:
        return MOUTH_WIDTH * self.led + 2 * (self.eye + self.gap)

    @property
    def rows(self) -> int:
        return self.eye // 2


_SCALES = (Scale(3, 32, 6), Scale(2, 20, 5), Scale(2, 16, 2), Scale(1, 12, 5), Scale(1, 8, 1))


def scale_for(columns: int, rows: int) -> Scale:
    """The largest face that fits, else the smallest."""
    return next((each for each in _SCALES if each.columns <= columns and each.rows <= rows), _SCALES[-1])


def draw(eyes: Sequence[Colour], bitmap: Sequence[str], scale: Scale) -> Text:
    """Side `l` is on the left of the screen, and each ring runs clockwise from its top."""
    gap = [PANEL] * scale.gap
    rows = [
        [
            *_eye_row(eyes[RING:], leds),
            *gap,
            *_mouth_row(bitmap, y, scale),
            *gap,
            *_eye_row(eyes[:RING], leds),
        ]
        for y, leds in enumerate(_ring(scale.eye))
    ]
    lines = (
        Text.assemble(*map(_cell, upper, lower)) for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


@functools.cache
def _ring(diameter: int) -> list[list[int | None]]:
    """For each pixel of an eye's square, the LED that lights it."""
    radius = diameter / 2

    def led(x: float, y: float) -> int | None:
        if not 0.62 * radius <= math.hypot(x, y) <= radius:
            return None
        return int(math.atan2(x, -y) % math.tau / math.tau * RING)

    return [[led(x + 0.5 - radius, y + 0.5 - radius) for x in range(diameter)] for y in range(diameter)]


def _eye_row(ring: Sequence[Colour], leds: Sequence[int | None]) -> list[Colour]:
    return [PANEL if led is None else _glow(ring[led]) for led in leds]


@functools.lru_cache(256)
def _glow(colour: Colour) -> Colour:
    """An LED's value is an amount of light, which a screen shows only after gamma encoding."""
    if not any(colour):
        return _UNLIT
    gain = (max(colour) / 255) ** (1 / 2.2 - 1)
    red, green, blue = (min(255, round(channel * gain)) for channel in colour)
    return red, green, blue


def _mouth_row(bitmap: Sequence[str], y: int, scale: Scale) -> list[Colour]:
    row = (y - (scale.eye - MOUTH_HEIGHT * scale.led) // 2) // scale.led
    if not 0 <= row < MOUTH_HEIGHT:
        return [PANEL] * (MOUTH_WIDTH * scale.led)
    return [_MOUTH_LIGHT if pixel == "#" else _UNLIT for pixel in bitmap[row] for _ in range(scale.led)]


@functools.lru_cache(1024)
def _cell(upper: Colour, lower: Colour) -> tuple[str, Style]:
    """What is lit is always the character's ink, so the face reads without colour too."""
    lit = [colour not in (PANEL, _UNLIT) for colour in (upper, lower)]
    if upper == lower:
        glyph, ink, paper = "█" if lit[0] else " ", upper, upper
    elif lit[1] and not lit[0]:
        glyph, ink, paper = "▄", lower, upper
    else:
        glyph, ink, paper = "▀", upper, lower
    return glyph, Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper))
