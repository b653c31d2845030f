"""Speaks questions with synthetic voices, adds noise, and keeps the clips."""

import hashlib
import os
import subprocess
import tempfile
import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from cqd.audio.pcm import RATE, Samples
from cqd.values.spoken import spoken_form

MARGIN = 0.3


def read(path: Path) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return np.asarray(soxr.resample(sound.mean(axis=1), rate, RATE), np.float32)


def noise(count: int, seed: int, slope: float = 1.0) -> Samples:
    """Return noise of unit power. A `slope` of 0 is white, 1 is pink and 2 is brown."""
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(count))
    hertz = np.fft.rfftfreq(count, 1 / RATE).clip(min=50)
    sound = np.fft.irfft(spectrum / hertz ** (slope / 2), count)
    return np.asarray(sound / sound.std(), np.float32)


class Voice:
    """A Piper voice's .onnx file, "espeak-ng:NAME" or "flite:NAME". Its clips are kept in `cache`."""

    def __init__(self, spec: str, cache: Path) -> None:
        self.name = Path(spec).stem if spec.endswith(".onnx") else spec
        self._spec = spec
        self._folder = cache / self.name.replace(":", "-")

    def clip(self, text: str, decibels: float | None = None) -> Path:
        """Return a file that says `text`, clean or with noise that many `decibels` below the speech."""
        room = "clean" if decibels is None else f"{decibels:g}"
        path = self._folder / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}-{room}.flac"
        if path.is_file():
            return path
        if decibels is None:
            sound = self._speak(spoken_form(text))
            sound = np.pad(0.5 * sound / np.abs(sound).max(), round(MARGIN * RATE))
        else:
            sound, seed = read(self.clip(text)), zlib.crc32(text.encode())
            level = sound[round(MARGIN * RATE) : -round(MARGIN * RATE)].std() / 10 ** (decibels / 20)
            sound += level * noise(len(sound), seed, slope=seed % 2)
        self._folder.mkdir(parents=True, exist_ok=True)
        soundfile.write(draft := path.with_suffix(f".{os.getpid()}"), sound, RATE, format="FLAC")
        return draft.replace(path)

    @cached_property
    def piper(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        from piper import PiperVoice

        return PiperVoice.load(self._spec)

    def _speak(self, text: str) -> Samples:
        if self._spec.endswith(".onnx"):
            sound = np.concatenate([chunk.audio_float_array for chunk in self.piper.synthesize(text)])
            return np.asarray(soxr.resample(sound, self.piper.config.sample_rate, RATE), np.float32)
        program, _, name = self._spec.partition(":")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "clip.wav")
            options = {
                "espeak-ng": ["-v", name or "en-us", "-s", "155", "--stdin", "-w"],
                "flite": ["-voice", name or "slt", "-f", "/dev/stdin", "-o"],
            }
            subprocess.run([program, *options[program], path], input=text.encode(), check=True)
            return read(path)
