"""How likely a sentence is by the skills' language model, while it is still being spelt out."""

from functools import lru_cache

from cqd.hearing.engines.sphinx.build import JOINER, LONGEST_NAME
from cqd.hearing.engines.sphinx.language_model import LanguageModel
from cqd.hearing.engines.sphinx.ngrams import END, START
from cqd.hearing.engines.whisper.lexicon import Lexicon
from cqd.hearing.priming import Words


class Expectation:
    """Its scores are natural logarithms. `lexicon` has the model's words, with each name as one word."""

    def __init__(self, language: LanguageModel, lexicon: Lexicon) -> None:
        self.language = language
        self.lexicon = lexicon
        self._reading = lru_cache(1024)(self._read)
        self._completions = lru_cache(2048)(lexicon.completions)

    def joined(self, words: Words) -> Words:
        """Return the words as the language model likes them best: with those of each name joined."""
        return self._reading(words)[1][1:]

    def of_sentence(self, words: Words) -> float:
        return self._then(words, END)

    def of_beginning(self, words: Words, spelt: bool) -> float:
        """Return the best score that `words` can come to. Unless it is fully `spelt`, the last may grow."""
        scores = [self._reading(words)[0]]
        for start in _name_starts(words):
            letters = JOINER.join(words[start:]) + (JOINER if spelt else "")
            scores += [self._then(words[:start], word) for word in self._completions(letters)]
        return max(scores)

    def _then(self, words: Words, last: str) -> float:
        score, joined = self._reading(words)
        return score + self.language.step(last, history=joined[-2:][::-1])

    def _read(self, words: Words) -> tuple[float, Words]:
        """Return the best way to join `words` into names, with its score."""
        lasts = {start: JOINER.join(words[start:]) for start in _name_starts(words)}
        readings = [
            (self._then(words[:start], last), (*self._reading(words[:start])[1], last))
            for start, last in lasts.items()
            if last == words[-1] or last in self.lexicon
        ]
        return max(readings, default=(0.0, (START,)))


def _name_starts(words: Words) -> range:
    return range(max(0, len(words) - LONGEST_NAME), len(words))
