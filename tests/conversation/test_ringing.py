import pytest

from cqd.conversation.machine import TypedQuestion
from cqd.conversation.ports import Phase
from cqd.conversation.ringing import GAP_SECONDS, RING_SECONDS, Ring
from cqd.conversation.speech import Speech
from cqd.skill import SpeechOutcome


def tea(late=False):
    return Ring(1, "Tea.", late)


def eggs():
    return Ring(2, "Eggs.")


def said(room):
    return [text for _, text in room.all("say")]


def endings(room):
    return [(fields["id"], fields["reason"]) for event, fields in room.all("report") if event == "alert_end"]


def play_round(room, outcome=SpeechOutcome.SAID):
    """Let the sound and the words end, so that the quiet gap begins."""
    for ticket, *_ in room.all("sound_ring") + room.all("say"):
        room.talk.speech_started(ticket, room.now)
        room.talk.speech_ended(ticket, outcome)


def end_gap(room):
    room.now += GAP_SECONDS
    room.talk.paused(room.last("pause"))


def test_a_ring_has_quiet_gaps_and_gives_up(room):
    room.talk.ring([tea()])
    while room.talk.phase is Phase.RINGING:
        play_round(room)
        end_gap(room)
    room.talk.flushed(room.last("flush"))
    assert (room.now, endings(room), room.all("rang")) == (RING_SECONDS, [(1, "timeout")], [([1],)])
    assert room.events == ["alert", "alert_end", "idle"]
    assert (len(room.all("sound_ring")), len(room.all("pause")), len(said(room))) == (75, 75, 19)


@pytest.mark.parametrize("in_gap", [False, True])
def test_stop_ends_it_during_the_sound_and_between_rings(room, in_gap):
    room.talk.ring([tea()])
    if in_gap:
        play_round(room)
    room.talk.dismiss()
    room.talk.flushed(room.last("flush"))
    room.talk.paused(1)
    assert (endings(room), room.talk.phase, len(room.all("sound_ring"))) == ([(1, "stopped")], Phase.IDLE, 1)
    assert len(room.all("hush")) == (0 if in_gap else 1)


def test_the_wake_word_only_hushes_it(room):
    room.talk.ring([tea()])
    room.talk.woke(1)
    assert (room.all("hush"), room.talk.phase, room.talk.ringing) == ([()], Phase.LISTENING, True)
    room.talk.captured(1, None)
    room.talk.flushed(room.last("flush"))
    assert (room.talk.phase, room.events) == (Phase.RINGING, ["alert", "wake", "idle"])
    assert said(room) == ["Tea.", "Tea."], "it was cut before it had been named"


def test_a_ring_that_a_skill_deals_with_does_not_resume(room):
    room.talk.ring([tea()])
    room.talk.ask(TypedQuestion("snooze"))
    room.talk.ring([])
    room.reply(Speech("Snoozed."))
    room.end_speech()
    assert (endings(room), room.all("rang"), room.talk.phase) == ([(1, "changed")], [], Phase.IDLE)


def test_it_waits_for_a_reply_and_a_stop_of_that_reply_does_not_end_it(room):
    room.talk.ask(TypedQuestion("long story"))
    room.reply(Speech("Once upon a time"))
    room.talk.ring([tea()])
    assert "alert" not in room.events
    room.talk.stop()
    room.talk.dismiss()
    room.talk.flushed(room.last("flush"))
    assert room.events[-2:] == ["idle", "alert"]
    room.talk.dismiss()
    assert endings(room) == [(1, "stopped")]


def test_it_waits_for_the_user_to_answer_a_question(room):
    room.talk.ask(TypedQuestion("pick"))
    room.talk.ring([tea()])
    room.reply(Speech("Which?", expect_response=True))
    room.end_speech()
    assert room.talk.phase is Phase.LISTENING
    room.talk.wind_down()
    room.talk.flushed(room.last("flush"))
    assert room.talk.phase is Phase.RINGING


@pytest.mark.parametrize("in_gap", [False, True])
def test_when_two_ring_both_are_named_and_one_stop_ends_both(room, in_gap):
    room.talk.ring([tea()])
    if in_gap:
        play_round(room)
    room.talk.ring([tea(), eggs()])
    play_round(room)
    assert (said(room), room.events) == (["Tea.", "Tea.", "Eggs."], ["alert", "alert"])
    room.talk.dismiss()
    assert room.all("rang") == [([1, 2],)]


def test_a_late_one_is_announced_once_and_a_typed_question_waits_for_that(room):
    room.talk.ring([tea(late=True)])
    room.talk.ask(TypedQuestion("hello"))
    play_round(room)
    room.talk.flushed(room.last("flush"))
    assert (said(room), endings(room), room.talk.phase) == (["Tea."], [(1, "announced")], Phase.THINKING)


def test_a_late_one_that_nobody_heard_is_tried_again(room):
    room.talk.ring([tea(late=True)])
    play_round(room, SpeechOutcome.DROPPED)
    end_gap(room)
    assert endings(room) == []
    play_round(room)
    assert (said(room), endings(room)) == (["Tea.", "Tea."], [(1, "announced")])


@pytest.mark.parametrize(("outcome", "rounds"), [(SpeechOutcome.SAID, 1), (SpeechOutcome.DROPPED, 4)])
def test_before_an_exit_it_is_only_announced(room, outcome, rounds):
    room.talk.ring([tea()])
    room.talk.wind_down()
    play_round(room, outcome)
    while room.talk.phase is Phase.RINGING:
        end_gap(room)
        play_round(room, outcome)
    assert (len(said(room)), endings(room)) == (rounds, [(1, "announced")])


def test_announcements_and_rounds_take_turns(room):
    room.talk.ring([tea()])
    room.talk.speak(None, Speech("One."))
    play_round(room)
    end_gap(room)
    room.talk.speak(None, Speech("Two."))
    room.end_speech()
    assert (said(room), room.talk.phase) == (["Tea.", "One."], Phase.RINGING)
