"""A running timer: the time left on the mouth, and its share on the eyes."""

import math

from cqd_enclosure import font
from cqd_enclosure.pictures import BLANK, Columns, paste
from cqd_enclosure.protocol import PIXELS
from cqd_enclosure.wishes import Countdown

_HOUR, _DAY = 3600, 86400
_DIGIT_WIDTH = 4
# The last digit then lies within one tile of the picture, so that most seconds cost one line.
_RIGHT_EDGE = 28


def text(countdown: Countdown, now: float) -> str:
    """As in "9:05", "1H30" and "5D". It is rounded up, so that zero shows only at the end."""
    step = _step(countdown, now)
    left = math.ceil(max(countdown.ends_at - now, 0) / step) * step
    if step == _DAY:
        return f"{left // _DAY}D"
    if step == 60:
        return f"{left // _HOUR}H{left % _HOUR // 60:02}"
    return f"{left // 60}:{left % 60:02}"


def picture(countdown: Countdown, now: float) -> Columns:
    """A picture and not the board's own text, which goes blank for a moment at each change."""
    canvas, x = BLANK, _RIGHT_EDGE
    for character in reversed(text(countdown, now)):
        glyph = font.render(character)
        # Every digit gets the same room, so that the others stand still when one changes.
        x -= _DIGIT_WIDTH if character.isdigit() else len(glyph.columns)
        canvas = paste(canvas, glyph, x, font.TOP)
        x -= 1
    return canvas


def lit_pixels(countdown: Countdown, now: float) -> int:
    share = (countdown.ends_at - now) / max(countdown.length, 1)
    return min(max(math.ceil(share * PIXELS), 1), PIXELS)


def next_change(countdown: Countdown, now: float) -> float:
    if now >= countdown.ends_at:
        return math.inf
    step = _step(countdown, now)
    # A moment past the change, so that rounding cannot show the old time again.
    return now + (countdown.ends_at - now) % step + 0.001


def _step(countdown: Countdown, now: float) -> int:
    left = countdown.ends_at - now
    if left > 4 * _DAY:
        return _DAY
    return 60 if left > _HOUR else 1
