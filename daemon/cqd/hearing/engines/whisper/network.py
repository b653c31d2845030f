"""Runs Whisper's two halves: the encoder once for a sound, and the decoder for each step of a search."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cqd.audio.pcm import RATE, Samples
from cqd.children import LARGE_CHILD
from cqd.hearing.engines.base import EngineError
from cqd.hearing.engines.built import in_child, load_built
from cqd.hearing.engines.whisper.mel import log_mel, mel_filters
from cqd.models.runtime import open_session, runtime_faults

FORMAT = 1
# Whisper learnt from 30 s of sound at a time, in frames of 20 ms.
WINDOW, FRAMES_A_SECOND = 30, 50
# Seconds of silence. It mishears words at the very start of its window, so some goes before the sound.
LEAD, MARGIN = 0.5, 1.0
# If the window is only cut short, Whisper says its sentence again and again. So this much more silence
# stands for the rest of the window, with its frames' places spread over all of that.
TAIL = 1.5
# It still repeats a word or two, as in "ten minutes, ten minutes", in a window of fewer seconds than this.
SHORTEST_WINDOW = 7.0

# The tokens of a sentence so far, each by the order in which its `Tree` was given it.
Branch = tuple[int, ...]
Sound = dict[str, Samples]


class Network:
    """`model` is a `model.bin`. Raises EngineError."""

    def __init__(self, model: Path, cache: Path) -> None:
        def build(folder: Path) -> None:
            with LARGE_CHILD:
                in_child(_write_graphs, model, folder)

        file = model.stat()
        key = f"{FORMAT} {model.resolve()} {file.st_size} {file.st_mtime_ns}"
        load_built(cache / "whisper", key, build, self._load)
        self._filters = mel_filters(self._encoder.get_inputs()[0].shape[1])

    def encode(self, samples: Samples) -> Sound:
        """Return what the decoder needs of a sound."""
        seconds = len(samples) / RATE
        lead = min(LEAD, max(0.0, WINDOW - seconds))
        window = min(max(lead + seconds + MARGIN + TAIL, SHORTEST_WINDOW), WINDOW)
        mel = log_mel(np.pad(samples, (round(lead * RATE), 0)), self._filters, window)
        places, tail = np.arange(mel.shape[1] // 2), round(TAIL * FRAMES_A_SECOND)
        places[-tail:] = np.linspace(places[-tail], WINDOW * FRAMES_A_SECOND - 1, tail)
        names = [each.name for each in self._encoder.get_outputs()]
        return dict(zip(names, _run(self._encoder, names, {"mel": mel[None], "places": places}), strict=True))

    def _load(self, folder: Path) -> None:
        try:
            self._encoder = open_session((folder / "encoder.onnx").read_bytes(), folder)
            self.decoder = open_session((folder / "decoder.onnx").read_bytes(), folder)
        except runtime_faults() as error:
            raise EngineError(str(error)) from error


def _run(session: Any, outputs: list[str], inputs: dict[str, Any]) -> list[Samples]:
    try:
        return list(session.run(outputs, inputs))
    except runtime_faults() as error:
        raise EngineError(f"Whisper failed: {error}") from error


def _write_graphs(model: str, folder: str) -> None:
    """Only the child imports the library that writes them, which takes 30 MB."""
    from cqd.hearing.engines.whisper.graphs import write_graphs

    write_graphs(Path(model), Path(folder))


class Tree:
    """Sentences that are being written for one sound. They share the work on their common beginnings.

    `bias` is added to every token's log odds.
    """

    def __init__(self, network: Network, sound: Sound, bias: Samples) -> None:
        self._decoder = network.decoder
        self._fixed = sound | {"bias": bias}
        self._parts = [name.removeprefix("sound_") for name in sound]
        self._earlier = [each[:, :0] for each in sound.values()]
        self._size = 0

    def grow(self, twigs: Sequence[tuple[Branch, Sequence[int]]]) -> tuple[list[Branch], Samples]:
        """Add tokens to each branch. Return the new branches, with each next token's log probability."""
        tokens = [token for _, added in twigs for token in added]
        mask = np.full((len(tokens), self._size + len(tokens)), -1e9, np.float32)
        places: list[int] = []
        branches, wanted = [], []
        for branch, added in twigs:
            for row in range(len(places), len(places) + len(added)):
                places.append(len(branch))
                branch = (*branch, self._size + row)
                mask[row, branch] = 0
            branches.append(branch)
            wanted.append(len(places) - 1)
        inputs = {
            "tokens": np.array(tokens),
            "places": np.array(places),
            "wanted": np.array(wanted),
            "mask": mask,
        }
        inputs |= {f"earlier_{part}": each for part, each in zip(self._parts, self._earlier, strict=True)}
        chances, *self._earlier = _run(self._decoder, ["chances", *self._parts], self._fixed | inputs)
        self._size += len(tokens)
        return branches, chances
