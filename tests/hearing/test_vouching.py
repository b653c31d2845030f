import pytest

from cqd.hearing.engines.base import EngineError, Guess
from cqd.hearing.opinions import Heard
from hearing.kit import TIME, ListedHints

SIXTY, SIXTEEN = "set a timer for sixty minutes", "set a timer for sixteen minutes"
PERU, SUM = "please tell me the capital of peru", "what is two plus two"
HINTS = ListedHints((TIME, SIXTY, SIXTEEN, PERU, SUM))


def asked(forced, decode):
    heard = Heard(b"", [Guess(forced, 1.0, primed=True, forced=True)], HINTS.sense, decode)
    return [(each.text, each.firm) for each in heard.transcripts() if not each.unclear]


def after(forced, second):
    return asked(forced, lambda *_: [Guess(second, 0.7)])


@pytest.mark.parametrize("second", [SUM, "what is two plus too"])
def test_a_reading_that_the_open_one_bears_out_is_firm(second):
    assert after(SUM, second)[0] == (SUM, True)


@pytest.mark.parametrize(
    ("forced", "second"), [(PERU, "please tell me the capital of nauru"), (TIME, f"{TIME} in oslo")]
)
def test_a_name_that_was_swapped_or_dropped_is_never_asked(forced, second):
    assert [text for text, _ in after(forced, second)] == [second]


def test_a_number_in_dispute_is_not_acted_on():
    found = after(SIXTY, SIXTEEN)
    assert found[0][0] == SIXTEEN
    assert not found[0][1]


def test_nothing_is_asked_without_an_open_reading():
    def fail(pcm, guesses):
        raise EngineError("no memory")

    assert asked(SIXTY, fail) == after(SIXTY, "") == after(SIXTY, "[unk]") == []
