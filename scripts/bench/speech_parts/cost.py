"""The CPU time of a spoken question, and the daemon's peak memory. Needs Linux."""

import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from cqd.audio.pcm import RATE, Samples
from cqd.paths import Paths
from speech_parts.product import Product
from speech_parts.timing import Run

# Seconds: the most that priming may take, between samples, and for a new model to be loaded.
LONGEST_PRIMING, STEP, LOADING = 600, 0.1, 8


def cpu_seconds(product: Product, clips: Sequence[Path]) -> float:
    """Return the CPU time from a clip to its answer, with the time of starting cqd taken off."""

    def spent(some: Sequence[Path]) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        product.spoken(some)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    spent(clips[:1])  # Fills the cache.
    return (spent([clips[0], *clips]) - spent(clips[:1])) / len(clips)


def peak_memory(product: Product, turns: Samples, clip: Path) -> tuple[float, float]:
    """Return the daemon's peak in MB, children included: after its turns, and after it has primed again."""
    product.spoken([clip])  # Fills the cache.
    # A copy, or the models made here would push the user's own out.
    cache = product.folder / "cache"
    shutil.rmtree(cache, ignore_errors=True)
    shutil.copytree(Paths.find().cache, cache / "cqd", ignore=shutil.ignore_patterns("bench-speech"))
    product = replace(product, cache=cache)
    sound, replies = product.folder / "session.wav", product.folder / "replies.wav"
    soundfile.write(sound, np.pad(turns, (0, LONGEST_PRIMING * RATE)), RATE)
    command = product.command("--simulate", "--audio", sound, "--audio-out", replies)
    notes, run = product.folder / "notes.txt", Run()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=product.environment()
    ) as daemon:
        try:
            assert daemon.stdout
            daemon.stdout.readline()  # The first event: the sound has begun.
            _watch(run, daemon, len(turns) / RATE)
            answering, models = run.peak_with_children, _models(cache)
            notes.write_text("Where is the spare key? Under the blue pot.\n", encoding="utf-8")
            daemon.send_signal(signal.SIGHUP)
            while _models(cache) <= models:
                _watch(run, daemon, 1)
            _watch(run, daemon, LOADING)
        finally:
            daemon.terminate()
            notes.write_bytes(b"")
    return answering, run.peak_with_children


def _models(cache: Path) -> set[tuple[Path, float]]:
    files = [*cache.glob("cqd/pocketsphinx/[!t]*/*.bin"), *cache.glob("cqd/vosk-phrases.json")]
    return {(path, path.stat().st_mtime) for path in files}


def _watch(run: Run, daemon: subprocess.Popen[bytes], seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if daemon.poll() is not None:
            sys.exit("the daemon ended before it had primed again")
        run.sample(daemon.pid)
        time.sleep(STEP)
