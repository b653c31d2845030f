"""Whisper, searched with the skills' language model. Its vocabulary stays open."""

import itertools
import logging
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cqd.audio.pcm import RATE, to_samples
from cqd.hearing.engines.base import BatchStream, EngineError, Guess
from cqd.hearing.engines.sphinx.build import DICTIONARY, MODEL, STOCK_MODEL, stock
from cqd.hearing.engines.sphinx.files import load_primed
from cqd.hearing.engines.sphinx.language_model import LanguageModel, read_model
from cqd.hearing.engines.whisper.expectation import Expectation
from cqd.hearing.engines.whisper.lexicon import Lexicon
from cqd.hearing.engines.whisper.network import Network, Sound, Tree
from cqd.hearing.engines.whisper.repair import Repairs
from cqd.hearing.engines.whisper.search import Hypothesis, Search
from cqd.hearing.engines.whisper.tokens import Tokens
from cqd.hearing.engines.whisper.weighing import weighed
from cqd.hearing.expectations import Hints
from cqd.hearing.priming import spoken_words
from cqd.hearing.text import is_invention, plain

log = logging.getLogger(__name__)

# Makes Whisper expect a request, with its numbers in words. It holds no name, as names leak from it.
PROMPT = (
    "Set a timer for nine minutes.",
    "Define modest.",
    "Add flour to my shopping list.",
    "How many inches are in a yard?",
    "Set an alarm for six ten a.m.",
    "How do you spell gravel?",
    "What's sixty two plus nine?",
)
# Sound is brought to this peak, unless that takes more than this gain.
PEAK, MOST_GAIN = 0.5, 30
# Nobody speaks faster, so this only cuts a loop short.
TOKENS_A_SECOND = 6
# No repair is needed of a sentence that fits the sound this well.
GOOD_FIT = -1.0
# Above this chance that there is no speech, nothing is heard. Above the second, no courtesy such as "okay".
NO_SPEECH, HARDLY_SPEECH = 0.68, 0.5


def echoes(text: str) -> bool:
    """Where it makes out little, Whisper may read back a sentence of its prompt."""
    return any(f" {plain(each)} " in f" {text} " for each in PROMPT)


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path, cache: Path) -> None:
        try:
            self._tokens = Tokens(folder)
            self._network = Network(folder / "model.bin", cache)
            self._prompt = self._tokens.opening(" " + " ".join(PROMPT))
            self._bare = self._tokens.opening()
            # A trial run shows now if the model and its vocabulary do not belong together.
            silence = self._network.encode(np.zeros(RATE, np.float32))
            Tree(self._network, silence, self._tokens.bias).grow([((), self._bare)])
        except (EngineError, OSError, ValueError, LookupError, MemoryError) as error:
            raise EngineError(f"cannot load {folder} ({error}): run `cqd setup whisper`") from error
        self._cache = cache
        everyday = LanguageModel(None, read_model(stock(STOCK_MODEL)))
        self._expectation = Expectation(everyday, Lexicon((), everyday))
        self._repairs: Repairs | None = None
        self._last: tuple[bytes, Sound, list[Hypothesis]] = (b"", {}, [])

    def prime(self, hints: Hints) -> None:
        def take_up(folder: Path) -> None:
            language = LanguageModel(read_model(folder / MODEL), read_model(stock(STOCK_MODEL)))
            with (folder / DICTIONARY).open(encoding="utf-8") as entries:
                self._expectation = Expectation(language, Lexicon(entries, language))
            self._repairs = Repairs(self._expectation, itertools.chain(*hints.names().values()))

        # The child that builds the new model needs the stock one's 34 MB.
        older = self._expectation
        older.language.mix_with(None)
        try:
            load_primed(hints, self._cache, take_up)
        except EngineError as error:
            log.warning("Whisper is not primed, and will mishear more names: %s", error)
        finally:
            if self._expectation is older:
                older.language.mix_with(read_model(stock(STOCK_MODEL)))

    def stream(self) -> BatchStream:
        return BatchStream(lambda pcm: weighed(self._hear(pcm)[1]))

    def decode(self, pcm: bytes, first: Sequence[Guess] = ()) -> list[Guess]:
        """Weigh what the search finds, repairs of that, and a primed engine's transcript."""
        last = self._last
        sound, found = last[1:] if last[0] == pcm else self._hear(pcm)
        primed = next((guess.text for guess in first if guess.primed), "")
        return weighed(found + self._missed(sound, found, primed), primed)

    def _hear(self, pcm: bytes) -> tuple[Sound, list[Hypothesis]]:
        if not any(pcm):
            return {}, []
        samples = to_samples(pcm)
        samples *= PEAK / max(float(np.abs(samples).max()), PEAK / MOST_GAIN)
        sound = self._network.encode(samples)
        found = self._search(sound, most_tokens=round(TOKENS_A_SECOND * (1 + len(samples) / RATE)))
        # A second opinion is of the same sound.
        self._last = (pcm, sound, found)
        return sound, found

    def _missed(self, sound: Sound, found: list[Hypothesis], primed: str) -> list[Hypothesis]:
        """Return sentences that sound like those `found`. Whisper cannot spell many a name by itself."""
        if not (found and (repairs := self._repairs)):
            return []
        heard = [each.words for each in found]
        repaired = repairs.of(heard) if found[0].fit < GOOD_FIT else []
        others = dict.fromkeys([spoken_words(primed), *repaired])
        if not (sentences := [repairs.written(words) for words in others if words and words not in heard]):
            return []
        tree = Tree(self._network, sound, self._tokens.bias)
        (root,), chances = tree.grow([((), self._prompt)])
        return Search(tree, self._tokens, self._expectation).weigh(root, chances, sentences)

    def _search(self, sound: Sound, most_tokens: int) -> list[Hypothesis]:
        """Return nothing if the sound holds no words."""
        tree = Tree(self._network, sound, self._tokens.bias)
        # After the prompt Whisper always expects speech, so that is asked with no prompt.
        openings = (self._prompt, self._bare, self._bare[:1])
        (prompted, bare, _), chances = tree.grow([((), opening) for opening in openings])
        no_speech = math.exp(chances[2, self._tokens.no_speech])
        if no_speech > NO_SPEECH:
            return []
        found = Search(tree, self._tokens, self._expectation).run(prompted, chances[:1], most_tokens)
        # A user may really have said those words, and then they are heard without the prompt too.
        if found and echoes(found[0].text):
            found = Search(tree, self._tokens, self._expectation).run(bare, chances[1:2], most_tokens)
        return [] if found and is_invention(found[0].text, doubtful=no_speech > HARDLY_SPEECH) else found
