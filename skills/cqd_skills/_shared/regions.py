"""Whose holidays a place keeps, and what such a region is called."""

from cqd.values.holiday_lists import Region, subdivision_name, subdivisions
from cqd.values.holidays import usual_region
from cqd_skills._shared.gazetteer import GAZETTEER, Near, Place

# These countries' time zones follow their states, and their national lists leave much out.
_ZONED_BY_STATE = ("AU", "CA")


def home_place(near: Near) -> Place | None:
    """Return the city whose holidays the device keeps, if it is known or its time zone gives it away."""
    place, country = near.city, near.country_code
    if place is None and country in _ZONED_BY_STATE:
        place = next(iter(GAZETTEER.cities(zone=near.zone)), None)
    return place if place and place.country_code == country else None


def region_of(place: Place | None, home: Place | None, country: str) -> Region:
    """Return the region that a question means by a place, or by none. `country` is the user's."""
    # From Glasgow "the UK" means the user's own part of it, but "the US" means the federal holidays.
    if place is None or (place.kind == "country" and place.country_code == country != "US"):
        place = home
    if place is None:
        return usual_region(country)
    if not place.subdivision:
        return usual_region(place.country_code)
    return Region(place.country_code, place.subdivision)


def narrowed(region: Region, city: Place | None) -> Region:
    """Return a city's own list in place of its region's, for the few that have one, such as Brisbane."""
    if region.subdivision not in subdivisions(region.country):
        return region.nation
    inside = city is not None and Region(city.country_code, city.subdivision) == region
    if city and inside and city.name in subdivisions(region.country):
        return Region(region.country, city.name)
    return region


def region_name(region: Region) -> str:
    """Return "Scotland" or "the United States"."""
    if not region.subdivision:
        country = GAZETTEER.country(region.country)
        return country.spoken if country else region.country
    if region.subdivision.istitle() and len(region.subdivision) > 3:  # a city's name, not a code
        return region.subdivision
    for place in GAZETTEER.regions(region.country):
        if place.subdivision == region.subdivision:
            return place.spoken
    return subdivision_name(region)
