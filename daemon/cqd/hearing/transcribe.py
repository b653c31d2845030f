"""Hears a whole sound file as one question, as fast as the machine allows."""

from itertools import islice
from pathlib import Path

from cqd.audio.pcm import FRAME, SILENCE, count_frames, read_frames
from cqd.conversation.utterance import Utterance
from cqd.errors import InputError
from cqd.hearing.capture import BEGINS, GOES_ON, LEAD_FRAMES, ONSET_FRAMES, PAUSE_FRAMES, PRE_ROLL_FRAMES
from cqd.hearing.detectors import open_voice_detector
from cqd.hearing.engines.choice import Engines
from cqd.hearing.expectations import Hints
from cqd.hearing.opinions import Heard
from cqd.paths import Paths
from cqd.settings import Settings

LONGEST_FILE = 120


def speech_span(probabilities: list[float]) -> range:
    """Return the frames from the first speech to the last. It is empty if there is none."""
    starts = range(len(probabilities) - ONSET_FRAMES + 1)
    onsets = [i for i in starts if min(probabilities[i : i + ONSET_FRAMES]) > BEGINS]
    if not onsets:
        return range(0)
    end = onsets[-1]
    while any(p > GOES_ON for p in probabilities[end : end + PAUSE_FRAMES]):
        end += 1
    return range(onsets[0], end)


def deep_in_pause(probabilities: list[float], at: int) -> bool:
    return max(probabilities[max(0, at - PAUSE_FRAMES) : at + LEAD_FRAMES + 1]) <= GOES_ON


class Transcriber:
    """Raises InputError if the settings name an engine that is missing. For one thread at a time."""

    def __init__(self, settings: Settings, paths: Paths, hints: Hints) -> None:
        self.engines = Engines(settings, paths, hints)
        self._voice = open_voice_detector()
        self._hints = hints
        self._longest = settings.listen.longest

    def open(self, path: Path) -> Utterance:
        """Decode a file. Raises InputError if it is no sound file or is too long."""
        frames = list(islice(read_frames(path), count_frames(LONGEST_FILE) + 1))
        if len(frames) > count_frames(LONGEST_FILE):
            raise InputError(f"the sound is longer than the limit of {LONGEST_FILE} s", path)
        frames = [SILENCE] * PAUSE_FRAMES + frames + [SILENCE] * PAUSE_FRAMES
        self._voice.reset()
        probabilities = [self._voice(frame) for frame in frames]
        span = speech_span(probabilities)
        if not span:
            return Heard(b"", [], self._hints.sense)
        if len(span) * FRAME > self._longest:
            raise InputError(f"the speech is longer than listen.longest, {self._longest:g} s", path)
        start = max(0, span.start + ONSET_FRAMES - PRE_ROLL_FRAMES)
        cut = {at for at in span if deep_in_pause(probabilities, at)}
        spoken = [
            frame for at, frame in enumerate(frames[start : span.stop + PAUSE_FRAMES], start) if at not in cut
        ]
        stream = self.engines.first.stream()
        for frame in spoken:
            stream.feed(frame)
        return self.engines.utterance(b"".join(spoken), stream.guesses())
