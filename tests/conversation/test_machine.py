import random

import pytest

from cqd.conversation.machine import QUEUE_LIMIT, TypedQuestion
from cqd.conversation.ports import Phase
from cqd.conversation.ringing import Ring
from cqd.conversation.speech import Speech
from cqd.skill import SpeechOutcome


def test_a_spoken_turn_reports_only_the_transcript_that_counts(room):
    room.talk.woke(1)
    room.talk.captured(1, object())
    room.talk.heard(room.last("think"), "what lime is it", False)
    room.talk.heard(room.last("think"), "what time is it", False)
    room.reply(Speech("Noon."))
    room.talk.speech_ended(room.last("say"))
    assert room.events == ["wake", "heard", "answer", "speaking"], "the faceplate has yet to catch up"
    room.talk.flushed(room.last("flush"))
    assert room.events[-1] == "idle"
    assert room.all("report")[1] == ("heard", {"text": "what time is it"})
    assert [phase.value for (phase,) in room.all("show")] == [
        "listening",
        "thinking",
        "speaking",
        "finishing",
    ]


def test_a_false_wake_ends_quietly(room):
    room.talk.woke(1)
    room.talk.captured(1, None)
    room.talk.flushed(room.last("flush"))
    assert (room.events, room.all("say")) == (["wake", "idle"], [])


def test_a_stopped_turn_is_never_heard_from_again(room):
    answers = []
    room.talk.ask(TypedQuestion("slow", answers.append))
    old = room.last("think")
    room.talk.stop()
    room.talk.flushed(room.last("flush"))
    room.talk.ask(TypedQuestion("next"))
    late = Speech("Late.")
    room.talk.answered(old, {})
    room.talk.speak(old, late)
    room.talk.thought(old)
    assert (room.events, room.all("cancel"), answers) == (["heard", "idle", "heard"], [(old,)], [None])
    assert (late.finished, room.all("say"), room.talk.phase) == (True, [], Phase.THINKING)


def test_the_wake_word_interrupts_a_reply(room):
    room.talk.ask(TypedQuestion("long story"))
    room.reply(story := Speech("Once upon a time"))
    room.talk.woke(5)
    room.talk.speech_ended(room.last("say"))
    assert room.events[-2:] == ["idle", "wake"]
    assert (story.finished, room.all("hush"), room.talk.phase) == (True, [()], Phase.LISTENING)


def test_an_expected_reply_needs_no_wake_word_and_may_be_typed(room):
    room.talk.ask(TypedQuestion("pick"))
    room.reply(Speech("Which?", expect_response=True))
    room.end_speech()
    assert (room.talk.phase, room.events[-1], room.all("chime")) == (Phase.LISTENING, "idle", [])
    room.talk.ask(TypedQuestion("red"))
    assert (room.all("close_microphone"), room.all("think")[-1][1]) == ([()], "red")


def test_announcements_and_questions_wait_their_turn(room):
    room.talk.ask(TypedQuestion("first"))
    room.talk.ask(TypedQuestion("second"))
    room.talk.speak(None, Speech("Timer."))
    room.reply(Speech("One."))
    room.end_speech()
    assert [text for _, text in room.all("say")] == ["One.", "Timer."]
    room.end_speech()
    assert [text for _, text in room.all("think")] == ["first", "second"]


def test_endless_announcements_let_a_question_through(room):
    room.talk.speak(None, Speech("One."))
    room.talk.ask(TypedQuestion("hello"))
    room.talk.speak(None, Speech("Two."))
    room.end_speech()
    assert (room.all("say")[-1][1], room.all("think")[-1][1]) == ("One.", "hello")


def test_speech_is_said_cut_or_dropped(room):
    speeches = [Speech("One."), Speech("Two."), Speech("Three.")]
    for speech in speeches:
        room.talk.speak(None, speech)
    first, second, _ = (ticket for ticket, _ in room.all("say"))
    room.talk.speech_ended(first)
    room.talk.speech_started(second, 1.0)
    room.talk.stop()
    assert [speech.outcome for speech in speeches] == ["said", "cut", "dropped"]


def test_an_announcement_that_the_speaker_loses_is_logged(room, caplog):
    room.talk.speak(None, speech := Speech("The door is open."))
    room.talk.speech_ended(room.last("say"), SpeechOutcome.DROPPED)
    assert (speech.outcome, caplog.messages) == (
        "dropped",
        ["an announcement was dropped, as the speaker failed"],
    )


def test_an_announcement_that_is_spoken_over_gets_one_more_try(room):
    room.talk.speak(None, speech := Speech("The door is open."))
    for capture in (1, 2):
        room.talk.speech_started(room.last("say"), 1.0)
        room.talk.woke(capture)
        room.talk.captured(capture, None)
        room.talk.flushed(room.last("flush"))
    assert (len(room.all("say")), speech.outcome, room.talk.phase) == (2, "cut", Phase.IDLE)


def test_an_announcement_that_is_told_to_stop_is_not_repeated(room):
    room.talk.speak(None, speech := Speech("The door is open."))
    room.talk.woke(1)
    room.talk.dismiss()
    room.talk.captured(1, None)
    room.talk.flushed(room.last("flush"))
    assert (len(room.all("say")), speech.finished, room.talk.phase) == (1, True, Phase.IDLE)


def test_queues_are_bounded(room):
    refused = []
    speeches = [Speech("Again.") for _ in range(QUEUE_LIMIT + 5)]
    for speech in speeches:
        room.talk.ask(TypedQuestion("again", refused.append))
        room.talk.speak(None, speech)
    assert (len(refused), sum(speech.finished for speech in speeches)) == (4, 5)


@pytest.mark.parametrize("seed", range(30))
def test_any_order_of_events_comes_to_rest_with_nobody_left_waiting(room, seed):
    rng, talk, speeches, ended, asked = random.Random(seed), room.talk, [], [], 0

    def recent(name):
        return rng.choice(room.all(name)[-2:] or [(0,)])[0]

    def speak(turn):
        speeches.append(Speech(rng.choice(["", "Words."]), rng.random() < 0.2))
        talk.speak(turn, speeches[-1])

    progress = [
        lambda: talk.captured(room.captures, rng.choice([None, object()])),
        lambda: talk.thought(recent("think")),
        lambda: [talk.speech_ended(ticket) for ticket, *_ in room.all("say") + room.all("sound_ring")],
        lambda: talk.paused(recent("pause")),
        lambda: talk.flushed(recent("flush")),
    ]
    upsets = [talk.stop, talk.listen, lambda: talk.woke(room.open_microphone()), lambda: speak(None)]
    upsets += [lambda: speak(recent("think")), lambda: talk.speech_started(recent("say"), 0)]
    upsets += [talk.dismiss, lambda: talk.ring([Ring(n, "Tea.", n == 0) for n in rng.sample(range(4), 2)])]
    for _ in range(150):
        rng.choice(progress + upsets)()
        if rng.random() < 0.1:
            asked += 1
            talk.ask(TypedQuestion("text", on_end=lambda: ended.append(1)))
    for _ in range(5000):
        if talk.phase is not Phase.IDLE:
            room.now += 1
            rng.choice(progress)()
    assert (talk.phase, len(ended)) == (Phase.IDLE, asked)
    assert all(speech.finished for speech in speeches)
    assert room.events.count("alert") == room.events.count("alert_end")


def test_a_skill_that_waits_for_a_prompt_to_end_does_not_keep_the_microphone_shut(room):
    room.talk.ask(TypedQuestion("pick"))
    room.reply(Speech("Which?", expect_response=True))
    room.talk.speak(None, waiting := Speech(""))
    assert not waiting.finished
    room.end_speech()
    assert (waiting.finished, room.talk.phase) == (True, Phase.LISTENING)


def test_a_withdrawn_speech_ends_and_the_next_is_still_said(room):
    room.talk.speak(None, first := Speech("First."))
    room.talk.speak(None, Speech("Second."))
    first.cut_short()
    room.talk.withdraw(first)
    assert room.all("hush") == [()]
    assert [text for _, text in room.all("say")] == ["First.", "Second.", "Second."]
    room.talk.speech_ended(room.all("say")[-1][0])
    assert room.talk.phase is Phase.FINISHING
