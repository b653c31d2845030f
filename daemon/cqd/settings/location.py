"""The [location] section, and what the system says where it is silent."""

import functools
import os
import re
import warnings
import zoneinfo
from dataclasses import dataclass
from importlib import resources
from typing import Literal

from cqd.settings.fields import between, checked

_CUSTOMARY = {"US", "LR", "MM"}


def _zone_table(name: str) -> list[list[str]]:
    text = resources.files("tzdata").joinpath("zoneinfo", name).read_text("utf-8")
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


def _check_zone(value: str) -> str:
    if not value:
        return value
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    wanted = "_".join(value.casefold().split())
    for name in names:
        if name.casefold() == wanted:
            return name
    import difflib

    cities = {name.rpartition("/")[2].casefold(): name for name in names}
    near = difflib.get_close_matches(wanted.rpartition("/")[2], cities, 1)
    raise ValueError(f'a time zone\'s name, such as "{cities[near[0]] if near else "America/Chicago"}"')


def _check_country(value: str) -> str:
    codes = {"": "", "uk": "GB", "usa": "US", "united kingdom": "GB"}
    for code, name in _zone_table("iso3166.tab"):
        codes[code.casefold()] = codes[name.casefold()] = code
    if value.casefold() not in codes:
        raise ValueError('a two-letter country code, such as "US" or "GB"')
    return codes[value.casefold()]


def _system_zone() -> str:
    import tzlocal

    try:
        with warnings.catch_warnings(action="ignore"):
            return _check_zone(tzlocal.get_localzone_name() or "UTC")
    except (LookupError, OSError, ValueError):
        return "UTC"


@dataclass(frozen=True)
class LocationSettings:
    timezone: str = checked("", _check_zone)
    city: str = ""
    country: str = checked("", _check_country)
    measures: Literal["auto", "metric", "us"] = "auto"
    latitude: float | None = checked(None, between(-90, 90))
    longitude: float | None = checked(None, between(-180, 180))

    def __post_init__(self) -> None:
        if (self.latitude is None) != (self.longitude is None):
            raise ValueError("latitude and longitude go together; give both or neither")

    @functools.cached_property
    def zone(self) -> zoneinfo.ZoneInfo:
        return zoneinfo.ZoneInfo(self.timezone or _system_zone())

    @functools.cached_property
    def country_code(self) -> str:
        """The setting, else the time zone's country, else the locale's, else "US"."""
        if self.country:
            return self.country
        # The zone goes first: a Pi's locale stays en_GB wherever it is sold.
        for code, _, name, *_ in _zone_table("zone.tab"):
            if name == self.zone.key:
                return code
        locale = re.match(r"[a-z]+_([A-Z]{2})", os.environ.get("LC_ALL") or os.environ.get("LANG", ""))
        return locale[1] if locale else "US"

    @property
    def metric(self) -> bool:
        return self.country_code not in _CUSTOMARY if self.measures == "auto" else self.measures == "metric"
