"""The worked examples of Tock's merge. M2, M4, M5 and M6 differ on purpose: see cqd.parser.merge."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.parser import Entity
from cqd.parser.merge import Contender, merge


def tagged(start, end, label, probability, empty=False):
    return Contender(Entity(start, end, label, "", None, probability), empty=empty)


def detected(start, end, label, probability):
    return Contender(Entity(start, end, label, "", "found", probability), detected=True)


def merged(labels, candidates, repeatable=()):
    spans = [candidate for candidate in candidates if not candidate.detected]
    found = [candidate for candidate in candidates if candidate.detected]
    return [
        [(entity.start, entity.end, entity.role, entity.probability) for entity in entities]
        for entities in merge(spans, found, labels.split(), repeatable)
    ]


WORKED = {
    "M1": (
        "datetime:when",
        [tagged(0, 8, "datetime:when", 0.98), detected(0, 16, "datetime", 0.8)],
        [[(0, 16, "when", 0.8)], [(0, 8, "when", 0.98)]],
    ),
    "M2": (
        "datetime:when",
        [tagged(0, 8, "datetime:when", 1.0), detected(0, 16, "datetime", 0.8)],
        [[(0, 16, "when", 0.8)], [(0, 8, "when", 1.0)]],
    ),
    "M3": (
        "city:from city:to",
        [tagged(3, 8, "city:to", 0.8), detected(3, 8, "city", 1.0)],
        [[(3, 8, "to", 1.0)], [(3, 8, "to", 0.8)]],
    ),
    "M4": (
        "number:left number:right",
        [detected(0, 3, "number", 0.8), detected(9, 14, "number", 0.8)],
        [[(0, 3, "left", 0.8), (9, 14, "right", 0.8)], []],
    ),
    "M5": (
        "word:a number:n",
        [tagged(0, 3, "word:a", 0.9), detected(0, 3, "number", 0.8)],
        [[(0, 3, "a", 0.9)], [(0, 3, "number", 0.8)]],
    ),
    "M6": (
        "word:a word:b number:n",
        [tagged(0, 5, "word:a", 0.6), tagged(8, 14, "word:b", 0.95), detected(4, 9, "number", 0.8)],
        [[(0, 5, "a", 0.6), (8, 14, "b", 0.95)], [(4, 9, "number", 0.8)]],
    ),
    "M7": (
        "city:place datetime:when",
        [tagged(0, 5, "city:place", 1.0, empty=True), detected(6, 11, "datetime", 0.8)],
        [[(6, 11, "when", 0.8)], [(0, 5, "place", 1.0)]],
    ),
    "M7 with no detection": (
        "city:place datetime:when",
        [tagged(0, 5, "city:place", 1.0, empty=True)],
        [[(0, 5, "place", 1.0)], []],
    ),
}


@pytest.mark.parametrize(("labels", "candidates", "expected"), WORKED.values(), ids=WORKED)
def test_worked_example(labels, candidates, expected):
    assert merged(labels, candidates) == expected


def test_a_detection_takes_the_role_that_the_tagger_left_free():
    retained, _ = merged("city:from city:to", [detected(0, 4, "city", 1), tagged(9, 14, "city:from", 1)])
    assert [role for _, _, role, _ in retained] == ["to", "from"]


def test_a_spare_detection_is_retained_only_if_its_label_repeats():
    two = [detected(0, 1, "number", 0.8), detected(2, 3, "number", 0.8)]
    assert merged("number", two) == [[(0, 1, "number", 0.8)], [(2, 3, "number", 0.8)]]
    assert merged("number", two, ["number"]) == [[(0, 1, "number", 0.8), (2, 3, "number", 0.8)], []]


def test_a_longer_detection_does_not_swallow_two_roles():
    spans = [tagged(0, 11, "number:a", 1.0), tagged(16, 20, "number:b", 1.0)]
    retained, _ = merged("number:a number:b", [*spans, detected(0, 20, "number", 0.8)])
    assert retained == [(0, 11, "a", 1.0), (16, 20, "b", 1.0)]


def test_touching_is_not_overlapping():
    retained, _ = merged("word number", [tagged(0, 3, "word", 0.1), detected(3, 5, "number", 0.8)])
    assert len(retained) == 2


SPANS = st.tuples(st.integers(0, 20), st.integers(1, 8), st.sampled_from("ab"), st.floats(0, 1))


@given(st.lists(SPANS, max_size=5), st.lists(SPANS, min_size=1, max_size=5))
def test_winners_never_overlap_and_nothing_vanishes(spans, detections):
    candidates = [tagged(start, start + size, label, p) for start, size, label, p in spans]
    candidates += [detected(start, start + size, label, p) for start, size, label, p in detections]
    retained, lost = merged("a b", candidates)
    assert all(left[1] <= right[0] for left, right in pairwise(retained))
    assert len(retained) + len(lost) == len(candidates)
