"""Takes the speaker's sound out of the microphone's.

The clock tells only roughly when a stretch of played sound comes back, as each device has buffers of
its own. So every stretch is looked for in the recording, and Speex gets the two lined up.
"""

import logging
import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from cqd.audio.pcm import FRAME, FRAME_BYTES, RATE, Samples, count_frames, decibels, to_samples
from cqd.audio.playback import Playback, Stretch
from cqd.audio.speex import Speex
from cqd.hearing import alignment

log = logging.getLogger(__name__)

_SIZE = FRAME_BYTES // 2
# In samples: how much sooner and later than by the clock an echo may come.
_SOONEST, _LATEST = round(0.15 * RATE), round(0.6 * RATE)
# A shorter stretch is the chime, whose two pure notes cannot be lined up.
_SHORTEST = round(0.2 * RATE)
# Speex gets the played sound this many samples early, since it can only learn what follows it.
_LEAD = 96
# A stretch is looked for in this many frames: often at first, and then now and again.
_COMPARED, _OFTEN, _SELDOM = count_frames(1.0), 2, count_frames(0.4)
# A busy machine makes gaps in the sound. So when so many frames leak, the latest few are looked at anew.
_SLIPPED, _AFTER_SLIP = 3, count_frames(0.2)
# The least score of a fit, and the least number of the stretch's samples that it must rest on.
_FITS, _LEAST_OVERLAP = 0.25, round(0.12 * RATE)
# Where an echo is expected, frames wait this long for it to be found.
_MOST_HELD = count_frames(0.5)
# To learn sooner, a new filter goes over the last second again: at so many looks, and so often at each.
_LESSONS, _REHEARSALS = 6, 3
# A frame that Speex leaves this many decibels under the loudest recent one is only a trace of echo.
_TRACE, _RECENT = 20.0, count_frames(0.2)
# A reply's opening is taken for silence if few of its frames are this much louder than the room was.
_OPENING, _LOUDER, _FEW = count_frames(1.0), 6.0, 2
_INAUDIBLE = -65.0


@dataclass(frozen=True)
class Cleaned:
    """A frame from the microphone. `only_echo` says that what is left in it is the speaker's."""

    frame: bytes
    only_echo: bool = False


@dataclass
class _Search:
    """A stretch, and the microphone's sample at which it starts: `expected` by the clock, and as `found`."""

    stretch: Stretch
    expected: int
    room_level: float
    found: float | None = None
    found_at: int = 0  # Frames before this one may have had another delay.
    frames: int = 0
    passed: int = 0
    leaks: int = 0
    uncancelled: int = 0  # Loud frames in a row that Speex made no quieter.
    levels: deque[float] = field(default_factory=lambda: deque(maxlen=_RECENT))


class EchoCanceller:
    """For the microphone's thread. With no `speex`, or no echo, frames pass unchanged.

    `hears_past_speaker` says that the opening of the last reply left no sound that could be taken for
    the user's: there was no echo, or it was cancelled.
    """

    def __init__(self, playback: Playback, speex: Speex | None) -> None:
        self.hears_past_speaker = False
        self._playback = playback
        self._speex = speex
        self._count = 0
        self._history: deque[bytes] = deque(maxlen=_COMPARED)
        self._origins: deque[float] = deque(maxlen=_COMPARED)
        self._held = 0
        self._search: _Search | None = None
        self._expects_echo = False
        self._lessons = 0

    def clean(self, frame: bytes) -> list[Cleaned]:
        """Take the next frame, and return those that are ready. None is lost, but some may come late."""
        self._count += 1
        self._history.append(frame)
        self._origins.append(self._playback.clock() - self._count * FRAME)
        self._held += 1
        search = self._follow()
        if search is None:
            return [Cleaned(each) for _, each in self._release()]
        search.frames += 1
        if self._speex and search.frames % self._interval(search) == 0:
            self._line_up(search, search.frames + 2 - search.found_at)
            self._rehearse(search, self._speex)
        elif search.uncancelled >= _SLIPPED and search.frames % _OFTEN == 0:
            self._line_up(search, _AFTER_SLIP)
        if search.found is None and self._expects_echo:
            if search.frames < _MOST_HELD and self._held < _MOST_HELD:
                return []
            self._expects_echo = False
        return [self._cancel(search, number, each) for number, each in self._release()]

    def _follow(self) -> _Search | None:
        """Return the search for the stretch that may be sounding in the latest frame."""
        # Frames come in batches. The one that came soonest tells best when the recording began.
        origin = min(self._origins)
        stretch = self._playback.latest(origin + self._count * FRAME)
        if stretch is None or stretch.length < _SHORTEST:
            return None
        if self._search is None or self._search.stretch is not stretch:
            expected = round((stretch.began - origin) * RATE)
            # The frames just before a reply are a pause, so they give the level of the room.
            levels = sorted(map(decibels, list(self._history)[-_RECENT:]))
            self._search = _Search(stretch, expected, levels[len(levels) // 2])
        over = self._count * _SIZE > self._search.expected + stretch.length + _LATEST
        return None if over else self._search

    def _interval(self, search: _Search) -> int:
        return _OFTEN if search.found is None and search.frames <= _COMPARED else _SELDOM

    def _line_up(self, search: _Search, count: int) -> None:
        frames = self._latest(count)
        recorded = to_samples(b"".join(frame for _, frame in frames))
        latest = search.expected + _LATEST
        played = search.stretch.samples(frames[0][0] * _SIZE - latest, len(recorded) + _SOONEST + _LATEST)
        fit = alignment.fit(recorded, played)
        start, score = latest - fit.best, fit.score(fit.best)
        if score < _FITS or self._count * _SIZE - start < _LEAST_OVERLAP:
            return
        # A room has several echoes of like strength, and each move costs what the filter has learnt.
        if search.found is not None and fit.score(latest - search.found) > score / 2:
            return
        log.debug("the echo comes %.1f ms late (fit %.2f)", (start - search.expected) * 1000 / RATE, score)
        if search.found is not None:
            search.found_at = search.frames - _AFTER_SLIP
        search.found, search.uncancelled, self._expects_echo = start, 0, True

    def _rehearse(self, search: _Search, speex: Speex) -> None:
        if search.found is None or self._lessons >= _LESSONS:
            return
        frames = self._latest(search.frames + 2 - search.found_at)
        played = [_played(search.stretch, number * _SIZE - search.found) for number, _ in frames]
        if self._lessons == 0:
            # Most of an echo comes straight from the speaker, so its strength is a good start.
            recorded = to_samples(b"".join(frame for _, frame in frames))
            direct = np.concatenate(played)[:-_LEAD]
            speex.expect(float(direct.dot(recorded[_LEAD:]) / (direct.dot(direct) + 1e-9)), _LEAD)
        self._lessons += 1
        for (_, frame), samples in list(zip(frames, played, strict=True))[: -self._held] * _REHEARSALS:
            speex.cancel(frame, samples)

    def _cancel(self, search: _Search, number: int, frame: bytes) -> Cleaned:
        level = left = decibels(frame)
        search.levels.append(level)
        only_echo = False
        if self._speex and search.found is not None:
            cancelled = self._speex.cancel(frame, _played(search.stretch, number * _SIZE - search.found))
            # A filter that is wrong adds sound, and then the microphone's own frame is better.
            if (quieter := decibels(cancelled)) < level + 1:
                frame, left = cancelled, quieter
            only_echo = left < level - 3 and left < max(search.levels) - _TRACE
            stuck = left > max(level - 3, search.room_level + _LOUDER, _INAUDIBLE)
            search.uncancelled = search.uncancelled + 1 if stuck else 0
        search.passed += 1
        search.leaks += not only_echo and left > max(search.room_level + _LOUDER, _INAUDIBLE)
        if search.passed == _OPENING or (search.passed < _OPENING and search.leaks > _FEW):
            self.hears_past_speaker = search.leaks <= _FEW
        return Cleaned(frame, only_echo)

    def _release(self) -> list[tuple[int, bytes]]:
        held, self._held = self._held, 0
        return self._latest(held)

    def _latest(self, count: int) -> list[tuple[int, bytes]]:
        """Return up to `count` of the last frames, each with its number."""
        count = min(count, len(self._history))
        return [(self._count - back, self._history[-back]) for back in range(count, 0, -1)]


def _played(stretch: Stretch, start: float) -> Samples:
    """Return what Speex is to compare with the frame that holds the echo of the samples from `start`."""
    whole = math.floor(start)
    samples = stretch.samples(whole + _LEAD - alignment.MARGIN // 2, _SIZE + alignment.MARGIN)
    return alignment.advanced(samples, start - whole)
