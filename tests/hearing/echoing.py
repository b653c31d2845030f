"""A simulated room: a speaker and a microphone whose time is counted in samples."""

import numpy as np
import soxr

from cqd.audio.pcm import RATE, to_samples
from cqd.audio.playback import Playback
from cqd.audio.speex import Speex, load_speex
from cqd.hearing.echo import EchoCanceller
from hearing.kit import frames

DEVICE_RATE = 48000


class EchoingRoom:
    """The speaker is heard at `gain`, through a fading ring of reflections. Its clock is `drift` faster."""

    def __init__(self, gain=0.5, drift=0.0, library=True):
        self.now = 0.0
        self.playback = Playback(lambda: self.now)
        self.canceller = EchoCanceller(self.playback, Speex(load_speex()) if library else None)
        self._random = np.random.default_rng(1)
        self._drift = drift
        reflections = self._random.normal(0, 0.02, 2400) * np.exp(-np.arange(2400) / 400)
        self.response = gain * np.concatenate([[1], reflections])

    def play(self, reply, voice=b"", at=0.0, delay=0.08, hear=None, gap_at=None):
        """Play `reply`, with `voice` from `at` seconds in. Return the microphone's sound, and the cleaned."""
        played = soxr.resample(to_samples(reply), RATE, DEVICE_RATE)
        late = np.pad(played, (round(delay * DEVICE_RATE), DEVICE_RATE))
        if gap_at:
            late = np.insert(late, round(gap_at * DEVICE_RATE), np.zeros(1777))
        echo = np.convolve(soxr.resample(late, DEVICE_RATE * (1 + self._drift), RATE), self.response)
        sound = echo + self._random.normal(0, 2e-4, len(echo))
        sound[round(at * RATE) :][: len(voice) // 2] += to_samples(voice)
        sound = np.concatenate([self._random.normal(0, 2e-4, 16 * 512), sound])
        recorded = frames((sound.clip(-1, 1) * 32767).astype(np.int16).tobytes())
        cleaned = []
        for number, frame in enumerate(recorded):
            self._feed_speaker(played, number - 16)
            self.now += 512 / RATE
            cleaned += (hear or self.canceller.clean)(frame) or []
        self.playback.stop(0)
        return b"".join(recorded), cleaned

    def _feed_speaker(self, played, frame):
        """Keep six frames ahead of what is heard, as a device's buffer does."""
        size = 512 * DEVICE_RATE // RATE
        if frame == 0:
            self.playback.add(played[: 7 * size], DEVICE_RATE, queued=0)
        elif frame > 0 and len(block := played[(frame + 6) * size : (frame + 7) * size]):
            self.playback.add(block, DEVICE_RATE, queued=0.2)
