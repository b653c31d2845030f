import logging
import random
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cqd_skills.calendar.calendars import Calendars

CHICAGO = ZoneInfo("America/Chicago")
NOW = datetime(2026, 3, 14, 15, 9, tzinfo=CHICAGO)
SETTINGS = '[knowledge]\ncalendars = ["home.ics"]\n'
HOME = r"""BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:lunch
SUMMARY:Lunch
DTSTART;TZID=America/Chicago:20200106T123000
DTEND;TZID=America/Chicago:20200106T133000
RRULE:FREQ=DAILY
EXDATE;TZID=America/Chicago:20260316T123000
END:VEVENT
BEGIN:VEVENT
UID:lunch
SUMMARY:Lunch
RECURRENCE-ID;TZID=America/Chicago:20260317T123000
DTSTART;TZID=America/Chicago:20260317T140000
DURATION:PT1H
END:VEVENT
BEGIN:VEVENT
UID:dentist
SUMMARY:Dentist
LOCATION:12 Elm Street\, Suite 4
DTSTART;TZID=Eastern Standard Time:20260320T100000
DTEND;TZID=Eastern Standard Time:20260320T104500
BEGIN:VALARM
SUMMARY:Alarm
DURATION:PT5M
END:VALARM
END:VEVENT
BEGIN:VEVENT
UID:cafe
SUMMARY:Café with Zoë
DTSTART:20260314T203000Z
DTEND:20260314T213000Z
END:VEVENT
BEGIN:VEVENT
UID:birthday
SUMMARY:Mom's birthday
DTSTART;VALUE=DATE:19600320
RRULE:FREQ=YEARLY
END:VEVENT
BEGIN:VEVENT
UID:trip
SUMMARY:Trip to Paris
LOCATION:Hotel Lutetia
DTSTART;VALUE=DATE:20260401
DTEND;VALUE=DATE:20260405
END:VEVENT
BEGIN:VEVENT
UID:yoga
SUMMARY:Yoga
STATUS:CANCELLED
DTSTART:20260320T180000
END:VEVENT
END:VCALENDAR
"""
ANSWERS = {
    "is the dentist added to my calendar yet": "Yes. Dentist",
    "is fencing on my calendar": "I can't find fencing",
    "will i be free on the twentieth": "Dentist",
    "what do i have after the dentist": "Lunch, at 12:30 PM on Friday",
    "what time is lunch on monday": "Not on Monday, March 16. Lunch is at 2:00 PM on Tuesday",
    "what time do i have to be at the dentist": "9:00 AM on Friday",
    "where are we having lunch": "Lunch",
    "what's the address of my dentist appointment": "12 Elm Street",
    "did i put the dentist on my calendar": "Yes. Dentist",
    "is the dentist on thursday": "Not on Thursday",
    "whose birthday is next": "Mom's birthday",
    "how is my friday looking": "Dentist",
    "anything on monday": "nothing",
    "what do i have after ten on friday": "birthday all day and Lunch",
    "am i busy at eight": "8:00 PM today",
    "do i have anything in the morning": "tomorrow",
    "am i free right now": "nothing",
    "when is lunch": "Lunch was at 12:30 PM today. The next is at 12:30 PM tomorrow.",
    "what's next": "Next is Café with Zoë, at 3:30 PM today.",
    "what do I have on Friday": "Mom's birthday all day, Dentist at 9:00 AM and Lunch at 12:30 PM.",
    "what's on my calendar monday": "nothing",
    "when is lunch on tuesday": "2:00 PM on Tuesday",
    "do i have lunch on monday": "Not on Monday",
    "What time is my dentist's appointment?": "9:00 AM on Friday, March 20",
    "where is my dentist appointment": "12 Elm Street, Suite 4",
    "when is cafe with zoe": "in 21 minutes",
    "how many days until my trip": "18 days",
    "am i free friday at nine": "Dentist",
    "do i have any meetings between 3 and 5": "Café with Zoë at 3:30 PM",
    "is mom's birthday on my calendar": "Yes. Mom's birthday",
    "what's my last meeting on friday": "Lunch",
    "anything on at the weekend": "2 events left this weekend",
    "what's on friday morning": "2 events on Friday, March 20 in the morning",
    "am i free at 8 tonight": "nothing on your calendar at 8:00 PM today",
    "am i free in an hour": "at 4:09 PM today: Café",
    "what did i have on wednesday": "You had one event on Wednesday, March 11",
    "what did i have last wednesday": "You had one event on Wednesday, March 11",
    "what am i doing in april": "31 events in April",
    "what's coming up in the next two days": "in the next 2 days",
    "how does my week look": "in the next 7 days",
    "do i have cafe today with zoe": "Yes. Café",
    "have i got a meeting with bob": "I can't find a meeting with bob",
    "what's on from friday to monday": "6 events from March 20 to March 23",
    "what's on the week after next": "7 events the week after next",
    "what time do i finish on friday": "Lunch ends at 1:30 PM on Friday",
    "when do we get back from paris": "ends on Saturday, April 4",
    "does zoe have cafe today": "Yes. Café",
    "is it lunch on monday": "Not on Monday",
    "do i have anything on april 3rd": "Trip to Paris all day",
}
DECLINED = [
    "is the dentist thingy on my calendar",
    "my meeting tomorrow is at five",
    "when is yoga",
    "when is my train coming",
    "when is my birthday",
    "where is paris",
    "what's on tv tonight",
    "what is for lunch",
    "add lunch to my calendar",
    "clear my calendar",
    "is anything left on my to do list",
    "i have a meeting at noon",
    "what time is it",
    "schedule a meeting tomorrow",
    "do i have any meetings in the second week of april",
    "what do i have tomorrow next week",
]


def calendar(*events):
    blocks = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{blocks}END:VCALENDAR\n"


@pytest.fixture
def march(tmp_path):
    """Read a file's content, and give its occurrences in March 2026 as (title, "day hour:minute")."""

    def read(content):
        path = tmp_path / "read.ics"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        agenda = Calendars([path], CHICAGO, logging.getLogger("calendar")).agenda(NOW)
        found = agenda.between(datetime(2026, 3, 1, tzinfo=CHICAGO), datetime(2026, 4, 1, tzinfo=CHICAGO))
        return [(each.title, f"{each.start:%d %H:%M}") for each in found]

    return read


@pytest.fixture
def ask(bundled, tmp_path):
    (tmp_path / "home.ics").write_text(HOME)
    return bundled(SETTINGS)


def test_answers_and_declines(ask):
    results = {question: ask(question) for question in ANSWERS}
    assert not {
        q: r.answer for q, r in results.items() if r.skill != "calendar" or ANSWERS[q] not in r.answer
    }
    assert not [question for question in DECLINED if ask(question).skill == "calendar"]


def test_follow_ups(ask):
    assert ask("what's next").mouth == "3:30PM"
    assert "Lunch" in ask("and after that").answer
    ask("what do i have tomorrow")
    assert "Dentist" in ask("what about friday").answer
    assert "Elm Street" in ask("where is it").answer


@pytest.mark.parametrize(
    "talk",
    [
        {
            "what do i have today": "Café",
            "and tomorrow": "one event tomorrow",
            "what about Friday": "3 events on Friday",
            "no, Tuesday": "one event on Tuesday",
            "and the morning": "nothing on your calendar on Tuesday, March 17 in the morning",
        },
        {"what's on thursday": "on Thursday", "and next week": "events next week"},
        {"when is the dentist": "9:00 AM", "where": "Elm Street", "how long for": "45 minutes"},
        {
            "when is lunch": "Lunch was",
            "and the dentist": "Dentist is at 9:00 AM",
            "where is it": "Elm Street",
            "how long until then": "in 6 days",
            "what's after that": "Lunch, at 12:30 PM on Friday",
            "and tomorrow": "one event tomorrow",
        },
    ],
)
def test_conversations(ask, talk):
    for question, expected in talk.items():
        assert expected in (ask(question).answer or ""), question


def test_a_time_with_no_day_is_not_denied_for_today(ask):
    assert ask("is the dentist at nine").answer == "Dentist is at 9:00 AM on Friday, March 20."


def test_next_week_is_not_the_next_event_of_this_week(ask):
    assert "Café" not in (ask("what's next week").answer or "")


def test_answers_have_values(ask):
    def value(question):
        ask(question)
        return ask.__self__.skills.stage.previous.value

    assert value("when is the dentist") == datetime(2026, 3, 20, 9)
    assert value("when does it end") == datetime(2026, 3, 20, 9, 45)
    assert value("when is my trip") == date(2026, 4, 1)
    assert value("what do i have on monday") == date(2026, 3, 16)


def test_a_holiday_has_the_date_of_the_homes_region(bundled, tmp_path):
    (tmp_path / "home.ics").write_text(HOME)
    ask = bundled(SETTINGS + '[location]\ntimezone = "Australia/Sydney"\ncountry = "AU"\n')
    assert "Monday, October 5" in ask("what do i have on labour day").answer


def test_a_day_may_be_part_of_a_title(bundled, tmp_path):
    (tmp_path / "home.ics").write_text(calendar("SUMMARY:Christmas party\nDTSTART:20261218T190000"))
    assert bundled(SETTINGS)("when is the christmas party").answer.startswith("Christmas party is")


def test_declines_with_no_calendar(bundled):
    assert bundled()("what do i have on friday").skill != "calendar"


def test_files_are_read_again_and_faults_are_logged_once(ask, tmp_path, caplog):
    path = tmp_path / "home.ics"
    assert "9:00 AM" in ask("when is the dentist").answer
    path.write_text(HOME.replace("20260320T10", "20260320T11"))
    assert "10:00 AM" in ask("when is the dentist").answer
    path.write_text(HOME[: HOME.index("UID:cafe")])
    assert "could not be read" in ask("what's on today").answer
    path.unlink()
    caplog.clear()
    assert [ask("what's next").skill for _ in range(2)] == [None, None]
    assert sum("home.ics" in message for message in caplog.messages) == 1


@pytest.mark.parametrize(
    "saved",
    [
        HOME.encode("utf-16"),
        HOME.encode("cp1252"),
        HOME.replace("\n", "\r\n").encode("utf-8-sig"),
        HOME.replace("\n", "  \n\n"),
        HOME.replace("\n", "\n  "),
        HOME.replace("DTSTART", "DtStart")
        .replace("FREQ=DAILY", "freq=daily")
        .replace("America/Chi", "america/chi"),
        HOME.encode().replace(b"\xc3\xa9", b"\xc3\r\n \xa9"),
        HOME + HOME,
    ],
    ids=["utf-16", "cp1252", "bom", "spaces", "indented", "case", "folded", "twice"],
)
def test_files_as_people_save_them(march, saved):
    assert march(saved) == march(HOME) != []


@pytest.mark.parametrize(
    "zone",
    [
        "W. Europe Standard Time",
        '"(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna"',
        "(UTC+01:00) Amsterdam, Berlin",
        "/mozilla.org/20070129_1/Europe/Berlin",
        "Customized Time Zone",
    ],
)
def test_zone_names(march, zone):
    own = (
        "BEGIN:VTIMEZONE\nTZID:Customized Time Zone\nBEGIN:STANDARD\n"
        "DTSTART:16010101T030000\nTZOFFSETFROM:+0200\n"
        "TZOFFSETTO:+0100\nRRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD\nBEGIN:DAYLIGHT\n"
        "DTSTART:16010101T020000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0200\nRRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3\n"
        "END:DAYLIGHT\nEND:VTIMEZONE\n"
    )
    event = f"SUMMARY:Call\nDTSTART;TZID={zone}:20260302T160000\nRRULE:FREQ=WEEKLY;INTERVAL=2"
    assert [at for _, at in march(calendar(event) + own)] == ["02 09:00", "16 10:00", "30 09:00"]


@pytest.mark.parametrize(("zone", "start"), [("GMT-0400", "20 08:00"), ("PST", "20 11:00")])
def test_offsets_and_abbreviations_as_zones(march, zone, start):
    assert march(calendar(f"SUMMARY:Call\nDTSTART;TZID={zone}:20260320T090000")) == [("Call", start)]


def test_outlooks_midnights(march):
    zone = "TZID=Eastern Standard Time"
    day = f"SUMMARY:Fair\nDTSTART;{zone}:20260305T000000\nX-MICROSOFT-CDO-ALLDAYEVENT:TRUE"
    series = f"UID:a\nSUMMARY:Call\nDTSTART;{zone}:20260316T100000\nRRULE:FREQ=DAILY;COUNT=2"
    moved = f"UID:a\nRECURRENCE-ID;{zone}:20260317T000000\nDTSTART;{zone}:20260317T150000"
    assert [at for _, at in march(calendar(day, series, moved))] == ["05 00:00", "16 09:00", "17 14:00"]


def test_a_folded_description_holds_no_properties(march):
    event = f"DESCRIPTION:{'x' * 63}\n SUMMARY: of the last talk\nSUMMARY:Talk\nDTSTART:20260305T090000"
    assert march(calendar(event)) == [("Talk", "05 09:00")]


def test_the_closest_title_wins(bundled, tmp_path):
    titles = ["Team lunch", "Buy wine for dinner", "Sam's birthday", "Fetch Ann from school"]
    titles += ["Team meeting", "Dinner", "Catch-up w/ Sam"]
    events = (f"SUMMARY:{title}\nDTSTART:202603{20 + n}T120000" for n, title in enumerate(titles))
    (tmp_path / "home.ics").write_text(calendar(*events))
    ask = bundled(SETTINGS)
    assert ask("when is the team meeting").answer.startswith("Team meeting")
    assert ask("when is dinner").answer.startswith("Dinner")
    assert ask("when is my meeting with sam").answer.startswith("Catch-up with Sam")
    assert ask("when does school start").skill != "calendar"


def test_changes_to_a_series(march):
    series = "UID:a\nSUMMARY:Choir\nDTSTART:20260302T190000\nRRULE:FREQ=WEEKLY;UNTIL=20260330"
    old = "UID:b\nSUMMARY:Vet\nDTSTART:20260303T090000"
    assert march(
        calendar(
            "UID:a\nRECURRENCE-ID:20260309T190000\nSTATUS:CANCELLED",
            "UID:a\nRECURRENCE-ID;RANGE=THISANDFUTURE:20260323T190000\nDTSTART:20260324T200000",
            series,
            "UID:b\nSEQUENCE:1\nSUMMARY:Vet\nDTSTART:20260304T090000",
            old,
        )
    ) == [
        ("Choir", "02 19:00"),
        ("Vet", "04 09:00"),
        ("Choir", "16 19:00"),
        ("Choir", "24 20:00"),
        ("Choir", "31 20:00"),
    ]


@pytest.mark.parametrize(
    "bad",
    [
        "DTSTART:soon",
        "DTSTART;TZID=Nowhere:20260302T090000",
        "DTSTART:20260302\nRRULE:FREQ=SECONDLY",
        "DTSTART:20260302\nRRULE:FREQ=DAILY;INTERVAL=0",
        "DTSTART:20260302\nRRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
        "DTSTART:20260302\nRRULE:FREQ=WEEKLY;BYDAY=XX",
    ],
)
def test_a_bad_event_costs_only_itself(march, caplog, bad):
    assert march(calendar(f"SUMMARY:Bad\n{bad}", "SUMMARY:Good\nDTSTART:20260305")) == [("Good", "05 00:00")]
    assert "'Bad' is left out" in caplog.text


def test_agrees_with_recurring_ical_events(march):
    peer, icalendar = pytest.importorskip("recurring_ical_events"), pytest.importorskip("icalendar")
    rng, events = random.Random(5), []
    rules = [
        "DAILY", "WEEKLY", "WEEKLY;BYDAY=MO,TH,SU;WKST=SU",
        "MONTHLY", "MONTHLY;BYDAY=-1FR", "YEARLY;BYMONTH=3",
        "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=2", "MONTHLY;BYMONTHDAY=1,-1", "DAILY;COUNT=500",
        "WEEKLY;UNTIL=20260315T000000Z",
    ]  # fmt: skip
    for number in range(120):
        start = datetime(2026, 2, 20, rng.randrange(4, 24)) - timedelta(rng.randrange(1500))
        zone = rng.choice(["America/Chicago", "Europe/London", "Australia/Sydney"])
        rule = f"RRULE:FREQ={rng.choice(rules)};INTERVAL={rng.randint(1, 3)}"
        events.append(f"UID:{number}\nSUMMARY:{number}\nDTSTART;TZID={zone}:{start:%Y%m%dT%H%M%S}\n{rule}")
    text = calendar(*events)
    month = datetime(2026, 3, 1, tzinfo=CHICAGO), datetime(2026, 4, 1, tzinfo=CHICAGO)
    theirs = peer.of(icalendar.Calendar.from_ical(text)).between(*month)
    expected = [(str(e["SUMMARY"]), f"{e['DTSTART'].dt.astimezone(CHICAGO):%d %H:%M}") for e in theirs]
    assert len(expected) > 200
    assert sorted(march(text)) == sorted(expected)
