"""Latency, memory and idle load of the real daemon, which hears a file in real time. Needs Linux."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import soundfile

from cqd.audio.pcm import RATE, Samples
from cqd.hearing.engines.whisper.mel import log_mel, mel_filters
from speech_parts.clips import Voice, noise, read
from speech_parts.product import Line, Product

# Seconds: for the voice to load, between turns, and the stock chain's wait for silence.
SETTLE, GAP, STOCK_SILENCE = 8.0, 3.5, 0.8


@dataclass
class Run:
    """A daemon's events, and samples of its time, its CPU seconds and its memory in MB."""

    events: list[Line] = field(default_factory=list)
    cpu: list[tuple[float, float]] = field(default_factory=list)
    peak: float = 0.0
    peak_with_children: float = 0.0

    def lines(self, event: str) -> list[Line]:
        return [line for line in self.events if line["event"] == event]

    def times(self, event: str) -> list[float]:
        """Return when the event came, in seconds from the start of the sound."""
        ready = self.lines("ready")[0]["t"]
        return [line["t"] - ready for line in self.lines(event)]

    def sample(self, pid: int) -> None:
        with suppress(OSError, IndexError):
            ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
            self.cpu.append((time.monotonic(), sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")))
            self.peak = max(self.peak, _megabytes(pid, "status", "VmHWM"))
            # Proportional sizes, or a child that has only just been forked would count twice.
            family = sum(_megabytes(each, "smaps_rollup", "Pss") for each in _family(pid))
            self.peak_with_children = max(self.peak_with_children, family, self.peak)


def _megabytes(pid: int, file: str, key: str) -> float:
    return int(re.findall(rf"^{key}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.M)[0]) * 1024 / 1e6


def _family(pid: int) -> list[int]:
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for child in children.split() for each in _family(int(child)))]


def play(product: Product, sound: Samples, cold: bool = False) -> Run:
    """Run the daemon on `sound`. A `cold` one has an empty cache, so it trains and primes first."""
    soundfile.write(path := product.folder / "session.wav", sound, RATE)
    command = product.command("--simulate", "--audio", path, "--audio-out", product.folder / "replies.wav")
    environment = (replace(product, cache=product.folder) if cold else product).environment()
    run = Run()
    with (product.folder / "daemon.log").open("w+") as log:
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, env=environment
        ) as daemon:
            reader = threading.Thread(target=lambda: run.events.extend(map(json.loads, daemon.stdout or ())))
            reader.start()
            while reader.is_alive():
                run.sample(daemon.pid)
                reader.join(0.25)
        if daemon.returncode:
            log.seek(0)
            sys.exit(f"the daemon failed:\n{log.read()}")
    return run


def trimmed(sound: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return sound[loud[0] : loud[-1]]


def session(wake: Path, clips: Sequence[Path]) -> tuple[Samples, list[float]]:
    """Return a turn for each clip in a quiet room, and the time at which each question ends."""
    sound, ends = np.zeros(round(SETTLE * RATE), np.float32), []
    for clip in clips:
        turn = [sound, trimmed(read(wake)), np.zeros(RATE // 2, np.float32), trimmed(read(clip))]
        ends.append(sum(map(len, turn)) / RATE)
        sound = np.pad(np.concatenate(turn), (0, round(GAP * RATE)))
    return sound + noise(len(sound), 0) * np.float32(3e-4), ends


def latencies(run: Run, ends: Sequence[float]) -> list[float]:
    """Return the seconds from each end of speech to the reply. A turn with no reply takes for ever."""
    speaking = run.times("speaking")
    return [min((t - end for t in speaking if end < t < end + GAP + 1), default=float("inf")) for end in ends]


def stock_latencies(whisper: Path, piper: Path, clips: Sequence[Path], replies: Sequence[str]) -> list[float]:
    """Time the usual chain: a fixed silence, Whisper on 30 seconds, and then the whole reply."""
    import ctranslate2

    model = ctranslate2.models.Whisper(
        str(whisper), compute_type="int8", intra_threads=min(4, os.cpu_count() or 1)
    )
    voice = Voice(str(next(piper.glob("*.onnx"))), piper).piper
    language = ["<|en|>", "<|transcribe|>"] if model.is_multilingual else []
    prompt = ["<|startoftranscript|>", *language, "<|notimestamps|>"]

    def turn(clip: Path, reply: str) -> float:
        sound, start = read(clip), time.monotonic()
        mel = log_mel(sound, mel_filters(model.n_mels), 30)
        model.generate(ctranslate2.StorageView.from_array(mel[None]), [prompt], beam_size=1)
        list(voice.synthesize(reply))
        return STOCK_SILENCE + time.monotonic() - start

    turn(clips[0], replies[0])  # Warms both models.
    return list(map(turn, clips, replies))


def idle_load(product: Product, seconds: float) -> float:
    """Return the share of a core that the daemon takes while it hears only noise."""
    run = play(product, noise(round((SETTLE + seconds + 1) * RATE), 1) * np.float32(0.01))
    start = next(line["t"] for line in run.events if line["event"] == "ready") + SETTLE
    (began, before), *_, (ended, after) = (pair for pair in run.cpu if start <= pair[0] <= start + seconds)
    return (after - before) / (ended - began)
