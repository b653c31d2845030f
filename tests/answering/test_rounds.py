import sys
import threading

import pytest

from support.process import eventually
from support.skills import notes, write_skill

ANSWER = 'return utt, Level.GENERAL, "Forty two"'


def outcomes(result):
    return {candidate.skill: candidate.outcome for candidate in result.candidates}


def test_skills_are_asked_at_the_same_time(start_assistant, user_skills, monkeypatch):
    monkeypatch.setattr(sys, "meeting", threading.Barrier(3), raising=False)
    for name in "abc":
        write_skill(user_skills, name, f"sys.meeting.wait(30)\n{ANSWER}")
    assert set(outcomes(start_assistant().ask("anything")).values()) == {"answered"}


def test_only_the_winner_is_heard_and_acts(start_assistant, user_skills):
    match = 'self.speak("{0} speaks"); self.enclosure.mouth_text("{0}"); return utt, Level.{1}, "{0}", [7]'
    loser = write_skill(user_skills, "a", match.format("loser", "GENERAL"), action="note(data)")
    winner = write_skill(user_skills, "b", match.format("winner", "CATEGORY"), action="note((utt, data))")
    assistant = start_assistant()
    turn = assistant.new_turn()
    result = assistant.ask("Who won?", turn)
    assert (result.answer, result.skill, result.level, result.mouth) == ("winner", "b", "CATEGORY", "winner")
    assert turn.said == ["winner speaks", "winner"]
    assert (notes(winner), notes(loser)) == (["('Who won?', [7])"], [])


def test_a_tie_always_goes_the_same_way(start_assistant, user_skills):
    write_skill(user_skills, "a", f"time.sleep(0.005)\n{ANSWER}")
    write_skill(user_skills, "b", ANSWER)
    assistant = start_assistant()
    assert {assistant.ask("draw").skill for _ in range(10)} == {"a"}


def test_an_exact_answer_does_not_wait_for_the_rest(start_assistant, user_skills):
    write_skill(user_skills, "sure", 'return utt, Level.EXACT, "Yes"')
    write_skill(user_skills, "slow", "hang()")
    assert outcomes(start_assistant().ask("well")) == {"sure": "answered", "slow": "unfinished"}


@pytest.mark.parametrize(
    "fault",
    [
        {"top": "import no_such_module"},
        {"top": "def broken(:"},
        {"top": "sys.exit(3)"},
        {"initialize": "raise KeyboardInterrupt"},
        {"match": "raise RuntimeError('boom')"},
        {"match": "sys.exit(1)"},
        {"match": "return True"},
        {"match": "return self.CQS_match_query_phrase(utt)"},
        {"match": "return type('Odd', (), {'__bool__': lambda self: 1 / 0})()"},
    ],
)
def test_a_faulty_skill_costs_only_its_own_answer(start_assistant, user_skills, caplog, fault):
    write_skill(user_skills, "faulty", **fault)
    write_skill(user_skills, "sound", ANSWER)
    assistant = start_assistant()
    assert [assistant.ask("anything").answer for _ in range(2)] == ["Forty two"] * 2
    assert "skill faulty failed" in caplog.text


def test_a_skill_that_is_slow_to_load_joins_later(start_assistant, user_skills, caplog):
    slow = write_skill(user_skills, "slow", 'return utt, Level.EXACT, "Here"', top="hang()")
    write_skill(user_skills, "sound", ANSWER)
    assistant = start_assistant(deadline=2)
    assert "skill slow has not finished loading" in caplog.text
    eventually(lambda: assistant.ask("anything").answer == "Forty two")
    (slow / "gate").touch()
    eventually(lambda: assistant.ask("anything").answer == "Here")


def test_a_hung_skill_delays_one_question_and_its_late_answer_is_dropped(
    start_assistant, user_skills, caplog
):
    match = 'note(utt)\nif utt == "first": hang()\nreturn utt, Level.EXACT, "late " + utt'
    hung = write_skill(user_skills, "hung", match, action='note("acted")')
    write_skill(user_skills, "sound", ANSWER)
    assistant = start_assistant(deadline=1.5)
    assert outcomes(assistant.ask("first")) == {"hung": "timeout", "sound": "answered"}
    assert caplog.text.count("skill hung missed the deadline") == 1
    assert outcomes(assistant.ask("second")) == {"hung": "skipped", "sound": "answered"}
    assert notes(hung) == ["first"]
    (hung / "gate").touch()
    answer = eventually(lambda: (result := assistant.ask("third")).skill == "hung" and result.answer)
    assert answer == "late third"


def test_a_skill_that_is_always_late_is_waited_for_only_once(start_assistant, user_skills):
    late = write_skill(user_skills, "late", 'hang(); (HERE / "gate").unlink()')
    assistant = start_assistant(deadline=1.5)
    assert outcomes(assistant.ask("first")) == {"late": "timeout"}
    (late / "gate").touch()
    eventually(lambda: next(iter(assistant.skills)).state == "ready")
    assert outcomes(assistant.ask("second")) == {"late": "unfinished"}


@pytest.mark.parametrize("action", ["raise ValueError", "sys.exit()", "hang()"])
def test_a_faulty_action_leaves_the_answer(start_assistant, user_skills, caplog, action):
    write_skill(user_skills, "faulty", ANSWER, action=action)
    assert start_assistant(deadline=1.5).ask("anything").answer == "Forty two"
    assert "faulty" in caplog.text
    assert "CQS_action" in caplog.text
