"""Where the speaker is, and how much likelier that makes each of several places with one name."""

from dataclasses import dataclass
from typing import Protocol
from zoneinfo import ZoneInfo

from .place import Place, Position, km_between

_OWN_COUNTRY = 4
_OWN_ZONE = 12
# A town 150 km away counts 100 times its size, and one 700 km away 8 times. That is enough for
# Whitby from Leeds, and too little for Paris, Texas from Dallas.
_PULL_KM = 2000
_NEXT_DOOR_KM = 50
_ABROAD = 0.5
# People know a village 120 km away, and a town of 100,000 people 500 km away.
_PEOPLE_PER_KM = 200
_LEAST_REACH_KM = 120
_MOST_REACH_KM = 500
_KNOWN_NATIONWIDE = 10_000  # people, in a small country


class Location(Protocol):
    """The settings under [location]: a skill's `self.config.location`."""

    @property
    def city(self) -> str: ...
    @property
    def country_code(self) -> str: ...
    @property
    def zone(self) -> ZoneInfo: ...
    @property
    def latitude(self) -> float | None: ...
    @property
    def longitude(self) -> float | None: ...


@dataclass(frozen=True, slots=True)
class Near:
    """As much as is known of where the speaker is. `GAZETTEER.near` makes one from the settings."""

    country_code: str = ""
    zone: str = ""
    position: Position | None = None
    city: Place | None = None
    small_country: bool = False

    def country_pull(self, place: Place) -> float:
        """Return the factor on a place's weight, by its country alone."""
        return _OWN_COUNTRY if place.country_code == self.country_code else 1

    def pull(self, city: Place) -> float:
        """Return the factor on a city's weight, by its distance, or else by its country and time zone."""
        at_home = city.country_code == self.country_code
        if self.position is None:
            return _OWN_ZONE if at_home and self.zone in city.zones else self.country_pull(city)
        closeness = (_PULL_KM / (km_between(self.position, city.position) + _NEXT_DOOR_KM)) ** 2
        if not at_home:
            closeness *= _ABROAD
        return max(1 + closeness, self.country_pull(city))

    def knows(self, place: Place) -> bool:
        """Whether a place is near enough, for its size, that the speaker will have heard of it."""
        if self.position is None:
            at_home = place.country_code == self.country_code
            return at_home and self.small_country and place.population >= _KNOWN_NATIONWIDE
        reach = min(max(place.population / _PEOPLE_PER_KM, _LEAST_REACH_KM), _MOST_REACH_KM)
        return km_between(self.position, place.position) <= reach


ANYWHERE = Near()
