import pytest

from cqd.answering.bids import Nonsense, rank, read_bid, why_first
from cqd.answering.patience import EXACT_GRACE, PROBATION_GRACE, Awaited, round_end
from cqd.skill import CQSMatchLevel as Level
from cqd.skill import CQSVisualMatchLevel as Visual

QUESTION = "how tall is the tower"


def winner(*matches, display=False):
    bids = [read_bid(f"skill{index}", QUESTION, match) for index, match in enumerate(matches)]
    ranked = rank(bids, display)
    return ranked[0].answer, why_first(ranked, display)


def test_level_beats_coverage_pictures_and_length():
    wordy = (QUESTION, Visual.CATEGORY, f"I found nothing on {QUESTION}. " * 9)
    assert winner(wordy, ("tall", Level.EXACT, "8"), display=True) == ("8", "EXACT beats skill0's CATEGORY")


def test_a_picture_counts_only_with_a_display():
    matches = (QUESTION, Level.GENERAL, "plain"), ("tower", Visual.GENERAL, "visual")
    assert winner(*matches, display=True)[0] == "visual"
    assert winner(*matches)[0] == "plain"


def test_only_words_of_the_question_count_as_matched():
    padded = ("tower tower tower and many other words", Level.EXACT, "padded")
    assert winner(padded, ("The Tower?", Level.EXACT, "honest"))[0] == "honest"


def test_a_tie_keeps_the_order_given_whatever_the_length():
    short, long = (QUESTION, Level.EXACT, "a"), (QUESTION, Level.EXACT, "a much longer answer")
    assert (winner(short, long)[0], winner(long, short)[0]) == ("a", "a much longer answer")


@pytest.mark.parametrize("returned", [None, False, (), ""])
def test_anything_false_declines(returned):
    assert read_bid("skill", QUESTION, returned) is None


@pytest.mark.parametrize(
    "returned",
    [
        True,
        "abc",
        ("q", Level.EXACT),
        ("q", Level.EXACT, "a", {}, 5),
        (None, Level.EXACT, "a"),
        ("q", "EXACT", "a"),
        ("q", True, "a"),
        ("q", 9, "a"),
        ("q", Level.EXACT, None),
        ("q", Level.EXACT, " \n"),
    ],
)
def test_nonsense_is_refused(returned):
    with pytest.raises(Nonsense):
        read_bid("skill", QUESTION, returned)


@pytest.mark.parametrize(
    ("awaited", "exact_at", "end"),
    [
        ([], None, 10),
        ([Awaited()], None, 15),
        ([Awaited()], 11, 11 + EXACT_GRACE),
        ([Awaited()], 14.99, 15),
        ([Awaited(busy_until=12)], None, 12),
        ([Awaited(busy_until=12)], 11, 11 + EXACT_GRACE),
        ([Awaited(busy_until=12, left_behind=True)], 11, 11),
        ([Awaited(on_probation=True)], None, 10 + PROBATION_GRACE),
        ([Awaited(on_probation=True), Awaited()], None, 15),
    ],
)
def test_when_a_round_ends(awaited, exact_at, end):
    assert round_end(awaited, start=10, deadline=15, exact_at=exact_at) == end
    assert end <= (exact_at or 15) + 0.1
