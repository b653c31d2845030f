from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.compat import format as say
from cqd.compat import parse

NOW = datetime(2020, 1, 2, 13, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (parse.normalize, ["what's the age of twenty two cats"], "what is age of 22 cats"),
        (parse.normalize, ["What's a Cat", None, False], "What's a Cat"),
        (parse.fuzzy_match, ["frank", "franc"], 0.8),
        (parse.match_one, ["frank", {"kate": 1, "franc": 2}], (2, 0.8)),
        (parse.extract_number, ["two and a half cups"], 2.5),
        (parse.extract_number, ["zero"], 0),
        (parse.extract_number, ["no number"], False),
        (parse.extract_number, ["the 3rd"], 3),
        (parse.extract_number, ["the third one", True, True], 3),
        (parse.ovos_extract_number, ["minus 4", "en-US"], -4),
        (parse.extract_numbers, ["1 or two"], [1, 2]),
        (parse.extract_duration, ["wait 5 minutes please"], (timedelta(minutes=5), "wait please")),
        (parse.extract_duration, ["wait"], (None, "wait")),
        (parse.extract_datetime, ["rain tomorrow", NOW], [datetime(2020, 1, 3, tzinfo=UTC), "rain"]),
        (parse.extract_datetime, ["8 am", NOW], [datetime(2020, 1, 3, 8, tzinfo=UTC), ""]),
        (parse.extract_datetime, ["rain", NOW], None),
        (
            parse.extract_datetime,
            ["set an alarm for 8 am", NOW],
            [datetime(2020, 1, 3, 8, tzinfo=UTC), "set alarm"],
        ),
        (
            parse.extract_datetime,
            ["tomorrow", NOW, "en-us", NOW.replace(hour=8, minute=0)],
            [datetime(2020, 1, 3, 8, tzinfo=UTC), ""],
        ),
        (say.pronounce_number, [123.456], "one hundred and twenty three point four five"),
        (say.pronounce_number, [-200_000], "minus two hundred thousand"),
        (say.pronounce_number, [2.001], "two"),
        (say.nice_number, [2.5], "2 and a half"),
        (say.nice_number, [-0.75], "minus 3 quarters"),
        (say.nice_number, [1.999], "2"),
        (say.nice_number, [2.5, None, False], "2 1/2"),
        (say.join_list, [["a", "b", "c"], "or"], "a, b or c"),
        (say.join_list, [[], "or"], ""),
        (say.nice_time, [NOW], "one oh five"),
        (say.nice_time, [NOW, None, True, True], "thirteen oh five"),
        (say.nice_time, [NOW, None, False, False, True], "1:05 PM"),
        (say.nice_time, [NOW.replace(hour=12, minute=45)], "quarter to one"),
        (say.nice_date, [NOW], "thursday, january second, twenty twenty"),
        (say.nice_date, [NOW, None, NOW - timedelta(1)], "tomorrow"),
        (say.nice_duration, [163], "two minutes forty three seconds"),
        (say.nice_duration, [timedelta(hours=1), None, False], "1:00:00"),
    ],
)
def test_results(function, arguments, expected):
    found = function(*arguments)
    assert (found, type(found)) == (expected, type(expected))


@given(st.text("abc ", max_size=9), st.lists(st.text("abc ", max_size=9), min_size=1))
def test_match_one_skips_no_better_choice(query, choices):
    best = max(choices, key=lambda choice: parse.fuzzy_match(query, choice))
    assert parse.match_one(query, choices) == (best, parse.fuzzy_match(query, best))
