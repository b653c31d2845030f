"""Reading a question about a named thing as an attribute and a subject.

A sentence has several readings ("the speed of light" is a name, and also light's speed). Each one
accounts for every word, so a skill that knows both its attribute and its subject may answer.
"""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from cqd.skill import Exchange, Reading
from cqd.values import read_dictionary
from cqd.values.dictionary import fold
from cqd.values.units import Unit, unit_named

from .subject_ranks import WORLD, ranked

MAX_QUESTION = 200
PERSONAL = frozenset({"he", "she", "him", "her", "his"})
_PRONOUNS = PERSONAL | {"it", "its", "they", "them", "their", "there", "that", "this", "that place"}
_PRONOUNS |= {f"{word} {noun}" for word in ("that", "this") for noun in ("country", "city", "person")}
_PARTS = {
    "BE": "(?:is|are|was|were)",
    "DO": "(?:do|does|did)",
    "WHAT": "(?:what|which)",
    "WHEN": "(?:when|(?:in |on )?(?:what|which) (?:year|date|day))",
    "WHERE": "(?:where|(?:in )?(?:what|which) (?:city|town|place))",
    "USING": "(?:do|does|did|is|are|they|you|i|we|people|most|mostly|mainly|commonly|should|can|to"
    "|in|of|for|from"
    "|speaks?|spoken|speaking|talk|use|uses|used|using|called|take|bring|need|have|accept|accepted)",
    "P": "(?P<attribute>.+?)",
}
_OPENING = (
    r"(?:(?:hey|hi|hello|ok|okay|so|um|uh|well|and|but|now|excuse me|mycroft|please|just|kindly"
    r"|quick question|any idea|(?:can|could|would|will) you|i (?:need|want|would like) you to"
    r"|do you (?:happen to )?know|i (?:would like|would love|want|need|wanna)(?: to)? (?:know|learn|hear)"
    r"|i wonder|i was wondering|i am curious|(?:tell|remind|show|give|get) (?:me|us)(?! (?:some )?more)"
    r"|give(?! me)|let me know|help me|(?:find|work|figure) out|i (?:need|want|would like)(?= the )"
    r"|(?:say|check|look up|find)(?= (?:the (?:.* (?:of|in|for)|distance|most|\w+est)"
    r"|how|what|who|where|when|which) )"
    r"|approximately|roughly|about(?= how )) )*"
)
_CLOSING = (
    r"(?: (?:please|for me|thanks|thank you|again|exactly|roughly|approximately|if you (?:can|know)"
    r"|by any chance|right now|now|today|currently|these days|nowadays|anyway|mycroft))*"
)
_CONTRACTIONS = (
    (r"\b(what|who|where|when|how)(?: 's|s)\b", r"\1 is"),
    (r"\b(what|who) re\b", r"\1 are"),
    (r"\b(?:i d|id) (?=like|love)", "i would "),
    (r"\b(?:i m|im) (?=curious)", "i am "),
)
# "... how old she is" becomes "how old is she".
_EMBEDDED = (
    r"(how \w+|(?:what|which) (?:year|country|state|continent|city)|what|who|where|when)"
    r" (?!(?:is|are|was|were|do|does|did) )(.+?) (is|are|was|were)((?: \w+){0,4})"
)
_ELLIPSIS = r"(?:(?:and |ok |okay )?(?:what|how) about|and)(?: (?:of|in|for|on))? (.+?)"
_FRAMING = threading.Lock()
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
        framed = _framed(text)
    readings = (*proposed, *framed) if parse.validated else (*framed, *proposed)
    antecedent = plain(previous.subject or "") if previous else ""
    for question in dict.fromkeys((*readings, *_elliptical(text, previous))):
        if question.subject and question.subject not in _PRONOUNS:
            yield question
        elif antecedent:
            yield replace(question, subject=antecedent, pronoun=question.subject or "it")


def plain(text: str) -> str:
    """Folded words, with the possessive as a word of its own: "curie 's"."""
    parts = re.split(r"(?<=\w)['’]s\b|(?<=s)['’](?= )", text.lower())
    return " 's ".join(fold(part) for part in parts).strip()


@lru_cache(maxsize=8)
def core(text: str) -> str:
    """The plain words of a question, without contractions or politeness."""
    words = plain(text[:MAX_QUESTION])
    for pattern, replacement in _CONTRACTIONS:
        words = re.sub(pattern, replacement, words)
    found = re.fullmatch(f"{_OPENING}(.*?){_CLOSING}", words)
    return found[1] if found else words


def word_orders(words: str) -> tuple[str, ...]:
    """The words as they stand and, if they could be an indirect question, as a direct one."""
    found = re.fullmatch(_EMBEDDED, words)
    return (words, f"{found[1]} {found[3]} {found[2]}{found[4]}") if found else (words,)


def split_unit(words: str) -> tuple[str, Unit | None]:
    """Take the unit out of "how tall is it in feet" or "how many feet tall is it"."""
    if (found := re.fullmatch(r"(.+) in (.{1,30})", words)) and (unit := unit_named(found[2])):
        return found[1], unit
    found = re.fullmatch(
        r"how many (.{1,30}?) ((?:tall|high|long|wide|deep|away) )?((?:is|are|from|to) .+)", words
    )
    if found and (unit := unit_named(found[1])):
        if unit.dimension == "area":
            return f"how big {found[3]}", unit
        if unit.dimension == "length":
            return f"how {(found[2] or 'far ').replace('away', 'far')}{found[3]}", unit
    return words, None


def ends(subject: str) -> Iterator[tuple[str, str]]:
    """The ways to read the subject of a distance as the far end and the near one, which may be ""."""
    words = re.sub(r"^(?:between|to|of) ", "", subject)
    if (start := words.removeprefix("from ")) != words or " to " in words:
        for found in re.finditer(" to ", start):
            yield start[found.end() :], start[: found.start()]
    for found in re.finditer(" (?:away from|from|and) ", words):
        yield words[: found.start()], words[found.end() :]
    yield words, ""


def attribute_named(words: str) -> str:
    """The usual name of an attribute, or else the words themselves."""
    words = re.sub(r"^(?:the |current |approximate |exact |estimated |present )+", "", words)
    return _attributes().get(words, words)


@lru_cache(maxsize=8)
def _framed(text: str) -> tuple[Question, ...]:
    whole = core(text)
    shapes = (shape for words in word_orders(whole) for shape in (split_unit(words), (words, None)))
    found = [question for words, unit in dict.fromkeys(shapes) for question in _fit(words, unit)]
    # Some names end like a polite question: "Apocalypse Now", "USA Today".
    if tail := re.search(r" (?:now|today|again|please)$", plain(text)):
        found = [*(q for q in _fit(whole + tail[0], None) if q.subject.endswith(tail[0])), *found]
    return tuple(found)


def _fit(words: str, unit: Unit | None) -> Iterator[Question]:
    for attribute, scope in ranked(words):
        yield Question(attribute_named(attribute), scope, unit)
    for attribute, pattern in _frames():
        if match := pattern.fullmatch(words):
            parts = {name.rstrip("0123456789"): part for name, part in match.groupdict().items() if part}
            asked = parts.get("attribute", "")
            name = attribute_named(attribute.replace("P", asked))
            # A count with no subject is of all there are.
            subject = parts.get("subject", WORLD if attribute == "number of P" else "")
            yield Question(name, subject, unit, words=asked)
    # A recogniser may drop the apostrophe, and a search box the possessive too: "perus capital".
    rest = re.sub(r"^(?:what|who|when|where) (?:is|are|was|were) ", "", words).split()
    for size in (3, 2, 1):
        subject, asked = " ".join(rest[:-size]), " ".join(rest[-size:])
        if asked in _attributes() and subject not in ("", "the") and "'s" not in rest:
            for owner in dict.fromkeys((subject, subject.removesuffix("s"))):
                yield Question(_attributes()[asked], owner, unit, words=asked)


def _proposed(parse: Reading) -> Iterator[Question]:
    """The parser's reading, which covers word orders that no frame lists."""
    subjects = parse.all("subject")
    if parse.unexplained or len(subjects) != 1 or parse.probability < 0.6:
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
    if (found := re.fullmatch(r"(?:and )?in (.{1,30})", core(text).removeprefix("what about "))) and (
        unit := unit_named(found[1])
    ):
        if attribute := _last_attribute(previous):
            yield Question(attribute, "it", unit)
    elif found := re.fullmatch(_ELLIPSIS + _CLOSING, plain(text)):
        words = re.sub(r"^(?:the|its|his|her|their) ", "", found[1])
        if words in _attributes():
            yield Question(_attributes()[words], "it", words=words)
        elif attribute := _last_attribute(previous):
            yield Question(attribute, found[1].removesuffix(" 's"))


def _last_attribute(previous: Exchange) -> str | None:
    attribute = previous.data.get("attribute") if isinstance(previous.data, dict) else None
    return attribute if isinstance(attribute, str) else None


@cache
def _attributes() -> dict[str, str]:
    entries = read_dictionary(Path(__file__).with_name("subject_attributes.dictionary"))
    return {label: name for name, labels in entries.items() for label in (name, *labels)}


@cache
def _frames() -> list[tuple[str, re.Pattern[str]]]:
    lines = Path(__file__).with_name("subject_frames.txt").read_text("utf-8").splitlines()
    rows = (line.split(" = ", 1) for line in lines if line and not line.startswith("#"))
    return [(attribute, _compile(pattern)) for attribute, pattern in rows]


def _compile(pattern: str) -> re.Pattern[str]:
    def expand(part: re.Match[str]) -> str:
        return _PARTS.get(part[0]) or f"(?P<subject{part.start()}>.+?)"

    return re.compile(re.sub(r"\b(?:[A-Z]{2,}|X|P(?!<))\b", expand, pattern))
