"""Reading a question about a named thing as an attribute and a subject.

A sentence has several readings ("the speed of light" is a name, and also light's speed). Each one
accounts for every word, so a skill that knows both its attribute and its subject may answer.
"""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from cqd.skill import Exchange, Reading
from cqd.values.units import Unit, unit_named

from .subject_frames import attribute_named, attributes, cued, fits
from .subject_sentence import CLOSING, HARMLESS, MAX_QUESTION, core, plain, split_unit, wordings

FEMININE = frozenset({"she", "her"})
PERSONAL = FEMININE | {"he", "him", "his"}
_PRONOUNS = PERSONAL | {"it", "its", "they", "them", "their", "there", "that", "this", "that place"}
_PRONOUNS |= {f"{word} {noun}" for word in ("that", "this") for noun in ("country", "city", "person")}
_ELLIPSIS = r"(?:(?:and |ok |okay )?(?:what|how) about|and)(?: (?:of|in|for|on))? (.+?)"
_FRAMING = threading.Lock()
_COMPUTED = {"calculator.sum", "units.convert", "dictionary.spell"}
_COMPUTED |= {"clock.time", "clock.convert", "clock.difference", "clock.zone", "clock.check", "clock.date"}
_INTENTS = {"subject.describe": "describe", "subject.age": "age", "subject.location": "location"}


@dataclass(frozen=True)
class Question:
    """`subject` is in folded words. `unit` is the one asked for, as in "in feet".

    `pronoun` is the word that stood for the subject, and `words` the attribute as it was asked.
    """

    attribute: str
    subject: str
    unit: Unit | None = None
    pronoun: str = ""
    words: str = ""

    @property
    def name(self) -> str:
        """The subject without its article."""
        return re.sub(r"^(?:the|an?) ", "", self.subject)


def read_questions(text: str, parse: Reading, previous: Exchange | None) -> Iterator[Question]:
    """Yield the readings of a sentence, likeliest first, with pronouns and ellipses filled in."""
    if len(text) > MAX_QUESTION:
        return
    proposed = tuple(_proposed(parse))
    # Every skill asks at once, and only the first need do the work.
    with _FRAMING:
        framed = () if _is_computed(parse) else _framed(text)
    readings = (*proposed, *framed) if parse.validated else (*framed, *proposed)
    antecedent = plain(previous.subject or "") if previous else ""
    for question in dict.fromkeys((*readings, *_elliptical(text, previous))):
        if question.subject and question.subject not in _PRONOUNS:
            yield question
        elif antecedent:
            yield replace(question, subject=antecedent, pronoun=question.subject or "it")


def _is_computed(parse: Reading) -> bool:
    """Whether this is plainly a sum or the time. "What is X" fits those too, and X is slow to look for."""
    return parse.intent in _COMPUTED and parse.probability >= 0.6 and not parse.unexplained


def ends(subject: str) -> Iterator[tuple[str, str]]:
    """The ways to read the subject of a distance as the far end and the near one, which may be ""."""
    words = re.sub(r"^(?:between|to|of) ", "", subject)
    if (start := words.removeprefix("from ")) != words or " to " in words:
        for found in re.finditer(" to ", start):
            yield start[found.end() :], start[: found.start()]
    for found in re.finditer(" (?:away from|from|and) ", words):
        yield words[: found.start()], words[found.end() :]
    yield words, ""


@lru_cache(maxsize=8)
def _framed(text: str) -> tuple[Question, ...]:
    whole = core(text)
    shapes = dict.fromkeys(shape for words in wordings(whole) for shape in (split_unit(words), (words, None)))
    found = [(fit, unit) for read in (fits, cued) for words, unit in shapes for fit in read(words)]
    # Some names end like a polite question: "Apocalypse Now", "USA Today".
    if tail := re.search(r" (?:now|today|again|please)$", plain(text)):
        found[:0] = [(fit, None) for fit in fits(whole + tail[0]) if fit.subject.endswith(tail[0])]
    return tuple(Question(fit.attribute, fit.subject, unit, words=fit.words) for fit, unit in found)


def _proposed(parse: Reading) -> Iterator[Question]:
    """The parser's reading, which covers word orders that no frame lists."""
    subjects = parse.all("subject")
    if not HARMLESS.issuperset(parse.unexplained) or len(subjects) != 1 or parse.probability < 0.6:
        return
    subject, asked = plain(subjects[0].text).removesuffix(" 's"), parse.entity("attribute")
    if parse.intent == "subject.attribute" and asked:
        words = plain(asked.text)
        # A tagger can leave out a word that it has seen elsewhere in the intent.
        rest = f" {core(parse.text)} ".replace(f" {subject} ", " ", 1).replace(f" {words} ", " ", 1)
        if parse.validated or not re.search(r"\b(?:how|when|where|many|which|did|do|does)\b", rest):
            yield Question(attribute_named(words), subject, words=words)
    elif parse.intent in _INTENTS and (parse.validated or parse.intent != "subject.describe"):
        yield Question(_INTENTS[parse.intent], subject)


def _elliptical(text: str, previous: Exchange | None) -> Iterator[Question]:
    """Read "and of Spain" as the last attribute, and "and the area" as one of the last subject."""
    if previous is None:
        return
    attribute = _remembered(previous, "attribute")
    found = re.fullmatch(r"(?:(?:what|how) about |what is (?:that|it) )?in (.{1,30})", core(text))
    if found and (unit := unit_named(found[1])):
        if attribute:
            yield Question(attribute, _remembered(previous, "asked") or "it", unit)
    elif found := re.fullmatch(_ELLIPSIS + CLOSING, plain(text)):
        words = re.sub(r"^(?:the|its|his|her|their) ", "", found[1])
        if words in attributes():
            yield Question(attributes()[words], "it", words=words)
        elif attribute == "distance":
            yield Question(attribute, _moved_end(found[1], previous))
        elif attribute:
            yield Question(attribute, found[1].removesuffix(" 's"))


def _moved_end(words: str, previous: Exchange) -> str:
    """After a distance, "from Rome" moves the near end and "Berlin" the far one. The other end stays."""
    if re.search(r". (?:from|to) ", words):
        return words
    if words.startswith("from "):
        return f"{plain(previous.subject or '')} {words}"
    origin = plain(_remembered(previous, "origin"))
    return f"{words.removeprefix('to ')} from {origin}" if origin else words


def _remembered(previous: Exchange, key: str) -> str:
    value = previous.data.get(key) if isinstance(previous.data, dict) else None
    return value if isinstance(value, str) else ""
