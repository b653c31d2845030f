"""What the gazetteer knows of a place, and the keys that its names are filed under."""

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Kind = Literal["country", "region", "city"]
Position = tuple[float, float]  # degrees north and east
FORMAT = 2

_SHORT = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount", "&": "and"}
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ð": "d", "\u0131": "i"}
    | dict.fromkeys([*map(chr, range(0x300, 0x370)), "'", "’", "‘", "ʻ"], "")
)
_WORD = re.compile(r"[^\W_]+|&")
_EARTH_RADIUS_KM = 6371.0
_WORLD_CITY = 600_000  # people


@dataclass(frozen=True, slots=True)
class Place:
    """A country, a part of one, or a city. What is not known is empty, 0 or None."""

    id: int
    kind: Kind
    name: str
    country_code: str
    region_id: int  # of a city's state or province
    population: int
    latitude: float
    longitude: float
    zones: tuple[str, ...]  # those whose clocks differ, the main one first
    subdivision: str = ""  # its ISO 3166-2 code without the country, as `holidays` takes it: "NSW"
    county: str = ""  # of a British town with a namesake in the same nation
    the: bool = False
    noun: str = "city"  # or country, territory, state, province, island...
    year: int | None = None  # of the population
    area_km2: float | None = None
    capital: str = ""
    capital_id: int = 0
    capital_note: str = ""  # a whole sentence
    continent: str = ""
    part_of_world: str = ""  # "Southern Asia"
    currency: str = ""  # "Brazilian real"
    currency_code: str = ""
    languages: tuple[str, ...] = ()  # official or main
    neighbours: tuple[str, ...] = ()  # country codes
    adjective: str = ""  # "Brazilian"
    calling_code: str = ""
    highest_point: str = ""
    highest_point_m: int | None = None

    @property
    def spoken(self) -> str:
        """The name as it stands inside a sentence: "the Netherlands"."""
        return f"the {self.name}" if self.the else self.name

    @property
    def position(self) -> Position:
        return self.latitude, self.longitude

    @property
    def is_world_city(self) -> bool:
        """Whether it is large enough for people anywhere to mean it, even with a namesake next door."""
        return self.kind == "city" and self.population >= _WORLD_CITY

    def lies_in(self, parent: "Place") -> bool:
        if parent.kind == "country":
            return self.kind != "country" and self.country_code == parent.country_code
        return self.region_id == parent.id

    def rivals(self, other: "Place") -> bool:
        """Whether it is large enough that a listener could take a namesake for it."""
        if self.id == other.id or self.lies_in(other):
            return False
        return self.is_world_city or self.population * 10 > other.population

    def distance_km(self, other: "Place") -> float:
        return km_between(self.position, other.position)


def km_between(start: Position, end: Position) -> float:
    """Return the great-circle distance."""
    here, there = math.radians(start[0]), math.radians(end[0])
    across = math.radians(end[1] - start[1])
    half = math.sin((there - here) / 2) ** 2 + math.cos(here) * math.cos(there) * math.sin(across / 2) ** 2
    return 2 * _EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(half)))


def words_of(name: str) -> list[str]:
    """Return a name's words without case, accents, punctuation, abbreviations or a leading "the"."""
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    words = [_SHORT.get(word, word) for word in _WORD.findall(plain)]
    return words[1:] if len(words) > 1 and words[0] == "the" else words


def key_of(name: str) -> str:
    """Return the key of a name. It has no spaces, so "u s a" and "hongkong" are found too."""
    return "".join(words_of(name))
