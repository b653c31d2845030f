"""What the faceplate should show: the skills' wishes laid over the daemon's mood.

A wish replaces the one before it for the same part, so nothing queues up. Wishes last through
the reply and `LINGER` seconds more, and a new turn ends them.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from cqd_enclosure import wishes
from cqd_enclosure.driver import countdown
from cqd_enclosure.driver.look import NO_MOUTH, REST, Look, Mouth, Pose
from cqd_enclosure.driver.pages import pages
from cqd_enclosure.pictures import BLANK, paste
from cqd_enclosure.protocol import DARK, FULL_LEVEL, LOOKING, NARROWED, PIXELS, Colour
from cqd_enclosure.wishes import Countdown, Mood

LINGER = 5.0
PAGE_TIME = 1.1  # the board spends the first 0.18 s of it blank
GAUGE_TIME = 2.5  # under the 3 s after which the board may end a gauge by itself
MOOD_COLOURS: dict[Mood, Colour] = {
    Mood.LISTENING: (0, 255, 90),
    Mood.THINKING: (170, 60, 255),
    Mood.RINGING: (0, 170, 255),
    Mood.MUTED: (150, 60, 0),
    Mood.FAULT: (255, 0, 0),
}

_MOOD_MOUTHS = {Mood.LISTENING: Mouth("listen"), Mood.THINKING: Mouth("think")}
_VOICED = (Mood.SPEAKING, Mood.RINGING)
_VISEME_LEAD = 0.03  # the time a viseme takes to reach the display
_MOST_VISEMES = 8192
_SPIN_ROUND = 30.0  # the board's timed spin is limited to 32.7 s
_OFF = Pose("pixels", pixels=(DARK,) * PIXELS)


@dataclass
class _Wished:
    """The wishes that end together."""

    ends_at: float = math.inf
    mouth: Mouth | None = None
    follows_speech: bool = True
    colour: Colour | None = None
    level: int | None = None
    pose: Pose = REST
    blinks: list[str] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)
    turn_page_at: float = math.inf
    unread_until: float = -math.inf  # how long pages not yet seen may delay the end


class Scene:
    """The wanted state. `look` gives it for a moment, and `due` says when it next changes."""

    def __init__(self, colour: Colour) -> None:
        self.colour = colour
        self.mouth_used = False  # whether the board was ever sent anything but a blank mouth
        self.level = FULL_LEVEL
        self.countdown: Countdown | None = None
        self._mood = Mood.IDLE
        self._wished = _Wished()
        self._gauge: Pose | None = None
        self._visemes: list[tuple[float, int]] = []
        self._muted = False
        self._restart_until = -math.inf
        self._cleared = False

    def set_mood(self, mood: Mood, now: float) -> None:
        """Follow the daemon. Listening, thinking or ringing ends the wishes of the turn before."""
        if mood is self._mood:
            return
        self._expire(now)
        if self._mood in _VOICED:
            self._visemes.clear()
        if mood in _MOOD_MOUTHS or mood is Mood.RINGING:
            self.end_wishes()
        elif self._in_turn:
            self._linger(now)
        self._mood = mood

    def set_level(self, level: int) -> None:
        """Adopt the brightness that the user chose, which also replaces a wished one."""
        self.level, self._wished.level = level, None

    def set_colour(self, colour: Colour) -> None:
        """Adopt the user's colour, which also replaces a wished one."""
        self.colour, self._wished.colour = colour, None

    def add_visemes(self, shapes: Iterable[tuple[float, int]]) -> None:
        """Add (time, shape) pairs to the schedule."""
        merged = sorted([*self._visemes, *shapes], key=lambda viseme: viseme[0])
        self._visemes = merged[:_MOST_VISEMES]

    def show_gauge(self, last: int, now: float) -> None:
        """Light pixels 0 to `last` of each ring for a moment, over anything else."""
        self._gauge = Pose("volume", str(last), now + GAUGE_TIME)

    def wish(self, wish: wishes.Wish, now: float) -> None:
        """Take a skill's wish."""
        self._expire(now)
        match wish:
            case wishes.Mute(muted):
                self._muted = muted
            case wishes.Restart():
                self._restart_until = now + LINGER
            case wishes.EyesGauge(last):
                self.show_gauge(last, now)
            case wishes.EyesLevel(level):
                self._wished.level = level
            case wishes.EyesColour(colour):
                # On the board a new colour paints over every pose but a spin.
                self._wished.colour = colour
                if self._wished.pose.name != "spin":
                    self._wished.pose = REST
            case wishes.MouthEvents(active):
                self._wished.follows_speech = active
            case wishes.MouthText() | wishes.MouthPicture() | wishes.MouthMode():
                self._wish_mouth(wish, now)
            case _:
                self._wished.pose, self._gauge = self._wished_pose(wish, now), None
        self._linger(now)

    def end_wishes(self) -> None:
        """Go back to showing the mood alone."""
        self._wished = _Wished()

    def clear(self) -> None:
        """From now on want a blank mouth, dark eyes and a working speaker."""
        self._cleared = True

    def look(self, now: float) -> Look:
        """What should show now."""
        if self._cleared:
            return Look(NO_MOUTH, _OFF, self.colour, self.level, muted=False)
        self._expire(now)
        wished, mouth = self._wished, self._mouth(now)
        pose = self._gauge or wished.pose
        if timer := self._counting:
            if mouth == NO_MOUTH and wished.follows_speech:
                mouth = Mouth("icon", columns=countdown.picture(timer, now))
            if pose == REST and wished.colour is None:
                pose = _filled(countdown.lit_pixels(timer, now))
        if pose == Pose("spin") and (mouth != NO_MOUTH or self._mood in _VOICED):
            # Only a timed spin survives a mouth that is in use.
            pose = Pose("spin", until=(now // _SPIN_ROUND + 1) * _SPIN_ROUND)
        return Look(
            mouth=mouth,
            pose=pose,
            colour=wished.colour or MOOD_COLOURS.get(self._mood, self.colour),
            level=self.level if wished.level is None else wished.level,
            muted=self._muted and self._mood is not Mood.RINGING,
            blink=wished.blinks[0] if wished.blinks else None,
            restart=now < self._restart_until,
        )

    def due(self, now: float) -> float:
        """When the look next changes by itself."""
        wished = self._wished
        times = [wished.turn_page_at, self._ends_at(), wished.pose.until or math.inf]
        if self._gauge:
            times.append(self._gauge.until or math.inf)
        if wished.pose.name == "spin":
            times.append((now // _SPIN_ROUND + 1) * _SPIN_ROUND)
        if timer := self._counting:
            times.append(countdown.next_change(timer, now))
        if self._mood in _VOICED:
            times += [at - _VISEME_LEAD for at, _ in self._visemes[:2]]
        return min((time for time in times if time > now), default=math.inf)

    def has_unread_pages(self, now: float) -> bool:
        """Whether a long text has yet to be shown to its end."""
        self._expire(now)
        return now < self._wished.unread_until

    def shown(self, mouth: Mouth | None, now: float) -> None:
        """Note what the board displays. A page's time starts only then, so none is skipped."""
        wished = self._wished
        if len(wished.pages) > 1 and mouth == wished.mouth and wished.turn_page_at == math.inf:
            wished.turn_page_at = now + PAGE_TIME

    def sent(self, line: str) -> None:
        """Note that a line has gone out, so that a blink or a restart happens only once."""
        self.mouth_used |= line.startswith("mouth.") and line != "mouth.reset"
        if line.startswith("eyes.blink"):
            del self._wished.blinks[:1]
        elif line == "system.reset":
            self._restart_until = -math.inf

    @property
    def _counting(self) -> Countdown | None:
        return self.countdown if self._mood in (Mood.IDLE, Mood.MUTED) else None

    @property
    def _in_turn(self) -> bool:
        return self._mood in (Mood.THINKING, Mood.SPEAKING)

    def _linger(self, now: float) -> None:
        spin_end = self._wished.pose.until or now
        self._wished.ends_at = max(now + LINGER, spin_end)

    def _ends_at(self) -> float:
        return math.inf if self._in_turn else max(self._wished.ends_at, self._wished.unread_until)

    def _expire(self, now: float) -> None:
        wished = self._wished
        if wished.mouth and now >= wished.turn_page_at:
            page = (wished.mouth.page + 1) % len(wished.pages)
            wished.mouth, wished.turn_page_at = Mouth("text", wished.pages[page], page), math.inf
            if page == 0:
                wished.unread_until = -math.inf
        if now >= (wished.pose.until or math.inf):
            wished.pose = _OFF
        if now >= self._ends_at():
            self.end_wishes()
        if self._gauge and now >= (self._gauge.until or math.inf):
            self._gauge = None

    def _mouth(self, now: float) -> Mouth:
        wished = self._wished
        # Everything before the viseme of this moment is stale.
        started = bisect_right(self._visemes, now, key=lambda viseme: viseme[0] - _VISEME_LEAD)
        del self._visemes[: max(0, started - 1)]
        if not wished.follows_speech or (wished.mouth and wished.mouth.mode != "talk"):
            return wished.mouth or NO_MOUTH
        if started and self._mood in _VOICED:
            return Mouth("viseme", str(min(max(int(self._visemes[0][1]), 0), 6)))
        return wished.mouth or _MOOD_MOUTHS.get(self._mood, NO_MOUTH)

    def _wish_mouth(self, wish: wishes.Wish, now: float) -> None:
        wished = self._wished
        texts = pages(wish.text) if isinstance(wish, wishes.MouthText) else []
        if texts and texts == wished.pages:
            return  # a skill that repeats its text must not hold it on the first page
        wished.pages, wished.turn_page_at = texts, math.inf
        wished.unread_until = now + 2 * PAGE_TIME * len(texts) if len(texts) > 1 else -math.inf
        match wish:
            case wishes.MouthPicture(picture, x, y, clear):
                canvas = wished.mouth.columns if wished.mouth and not clear else BLANK
                wished.mouth = Mouth("icon", columns=paste(canvas, picture, x, y))
            case wishes.MouthMode(mode):
                wished.mouth = None if mode == "reset" else Mouth(mode)
            case _:
                wished.mouth = Mouth("text", texts[0])

    def _wished_pose(self, wish: wishes.Wish, now: float) -> Pose:
        match wish:
            case wishes.EyesMode(mode):
                return {"on": REST, "off": _OFF}.get(mode, Pose(mode))
            case wishes.EyesLook(direction):
                return Pose("look", direction)
            case wishes.EyesTimedSpin(seconds):
                return Pose("spin", until=now + seconds) if seconds else _OFF
            case wishes.EyesFill(last):
                return _filled(last + 1)
            case wishes.EyesPixel(index, colour):
                still = _as_pixels(self._wished.pose)
                pixels = (*still.pixels[:index], colour, *still.pixels[index + 1 :])
                return replace(still, pixels=pixels)
            case wishes.EyesBlink(side, times):
                self._wished.blinks = [side] * times
                return REST
        raise TypeError(f"not a wish that the faceplate knows: {wish!r}")


def _lit(pixels: Iterable[int]) -> Pose:
    lit = set(pixels)
    return Pose("pixels", pixels=tuple(None if pixel in lit else DARK for pixel in range(PIXELS)))


def _filled(count: int) -> Pose:
    return _lit(range(count)) if count < PIXELS else REST


def _as_pixels(pose: Pose) -> Pose:
    """The still picture that a pose leaves, for single pixels to go on."""
    if pose.name == "pixels":
        return pose
    if pose.name == "look":
        return _lit(LOOKING[pose.value])
    return {"narrow": _lit(NARROWED), "spin": _OFF}.get(pose.name) or _lit(range(PIXELS))
