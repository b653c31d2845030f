"""Alarms and reminders, asked on Saturday, March 14, 2026 at 3:09 PM in Chicago."""

from datetime import timedelta

import pytest

CHICAGO = '[location]\ntimezone = "America/Chicago"\ncountry = "US"\n'
pytestmark = pytest.mark.cqd(
    skill="../../skills/cqd_skills/alarms", now="2026-03-14T15:09:00", settings=CHICAGO
)
RING = "This is your alarm."


def after(ask, *requests):
    """The answer to the last of these."""
    return [ask(request).answer for request in requests][-1]


def wrong_answers(ask, cases, sentence):
    """Each case is asked of a device with nothing set."""
    wrong = {}
    for request, expected in cases.items():
        if (answer := ask(request).answer) != sentence.format(expected):
            wrong[request] = answer
        after(ask, "cancel all alarms", "cancel all reminders")
    return wrong


def test_an_alarm_is_said_back_with_its_day_and_half_of_the_day(ask):
    cases = {
        "set an alarm for five": "today at 5:00 PM",
        "set an alarm for three": "tomorrow at 3:00 AM",
        "wake me at six": "tomorrow at 6:00 AM",
        "tomorrow evening I need an alarm at 7": "tomorrow at 7:00 PM",
        "alarm for 7 tomorrow evening": "tomorrow at 7:00 PM",
        "put an alarm on for Saturday at 9 am": "Saturday, March 21 at 9:00 AM",
        "set an alarm for 8 am on Sun": "tomorrow at 8:00 AM",
        "alarm for six hundred and ten pm": "today at 6:10 PM",
        "set a gym alarm for half five on Monday": "Monday at 5:30 AM, labelled gym",
        "set an alarm for 4 pm to fetch my coat": "today at 4:00 PM, labelled fetch your coat",
        "set an alarm for noon": "tomorrow at 12:00 PM",
        "set an alarm for 12 am": "tonight at midnight",
        "set an alarm for midnight on Friday": "Friday night at midnight",
        "set an alarm for 12 am on Friday": "Thursday night at midnight",
        "set an alarm for 17:45": "today at 5:45 PM",
        "set an alarm at 09:05": "tomorrow at 9:05 AM",
    }
    assert wrong_answers(ask, cases, "Alarm set for {}.") == {}


def test_repeats(ask):
    cases = {
        "set a daily alarm for 7": "every day at 7:00 AM",
        "wake me Monday through Friday at 6:30": "every weekday at 6:30 AM",
        "on weekends wake me at nine": "every Saturday and Sunday at 9:00 AM",
        "set an alarm for 5 pm Tuesdays and Thursdays": "every Tuesday and Thursday at 5:00 PM",
        "set an alarm every other Monday at 8": "every 2 weeks on Monday at 8:00 AM from Monday",
        "alarm at 9 on the last Friday of every month": "every month on the last Friday at 9:00 AM",
        "wake me at seven next week": "every day at 7:00 AM from Monday until March 22",
        "set an alarm every 8 hours": "every 8 hours (next today at 11:09 PM)",
        "set an alarm every 20 minutes for an hour": "every 20 minutes until 4:09 PM (next today at 3:29 PM)",
    }
    assert wrong_answers(ask, cases, "Alarm set for {}.") == {}


def test_a_reminder_keeps_its_text(ask):
    cases = {
        "remind me to phone my aunt Jo at five": "today at 5:00 PM to phone your aunt Jo",
        "remind me to phone Jo at five, no, six": "today at 6:00 PM to phone Jo",
        "at five tomorrow remind me about the vet": "tomorrow at 5:00 PM about the vet",
        "remind me tomorrow to phone Jo at 8": "tomorrow at 8:00 AM to phone Jo",
        "remind me at five to book a table at eight": "today at 5:00 PM to book a table at eight",
        "remind me to make dinner tomorrow at 7": "tomorrow at 7:00 PM to make dinner",
        "remind me to turn the heating on tonight": "today at 8:00 PM to turn the heating on",
        "remind me to fetch Jo at four from school": "today at 4:00 PM to fetch Jo from school",
        "remind me about Monday's exam at ten": "on Monday at 10:00 AM about Monday's exam",
        "set a reminder for Tuesday at 1 for lunch with Jo": "on Tuesday at 1:00 PM about lunch with Jo",
        "remind me in an hour that I'm cooking": "1 hour from now (at 4:09 PM) that you're cooking",
        "remind me every Monday night to put the bins out": "every Monday at 8:00 PM to put the bins out",
    }
    assert wrong_answers(ask, cases, "I'll remind you {}.") == {}


@pytest.mark.cqd(now="2026-03-14T11:58:00")
def test_just_before_noon_a_bare_hour_is_today(ask):
    assert ask("set an alarm for one").answer == "Alarm set for today at 1:00 PM."
    assert ask.advance(timedelta(minutes=61)) == []
    assert ask.advance(timedelta(minutes=1)) == [RING]


def test_twelve_am_rings_at_midnight(ask):
    ask("set an alarm for 12 am")
    assert ask.advance(timedelta(hours=8, minutes=50)) == []
    assert ask.advance(timedelta(minutes=1)) == [RING]


def test_an_alarm_for_some_minutes_rings(ask):
    assert ask("alarm for 20 minutes").answer == "Alarm set for 20 minutes from now (at 3:29 PM)."
    assert ask.advance(timedelta(minutes=19)) == []
    assert ask.advance(timedelta(minutes=1)) == [RING]


def test_a_time_with_a_leading_zero_is_no_length(ask):
    ask("remind me at 09:05 to stretch")
    assert ask.advance(timedelta(hours=17, minutes=55)) == []
    assert ask.advance(timedelta(minutes=1)) == ["This is your reminder to stretch."]


def test_the_reply_to_when_takes_the_wordings_of_one_sentence(ask):
    for when in ("in ten minutes", "tomorrow at five", "at 09:05", "tonight", "every Friday at noon"):
        whole = ask(f"remind me to stretch {when}").answer
        ask("cancel all reminders")
        assert ask("remind me to stretch").answer == "When should I remind you to stretch?"
        assert ask(when).answer == whole
        ask("cancel all reminders")


def test_a_vague_time_is_local_and_is_said(ask):
    assert ask("remind me this evening to stretch").answer == "I'll remind you today at 6:00 PM to stretch."
    assert ask.advance(timedelta(hours=2, minutes=50)) == []
    assert ask.advance(timedelta(minutes=1)) == ["This is your reminder to stretch."]
    assert ask("wake me tomorrow morning").answer == "At what time tomorrow should the alarm ring?"
    assert ask("seven").answer == "Alarm set for tomorrow at 7:00 AM."


def test_a_time_inside_the_text_stays_there(ask):
    question = ask("remind me tomorrow to book the 6 pm show").answer
    assert question == "At what time tomorrow should I remind you to book the 6 pm show?"
    assert ask("nine").answer == "I'll remind you tomorrow at 9:00 AM to book the 6 pm show."


def test_a_missing_text_is_asked_for(ask):
    assert ask("remind me at five").answer == "What should I remind you about today at 5:00 PM?"
    assert ask("to feed my cat").answer == "I'll remind you today at 5:00 PM to feed your cat."


def test_a_time_that_has_passed_is_not_accepted(ask):
    assert ask("set an alarm for 9 am today").answer.startswith("Today at 9:00 AM has already passed.")
    assert after(ask, "never mind", "list my alarms") == "You have no alarms."


@pytest.mark.cqd(now="2026-03-15T00:30:00")
def test_tomorrow_after_midnight_may_be_this_morning(ask):
    assert "this morning at 7:00 AM?" in ask("wake me at seven tomorrow").answer
    assert ask("yes").answer == "Alarm set for today at 7:00 AM."


@pytest.mark.cqd(now="2026-01-30T12:00:00")
def test_a_monthly_reminder_passes_over_no_short_month(ask):
    ask("remind me to pay the rent on the 31st of every month at 9 am")
    assert len(ask.advance(timedelta(hours=21))) == 1
    assert len(ask.advance(timedelta(days=28))) == 1


def test_a_correction_replaces_the_alarm(ask):
    answer = after(ask, "set an alarm for six am", "no, seven", "list my alarms")
    assert answer == "You have an alarm for tomorrow at 7:00 AM."


def test_asking_twice_sets_one(ask):
    answer = after(ask, "wake me at six", "wake me at six", "list my alarms")
    assert answer == "You have an alarm for tomorrow at 6:00 AM."


def test_moving_keeps_what_is_not_said_and_can_be_undone(ask):
    ask("set a work alarm for 6 am on weekdays")
    assert ask("move it to seven").answer == "Alarm moved to every weekday at 7:00 AM, labelled work."
    assert "every weekday at 7:15 AM" in ask("push my work alarm back 15 minutes").answer
    assert "every weekday at 7:00 AM" in after(ask, "undo that", "when is my alarm")
    ask("remind me to phone Jo tomorrow at 5 pm")
    answer = ask("move my reminder to phone Jo to Monday").answer
    assert answer == "I'll remind you on Monday at 5:00 PM to phone Jo."


def test_it_asks_which_and_offers_all(ask):
    after(ask, "wake me at six", "wake me at seven", "wake me at eight")
    assert ask("cancel my alarm").answer.endswith("Which one, or all of them?")
    assert ask("the seven o'clock one").answer == "I've cancelled your alarm for tomorrow at 7:00 AM."
    assert after(ask, "cancel my alarm", "both", "list my alarms") == "You have no alarms."


def test_what_does_not_exist_is_said_under_the_same_intent(ask):
    requests = {
        "snooze": "alarm.snooze",
        "when is my alarm": "alarm.status",
        "turn off the alarm": "alarm.cancel",
        "read my reminders": "reminder.status",
        "delete the reminder about the vet": "reminder.cancel",
    }
    for request, intent in requests.items():
        reply = ask(request)
        assert reply.intent == intent
        assert reply.answer.startswith(("You have no", "No alarm"))


def test_only_what_was_named_is_cancelled(ask):
    after(ask, "remind me to water the roses at five", "remind me to phone Jo on Monday at ten")
    assert ask("cancel my reminder about the vet").answer.startswith("You have no such reminder.")
    assert "the roses" in ask("cancel the reminder about watering").answer
    assert (
        ask("do I have reminders on Monday").answer
        == "You have a reminder for Monday at 10:00 AM to phone Jo."
    )


def test_snooze_rings_again(ask):
    ask("set an alarm for 3:30")
    assert ask("five more minutes").answer is None
    assert ask.advance(timedelta(minutes=21)) == [RING]
    assert ask("snooze").answer == "Snoozed for 9 minutes, until 3:39 PM."
    assert ask.advance(timedelta(minutes=9)) == [RING]
    assert ask("five more minutes").answer == "Snoozed for 5 minutes, until 3:44 PM."


def test_turning_off_a_ring_keeps_the_later_days(ask):
    ask("set an alarm for 3:30 pm every day")
    ask.advance(timedelta(minutes=21))
    assert ask("turn off the alarm").answer == "The alarm is off. It will ring again tomorrow at 3:30 PM."
    assert "It will next ring on Monday at 3:30 PM." in ask("cancel tomorrow's alarm").answer
    assert ask.advance(timedelta(days=1)) == []
    assert ask.advance(timedelta(days=1)) == [RING]


def test_remind_me_again_repeats_the_text(ask):
    ask("remind me in a minute to stretch")
    said = ask.advance(60)
    ask("remind me again in an hour")
    assert ask.advance(3600) == said == ["This is your reminder to stretch."]


def test_an_unset_clock_is_said(ask, monkeypatch):
    monkeypatch.setattr("cqd.system.clock.WallClock.is_set", lambda self: False)
    assert ask("wake me at six").answer.startswith("My clock isn't set")
    assert ask("wake me in an hour").answer == "Alarm set for 1 hour from now."


def test_questions_and_other_alarms_are_left_alone(ask):
    others = [
        "remind me what the capital of Peru is",
        "remind me of the capital of Peru",
        "remind me when the clocks change",
        "remind me five times six",
        "remind me tomorrow's date",
        "remind me the time in two hours",
        "set a notification for football scores",
        "set the burglar alarm",
        "turn off the smoke alarm",
        "what is an alarm",
    ]
    assert [request for request in others if ask(request).answer is not None] == []


def test_more_ways_to_give_a_reminders_time(ask):
    cases = {
        "remind me to run tomorrow at this time": "tomorrow at 3:09 PM",
        "remind me to run at the same time next week": "on Saturday, March 21 at 3:09 PM",
        "remind me to run 5pm": "today at 5:00 PM",
        "remind me to run 5pm tomorrow": "tomorrow at 5:00 PM",
        "remind me to run at three": "tomorrow at 3:00 PM",
    }
    assert wrong_answers(ask, cases, "I'll remind you {} to run.") == {}
    assert ask("remind me to read John 3:16").answer == "When should I remind you to read John 3:16?"


def test_a_correction_changes_only_the_like_word(ask):
    ask("remind me to call mom about the cat at five")
    for words, expected in {
        "no, I said dad": "today at 5:00 PM to call dad about the cat",
        "no, dog": "today at 5:00 PM to call dad about the dog",
        "no, tomorrow": "tomorrow at 5:00 PM to call dad about the dog",
        "no, six": "tomorrow at 6:00 PM to call dad about the dog",
        "no, noon": "tomorrow at 12:00 PM to call dad about the dog",
    }.items():
        assert ask(words).answer == f"I'll remind you {expected}."
    assert ask("what are my reminders").answer == f"You have a reminder for {expected}."


@pytest.mark.parametrize("spared", ["the gym one", "the 8 am alarm", "Monday", "the one for the gym"])
def test_all_but_one_are_cancelled_only_if_that_one_exists(ask, spared):
    after(ask, "set an alarm for 6 am", "set a gym alarm for 8 am on weekdays")
    assert ask("cancel all alarms except the school one").answer.startswith("You have no such alarm.")
    answer = ask(f"cancel all my alarms except {spared}").answer
    assert answer == "I've cancelled your alarm for tomorrow at 6:00 AM."
