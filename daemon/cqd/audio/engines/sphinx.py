"""PocketSphinx: the engine that is always there, as its English model is in its wheel."""

import logging
import threading
from itertools import islice
from pathlib import Path
from typing import Any

import pocketsphinx

from cqd.audio.engines.base import EngineError, Guess
from cqd.audio.engines.sphinx_files import DICTIONARY, MODEL, OPEN_DICTIONARY, primed_files, stock
from cqd.audio.events import Hints
from cqd.audio.pcm import BYTES_PER_SECOND

log = logging.getLogger(__name__)

ALTERNATIVES = 5
# Decoding waits for this much sound, to learn the colour of the voice and microphone from it.
WARM_UP = 1.2
SEARCH: dict[str, Any] = {"fwdflat": False, "maxhmmpf": 5000}


def _decoder(model: str, dictionary: str) -> Any:
    try:
        return pocketsphinx.Decoder(hmm=stock("en-us"), lm=model, dict=dictionary, loglevel="FATAL", **SEARCH)
    except (RuntimeError, ValueError) as error:
        raise EngineError(f"PocketSphinx cannot load {model}: {error}") from error


def _guesses(decoder: Any, primed: bool) -> list[Guess]:
    best = decoder.hyp()
    if best is None or not best.hypstr:
        return []
    posteriors = [min(part.prob, 1.0) for part in decoder.seg() if part.word[0] not in "<[("]
    confidence = sum(posteriors) / max(len(posteriors), 1)
    guesses = {best.hypstr: confidence}
    for other in islice(decoder.nbest() or (), 4 * ALTERNATIVES):
        if other and other.hypstr and len(guesses) < ALTERNATIVES:
            guesses.setdefault(other.hypstr, confidence * 0.9 ** len(guesses))
    return [Guess(text, confidence, primed) for text, confidence in guesses.items()]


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
        self._begun = False

    def feed(self, pcm: bytes) -> None:
        self._waiting += pcm
        if self._begun or len(self._waiting) >= WARM_UP * BYTES_PER_SECOND:
            self._catch_up()

    def partial(self) -> str:
        self._catch_up()
        best = self._decoder.hyp() if self._begun else None
        return str(best.hypstr) if best else ""

    def finish(self) -> list[Guess]:
        self._catch_up()
        if not self._begun:
            return []
        self.abandon()
        return _guesses(self._decoder, self._primed)

    def abandon(self) -> None:
        if self._begun:
            self._begun = False
            self._decoder.end_utt()

    def _catch_up(self) -> None:
        pcm, self._waiting = self._waiting, b""
        if pcm and not self._begun:
            self._learn_channel(pcm)
            self._decoder.start_utt()
            self._begun = True
        # In small pieces, because the decoder holds the interpreter lock while it works.
        for start in range(0, len(pcm), 2048):
            self._decoder.process_raw(pcm[start : start + 2048])

    def _learn_channel(self, pcm: bytes) -> None:
        """Set the cepstral mean from `pcm`. Left alone, it would be that of the speaker before."""
        decoder = self._decoder
        decoder.reinit_feat()
        usual = decoder.current_search()
        # Ending an utterance searches it, so a search of one word stands in.
        if not decoder.get_kws("nothing"):
            decoder.add_keyphrase("nothing", "the")
        decoder.activate_search("nothing")
        decoder.start_utt()
        decoder.process_raw(pcm, no_search=True, full_utt=True)
        mean = decoder.get_cmn()
        decoder.end_utt()
        decoder.activate_search(usual)
        if "nan" not in mean:
            decoder.set_cmn(mean)
