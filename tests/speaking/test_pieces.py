import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.speaking import visemes
from cqd.speaking.pieces import FIRST_LENGTH, LONGEST, pieces
from cqd.speaking.sound import Sound


def texts(text):
    return [piece.text for piece in pieces(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is noon.", ["It is noon."]),
        ("Yes. It is noon.", ["Yes.", "It is noon."]),
        ("Dr. J. R. Smith lives in St. Louis.", ["Dr. J. R. Smith lives in St. Louis."]),
        (
            "The sun sets at four minutes to seven, which is in three hours and forty minutes.",
            ["The sun sets at four minutes to seven,", "which is in three hours and forty minutes."],
        ),
        (
            "The old lighthouse stands alone on the rock and has done so for a very long time.",
            ["The old lighthouse stands alone on the rock,", "and has done so for a very long time."],
        ),
        (" ... !? ", []),
        ("[[h@loU]] <b>\x01+50S", ["h@loU b +50S"]),
    ],
)
def test_cuts(text, expected):
    assert texts(text) == expected


@given(st.text(max_size=600) | st.lists(st.sampled_from(["a", "word", "and", "so,", "end."])).map(" ".join))
def test_no_letter_is_lost_and_no_piece_is_long(text):
    found = texts(text)
    assert [c for c in "".join(found) if c.isalnum()] == [c for c in text if c.isalnum()]
    assert all(len(piece) <= LONGEST + 11 for piece in found)


def test_pieces_start_short_and_grow():
    found = list(pieces("word " * 200))
    assert len(found[0].text) <= FIRST_LENGTH < len(found[2].text)
    assert found[0].pause > 0 and found[-1].pause == 0


def test_shapes_of_phonemes():
    phonemes = list("mˈaʊf bɔɪ tuːtæ")
    shapes = visemes.from_phonemes(phonemes, [place / 10 for place in range(len(phonemes))])
    assert [shape for _, shape in shapes] == [4, 1, 5, 4, 6, 3, 2, 3, 0]


def test_shapes_are_held_long_enough_to_see():
    shapes = visemes.from_phonemes(list("bamafatu" * 5), [place / 50 for place in range(40)])
    assert len(shapes) > 5
    assert all(b[0] - a[0] >= visemes.HOLD - 1e-9 for a, b in itertools.pairwise(shapes))


def test_estimated_shapes_close_in_a_pause():
    samples = np.repeat(np.float32([0.5, 0, 0.5]), 4000)
    shapes = visemes.with_estimated_shapes(Sound(samples, 8000), "a, o").shapes
    assert shapes == ((0.0, visemes.OPEN), (0.5, visemes.CLOSED), (1.0, visemes.ROUND))


def test_trimming_keeps_shapes_in_step():
    sound = Sound(np.repeat(np.float32([0, 0.5, 0]), 1000), 1000, ((0.1, 3), (0.9, 0), (1.5, 2), (2.5, 5)))
    trimmed = sound.trimmed()
    assert trimmed.seconds == pytest.approx(1.04, abs=0.005)
    assert trimmed.shapes == ((0.0, 0), (pytest.approx(0.51), 2))
