"""Cut a calendar file into its events and zones, and tidy their lines for icalendar.

Given a whole file, icalendar gives up at the first stray line or missing END. Given one event at a
time, it loses only that event. It is also several times quicker without the lines that nobody asks about.
"""

import re
from dataclasses import dataclass, field

_TIMES = ("DTSTART", "DTEND", "RDATE", "EXDATE", "RECURRENCE-ID")
_TEXTS = ("UID", "SUMMARY", "LOCATION", "TZID", "ATTENDEE")
_CODES = ("STATUS", "SEQUENCE", "DURATION", "RRULE", "TZOFFSETFROM", "TZOFFSETTO")
_HEADERS = ("METHOD", "X-WR-TIMEZONE", "X-WR-CALNAME", "X-WR-RELCALID", "X-OWNER")
ALL_DAY = "X-MICROSOFT-CDO-ALLDAYEVENT"
# icalendar keeps one table of zones for all files, so it is not shown a TZID; zones.py resolves it.
ZONE = "X-ZONE"

_NAMES = "|".join(("BEGIN", "END", ALL_DAY, *_TIMES, *_TEXTS, *_CODES, *_HEADERS))
# Name, parameters and value. Outlook leaves the colon of "(UTC+01:00) Berlin" unquoted.
_LINE = re.compile(
    rf'^[ \t]*({_NAMES})[ \t]*(;(?:"[^"\n]*"|\((?:UTC|GMT)[^()\n]*\)|[^:"\n])*+)?:(.*)',
    re.IGNORECASE | re.MULTILINE,
)
# A folded line goes on after one space, unless a person has indented a property.
# After a full line, "LOCATION: Room 2" is the rest of a description.
_FOLD = re.compile(
    r"\n+[ \t](?![ \t]*(?:(?i:(?:BEGIN|END):V|(?:UID|DT[A-Z]+|RRULE|EXDATE|SUMMARY|LOCATION|STATUS)[:;]\S)"
    r"|(?:UID|[A-Z]{5,}(?:-[A-Z]+)*|X-[A-Z-]+)[:;]))|\n(?<=[^\n]{70}\n)[ \t](?=[A-Z-]+: )"
)
_TZID = re.compile(r'TZID\s*=\s*(?:"([^"]+)"|([^;"]+))', re.IGNORECASE)
# "2026-03-14 15:09" and its kin, with an offset from UTC or none.
_TYPED_TIME = re.compile(
    r"\b(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)? ?(?:(Z)|([+-]\d\d:?\d\d))?|Z)?"
)


@dataclass
class Blocks:
    """One VCALENDAR: the text of each event, of each zone by its lower-case name, and its own properties."""

    events: list[str] = field(default_factory=list)
    zones: dict[str, str] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)


def split(text: str, problems: list[str]) -> list[Blocks]:
    """Return the calendars of a file, which may be several joined, and note what was never ended."""
    calendars = [Blocks()]
    inside: list[str] = []
    lines: list[str] = []
    for name, parameters, value in _LINE.findall(_FOLD.sub("", text)):
        name, value = name.upper(), value.strip()
        kind = value.upper()
        if name == "BEGIN" and kind in ("VCALENDAR", "VEVENT", "VTIMEZONE"):
            if "VEVENT" in inside:
                problems.append(left_out("\n".join(lines), "it has no END:VEVENT"))
            if kind == "VCALENDAR":
                calendars.append(Blocks())
            inside = ["VCALENDAR", kind] if "VCALENDAR" in inside and kind != "VCALENDAR" else [kind]
            lines = [f"BEGIN:{kind}"]
        elif name == "BEGIN":
            inside.append(kind)
            if "VTIMEZONE" in inside:
                lines.append(f"BEGIN:{kind}")
        elif name == "END":
            if kind in inside[-4:]:
                _end(kind, inside, lines, calendars[-1], problems)
            elif kind == "VEVENT":
                problems.append("an event is left out: it has no BEGIN:VEVENT")
        elif name in _HEADERS:
            calendars[-1].headers[name] = value
        elif value and ("VTIMEZONE" in inside or inside[-1:] == ["VEVENT"]):
            lines += _tidied(name, parameters, value)
    if inside:
        problems.append(f"the file is cut short: it has no END:{inside[-1][:20]}")
    return calendars


def left_out(block: str, cause: object) -> str:
    title = re.search("^SUMMARY:(.{,200})", block, re.MULTILINE)
    return f"the event {title[1] if title else ''!r} is left out: {cause}"


def _end(kind: str, inside: list[str], lines: list[str], calendar: Blocks, problems: list[str]) -> None:
    if kind == "VEVENT":
        calendar.events.append("\n".join([*lines, "END:VEVENT"]))
    elif "VTIMEZONE" in inside:
        lines.append(f"END:{kind}")
    elif kind == "VCALENDAR" and "VEVENT" in inside:
        problems.append(left_out("\n".join(lines), "it has no END:VEVENT"))
    if kind == "VTIMEZONE":
        name = next((line.removeprefix("TZID:") for line in lines if line.startswith("TZID:")), "")
        calendar.zones[name.replace("\\", "").strip('"').lower()] = "\n".join(lines)
    while inside.pop() != kind:
        pass


def _tidied(name: str, parameters: str, value: str) -> list[str]:
    """Return a property as the standard would write it, on as many lines as that takes."""
    if name == "ATTENDEE":
        return [f"ATTENDEE:{value}"] if "PARTSTAT=DECLINED" in parameters.upper().replace('"', "") else []
    if name in _TEXTS:
        return [f"{name}:{value}"]
    if name not in _TIMES:
        code = "".join(value.upper().split())
        return [f"{name}:{_TYPED_TIME.sub(_basic_time, code).strip(';')}"]
    lines = []
    for stamp in filter(None, map(str.strip, value.upper().split(","))):
        typed, named = _TYPED_TIME.match(stamp), _TZID.search(parameters)
        kept = ";RANGE=THISANDFUTURE" if "THISANDFUTURE" in parameters.upper() else ""
        if typed and typed[8]:
            kept += f';{ZONE}="UTC{typed[8]}"'
        elif named:
            kept += f';{ZONE}="{named[1] or named[2]}"'
        lines.append(f"{name}{kept}:{_TYPED_TIME.sub(_basic_time, stamp)}")
    return lines


def _basic_time(typed: re.Match[str]) -> str:
    year, month, day, hour, minute, second, utc, _ = typed.groups("")
    if not hour:
        return f"{year}{month}{day}"
    return f"{year}{month}{day}T{hour}{minute}{min(second or '00', '59')}{utc}"
