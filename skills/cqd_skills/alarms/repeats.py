"""How an alarm repeats: as an RRULE for the store, and in words."""

from dataclasses import dataclass
from datetime import date, datetime, time

from dateutil.rrule import rrulestr

from cqd.values.words import WEEKDAYS
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import month_day

DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
WORKING_DAYS, WEEKEND = frozenset(range(5)), frozenset({5, 6})
LAST = -1
END_OF_DAY = time(23, 59, 59)
_UNITS = {"MINUTELY": "minute", "HOURLY": "hour", "DAILY": "day"}
_UNITS |= {"WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}


@dataclass(frozen=True)
class Repeat:
    """`weekdays` count from 0 for Monday. `nth` is a day of the month or, with a weekday, which of those."""

    frequency: str
    interval: int = 1
    weekdays: frozenset[int] = frozenset()
    nth: int | None = None
    until: datetime | None = None

    @classmethod
    def from_rule(cls, rule: str) -> "Repeat":
        """The reverse of `rule`."""
        parts = dict(part.split("=") for part in rule.split(";"))
        weekdays = frozenset(DAY_CODES.index(code) for code in parts.get("BYDAY", "").split(",") if code)
        nth = parts["BYMONTHDAY"].split(",")[-1] if "BYMONTHDAY" in parts else parts.get("BYSETPOS")
        until = datetime.fromisoformat(parts["UNTIL"]) if "UNTIL" in parts else None
        return cls(parts["FREQ"], int(parts["INTERVAL"]), weekdays, int(nth) if nth else None, until)

    @property
    def within_a_day(self) -> bool:
        return self.frequency in ("MINUTELY", "HOURLY")

    @property
    def rule(self) -> str:
        parts = [f"FREQ={self.frequency}", f"INTERVAL={self.interval}"]
        if self.weekdays:
            parts.append("BYDAY=" + ",".join(DAY_CODES[day] for day in sorted(self.weekdays)))
        if self.nth and self.weekdays:
            parts.append(f"BYSETPOS={self.nth}")
        elif self.nth and self.nth > 28:
            # A month that is too short has it on its last day, instead of not at all.
            parts.append(f"BYMONTHDAY={','.join(map(str, range(28, self.nth + 1)))};BYSETPOS=-1")
        elif self.nth:
            parts.append(f"BYMONTHDAY={self.nth}")
        if self.until:
            parts.append(f"UNTIL={self.until:%Y%m%dT%H%M%S}")
        return ";".join(parts)

    def first(self, start: datetime, after: datetime) -> datetime | None:
        """The first time later than `after`, in the series that begins at `start`."""
        found: datetime | None = rrulestr(self.rule, dtstart=start).after(after)
        return found

    def in_words(self, due: date) -> str:
        """Return "every weekday" or "every 8 hours". `due` is any day of the series."""
        unit = _UNITS[self.frequency]
        every = f"every {unit}" if self.interval == 1 else f"every {self.interval} {unit}s"
        names = listed([WEEKDAYS[day] for day in sorted(self.weekdays)])
        if self.frequency == "YEARLY":
            return f"{every} on {month_day(due)}"
        if self.nth:
            return f"{every} on the {_ordinal(self.nth)} {names}".strip()
        if not self.weekdays:
            return every
        if every != "every week":
            return f"{every} on {names}"
        groups = {WORKING_DAYS: "weekday", WORKING_DAYS | WEEKEND: "day"}
        return f"every {groups.get(self.weekdays, names)}"


def _ordinal(number: int) -> str:
    if number == LAST:
        return "last"
    endings = {} if number in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
