"""Time the calendar on a made-up file: 5,000 single events and 300 old series. Prints CPU time."""

import logging
import random
import tempfile
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from cqd_skills.calendar.agenda import Calendars

NOW = datetime(2026, 3, 14, 15, 9, tzinfo=ZoneInfo("America/Chicago"))
RULES = ("WEEKLY;BYDAY=TU", "WEEKLY;INTERVAL=2", "MONTHLY;BYDAY=1MO", "YEARLY", "YEARLY", "DAILY;COUNT=10")


def made_up() -> str:
    rng, lines = random.Random(1), ["BEGIN:VCALENDAR"]
    for number in range(5300):
        start = NOW + timedelta(hours=rng.randrange(-10 * 8760, 8760))
        lines += ["BEGIN:VEVENT", f"UID:{number}", f"SUMMARY:Review {number}", "DURATION:PT1H"]
        lines += [f"DTSTART;TZID=America/Chicago:{start:%Y%m%dT%H%M%S}", "DESCRIPTION:" + "notes " * 40]
        lines += [f"RRULE:FREQ={rng.choice(RULES)}"] if number < 300 else []
        lines.append("END:VEVENT")
    return "\r\n".join([*lines, "END:VCALENDAR"])


def report(name: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    print(f"{name}: {(time.process_time() - start) * 1000:.1f} ms")


def compare(path: Path) -> None:
    """Time the same work in icalendar and recurring-ical-events, which the tests use as a check."""
    import icalendar
    import recurring_ical_events

    queries = []
    report(
        "libraries: read the file",
        lambda: queries.append(recurring_ical_events.of(icalendar.Calendar.from_ical(path.read_text()))),
    )
    report("libraries: a week", lambda: queries[0].between(NOW, NOW + timedelta(7)))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.ics"
        path.write_text(made_up())
        calendars = Calendars([path], ZoneInfo("America/Chicago"), logging.getLogger())
        report("read the file", calendars.agenda)
        agenda = calendars.agenda()
        compare(path)
    assert agenda
    report("what's next", lambda: agenda.following(NOW))
    report("the same again", lambda: agenda.following(NOW))
    report("a week", lambda: agenda.between(NOW, NOW + timedelta(7)))
    report("index the titles", lambda: agenda.titles)
    report("one title", lambda: agenda.following(NOW, frozenset({"Review 7"})))


if __name__ == "__main__":
    main()
