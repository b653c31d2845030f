"""Saved state, corrections, undo, asking back and scheduling, as a user of a skill meets them."""

from datetime import timedelta

import pytest

pytestmark = pytest.mark.cqd(skill="chores", now="2026-03-14T15:09:00")
LIST, TIMERS = "what is on the list", "which timers are there"


@pytest.mark.parametrize(
    ("turns", "listed"),
    [
        (["add milk to the list", "and eggs"], "milk, eggs"),
        (["add milk to the list", "no, I said eggs"], "eggs"),
        (["add milk to the list", "no, I said eggs", "no, I said ham"], "ham"),
        (["add milk to the list", "no, I said eggs", "undo that"], "nothing"),
        (["add milk to the list", "no, I said lead"], "milk"),
        (["add milk to the list", "put flour with it", "no, I said eggs"], "milk, eggs"),
        (["add milk to the list", "add eggs to the list", LIST, "undo that", "undo that"], "milk"),
        (["add something to the list", "milk", "no, I said eggs"], "eggs"),
        (["add something to the list", "milk", "and eggs"], "milk, eggs"),
        (["add something to the list", "never mind"], "nothing"),
        (["add something to the list", "who wrote Emma"], "nothing"),
        (["add something to the list", "add ham to the list"], "ham"),
        (["add milk to the list", "clear the list", "yes please"], "nothing"),
        (["add milk to the list", "clear the list", "yes", "undo that"], "milk"),
        (["add milk to the list", "clear the list", "is it ok to eat rhubarb"], "milk"),
        (["add milk to the list", "and eggs", "drop an item", "the second one"], "milk"),
        (["add milk to the list", "and eggs", "drop an item", "the blue one", "the milk"], "eggs"),
    ],
)
def test_what_is_on_the_list_after(ask, turns, listed):
    for turn in turns:
        if "lead" in turn:
            with pytest.raises(pytest.fail.Exception, match="ValueError"):
                ask(turn)
        else:
            ask(turn)
    assert ask(LIST).answer == listed
    ask.restart()
    assert ask(LIST).answer == listed


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        (["set a timer for ninety minutes", "no, nineteen"], "0:19:00"),
        (["set a timer", "um, ninety minutes please", "no, nineteen", "no, nine"], "0:09:00"),
        (["set a timer", "purple", "for ten minutes"], "0:10:00"),
        (["set a timer", "purple", "green", "ten minutes"], "none"),
        (["set a timer", "stop", "ten minutes"], "none"),
        (["set a timer for ten minutes", "no, nine hours"], "0:10:00"),
        (["set a timer for ten minutes", "no, nine hours", "no, nine minutes"], "0:09:00"),
        (["set a timer for ten minutes", "set a timer", "undo that"], "none"),
    ],
)
def test_which_timers_there_are_after(ask, turns, left):
    for turn in turns:
        ask(turn)
    assert ask(TIMERS).answer == left


def test_each_turn_of_an_action_reports_its_intent(ask):
    replies = [ask(turn) for turn in ("set a timer", "purple", "ninety minutes", "no, nineteen", "undo that")]
    assert [(reply.answer, reply.intent) for reply in replies] == [
        ("For how long?", "chores.timer"),
        ("Sorry, I didn't get that. For how long?", "chores.timer"),
        ("Timer 1:30:00.", "chores.timer"),
        ("Timer 0:19:00.", "chores.timer"),
        ("I've undone this: Timer 0:19:00.", "command.undo"),
    ]
    assert ask("undo that").answer == "There is nothing to undo."


def test_another_request_ends_the_wait_unheard(ask):
    ask("set a timer")
    assert ask(LIST).said == ["nothing"]
    assert ask("ten minutes").answer is None


def test_silence_ends_the_wait(ask):
    ask("set a timer")
    assert ask.advance(20) == ["No timer."]


def test_too_much_to_save_is_refused_with_its_alert(ask):
    reply = ask("save a lot")
    assert (reply.answer, reply.said) == (None, ["I couldn't save that: there is too much saved already."])
    assert ask(TIMERS).answer == "none"


def test_a_refusal_is_said_but_is_no_answer(ask):
    reply = ask("what's the weather")
    assert (reply.answer, reply.skill, reply.said) == (None, None, ["I can't get the weather."])


def test_advancing_the_clock_runs_events_and_rings_alerts(ask):
    ask("start ticking")
    ask("start ticking")
    ask("set a timer for fifteen minutes")
    assert ask.advance(timedelta(minutes=5)) == []
    assert ask.advance(timedelta(minutes=16)) == ["Tick.", "Time is up.", "Tick."]
    ask("no more ticking")
    assert ask.advance(timedelta(hours=1)) == []


def test_what_can_you_do_gives_examples(ask):
    assert ask("what can you do").answer == 'You can say "set a timer" or "clear the list".'
