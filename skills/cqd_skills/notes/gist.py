"""Reduce a question, a topic or a sentence to the words that carry its meaning."""

import re
from datetime import datetime
from typing import NamedTuple

from cqd.values import detect, fold

from . import words

_ASKING = {
    "what": "what", "whats": "what", "which": "what",
    "where": "where", "wheres": "where", "whereabouts": "where",
    "when": "when", "whens": "when", "what time": "when", "what day": "when", "which day": "when",
    "what date": "when",
    "who": "who", "whos": "who", "whom": "who",
    "how": "how", "hows": "how", "how much": "how much", "why": "why",
}  # fmt: skip
# "b12" is "b" and "12", as it is said, but "3rd" is one word.
_WORD_PART = re.compile(r"\d+(?:st|nd|rd|th)?|[^\d\s]+")
_WRITTEN_WORD = re.compile(r"[\w&]+(?:['’]\w*)*")
_POSSESSIVE = re.compile(r"(?i)['’]s$|(?<=s)['’]$")
_LINKS = ("for", "of", "to", "from")


class Word(NamedTuple):
    """`text` is folded, with no "'s". `before` and `after` are its neighbours, light ones included."""

    text: str
    before: str = ""
    after: str = ""
    link: str = ""  # the "for", "of", "to" or "from" that leads to it
    possessive: bool = False
    capital: bool = False  # in a text where capitals mark names

    @property
    def is_common(self) -> bool:
        """Whether it is surely no name."""
        if singular(self.text) in words.EVERYDAY or self.text in words.EVERYDAY:
            return True
        return self.before in words.DETERMINERS and not self.capital

    @property
    def is_name(self) -> bool:
        """Whether it stands as a name does, whatever its case."""
        return not self.is_common and (self.capital or self.possessive or self.before in _LINKS)

    @property
    def is_modifier(self) -> bool:
        """Whether it only describes the next word, as "spare" does in "spare key"."""
        return bool(self.after) and self.after not in words.LIGHT and self.after not in words.PREPOSITIONS


class Gist(NamedTuple):
    """The question word, if any, and the words that matter."""

    asking: str
    words: tuple[Word, ...]


def singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 4 and word.endswith(("xes", "shes", "ches", "sses", "oes")) and word != "shoes":
        return word[:-2]
    return word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word


def gist_of(text: str) -> Gist:
    said = _split(text)
    for length in (2, 1):
        if asking := _ASKING.get(" ".join(word.text for word in said[:length])):
            return Gist(asking, _meaningful(said[length:], asking))
    return Gist("", _meaningful(said, ""))


def _split(text: str) -> list[Word]:
    """Every word of the text, with numbers in digits."""
    written = _WRITTEN_WORD.findall(text)
    # "Car License Plate" has no more names than "car license plate".
    capitals_mark_names = any(word.islower() and word not in _LINKS for word in written)
    said: list[Word] = []
    for position, word in enumerate(written):
        stem = _POSSESSIVE.sub("", word)
        capital = capitals_mark_names and position > 0 and word[0].isupper()
        plain = fold(re.sub("['’]", "", stem))
        for part in _WORD_PART.findall(plain):
            said.append(Word(part, possessive=stem != word, capital=capital))
    return _with_digits(said)


def _with_digits(said: list[Word]) -> list[Word]:
    """Make one word of each number, so that "twenty one" is "21"."""
    text = " ".join(word.text for word in said)
    merged = list(said)
    # A number's value does not depend on the date.
    for number in reversed(detect(text, datetime(2000, 1, 1), types=("number", "ordinal"))):
        first, last = text.count(" ", 0, number.start), text.count(" ", 0, number.end)
        suffix = "th" if number.type == "ordinal" else ""
        merged[first : last + 1] = [Word(f"{number.value}{suffix}")]
    return merged


def _meaningful(said: list[Word], asking: str) -> tuple[Word, ...]:
    folded = ["", *(word.text for word in said), ""]
    light = words.LIGHT
    # "Where did I put the key" is about the key, but "where did I park" is not about the park.
    if asking == "where" and not words.PLACING.isdisjoint(folded):
        light = light | words.PLACING | {"did"}
    kept: list[Word] = []
    link = ""
    for before, word, after in zip(folded, said, folded[2:], strict=False):
        # "The IT desk" and "vitamin A" hold no light words.
        is_label = before in words.DETERMINERS or (word.text == "a" and (word.capital or not after))
        if word.text in _LINKS:
            link = word.text if kept or word.text == "from" else ""
        elif is_label or word.text not in light:
            kept.append(word._replace(before=before, after=after, link=link))
            link = ""
    return tuple(kept)


def in_plain_order(said: tuple[Word, ...]) -> tuple[Word, ...]:
    """Order "password for the wifi" as "wifi password", and "to York from Leeds" as "Leeds to York"."""
    groups: list[list[Word]] = []
    for word in said:
        if word.link or not groups:
            groups.append([])
        groups[-1].append(word)
    groups.sort(key=lambda group: group[0].link == "to")
    ordered: list[Word] = []
    for group in groups:
        ordered = group + ordered if group[0].link in ("for", "of") else ordered + group
    return tuple(ordered)
