"""The time zone that a calendar file means by a TZID."""

import re
from collections.abc import Mapping
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from io import StringIO
from zoneinfo import ZoneInfo, available_timezones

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

    Names go first, because the rules inside a file go out of date.
    """
    if name.upper() in ("UTC", "Z", "GMT"):
        return UTC
    if "/" in name and (zone := _load(name)):
        return zone
    from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

    windows = {key.lower(): value for key, value in WINDOWS_TO_OLSON.items()}
    plain = name.lower()
    if key := windows.get(plain) or windows.get(plain.replace(" daylight ", " standard ")):
        return _load(key)
    if found := re.fullmatch("([ecmp])[sd]?t", plain):
        return (
            _defined(definitions[plain]) if plain in definitions else _load(f"America/{_AMERICAN[found[1]]}")
        )
    # Some programs put a path of their own in front: /mozilla.org/20070129_1/Europe/Paris.
    parts = plain.replace(" ", "_").split("/")[-3:]
    for first in range(len(parts)):
        if key := _standard_names().get("/".join(parts[first:])):
            return _load(key)
    if plain in definitions:
        return _defined(definitions[plain])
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


def _defined(block: str) -> tzinfo | None:
    from dateutil.tz import tzical

    # A zone changes once a year. Any other rule is damage, and could take hours to follow.
    if re.search(r"FREQ=(?!YEARLY)|INTERVAL=0", block):
        return None
    try:
        zone: tzinfo | None = tzical(StringIO(block)).get()
    except (ValueError, IndexError, TypeError):
        return None
    return zone
