"""The worked examples of Tock's intent selection, and its edges."""

from cqd.parser.selection import Choice, select

RANKING = [("a", 0.75), ("b", 0.20), ("c", 0.05)]


def anything(intent):
    return True


def test_s1_the_best_intent_wins():
    assert select(RANKING, 0.7, anything, {}) == Choice("a", 0.75, {"b": 0.20})


def test_s2_the_best_allowed_intent_falls_under_the_threshold():
    assert select(RANKING, 0.7, lambda intent: intent != "a", {}) == Choice("unknown", 1.0, {"b": 0.20})


def test_s3_a_subset_ignores_states_and_threshold():
    choice = select(RANKING, 0.7, lambda intent: intent != "c", {"b": 0, "c": 0.2})
    assert choice == Choice("c", 0.05, {"b": 0.20})


def test_a_tie_in_a_subset_goes_to_the_better_ranked():
    assert select([("a", 0.5), ("b", 0.25)], 0.7, anything, {"b": 0.25, "a": 0}).intent == "a"


def test_the_threshold_itself_is_enough():
    assert select(RANKING, 0.75, anything, {}).intent == "a"


def test_a_rejected_intent_is_listed_however_unlikely():
    assert select([("a", 0.05)], 0.2, anything, {}) == Choice("unknown", 1.0, {"a": 0.05})


def test_no_candidate_is_unknown():
    assert select(RANKING, 0.7, anything, {"z": 1}) == Choice("unknown", 1.0, {})
    assert select([], 0.0, anything, {}) == Choice("unknown", 1.0, {})


def test_unknown_is_never_a_runner_up():
    assert select([("a", 0.6), ("unknown", 0.4)], 0.2, anything, {}).others == {}
