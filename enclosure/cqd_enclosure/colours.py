"""Eye colours by name."""

import re

from cqd_enclosure.protocol import BOOT_COLOUR, Colour

# Chosen for LEDs, on which the screen's values for these names look dim or washed out.
_FOR_LEDS: dict[str, Colour] = {
    "default": BOOT_COLOUR,
    "normal": BOOT_COLOUR,
    "amber": (255, 160, 0),
    "green": (0, 255, 0),
    "lilac": (200, 140, 255),
    "mint": (80, 255, 170),
    "orange": (255, 100, 0),
    "peach": (255, 170, 120),
    "pink": (255, 80, 150),
    "purple": (150, 0, 255),
    "rose": (255, 0, 110),
    "scarlet": (255, 30, 0),
    "lightblue": (100, 180, 255),
    "warmwhite": (255, 200, 130),
}
# A shade moves each channel part of the way to white or black.
_SHADES = {"light": (255, 0.4), "pale": (255, 0.6), "dark": (0, 0.55), "deep": (0, 0.3)}


def parse_colour(text: str) -> Colour | None:
    """The colour meant by `#rrggbb`, `#rgb` or a name such as "light blue"; None if unknown.

    Names are those of CSS and a few more, after an optional light, pale, dark, deep or bright.
    """
    text = text.strip().lower()
    if digits := re.fullmatch(r"#([0-9a-f]{3}|[0-9a-f]{6})", text):
        code = digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1])
        red, green, blue = bytes.fromhex(code)
        return (red, green, blue)
    name = re.sub(r"[\s_-]+", "", text)
    return _named(name) or _shaded(name)


def _named(name: str) -> Colour | None:
    if name in _FOR_LEDS:
        return _FOR_LEDS[name]
    from PIL import ImageColor

    if name not in ImageColor.colormap:
        return None
    channels = ImageColor.getrgb(name)
    return (channels[0], channels[1], channels[2])


def _shaded(name: str) -> Colour | None:
    if name.startswith("bright"):
        return _named(name.removeprefix("bright"))
    for shade, (towards, part) in _SHADES.items():
        if name.startswith(shade) and (base := _named(name.removeprefix(shade))):
            red, green, blue = (round(value + (towards - value) * part) for value in base)
            return (red, green, blue)
    return None
