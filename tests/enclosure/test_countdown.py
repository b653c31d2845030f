import pytest

from cqd_enclosure import Countdown, Mood
from cqd_enclosure.driver import countdown
from cqd_enclosure.driver.scene import LINGER, MOOD_COLOURS
from cqd_enclosure.pictures import rows
from cqd_enclosure.protocol import BYTE_TIME, DARK


def shows(rig, left):
    return rig.state.bitmap == rows(countdown.picture(Countdown(left, left), 0))


def lit(rig):
    return sum(pixel != DARK for pixel in rig.state.eyes)


@pytest.mark.parametrize(
    ("left", "text"),
    [(-1, "0:00"), (0.2, "0:01"), (545, "9:05"), (3600, "60:00"), (3601, "1H01"), (400_000, "5D")],
)
def test_the_time_left_is_rounded_up(left, text):
    assert countdown.text(Countdown(left, 1), 0) == text


def test_every_second_shows_and_the_line_stays_mostly_free(rig):
    rig.scene.countdown = Countdown(rig.now + 120, 120)
    rig.run(0.9)
    seconds = []
    for left in range(120, 0, -1):
        seconds.append(shows(rig, left))
        assert abs(lit(rig) - left / 5) <= 1 or rig.lines("eyes.")[-1] == "eyes.reset"
        rig.run(1)
    # The driver draws everything again now and then, and a look may fall in that.
    assert sum(seconds) >= 110
    assert sum(len(line) + 1 for line in rig.lines()) * BYTE_TIME / 120 < 0.1
    assert (rig.state.lost_bytes, rig.state.unsafe_lines) == (0, 0)


def test_the_button_works_while_it_counts(rig):
    rig.scene.countdown = Countdown(rig.now + 600, 600)
    for _ in range(100):
        rig.board.press(120)
        rig.run(1.37)
    assert len(rig.events) == 100


def test_it_gives_way_to_a_turn_and_to_a_skills_wish(rig):
    rig.scene.countdown = Countdown(rig.now + 60, 120)
    rig.mood(Mood.THINKING)
    assert (rig.run(1).mouth_mode, lit(rig)) == ("think", 24)
    rig.enclosure.mouth_text("86")
    rig.mood(Mood.IDLE)
    assert rig.run(1).text == "86"
    rig.run(LINGER - 0.1)
    assert shows(rig, 54) and lit(rig) == 11
    rig.scene.countdown = None
    assert (rig.run(1).mouth_mode, lit(rig)) == ("none", 24)


def test_ringing_shows_on_the_eyes_and_overrides_a_muted_amplifier(rig):
    rig.enclosure.system_mute()
    rig.enclosure.eyes_off()
    rig.mood(Mood.RINGING)
    state = rig.run(1)
    assert (state.eyes_colour, state.muted, lit(rig)) == (MOOD_COLOURS[Mood.RINGING], False, 24)
