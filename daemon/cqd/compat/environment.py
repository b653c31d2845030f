"""The time, place and configuration that the frameworks offer as globals."""

import calendar
import functools
import itertools
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from cqd.settings.location import LocationSettings
from cqd.skill.host import Host, current_host
from cqd.values.countries import MONTH_FIRST

STAND_UP_WORD = "wake up"

_latest: Host | None = None


def remember(host: Host) -> None:
    """A thread that a skill starts has no host of its own. For the time and place, any skill's will do."""
    global _latest
    _latest = host


def any_host() -> Host:
    if host := current_host.get(_latest):
        return host
    raise RuntimeError("this works only inside a skill that cqd has loaded")


def now_local(tz: tzinfo | None = None) -> datetime:
    host = current_host.get(_latest)
    now = host.now() if host else datetime.now().astimezone()
    return now.astimezone(tz) if tz else now


def home_country() -> str:
    host = current_host.get(_latest)
    return host.settings.location.country_code if host else "US"


def now_utc() -> datetime:
    return now_local(UTC)


def default_timezone() -> tzinfo | None:
    return now_local().tzinfo


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=default_timezone())


def to_local(dt: datetime) -> datetime:
    return _aware(dt).astimezone(default_timezone())


def to_utc(dt: datetime) -> datetime:
    return _aware(dt).astimezone(UTC)


def to_system(dt: datetime) -> datetime:
    return _aware(dt).astimezone()


def is_leap_year(year: int) -> bool:
    return calendar.isleap(year)


def get_next_leap_year(year: int) -> int:
    return next(filter(calendar.isleap, itertools.count(year + 1)))


def default_language(*args: object, **kwargs: object) -> str:
    return "en-us"


def configuration(host: Host) -> dict[str, Any]:
    """The parts of mycroft.conf that skills read, from cqd's settings."""
    place, now = host.settings.location, host.now()
    latitude, longitude, region = _locate(place)
    summer = (now.dst() or timedelta()).total_seconds() * 1000
    offset = (now.utcoffset() or timedelta()).total_seconds() * 1000 - summer
    country = {"code": place.country_code, "name": _country_name(place.country_code)}
    return {
        "lang": "en-us",
        "secondary_langs": [],
        "system_unit": "metric" if place.metric else "imperial",
        "date_format": "MDY" if place.country_code in MONTH_FIRST else "DMY",
        "time_format": "half",
        "enclosure": {"platform": "mycroft_mark_1"},
        "listener": {"wake_word": "hey mycroft", "stand_up_word": STAND_UP_WORD},
        "confirm_listening": True,
        "hotwords": {},
        "sounds": {},
        "data_dir": str(host.paths.data),
        "skills": {},
        "location": {
            "city": {
                "code": place.city,
                "name": place.city,
                "state": {"code": region, "name": region, "country": country},
            },
            "coordinate": {"latitude": latitude, "longitude": longitude},
            "timezone": {
                "code": place.zone.key,
                "name": now.tzname(),
                "offset": int(offset),
                "dstOffset": int(summer),
            },
        },
    }


@functools.lru_cache(maxsize=4)
def _locate(place: LocationSettings) -> tuple[float | None, float | None, str]:
    """The latitude, longitude and region: as set, else the city's."""
    from cqd_skills._shared.gazetteer import Gazetteer

    gazetteer = Gazetteer()
    city = gazetteer.near(place).city if place.city else None
    if city is None:
        return place.latitude, place.longitude, ""
    region = gazetteer.get(city.region_id) if city.region_id else None
    given = place.latitude is not None and place.longitude is not None
    point = (place.latitude, place.longitude) if given else (city.latitude, city.longitude)
    return *point, region.name if region else ""


@functools.lru_cache(maxsize=4)
def _country_name(code: str) -> str:
    from cqd_skills._shared.gazetteer import Gazetteer

    country = Gazetteer().country(code)
    return country.name if country else code


class Configuration(dict[str, Any]):
    """Mycroft calls `Configuration.get()`; OpenVoiceOS makes an instance, which is a dict."""

    def __init__(self) -> None:
        super().__init__(configuration(any_host()))
        vars(self)["get"] = super().get

    @staticmethod
    def get(*args: object, **kwargs: object) -> Any:
        return Configuration()


class Session:
    """One device has one session."""

    session_id = "default"
    lang = "en-US"

    def __init__(self, *args: object, **kwargs: object) -> None:
        config = configuration(any_host())
        self.system_unit = config["system_unit"]
        self.date_format = config["date_format"]
        self.time_format = config["time_format"]
        self.location_preferences = config["location"]

    def serialize(self) -> dict[str, Any]:
        return {"session_id": self.session_id, "lang": self.lang, **vars(self)}


class SessionManager:
    @staticmethod
    def get(message: object = None) -> Session:
        return Session()
