"""Time the calendar on 10,000 made-up events, 600 of them old series. Prints CPU time.

The questions go through all the bundled skills, as `cqd ask` sends them. Each is asked once.
"""

import contextlib
import os
import random
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from cqd.answering.assistant import Assistant
from cqd.paths import Paths
from cqd.settings import load_settings

NOW = datetime(2026, 3, 14, 15, 9)
EVENTS, SERIES = 10_000, 600
RULES = ("WEEKLY;BYDAY=TU", "WEEKLY;INTERVAL=2", "MONTHLY;BYDAY=1MO", "YEARLY", "YEARLY", "DAILY;COUNT=10")
TITLES = ("Review", "Lunch with client", "Dentist", "Football training", "Project meeting")
SETTINGS = (
    '[location]\ntimezone = "America/Chicago"\n[query]\ndeadline = 60\n[knowledge]\ncalendars = ["{}"]\n'
)
QUESTIONS = (
    "what's next",
    "what do I have on Friday",
    "what do I have next week",
    "what do I have next month",
    "am I free tomorrow at three",
    "when is my dentist appointment",
    "when is my review 7000",
    "when was my last review",
    "is there football on Tuesday",
    "is fencing on my calendar",
    "what did I have on June 3 2021",
    "what do I have on June 3 2028",
)


def made_up() -> list[str]:
    rng, events = random.Random(1), []
    for number in range(EVENTS):
        start = NOW + timedelta(hours=rng.randrange(-10 * 8760, 8760))
        lines = ["BEGIN:VEVENT", f"UID:{number}", f"SUMMARY:{TITLES[number % 5]} {number}", "DURATION:PT1H"]
        lines += [f"DTSTART;TZID=America/Chicago:{start:%Y%m%dT%H%M%S}", "DESCRIPTION:" + "notes " * 40]
        lines += [f"RRULE:FREQ={rng.choice(RULES)}"] if number < SERIES else []
        events.append("\r\n".join([*lines, "END:VEVENT", ""]))
    return events


def write(path: Path, events: list[str]) -> None:
    path.write_text(f"BEGIN:VCALENDAR\r\n{''.join(events)}END:VCALENDAR\r\n")


def measure(folder: Path, name: str) -> None:
    (folder / "cqd.toml").write_text(SETTINGS.format(name))
    paths = Paths.find()
    start = time.process_time()
    assistant = Assistant(load_settings(folder / "cqd.toml", paths), paths, now=NOW, logged=False)
    with contextlib.closing(assistant):
        assistant.skills.await_data()
        print(f"{name}: start cqd and load: {time.process_time() - start:.1f} s")
        assistant.ask("when is Easter")  # the other skills read their own data at their first question
        for question in QUESTIONS:
            start = time.process_time()
            skill = assistant.ask(question).skill
            print(f"{(time.process_time() - start) * 1000:7.1f} ms  {question} ({skill})")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, events = Path(name), made_up()
        os.environ.update({f"XDG_{kind}_HOME": name for kind in ("CONFIG", "DATA", "STATE")})
        write(folder / "one.ics", events)
        (folder / "many").mkdir()
        for number, event in enumerate(events):
            write(folder / "many" / f"{number}.ics", [event])
        measure(folder, "one.ics")
        measure(folder, "many")


if __name__ == "__main__":
    main()
