"""PocketSphinx: the engine that is always there, as its English model is in its wheel."""

import logging
import threading
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pocketsphinx

from cqd.audio.engines.base import EngineError, Guess
from cqd.audio.engines.cepstra import CEPSTRA, HOP, Array, CleanSpeech, Room, fit_room, spectra
from cqd.audio.engines.sphinx_files import DICTIONARY, JOINER, MODEL, OPEN_DICTIONARY, primed_files, stock
from cqd.audio.events import Hints
from cqd.audio.pcm import BYTES_PER_SECOND, RATE

log = logging.getLogger(__name__)

# Alternatives come in order. Each is less likely than the one before by this share of the doubt.
ALTERNATIVES, NEXT_BEST = 5, 0.35
# Decoding waits for this much sound, to learn the noise, the voice and the microphone from it.
WARM_UP = 1.0
# They are learnt again each time the sound has grown by this factor, up to this many seconds.
GROWTH, ENOUGH = 1.6, 3.0
BATCH = 0.12
SEARCH: dict[str, Any] = {"maxhmmpf": 6000}
_NO_CHANNEL = ",".join("0" * CEPSTRA)


@cache
def _clean_speech() -> CleanSpeech:
    return CleanSpeech.read(Path(stock("en-us")))


def _decoder(model: str, dictionary: str) -> Any:
    try:
        decoder = pocketsphinx.Decoder(
            hmm=stock("en-us"), lm=model, dict=dictionary, loglevel="FATAL", **SEARCH
        )
    except (RuntimeError, ValueError) as error:
        raise EngineError(f"PocketSphinx cannot load {model}: {error}") from error
    # This makes its queue of frames grow as needed, which `process_cep` relies on.
    decoder.start_utt()
    decoder.process_raw(bytes(2000), no_search=True)
    decoder.end_utt()
    return decoder


def _confidence(decoder: Any) -> float:
    """Half is the mean belief in the words. Half is that in the least expected, on which the answer turns."""
    model, history, words = decoder.get_lm(), ["<s>"], []
    for part in decoder.seg():
        if part.word[0] not in "<[":
            word = part.word.partition("(")[0]
            words.append((model.prob([word, *history]), min(float(part.prob), 1.0)))
            history = [word, history[0]]
    return (sum(belief for _, belief in words) / len(words) + min(words)[1]) / 2 if words else 0.0


def _guesses(decoder: Any, primed: bool) -> list[Guess]:
    best = decoder.hyp()
    if best is None or not best.hypstr:
        return []
    confidence = _confidence(decoder)
    guesses = {best.hypstr: confidence}
    for other in islice(decoder.nbest() or (), 4 * ALTERNATIVES):
        if other and other.hypstr and len(guesses) < ALTERNATIVES:
            guesses.setdefault(other.hypstr, confidence * (NEXT_BEST * (1 - confidence)) ** len(guesses))
    return [Guess(text.replace(JOINER, " "), confidence, primed) for text, confidence in guesses.items()]


class Sphinx:
    name = "pocketsphinx"

    def __init__(self, cache: Path) -> None:
        self._cache = cache / "pocketsphinx"
        self._primed: Any = None
        self._stock: Any = None
        self._stream: SphinxStream | None = None
        self._open_dictionary: Path | None = None
        self._open_decoder: Any = None
        self._open_lock = threading.Lock()

    def prime(self, hints: Hints) -> None:
        for rebuild in (False, True):
            try:
                with primed_files(hints, self._cache, rebuild) as folder:
                    self._primed = _decoder(str(folder / MODEL), str(folder / DICTIONARY))
            except EngineError as error:
                log.warning("%s", error)
            except OSError as error:
                log.warning("PocketSphinx is not primed, and will hear poorly: %s", error)
                return
            else:
                self._open_dictionary, self._open_decoder = folder / OPEN_DICTIONARY, None
                return

    def stream(self) -> "SphinxStream":
        if self._stream:
            self._stream.abandon()
        if primed := self._primed:
            self._stream = SphinxStream(primed, primed=True)
        else:
            self._stock = self._stock or self._unprimed()
            self._stream = SphinxStream(self._stock, primed=False)
        return self._stream

    def decode(self, pcm: bytes) -> list[Guess]:
        with self._open_lock:
            decoder = self._open_decoder = self._open_decoder or self._unprimed()
            stream = SphinxStream(decoder, primed=False)
            stream.feed(pcm)
            return stream.finish()

    def decode_primed(self, pcm: bytes) -> list[Guess]:
        """Decode a whole utterance as a stream would. Not while a stream is in use."""
        with self._open_lock:
            stream = self.stream()
            stream.feed(pcm)
            return stream.finish()

    def _unprimed(self) -> Any:
        short = self._open_dictionary
        return _decoder(
            stock("en-us.lm.bin"), str(short) if short and short.exists() else stock("cmudict-en-us.dict")
        )


class SphinxStream:
    def __init__(self, decoder: Any, primed: bool) -> None:
        self._decoder = decoder
        self._primed = primed
        self._waiting = b""
        self._room: Room | None = None
        self._heard: list[Array] = []
        self._learnt_from = 0

    def feed(self, pcm: bytes) -> None:
        self._waiting += pcm
        if len(self._waiting) >= (BATCH if self._room else WARM_UP) * BYTES_PER_SECOND:
            self._catch_up()

    def partial(self) -> str:
        self._catch_up()
        best = self._decoder.hyp() if self._room else None
        return str(best.hypstr).replace(JOINER, " ") if best else ""

    def finish(self) -> list[Guess]:
        self._catch_up()
        if not self._room:
            return []
        self.abandon()
        return _guesses(self._decoder, self._primed)

    def abandon(self) -> None:
        if self._room:
            self._room = None
            self._decoder.end_utt()

    def _catch_up(self) -> None:
        power = spectra(np.frombuffer(self._waiting, np.int16).astype(np.float64))
        self._waiting = self._waiting[2 * HOP * len(power) :]
        if not len(power):
            return
        self._heard.append(power)
        frames = sum(map(len, self._heard))
        if not self._room:
            self._decoder.start_utt()
        if not self._room or GROWTH * self._learnt_from <= min(frames, ENOUGH * RATE / HOP):
            self._room = fit_room(_clean_speech(), np.concatenate(self._heard), self._room)
            self._learnt_from = frames
        cepstra = self._room.clean(power).astype(np.float32)
        # In small pieces, because the decoder holds the interpreter lock while it works.
        for start in range(0, len(cepstra), 8):
            # The channel is out of them already. Left alone, the decoder would learn another.
            self._decoder.set_cmn(_NO_CHANNEL)
            self._decoder.process_cep(cepstra[start : start + 8].tobytes())
