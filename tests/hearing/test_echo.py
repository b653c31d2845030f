"""The echo canceller, with the real Speex, in a room whose time is counted in samples."""

import numpy as np
import pytest

from cqd.audio.pcm import RATE, decibels, to_samples
from cqd.hearing import alignment
from cqd.hearing.detectors import WakeWord
from hearing.echoing import EchoingRoom
from hearing.kit import frames, settings_with, synthetic


@pytest.fixture(scope="module")
def reply():
    return synthetic("It is nine minutes past three in the afternoon, on a Saturday in March.")[2 * 4800 :]


def joined(cleaned):
    return b"".join(each.frame for each in cleaned)


def wakes(pcm):
    return sum(map(WakeWord(settings_with().listen.wake_threshold).hears, frames(pcm)))


def at_level(pcm, level):
    return (to_samples(pcm) * 32767 * 10 ** ((level - decibels(pcm)) / 20)).astype(np.int16).tobytes()


def test_a_sound_is_found_to_a_fraction_of_a_sample(reply):
    played = to_samples(reply)[:RATE]
    recorded = -0.3 * alignment.advanced(played[3000 - alignment.MARGIN // 2 : 9000], 0.375)
    assert alignment.fit(recorded, played).best == pytest.approx(3000.375, abs=0.1)


def test_what_is_learnt_holds_from_the_start_of_replies_that_come_with_other_delays(reply):
    room = EchoingRoom()
    room.play(reply)
    assert not room.canceller.hears_past_speaker
    for delay in (0.0123, 0.2871):
        recorded, cleaned = room.play(reply, delay=delay)
        opening = slice(0, 3 * RATE)
        assert decibels(joined(cleaned)[opening]) < decibels(recorded[opening]) - 20
        assert len(joined(cleaned)) == len(recorded)
        assert room.canceller.hears_past_speaker


def test_the_echo_is_found_again_soon_after_a_gap_in_the_sound(reply):
    room = EchoingRoom()
    room.play(reply)
    recorded, cleaned = room.play(reply, gap_at=1.5)
    # The recording opens with half a second of quiet.
    after = slice(2 * round(2.35 * RATE), 2 * round(3 * RATE))
    assert decibels(joined(cleaned)[after]) < decibels(recorded[after]) - 12


def test_the_wake_word_is_heard_10_db_under_the_first_reply(reply, clips):
    voice = at_level(clips.wake, decibels(reply) - 6 - 10)
    recorded, cleaned = EchoingRoom(gain=0.5).play(reply, voice, at=2)
    assert (wakes(recorded), wakes(joined(cleaned))) == (0, 1)


@pytest.mark.parametrize(
    ("room", "hears_past"),
    [({"gain": 0}, True), ({"gain": 0, "library": False}, True), ({"library": False}, False)],
)
def test_with_no_echo_or_no_library_the_sound_is_unchanged(reply, clips, room, hears_past):
    room = EchoingRoom(**room)
    recorded, cleaned = room.play(reply, clips.wake, at=2)
    assert joined(cleaned) == recorded
    assert not any(each.only_echo for each in cleaned)
    assert room.canceller.hears_past_speaker == hears_past


def test_clocks_that_drift_make_no_frame_louder(reply):
    room = EchoingRoom(drift=200e-6)
    for _ in range(2):
        recorded, cleaned = room.play(reply)
        for frame, each in zip(frames(recorded), cleaned, strict=True):
            assert decibels(each.frame) < decibels(frame) + 1
    assert not room.canceller.hears_past_speaker


def test_a_speaker_that_is_unplugged_holds_the_microphone_up_only_once(reply):
    room = EchoingRoom()
    room.play(reply)
    room.response *= 0
    for waits in (True, False):
        batches = []
        room.play(reply, hear=lambda frame, seen=batches: seen.append(len(room.canceller.clean(frame))))
        assert sum(batches) == len(batches)
        assert (0 in batches) == waits


def test_between_replies_frames_pass_untouched(reply, clips):
    room = EchoingRoom()
    room.play(reply)
    room.now += 1
    assert joined(each for frame in frames(clips.wake) for each in room.canceller.clean(frame)) == clips.wake
