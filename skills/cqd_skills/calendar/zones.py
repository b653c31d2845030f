"""The time zone that a calendar file means by a TZID."""

import re
from collections.abc import Mapping
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import cast
from zoneinfo import ZoneInfo, available_timezones

import icalendar
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

_OFFSET = re.compile(r"\(?(?:utc|gmt) ?([+-])([01]?\d):?([0-5]\d)?\)?")
# Programs use these for the zone all year round, summer or not.
_AMERICAN = {"e": "New_York", "c": "Chicago", "m": "Denver", "p": "Los_Angeles"}


@cache
def _standard_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _load(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return None


def find_zone(name: str, definitions: Mapping[str, str]) -> tzinfo | None:
    """Read an IANA name, one of Outlook's, or else the file's own VTIMEZONE of that name.

    Exact names go first, because the rules inside a file go out of date. Guesses at a name go last.
    """
    if name.upper() in ("UTC", "Z", "GMT"):
        return UTC
    if "/" in name and (zone := _load(name)):
        return zone
    windows = {key.lower(): value for key, value in WINDOWS_TO_OLSON.items()}
    plain = name.lower()
    if key := windows.get(plain) or windows.get(plain.replace(" daylight ", " standard ")):
        return _load(key)
    if plain in definitions and (zone := _defined(definitions[plain])):
        return zone
    if found := re.fullmatch("([ecmp])[sd]?t", plain):
        return _load(f"America/{_AMERICAN[found[1]]}")
    # Some programs put a path of their own in front: /mozilla.org/20070129_1/Europe/Paris.
    parts = plain.replace(" ", "_").split("/")[-3:]
    for first in range(len(parts)):
        if key := _standard_names().get("/".join(parts[first:])):
            return _load(key)
    if found := _OFFSET.fullmatch(plain):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    # Outlook's display names: "(UTC-06:00) Central Time (US & Canada)", "(UTC+01:00) Amsterdam, Berlin".
    for part in re.split(r" *[(),] *", plain):
        if key := windows.get(part.replace(" time", " standard time")):
            return _load(key)
        city = "/" + part.replace(" ", "_")
        if key := next((key for low, key in sorted(_standard_names().items()) if low.endswith(city)), None):
            return _load(key)
    return None


@lru_cache(maxsize=64)  # a folder of one file for each event repeats its zone in every file
def _defined(block: str) -> tzinfo | None:
    # A zone changes once a year. Any other rule is damage, and could take hours to follow.
    if re.search(r"FREQ=(?!YEARLY)|INTERVAL=0", block):
        return None
    try:
        # Outlook's rules start in 1601, which is slow to count from.
        parsed = icalendar.Timezone.from_ical(block.replace(":1601", ":1971"))
        zone: tzinfo = cast(icalendar.Timezone, parsed).to_tz(lookup_tzid=False)
    except (ValueError, LookupError, TypeError, AssertionError):
        return None
    return zone
