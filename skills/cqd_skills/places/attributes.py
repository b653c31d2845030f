"""What the gazetteer says about one attribute of a place."""

from collections.abc import Callable
from dataclasses import dataclass

from cqd.values import Unit
from cqd_skills._shared.figures import figure, for_mouth, listed, measure, with_article
from cqd_skills._shared.gazetteer import GAZETTEER, Place

from .ranks import largest_city
from .states import State, states

# A dialog's name, the key fact, and the dialog's values besides the place's name.
Fact = tuple[str, str, dict[str, str]] | None

_STRADDLING = ("RU", "TR", "KZ")
# GeoNames lists campuses and bases among its cities.
_NOT_TOWNS = (" University", " College", " Base", " Campus", " Airport")
_SMALLEST_CITY = 20_000  # people
_AREAS = ("Middle East", "Caribbean")


@dataclass(frozen=True)
class Asked:
    place: Place
    attribute: str
    unit: Unit | None
    metric: bool

    @property
    def country(self) -> Place:
        return GAZETTEER.country(self.place.country_code) or self.place

    @property
    def state(self) -> State | None:
        is_state = self.place.kind == "region" and self.place.country_code == "US"
        return states().get(self.place.name) if is_state else None


def _fact(dialog: str, value: str | None, mouth: str = "", **values: str) -> Fact:
    return (dialog, mouth or value.removeprefix("the "), {"value": value, **values}) if value else None


def _capital(asked: Asked) -> Fact:
    place = asked.place
    return _fact("capital.noted" if place.capital_note else "capital", place.capital, note=place.capital_note)


def _capital_of(asked: Asked) -> Fact:
    parents = (asked.country, GAZETTEER.get(asked.place.region_id))
    ruled = [parent.spoken for parent in parents if parent and parent.capital_id == asked.place.id]
    return _fact("capital.of", ruled[0] if ruled else None, city=asked.place.name)


def _population(asked: Asked) -> Fact:
    people = figure(asked.place.population) if asked.place.population else ""
    return _fact("population", people, people and for_mouth(people))


def _area(asked: Asked) -> Fact:
    area = asked.place.area_km2 and measure(
        asked.place.area_km2, "square kilometer", asked.unit, asked.metric, 3
    )
    return _fact("area", area, for_mouth(area).split()[0]) if area else None


def _size(asked: Asked) -> Fact:
    return _area(asked) or (None if asked.unit else _population(asked))


def _density(asked: Asked) -> Fact:
    place = asked.place
    if not (place.area_km2 and place.population):
        return None
    people = figure(place.population / place.area_km2 * (1 if asked.metric else 2.589988))
    return _fact("density", people, unit="kilometer" if asked.metric else "mile")


def _of_country(asked: Asked, dialog: str, value: str, mouth: str = "") -> Fact:
    """A city or a state has its country's money and languages, and the answer says which country."""
    within = asked.place.kind != "country"
    return _fact(f"{dialog}.within" if within else dialog, value, mouth, country=asked.country.spoken)


def _currency(asked: Asked) -> Fact:
    return _of_country(asked, "currency", asked.country.currency, asked.country.currency_code)


def _language(asked: Asked) -> Fact:
    languages = asked.country.languages
    dialog = "languages" if len(languages) > 1 else "language"
    return _of_country(asked, dialog, listed(languages), languages[0]) if languages else None


def _calling_code(asked: Asked) -> Fact:
    code = asked.country.calling_code
    return _fact("calling.code", code, f"+{code}", country=asked.country.spoken)


def _location(asked: Asked) -> Fact:
    place, country = asked.place, asked.country
    if place.kind == "country":
        part = place.part_of_world.replace("Northern North", "North") or place.continent
        if part == place.name:
            return None
        where = f"the {part}" if part in _AREAS else part
        if place.country_code in _STRADDLING:
            where = "both Europe and Asia"
        elif place.continent.split()[-1] not in part:
            where += f", in {place.continent}"
        return _fact("location", where, place.continent, noun=with_article(place.noun), short=place.spoken)
    region = GAZETTEER.get(place.region_id)
    inner = (
        [region.name]
        if region and region.name not in place.name and region.noun != "federal district"
        else []
    )
    if place.county not in ("", place.name):
        inner.insert(0, place.county)
    where = ", in ".join([*inner, country.spoken])
    return _fact(
        "location", where, (*inner, country.name)[0], noun=with_article(_noun(asked)), short=place.spoken
    )


def _noun(asked: Asked) -> str:
    place = asked.place
    if place.name.endswith(_NOT_TOWNS):
        return "place"
    small = place.kind == "city" and place.population < _SMALLEST_CITY
    return "town" if small and not _capital_of(asked) else place.noun


def _country(asked: Asked) -> Fact:
    if asked.place.kind == "country":
        return _location(asked) if asked.place.noun == "country" else None
    return _fact("within", asked.country.spoken, short=asked.place.spoken)


def _state(asked: Asked) -> Fact:
    region = GAZETTEER.get(asked.place.region_id)
    return _fact("within", region.spoken if region else None, short=asked.place.spoken)


def _continent(asked: Asked) -> Fact:
    country = asked.country
    if country.country_code in _STRADDLING:
        return _fact("within", "both Europe and Asia", "Eurasia", short=country.spoken)
    return _of_country(asked, "continent", country.continent)


def _coordinates(asked: Asked) -> Fact:
    north, east = asked.place.latitude, asked.place.longitude
    sides = "north" if north >= 0 else "south", "east" if east >= 0 else "west"
    value = f"{abs(north):.1f} degrees {sides[0]}, {abs(east):.1f} degrees {sides[1]}"
    return _fact("coordinates", value, f"{abs(north):.0f}{sides[0][0]} {abs(east):.0f}{sides[1][0]}".upper())


def _neighbors(asked: Asked) -> Fact:
    if state := asked.state:
        names, kind = state.neighbors, "state"
    elif asked.place.kind == "country":
        others = filter(None, map(GAZETTEER.country, asked.place.neighbours))
        names, kind = sorted(other.spoken for other in others), "country"
    else:
        return None
    if not names:
        return "neighbors.none", "0", {"kind": kind}
    if asked.attribute.startswith("number") and len(names) > 1:
        return _fact("neighbors.count", listed(names), str(len(names)), count=str(len(names)))
    return _fact("neighbors", listed(names), names[0] if len(names) == 1 else str(len(names)))


def _largest_city(asked: Asked) -> Fact:
    return _fact("largest.city", largest_city(asked.place))


def _highest_point(asked: Asked) -> Fact:
    place = asked.place
    height = place.highest_point_m and measure(place.highest_point_m, "meter", asked.unit, asked.metric)
    return _fact("highest.point", place.highest_point.rstrip(", "), height=height) if height else None


def _of_state(asked: Asked) -> Fact:
    field = asked.attribute.removeprefix("state ").replace("statehood", "admitted")
    dialog = "admitted" if field == "admitted" else "emblem"
    return _fact(dialog, getattr(asked.state, field, None), label=asked.attribute)


ANSWERS: dict[str, Callable[[Asked], Fact]] = {
    "capital": _capital,
    "capital of": _capital_of,
    "population": _population,
    "population density": _density,
    "area": _area,
    "size": _size,
    "currency": _currency,
    "language": _language,
    "official language": _language,
    "calling code": _calling_code,
    "location": _location,
    "describe": _location,
    "country": _country,
    "state": _state,
    "continent": _continent,
    "coordinates": _coordinates,
    "neighbors": _neighbors,
    "number of neighbors": _neighbors,
    "largest city": _largest_city,
    "highest point": _highest_point,
    **dict.fromkeys(("abbreviation", "nickname", "state bird", "state flower", "statehood"), _of_state),
}
WITH_UNITS = frozenset({"area", "size", "highest point"})
