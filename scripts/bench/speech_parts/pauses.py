"""Questions with a pause in them, heard live by the real daemon. Most are whole questions before it, too."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile

from cqd.audio.pcm import RATE
from speech_parts import timing
from speech_parts.clips import Voice, read
from speech_parts.product import Product

PAUSES = (0.3, 0.45, 0.6)
HALVES = (
    ("what is twelve times twelve", "plus five"),
    ("what time is it", "in Tokyo"),
    ("what is the date", "next Friday"),
    ("what is the square root of one hundred", "and forty four"),
    ("how many days until Christmas", "Eve"),
    ("what is ten plus twenty", "divided by four"),
    ("what day is it", "tomorrow"),
    ("what is the capital", "of Peru"),
    ("convert ten miles", "to kilometers"),
    ("when is sunset", "in London"),
    ("what is half of two hundred", "thousand"),
    ("how old is", "John Cleese"),
)


def clips(voices: Sequence[Voice], folder: Path) -> list[tuple[str, Path]]:
    """Return each question with each pause. The voices take turns."""
    made: list[tuple[str, Path]] = []
    for row, halves in enumerate(HALVES):
        for column, pause in enumerate(PAUSES):
            voice = voices[(row + column) % len(voices)]
            first, second = (timing.trimmed(read(voice.clip(half))) for half in halves)
            path = folder / f"pause-{len(made)}-{pause}.wav"
            soundfile.write(path, np.concatenate([first, np.zeros(round(pause * RATE)), second]), RATE)
            made.append((" ".join(halves), path))
    return made


def tally(product: Product, wake: Path, asked: Sequence[tuple[str, Path]], misses: bool) -> Counter[str]:
    """Count the questions that are `right` live, and those that are `audible`: right from their own file."""
    typed = product.typed([text for text, _ in asked])
    from_file = product.spoken([path for _, path in asked])
    sound, ends = timing.session(wake, [path for _, path in asked])
    run = timing.play(product, sound)
    answers = list(zip(run.times("answer"), run.lines("answer"), strict=True))
    counts: Counter[str] = Counter()
    for (text, path), wanted, alone, before, end in zip(
        asked, typed, from_file, [0, *ends], ends, strict=False
    ):
        live = [line for at, line in answers if before + timing.GAP + 1 < at < end + timing.GAP + 1]
        right = [line["answer"] for line in live] == [wanted["answer"]]
        audible = alone["answer"] == wanted["answer"]
        if wanted["answer"]:
            counts.update(asked=1, right=right, audible=audible, right_of_audible=right and audible)
        if misses and not right:
            print(f"    {path.stem}: {text!r} as {[line['question'] for line in live]}")
    return counts
