"""Superlatives that the gazetteer settles."""

from cqd_skills._shared.gazetteer import GAZETTEER, Place
from cqd_skills._shared.ranks import WORLD, Rank, is_world

CONTINENTS = {
    name.lower(): name for name in ("Africa", "Asia", "Europe", "North America", "South America", "Oceania")
}
# Model-compiled: members of the United Nations. Europe and Asia are left out, having no agreed boundary.
COUNTRY_COUNTS = {"africa": 54, "north america": 23, "south america": 12, "oceania": 14}
# Model-compiled: where the gazetteer's figures, which are of mixed years and bounds, mislead.
_LARGEST_CITIES = {
    "Bahrain": "Manama",
    "Bolivia": "Santa Cruz de la Sierra",
    "Ecuador": "Guayaquil",
    "Ghana": "Accra",
    "Kuwait": "Kuwait City",
    "Liechtenstein": "Schaan",
    "Micronesia": "Weno",
    "Netherlands": "Amsterdam",
    "Palau": "Koror",
    "Palestine": "Gaza",
    "Saint Lucia": "Castries",
    "San Marino": "Serravalle",
    "South Carolina": "Charleston",
    "West Virginia": "Charleston",
}
# Each adjective's field, and whether the greatest comes first.
_ORDERS = {
    "largest": ("area_km2", True),
    "smallest": ("area_km2", False),
    "most populous": ("population", True),
    "least populous": ("population", False),
}
# Further down, neighbours in the order differ by less than the estimates' errors.
_MAX_PLACE = 5


def largest_city(place: Place) -> str | None:
    cities = GAZETTEER.cities(place)
    return _LARGEST_CITIES.get(place.name) or (cities[0].name if cities else None)


def members(kind: str, scope: str, home: str) -> tuple[list[Place], str]:
    """The countries, states or provinces in a scope, and the scope's name. No places if it is unknown."""
    if kind == "country":
        countries = [place for place in GAZETTEER.countries if place.noun == "country"]
        if continent := CONTINENTS.get(scope):
            return [place for place in countries if place.continent == continent], continent
        return countries if is_world(scope) else [], "the world"
    if kind not in ("state", "us state", "province"):
        return [], ""
    if scope == WORLD:
        country = GAZETTEER.country("US" if kind == "us state" else home)
    else:
        found = GAZETTEER.find("us" if scope == "the union" else scope, kinds=["country"])
        country = found.place if found else None
    # Other countries' regions are not all listed.
    if country is None or country.country_code not in ("US", "CA", "AU"):
        return [], ""
    regions = GAZETTEER.regions(country.country_code)
    return [region for region in regions if region.noun == kind.split()[-1]], country.spoken


def find_ranked(rank: Rank, places: list[Place]) -> tuple[Place, str] | None:
    """The place at this rank, and the field that puts it there."""
    if rank.adjective not in _ORDERS or not 0 < rank.place <= min(_MAX_PLACE, len(places)):
        return None
    field, descending = _ORDERS[rank.adjective]
    known = [place for place in places if getattr(place, field)]
    return sorted(known, key=lambda place: getattr(place, field), reverse=descending)[rank.place - 1], field
