import pytest

from cqd.hearing.endings import Endings
from cqd.parser import Entity, Example, Reading, Span

NUMBERS = ("two", "six", "ten", "one", "nil")
ENDINGS = Endings(
    [
        *(Example(f"add up {n} and 7", "sum", (Span(7, 10, "number"),)) for n in NUMBERS),
        Example("the capital of peru", "capital", (Span(15, 19, "place"),)),
        Example("what time is it", "time"),
        *(Example(f"what time is it in {n}", "time", (Span(19, 22, "place"),)) for n in NUMBERS),
    ]
)


@pytest.mark.parametrize(
    ("reading", "unfinished"),
    [
        (Reading("please add up"), True),
        (Reading("what time"), True),
        (Reading("what time is it", "time"), False),
        (Reading("eight and seven"), False),
        (Reading("the capital", "capital"), True),
        (Reading("the capital of mali", "capital", entities=(Entity(15, 19, "place", "mali"),)), False),
        (Reading("the capital"), False),
        (Reading(""), False),
    ],
    ids=lambda value: getattr(value, "text", None),
)
def test_a_question_is_unfinished_where_the_grammars_always_go_on(reading, unfinished):
    assert ENDINGS.unfinished(reading) is unfinished
