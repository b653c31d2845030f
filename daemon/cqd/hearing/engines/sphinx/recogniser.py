"""PocketSphinx: the engine that is always there, as its English model is in its wheel."""

import logging
import threading
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pocketsphinx

from cqd.audio.pcm import BYTES_PER_SECOND, RATE
from cqd.hearing.engines.base import EngineError, Guess, shares
from cqd.hearing.engines.sphinx.build import DICTIONARY, JOINER, MODEL, OPEN_DICTIONARY, STOCK_MODEL, stock
from cqd.hearing.engines.sphinx.cepstra import (
    CEPSTRA,
    HOP,
    REACH,
    Array,
    CleanSpeech,
    Room,
    fit_room,
    spectra,
)
from cqd.hearing.engines.sphinx.files import load_primed
from cqd.hearing.engines.sphinx.language_model import WEIGHTS, LanguageModel, read_model
from cqd.hearing.engines.sphinx.lattice import lattice_of
from cqd.hearing.expectations import Hints

log = logging.getLogger(__name__)

ALTERNATIVES = 30
# Scores are flattened by this, as the acoustic model is surer than it has reason to be.
MODESTY = 0.6
# Once both searches have had their say, a transcript that a skill knows is this much likelier to be right.
KNOWN_GAIN = 20.0
# Decoding waits for this much sound, to learn the noise, the voice and the microphone from it.
WARM_UP = 1.3
# They are learnt again each time the sound has grown by this factor, up to this many seconds.
GROWTH, ENOUGH = 1.6, 3.0
BATCH = 0.12
SEARCH: dict[str, Any] = {"maxhmmpf": 6000, "beam": 1e-55, "pbeam": 1e-55, **WEIGHTS}
_NO_CHANNEL = ",".join("0" * CEPSTRA)


@cache
def _clean_speech() -> CleanSpeech:
    return CleanSpeech.read(Path(stock("en-us")))


def _model(path: Path | str) -> Any:
    try:
        return read_model(path)
    except ValueError as error:
        raise EngineError(f"PocketSphinx cannot load {path}: {error}") from error


def _decoder(model: Any, dictionary: Path | str) -> Any:
    try:
        decoder = pocketsphinx.Decoder(
            hmm=stock("en-us"), lm=None, dict=str(dictionary), loglevel="FATAL", **SEARCH
        )
        decoder.add_lm("words", model)
        decoder.activate_search("words")
    except (RuntimeError, ValueError) as error:
        raise EngineError(f"PocketSphinx cannot load {dictionary}: {error}") from error
    # This makes its queue of frames grow as needed, which `process_cep` relies on.
    decoder.start_utt()
    decoder.process_raw(bytes(2000), no_search=True)
    decoder.end_utt()
    return decoder


class Sphinx:
    name = "pocketsphinx"

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._everyday = _model(stock(STOCK_MODEL))
        self.language = LanguageModel(None, self._everyday)
        self._primed: Any = None
        self._stream: SphinxStream | None = None
        self._open_dictionary: Path | None = None
        self._open_decoder: Any = None
        self._open_lock = threading.Lock()

    def prime(self, hints: Hints) -> None:
        try:
            load_primed(hints, self._cache, self.load)
        except EngineError as error:
            log.warning("PocketSphinx is not primed, and will hear poorly: %s", error)

    def load(self, folder: Path) -> None:
        """Take up a folder of primed files. Raises EngineError."""
        self._open_decoder = None
        model = _model(folder / MODEL)
        self._primed = _decoder(model, folder / DICTIONARY)
        self.language = LanguageModel(model, self._everyday)
        self._open_dictionary = folder / OPEN_DICTIONARY

    def stream(self) -> "SphinxStream":
        if self._stream:
            self._stream.abandon()
        primed = self._primed
        self._stream = SphinxStream(primed or self._stand_in, self.language, primed is not None)
        return self._stream

    def decode(self, pcm: bytes, first: Sequence[Guess] = ()) -> list[Guess]:
        """The two searches err in different places, so a transcript that both find gains on the others."""
        with self._open_lock:
            decoder = self._open_decoder = self._open_decoder or self._unprimed()
            stream = SphinxStream(decoder, self.language, primed=False)
            stream.feed(pcm)
            second = stream.guesses()
        if not (first and first[0].primed):
            return second
        together: Counter[str] = Counter()
        for guess in (*first, *second):
            together.update({guess.text: guess.confidence / 2})
        return [
            Guess(text, share, weighed=True, known_gain=KNOWN_GAIN) for text, share in together.most_common()
        ]

    @cached_property
    def _stand_in(self) -> Any:
        return self._unprimed()

    def _unprimed(self) -> Any:
        short = self._open_dictionary
        return _decoder(self._everyday, short if short and short.exists() else stock("cmudict-en-us.dict"))


class SphinxStream:
    def __init__(self, decoder: Any, language: LanguageModel, primed: bool) -> None:
        self._decoder = decoder
        self._language = language
        self._primed = primed
        self._waiting = b""
        self._room: Room | None = None
        self._heard: Array = spectra(np.zeros(0))
        self._learnt_from = self._decoded = 0
        self._guesses: list[Guess] | None = None

    def feed(self, pcm: bytes) -> None:
        self._waiting += pcm
        self._guesses = None
        if len(self._waiting) >= (BATCH if len(self._heard) else WARM_UP) * BYTES_PER_SECOND:
            self._catch_up()

    def guesses(self) -> list[Guess]:
        """This ends the search. If more sound follows, all of it is decoded again."""
        if self._guesses is None:
            self._catch_up()
            self._guesses = self._conclude() if self._room else []
        return self._guesses

    def abandon(self) -> None:
        if self._room:
            self._room, self._decoded = None, 0
            self._decoder.end_utt()

    def _best(self) -> str:
        best = self._decoder.hyp()
        return str(best.hypstr).replace(JOINER, " ") if best else ""

    def _conclude(self) -> list[Guess]:
        self.abandon()
        try:
            lattice = lattice_of(self._decoder)
        except (OSError, RuntimeError, ValueError) as error:
            log.warning("PocketSphinx gives no alternatives: %s", error)
            return [Guess(text, 0.5, self._primed)] if (text := self._best()) else []
        found = lattice.sentences(self._language) if lattice else {}
        scores = {
            " ".join(words).replace(JOINER, " "): MODESTY * found[words]
            for words in sorted(found, key=found.__getitem__)[-ALTERNATIVES:]
        }
        return [Guess(text, share, self._primed) for text, share in shares(scores).items()]

    def _catch_up(self) -> None:
        power = spectra(np.frombuffer(self._waiting, np.int16).astype(np.float64))
        self._waiting = self._waiting[2 * HOP * len(power) :]
        self._heard = np.concatenate([self._heard, power])
        frames = len(self._heard)
        if frames <= self._decoded + REACH:
            return
        if not self._room:
            self._decoder.start_utt()
        if not self._room or GROWTH * self._learnt_from <= min(frames, ENOUGH * RATE / HOP):
            self._room = fit_room(_clean_speech(), self._heard, self._room)
            self._learnt_from = frames
        # The newest frames wait for their neighbours. At the end of a turn they are silence.
        lead = min(self._decoded, REACH)
        cepstra = self._room.clean(self._heard[self._decoded - lead :])[lead:-REACH].astype(np.float32)
        self._decoded += len(cepstra)
        # In small pieces, because the decoder holds the interpreter lock while it works.
        for start in range(0, len(cepstra), 8):
            # The channel is out of them already. Left alone, the decoder would learn another.
            self._decoder.set_cmn(_NO_CHANNEL)
            self._decoder.process_cep(cepstra[start : start + 8].tobytes())
