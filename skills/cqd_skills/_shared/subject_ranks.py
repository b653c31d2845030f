"""Superlatives: "the second longest river in Africa" is the attribute "second longest river" of Africa."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cqd.values.words import say_ordinal

WORLD = "the world"
_PLACES = {word: n for n in range(1, 21) for word in (say_ordinal(n), f"{n}th")} | {
    "1st": 1,
    "2nd": 2,
    "3rd": 3,
}
_PLACE = f"(?:({'|'.join(_PLACES)}) )?"
_ADJECTIVE = r"((?:most|least) (?:densely )?\w+|\w+est)"
_SAME = {
    "biggest": "largest",
    "most populated": "most populous",
    "least populated": "least populous",
    "furthest": "farthest",
    "nearest": "closest",
    "most massive": "heaviest",
    "most dense": "densest",
}
_BY_POPULATION = {"largest": "most populous", "smallest": "least populous"}
_SCOPE = r"(?: (?:in|on|of|from|to) (?P<scope>.+?))?"
_BY = r"(?: (?:by|in|in terms of) (?:land |total )?(?P<by>population|area|size|mass))?"
_TOP = rf"(?P<top>{_PLACE}{_ADJECTIVE})"
_WHAT = r"(?:(?:what|which) (?:is|are) |name )?(?:the name of )?"
_SHAPES = (
    rf"{_WHAT}(?:the )?{_TOP} (?P<kind>\w+(?: \w+)??){_BY}{_SCOPE}{_BY.replace('<by>', '<by2>')}",
    rf"{_WHAT}(?P<scope>.+?)(?: 's|(?<=world)s) {_TOP} (?P<kind>\w+(?: \w+)??){_BY}",
    rf"(?:what|which) (?P<kind>\w+(?: \w+)??) is (?:the )?{_TOP}(?: one)?{_BY}{_SCOPE}",
    rf"(?:what|which) (?P<kind>\w+(?: \w+)??){_SCOPE} is (?:the )?{_TOP}{_BY}",
)
_HAS = (
    r"has (?:the )?(?:(most|fewest|least) (?:people|inhabitants|population)"
    r"|(largest|biggest|highest|smallest|lowest) (population|area))"
)
_EVERYWHERE = re.compile(r"(?:the |our )?(?:whole |entire )?(?:world|earth|planet|planet earth|globe)|all")


@dataclass(frozen=True)
class Rank:
    """`place` counts from 1."""

    place: int
    adjective: str
    kind: str

    @property
    def words(self) -> str:
        return self.adjective if self.place == 1 else f"{say_ordinal(self.place)} {self.adjective}"


def read_rank(attribute: str) -> Rank | None:
    found = re.fullmatch(rf"{_PLACE}{_ADJECTIVE} (.+)", attribute)
    return found and Rank(_PLACES.get(found[1], 1), _SAME.get(found[2], found[2]), found[3])


def is_world(subject: str) -> bool:
    return _EVERYWHERE.fullmatch(subject) is not None


def ranked(words: str) -> Iterator[tuple[str, str]]:
    """Yield the attribute and the subject of a superlative question."""
    if not re.search(r"est\b|\b(?:most|least)\b", words):
        return
    words = re.sub(_HAS, _as_adjective, words)
    for shape in _SHAPES:
        if found := re.fullmatch(shape, words):
            top, by = found["top"], found["by"] or found.groupdict().get("by2")
            if by == "population":
                top = " ".join(_BY_POPULATION.get(_SAME.get(word, word), word) for word in top.split())
            elif by == "mass":
                top = re.sub("largest|biggest", "heaviest", top).replace("smallest", "lightest")
            elif by == "area" and found["kind"] == "city":
                continue
            yield f"{top} {found['kind']}", found["scope"] or WORLD


def _as_adjective(found: re.Match[str]) -> str:
    small = (found[1] or found[2]) in ("fewest", "least", "smallest", "lowest")
    if found[3] == "area":
        return "is the smallest by area" if small else "is the largest by area"
    return "is the least populous" if small else "is the most populous"
