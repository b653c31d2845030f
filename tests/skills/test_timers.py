from pathlib import Path

import pytest

import cqd_skills

pytestmark = pytest.mark.cqd(skill=Path(cqd_skills.__file__).parent / "timers", now="2026-03-14T15:09:00")

MINUTE = 60


def last(ask, *requests):
    """The answer to the last of these requests."""
    return [ask(request) for request in requests][-1].answer


def check(ask, intent, answers, before=()):
    """Each request is made with only the timers that `before` sets."""
    wrong = {}
    for request, answer in answers.items():
        last(ask, "cancel all timers", *before)
        reply = ask(request)
        if (reply.intent, reply.answer) != (intent, answer):
            wrong[request] = reply.intent, reply.answer
    assert wrong == {}


def test_setting_says_back_what_it_understood(ask):
    answers = {
        "set a pasta timer for nine minutes": "Pasta timer, 9 minutes.",
        "set a timer for twelve minutes": "Timer, 12 minutes.",
        "Set the timer for 7 minutes.": "Timer, 7 minutes.",
        "Start a 6-minute timer.": "Timer, 6 minutes.",
        "give me a forty second timer": "Timer, 40 seconds.",
        "pop a timer on for a quarter of an hour": "Timer, 15 minutes.",
        "timer for 2 and a 1/2 hours for the roast beef": "Roast beef timer, 2 hours and 30 minutes.",
        "put eight minutes on the clock": "Timer, 8 minutes.",
        "time the eggs for 4 minutes": "Eggs timer, 4 minutes.",
        "set a second timer for 3 minutes": "Timer, 3 minutes.",
        "a timer for an hour and a half": "Timer, 1 hour and 30 minutes.",
        "set a timer for 5 pm": "Timer until 5:00 PM, 1 hour and 51 minutes from now.",
        "start a bread timer until four": "Bread timer until 4:00 PM, 51 minutes from now.",
        "set a timer for ten": "Timer, 10 minutes.",
        "start two timers, one for 3 minutes and one for 8 minutes": "Timers, 3 minutes and 8 minutes.",
        "set a timer for 0 minutes": "A timer can run for 1 second to 7 days.",
        "set a timer for 99999999999999999999": "A timer can run for 1 second to 7 days.",
    }
    check(ask, "timer.set", answers)


def test_each_timer_rings_once_by_its_name_and_is_then_dropped(ask):
    assert last(ask, "set a timer for one hour") == "Timer, 1 hour."
    ask("set a tea timer for 3 minutes")
    assert ask.advance(3 * MINUTE - 1) == []
    assert ask.advance(1) == ["Your tea timer is done."]
    assert last(ask, "how long is left") == "The 1-hour timer has 57 minutes left."
    assert ask.advance(57 * MINUTE) == ["Your 1-hour timer is done."]
    assert last(ask, "what timers do I have") == "You have no timers."


def test_asks_for_a_missing_length_and_takes_a_correction(ask):
    assert last(ask, "set a rice timer") == "For how long?"
    assert last(ask, "ninety minutes") == "Rice timer, 90 minutes."
    assert last(ask, "no, nineteen") == "Rice timer, 19 minutes."
    assert last(ask, "check my timers") == "The rice timer has 19 minutes left."


def test_a_correction_replaces_the_timer(ask):
    assert last(ask, "set a timer for two minutes", "no, twelve") == "Timer, 12 minutes."
    assert ask.advance(12 * MINUTE) == ["Your 12-minute timer is done."]


def test_a_correction_brings_back_the_timer_that_was_cancelled(ask):
    last(ask, "set a rice timer for 20 minutes", "set a pie timer for 30 minutes", "cancel the rice timer")
    assert last(ask, "no, the pie timer") == "Cancelled the pie timer."
    assert last(ask, "check my timers") == "The rice timer has 20 minutes left."


def test_picks_by_name_length_or_order(ask):
    before = ["set an eggs timer for 6 minutes", "set a timer for 20 minutes", "set a timer for 30 seconds"]
    answers = {
        "stop the egg timer": "Cancelled the eggs timer.",
        "cancel the timer for the eggs": "Cancelled the eggs timer.",
        "cancel the timer for twenty minutes": "Cancelled the 20-minute timer.",
        "get rid of the thirty second timer": "Cancelled the 30-second timer.",
        "delete the second timer": "Cancelled the 20-minute timer.",
        "turn the last timer off": "Cancelled the 30-second timer.",
        "clear my timers": "Cancelled the eggs timer, the 20-minute timer and the 30-second timer.",
    }
    check(ask, "timer.cancel", answers, before)


def test_two_of_one_length_are_told_apart_or_both_cancelled(ask):
    last(ask, "set a 5 minute timer", "set another 5 minute timer")
    which = "Which one: the first 5-minute timer, the second 5-minute timer, or all of them?"
    assert last(ask, "cancel the 5 minute timer") == which
    assert last(ask, "the second one") == "Cancelled the second 5-minute timer."
    last(ask, "undo that", "cancel the timer", "both")
    assert ask.advance(5 * MINUTE) == []


def test_a_reply_that_picks_no_timer_changes_nothing(ask):
    last(ask, "set a tea timer for 3 minutes", "set a pie timer for 30 minutes", "cancel the timer")
    assert last(ask, "the ten minute one").startswith("Sorry, I didn't get that. Which one")
    assert last(ask, "never mind", "list my timers").startswith("You have 2 timers.")


def test_cancelling_by_length_never_starts_a_timer(ask):
    last(ask, "set a tea timer for 3 minutes")
    assert last(ask, "cancel the 10 minute timer") == "You have no 10-minute timer, only the tea timer."
    assert ask.advance(10 * MINUTE) == ["Your tea timer is done."]


def test_says_under_the_same_intent_that_there_is_none(ask):
    for intent, request in {
        "timer.status": "when will the bread timer go off",
        "timer.change": "add two minutes to the timer",
        "timer.pause": "put the timer on hold",
        "timer.resume": "unpause the timer",
        "timer.cancel": "turn off the timer",
    }.items():
        check(ask, intent, {request: "You have no timers."})


def test_words_that_name_no_timer_need_one_to_exist(ask):
    requests = ["pause", "is the cake ready", "two more minutes"]
    assert [ask(request).answer for request in requests] == [None] * 3
    last(ask, "set a cake timer for 25 minutes")
    assert [ask(request).intent for request in requests] == ["timer.pause", "timer.status", "timer.change"]


def test_changes(ask):
    answers = {
        "give the soup another minute": "Added 1 minute. The soup timer has 11 minutes left.",
        "extend the timer by half an hour": "Added 30 minutes. The soup timer has 40 minutes left.",
        "knock 4 minutes off the timer": "Took off 4 minutes. The soup timer has 6 minutes left.",
        "take an hour off the timer": "I can't take off 1 hour. The soup timer has 10 minutes left.",
        "change the soup timer to 3 minutes": "Changed. The soup timer has 3 minutes left.",
        "rename the timer to stew": "The stew timer has 10 minutes left.",
    }
    check(ask, "timer.change", answers, ["set a soup timer for 10 minutes"])


def test_a_timer_keeps_its_title_and_restarts_at_its_first_length(ask):
    last(ask, "set a timer for 10 minutes", "add 5 minutes")
    ask.advance(MINUTE)
    assert last(ask, "how long on the 10 minute timer") == "The 10-minute timer has 14 minutes left."
    assert last(ask, "restart the timer") == "Restarted. The 10-minute timer has 10 minutes left."


def test_a_paused_timer_waits(ask):
    last(ask, "set a tea timer for 3 minutes")
    ask.advance(MINUTE)
    assert last(ask, "pause the timer") == "The tea timer is paused with 2 minutes left."
    assert ask.advance(60 * MINUTE) == []
    assert last(ask, "start the timer") == "Resumed. The tea timer has 2 minutes left."
    assert ask.advance(2 * MINUTE) == ["Your tea timer is done."]


def test_a_timer_that_has_just_rung_can_be_given_more_time(ask):
    last(ask, "set a tea timer for 3 minutes")
    ask.advance(3 * MINUTE)
    assert last(ask, "two more minutes") == "Added 2 minutes. The tea timer has 2 minutes left."
    assert ask.advance(2 * MINUTE) == ["Your tea timer is done."]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("cancel the timer", "Cancelled the tea timer."),
        ("stop the alarm", "The timer is off."),
        ("snooze", "Added 5 minutes. The tea timer has 5 minutes left."),
        ("snooze the alarm", "Added 5 minutes. The tea timer has 5 minutes left."),
        ("snooze for a minute", "Added 1 minute. The tea timer has 1 minute left."),
        ("add a minute to the timer", "Added 1 minute. The tea timer has 1 minute left."),
    ],
)
def test_a_ringing_timer_is_the_one_that_is_meant(bundled, words, answer):
    ask = bundled()
    last(ask, "set a tea timer for 30 minutes", "set a pie timer for 2 hours")
    ask.__self__.clock.advance(30 * MINUTE)
    assert last(ask, words).startswith(answer)
    assert ask.__self__.alerts.due() == []


def test_a_ring_is_stopped_by_either_name_and_nothing_else_is_cancelled(bundled):
    ask = bundled()
    clock, alerts = ask.__self__.clock, ask.__self__.alerts
    last(ask, "set a timer for 10 minutes", "set an alarm for 3:30 pm", "set a pie timer for an hour")
    assert ask("turn it off").intent != "command.stop"
    clock.advance(10 * MINUTE)
    assert ask("turn it off").intent == "command.stop"
    assert last(ask, "cancel the alarm") == "The timer is off."
    clock.advance(11 * MINUTE)
    assert last(ask, "turn off the timer") == "The alarm is off."
    assert [alert.name for alert in alerts.all()] == ["pie"]


def test_a_timer_to_a_time_of_day(ask):
    assert last(ask, "set a timer for 3:30") == "Do you mean until 3:30 PM?"
    assert last(ask, "no", "210 seconds") == "Timer, 210 seconds."
    last(ask, "set a timer for 4 pm", "set a timer for 5 pm", "cancel the 4 pm timer")
    assert ask.advance(111 * MINUTE - 1) == ["Your 3-minute 30-second timer is done."]
    assert ask.advance(1) == ["Your 5:00 PM timer is done."]


def test_all_but_one_are_cancelled_only_if_that_one_exists(ask):
    last(ask, "set a tea timer for 3 minutes", "set a pie timer for 9 minutes", "set a timer for 4 minutes")
    assert last(ask, "cancel all timers except the rice timer").startswith("You have no such timer")
    assert last(ask, "cancel all timers but the pie one") == "Cancelled the tea timer and the 4-minute timer."


def test_the_stopwatch_counts_through_a_restart_but_not_a_pause(ask):
    assert last(ask, "check the stopwatch") == "The stopwatch hasn't been started."
    assert last(ask, "start a stopwatch") == "Stopwatch started."
    ask.advance(75)
    ask.restart()
    assert last(ask, "stop the stopwatch") == "The stopwatch stopped at 1 minute and 15 seconds."
    ask.advance(60 * MINUTE)
    last(ask, "resume the stopwatch")
    ask.advance(45)
    assert last(ask, "what does the stopwatch say") == "The stopwatch is at 2 minutes."
    assert last(ask, "reset the stopwatch") == "Stopwatch reset. It was at 2 minutes."
    assert last(ask, "stop the stopwatch") == "The stopwatch hasn't been started."
