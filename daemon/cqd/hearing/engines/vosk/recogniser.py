"""Vosk, primed with a phrase list."""

import hashlib
import json
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import vosk

from cqd.audio.pcm import RATE
from cqd.files import write_atomic
from cqd.hearing.engines.base import EngineError, Guess, shares
from cqd.hearing.engines.vosk.phrases import phrase_list
from cqd.hearing.expectations import Hints
from cqd.hearing.priming import Expected

log = logging.getLogger(__name__)

FORMAT = 3
ALTERNATIVES = 4
BACKGROUND_WORDS = 1000
# The chance that any of the alternatives is right. Their log likelihoods only rank them.
OPEN_CONFIDENCE = 0.7


class Vosk:
    """It is primed only if a second opinion will check what it hears (`is_checked`)."""

    name = "vosk"

    def __init__(self, folder: Path, cache: Path, is_checked: bool) -> None:
        vosk.SetLogLevel(-3)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower.
            raise EngineError(f"cannot load {folder}: run `cqd setup vosk`") from error
        self._folder = folder
        self._is_checked = is_checked
        self._cache = cache / "vosk-phrases.json"
        self._recogniser = self._new_recogniser()
        self._primed: Any = None

    def prime(self, hints: Hints) -> None:
        # Only small models have their grammar in a file of its own, to be replaced.
        if self._is_checked and (graph := next(self._folder.rglob("Gr.fst"), None)):
            key = f"{FORMAT} {graph} {graph.stat().st_size} {hints.key()}"
            phrases = self._phrases(hints, hashlib.sha256(key.encode(errors="replace")).hexdigest())
            # Compiling the list takes a while, so the one recogniser serves every stream.
            self._primed = self._new_recogniser(json.dumps(phrases, ensure_ascii=False))

    def stream(self) -> "VoskStream":
        primed = self._primed
        return VoskStream(primed or self._recogniser, primed is not None)

    def decode(self, pcm: bytes, first: Sequence[Guess] = ()) -> list[Guess]:
        recogniser = self._new_recogniser()
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        # Given all the sound at once, Vosk does not split it at pauses.
        recogniser.AcceptWaveform(pcm)
        found = json.loads(recogniser.FinalResult()).get("alternatives", [])
        # Several alternatives may have one text. The best comes first, and is the one to keep.
        scores = {one["text"].strip(): one["confidence"] for one in reversed(found)}
        return [Guess(text, OPEN_CONFIDENCE * share) for text, share in shares(scores).items()]

    def _new_recogniser(self, *phrases: str) -> Any:
        recogniser = vosk.KaldiRecognizer(self._model, RATE, *phrases)
        recogniser.SetWords(True)
        return recogniser

    def _phrases(self, hints: Hints, key: str) -> list[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return [str(phrase) for phrase in json.loads(self._cache.read_bytes())[key]]
        from cqd.hearing.engines.sphinx.build import common_words

        phrases = phrase_list(
            Expected.of(hints.sentences(), hints.names()),
            common_words(BACKGROUND_WORDS),
            lambda word: self._model.vosk_model_find_word(word) >= 0,
        )
        try:
            if hints.complete():
                write_atomic(self._cache, json.dumps({key: phrases}))
        except OSError as error:
            log.warning("cannot keep the phrase list in %s: %s", self._cache, error)
        return phrases


class VoskStream:
    def __init__(self, recogniser: Any, primed: bool) -> None:
        recogniser.FinalResult()  # Unlike Reset, this also drops an abandoned stream's last sound.
        self._recogniser = recogniser
        self._primed = primed
        self._pcm = bytearray()
        self._words: list[dict[str, Any]] = []
        self._ended = False

    def feed(self, pcm: bytes) -> None:
        self._pcm += pcm
        if self._ended:
            # Start over, or the words after a pause would be heard as the start of a sentence.
            pcm, self._words, self._ended = bytes(self._pcm), [], False
        if self._recogniser.AcceptWaveform(pcm):
            self._words += json.loads(self._recogniser.Result()).get("result", [])

    def guesses(self) -> list[Guess]:
        # Vosk's own partial result lags, and the last word is the one that matters here.
        if not self._ended:
            self._words += json.loads(self._recogniser.FinalResult()).get("result", [])
            self._ended = True
        text = " ".join(word["word"] for word in self._words)
        confidence = math.prod(word["conf"] for word in self._words)
        return [Guess(text, confidence, primed=self._primed, forced=self._primed)] if text else []
