"""Whisper on CTranslate2, with a window cut to the utterance in place of the usual 30 seconds."""

import math
import os
from pathlib import Path

import numpy as np

from cqd.audio.engines.base import BatchStream, EngineError, Guess
from cqd.audio.events import Hints
from cqd.audio.pcm import RATE, Samples, to_samples
from cqd.audio.text import is_invention, without_repeats

_FFT = 400
_HOP = 160
_FULL_WINDOW = 30.0
# Whisper rambles unless it sees silence after the words.
SHORTEST_WINDOW = 6.0
MARGIN = 2.5
CAREFUL_WINDOW = 12.0
# In a short window Whisper says its sentence again and again, unless repeats cost something.
REPEAT_PENALTY = 1.1
LEAST_CONFIDENCE = 0.12
NO_SPEECH = 0.6


def mel_filters(bands: int) -> Samples:
    """Return Slaney's triangular filters: linear up to 1 kHz, logarithmic above."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(triangles.clip(min=0) * 2 / (high - low), np.float32)


def log_mel(samples: Samples, filters: Samples, window: float) -> Samples:
    """Return Whisper's input for `window` seconds, of which those after `samples` are silent."""
    padded = np.pad(samples, (_FFT // 2, _FFT))
    columns = 2 * round(window * RATE / _HOP / 2)
    slices = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][:columns]
    power = (np.abs(np.fft.rfft(slices * np.hanning(_FFT + 1)[:-1])) ** 2).astype(np.float32)
    mel = np.full((len(filters), columns), -10, np.float32)
    # Not a matrix product: the BLAS threads that it wakes would spin against the decoder's.
    mel[:, : len(power)] = np.log10(np.einsum("bf,tf->bt", filters, power).clip(min=1e-10))
    return np.asarray((mel.clip(min=mel.max() - 8) + 4) / 4, np.float32)


def _byte_values() -> dict[str, int]:
    """Return the byte that each character of a token stands for."""
    visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
    hidden = [byte for byte in range(256) if byte not in visible]
    return {chr(byte): byte for byte in visible} | {chr(256 + i): byte for i, byte in enumerate(hidden)}


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path) -> None:
        import ctranslate2

        try:
            threads = min(4, os.cpu_count() or 1)
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        except (RuntimeError, ValueError, IndexError, MemoryError) as error:
            raise EngineError(f"cannot load {folder} ({error}): run `cqd setup whisper`") from error
        self._filters = mel_filters(self._model.n_mels)
        self._bytes = _byte_values()
        language = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._prompt = ["<|startoftranscript|>", *language, "<|notimestamps|>"]

    def prime(self, hints: Hints) -> None:
        """Whisper's vocabulary is open already."""

    def stream(self) -> BatchStream:
        return BatchStream(lambda pcm: self._transcribe(pcm, SHORTEST_WINDOW, beams=1))

    def decode(self, pcm: bytes) -> list[Guess]:
        return self._transcribe(pcm, CAREFUL_WINDOW, beams=4)

    def _transcribe(self, pcm: bytes, window: float, beams: int) -> list[Guess]:
        import ctranslate2

        samples = to_samples(pcm)
        if not samples.any():
            return []
        seconds = len(samples) / RATE
        samples *= min(0.5 / float(np.abs(samples).max()), 30)
        mel = log_mel(samples, self._filters, min(max(window, seconds + MARGIN), _FULL_WINDOW))
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(mel[None]),
            [self._prompt],
            beam_size=beams,
            num_hypotheses=beams,
            # Nobody speaks faster, so this only cuts a loop short. CTranslate2 generates half of it.
            max_length=min(448, 2 * round(8 + 6 * seconds)),
            repetition_penalty=REPEAT_PENALTY,
            return_scores=True,
            return_no_speech_prob=True,
        )
        guesses = [
            Guess(without_repeats(self._text(tokens)), math.exp(score))
            for tokens, score in zip(result.sequences, result.scores, strict=True)
        ]
        best = guesses[0]
        # A loop grows confident as it goes round, so confidence cannot outvote the no-speech token.
        if result.no_speech_prob > NO_SPEECH or best.confidence < LEAST_CONFIDENCE:
            return []
        return [] if is_invention(best.text, doubtful=result.no_speech_prob > NO_SPEECH / 3) else guesses

    def _text(self, tokens: list[str]) -> str:
        letters = "".join(token for token in tokens if not token.startswith("<|"))
        return bytes(self._bytes.get(letter, 32) for letter in letters).decode(errors="ignore")
