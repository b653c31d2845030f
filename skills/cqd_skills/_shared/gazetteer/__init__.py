"""Countries, their best-known parts, and cities, from a read-only table that opens on first use.

`GAZETTEER.find("paris texas")` is the way in. scripts/data/build_places.py rebuilds the table.
"""

import json
import logging
import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from cqd.values import Dictionary

from .namesakes import WELL_KNOWN, Entry, Found, choose
from .nearness import ANYWHERE, Location, Near
from .place import FORMAT, Kind, Place, Position, key_of, km_between, words_of

__all__ = ["ANYWHERE", "GAZETTEER", "KINDS", "Found", "Gazetteer", "Kind", "Near", "Place"]

log = logging.getLogger(__name__)

TABLE = Path(__file__).with_name("places.sqlite")
KINDS: tuple[Kind, ...] = ("country", "region", "city")
_SMALL_COUNTRY_KM2 = 400_000
_SEARCH_DEGREES = 1
_MAX_WORDS = 9
_MIN_GUESS_LETTERS = 5
_MAX_LENGTH_SLIP = 3
_KIND_WORDS: dict[str, Kind] = {
    "city": "city", "town": "city", "state": "region", "province": "region", "island": "region",
    "country": "country", "nation": "country", "republic": "country", "kingdom": "country",
    "region": "region", "territory": "region", "canton": "region",
}  # fmt: skip


class Gazetteer:
    """Look-ups in one table. Thread-safe. A missing or damaged table is logged once and finds nothing."""

    def __init__(self, path: Path = TABLE) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._broken = False
        self._named = lru_cache(maxsize=256)(self._read_named)
        self._near = lru_cache(maxsize=8)(self._locate)

    def find(
        self, text: str, *, near: Near = ANYWHERE, kinds: Collection[Kind] = KINDS, guess: bool = True
    ) -> Found | None:
        """Return the place that the whole text names: "Paris", "paris texas", "the state of New York".

        Namesakes rank by size and by nearness: pass `near=GAZETTEER.near(self.config.location)`. With
        `guess`, a slip of spelling or hearing finds a well-known place, if no other name comes close.
        """
        for entries, exact, qualified in self._candidates(text, guess):
            fitting = [entry for entry in entries if entry.place.kind in kinds]
            if found := choose(fitting, near, exact=exact, qualified=qualified):
                return found
        return None

    def near(self, location: Location) -> Near:
        """Return where the settings put the speaker."""
        position = None
        if location.latitude is not None and location.longitude is not None:
            position = location.latitude, location.longitude
        return self._near(location.city, location.country_code, location.zone.key, position)

    def home(self, city: str, country_code: str, zone: str, position: Position | None = None) -> Place | None:
        """Return the town that the settings name, however small.

        Of namesakes it is the one in their country and time zone. With a position it is the one
        close to that, or else the closest town of any name.
        """
        towns: list[Entry] = []
        for entries, _, _ in self._candidates(city, guess=True):
            if towns := [entry for entry in entries if entry.place.kind == "city"]:
                break
        if position:
            here = Near(country_code, zone, position)
            named = [entry.place for entry in towns if here.knows(entry.place)]
            choice = named or self._towns_around(position, country_code)
            return min(choice, key=lambda town: km_between(position, town.position), default=None)
        # A village that is not listed must not become its namesake on another continent.
        towns = [e for e in towns if e.place.country_code == country_code or e.weight >= WELL_KNOWN]
        towns.sort(key=lambda e: (e.place.country_code != country_code, zone not in e.place.zones, -e.weight))
        return towns[0].place if towns else None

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
        twins = [
            entry.place
            for entry in self._named(key_of(place.name))
            if entry.place.country_code == place.country_code and entry.place.rivals(place)
        ]
        if place.county not in ("", place.name) and any(t.region_id == place.region_id for t in twins):
            return f"{place.name}, {place.county}"
        parent = self.get(place.region_id) if twins or place.country_code in ("US", "CA", "GB") else None
        parent = parent or self.country(place.country_code)
        if parent is None or parent.name in place.name:
            return place.name
        return f"{place.name}, {parent.spoken}"

    def distinct_name(self, place: Place) -> str:
        """Return the full name, or "the state of Washington" for an area with a rival namesake."""
        namesakes = self._named(key_of(place.name))
        if place.kind != "city" and any(entry.place.rivals(place) for entry in namesakes):
            return f"the {place.noun} of {place.spoken}"
        return self.full_name(place)

    def names(self, limit: int = 1500) -> list[str]:
        """Return the best-known names, for priming a recogniser."""
        return [row[0] for row in self._rows("SELECT label FROM known ORDER BY rowid LIMIT ?", limit)]

    def _locate(self, city: str, country_code: str, zone: str, position: Position | None) -> Near:
        town = self.home(city, country_code, zone, position)
        if town and position is None:
            position = town.position
        country = self.country(country_code)
        small = country is not None and (country.area_km2 or 0) < _SMALL_COUNTRY_KM2
        return Near(country_code, zone, position, town, small)

    def _towns_around(self, position: Position, country_code: str) -> list[Place]:
        north, east = (round(degrees * 100) for degrees in position)
        span = _SEARCH_DEGREES * 100
        where = "id >= 2000 AND country = ? AND abs(north - ?) <= ? AND abs(east - ?) <= ?"
        return self._places(where, country_code, north, span, east, span)

    def _candidates(self, text: str, guess: bool) -> Iterator[tuple[Sequence[Entry], bool, bool]]:
        """Yield the places that the text may name, whether it is spelled right, and whether qualified."""
        words = words_of(text) if len(text) < 120 else []
        if not 0 < len(words) <= _MAX_WORDS:
            return
        for exact in (True, False) if guess else (True,):
            for entries, qualified in self._readings(words, exact):
                yield entries, exact, qualified

    def _readings(self, words: list[str], exact: bool) -> Iterator[tuple[Sequence[Entry], bool]]:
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
            if exact and (county := "".join(rest)):
                yield [e for e in self._entries(words[:cut], True) if key_of(e.place.county) == county], True
            # Only one half may be a guess.
            for head, tail in [(True, True)] if exact else [(False, True), (True, False)]:
                parents = self._parents(rest, tail) if tail or self._entries(words[:cut], True) else []
                if parents:
                    entries = self._entries(words[:cut], head)
                    yield [e for e in entries if any(e.place.lies_in(p) for p in parents)], True

    def _parents(self, words: list[str], exact: bool) -> list[Place]:
        """Return the countries and regions that a qualifier may name: "texas", "tx", "texas usa"."""
        key = "".join(words)
        entries = [*self._entries(words, exact), *self._named(f",{key}")]
        for cut in range(1, len(words)):
            if not entries and (outer := self._named("".join(words[cut:]))):
                inner = self._parents(words[:cut], True)
                return [place for place in inner if any(place.lies_in(e.place) for e in outer)]
        return [entry.place for entry in entries if entry.place.kind != "city"]

    def _entries(self, words: list[str], exact: bool) -> tuple[Entry, ...]:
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

    def _read_named(self, key: str) -> tuple[Entry, ...]:
        rows = self._rows(
            "SELECT weight, ordinary, personal, local, places.* FROM name"
            " JOIN places ON id = place WHERE key = ?",
            key,
        )
        return tuple(Entry(_place(row[4:]), row[0], *map(bool, row[1:4])) for row in rows)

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


GAZETTEER = Gazetteer()
