"""Skills that hang or run wild outside a plain round, and what the log says of them."""

import logging
import sys
import threading

import pytest

from cqd.conversation.speech import Speech
from cqd.hosting.turn import BACKLOG_LIMIT, QUIET_SECONDS, Announcements, Silence
from support.process import eventually
from support.skills import notes, write_skill

ANSWER = 'return utt, Level.GENERAL, "Forty two"'
SURE = 'return utt, Level.EXACT, "Yes"'


def write_route(parent, name, body, tentative=True):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    start = f"def handle(utt):\n{lines}self._cqd.add_route(Route(1, handle, tentative={tentative}))"
    return write_skill(parent, name, initialize=start)


def outcome(result, skill):
    return next(candidate.outcome for candidate in result.candidates if candidate.skill == skill)


def test_a_hang_is_named_though_no_question_waits_for_it(start_assistant, user_skills, caplog):
    write_skill(user_skills, "sure", SURE)
    write_skill(user_skills, "hung", "hang()")
    assistant = start_assistant(deadline=1.5)
    assistant.ask("first")
    eventually(lambda: "skill hung missed the deadline in CQS_match_query_phrase" in caplog.text)
    assert "hung/__init__.py:" in caplog.text
    assistant.ask("second")
    assistant.close()
    assert caplog.text.count("skill hung") == 1


@pytest.mark.parametrize(
    ("methods", "what"),
    [({"stop": "hang()"}, "stop"), ({"initialize": "self._cqd.submit(hang, 'a job')"}, "a job")],
)
def test_a_hang_in_the_background_is_named(start_assistant, user_skills, caplog, methods, what):
    write_skill(user_skills, "hung", **methods)
    start_assistant(deadline=1).ask("stop")
    eventually(lambda: f"skill hung missed the deadline in {what}" in caplog.text)


@pytest.mark.parametrize("method", ["match", "shutdown"])
def test_what_hangs_at_exit_is_named(start_assistant, user_skills, caplog, method):
    write_skill(user_skills, "sure", SURE)
    hung = write_skill(user_skills, "hung", **{method: 'note("in"); hang()'})
    assistant = start_assistant()
    eventually(lambda: assistant.ask("anything") and (method == "shutdown" or notes(hung)))
    assistant.close()
    assert "skill hung was unloaded while still in" in caplog.text


def test_a_skill_that_is_only_slower_than_an_exact_answer_is_not_named(start_assistant, user_skills, caplog):
    caplog.set_level(logging.INFO)
    write_skill(user_skills, "sure", SURE)
    slow = write_skill(user_skills, "slow", "hang()")
    assistant = start_assistant()
    assert outcome(assistant.ask("anything"), "slow") == "unfinished"
    (slow / "gate").touch()
    eventually(lambda: outcome(assistant.ask("anything"), "slow") == "declined")
    assert "skill slow" not in caplog.text


def test_threads_change_over_quickly_only_while_a_skill_is_stuck(start_assistant, user_skills):
    eventually(lambda: sys.getswitchinterval() > 0.004)
    stuck = write_skill(user_skills, "stuck", "hang()")
    start_assistant(deadline=1).ask("anything")
    eventually(lambda: sys.getswitchinterval() < 0.001)
    (stuck / "gate").touch()
    eventually(lambda: sys.getswitchinterval() > 0.004)


def test_a_fallback_that_is_always_late_is_waited_for_only_once(start_assistant, user_skills):
    late = write_route(user_skills, "late", 'hang(); (HERE / "gate").unlink()')
    write_skill(user_skills, "sound", ANSWER)
    assistant = start_assistant(deadline=1.5)
    assert outcome(assistant.ask("first"), "late") == "timeout"
    assert outcome(assistant.ask("second"), "late") == "skipped"
    (late / "gate").touch()
    eventually(lambda: next(iter(assistant.skills)).state == "ready")
    result = assistant.ask("third")
    assert (outcome(result, "late"), result.answer) == ("unfinished", "Forty two")


def test_a_hung_skills_other_routes_are_not_waited_for(start_assistant, user_skills):
    start = "for _ in range(2): self._cqd.add_route(Route(1, lambda utt: hang()))"
    write_skill(user_skills, "hung", initialize=start)
    result = start_assistant(deadline=1).ask("anything")
    assert [candidate.outcome for candidate in result.candidates] == ["timeout", "skipped"]


def test_a_fallback_that_was_heard_can_still_decline(start_assistant, user_skills):
    write_route(user_skills, "unsure", 'self.speak("Let me see.", wait=True)\nreturn False')
    write_skill(user_skills, "sound", ANSWER)
    assert start_assistant().ask("anything").answer == "Forty two"


def test_an_intent_shows_things_as_it_goes_and_a_declining_fallback_never(start_assistant, user_skills):
    write_route(user_skills, "a", 'self.enclosure.eyes_off(); self.enclosure.mouth_text("a")')
    intent = write_route(user_skills, "b", 'self.enclosure.mouth_text("b"); hang(); return True', False)
    assistant = start_assistant()
    turn = assistant.new_turn()
    asking = threading.Thread(target=assistant.ask, args=("anything", turn))
    asking.start()
    assert eventually(lambda: turn.mouth) == "b"
    (intent / "gate").touch()
    asking.join()


@pytest.mark.parametrize("words", ['"more", wait=True', '"", wait=True', '"more"'])
@pytest.mark.parametrize("write", [write_route, write_skill])
def test_endless_talk_ends_the_call(start_assistant, user_skills, caplog, write, words):
    write(user_skills, "talker", f'while not (HERE / "gate").exists(): self.speak({words})')
    start_assistant(deadline=1).ask("anything")
    assert "skill talker" in caplog.text


def test_a_losers_own_threads_are_not_heard(start_assistant, user_skills):
    class Recorder(Silence):
        def say(self, turn, speech):
            said.append(speech.text)
            speech.finish()

    said = []
    match = 'helper = threading.Thread(target=self.speak, args=["Me!", False, True])\n'
    write_skill(user_skills, "loser", match + "helper.start(); helper.join()")
    write_skill(user_skills, "sound", ANSWER)
    start_assistant(outlet=Recorder()).ask("anything")
    assert said == ["Forty two"]


def test_a_flood_of_unasked_speech_is_cut_off(start_assistant, user_skills, caplog):
    class Slow(Silence):
        def say(self, turn, speech):
            queued.append(speech)

    queued = []
    write_skill(user_skills, "flood", initialize='for _ in range(200): self.speak("more")')
    start_assistant(outlet=Slow())
    assert len(queued) == BACKLOG_LIMIT
    assert caplog.text.count("skill flood talks faster") == 1


def test_a_flooding_skill_is_heard_again_only_after_a_pause():
    announcements, backlog = Announcements("flood"), [Speech("more") for _ in range(BACKLOG_LIMIT + 1)]
    for speech in backlog:
        announcements.admit(speech, 0)
    for speech in backlog:
        speech.finish()
    heard = [announcements.admit(Speech("more"), pauses * QUIET_SECONDS) for pauses in (0.9, 1.8, 2.9)]
    assert heard == [False, False, True]


def test_reloading_leaves_no_thread_or_listener_behind(start_assistant, user_skills):
    write_skill(user_skills, "again", ANSWER, initialize="self._cqd.listen(lambda notice: None)")
    assistant = start_assistant()
    for _ in range(5):
        assistant.adopt(assistant.plan, ["again"])
    eventually(lambda: [thread.name for thread in threading.enumerate()].count("skill again") == 1)
    assert len(assistant.skills.stage.listeners) == 1
