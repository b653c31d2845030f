"""What the clock and the calendar add to an answer: the eyes, and a word about a clock that is not set."""

from datetime import UTC, datetime

import pytest

from cqd.system.clock import Trust

CLOCK, CALENDAR = (f"../../skills/cqd_skills/{name}" for name in ("clock", "calendar"))
CHICAGO = '[location]\ntimezone = "America/Chicago"\ncountry = "US"\n'
SYDNEY = '[location]\ntimezone = "Australia/Sydney"\ncountry = "AU"\n'
CHOIR = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Choir\nDTSTART:{}\nRRULE:FREQ=DAILY\nEND:VEVENT\nEND:VCALENDAR\n"
)
FIRST_QUARTER = "2026-03-25T21:00:00"


def lit(reply):
    """The pixels of one eye that have any red, which the moon's shadow lacks."""
    eyes = reply.faceplate.eyes
    assert eyes[:12] == eyes[12:]
    return [pixel for pixel in range(12) if eyes[pixel][0]]


@pytest.mark.cqd(skill=CLOCK, settings=CHICAGO, now=FIRST_QUARTER)
def test_the_eyes_show_the_moon(ask):
    assert lit(ask("what phase is the moon in")) == [0, 1, 2, 3, 4, 5]
    assert lit(ask("when is the next full moon")) == list(range(12))
    assert lit(ask("when is the next new moon")) == []
    assert not [line for line in ask("what time is it").lines if "setpixel" in line]


@pytest.mark.cqd(skill=CLOCK, settings=SYDNEY, now=FIRST_QUARTER)
def test_the_moon_is_mirrored_in_the_south(ask):
    assert lit(ask("what phase is the moon in")) == [6, 7, 8, 9, 10, 11]


@pytest.mark.cqd(
    skill=CALENDAR, settings=CHICAGO + '[knowledge]\ncalendars = ["~/home.ics"]', now="2026-03-14T15:00:00"
)
def test_the_eyes_count_down_to_a_close_event(monkeypatch, tmp_path, request):
    monkeypatch.setenv("HOME", str(tmp_path))
    ask = request.getfixturevalue("ask")

    def choir_at(time):
        (tmp_path / "home.ics").write_text(CHOIR.format(f"20260314T{time}00"))
        return ask("what's next")

    amber, red, later = map(choir_at, ("1530", "1510", "1700"))
    assert (len(lit(amber)), len(lit(red))) == (6, 2)
    assert amber.faceplate.eyes[0][1] > 0 == red.faceplate.eyes[0][1]
    assert later.mouth == "5:00PM"
    assert not [line for line in later.lines if "setpixel" in line]


def test_answers_that_rest_on_an_unset_clock_say_so(bundled, tmp_path):
    (tmp_path / "home.ics").write_text(CHOIR.format("20200101T190000"))
    ask = bundled('[knowledge]\ncalendars = ["home.ics"]\n', now=None)
    clock = ask.__self__.clock
    # A fixed `now` counts as set, so it is the system's time that is pinned.
    clock._system_time = datetime(2026, 3, 14, 20, 9, tzinfo=UTC).timestamp
    clock._probe = lambda: Trust.NONE
    resting = ("what time is it", "how many days until christmas", "when is choir")
    resting += ("how old is eric idle", "how old is the eiffel tower")
    assert "82 years old" in ask("how old is eric idle").answer
    assert "clock" not in ask("how old is graham chapman").answer
    assert all("clock has not been set" in ask(question).answer for question in resting)
    assert ask("what day was july 4 1976").answer == "July 4, 1976 was a Sunday."
    assert "clock" not in ask("when is easter in 2030").answer
    clock._probe = lambda: Trust.SYNCHRONISED
    assert not any("clock has not been set" in ask(question).answer for question in resting)
