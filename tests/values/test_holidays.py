import subprocess
import sys
from datetime import date, datetime

import pytest

from cqd.values import evaluate
from cqd.values.holiday_lists import Region, public_holidays
from cqd.values.holiday_table import TABLE
from cqd.values.holidays import COMMON_NAMES, local_names, occurrences

NOW = datetime(2026, 1, 10, 12)


@pytest.mark.parametrize(
    ("text", "country", "day"),
    [
        ("mother's day", "US", "2026-05-10"),
        ("the Friday before Mother's Day", "GB", "2026-03-13"),
        ("father's day", "AU", "2026-09-06"),
        ("father's day", "DE", "2026-05-14"),
        ("labour day", "NZ", "2026-10-26"),
        ("labour day", "FR", "2026-05-01"),
        ("the day after thanksgiving", "CA", "2026-10-13"),
        ("thanksgiving", "GB", "2026-11-26"),
        ("good friday", "GR", "2026-04-10"),
        ("the spring bank holiday", "GB", "2026-05-25"),
        ("St. Patrick's Day", "IE", "2026-03-17"),
        ("hanukkah 2028", "US", "2028-12-13"),
    ],
)
def test_dates_follow_the_country(text, country, day):
    assert evaluate("date", text, NOW, country=country).value == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("text", "country"), [("labour day", "AU"), ("mother's day", "KE"), ("i lent it", "US")]
)
def test_no_date_is_guessed(text, country):
    assert evaluate("date", text, NOW, country=country) is None


def test_a_region_settles_what_its_country_leaves_open():
    value = evaluate("date", "the friday before labour day", NOW, country="AU", region=Region("AU", "NSW"))
    assert value.value == date(2026, 10, 2)


@pytest.mark.parametrize(
    ("text", "region", "name"),
    [
        ("Family Day", Region("CA", "ON"), "Family Day"),
        ("the Melbourne Cup", Region("AU", "NSW"), "Melbourne Cup Day"),
        ("st brigid's day", Region("IE"), "Saint Brigid's Day"),
        ("pancake day", Region("GB"), "Shrove Tuesday"),
        ("family", Region("CA", "ON"), None),
        ("Family Day", Region("GB", "ENG"), None),
        ("sports day", Region("ZZ"), None),
    ],
)
def test_names(text, region, name):
    said = text.lower().replace("'", "").removeprefix("the ")
    names = COMMON_NAMES | local_names(region, 2026)
    assert [known for known, ways in names.items() if said in ways] == ([name] if name else [])


def test_every_entry_has_a_date():
    assert not [entry.name for entry in TABLE if not occurrences(entry.name, Region("AU", "NSW"), 2027)]


def test_a_day_off_can_fall_in_the_year_before():
    assert public_holidays(Region("US"), 2028)[0].observed == date(2027, 12, 31)


def test_a_state_keeps_the_federal_holidays():
    days = {holiday.name: holiday.day for holiday in public_holidays(Region("US", "TX"), 2026)}
    assert days["Columbus Day"] == date(2026, 10, 12)
    assert days["Texas Independence Day"] == date(2026, 3, 2)


def test_common_days_do_not_load_the_slow_package():
    code = (
        "import sys, datetime, cqd.values as values;"
        "assert values.evaluate('date', 'mothers day', datetime.datetime(2026, 1, 1), country='GB');"
        "assert 'holidays' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
