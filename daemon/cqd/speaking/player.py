"""Plays the playlist through an output, and reports what is heard when, on the monotonic clock."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import soxr

from cqd.skill.outcome import SpeechOutcome
from cqd.speaking.output import Output, OutputError
from cqd.speaking.playlist import Playlist, Track
from cqd.speaking.sound import Samples, Sound, silence

log = logging.getLogger(__name__)

RETRY = 1.0  # Least seconds between searches for a missing speaker, as each disturbs the microphone.
_BLOCK = 0.02  # Seconds played between looks at the volume and for a stop.
_TAIL = 0.06  # Silence that pushes a track's end through the device.
_BETWEEN_TRACKS = 0.2
_DECIBELS_A_LEVEL = 3


@dataclass(frozen=True)
class SpeechStarted:
    """The first sample of a reply sounds at `at`. Not sent for one stopped before that."""

    ticket: int
    at: float


@dataclass(frozen=True)
class Visemes:
    """More mouth shapes (0 to 6) for a reply, each with the time at which it is heard."""

    ticket: int
    shapes: tuple[tuple[float, int], ...]


@dataclass(frozen=True)
class SpeechEnded:
    """A reply is over. Sent exactly once for every `say`, also after a stop or a failure."""

    ticket: int
    outcome: SpeechOutcome = SpeechOutcome.SAID


SpeechEvent = SpeechStarted | Visemes | SpeechEnded


class Player:
    """`run` is its thread. `problem` is None while the output is thought to work."""

    def __init__(self, playlist: Playlist, output: Output, post: Callable[[SpeechEvent], None]) -> None:
        self.problem: str | None = None
        self._playlist = playlist
        self._output = output
        self._post = post
        self.level = 10
        # The least level, whatever the user has chosen.
        self.floor = 0
        self._open = False
        self._searched = -math.inf

    @property
    def resting(self) -> bool:
        """Whether a search for the output failed a moment ago."""
        return self.problem is not None and time.monotonic() - self._searched < RETRY

    @property
    def _gain(self) -> float:
        level = max(self.level, self.floor)
        return 10 ** ((min(level, 10) - 10) * _DECIBELS_A_LEVEL / 20) if level > 0 else 0.0

    def check(self) -> None:
        """See whether the output opens. Call it before `run`."""
        try:
            self._output.open(search=False)
        except OutputError as error:
            self.problem, self._searched = str(error), time.monotonic()
        self._output.close()

    def run(self) -> None:
        while track := self._playlist.first():
            failed = False
            try:
                if not track.dropped:
                    self._play(track)
            except Exception as error:
                failed = True
                if track.ticket is not None:
                    self._note(error)
            stopped = track.dropped
            if failed or stopped or len(self._playlist.tracks) == 1:
                self._output.close()
                self._open = False
            self._playlist.remove(track)
            if track.ticket is not None:
                if not (track.started or stopped):
                    self._post(SpeechStarted(track.ticket, time.monotonic()))
                self._post(SpeechEnded(track.ticket, _outcome(track, whole=not (failed or stopped))))

    def _note(self, error: Exception) -> None:
        if self.problem is None:
            log.warning("cannot speak: %s", error, exc_info=not isinstance(error, OutputError))
        self.problem = str(error)

    def _play(self, track: Track) -> None:
        follows = self._open
        if not follows:
            self._open_output(search=track.search and not self.resting)
        rate = self._output.rate
        if follows:
            self._write(track, silence(_BETWEEN_TRACKS, rate).samples)
        for sound in _resampled(iter(lambda: self._playlist.take(track), None), rate):
            if track.ticket is not None and not track.dropped:
                at = time.monotonic() + self._output.pending()
                if not track.started:
                    track.started = True
                    self._post(SpeechStarted(track.ticket, at))
                if sound.shapes:
                    self._post(Visemes(track.ticket, tuple((at + t, shape) for t, shape in sound.shapes)))
            self._write(track, sound.samples)
        self._write(track, silence(_TAIL, rate).samples)
        if len(self._playlist.tracks) > 1:
            return  # A device that ran dry before the next track would have its echo lined up anew.
        deadline = time.monotonic() + self._output.pending() + 1.0
        while not track.dropped and time.monotonic() < deadline:
            if (left := self._output.pending()) <= _TAIL / 2:
                break
            self._playlist.wait(track, left - _TAIL / 4)

    def _open_output(self, *, search: bool) -> None:
        try:
            self._output.open(search=search)
        except OutputError:
            if search:
                self._searched = time.monotonic()
            raise
        self._open = True
        if self.problem is not None:
            log.info("speaking through %s", self._output.name)
            with self._playlist.changed:
                self.problem = None
                self._playlist.changed.notify_all()

    def _write(self, track: Track, samples: Samples) -> None:
        size = round(_BLOCK * self._output.rate)
        for start in range(0, len(samples), size):
            if track.dropped:
                return
            self._output.write(samples[start : start + size] * np.float32(self._gain))


def _outcome(track: Track, whole: bool) -> SpeechOutcome:
    if not track.started:
        return SpeechOutcome.DROPPED
    return SpeechOutcome.SAID if whole and not track.failed else SpeechOutcome.CUT


def _resampled(sounds: Iterator[Sound], rate: int) -> Iterator[Sound]:
    """Convert sounds as one stream, since converting each alone would click at the joins."""
    nothing = np.zeros(0, np.float32)
    stream, source, held = None, rate, 0.0  # `held`: seconds fed to the stream and not yet returned.
    for sound in sounds:
        if sound.rate != source:
            if stream:
                yield Sound(stream.resample_chunk(nothing, last=True), rate)
            source, held = sound.rate, 0.0
            stream = soxr.ResampleStream(source, rate, 1) if source != rate else None
        samples = stream.resample_chunk(sound.samples) if stream else sound.samples
        yield Sound(samples, rate, tuple((held + at, shape) for at, shape in sound.shapes))
        held += sound.seconds - len(samples) / rate
    if stream:
        yield Sound(stream.resample_chunk(nothing, last=True), rate)
