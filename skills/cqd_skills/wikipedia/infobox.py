"""Finding the infobox row that an attribute asks for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from cqd.values import fold

from .article import Article, Row

_COUNTED = {
    "floors": "floor count",
    "stories": "floor count",
    "storeys": "floor count",
    "kids": "children",
    "wives": "spouse",
    "husbands": "spouse",
    "astronauts": "crew size",
    "crew members": "crew size",
    "seats": "capacity",
    "elevators": "lifts elevators",
    "lifts": "lifts elevators",
}

# "Rank" under Area is not the rank of the subject.
_NEED_THEIR_HEADING = {"total", "rank", "urban", "metro", "land", "water", "body", "summer"}


@dataclass(frozen=True)
class Wanted:
    """The wording of an answer, the verb that it takes, and the labels that can give it."""

    wording: str
    verb: str
    keys: tuple[str, ...]


def wanted(attribute: str) -> Wanted:
    if known := _labels().get(attribute):
        return known
    first, _, rest = attribute.partition(" ")
    if first == "when":
        return Wanted("date", rest, (rest, f"date {rest}"))
    if first == "does":
        return Wanted("does", "", (f"{rest}s",))
    if first == "where":
        return Wanted("where", rest, (rest,))
    if attribute.endswith("ed by"):
        return Wanted("by", first, (attribute,))
    if (things := attribute.removeprefix("number of ")) != attribute:
        named = wanted(_COUNTED.get(things, things)).keys
        things = "floors" if things in ("stories", "storeys") else things
        return Wanted("count", things, (attribute, f"no of {things}", f"{things[:-1]} count", *named))
    return Wanted("row", "", (attribute,))


def rows_for(article: Article, want: Wanted, words: str) -> Iterator[Row]:
    """The rows that might answer, best first. `words` is the attribute as it was asked."""
    # Someone who asks for the "total capacity" means the row of that name, if there is one.
    keys = (words, *want.keys) if want.wording == "row" and " " in words else want.keys
    for key in keys:
        heading, slash, label = key.rpartition("/")
        if slash:
            under = [row for row in article.rows if row.heading.startswith(heading)]
            yield from (_relabel(row, heading) for row in under if label in ("", row.key))
        elif (row := article.row(key)) and not (row.heading and key in _NEED_THEIR_HEADING):
            yield row
    if want.wording in ("row", "count"):
        yield from _loose(article, want.verb or words or want.keys[0])


def _relabel(row: Row, heading: str) -> Row:
    name = heading.split()[0].replace("gdp", "GDP")
    label = f"{name} {row.label.lower()}" if row.key in ("per capita", "density") else name
    return replace(row, label=label, note=f"{row.label} {row.heading}")


def _loose(article: Article, asked: str) -> Iterator[Row]:
    """Rows that the words describe without being their label. Each keeps a label that says what it is."""
    from rapidfuzz.distance import OSA

    for row in article.rows:
        parent, note = row.heading.partition(" ")[0], fold(row.note)
        if asked in (f"{parent} {row.key}", f"{row.key} {parent}", f"{note} {row.key}", f"{row.key} {note}"):
            yield replace(row, label=asked)
        elif asked in _NEED_THEIR_HEADING:
            continue
        elif row.key.replace(" ", "") == asked.replace(" ", "") or (
            len(asked) > 8 and OSA.distance(asked, row.key) == 1 and not re.search(r"\d", asked)
        ):
            yield row
    one = re.escape(asked.removesuffix("s"))
    for row in article.rows:
        # One entry of a cell: "Bishops: 5,364", "• Mayor Ada Ng" or "Mary Arden (mother)".
        entry = rf"(?i)(?:{one}s?: |• {one} )(.+)|(.+) \((?:\w+ (?:and|&) )?{one}(?: (?:and|&) \w+)?\)"
        if found := [m[1] or m[2] for line in row.lines if (m := re.fullmatch(entry, line))]:
            yield Row(asked.replace("ceo", "CEO"), asked, tuple(found))
    longer = [row for row in article.rows if re.fullmatch(rf"[a-z ]+ {one}s?|{one} at \w+", row.key)]
    if len(longer) == 1 and not re.search(r"\b(?:of|in|by|per|former|past|vice|deputy)\b", longer[0].key):
        yield longer[0]


@cache
def _labels() -> dict[str, Wanted]:
    table = {}
    for line in Path(__file__).with_name("labels.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            attribute, wording, keys = line.split(" | ")
            dialog, _, verb = wording.partition(" ")
            table[attribute] = Wanted(dialog, verb, tuple(keys.split(", ")))
    return table
