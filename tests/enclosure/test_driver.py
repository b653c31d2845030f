"""The driver's logic against the emulated board, in simulated time."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd_enclosure import Event, Mood, font
from cqd_enclosure.driver.link import Link
from cqd_enclosure.driver.pages import drawable, pages
from cqd_enclosure.driver.scene import LINGER, MOOD_COLOURS, Scene
from cqd_enclosure.protocol import BANNER

FULL = "aI" + "PP" * 32
LONG_TEXT = "The quick brown fox jumps over the lazy dog. " * 4 + "Supercalifragilistic"


def resting(state, colour, level=30):
    shown = tuple(channel * (level + 1) >> 8 for channel in colour)
    return state.eyes == (shown,) * 24 and state.eyes_animation == "none" and state.mouth_mode == "none"


def speak(rig, seconds, every=0.08):
    rig.mood(Mood.SPEAKING)
    rig.scene.add_visemes([(rig.now + n * every, n % 7) for n in range(int(seconds / every))])


def test_the_boot_spin_ends_in_the_users_colour(rig):
    assert resting(rig.state, rig.colour)
    assert (rig.link.connected, rig.link.firmware) == (True, "1.4.2")


def test_a_turn_shows_on_mouth_and_eyes(rig):
    for mood, mode in [(Mood.LISTENING, "listen"), (Mood.THINKING, "think")]:
        rig.mood(mood)
        state = rig.run(0.3)
        assert (state.mouth_mode, state.eyes_colour) == (mode, MOOD_COLOURS[mood])
    speak(rig, 2)
    state = rig.run(1)
    assert (state.mouth_mode, state.eyes_colour) == ("viseme", rig.colour)
    rig.mood(Mood.IDLE)
    assert resting(rig.run(0.3), rig.colour)


@pytest.mark.parametrize("mood", [Mood.MUTED, Mood.FAULT])
def test_lasting_moods_come_back_after_a_wish(rig, mood):
    rig.mood(mood)
    rig.enclosure.eyes_color(1, 2, 3)
    assert rig.run(1).eyes_colour == (1, 2, 3)
    assert resting(rig.run(60), MOOD_COLOURS[mood])


@pytest.mark.parametrize("seconds", [0, 8])
def test_text_stays_through_speech_and_a_little_longer(rig, seconds):
    rig.mood(Mood.THINKING)
    rig.enclosure.mouth_text("80")
    speak(rig, seconds)
    rig.run(seconds)
    rig.mood(Mood.IDLE)
    assert rig.run(LINGER - 0.5).text == "80"
    assert not rig.lines("mouth.viseme")
    assert resting(rig.run(1), rig.colour)


def test_a_new_turn_ends_wishes_and_visemes_follow_a_reset(rig):
    rig.enclosure.mouth_text(LONG_TEXT)
    rig.enclosure.eyes_off()
    rig.run(1)
    rig.mood(Mood.THINKING)
    speak(rig, 1)
    state = rig.run(0.5)
    assert state.mouth_mode == "viseme"
    assert all(map(any, state.eyes))


def test_only_what_differs_is_sent(rig):
    for number in range(1000):
        rig.enclosure.mouth_text(number)
        rig.enclosure.eyes_color(*rig.colour)
    rig.run(1)
    rig.enclosure.mouth_text(999)
    rig.run(1)
    assert rig.lines() == ["mouth.text=999"]


def test_long_text_and_a_full_image_go_as_short_paced_lines(rig):
    rig.enclosure.mouth_text(LONG_TEXT)
    assert resting(rig.run(70), rig.colour)
    shown = [(at, line.partition("=")[2]) for at, line in rig.sent if line.startswith("mouth.text")]
    assert "".join(text for _, text in shown).replace(" ", "") == LONG_TEXT.replace(" ", "")
    assert all(later - at > 1 for (at, _), (later, _) in itertools.pairwise(shown))
    rig.enclosure.mouth_display(FULL)
    state = rig.run(1)
    assert state.bitmap == ("#" * 32,) * 8
    assert (len(rig.lines("mouth.icon")), state.unsafe_lines, state.lost_bytes) == (4, 0, 0)


def test_a_stall_skips_no_page(rig):
    rig.enclosure.mouth_text("alpha bravo delta hotel")
    rig.run(0.5)
    rig.board.freeze(3)
    rig.run(10)
    assert {f"mouth.text={word}" for word in ("alpha", "bravo", "delta", "hotel")} <= set(rig.board.lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zoë", ["Zoe"]),
        ("3:09 PM", ["3:09 PM"]),
        ("a\nb\r\0c", ["a b c"]),
        ("{$5}", ["(USD5)"]),
        ("Graham Chapman", ["Graham", "Chap", "man"]),
        ("1,234,567,890", ["1,234,", "567,890"]),
        ("\u200b", [""]),
        ("example.org", ["example.", "org"]),
    ],
)
def test_pages(text, expected):
    assert pages(text) == expected


@given(st.text(st.characters() | st.sampled_from("\ud800 .W!")))
def test_any_text_becomes_still_pages_that_lose_nothing(text):
    result = pages(text)
    assert all(font.text_width(page) <= 32 and len(page) <= 28 for page in result)
    assert all(font.text_width(character) > 0 for character in "".join(result))
    assert "".join(result).replace(" ", "") == drawable(text).replace(" ", "")


def test_text_is_never_a_command_or_an_event(rig):
    rig.enclosure.mouth_text("x\nsystem.mute\r\nunit.shutdown")
    assert not rig.run(8).muted
    assert rig.link.receive(b"Command: unit.shutdown\r\nxunit.reboot\r\nunit.reboot!\r\n", rig.now) == []
    assert rig.events == []


def test_events_survive_being_read_byte_by_byte():
    link = Link(Scene((0, 0, 0)))
    data = "".join(f"{event.value}\r\n" for event in Event).encode()
    assert [event for byte in data for event in link.receive(bytes([byte]), 0)] == list(Event)


@given(st.lists(st.binary() | st.sampled_from([b"\r\n", b"update\r\n", b"999", b"Command: ", b"x" * 600])))
def test_any_bytes_leave_a_link_that_still_hears(chunks):
    link = Link(Scene((0, 0, 0)))
    for now, chunk in enumerate(chunks):
        assert link.receive(chunk, now) == []
        link.poll(now)
    assert link.receive(b"\nvolume.up\r\n", len(chunks)) == [Event.VOLUME_UP]


def test_stale_visemes_are_dropped_after_a_stall(rig):
    speak(rig, 10, every=0.25)
    began = rig.now
    rig.run(1)
    rig.board.freeze(2)
    rig.run(5)
    after = [(at, line) for at, line in rig.sent if at > began + 3 and line.startswith("mouth.viseme")]
    assert 8 <= len(after) <= 14
    assert all(line.endswith(str(int((at - began + 0.031) / 0.25) % 7)) for at, line in after)


def test_deactivated_mouth_events_stop_visemes(rig):
    speak(rig, 3)
    rig.enclosure.deactivate_mouth_events()
    assert rig.run(1).mouth_mode == "none"
    rig.enclosure.activate_mouth_events()
    assert rig.run(1).mouth_mode == "viseme"


def test_the_button_is_seen_during_a_stream_of_colours(rig):
    for step in range(100):
        rig.enclosure.eyes_color(step, 0, 0)
        rig.run(0.02)
        if step == 20:
            rig.board.press(120)
    assert rig.events == [Event.BUTTON]


def test_the_volume_gauge_shows_and_gives_way(rig):
    rig.enclosure.eyes_look("u")
    rig.scene.show_gauge(4, rig.now)
    state = rig.run(1)
    assert (state.eyes_animation, sum(map(any, state.eyes))) == ("volume", 10)
    assert sum(map(any, rig.run(3).eyes)) == 4


def test_a_spin_goes_on_while_the_mouth_is_used(rig):
    rig.enclosure.eyes_spin()
    rig.run(1)
    speak(rig, 70)
    assert all(rig.run(7).eyes_animation == "spin" for _ in range(10))


def test_a_timed_spin_ends_dark_and_then_gives_way(rig):
    rig.enclosure.eyes_timed_spin(1000)
    assert rig.run(0.5).eyes_animation == "spin"
    assert not any(map(any, rig.run(1).eyes))
    assert resting(rig.run(LINGER), rig.colour)


def test_system_blink_never_deafens_the_board(rig):
    rig.enclosure.system_blink(3)
    rig.run(3)
    assert rig.lines() == ["eyes.blink=b"] * 3


def test_system_reset_ends_in_the_wanted_state(rig):
    rig.mood(Mood.SPEAKING)
    rig.enclosure.mouth_text("42")
    rig.enclosure.system_mute()
    rig.enclosure.system_reset()
    state = rig.run(4)
    assert (state.text, state.muted, state.eyes_colour, state.lost_bytes) == ("42", True, rig.colour, 0)
    assert (rig.lines("system.reset"), rig.resets) == (["system.reset"], [])


def test_a_banner_that_cuts_an_echo_short_is_a_restart(rig):
    rig.link.receive(f"Command: mou{BANNER}\r\n".encode(), rig.now)
    rig.run(1)
    assert {"mouth.reset", "eyes.reset", "eyes.level=30"} <= set(rig.lines())


def test_the_menus_level_is_kept_after_wishes_and_restarts(rig):
    rig.board.press(2300)
    rig.run(2.5)
    rig.board.press(120)
    rig.run(0.3)
    rig.board.turn(-5)
    assert resting(rig.run(7), rig.colour, 25)
    rig.enclosure.eyes_brightness(3)
    assert rig.run(1).eyes_level == 3
    assert resting(rig.run(LINGER), rig.colour, 25)
    rig.board.restart()
    assert resting(rig.run(2), rig.colour, 25)


def test_a_wished_level_reported_late_is_not_taken_for_the_users(rig):
    rig.board.freeze(2)
    rig.enclosure.eyes_brightness(3)
    assert resting(rig.run(10), rig.colour, 30)


@pytest.mark.parametrize("wheel_steps", [0, 12])
def test_a_reset_that_the_menu_discarded_is_made_good(rig, wheel_steps):
    rig.enclosure.mouth_text("42")
    rig.board.press(2300)
    rig.run(2.5)
    rig.board.turn(wheel_steps, step_ms=3000)
    state = rig.run(4)
    assert (state.menu_open, state.text) == (True, "42")
    assert resting(rig.run(10 + 3 * wheel_steps), rig.colour)


def test_a_picture_that_the_menu_wiped_is_drawn_again(rig):
    rig.mood(Mood.SPEAKING)
    rig.enclosure.mouth_display(FULL)
    rig.board.press(2300)
    assert "#" not in "".join(rig.run(8).bitmap)
    assert rig.run(4).bitmap == ("#" * 32,) * 8


def test_a_menu_choice_is_an_event_and_redraws_at_once(rig):
    rig.board.press(2300)
    rig.run(2.5)
    rig.enclosure.mouth_text("42")
    rig.board.turn(-2)
    rig.run(0.5)
    rig.board.press(120)
    assert (rig.run(0.5).text, rig.events) == ("42", [Event.REBOOT])


def test_the_self_test_is_not_taken_for_a_dead_board(rig):
    rig.board.write(b"test.begin\n")
    for _ in range(4):
        rig.run(15)
        rig.board.press(120)
    assert resting(rig.run(16), rig.colour)
    assert (rig.events, rig.resets) == ([Event.TEST_BEGIN, Event.MIC_TEST, Event.TEST_END], [])


def test_one_lost_echo_is_no_reason_for_a_reset(rig):
    rig.board.lose_echo()
    rig.enclosure.mouth_text("42")
    assert all(rig.run(0.5) and rig.link.connected for _ in range(6))
    assert (rig.state.text, rig.resets) == ("42", [])


def test_a_frozen_board_is_reset_even_when_idle(rig):
    rig.board.freeze()
    assert resting(rig.run(20), rig.colour)
    assert (len(rig.resets), rig.link.connected) == (1, True)


def test_resets_in_vain_grow_rare(rig):
    rig.board.lose_echo(10**6)
    rig.board.restart = lambda: None
    rig.run(3600)
    assert 4 <= len(rig.resets) <= 9
    assert len(rig.sent) < 400


def test_an_idle_driver_writes_at_most_one_line_in_ten_seconds(rig):
    rig.enclosure.mouth_text("42")
    rig.run(LINGER + 1)
    rig.sent.clear()
    rig.run(3600)
    assert all(later - at > 10 for (at, _), (later, _) in itertools.pairwise(rig.sent))
    assert len(rig.lines("system.version")) > 300
