"""Speaks a few questions to the chosen recogniser, with no speaker or microphone."""

import dataclasses
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from cqd.audio.pcm import FRAME, SILENCE, Converter, count_frames
from cqd.doctor.finding import Finding, Patient
from cqd.doctor.machine import MIB, free_memory
from cqd.errors import InputError
from cqd.hearing.engines.choice import Engines
from cqd.hearing.expectations import Sense
from cqd.hearing.priming import spoken_words
from cqd.models.folders import find_model
from cqd.speaking.espeak import Espeak
from cqd.speaking.piper import Piper
from cqd.speaking.sound import Voice

# Each question, and a near miss. The recogniser expects both, so only the sound tells them apart.
QUESTIONS = {
    "what time is it": "what day is it",
    "what is twelve times seven": "what is twenty times eleven",
    "set a timer for fifteen minutes": "set a timer for fifty minutes",
    "what is the capital of australia": "what is the capital of austria",
    "how many inches are in three feet": "how many inches are in thirty feet",
}
_LEAST_HEARD = 4
_LONGEST_WAIT = 2.0
_ROOM = 400 * MIB  # For a voice and a recogniser, besides any that a daemon holds.


@dataclass(frozen=True)
class Attempt:
    """`wait` is the seconds from the end of the question to its words."""

    said: str
    heard: str
    wait: float


class _TrialHints:
    """Stands in for the skills, whose parser may take minutes to train."""

    def key(self) -> str:
        return "trial"

    def complete(self) -> bool:
        return True

    def sentences(self) -> list[tuple[str, float]]:
        return [(text, 1.0) for pair in QUESTIONS.items() for text in pair]

    def names(self) -> dict[str, list[str]]:
        return {}

    def words(self) -> list[str]:
        return []

    def sense(self, text: str) -> Sense:
        text = _spelt_out(text)
        return Sense(float(text in QUESTIONS or text in QUESTIONS.values()), text)


def hearing(patient: Patient) -> Iterator[Finding]:
    free = free_memory()
    if free is not None and free < _ROOM:
        advice = "stop cqd (`sudo systemctl stop cqd`) or other programs, and run this again"
        yield Finding("hearing", "skipped", f"too little memory is free to try the recogniser: {advice}")
        return
    voice = _voice(patient)
    if voice is None:
        yield Finding("hearing", "skipped", "there is no voice to ask the questions")
        return
    sounds = {question: _spoken(question, voice) for question in QUESTIONS}
    # What is primed for the trial must not replace the daemon's own cache.
    with tempfile.TemporaryDirectory(prefix="cqd-doctor-") as cache:
        try:
            engines = Engines(
                patient.settings, dataclasses.replace(patient.paths, cache=Path(cache)), _TrialHints()
            )
        except InputError as error:
            fix = 'Mend that, or set listen.engine and listen.second_opinion to "auto".'
            yield Finding("hearing", "fault", error.cause, fix)
            return
        attempts = [attempt(engines, question, frames) for question, frames in sounds.items()]
    if engines.problem:
        yield Finding("hearing", "fault", engines.problem, "Start that server, or correct listen.wyoming.")
    else:
        yield judge_hearing(attempts, engines.first.name, voice.name, patient)


def attempt(
    engines: Engines, question: str, frames: list[bytes], clock: Callable[[], float] = time.monotonic
) -> Attempt:
    start = clock()
    stream = engines.first.stream()
    for frame in frames:
        stream.feed(frame)
    # A streaming engine does this work while the user speaks, so only its backlog is a wait.
    speech_ended = min(clock(), start + len(frames) * FRAME)
    likeliest = next(engines.utterance(b"".join(frames), stream.guesses()).transcripts(), None)
    heard = "" if likeliest is None or likeliest.unclear else _spelt_out(likeliest.text)
    return Attempt(question, heard, clock() - speech_ended)


def judge_hearing(attempts: list[Attempt], engine: str, voice: str, patient: Patient) -> Finding:
    missed = [each for each in attempts if each.heard != each.said]
    right, wait = len(attempts) - len(missed), statistics.median(each.wait for each in attempts)
    lines = [f"{engine} heard {right} of {len(attempts)} questions from {voice}, {wait:.1f} s after each"]
    lines += [f'"{each.said}" came out as "{each.heard}"' for each in missed if each.heard]
    fixes = []
    if right < _LEAST_HEARD:
        fixes.append(_fix_for_mishearing(engine, voice, patient))
    if wait > _LONGEST_WAIT:
        fixes.append(_fix_for_slowness(engine, patient))
    return Finding("hearing", "warning" if fixes else "ok", "\n".join(lines), " ".join(fixes) or None)


def _fix_for_mishearing(engine: str, voice: str, patient: Patient) -> str:
    if voice == Espeak.name:
        return f"This voice is hard to make out. Run {patient.command('setup')}, and try again with Piper's."
    if engine == "pocketsphinx":
        return f'Run {patient.command("setup")} for a better recogniser, and leave listen.engine at "auto".'
    if engine == "whisper":
        return f"On a Pi 5 or a laptop, run {patient.command('setup base.en')}."
    return "Name a server with a better model in listen.wyoming, or use Whisper on a machine with 2 GB."


def _fix_for_slowness(engine: str, patient: Patient) -> str:
    first = "Stop other programs, and on a Pi check the power and cooling (`vcgencmd get_throttled`)."
    if engine == "whisper":
        setting = 'set listen.engine and listen.second_opinion to "vosk"'
        smaller = f"In place of base.en, run {patient.command('setup tiny.en')}."
        return f"{first} {smaller} Or run {patient.command('setup vosk')}, and {setting}."
    return f'{first} listen.second_opinion = "off" is faster, and mishears more.'


def _voice(patient: Patient) -> Voice | None:
    folder = find_model("piper", patient.settings, patient.paths)
    return Piper(folder) if folder and find_spec("piper") else Espeak.find()


def _spoken(question: str, voice: Voice) -> list[bytes]:
    sounds = list(voice.speak(f"{question}?"))
    samples = np.concatenate([sound.samples for sound in sounds])
    frames = Converter(sounds[0].rate).frames(samples[:, None], last=True)
    return [SILENCE] * count_frames(0.3) + frames + [SILENCE] * count_frames(0.1)


def _spelt_out(text: str) -> str:
    return " ".join(spoken_words(text)).replace("what's", "what is")
