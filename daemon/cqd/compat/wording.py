"""The words of a question as intents compare them, and the other ways of putting it."""

import functools
import re
from typing import NamedTuple

from cqd.compat.parse import CONTRACTIONS, numbers_to_digits
from cqd.skill.expansion import expand
from cqd.skill.resources import fold
from cqd.values.words import SMALL


class Word(NamedTuple):
    """A word in its plain form, and the part of the text that it came from."""

    plain: str
    start: int
    end: int


class Wording(NamedTuple):
    text: str
    words: tuple[Word, ...]

    def span(self, start: int, end: int) -> str:
        """The text of the words from `start` up to `end`."""
        words = self.words[start:end]
        return self.text[min(word.start for word in words) : max(word.end for word in words)]


_PLAIN = {
    **CONTRACTIONS,
    **{name: str(number) for number, name in enumerate(SMALL)},
    "+": "plus",
    "*": "times",
    "×": "times",
    "÷": "divided by",
    "%": "percent",
    "&": "and",
    "ok": "okay",
}
_WORD = re.compile(
    r"(?:(?<![\w-])[-−$€£])?(?:(?<![\w.])\.)?[\d#]+(?:[.,:/]\d+)*[^\W_]*"
    rf"|(?:{'|'.join(CONTRACTIONS)})\b|(?:[^\W_]|[\u0300-\u036f])+|[+*×÷%&=^/]"
)
_QUESTION = "what|who|whose|when|where|why|how|which"
_OPENING = re.compile(
    r"(?:(?:hey|hi|okay) mycroft|mycroft|please|kindly|okay|hey|so|well|um|uh|excuse me|sorry|just"
    r"|(?:can|could|would|will) you|i (?:want|need|would like) you to"
    rf"|(?:tell me|do you know|i wonder|i (?:want|need|would like) to know)(?= (?:{_QUESTION}) )) "
)
_CLOSING = re.compile(r" (?:please|thanks|thank you|for me|mycroft)$")
_COURTESY_LIMIT = 5
_FILLERS = "a an the just now exactly actually really again please um uh"
# What a loose match may add or leave out.
FILLERS = frozenset(_FILLERS.split())
_EMPTY = (
    "whom is are was were be do does did can could will would has have many much tell know me you i it that "
    "this there s of in into to on for at about and or"
)
# A sentence of only these and slots says nothing of its topic.
EMPTY_WORDS = FILLERS | {*_QUESTION.split("|"), *_EMPTY.split()}


def split(text: str) -> Wording:
    """Lower-case words with no accents or punctuation, contractions undone and small numbers as digits."""
    text = text.lower().replace("’", "'")
    words = (Word(plain, *found.span()) for found in _WORD.finditer(text) for plain in _plain(found[0]))
    return Wording(text, tuple(words))


@functools.lru_cache(maxsize=4096)
def _plain(word: str) -> list[str]:
    return _PLAIN.get(word, word if word.isascii() else fold(word)).split()


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(word.plain for word in split(text).words)


def alternatives(line: str) -> list[str]:
    """A line's expansions in both frameworks' ways: `dog(s|)` may be "dogs", and `[this]` is optional."""
    line = line.replace("[", "(").replace("]", "|)")
    return list(dict.fromkeys([*expand(line), *expand(line, gap="")])) if "|" in line else [line]


@functools.lru_cache(maxsize=2)
def spellings(question: str) -> tuple[Wording, ...]:
    """The question as it came, and with its numbers in digits."""
    return tuple(dict.fromkeys(map(split, (question, numbers_to_digits(question)))))


@functools.lru_cache(maxsize=2)
def wordings(question: str) -> tuple[Wording, ...]:
    """Each spelling with its courtesies taken off one by one, the barest first."""
    found = []
    for text, words in spellings(question):
        starts, ends = [0], [len(words)]
        plain = " ".join(word.plain for word in words)
        while len(ends) <= _COURTESY_LIMIT and (closing := _CLOSING.search(plain)):
            plain = plain[: closing.start()]
            ends.append(ends[-1] - closing[0].count(" "))
        while len(starts) <= _COURTESY_LIMIT and (opening := _OPENING.match(plain)):
            plain = plain[opening.end() :]
            starts.append(starts[-1] + opening[0].count(" "))
        found += [Wording(text, words[start:end]) for start in starts[::-1] for end in ends[::-1]]
    return tuple(found)


@functools.lru_cache(maxsize=2)
def loose_wordings(question: str) -> tuple[Wording, ...]:
    """The wordings without fillers, and "tell me the X" and "what the X is" put as "what is the X"."""
    found = []
    for text, words in wordings(question):
        plain = [word.plain for word in words]
        forms = [words]
        if plain[:3] in (["tell", "me", "the"], ["give", "me", "the"]):
            forms.append((words[0]._replace(plain="what"), words[1]._replace(plain="is"), *words[2:]))
        if len(plain) > 2 and re.fullmatch(_QUESTION, plain[0]) and plain[-1] in ("is", "are", "was", "were"):
            cuts = range(1, min(len(words) - 1, 3))
            forms += [(*words[:cut], words[-1], *words[cut:-1]) for cut in cuts]
        found += [Wording(text, tuple(w for w in form if w.plain not in FILLERS)) for form in forms]
    return tuple(dict.fromkeys(found))
