"""Superlatives, worked out from the tables as far as each table is known to be complete."""

import re
from dataclasses import dataclass

from cqd_skills._shared.ranks import WORLD, Rank, is_world

from .table import Tables, Thing

_SCOPES = {
    r"us|usa|u s|u s a|america|united states of america": "united states",
    r"uk|u k|britain|great britain": "united kingdom",
    r"nyc": "new york",
    r"uae": "united arab emirates",
}
_SKY = re.compile(r"(?:the |our )?(?:solar system|sun)")
_ALL = 1000


@dataclass(frozen=True)
class Order:
    """Things of `kinds` sorted by `column`. Only the first `known` places are certain.

    `leads` means that the table's `first` column refers to this order.
    """

    kinds: tuple[str, ...]
    column: str
    known: int
    descending: bool = True
    leads: bool = False


def _both(kind: str, column: str, most: str, least: str) -> dict[tuple[str, str], Order]:
    return {(most, kind): Order((kind,), column, _ALL), (least, kind): Order((kind,), column, _ALL, False)}


def _tall(kind: str, known: int, *kinds: str) -> dict[tuple[str, str], Order]:
    order = Order(kinds or (kind,), "height", known, leads=not kinds)
    return {("tallest", kind): order, ("highest", kind): order}


ORDERS = {
    **_both("planet", "diameter", "largest", "smallest"),
    **_both("planet", "mass", "heaviest", "lightest"),
    **_both("planet", "distance", "farthest", "closest"),
    **_both("ocean", "area", "largest", "smallest"),
    **_both("ocean", "depth", "deepest", "shallowest"),
    **_both("continent", "area", "largest", "smallest"),
    **_both("continent", "population", "most populous", "least populous"),
    **_tall("mountain", 10),
    **_tall("building", 5),
    **_tall("tower", 4),
    **_tall("structure", 3, "building", "tower"),
    **_tall("statue", 1),
    **_tall("waterfall", 1),
    ("largest", "mountain"): Order(("mountain",), "height", 1, leads=True),
    ("hottest", "planet"): Order(("planet",), "temperature", _ALL),
    ("coldest", "planet"): Order(("planet",), "temperature", 1, False),
    ("largest", "moon"): Order(("moon",), "diameter", 6),
    ("lightest", "element"): Order(("element",), "atomic mass", 10, False),
    ("heaviest", "element"): Order(("element",), "atomic number", 1),
    ("densest", "element"): Order(("element",), "density", 3),
    ("longest", "river"): Order(("river",), "length", 3, leads=True),
    ("longest", "bridge"): Order(("bridge",), "length", 1, leads=True),
    ("longest", "wall"): Order(("wall",), "length", 1),
    ("longest", "mountain range"): Order(("mountain range",), "length", 1, leads=True),
    ("largest", "lake"): Order(("lake",), "area", 7, leads=True),
    ("deepest", "lake"): Order(("lake",), "depth", 3),
    ("deepest", "trench"): Order(("trench",), "depth", 1),
    ("largest", "island"): Order(("island",), "area", 9, leads=True),
    ("largest", "desert"): Order(("desert", "hot desert"), "area", 3, leads=True),
    ("largest", "hot desert"): Order(("hot desert",), "area", 2, leads=True),
    ("largest", "reef"): Order(("reef",), "area", 1),
    ("largest", "rainforest"): Order(("rainforest",), "area", 1),
}


def find_ranked(tables: Tables, rank: Rank, scope: str) -> tuple[Thing, str] | None:
    """The thing at this rank, and the column that puts it there."""
    kind = rank.kind
    order = ORDERS.get((rank.adjective, kind))
    if order is None or not 0 < rank.place <= order.known:
        return None
    things = [thing for thing in tables.of_kind(*order.kinds) if order.column in thing.cells]
    things.sort(key=lambda thing: thing.number(order.column), reverse=order.descending)
    if kind in ("planet", "moon"):
        # "The closest planet to Earth" is another question.
        fits = scope == WORLD or _SKY.fullmatch(scope) is not None
    else:
        fits = is_world(scope) or (kind, scope) in (
            ("element", "the periodic table"),
            ("trench", "the ocean"),
        )
    if not fits:
        name = scope_name(scope)
        leaders = [thing for thing in things if name in thing.cells.get("first", "").split("; ")]
        things = leaders[:1] if order.leads else []
    return (things[rank.place - 1], order.column) if rank.place <= len(things) else None


def scope_name(scope: str) -> str:
    name = scope.removeprefix("the ")
    return next((usual for pattern, usual in _SCOPES.items() if re.fullmatch(pattern, name)), name)
