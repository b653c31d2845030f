"""The next line that brings the board closer to the wanted look."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cqd_enclosure.driver.look import NO_MOUTH, REST, Look, Mouth, Pose
from cqd_enclosure.pictures import BLANK, WIDTH, encode
from cqd_enclosure.protocol import DARK, PIXELS, Colour, pack

_TILE = 8  # columns in a line of 39 bytes
_HELD = Pose("pixels")
_SPIN = Pose("spin")


@dataclass(frozen=True)
class Known:
    """What the board is known to hold; None is unknown."""

    mouth: Mouth | None = None
    pose: Pose | None = None
    pixels: tuple[Colour, ...] | None = None  # known only while no animation can be running
    colour: Colour | None = None
    level: int | None = None
    muted: bool | None = None


class Step(NamedTuple):
    """A line, and what is known once it has been echoed."""

    line: str
    after: Known


def system_step(known: Known, look: Look) -> Step | None:
    """A restart, or the amplifier."""
    if look.restart:
        return Step("system.reset", Known())
    if known.muted != look.muted:
        line = "system.mute" if look.muted else "system.unmute"
        return Step(line, replace(known, muted=look.muted))
    return None


def mouth_step(known: Known, look: Look) -> Step | None:
    """The next line for the mouth, or None when it is right."""
    have, want = known.mouth, look.mouth
    if have == want:
        return None
    blocks_visemes = have is None or have.mode in ("text", "icon")
    if want == NO_MOUTH or (want.mode == "viseme" and blocks_visemes):
        return Step("mouth.reset", replace(known, mouth=NO_MOUTH))
    if want.mode == "icon":
        line, want = _tile(have, want)
    elif want.mode in ("text", "viseme"):
        line = f"mouth.{want.mode}={want.value}"
    else:
        line = f"mouth.{want.mode}"
    # Any use of the mouth ends an untimed spin.
    return Step(line, replace(known, mouth=want, pose=None if known.pose == _SPIN else known.pose))


def _tile(have: Mouth | None, want: Mouth) -> tuple[str, Mouth]:
    """The line for the first tile that differs, and the mouth that it leaves."""
    shown = have.columns if have and have.mode == "icon" else None
    old, new = shown or BLANK, want.columns
    x = next((x for x in range(0, WIDTH, _TILE) if old[x : x + _TILE] != new[x : x + _TILE]), 0)
    tile = new[x : x + _TILE]
    line = f"mouth.icon=x={x},cP={int(shown is None)},{encode(tile)}"
    return line, Mouth("icon", columns=old[:x] + tile + old[x + _TILE :])


def eyes_step(known: Known, look: Look, now: float) -> Step | None:
    """The next line for the eyes, or None when they are right.

    Colour and level come first, because they paint over a pose.
    """
    if known.colour != look.colour:
        return Step(f"eyes.color={pack(look.colour)}", _painted(replace(known, colour=look.colour)))
    if known.level != look.level:
        return Step(f"eyes.level={look.level}", _painted(replace(known, level=look.level)))
    if look.blink is None and look.pose.name == "pixels":
        return _pixel_step(known, look)
    if look.blink is None and known.pose == look.pose:
        return None
    # Animations start from rest. From elsewhere the board would first play one of its own.
    moves_gauge = known.pose and known.pose.name == look.pose.name == "volume" and not look.blink
    if known.pose != REST and not moves_gauge:
        return Step("eyes.reset", replace(known, pose=REST, pixels=None))
    if look.blink:
        return Step(f"eyes.blink={look.blink}", replace(known, pixels=None))
    if look.pose == _SPIN and known.mouth != NO_MOUTH:
        return None  # it would stop at once, so the mouth's line goes first
    return Step(_pose_line(look.pose, now), replace(known, pose=look.pose, pixels=None))


def _painted(known: Known) -> Known:
    keeps_pose = known.pose is not None and known.pose.survives_paint
    return replace(known, pose=known.pose if keeps_pose else None, pixels=None)


def _pose_line(pose: Pose, now: float) -> str:
    if pose.name == "spin":
        if pose.until is None:
            return "eyes.spin"
        return f"eyes.spin={max(0, round((pose.until - now) * 1000))}"
    return f"eyes.{pose.name}={pose.value or 'b'}"


def _pixel_step(known: Known, look: Look) -> Step | None:
    """Set the next wrong pixel, unless starting from a fill or from dark takes fewer lines."""
    want = tuple(look.colour if pixel is None else pixel for pixel in look.pose.pixels)
    if known.pixels == want:
        return None
    if known.pose not in (REST, _HELD):
        return Step("eyes.reset", replace(known, pose=REST, pixels=None))

    def wrong(pixels: tuple[Colour, ...]) -> list[int]:
        return [index for index in range(PIXELS) if pixels[index] != want[index]]

    fills = [(look.colour,) * lit + (DARK,) * (PIXELS - lit) for lit in range(PIXELS + 1)]
    lit = min(range(PIXELS + 1), key=lambda lit: len(wrong(fills[lit])))
    if known.pixels is None or len(wrong(fills[lit])) + 1 < len(wrong(known.pixels)):
        if lit == PIXELS:
            return Step("eyes.on", replace(known, pixels=fills[lit]))
        line = f"eyes.fill={lit - 1}" if lit else "eyes.off"
        return Step(line, replace(known, pose=_HELD, pixels=fills[lit]))
    index = wrong(known.pixels)[0]
    pixels = (*known.pixels[:index], want[index], *known.pixels[index + 1 :])
    return Step(f"eyes.set={index},{pack(want[index])}", replace(known, pose=_HELD, pixels=pixels))
