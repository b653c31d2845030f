"""Whisper on CTranslate2, with a window cut to the utterance in place of the usual 30 seconds."""

import itertools
import logging
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cqd.audio.pcm import RATE, to_samples
from cqd.cores import worker_threads
from cqd.hearing.engines.base import BatchStream, EngineError, Guess
from cqd.hearing.engines.sphinx.build import MODEL, STOCK_MODEL, stock
from cqd.hearing.engines.sphinx.files import use_primed_files
from cqd.hearing.engines.sphinx.language_model import LanguageModel, read_model
from cqd.hearing.engines.whisper.mel import log_mel, mel_filters
from cqd.hearing.engines.whisper.repair import Repairs
from cqd.hearing.engines.whisper.rivals import chance_of, likeliest, rivals_of
from cqd.hearing.engines.whisper.tokens import Tokens
from cqd.hearing.expectations import Hints
from cqd.hearing.text import first_saying, is_invention, plain

log = logging.getLogger(__name__)

# Makes Whisper expect a question, with its numbers in words. It holds no name, as names leak from it.
PROMPT = (
    " How many inches are in nine yards? Define modest. What's sixty two plus nine? How do you spell gravel?"
)

_FULL_WINDOW = 30.0
# Whisper rambles unless it sees silence after the words.
SHORTEST_WINDOW = 6.0
# A model that is wider than tiny, such as base.en, needs a longer window, or it repeats itself in noise.
TINY_WIDTH, WIDER_MODELS_WINDOW = 384, 12.0
MARGIN = 2.5
# It also mishears words that come at the very start of its window, so this much silence leads.
LEAD = 1.0
BEAMS = 5
# How many transcripts are weighed by the sound together. Each takes over 10 MB meanwhile.
AT_ONCE = 3
# In a short window Whisper says its sentence again and again, unless repeats cost something.
REPEAT_PENALTY = 1.1
LEAST_CONFIDENCE = 0.12
NO_SPEECH = 0.6


def echoes(written: str) -> bool:
    """Where it makes out little, Whisper may read back a sentence of its prompt."""
    text = plain(written)
    sentences = map(plain, PROMPT.strip(" ?").replace(".", "?").split("?"))
    return any(f" {each} " in f" {text} " for each in sentences)


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path, cache: Path) -> None:
        # Its threads spin while they wait for each other, which stalls them all when a core is busy.
        os.environ.setdefault("GOMP_SPINCOUNT", "10000")
        import ctranslate2

        try:
            threads = worker_threads()
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokens = Tokens(folder)
        except (RuntimeError, ValueError, IndexError, MemoryError) as error:
            raise EngineError(f"cannot load {folder} ({error}): run `cqd setup whisper`") from error
        self._cache = cache
        self._filters = mel_filters(self._model.n_mels)
        self.shortest_window = SHORTEST_WINDOW if self._width() <= TINY_WIDTH else WIDER_MODELS_WINDOW
        language = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = ["<|startoftranscript|>", *language]
        self._bare = [*self._start, "<|notimestamps|>"]
        self._prompt = ["<|startofprev|>", *self._tokens.of(PROMPT), *self._bare]
        self._repairs: Repairs | None = None
        self._encoded: tuple[bytes, Any] = (b"", None)

    def prime(self, hints: Hints) -> None:
        """Whisper's vocabulary stays open. What the skills expect only weighs its alternatives."""

        def take_up(folder: Path) -> None:
            language = LanguageModel(read_model(folder / MODEL), read_model(stock(STOCK_MODEL)))
            self._repairs = Repairs(folder, language, itertools.chain(*hints.names().values()))

        # The child that builds the new model needs the stock one's 34 MB.
        if self._repairs:
            self._repairs.language.mix_with(None)
        if problem := use_primed_files(hints, self._cache / "pocketsphinx", take_up):
            log.warning("Whisper is not primed, and will mishear more names: %s", problem)
            if self._repairs:
                self._repairs.language.mix_with(read_model(stock(STOCK_MODEL)))

    def stream(self) -> BatchStream:
        return BatchStream(self._glance)

    def decode(self, pcm: bytes, first: Sequence[Guess] = ()) -> list[Guess]:
        """Weigh a beam's alternatives, a primed engine's transcript, and repairs of them."""
        if not any(pcm):
            return []
        sound = self._encode(pcm)
        glanced = any(not guess.primed for guess in first)
        written = self._written(sound, pcm, BEAMS, is_speech=glanced)
        if not (written and self._repairs):
            return [Guess(plain(text), confidence) for text, confidence in written[:1]]
        primed = next((guess.text for guess in first if guess.primed), "")
        texts = [text for text, _ in written]
        if not (rivals := rivals_of(texts, primed, self._repairs)):
            return []
        mark = "?" if "?" in texts[0] else "."
        fits = self._fits(sound, [f" {text[0].upper()}{text[1:]}{mark}" for text in map(" ".join, rivals)])
        return likeliest(rivals, fits, primed, self._repairs)

    def _glance(self, pcm: bytes) -> list[Guess]:
        """Return the one transcript that a greedy search finds."""
        if not any(pcm) or not (written := self._written(self._encode(pcm), pcm, 1)):
            return []
        text, fluency = written[0]
        fit = len(self._tokens.of(text)) * math.log(fluency)
        return [Guess(plain(text), chance_of(text, fit, self._repairs))]

    def _written(
        self, sound: Any, pcm: bytes, beams: int, is_speech: bool = False
    ) -> list[tuple[str, float]]:
        """Return each sentence with the mean probability of its tokens, or none if there were no words."""
        written = self._generate(sound, pcm, beams, self._prompt)
        # A user may really have said those words, and then they are heard without the prompt too.
        if any(echoes(text) for text, _ in written):
            written = self._generate(sound, pcm, beams, self._bare)
        text, confidence = plain(written[0][0]), written[0][1]
        no_speech = 0.0 if is_speech else self._no_speech(sound)
        # A loop grows confident as it goes round, so confidence cannot outvote the no-speech token.
        if not text or no_speech > NO_SPEECH or confidence < LEAST_CONFIDENCE:
            return []
        return [] if is_invention(text, doubtful=no_speech > NO_SPEECH / 3) else written

    def _no_speech(self, sound: Any) -> float:
        # After the prompt Whisper always expects speech, so this is asked without it.
        (result,) = self._model.generate(
            sound, [self._bare], beam_size=1, max_length=5, return_no_speech_prob=True
        )
        return float(result.no_speech_prob)

    def _width(self) -> int:
        """The folder does not name the model's size, but what it makes of a moment's sound shows it."""
        import ctranslate2

        moment = np.zeros((1, self._model.n_mels, 10), np.float32)
        return int(self._model.encode(ctranslate2.StorageView.from_array(moment)).shape[-1])

    def _encode(self, pcm: bytes) -> Any:
        import ctranslate2

        # A second opinion is of the same sound.
        if (last := self._encoded)[0] == pcm:
            return last[1]
        samples = to_samples(pcm)
        samples *= 0.5 / max(float(np.abs(samples).max()), 0.5 / 30)
        spare = max(0.0, _FULL_WINDOW - len(samples) / RATE)
        samples = np.pad(samples, (round(min(LEAD, spare) * RATE), 0))
        window = min(max(self.shortest_window, len(samples) / RATE + MARGIN), _FULL_WINDOW)
        mel = log_mel(samples, self._filters, window)
        sound = self._model.encode(ctranslate2.StorageView.from_array(mel[None]))
        self._encoded = (pcm, sound)
        return sound

    def _generate(self, sound: Any, pcm: bytes, beams: int, prompt: list[str]) -> list[tuple[str, float]]:
        most = round(4 + 5 * len(pcm) / 2 / RATE)
        (result,) = self._model.generate(
            sound,
            [prompt],
            beam_size=beams,
            num_hypotheses=beams,
            # Nobody speaks faster, so this only cuts a loop short. CTranslate2 generates half of it.
            max_length=min(448, max(2 * most, most + len(prompt))),
            repetition_penalty=REPEAT_PENALTY,
            # Figures cannot be checked against the sound: "what's five" becomes "1.5".
            suppress_tokens=[-1, *self._tokens.figures],
            return_scores=True,
        )
        pairs = zip(result.sequences, result.scores, strict=True)
        return [(first_saying(self._tokens.text(tokens)), math.exp(score)) for tokens, score in pairs]

    def _fits(self, sound: Any, sentences: list[str]) -> list[float]:
        """Return the log probability of each sentence, given the sound."""
        batches = (sentences[start : start + AT_ONCE] for start in range(0, len(sentences), AT_ONCE))
        return [fit for batch in batches for fit in self._aligned(sound, batch)]

    def _aligned(self, sound: Any, sentences: list[str]) -> list[float]:
        import ctranslate2

        numbers = self._tokens.numbers
        encoded = np.repeat(np.asarray(sound), len(sentences), axis=0)
        results = self._model.align(
            ctranslate2.StorageView.from_array(encoded),
            [numbers[token] for token in self._start],
            [[numbers[token] for token in self._tokens.of(sentence)] for sentence in sentences],
            2 * encoded.shape[1],
        )
        return [sum(math.log(max(p, 1e-9)) for p in result.text_token_probs) for result in results]
