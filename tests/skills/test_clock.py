import random
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from cqd.values import read_dictionary
from cqd_skills.clock import almanac, sky

GRAMMAR = Path(sky.__file__).with_name("grammar")

# It is 3:09 PM on Saturday, March 14, 2026 in Chicago. The US is on summer time, and Europe is not.
ANSWERS = {
    "please tell me what tomorrow is": "Sunday, March 15",
    "how many hours ahead of us is oslo": "6 hours ahead",
    "what is 4 pm my time in oslo": "10:00 PM in Oslo",
    "what's new delhi's time zone": "UTC+5:30",
    "i left my watch upstairs, what's the time": "3:09 PM",
    "i wonder if you could tell me the date": "March 14",
    "my aunt is in oslo what time is it there": "9:09 PM in Oslo",
    "what's the time in oslo in military time": "21:09 in Oslo",
    "is it morning or evening in oslo": "9:09 PM in Oslo",
    "what was the date last tuesday": "March 10",
    "what was the date last saturday": "March 7",
    "how many mondays are in june": "June 2026 has 5 Mondays.",
    "how many sundays are left this month": "3 Sundays left",
    "what date is next weekend": "Saturday, March 21 and Sunday, March 22",
    "when is pearl harbor day": "December 7",
    "when is greek independence day": "March 25",
    "what time is it": "It's 3:09 PM.",
    "Could you tell me the tiem, please?": "3:09 PM",
    "what's the time and date": "3:09 PM on Saturday, March 14, 2026",
    "what time is it in tokyo": "5:09 AM on Sunday in Tokyo",
    "time in paris texas": "3:09 PM in Paris, Texas",
    "what time is it in kathmandoo": "1:54 AM on Sunday in Kathmandu",
    "what's the time in the u s": "1:09 PM in Los Angeles",
    "what's the time in g m t plus five": "1:09 AM",
    "what time is it in mexico city": "2:09 PM in Mexico City",
    "new york time": "4:09 PM in New York",
    "time in sioux falls": "3:09 PM in Sioux Falls",
    "what time is it in long beach california": "1:09 PM in Long Beach",
    "when is christmas in russia": "January 7",
    "what time will it be in ninety minutes": "4:39 PM",
    "what is the date in sydney": "Sunday, March 15",
    "what day is july 4 in sydney": "July 4, 2026 is a Saturday",
    "what is the date tomorrow in sydney": "March 16",
    "what was yesterday's date": "Yesterday was Friday, March 13",
    "what day was july 4 1976": "was a Sunday",
    "what is ten days after march 3rd": "March 13, 2026",
    "what day is the 9th next month": "Thursday, April 9",
    "which week is it": "week 11",
    "is it friday": "No, today is Saturday",
    "is tomorrow sunday": "Yes, tomorrow",
    "was yesterday the 13th": "Yes, yesterday",
    "is christmas on a monday": "No, Christmas is Friday",
    "is 2100 a leap year": "No",
    "which time zone is portland in": "Pacific Daylight Time, UTC-7",
    "what is dublin's timezone": "Greenwich Mean Time",
    "if it's 5 p m in london what time is it in new york": "1:00 PM in New York",
    "what time is it in tokyo when it's 8 am here": "10:00 PM in Tokyo",
    "when it's noon in sydney what time is it": "8:00 PM the day before",
    "convert 3pm EST to UTC": "7:00 PM UTC",
    "how far ahead is india": "10 hours and 30 minutes ahead",
    "what's the time difference between london and tokyo": "9 hours behind",
    "when do the clocks go forward in london": "March 29",
    "how many days until christmas": "286 days",
    "how many weeks until july 5": "16 weeks and 1 day",
    "how many days between december 1 and january 5": "35 days",
    "how long until five": "1 hour and 51 minutes",
    "how long until sixteen hundred": "51 minutes until 4:00 PM",
    "how many minutes until 1615": "66 minutes",
    "how long until 730": "4 hours and 21 minutes",
    "how many hours until 1800": "until 6:00 PM",
    "how long until 2130": "until 9:30 PM",
    "how many minutes until 2030": "until 8:30 PM",
    "how long until 2030": "January 1, 2030",
    "how many hours until 2027": "January 1, 2027",
    "how long until twenty twenty seven": "January 1, 2027",
    "how long until nineteen thirty": "until 7:30 PM",
    "how long since 1945": "81 years",
    "how many days are in february 2028": "29 days",
    "when is easter in twenty thirty": "April 21, 2030",
    "when was thanksgiving last year": "November 27, 2025",
    "when is thanksgiving in canada": "October 12",
    "when is hanukkah": "December 5",
    "when is eid": "March 20",
    "when is waitangi day in new zealand": "February 6",
    "what is the next federal holiday": "Memorial Day",
    "is may 25 a holiday": "Memorial Day, a public holiday",
    "when is the first day of summer": "June 21",
    "when is sunset": "6:56 PM today",
    "when does the sun come up": "7:02 AM tomorrow",
    "when is sunset in svalbard on june 21": "no sunset",
    "what phase is the moon in": "waning crescent",
    "when is the next full moon": "April 1",
    "is it the 19th on friday": "No, Friday is March 20, 2026.",
    "what date is next tuesday": "That is Tuesday, March 17, 2026.",
    "when is the last friday of the month": "The last Friday of the month is Friday, March 27",
    "what is next month": "Next month is April.",
    "what month comes next": "April",
    "what year will it be in ten years": "In ten years, it will be 2036.",
    "what year was it 20 years ago": "it was 2006",
    "how many days until christmas 2027": "651 days until Christmas, December 25, 2027",
    "what month is christmas in": "December 25",
    "how many days until the next holiday": "in 72 days",
    "how many hours until sunset": "3 hours and 47 minutes",
    "how many days until the next full moon": "18 days",
    "is it nearly christmas": "286 days",
    "how many days has april got": "30 days",
    "what's 20 minutes from now": "3:29 PM",
    "what time's sunset tonight": "6:56 PM",
}
NOT_FOR_THE_CLOCK = [
    "i have a wedding coming, what's the date",
    "i am going to the opera what time is it there",
    "how many mondays until i retire",
    "what time does the bakery open",
    "what time is hamilton",
    "what time is it in narnia",
    "what time is it in bed",
    "what is time",
    "what is a leap year",
    "what is christmas",
    "when did thanksgiving start",
    "when is independence day in france",
    "when is lunch on tuesday",
    "what is the weather tomorrow",
    "how many days until my exam",
    "set my time zone to eastern",
    "how far is the moon",
    "what time is it there",
    "and in paris",
    "what day is february 30",
    "how many days until 1615",
    "how long until 1690",
    "week days until march fifth",
    "third week of july",
    "a week on friday next month",
    "how many days until 5",
    "what time is it in minutes",
    "what time is it in a city",
    "what year was july 4",
    "what is a year",
    "how long is a day",
    "what is a time zone",
    "how many days are in a month",
]


def test_answers(bundled):
    ask = bundled()
    results = {question: ask(question) for question in ANSWERS}
    wrong = {q: r.answer for q, r in results.items() if r.skill != "clock" or ANSWERS[q] not in r.answer}
    assert not wrong
    assert results["what time is it"].mouth == "3:09PM"


def test_every_listed_holiday_has_a_date(bundled):
    ask = bundled()
    names = read_dictionary(GRAMMAR / "holiday.dictionary")
    assert len(names) > 50
    # Chicago has no King's Birthday.
    assert [name for name in names if ask(f"when is {name}").skill != "clock"] == ["King's Birthday"]


def test_half_of_a_contraction_is_no_place(bundled):
    result = bundled()("dunno the time")
    assert [each.skill for each in result.candidates if each.error] == []


def test_declines(bundled):
    ask = bundled()
    assert not [question for question in NOT_FOR_THE_CLOCK if ask(question).skill == "clock"]


def test_follow_ups(bundled):
    ask = bundled()
    ask("what time is it in tokyo")
    assert ask("and in paris").answer == "It's 9:09 PM in Paris."
    assert "Central European" in ask("what's the time zone there").answer
    ask("when is easter")
    assert "October 31" in ask("what about halloween").answer
    assert "231 days" in ask("how many days until then").answer
    assert ask("hello there").skill != "clock"
    ask("when is easter")
    assert "March 28, 2027" in ask("and next year").answer
    ask("when is sunset in oslo tomorrow")
    assert ask("what about sunrise").answer.startswith("Sunrise in Oslo")


def test_the_users_country_and_hemisphere(bundled):
    ask = bundled('[location]\ntimezone = "Australia/Sydney"\n')
    assert "September 6" in ask("when is father's day").answer
    assert "Thanksgiving in the United States" in ask("when is thanksgiving").answer
    assert "December 22" in ask("when is the summer solstice").answer
    assert "in Sydney" in ask("when is sunset").answer


def test_hours_pass_evenly_when_the_clocks_change(bundled):
    ask = bundled(now="2026-03-08T01:00:00")
    assert "4:00 AM" in ask("what time will it be in two hours").answer
    assert "4 hours" in ask("how long until 6 am").answer


def test_any_mix_of_its_words_is_safe(bundled, caplog):
    ask, rng = bundled(), random.Random(1)
    slots = [
        "tokyo",
        "russia",
        "est",
        "5 pm",
        "friday",
        "easter",
        "february 29",
        "2999",
        "may",
        "here",
        "in 7973 years",
    ]
    grammars = "".join(path.read_text() for path in GRAMMAR.glob("*.grammar"))
    known = sorted(set(re.findall(r'(?<![:=])"([a-z]+)"', grammars)))
    for _ in range(200):
        words = rng.choice(list(ANSWERS)).split()
        words.insert(rng.randrange(len(words) + 1), rng.choice(rng.choice([slots, known])))
        ask(" ".join(words))
    assert not [
        record
        for record in caplog.records
        if record.exc_info and "clock" in record.getMessage() + record.name
    ]


@pytest.mark.parametrize(
    ("eclipse", "phase"),
    [(datetime(2024, 4, 8, 18, 21, tzinfo=UTC), 0), (datetime(2019, 1, 21, 5, 16, tzinfo=UTC), 0.5)],
)
def test_phases_fall_on_known_eclipses(eclipse, phase):
    assert abs(almanac.next_phase(eclipse - timedelta(20), phase) - eclipse) < timedelta(minutes=30)


def test_the_eyes_show_the_bright_side():
    assert sky.lit_pixels(0.25, south=False) == [True] * 6 + [False] * 6
    assert sky.lit_pixels(0.25, south=True) == sky.lit_pixels(0.75, south=False)
    assert all(sky.lit_pixels(0.5, south=False))
    assert not any(sky.lit_pixels(0, south=False))


@pytest.mark.parametrize(
    ("questions", "day"),
    [
        (["what's the date tomorrow", "what about the day after"], "March 16"),
        (["what's the date tomorrow", "and the next day", "and the day after that"], "March 17"),
        (["when is christmas", "and the day before"], "December 24"),
        (["when is sunset on friday", "and the next day"], "March 21"),
        (["what's the date", "and the day after"], "March 15"),
        (["what's the date in 15 days", "fifty, not fifteen"], "May 3"),
        (["when is saint patrick's day"], "March 17"),
    ],
)
def test_the_day_that_was_meant(bundled, questions, day):
    ask = bundled()
    assert day in [ask(question).answer for question in questions][-1]


@pytest.mark.parametrize("remark", ["it is dark", "great time"])
def test_a_remark_is_no_question(bundled, remark):
    assert bundled()(remark).answer is None


def test_good_day_is_a_greeting(bundled):
    assert bundled()("good day").skill == "courtesy"
