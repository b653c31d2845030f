"""Fitting a question's words to the shapes in subject_frames.txt and the cues in subject_cues.txt."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cqd.values import read_dictionary

from .subject_ranks import WORLD, ranked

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
_ASKING = frozenset({"what", "which", "how", "where", "when"})
_LINKS = "is are do does has have be the a its s 's of in for to as would might exactly"


class Fit(NamedTuple):
    """`words` is the attribute as it was asked, where the shape leaves that open."""

    attribute: str
    subject: str
    words: str = ""


def fits(words: str) -> Iterator[Fit]:
    """The readings that an exact shape gives, likeliest first."""
    for attribute, scope in ranked(words):
        yield Fit(attribute_named(attribute), scope)
    for attribute, pattern in _frames():
        if match := pattern.fullmatch(words):
            parts = {name.rstrip("0123456789"): part for name, part in match.groupdict().items() if part}
            asked = parts.get("attribute", "")
            name = attribute_named(attribute.replace("P", asked))
            # A count with no subject is of all there are.
            subject = parts.get("subject", WORLD if attribute == "number of P" else "")
            yield Fit(name, subject, asked)
    # A recogniser may drop the apostrophe, and a search box the possessive too: "perus capital".
    rest = re.sub(r"^(?:what|who|when|where) (?:is|are|was|were) ", "", words).split()
    for size in (3, 2, 1):
        subject, asked = " ".join(rest[:-size]), " ".join(rest[-size:])
        if asked in attributes() and subject not in ("", "the") and "'s" not in rest:
            for owner in dict.fromkeys((subject, subject.removesuffix("s"))):
                yield Fit(attributes()[asked], owner, asked)


def cued(words: str) -> Iterator[Fit]:
    """Readings in any word order: one run of words is the subject, and all the rest suit the attribute."""
    said = words.split()
    if _ASKING.isdisjoint(said):
        return
    for attribute, cues, allowed in _cues():
        if any(cue.isdisjoint(said) for cue in cues):
            continue
        rest = [index for index, word in enumerate(said) if word not in allowed]
        if rest and all(not cue.isdisjoint(said[: rest[0]] + said[rest[-1] + 1 :]) for cue in cues):
            start = rest[0] - (said[rest[0] - 1 : rest[0]] == ["the"])
            yield Fit(attribute, " ".join(said[start : rest[-1] + 1]))


def attribute_named(words: str) -> str:
    """The usual name of an attribute, or else the words themselves."""
    words = re.sub(
        r"^(?:the |current |approximate |exact |estimated |present |total (?=number ))+", "", words
    )
    return attributes().get(words, words)


@cache
def attributes() -> dict[str, str]:
    """Each known wording of an attribute, with its usual name."""
    entries = read_dictionary(Path(__file__).with_name("subject_attributes.dictionary"))
    return {label: name for name, labels in entries.items() for label in (name, *labels)}


def _rows(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" = ", 1) for line in lines if line and not line.startswith("#")]


@cache
def _cues() -> list[tuple[str, list[frozenset[str]], frozenset[str]]]:
    table = []
    for attribute, row in _rows("subject_cues.txt"):
        needed, others = row.split(" | ")
        cues = [frozenset(cue.split("/")) for cue in needed.split()]
        table.append((attribute, cues, frozenset(f"{_LINKS} {others}".split()).union(*cues)))
    return table


@cache
def _frames() -> list[tuple[str, re.Pattern[str]]]:
    return [(attribute, _compile(pattern)) for attribute, pattern in _rows("subject_frames.txt")]


def _compile(pattern: str) -> re.Pattern[str]:
    def expand(part: re.Match[str]) -> str:
        return _PARTS.get(part[0]) or f"(?P<subject{part.start()}>.+?)"

    return re.compile(re.sub(r"\b(?:[A-Z]{2,}|X|P(?!<))\b", expand, pattern))
