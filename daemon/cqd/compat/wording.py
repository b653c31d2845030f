"""The normaliser's wordings of a question, in the words that intents compare."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from cqd import text
from cqd.compat.parse import numbers_to_digits
from cqd.grammar import words as spoken
from cqd.skill.expansion import expand
from cqd.text.typos import Vocabulary
from cqd.values.words import SMALL

_SYMBOLS = {"+": "plus", "*": "times", "×": "times", "÷": "divided by", "%": "percent", "&": "and"}
_PLAIN = _SYMBOLS | {name: str(number) for number, name in enumerate(SMALL)}
# Grammars take "-5", "$80", "3/4", "mp3" and "##" apart. To an intent each is one word.
_ONE_WORD = re.compile(r"[-−$€£]?[\d#.][\w#.,:/]*|\w+")
_MEANINGFUL = re.compile(r"[\w#=^/]")
_MOST_FORMS = 24


class PlainWord(NamedTuple):
    """A word in its plain form, and its place in the wording's text. A `spare` one may be passed over."""

    plain: str
    start: int
    end: int
    spare: bool = False


class PlainWording(NamedTuple):
    """`text` is as it was said, but in lower case. A `corrected` wording is what a slip was meant as."""

    text: str
    words: tuple[PlainWord, ...]
    corrected: bool = False

    def span(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]


def plain_words(phrase: str) -> tuple[str, ...]:
    return tuple(word.plain for word in _wording(spoken.split(phrase)).words)


def alternatives(line: str) -> list[str]:
    """A line's expansions in both frameworks' ways: `dog(s|)` may be "dogs", and `[this]` is optional."""
    line = line.replace("[", "(").replace("]", "|)")
    return list(dict.fromkeys([*expand(line), *expand(line, gap="")])) if "|" in line else [line]


@functools.lru_cache(maxsize=2)
def wordings(question: str, normaliser: text.Normaliser) -> list[PlainWording]:
    """The question without its slips, hesitations and courtesies, the barest first."""
    found = []
    for spelling in _spellings(question):
        said = normaliser.as_said(spelling)
        slip = normaliser.slip(said[0]) if said else None
        # Between commas even a bare "no" is a correction: "in Peru, no, Chile".
        if slip and (slip.sure or "," in slip.meant[0].gap):
            meant = _corrected(slip, normaliser)
            found += [_wording(form)._replace(corrected=True) for each in meant for form in _forms(each)]
        # A question that is too long to normalise may still hold keywords.
        forms = [form for each in said for form in _forms(each)] or [spoken.split(spelling)]
        found += map(_wording, forms)
    return [wording for wording in dict.fromkeys(found) if wording.words]


def loose_wordings(question: str, normaliser: text.Normaliser, vocabulary: Vocabulary) -> list[PlainWording]:
    """The bolder rephrasings, with typos mended towards the vocabulary and the spare words marked."""
    forms = []
    for spelling in _spellings(question):
        for said in normaliser.as_said(spelling)[:1]:
            slip = normaliser.slip(said)
            for meant in [*(_corrected(slip, normaliser) if slip else ()), said]:
                forms += [form for each in normaliser.rephrased(meant, vocabulary) for form in _forms(each)]
    return [_wording(form, normaliser.spans("spare", form)) for form in dict.fromkeys(forms)]


@functools.lru_cache(maxsize=2)
def _spellings(question: str) -> list[str]:
    return list(dict.fromkeys((question, numbers_to_digits(question))))


def _corrected(slip: text.Slip, normaliser: text.Normaliser) -> list[text.Wording]:
    # The shortest first, so that "Chile" replaces the whole of "South Africa".
    return sorted(normaliser.corrected(slip), key=lambda each: len(each.words))


def _forms(wording: text.Wording) -> list[spoken.Words]:
    return list(dict.fromkeys([*wording.forms()[:_MOST_FORMS], wording.words]))


def _wording(said: spoken.Words, spare: Sequence[tuple[int, int]] = ()) -> PlainWording:
    written = ""
    words: list[PlainWord] = []
    for at, word in enumerate(said):
        written += word.gap
        plain, start = word.plain, len(written)
        written += word.said.lower().replace("’", "'")
        if words and not word.said:  # The "not" of "don't" has no letters of its own.
            start = words[-1].start
        elif words and not word.gap and _ONE_WORD.fullmatch(written, words[-1].start):
            plain, start = words[-1].plain + plain, words.pop().start
        words.append(PlainWord(plain, start, len(written), any(first <= at < end for first, end in spare)))
    parts = [
        word._replace(plain=part) for word in words for part in _PLAIN.get(word.plain, word.plain).split()
    ]
    return PlainWording(written, tuple(word for word in parts if _MEANINGFUL.search(word.plain)))
