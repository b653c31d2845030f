"""Files and titles as households have them, and loading while questions are asked."""

import json
import logging
import os
import subprocess
import sys
import threading
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from cqd_skills.calendar import loading
from cqd_skills.calendar.calendars import Calendars

CHICAGO = ZoneInfo("America/Chicago")
NOW = datetime(2026, 3, 14, 15, 9, tzinfo=CHICAGO)  # a Saturday
SAMPLES = Path(__file__).parent / "calendars"
DENTIST = "SUMMARY:Dentist\nDTSTART:20260320T090000"


def calendar(*events, header=""):
    blocks = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{header}\n{blocks}END:VCALENDAR\n"


def settings(*names):
    return f"[knowledge]\ncalendars = {json.dumps(names)}\n"


def occurrences(path, start=(2026, 3, 1), end=(2026, 4, 1), zone=CHICAGO):
    agenda = Calendars([path], zone, logging.getLogger("calendar")).agenda(NOW)
    found = agenda.between(datetime(*start, tzinfo=zone), datetime(*end, tzinfo=zone))
    return [f"{each.title} {each.start:%d %H:%M}" for each in found]


@pytest.fixture
def saved(tmp_path):
    def save(*events, header="", name="home.ics"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(calendar(*events, header=header))
        return path

    return save


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("x-wr-timezone-floating", ["Webinar 16 12:00"]),
        ("deleted-moved-occurrence", []),
        ("count-minus-one", ["Yoga 16 18:00"]),
        ("same-title-same-start", ["Busy 16 09:00", "Busy 16 09:00"]),
        ("miscased-zone-with-own-rules", ["Dentist 16 03:00"]),
        ("rule-that-never-matches", ["Dentist 20 09:00"]),
    ],
)
def test_awkward_files(name, expected):
    assert occurrences(SAMPLES / f"{name}.ics", (2026, 3, 15), (2026, 3, 22)) == expected


@pytest.mark.parametrize(
    "rule",
    [
        "HOURLY;BYSETPOS=2",
        "HOURLY;BYMONTH=2;BYMONTHDAY=31",
        "HOURLY;INTERVAL=24;BYHOUR=3",
        "DAILY;INTERVAL=7;BYDAY=FR",
        "WEEKLY;BYDAY=MO;BYSETPOS=3",
        "MONTHLY;BYDAY=9MO",
        "YEARLY;INTERVAL=4;BYMONTH=2;BYMONTHDAY=29",
        "MINUTELY",
        "HOURLY;BYMINUTE=0,10,20,30,40,50",
    ],
)
def test_an_endless_or_dense_rule_costs_only_its_event(saved, caplog, rule):
    path = saved(f"SUMMARY:Pills\nDTSTART:20260101T090000\nRRULE:FREQ={rule}", DENTIST)
    assert occurrences(path) == ["Dentist 20 09:00"]
    assert "'Pills' is left out" in caplog.text


@pytest.mark.parametrize(
    "damage",
    ["BEGIN:VEVENT\nSUMMARY:Vet\n", "stray words\nEND:VALARM\n", "BEGIN:VEVENT\nDTSTART:P1D\nEND:VEVENT\n"],
)
def test_damage_before_an_event_does_not_lose_it(saved, damage):
    assert occurrences(saved(DENTIST, header=damage)) == ["Dentist 20 09:00"]


def test_series_far_from_today_and_with_added_and_skipped_times(saved):
    path = saved(
        "SUMMARY:Leap\nDTSTART;VALUE=DATE:19960229\nRRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29",
        "SUMMARY:Dose\nDTSTART:20260302T060000\nRRULE:FREQ=HOURLY;INTERVAL=6;COUNT=3\nEXDATE:20260302T120000",
        "SUMMARY:Talk\nDTSTART:20260303T100000\nRDATE;VALUE=PERIOD:20260304T170000Z/PT1H\nRDATE:20260305",
        "SUMMARY:Bins\nDTSTART;VALUE=DATE:20260310\nRRULE:FREQ=WEEKLY;UNTIL=20260324\nEXDATE:20260317",
        "SUMMARY:Call\nDTSTART:2026-03-25T09:00:00-04:00",
    )
    assert occurrences(path) == [
        *("Dose 02 06:00", "Dose 02 18:00", "Talk 03 10:00", "Talk 04 11:00", "Talk 05 10:00"),
        *("Bins 10 00:00", "Bins 24 00:00", "Call 25 08:00"),
    ]
    assert occurrences(path, (2019, 1, 1), (2021, 1, 1)) == ["Leap 29 00:00"]
    assert occurrences(path, (2031, 1, 1), (2033, 1, 1)) == ["Leap 29 00:00"]


@pytest.mark.parametrize(
    ("header", "name", "counts"),
    [
        ("X-WR-CALNAME:Ann@example.org", "home.ics", False),
        ('X-OWNER;CN="Ann":mailto:ann@example.org', "home.ics", False),
        ("", "ann@example.org.ics", False),
        ("X-WR-CALNAME:bob@example.org", "home.ics", True),
        ("X-WR-CALNAME:Family", "home.ics", True),
    ],
)
def test_an_invitation_that_the_owner_declined(saved, header, name, counts):
    guests = "ATTENDEE;PARTSTAT=ACCEPTED:mailto:bob@example.org\n"
    guests += "ATTENDEE;CN=Ann;PARTSTAT=DECL\n INED:MAILTO:ann@example.org"
    assert bool(occurrences(saved(f"{DENTIST}\n{guests}", header=header, name=name))) == counts


def test_one_declined_meeting_of_a_series(saved):
    series = "UID:a\nSUMMARY:Sync\nDTSTART:20260316T090000\nRRULE:FREQ=DAILY;COUNT=2"
    declined = "UID:a\nRECURRENCE-ID:20260316T090000\nATTENDEE;PARTSTAT=DECLINED:mailto:ann@example.org"
    assert occurrences(saved(series, declined, header="X-WR-CALNAME:ann@example.org")) == ["Sync 17 09:00"]


def test_folders_are_searched_in_depth(saved, tmp_path):
    saved(DENTIST, name="sync/ann/home/1.ICS")
    saved("SUMMARY:Old\nDTSTART:20260320", name="sync/.versions/1.ics")
    (tmp_path / "sync/ann/loop").symlink_to(tmp_path / "sync")
    assert occurrences(tmp_path / "sync") == ["Dentist 20 09:00"]


def test_a_new_file_among_many_is_noticed_at_once(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("cqd_skills.calendar.calendars._MANY_FILES", 0)
    saved(DENTIST, name="sync/ann/1.ics")
    os.utime(tmp_path / "sync/ann", (0, 0))
    calendars = Calendars([tmp_path / "sync"], CHICAGO, logging.getLogger("calendar"))
    assert calendars.agenda(NOW) is calendars.agenda(NOW)
    saved("SUMMARY:Vet\nDTSTART:20260315T090000", name="sync/ann/2.ics")
    assert calendars.agenda(NOW).following(NOW)[0].title == "Vet"


def test_an_empty_folder_is_not_an_empty_calendar(bundled, saved, tmp_path, caplog):
    (tmp_path / "sync/empty").mkdir(parents=True)
    assert bundled(settings("sync"))("what do i have on monday").answer is None
    assert "no .ics file" in caplog.text
    saved(DENTIST)
    answer = bundled(settings("sync", "home.ics"))("what do i have on monday").answer
    assert answer == "I found no events on Monday, March 16. Part of your calendar could not be read."


def test_a_question_during_loading_is_told_so(bundled, saved, monkeypatch):
    release, read = threading.Event(), loading.read_calendar
    monkeypatch.setattr(loading, "read_calendar", lambda *given: release.wait() and read(*given))
    monkeypatch.setattr("cqd_skills.calendar.calendars.monotonic", iter(range(0, 10**6, 100)).__next__)
    saved(DENTIST)
    try:
        ask = bundled(settings("home.ics"))
        assert "still reading" in ask("what do i have on friday").answer
        assert ask("when is christmas").skill == "clock"
        assert ask("sing me a lullaby").answer is None
    finally:
        release.set()


def test_one_question_waits_for_a_load_that_outlasts_the_deadline(warm, saved, tmp_path):
    saved(DENTIST)
    (tmp_path / "cqd.toml").write_text(settings("home.ics") + "[query]\ndeadline = 60\n")
    # With no patience at all, only the wait before the question can give the right answer.
    program = "import cqd_skills.calendar as c, cqd.cli.main as m; c._PATIENCE = 0; m.main()"
    options = ["ask", "--config", tmp_path / "cqd.toml", "--now", "2026-03-14T15:09:00", "what's next"]
    done = subprocess.run([sys.executable, "-c", program, *options], capture_output=True, text=True)
    assert "Dentist" in done.stdout


HOUSEHOLD = (
    "SUMMARY:School\nDTSTART:20260302T083000\nDURATION:PT7H\nRRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    "SUMMARY:No school (teacher training)\nDTSTART;VALUE=DATE:20260316",
    "SUMMARY:School play\nDTSTART:20260321T180000",
    "SUMMARY:Swimming cancelled\nDTSTART:20260317T170000",
    "SUMMARY:Swimming\nDTSTART:20260324T170000",
    "SUMMARY:Pool closed\nDTSTART;VALUE=DATE:20260318",
    "SUMMARY:Party - no gifts\nDTSTART:20260328T150000",
    "SUMMARY:Team stand-up\nDTSTART:20260317T093000",
    "SUMMARY:Bins out\nDTSTART:20260317T190000",
    "SUMMARY:Jack dentist appointment\nDTSTART:20260317T110000",
    "SUMMARY:Dentist - Mia\nDTSTART:20260318T110000",
    "SUMMARY:Dentist\nDTSTART:20260402T090000",
    "SUMMARY:Football training\nDTSTART:20260307T180000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY",
    "SUMMARY:Eye drops\nDTSTART:20260319T000000\nRRULE:FREQ=HOURLY;COUNT=24",
    "SUMMARY:Half term - no school\nDTSTART;VALUE=DATE:20260330",
    "SUMMARY:Piano lesson\nDTSTART:20260318T160000\nRRULE:FREQ=WEEKLY",
    "SUMMARY:No piano\nDTSTART;VALUE=DATE:20260318",
    "SUMMARY:No rugby training\nDTSTART;VALUE=DATE:20260322",
    "SUMMARY:Rugby match\nDTSTART:20260322T100000",
    "SUMMARY:Choir\nDTSTART:20260319T193000",
)
ANSWERS = {
    "is there school on monday": "Your calendar says: No school teacher training, on Monday, March 16.",
    "do i have school on tuesday": "Yes. School is at 8:30 AM on Tuesday",
    "what time is school on monday": "Your calendar says: No school",
    "when is school": "School is at 8:30 AM on Tuesday",
    "is there school next saturday": "School play",
    "is there swimming on tuesday": "Your calendar says: Swimming cancelled",
    "is swimming still on": "Your calendar says: Swimming cancelled",
    "when is swimming": "Swimming is at 5:00 PM on Tuesday, March 24",
    "when is the pool closed": "Pool closed is on Wednesday",
    "is the party still on": "Yes. Party",
    "when is my dentist appointment": "Dentist is at 9:00 AM on Thursday, April 2",
    "when is jack's dentist appointment": "Jack dentist",
    "when is mia's dentist": "Dentist - Mia",
    "is there school on march 30": "Your calendar says: Half term",
    "do i have a piano lesson on wednesday": "Your calendar says: No piano",
    "when is my piano lesson": "Piano lesson is at 4:00 PM on Wednesday, March 25",
    "is there rugby on march 22": "Yes. Rugby match",
    "am i free on tuesday at 5 am": "You have nothing on your calendar at 5:00 AM on Tuesday",
    "am i free on tuesday at 5": "You have one event at 5:00 PM on Tuesday",
    "am i free on friday at 11 am": "You have one event at 11:00 AM on Friday, March 20: School from 8:30",
    "when is the standup": "Team stand-up",
    "is there football tomorrow": "Not tomorrow. Football training is at 6:00 PM today",
    "what time does football finish": "Football training ends at 7:00 PM today",
    "when does choir finish": "Choir is at 7:30 PM on Thursday, March 19, but your calendar doesn't say",
    "what do i have on thursday": "You have 26 events on Thursday, March 19: Eye drops 24 times, School at",
}
DECLINED = ["what time do i need to get up", "when do i go out", "what do i have on june 3 2900"]


def test_a_household(bundled, saved):
    saved(*HOUSEHOLD)
    ask = bundled(settings("home.ics"))
    answers = {question: ask(question).answer or "" for question in ANSWERS}
    assert not {q: answer for q, answer in answers.items() if not answer.startswith(ANSWERS[q])}
    assert not [question for question in DECLINED if ask(question).skill == "calendar"]
