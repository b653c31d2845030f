"""A Piper voice, run as two models so that it sounds before a piece is finished.

The encoder turns phonemes into frames and says how long each phoneme lasts. The decoder, which
does most of the work, turns frames into samples and looks only a few frames to each side. Run
over one short window at a time, it gives the same samples as in one go, early and in little memory.

The phonemiser in piper-tts 1.8 loses about 0.2 kB for each clause: a few megabytes in 10,000 replies.
"""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from cqd.models.runtime import open_session, runtime_faults
from cqd.speaking.onnx_graph import OnnxGraph
from cqd.speaking.phonemes import phonemes_of
from cqd.speaking.sound import Samples, Shapes, Sound, VoiceError
from cqd.speaking.visemes import from_phonemes

# In frames, of which there are 86 a second. Each window is made while those before it play.
_WINDOWS = (24, 36, 48, 56)
_MARGIN = 10
_MOST_PHONEMES = 200  # The encoder's memory grows with the square of this.
_GAIN = np.float32(1.25)


class Piper:
    """Loads the first voice in a folder, or raises VoiceError. For one thread at a time."""

    def __init__(self, folder: Path, speed: float = 1.0) -> None:
        # First, as it turns off ONNX Runtime's telemetry before piper imports that.
        self._faults = runtime_faults()
        unusable: tuple[type[Exception], ...] = (OSError, ValueError, KeyError, TypeError, *self._faults)
        from piper import PiperConfig

        voices = sorted(path for path in folder.glob("*.onnx") if Path(f"{path}.json").is_file())
        if not voices:
            raise VoiceError(f"{folder} has no NAME.onnx with a NAME.onnx.json beside it")
        self.name = f"Piper ({voices[0].stem})"
        try:
            self._config = PiperConfig.from_dict(json.loads(Path(f"{voices[0]}.json").read_bytes()))
            self._encoder, self._decoder = _load_halves(voices[0].resolve())
        except unusable as error:
            raise VoiceError(f"{voices[0]} or its .json is not a usable Piper voice: {error}") from error
        if self._config.phoneme_type != "espeak" or getattr(self._config, "vowel_clusters", None):
            raise VoiceError(f"{voices[0]} does not read plain espeak-ng phonemes, as cqd needs")
        scales = (self._config.noise_scale, self._config.length_scale / speed, self._config.noise_w_scale)
        self._scales = np.array(scales, np.float32)

    def speak(self, text: str, pace: float = 1.0) -> Iterator[Sound]:
        known = self._config.phoneme_id_map
        try:
            phonemes = [each for each in phonemes_of(text, self._config.espeak_voice) if each in known]
            for start in range(0, len(phonemes), _MOST_PHONEMES):
                yield from self._decode(*self._encode(phonemes[start : start + _MOST_PHONEMES], pace))
        except self._faults as error:
            raise VoiceError(f"Piper failed: {error}") from error

    def _encode(self, phonemes: list[str], pace: float) -> tuple[Samples, Shapes]:
        """Return the frames for some phonemes, and the mouth shapes that go with them."""
        table = self._config.phoneme_id_map
        ids, places = [*table["^"], *table["_"]], []
        for before, phoneme in itertools.pairwise(["^", *phonemes]):
            # Piper's voices run a symbol ahead: a stressed vowel sounds from the padding before its
            # stress mark, and anything else from the symbol before it.
            places.append(len(ids) - (3 if before in "ˈˌ" else 2))
            ids += [*table[phoneme], *table["_"]]
        ids += table["$"]
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": self._scales / np.array([1, pace, 1], np.float32),  # the second is the length
        }
        if self._config.num_speakers > 1:
            inputs["sid"] = np.zeros(1, np.int64)
        frames, lengths = self._encoder.run(None, inputs)
        starts = (np.cumsum(lengths) - lengths.ravel()) * _hop(self._config) / self._config.sample_rate
        return frames, from_phonemes(phonemes, starts[places].tolist())

    def _render(self, frames: Samples, start: int, end: int) -> Samples:
        """Return the samples of frames `start` to `end`."""
        left, hop = max(0, start - _MARGIN), _hop(self._config)
        inputs: dict[str, Any] = {self._decoder.get_inputs()[-1].name: frames[:, :, left : end + _MARGIN]}
        if self._config.num_speakers > 1:
            inputs["sid"] = np.zeros(1, np.int64)
        samples: Samples = self._decoder.run(None, inputs)[0].ravel()
        return samples[(start - left) * hop : (end - left) * hop] * _GAIN

    def _decode(self, frames: Samples, shapes: Shapes) -> Iterator[Sound]:
        rate, total = self._config.sample_rate, frames.shape[2]
        frame_seconds = _hop(self._config) / rate
        sizes = itertools.chain(_WINDOWS, itertools.repeat(_WINDOWS[-1]))
        start, begun = 0, False
        while start < total:
            end = start + next(sizes)
            if end + 2 * _MARGIN > total:  # The last window should hold all the closing silence.
                end = total
            since, until = start * frame_seconds, end * frame_seconds
            own = tuple((at - since, shape) for at, shape in shapes if since <= at < until)
            sound = Sound(self._render(frames, start, end), rate, own).trimmed(
                start=not begun, end=end == total
            )
            if len(sound.samples):
                begun = True
                yield sound
            start = end


def _hop(config: Any) -> int:
    """Samples in a frame."""
    return int(getattr(config, "hop_length", 256))


def _load_halves(path: Path) -> tuple[Any, Any]:
    graph = OnnxGraph(path)
    frames = [node.inputs[0] for node in graph.nodes if "dec.conv_pre.weight" in node.inputs]
    lengths = [node.outputs[0] for node in graph.nodes if node.operator == "Ceil"]
    if not (frames and lengths):
        raise ValueError("it is not a VITS model as Piper exports them")
    encoder, decoder = graph.part([frames[0], lengths[0]]), graph.part(["output"], [frames[0]])
    return open_session(encoder, path.parent), open_session(decoder, path.parent)
