"""Which place a name means, given what is asked about it."""

import re

from cqd_skills._shared.gazetteer import ANYWHERE, GAZETTEER, KINDS, Found, Kind, Near, Place
from cqd_skills._shared.ranks import is_world

from .ranks import CONTINENTS

_WHOLE: tuple[Kind, ...] = ("country", "region")
_KINDS: dict[str, tuple[Kind, ...]] = {
    "capital": _WHOLE,
    "area": _WHOLE,
    "largest city": _WHOLE,
    "neighbors": _WHOLE,
    "number of neighbors": _WHOLE,
    "population density": _WHOLE,
    "highest point": ("country",),
    "capital of": ("city",),
    "state": ("city",),
    **dict.fromkeys(("abbreviation", "nickname", "state bird", "state flower", "statehood"), ("region",)),
}
# These are asked of people and things too, and nearly every name is also some small town's.
_OPEN = ("location", "describe", "size", "distance")
_OF_A_PEOPLE = ("capital", "currency", "language", "official language", "population")
_ENGLISH_SPEAKING = ("US", "CA", "GB", "IE", "AU", "NZ")
_SIZEABLE = 100_000
_BETTER_KNOWN_THAN_A_PERSON = 20_000


def find_place(name: str, attribute: str, near: Near) -> Found | None:
    name = re.sub(r"^(?:the )?(?:us state|u s state) ", "state ", name)
    if name in CONTINENTS or is_world(name):
        return None
    found = GAZETTEER.find(name, near=near, kinds=_KINDS.get(attribute, KINDS), guess=attribute != "describe")
    if attribute in _OF_A_PEOPLE and not (found and found.exact and found.well_known):
        found = _by_adjective(name) or found
    if found is None or found.qualified or _means_the_place(name, attribute, found, near):
        return found
    return None


def _means_the_place(name: str, attribute: str, found: Found, near: Near) -> bool:
    """Whether a bare name is the place's, rather than a word or a person's name."""
    place = found.place
    # "The Mississippi" is a river, and "the office" no town.
    if name.startswith("the ") and not (place.the or place.kind == "country" or place.name[:4] == "The "):
        return False
    sizeable = found.well_known or place.kind != "city" or place.population >= _SIZEABLE
    if found.doubtful and (attribute in _OPEN or not sizeable):
        return False
    if sizeable or attribute not in _OPEN:
        return True
    if attribute == "describe":
        return False
    if attribute == "distance" and (found.nearby or place.country_code == near.country_code):
        return True
    if found.nearby:
        return not found.personal or place.population >= _BETTER_KNOWN_THAN_A_PERSON
    # Small towns with people's names are mostly in English-speaking countries, and short.
    return len(name) >= (9 if place.country_code in _ENGLISH_SPEAKING else 4)


def find_end(name: str, near: Near) -> Place | None:
    found = find_place(name, "distance", near)
    return found.place if found else None


def may_be_a_word(name: str, near: Near) -> bool:
    found = find_place(name, "distance", near)
    return (
        found is not None and (found.ordinary or found.personal) and not (found.qualified or found.well_known)
    )


def _by_adjective(name: str) -> Found | None:
    """The one country of "the Swiss" or "Brazilians"."""
    word = re.sub(r"^the | people$", "", name)
    forms = (word, word.removesuffix("s"))
    countries = [
        place for place in GAZETTEER.countries if place.adjective.lower() in forms and place.noun == "country"
    ]
    return Found(countries[0], True, True, False, True) if len(countries) == 1 and word else None


def both_ends(names: tuple[str, str], near: Near) -> list[Place | None]:
    """Return the places. An end that is beyond doubt settles the other: "Halifax from Toronto"."""
    ends = [find_end(name, near) for name in names]
    # These mean the same place wherever they are said.
    certain = [end for name, end in zip(names, ends, strict=True) if end and end == find_end(name, ANYWHERE)]
    if not certain:
        return ends
    anchor = max(certain, key=lambda place: place.population)
    there = Near(anchor.country_code, position=anchor.position)
    for index, end in enumerate(ends):
        settled = end in certain and end is not None and (end.kind != "city" or end.is_world_city)
        if end != anchor and not settled:
            ends[index] = find_end(names[index], there) or end
    return ends
