"""Countries, their best-known parts, and cities, from a read-only table that opens on first use.

`GAZETTEER.find("paris texas")` is the way in. scripts/build_places.py rebuilds the table.
"""

import json
import logging
import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from cqd.values import Dictionary

from .place import FORMAT, Kind, Place, words_of

__all__ = ["GAZETTEER", "KINDS", "Found", "Gazetteer", "Kind", "Place"]

log = logging.getLogger(__name__)

TABLE = Path(__file__).with_name("places.sqlite")
KINDS: tuple[Kind, ...] = ("country", "region", "city")
WELL_KNOWN = 400_000  # the weight from which a place is worth guessing at, or priming a recogniser with
_HOME_FACTOR = 4
_MAX_WORDS = 9
_MIN_GUESS_LETTERS = 5
_MAX_LENGTH_SLIP = 3
_KIND_WORDS: dict[str, Kind] = {
    "city": "city", "town": "city", "state": "region", "province": "region", "island": "region",
    "country": "country", "nation": "country", "republic": "country", "kingdom": "country",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Found:
    """The likeliest place for a name, and how far to trust it."""

    place: Place
    exact: bool  # false when a misspelled or misheard name was repaired
    qualified: bool  # the text also gave its state, country or kind
    ordinary: bool  # the name is an everyday word too: nice, reading, turkey
    well_known: bool
    others: tuple[Place, ...] = ()  # namesakes, likeliest first

    @property
    def doubtful(self) -> bool:
        """Whether the text more likely meant the everyday word than the place."""
        return self.ordinary and not (self.qualified or self.well_known)


@dataclass(frozen=True, slots=True)
class _Entry:
    place: Place
    weight: int  # the population, scaled by how likely an English speaker is to mean this place
    ordinary: bool
    personal: bool
    local: bool


class Gazetteer:
    """Look-ups in one table. Thread-safe. A missing or damaged table is logged once and finds nothing."""

    def __init__(self, path: Path = TABLE) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._broken = False
        self._named = lru_cache(maxsize=256)(self._read_named)

    def find(
        self, text: str, *, home: str = "", kinds: Collection[Kind] = KINDS, guess: bool = True
    ) -> Found | None:
        """Return the place that the whole text names: "Paris", "paris texas", "the state of New York".

        Namesakes rank by population, and higher in the country whose code is `home`. With `guess`,
        a slip of spelling or hearing finds a well-known place, if no other name comes near.
        """
        words = words_of(text) if len(text) < 120 else []
        if not 0 < len(words) <= _MAX_WORDS:
            return None
        for exact in (True, False) if guess else (True,):
            for entries, qualified in self._readings(words, exact):
                if fitting := [
                    entry for entry in entries if entry.place.kind in kinds and (qualified or not entry.local)
                ]:
                    fitting.sort(
                        key=lambda e: -e.weight * (_HOME_FACTOR if e.place.country_code == home else 1)
                    )
                    best, others = fitting[0], tuple(entry.place for entry in fitting[1:])
                    return Found(
                        best.place,
                        exact,
                        qualified,
                        best.ordinary or best.personal,
                        best.weight >= WELL_KNOWN,
                        others,
                    )
        return None

    def home(self, city: str, country_code: str, zone: str) -> Place | None:
        """Return the city that the settings name: of namesakes, the one in their country and time zone."""
        found = self.find(city, home=country_code, kinds=["city"])
        cities = [found.place, *found.others] if found else []
        return min(cities, key=lambda c: (c.country_code != country_code, c.zones[0] != zone), default=None)

    def get(self, place_id: int) -> Place | None:
        """Return a place by its id, such as a `capital_id` or a `region_id`."""
        return next(iter(self._places("id = ?", place_id)), None)

    def country(self, code: str) -> Place | None:
        """Return a country by its two-letter ISO code."""
        return next((place for place in self.countries if place.country_code == code.upper()), None)

    @cached_property
    def countries(self) -> tuple[Place, ...]:
        """Every country and territory, the most populous first."""
        return tuple(self._places("id < 1000"))

    def regions(self, country_code: str) -> list[Place]:
        """Return the listed parts of a country: all of them only for US, CA, AU and GB."""
        return self._places("id BETWEEN 1000 AND 1999 AND country = ?", country_code)

    def cities(self, within: Place | None = None, *, zone: str = "", limit: int = 1) -> list[Place]:
        """Return the largest cities of the world, a country or a region, and of one zone if given."""
        where, values = "id >= 2000", list[str | int]()
        if within:
            where += " AND country = ?" if within.kind == "country" else " AND region = ?"
            values.append(within.country_code if within.kind == "country" else within.id)
        if zone:
            where += " AND zones IN (SELECT id FROM zones WHERE names = ?)"
            values.append(zone)
        return self._places(f"{where} ORDER BY id LIMIT ?", *values, limit)

    def full_name(self, place: Place) -> str:
        """Return a name that tells a place from its namesakes: "Paris, Texas", "Paris, France"."""
        if place.kind != "city" or "," in place.name:
            return place.spoken
        parent = self.get(place.region_id) if place.country_code in ("US", "CA", "GB") else None
        parent = parent or self.country(place.country_code)
        if parent is None or parent.name in place.name:
            return place.name
        return f"{place.name}, {parent.spoken}"

    def names(self, limit: int = 1500) -> list[str]:
        """Return the best-known names, for priming a recogniser."""
        return [row[0] for row in self._rows("SELECT label FROM known ORDER BY rowid LIMIT ?", limit)]

    def _readings(self, words: list[str], exact: bool) -> Iterator[tuple[Sequence[_Entry], bool]]:
        """Yield the places that fit each way of reading the words, and whether it has a qualifier."""
        yield self._entries(words, exact), False
        if len(words) < 2:
            return
        if kind := _KIND_WORDS.get(words[0]):
            rest = words_of(" ".join(words[2 if words[1] == "of" else 1 :]))
            for entries, _ in self._readings(rest, exact) if rest else ():
                yield [entry for entry in entries if _is_kind(entry.place, kind)], True
        if kind := _KIND_WORDS.get(words[-1]):
            rest = words[:-2] if words[-2] == "the" else words[:-1]
            yield [entry for entry in self._entries(rest, exact) if _is_kind(entry.place, kind)], True
        for cut in range(len(words) - 1, 0, -1):
            rest = words_of(" ".join(words[cut + (words[cut] == "in") :]))
            # Only one half may be a guess.
            for head, tail in [(True, True)] if exact else [(False, True), (True, False)]:
                parents = self._parents(rest, tail) if tail or self._entries(words[:cut], True) else []
                if parents:
                    entries = self._entries(words[:cut], head)
                    yield [e for e in entries if any(_lies_in(e.place, p) for p in parents)], True

    def _parents(self, words: list[str], exact: bool) -> list[Place]:
        """Return the countries and regions that a qualifier may name: "texas", "tx", "texas usa"."""
        key = "".join(words)
        entries = [*self._entries(words, exact), *self._named(f",{key}")]
        for cut in range(1, len(words)):
            if not entries and (outer := self._named("".join(words[cut:]))):
                inner = self._parents(words[:cut], True)
                return [place for place in inner if any(_lies_in(place, e.place) for e in outer)]
        return [entry.place for entry in entries if entry.place.kind != "city"]

    def _entries(self, words: list[str], exact: bool) -> tuple[_Entry, ...]:
        key = "".join(words)
        if exact:
            return self._named(key)
        if len(key) < _MIN_GUESS_LETTERS or self._rows("SELECT 1 FROM lookalike WHERE word = ?", key):
            return ()
        match = self._known.best(" ".join(words))
        meant = "".join(words_of(match.value)) if match else ""
        # A whole extra word can be silent to a match by sound: "Argentina yahoo".
        entries = self._named(meant) if abs(len(meant) - len(key)) <= _MAX_LENGTH_SLIP else ()
        return tuple(entry for entry in entries if entry.weight >= WELL_KNOWN)

    @cached_property
    def _known(self) -> Dictionary:
        return Dictionary(dict.fromkeys(self.names(limit=-1), ()))

    def _read_named(self, key: str) -> tuple[_Entry, ...]:
        rows = self._rows(
            "SELECT weight, ordinary, personal, local, places.* FROM name"
            " JOIN places ON id = place WHERE key = ?",
            key,
        )
        return tuple(_Entry(_place(row[4:]), row[0], *map(bool, row[1:4])) for row in rows)

    def _places(self, where: str, *values: str | int) -> list[Place]:
        return [_place(row) for row in self._rows(f"SELECT * FROM places WHERE {where}", *values)]

    def _rows(self, query: str, *values: str | int) -> list[Any]:
        with self._lock:
            if self._broken:
                return []
            try:
                if self._database is None:
                    address = f"{self._path.absolute().as_uri()}?mode=ro&immutable=1"
                    self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
                    if self._database.execute("PRAGMA user_version").fetchone()[0] != FORMAT:
                        raise sqlite3.DatabaseError("it has another format")
                return self._database.execute(query, values).fetchall()
            except sqlite3.Error as error:
                self._broken = True
                log.error("%s cannot be read (%s), so no places are known. Reinstall cqd.", self._path, error)
                return []


def _place(row: Sequence[Any]) -> Place:
    place_id, name, country, region, population, north, east, _, subdivision, more, zones = row
    kind = KINDS[min(place_id // 1000, 2)]
    facts: dict[str, Any] = json.loads(more) if more else {}
    facts |= {field: tuple(value) for field, value in facts.items() if isinstance(value, list)}
    facts["subdivision"] = subdivision
    position = north / 100, east / 100
    return Place(place_id, kind, name, country, region, population, *position, tuple(zones.split()), **facts)


def _is_kind(place: Place, kind: Kind) -> bool:
    return kind in (place.kind, place.noun)


def _lies_in(place: Place, parent: Place) -> bool:
    if parent.kind == "country":
        return place.kind != "country" and place.country_code == parent.country_code
    return place.region_id == parent.id


GAZETTEER = Gazetteer()
