"""Sounds, hints and stand-in engines for the tests of hearing."""

import io
import json
import queue
import subprocess
import time
from dataclasses import dataclass, field

import numpy as np
import soundfile
import soxr

from cqd.audio.pcm import FRAME_BYTES, RATE, read_frames
from cqd.hearing.engines.base import Guess
from cqd.hearing.events import Paused, Resumed
from cqd.hearing.expectations import Sense
from cqd.hearing.opinions import Heard
from cqd.settings import Settings
from cqd.settings.sections import ListenSettings, ModelSettings

TIME = "what time is it"


@dataclass
class ListedHints:
    listed: tuple = (TIME, "how old is john cleese", "what is twelve times 7")
    known_names: tuple = ("Eric Idle",)
    known_words: tuple = ()
    is_complete: bool = True
    reads: list = field(default_factory=list)

    def key(self):
        return repr((self.listed, self.known_names, self.known_words))

    def complete(self):
        return self.is_complete

    def sentences(self):
        self.reads.append(self.key())
        return [(sentence, 1.0) for sentence in self.listed]

    def names(self):
        return {"people": self.known_names}

    def words(self):
        return self.known_words

    def sense(self, text):
        text = text.replace("what's", "what is")
        return Sense(float(text in self.listed), text, unfinished=text == "how old")


def utterance(pcm, guesses, has_wake_word=False, second_opinion=None):
    return Heard(pcm, guesses, ListedHints().sense, second_opinion, has_wake_word)


def settings_with(vosk=None, whisper=None, **listen):
    return Settings(listen=ListenSettings(**listen), models=ModelSettings(vosk=vosk, whisper=whisper))


class Clips:
    """The recordings, as 16 kHz PCM."""

    def __init__(self, folder):
        self.folder = folder
        self.rows = [json.loads(line) for line in (folder / "index.jsonl").read_text().splitlines()]
        self.wake = self.pcm("wake/voice2json.flac")
        self.time = self.pcm("question/voice2json-what-time-is-it.flac")

    def pcm(self, name):
        return b"".join(read_frames(self.folder / name))

    def named(self, prefix):
        return [(row["text"], self.pcm(row["file"])) for row in self.rows if row["file"].startswith(prefix)]


def silence(seconds):
    return bytes(2 * round(seconds * RATE))


def noise(seconds, level, seed=0):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.int16).tobytes()


def to_pcm(samples, rate):
    return (soxr.resample(samples, rate, RATE).clip(-1, 1) * 30000).astype(np.int16).tobytes()


def synthetic(text, voice="en-us"):
    command = ["espeak-ng", "-v", voice, "-s", "145", "--stdout", text]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    return silence(0.3) + to_pcm(*soundfile.read(io.BytesIO(wav)))


def frames(pcm):
    return [pcm[i : i + FRAME_BYTES] for i in range(0, len(pcm) - FRAME_BYTES + 1, FRAME_BYTES)]


def write(path, pcm, rate=RATE, channels=1):
    samples = soxr.resample(np.frombuffer(pcm, np.int16) / 32768, RATE, rate)
    soundfile.write(path, np.tile(samples[:, None], channels), rate)
    return path


def streamed(engine, pcm):
    stream = engine.stream()
    for frame in frames(pcm):
        stream.feed(frame)
    return stream.guesses()


def texts(utterance):
    return [each.text for each in utterance.transcripts() if not each.unclear] if utterance else None


def first_text(utterance):
    return next(each.text for each in utterance.transcripts() if not each.unclear)


class ScriptedEngine:
    """Says the next of `script` each time it is asked for its guesses, and keeps its sound."""

    name = "scripted"

    def __init__(self, *script, delay=0.0, confidence=0.95):
        self.script = list(script)
        self.delay = delay
        self.confidence = confidence
        self.decodes = 0
        self.pcm = b""

    def stream(self):
        self.pcm = b""
        return self

    def feed(self, pcm):
        time.sleep(self.delay * len(pcm) / 2 / RATE)
        self.pcm += pcm

    def guesses(self):
        self.decodes += 1
        return [Guess(self.script[min(self.decodes, len(self.script)) - 1], self.confidence)]


class Events(queue.Queue):
    def next(self):
        """The next event but those of a pause, which depend on how far behind the decoder is."""
        while isinstance(event := self.get(timeout=90), Paused | Resumed):
            pass
        return event
