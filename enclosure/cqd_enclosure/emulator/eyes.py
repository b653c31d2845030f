"""The two rings of pixels and their animations."""

import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from cqd_enclosure.emulator.numbers import leading_int, unchecked_int
from cqd_enclosure.protocol import BOOT_COLOUR, DARK, FULL_LEVEL, LOOKING, PIXELS, RING, Colour, unpack

_SPIN_STEP = 0.060
_GAUGE_TIME = 3.0
_ALL = range(PIXELS)
_SIDES = {"r": (0,), "l": (RING,)}


class _Frame(NamedTuple):
    """Pixels to light or darken, and the pause that follows."""

    pixels: tuple[int, ...]
    lit: bool
    pause: float


def _lids(side: str, depths: Iterable[int], *, lit: bool, pause: float) -> list[_Frame]:
    """Frames that move the eyelids; depth 0 is the top and bottom, 2 the middle."""
    rings = _SIDES.get(side, (0, RING))
    return [
        _Frame(tuple(ring + at for ring in rings for at in (n, 5 - n, 6 + n, 11 - n)), lit, pause)
        for n in depths
    ]


def _gaze(direction: str, *, lit: bool) -> list[_Frame]:
    """Six frames that darken the rings towards a direction, or light them again."""
    kept = LOOKING[direction]

    def distance(pixel: int) -> int:
        gaps = (abs(pixel - other) for other in kept if other // RING == pixel // RING)
        return min(min(gap, RING - gap) for gap in gaps)

    order = range(1, 7) if lit else range(6, 0, -1)
    return [_Frame(tuple(p for p in _ALL if distance(p) == n), lit, 0.070) for n in order]


class Eyes:
    """`pose` is rest, held, looking or narrowed; `animation` is none, spin, volume or frames."""

    def __init__(self, now: float) -> None:
        self.colour = BOOT_COLOUR
        self.level = FULL_LEVEL
        self.pixels = [DARK] * PIXELS
        self.pose = "held"
        self.animation = "none"
        self.due = math.inf  # when `step` next has work
        self._frames: deque[_Frame] = deque()
        self._final_pose = "rest"
        self._queued: tuple[str, str] | None = None
        self._direction = "u"
        self._spin_start = now
        self._spin_end = math.inf
        self._begin("spin", "b", now)

    @property
    def at_rest(self) -> bool:
        """Whether the firmware repaints the eyes on every pass, which slows everything else."""
        return self.pose == "rest" and self.animation == "none"

    def run(self, command: str, now: float) -> None:
        """Carry out what follows `eyes.`, apart from `level=`."""
        argument = command.partition("=")[2]
        if command.startswith("color="):
            self.colour = unpack(leading_int(argument))
            self.paint()
        elif command.startswith("fill="):
            self._fill(leading_int(argument) % 256, now)
        elif command.startswith("volume="):
            last = leading_int(argument) % 256
            self._light(pixel for pixel in _ALL if pixel % RING <= last)
            self.animation, self.due = "volume", now + _GAUGE_TIME
        elif command.startswith("spin"):
            self._spin(leading_int(argument) if command.startswith("spin=") else None, now)
        elif command.startswith("on"):
            self.paint()
        elif command.startswith("off"):
            self._light(())
            self._stop("held")
        elif command.startswith("set"):
            self._set(command[len("set=") :], now)
        elif command.startswith("reset"):
            self._reset(now)
        for name in ("blink", "narrow", "look", "widen", "unlook"):
            if command.startswith(name):
                # With no "=", the firmware takes the name's first letter for the side.
                self._begin(name, command.removeprefix(name + "=")[:1], now)

    def set_level(self, level: int) -> None:
        """Change the brightness, which paints every pixel."""
        self.level = level
        self.paint()

    def paint(self) -> None:
        """Give every pixel the stored colour, leaving pose and animation alone."""
        self._light(_ALL)

    def step(self, now: float, *, mouth_in_use: bool) -> None:
        """Do the eyes' share of one pass of the firmware's loop."""
        if self.animation == "spin" and self._spin_end == math.inf and mouth_in_use:
            self._reset(now)
        elif now >= self.due:
            if self.animation == "spin":
                self._light(())
                self._stop("held")
            elif self.animation == "volume":
                self._stop(self.pose)
            else:
                self._play(now)
        if self.at_rest:
            self.paint()

    def frame(self, now: float) -> list[Colour]:
        """The pixels before the level is applied. A spin is computed, so it needs no steps."""
        if self.animation != "spin":
            return list(self.pixels)
        steps = self._spin_steps(now)
        lit = range(steps, RING) if steps < RING else (steps % RING,)
        return [self.colour if pixel % RING in lit else DARK for pixel in _ALL]

    def _spin_steps(self, now: float) -> int:
        return max(0, int((now - self._spin_start) / _SPIN_STEP))

    def _light(self, pixels: Iterable[int]) -> None:
        lit = set(pixels)
        self.pixels = [self.colour if pixel in lit else DARK for pixel in _ALL]

    def _stop(self, pose: str) -> None:
        self.pose, self.animation, self.due, self._queued = pose, "none", math.inf, None

    def _fill(self, last: int, now: float) -> None:
        if last == PIXELS - 1:
            self._reset(now)
        else:
            self._light(range(last + 1))
            self._stop("held")

    def _set(self, argument: str, now: float) -> None:
        index_text, colour_text, *_ = (*argument.split(","), "")
        index = unchecked_int(index_text, 8)
        if index < PIXELS:
            self.pixels = self.frame(now)
            self.pixels[index] = unpack(unchecked_int(colour_text, 32))
            self._stop("held")

    def _spin(self, milliseconds: int | None, now: float) -> None:
        if milliseconds is None:
            self._spin_end = math.inf
        else:
            self._spin_end = now + ((milliseconds + 0x8000) % 0x10000 - 0x8000) / 1000
        self._begin("spin", "b", now)

    def _reset(self, now: float) -> None:
        if self.animation != "spin":
            self.paint()
            self._stop("rest")
            return
        self.pixels = self.frame(now)
        first = self._spin_steps(now)
        places = ((first + n) % RING for n in range(RING))
        self._animate([_Frame((at, at + RING), True, _SPIN_STEP) for at in places], "rest", now)

    def _begin(self, name: str, side: str, now: float) -> None:
        undo = {"looking": "unlook", "narrowed": "widen"}.get(self.pose, name)
        if undo != name:
            self._begin(undo, "b", now)
            self._queued = (name, side)
            return
        self.pixels = self.frame(now)
        if name not in ("widen", "unlook"):
            self.paint()
        if name == "spin":
            self._stop("held")
            self.animation, self.due, self._spin_start = "spin", max(now, self._spin_end), now
        elif name == "blink":
            closing = _lids(side, (0, 1, 2), lit=False, pause=0.040)
            self._animate(closing + _lids(side, (2, 1, 0), lit=True, pause=0.040), "rest", now)
        elif name == "narrow":
            self._animate(_lids(side, (0, 1), lit=False, pause=0.140), "narrowed", now)
        elif name == "widen":
            self._animate(_lids(side, (2, 1, 0), lit=True, pause=0.140), "rest", now)
        else:
            # The board draws leftovers for an unknown letter; here, the last direction.
            self._direction = side if side in LOOKING else self._direction
            opening = name == "unlook"
            self._animate(_gaze(self._direction, lit=opening), "rest" if opening else "looking", now)

    def _animate(self, frames: list[_Frame], final_pose: str, now: float) -> None:
        self._stop("held")
        self.animation, self._frames, self._final_pose = "frames", deque(frames), final_pose
        self._play(now)

    def _play(self, now: float) -> None:
        frame = self._frames.popleft()
        for pixel in frame.pixels:
            self.pixels[pixel] = self.colour if frame.lit else DARK
        self.due = now + frame.pause
        if not self._frames:
            queued = self._queued
            self._stop(self._final_pose)
            if queued:
                self._begin(*queued, now)
