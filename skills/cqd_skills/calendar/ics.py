"""Read the events of an iCalendar file, as programs and people save it.

Only the dozen properties that matter are parsed: icalendar reads them all, which takes a Pi far
longer than a question may. The tests check this reader against that library.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from pathlib import Path

from cqd.skill import InputError, read_text

from .events import Event, Rule
from .zones import find_zone

MAX_BYTES = 64 * 2**20
_LONGEST_TEXT = 200
_WANTED = (
    "BEGIN|END|METHOD|UID|SUMMARY|LOCATION|STATUS|SEQUENCE|DTSTART|DTEND|DURATION|RRULE|RDATE"
    "|EXDATE|RECURRENCE-ID|TZID|TZOFFSETFROM|TZOFFSETTO|X-MICROSOFT-CDO-ALLDAYEVENT"
)
_PROPERTY = re.compile(
    rf'^[ \t]*({_WANTED})[ \t]*((?:;(?:"[^"\n]*"|[^:"\n])*)?):(.*)', re.IGNORECASE | re.MULTILINE
)
_PARAMETER = re.compile(r';\s*([\w-]+)\s*=\s*(?:"([^"]*)"|([^;]*))')
# A folded line goes on after one space, unless a person has indented a property.
# After a full line, "LOCATION: Room 2" is the rest of a description.
_FOLD = re.compile(
    r"\n+[ \t](?![ \t]*(?:(?i:(?:BEGIN|END):V|(?:UID|DT[A-Z]+|RRULE|EXDATE|SUMMARY|LOCATION|STATUS)[:;]\S)"
    r"|(?:UID|[A-Z]{5,}(?:-[A-Z]+)*)[:;]))|\n(?<=[^\n]{70}\n)[ \t](?=[A-Z-]+: )"
)
_STAMP = re.compile(
    r"(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?|Z)?"
)
_DURATION = re.compile(r"\+?P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?")
_CALLED_OFF = re.compile(r"cancell?ed(?: event)?:", re.IGNORECASE)

Properties = dict[str, list[tuple[str, str]]]  # name -> its parameters and value, for each line


@dataclass
class Contents:
    """A file's events, and a sentence for each part that could not be read."""

    events: list[Event] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_calendar(path: Path, home: tzinfo) -> Contents:
    """Raise InputError unless the file is a calendar. A bad event costs only itself."""
    text = _unfolded(path)
    if not re.search(r"BEGIN *: *V(?:CALENDAR|EVENT)", text, re.IGNORECASE):
        raise InputError("this is not an iCalendar file: it has no BEGIN:VCALENDAR", path)
    contents, reader = Contents(), _Reader(home)
    for properties in list(reader.blocks(text, contents.problems)):
        try:
            contents.events.append(reader.event(properties))
        except (ValueError, OverflowError) as error:
            contents.problems.append(f"the event {_text(properties, 'SUMMARY')!r} is left out: {error}")
    return contents


def _unfolded(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise InputError("this is not a regular file", path)
    try:
        # Some programs fold a line in the middle of a character, which would no longer decode as UTF-8.
        data = path.read_bytes() if path.stat().st_size <= MAX_BYTES else b""
        mended, count = re.subn(rb"\r?\n[ \t](?=[\x80-\xbf])", b"", data)
        text = "\n".join(mended.decode("utf-8-sig").splitlines()) if count else None
    except (OSError, UnicodeDecodeError):
        text = None
    return _FOLD.sub("", text or read_text(path, limit=MAX_BYTES))


def _value(properties: Properties, name: str) -> str:
    return properties[name][0][1] if name in properties else ""


def _text(properties: Properties, name: str) -> str:
    text = _value(properties, name)[: 2 * _LONGEST_TEXT]
    text = re.sub(r"\\([\\,;:nN])", lambda found: ", " if found[1] in "nN" else found[1], text)
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:_LONGEST_TEXT]


def _marked_all_day(properties: Properties) -> bool:
    return _value(properties, "X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE"


class _Reader:
    def __init__(self, home: tzinfo) -> None:
        self._home = home
        self._definitions: dict[str, str] = {}
        self._zones: dict[str, tzinfo | None] = {}

    def blocks(self, text: str, problems: list[str]) -> Iterator[Properties]:
        """Yield each VEVENT's own properties, and note each VTIMEZONE."""
        stack: list[str] = []
        event: Properties = {}
        zone: list[str] = []
        method = ""
        for name, parameters, value in _PROPERTY.findall(text):
            name, value = name.upper(), value.strip()
            if "VTIMEZONE" in stack or (name == "BEGIN" and value.upper() == "VTIMEZONE"):
                zone.append(f"{name}:{value.upper()}")
            if name == "BEGIN":
                if value.upper() == "VEVENT" and "VEVENT" in stack:
                    problems.append(
                        f"the event {_text(event, 'SUMMARY')!r} is left out: it has no END:VEVENT"
                    )
                    del stack[stack.index("VEVENT") :]
                stack.append(value.upper())
                event = {} if stack[-1] == "VEVENT" else event
                method = "" if stack[-1] == "VCALENDAR" else method
            elif name == "END" and value.upper() in stack[-4:]:
                while stack.pop() != value.upper():
                    pass
                if value.upper() == "VEVENT":
                    yield event | {"STATUS": [("", "CANCELLED")]} if method == "CANCEL" else event
                elif value.upper() == "VTIMEZONE":
                    self._define(zone)
            elif name == "METHOD":
                method = value.upper()
            elif stack[-1:] == ["VEVENT"]:
                event.setdefault(name, []).append((parameters, value))
        if stack:
            problems.append(f"the file is cut short: it has no END:{stack[-1][:20]!r}".replace("'", ""))

    def _define(self, lines: list[str]) -> None:
        name = next((line[5:] for line in lines if line.startswith("TZID:")), "")
        # Outlook's rules start in 1601, which is slow to count from.
        self._definitions[name.replace("\\", "").strip('"').lower()] = "\n".join(lines).replace(
            ":1601", ":1971"
        )
        lines.clear()

    def event(self, properties: Properties) -> Event:
        title = _text(properties, "SUMMARY")
        replaces = next(self._stamps(properties, "RECURRENCE-ID", self._home), None)
        first = next(self._stamps(properties, "DTSTART", self._home), replaces)
        if first is None:
            raise ValueError("it has no DTSTART")
        # Outlook may write a whole day as midnight to midnight in the organiser's zone.
        if isinstance(first, datetime) and first.time() == time() and _marked_all_day(properties):
            first = first.date()
        start = self._moment(first)
        all_day = not isinstance(first, datetime)
        length = self._length(properties, start, all_day)
        zone = start.tzinfo or self._home
        event = Event(title, start, length, all_day, _text(properties, "LOCATION"), _value(properties, "UID"))
        event.sequence = int(number) if (number := _value(properties, "SEQUENCE")).isdecimal() else 0
        event.cancelled = _value(properties, "STATUS").upper().startswith("CANCEL") or bool(
            _CALLED_OFF.match(title)
        )
        if replaces:
            event.replaces = replaces
            event.onward = "THISANDFUTURE" in properties["RECURRENCE-ID"][0][0].upper()
        elif rule := _value(properties, "RRULE"):
            event.rule = self._rule(rule, start)
        event.extra = [event.moment(stamp) for stamp in self._stamps(properties, "RDATE", zone)]
        for stamp in self._stamps(properties, "EXDATE", zone):
            skip(event, stamp)
        return event

    def _length(self, properties: Properties, start: datetime, all_day: bool) -> timedelta:
        length = timedelta()
        if last := next(self._stamps(properties, "DTEND", start.tzinfo or self._home), None):
            last = last.date() if all_day and isinstance(last, datetime) and last.time() == time() else last
            length = self._moment(last) - (start if all_day else start.astimezone(UTC))
        elif found := _DURATION.fullmatch(_value(properties, "DURATION").upper()):
            weeks, days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
            length = timedelta(weeks=weeks, days=days, hours=hours, minutes=minutes, seconds=seconds)
        return min(max(length, timedelta(all_day)), timedelta(36_500))

    def _rule(self, text: str, start: datetime) -> Rule:
        parts = dict(re.findall(r"([A-Z-]+)=([^;]+)", "".join(text.upper().split())))
        # Some programs write "for ever" as the year 9999.
        if parts.get("UNTIL", "9").startswith("9"):
            return Rule.read(parts, None)
        until = self._stamp(parts["UNTIL"], start.tzinfo or self._home)
        if not isinstance(until, datetime):
            until = datetime.combine(until, datetime.max.time(), start.tzinfo)
        return Rule.read(parts, until)

    def _moment(self, stamp: datetime | date) -> datetime:
        return (
            stamp if isinstance(stamp, datetime) else datetime.combine(stamp, datetime.min.time(), self._home)
        )

    def _stamps(self, properties: Properties, name: str, floating: tzinfo) -> Iterator[datetime | date]:
        for parameters, values in properties.get(name, ()):
            if "(" in parameters and ")" in values:  # the colon of an unquoted "(UTC+01:00) Berlin"
                parameters, _, values = f"{parameters}:{values}".rpartition(":")
            named = {key.upper(): quoted or bare for key, quoted, bare in _PARAMETER.findall(parameters)}
            zone = self._zone(named["TZID"]) if named.get("TZID") else floating
            for value in filter(str.strip, values.split(",")):
                yield self._stamp(value.partition("/")[0], zone)

    def _zone(self, name: str) -> tzinfo:
        if name not in self._zones:
            self._zones[name] = find_zone(name.replace("\\", "").strip(), self._definitions)
        if (zone := self._zones[name]) is None:
            raise ValueError(f"its time zone {name[:60]!r} is unknown")
        return zone

    @staticmethod
    def _stamp(text: str, zone: tzinfo) -> datetime | date:
        found = _STAMP.fullmatch(text.strip().upper())
        if not found or not "1000" < found[1] < "9000":
            raise ValueError(f"{text[:40]!r} is not a date or time like 20260314T150900")
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
        if found[4] is None:
            return date(year, month, day)
        offset = UTC if found[7] == "Z" else datetime.strptime(found[7], "%z").tzinfo if found[7] else zone
        return datetime(year, month, day, hour, minute, min(second, 59), tzinfo=offset)


def skip(event: Event, stamp: datetime | date) -> None:
    """Leave one occurrence out of a series. Outlook may name it by the midnight that begins its day."""
    if not isinstance(stamp, datetime):
        event.skipped.add(stamp)
        return
    local = stamp.astimezone(event.start.tzinfo)
    hourly = event.rule is not None and "HOUR" in event.rule.text
    if event.all_day:
        event.skipped.add(stamp.date())
    elif local.time() == time() != event.start.time() and not (hourly or event.extra):
        event.skipped.add(local.date())
    else:
        event.skipped.add(stamp.astimezone(UTC))
