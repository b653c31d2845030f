"""Read the events of an iCalendar file with icalendar."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Any

import icalendar

from cqd.skill import InputError, read_text

from .blocks import ALL_DAY, ZONE, Blocks, left_out, split
from .events import Event
from .rules import checked_rule
from .zones import find_zone

MAX_BYTES = 64 * 2**20
_LONGEST_TEXT = 200
_CALLED_OFF = re.compile(r"(?:cancell?ed(?: event)?|declined):", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")


@dataclass
class Contents:
    """A file's events, and a sentence for each part that could not be read."""

    events: list[Event] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_calendar(path: Path, home: tzinfo) -> Contents:
    """Raise InputError unless the file is a calendar. A bad event costs only itself."""
    contents = Contents()
    calendars = split(calendar_text(path), contents.problems)
    definitions = {name: block for calendar in calendars for name, block in calendar.zones.items()}
    for calendar in calendars:
        reader = _Reader(calendar, definitions | calendar.zones, path, home)
        for block in calendar.events:
            try:
                contents.events.append(reader.event(block))
            except (ValueError, TypeError, OverflowError) as error:
                contents.problems.append(left_out(block, error))
    return contents


def calendar_text(path: Path) -> str:
    if path.is_dir():
        raise InputError("no .ics file can be found in this folder", path)
    if path.exists() and not path.is_file():
        raise InputError("this is not a regular file", path)
    text = read_text(path, limit=MAX_BYTES, mend=_rejoin_characters)
    if not re.search(r"BEGIN *: *V(?:CALENDAR|EVENT)", text, re.IGNORECASE):
        raise InputError("this is not an iCalendar file: it has no BEGIN:VCALENDAR", path)
    return text


def _rejoin_characters(data: bytes) -> bytes:
    """Some programs fold a long line between the bytes of one character."""
    return re.sub(rb"\r?\n[ \t](?=[\x80-\xbf])", b"", data)


def _all(component: icalendar.Component, name: str) -> list[Any]:
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def _text(component: icalendar.Component, name: str) -> str:
    found = _all(component, name)
    text = str(found[0])[:_LONGEST_TEXT].strip().replace("\n", ", ") if found else ""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(text.split())


def _owners(calendar: Blocks, path: Path) -> set[str]:
    """Google names a person's calendar, and its file, after their address. Outlook writes X-OWNER."""
    for name in ("X-OWNER", "X-WR-CALNAME", "X-WR-RELCALID"):
        if found := _ADDRESS.findall(calendar.headers.get(name, "").lower()):
            return set(found)
    return set(_ADDRESS.findall(path.stem.lower()))


class _Reader:
    """Turns the blocks of one VCALENDAR into events."""

    def __init__(self, calendar: Blocks, definitions: dict[str, str], path: Path, home: tzinfo) -> None:
        self._definitions = definitions
        self._zones: dict[str, tzinfo | None] = {}
        self._owners = _owners(calendar, path)
        self._cancels = calendar.headers.get("METHOD", "").upper() == "CANCEL"
        named = calendar.headers.get("X-WR-TIMEZONE")
        self._own_zone = find_zone(named, definitions) if named else None
        self._floating = self._own_zone or home

    def event(self, block: str) -> Event:
        parsed = icalendar.Event.from_ical(block)
        for name, cause in parsed.errors:
            if name != "SEQUENCE":
                raise ValueError(f"its {name or 'text'} cannot be read ({cause[:100]})")
        replaces = self._first(parsed, "RECURRENCE-ID", self._floating)
        start = self._first(parsed, "DTSTART", self._floating) or replaces
        if start is None:
            raise ValueError("it has no DTSTART")
        # Outlook may write a whole day as midnight to midnight in the organiser's zone.
        if isinstance(start, datetime) and start.time() == time() and _text(parsed, ALL_DAY) == "TRUE":
            start = start.date()
        zone = start.tzinfo if isinstance(start, datetime) else self._floating
        title, sequence = _text(parsed, "SUMMARY"), parsed.get("SEQUENCE")
        called_off = _text(parsed, "STATUS").startswith("CANCEL") or bool(_CALLED_OFF.match(title))
        # Only those who declined are left among the attendees.
        declining = {str(each).lower().removeprefix("mailto:") for each in _all(parsed, "ATTENDEE")}
        return Event(
            uid=_text(parsed, "UID"),
            title=title,
            location=_text(parsed, "LOCATION"),
            start=start,
            end=self._end(parsed, start, zone),
            sequence=int(sequence) if isinstance(sequence, int) else 0,
            cancelled=self._cancels or called_off,
            declined=bool(declining & self._owners),
            rules=() if replaces else tuple(checked_rule(rule, start) for rule in _all(parsed, "RRULE")),
            added=self._listed(parsed, "RDATE", zone),
            skipped=self._listed(parsed, "EXDATE", zone),
            replaces=replaces,
            onward=replaces is not None and "RANGE" in _all(parsed, "RECURRENCE-ID")[0].params,
        )

    def _end(self, parsed: icalendar.Component, start: date, zone: tzinfo | None) -> date:
        end = self._first(parsed, "DTEND", zone)
        length = next((each.dt for each in _all(parsed, "DURATION")), timedelta())
        if not isinstance(start, datetime):
            end = end.date() if isinstance(end, datetime) else end
            return max(end or start + length, start + timedelta(1))
        if end is None:
            # Days follow the wall clock when it changes; hours do not.
            end = (start + timedelta(length.days)).astimezone(UTC) + timedelta(seconds=length.seconds)
        elif not isinstance(end, datetime):
            end = datetime.combine(end, time(), zone)
        return max(end, start)

    def _first(self, parsed: icalendar.Component, name: str, floating: tzinfo | None) -> date | None:
        found = _all(parsed, name)
        return self._placed(found[0].dt, found[0].params.get(ZONE), floating) if found else None

    def _listed(self, parsed: icalendar.Component, name: str, floating: tzinfo | None) -> tuple[Any, ...]:
        values: list[object] = []
        for line in _all(parsed, name):
            zone = line.params.get(ZONE)
            for value in (each.dt for each in line.dts):
                if isinstance(value, tuple) and name == "RDATE":
                    start, end = value
                    end = end if isinstance(end, timedelta) else self._placed(end, zone, floating)
                    values.append((self._placed(start, zone, floating), end))
                else:
                    values.append(self._placed(value, zone, floating))
        return tuple(values)

    def _placed(self, value: object, zone_name: str | None, floating: tzinfo | None) -> date:
        """Give a time its zone."""
        if not isinstance(value, date) or not 1000 < value.year < 9000:
            raise ValueError(f"{value} is not a date or time like 20260314T150900")
        if not isinstance(value, datetime):
            return value
        if value.tzinfo:
            # A series that is written in UTC keeps to the wall clock of X-WR-TIMEZONE.
            return value.astimezone(self._own_zone or UTC)
        return value.replace(tzinfo=self._zone(zone_name) if zone_name else floating)

    def _zone(self, name: str) -> tzinfo:
        if name not in self._zones:
            self._zones[name] = find_zone(name.replace("\\", "").strip(), self._definitions)
        if (zone := self._zones[name]) is None:
            raise ValueError(f"its time zone {name[:60]!r} is unknown")
        return zone
