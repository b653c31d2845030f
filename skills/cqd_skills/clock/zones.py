"""Time zones by their spoken names, and the places whose clocks a question asks about."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from cqd.values.words import SMALL
from cqd_skills._shared.gazetteer import GAZETTEER, Found, Near, Place

# Name, zone, abbreviations. People say "EST" all year, so each stands for the zone and not for one offset.
_NAMED = (
    ("Eastern", "America/New_York", "est edt et eastcoast"),
    ("Central", "America/Chicago", "cst cdt ct"),
    ("Mountain", "America/Denver", "mst mdt mt"),
    ("Pacific", "America/Los_Angeles", "pst pdt pt westcoast"),
    ("Alaska", "America/Anchorage", "akst akdt alaskan"),
    ("Hawaii", "Pacific/Honolulu", "hst hawaiian"),
    ("Atlantic", "America/Halifax", "ast adt"),
    ("Newfoundland", "America/St_Johns", "nst ndt"),
    ("British", "Europe/London", "bst"),
    ("Western European", "Europe/Lisbon", "westerneurope"),
    ("Central European", "Europe/Paris", "cet cest centraleurope"),
    ("Eastern European", "Europe/Athens", "eet eest easterneurope"),
    ("Moscow", "Europe/Moscow", "msk"),
    ("India", "Asia/Kolkata", "ist indian"),
    ("China", "Asia/Shanghai", "chinese"),
    ("Japan", "Asia/Tokyo", "jst japanese"),
    ("Korea", "Asia/Seoul", "kst korean"),
    ("Australian Eastern", "Australia/Sydney", "aest aedt"),
    ("Australian Central", "Australia/Adelaide", "acst acdt"),
    ("Australian Western", "Australia/Perth", "awst"),
    ("New Zealand", "Pacific/Auckland", "nzst nzdt"),
)
_BY_KEY = {
    key: (f"{name} Time", zone)
    for name, zone, keys in _NAMED
    for key in (name.lower().replace(" ", ""), *keys.split())
}
_UNIVERSAL = ("utc", "gmt", "zulu", "universal", "coordinateduniversal", "greenwichmean")
_SUFFIX = re.compile(r"(?: (?:standard|daylight|summer|daylight savings?))?(?: time| timezone| zone)?$")
_OFFSET = re.compile(rf"(?:utc|gmt)(\+|-|−|plus|minus)(\d\d?|{'|'.join(SMALL[:15])})(?::(00|30|45))?")
# The database's abbreviations are ambiguous, so a name also needs the start of the zone's key.
_SPOKEN = {
    "America": {
        "E": "Eastern", "C": "Central", "M": "Mountain", "P": "Pacific", "AK": "Alaska", "A": "Atlantic",
        "N": "Newfoundland", "H": "Hawaii-Aleutian",
    },
    "Australia": {"AE": "Australian Eastern", "AC": "Australian Central", "AW": "Australian Western"},
    "Pacific": {"H": "Hawaii", "NZ": "New Zealand", "Ch": "Chamorro", "S": "Samoa"},
    "Atlantic": {"A": "Atlantic"},
}  # fmt: skip
_WHOLE_NAMES = {
    "GMT": "Greenwich Mean", "BST": "British Summer", "WET": "Western European", "CET": "Central European",
    "EET": "Eastern European", "WEST": "Western European Summer", "CEST": "Central European Summer",
    "EEST": "Eastern European Summer", "MSK": "Moscow", "JST": "Japan Standard", "KST": "Korea Standard",
    "HKT": "Hong Kong", "PKT": "Pakistan Standard", "SAST": "South African Standard", "EAT": "East Africa",
    "WAT": "West Africa", "CAT": "Central Africa", "WIB": "Western Indonesia", "WITA": "Central Indonesia",
    "WIT": "Eastern Indonesia", "IDT": "Israel Daylight", "UTC": "Coordinated Universal",
    "Asia/Kolkata": "India Standard", "Asia/Shanghai": "China Standard", "Asia/Jerusalem": "Israel Standard",
    "Europe/Dublin": "Irish Standard", "Asia/Manila": "Philippine", "Asia/Singapore": "Singapore",
    "Asia/Dubai": "Gulf Standard", "Asia/Bangkok": "Indochina", "America/Sao_Paulo": "Brasília",
    "America/Havana": "Cuba",
}  # fmt: skip
_VAST_KM2 = 2_500_000
_SIZEABLE = 80_000  # people, from which "in Reading" is taken for the town


@dataclass(frozen=True)
class Where:
    """A place, a named zone or, with an empty name, the device's own clock."""

    name: str
    zone: tzinfo
    place: Place | None = None
    ordinary: bool = False  # its name is an everyday word too
    nearer: "Where | None" = None  # a namesake on the speaker's own clock, which a sunset is likelier for

    @property
    def phrase(self) -> str:
        """What follows a time: "in Tokyo", "Eastern Time", "here"."""
        if self.place:
            return f"in most of {self.name}" if len(self.place.zones) > 1 else f"in {self.name}"
        return self.name or "here"

    def parts(self) -> list["Where"]:
        """For a country too wide to have one time, its largest city in each main zone."""
        place = self.place
        if not place or place.kind != "country" or len(place.zones) < 2 or (place.area_km2 or 0) < _VAST_KM2:
            return [self]
        cities = [city for zone in place.zones[:3] for city in GAZETTEER.cities(place, zone=zone)]
        return [Where(city.name, ZoneInfo(city.zones[0]), city) for city in cities] or [self]


def place_named(text: str, near: Near, guess: bool = False) -> Where | None:
    """Read a place's name. The answer's name for it tells it from its namesakes."""
    found = GAZETTEER.find(text, near=near, guess=guess)
    if found and found.place.kind == "city" and text.lower().endswith(" city"):
        found = replace(found, qualified=False)  # the word vouches for no name: "in a city" is not Ina
    if found is None or not found.place.zones or (found.doubtful and found.place.population < _SIZEABLE):
        return None
    place = found.place
    if place.kind == "city" and place.zones[0] == near.zone and not place.is_world_city:
        # Nobody asks the time in the next town: from Edinburgh, "the time in Perth" is Australia's.
        for other in found.others:
            if other.is_world_city and other.zones != place.zones:
                far = replace(found, place=other, others=(place,), well_known=False)
                return replace(_where(far), nearer=_where(found))
    return _where(found)


def _where(found: Found) -> Where:
    place = found.place
    if found.ambiguous or not found.well_known or (found.qualified and found.others):
        name = GAZETTEER.distinct_name(place)
    else:
        name = place.spoken
    ordinary = (found.ordinary or found.personal) and not found.qualified
    return Where(name, ZoneInfo(place.zones[0]), place, ordinary)


def zone_named(words: str) -> Where | None:
    """Look up "pacific standard time", "c. e. t." or "utc+5:30"."""
    text = (
        " ".join(words.lower().replace(".", " ").split())
        .removeprefix("the ")
        .replace("time zone", "timezone")
    )
    if found := _OFFSET.fullmatch(text.replace(" ", "")):
        hours = int(found[2]) if found[2].isdigit() else SMALL.index(found[2])
        offset = timedelta(hours=hours, minutes=int(found[3] or 0)) * (1 if found[1] in ("+", "plus") else -1)
        return Where(offset_name(offset), timezone(offset)) if abs(offset) <= timedelta(hours=14) else None
    stem = _SUFFIX.sub("", text)
    key = stem.removeprefix("us ").replace(" ", "")
    if key in _UNIVERSAL:
        return Where("GMT" if key[0] == "g" else "UTC", UTC)
    if key not in _BY_KEY or (
        text in (stem, f"{stem} timezone") and GAZETTEER.find(stem, guess=False, kinds=("country", "region"))
    ):
        return None
    name, zone = _BY_KEY[key]
    return None if text == stem == "moscow" else Where(name, ZoneInfo(zone))


def offset_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(int(offset.total_seconds())) // 60, 60)
    if not offset:
        return "UTC"
    return f"UTC{'-' if offset < timedelta() else '+'}{hours}" + (f":{minutes:02}" if minutes else "")


def spoken_name(moment: datetime) -> str:
    """Return the name of the time that a zoned moment is in, such as "Central Daylight Time", or ""."""
    key, short = str(moment.tzinfo), moment.tzname() or ""
    if name := _WHOLE_NAMES.get(short) or _WHOLE_NAMES.get(key):
        return f"{name} Time"
    name = _SPOKEN.get(key.partition("/")[0].replace("US", "America"), {}).get(short[:-2])
    return f"{name} {'Daylight' if short[-2] == 'D' else 'Standard'} Time" if name else ""


def next_change(now: datetime, step: int = 1) -> datetime | None:
    """Return the hour, in UTC, at which the zone's offset next changes; with a step of -1, last changed."""
    moment = now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    for stride, count in ((timedelta(days=step), 370), (timedelta(minutes=30 * step), 48)):
        for _ in range(count):
            if (moment + stride).astimezone(now.tzinfo).utcoffset() != now.utcoffset():
                break
            moment += stride
        else:
            return None
    return moment + stride if step > 0 else moment
