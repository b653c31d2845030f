import sys
from types import SimpleNamespace

import pytest

from cqd.answering.assistant import UNCLEAR
from cqd.conversation.speech import DONT_KNOW
from cqd.conversation.utterance import Transcript
from cqd.hearing.hints import SkillHints
from support.skills import notes, write_skill


def test_a_training_that_fails_in_a_reload_leaves_the_old_parser(start_assistant, user_skills, monkeypatch):
    folder = write_skill(user_skills, "greeter", "return utt, Level.EXACT, self.parse.intent")
    (folder / "grammar").mkdir()
    grammar = folder / "grammar/greeter.grammar"
    grammar.write_text('greeting:"greet" { "good" ("morning" | "evening") "to you"; }')
    assistant = start_assistant()
    assistant.plan.understanding.training.finish()
    grammar.write_text('greeting:"greet" { "good" ("morning" | "night") "to you"; }')
    monkeypatch.setattr(sys, "executable", "false")
    assistant.adopt(assistant.prepare(assistant.plan.settings), ["greeter"])
    assert "the old parser stays" in assistant.plan.understanding.training.failure
    assert assistant.ask("good morning to you").answer == "greet"


def saying(*transcripts):
    return SimpleNamespace(transcripts=lambda: iter(transcripts))


def test_readings_are_asked_until_one_is_answered(start_assistant, user_skills):
    write_skill(user_skills, "owl", "note(utt); return (utt, Level.EXACT, 'hoot') if 'owl' in utt else None")
    assistant = start_assistant()
    readings = map(Transcript, ["what is an all", "what is an owl", "what is an awl"])
    result = assistant.hear(saying(*readings), assistant.new_turn())
    assert (result.question, result.answer) == ("what is an owl", "hoot")
    assert notes(user_skills / "owl") == ["what is an all", "what is an owl"]


@pytest.mark.parametrize(
    ("transcripts", "apology", "asked"),
    [
        ([Transcript("what is an all"), Transcript("what is an awl")], DONT_KNOW, 2),
        ([Transcript("what is an all", unclear=True)], UNCLEAR, 0),
    ],
)
def test_the_apology_says_whether_the_words_were_clear(
    start_assistant, user_skills, transcripts, apology, asked
):
    owl = write_skill(user_skills, "owl", "note(utt)")
    assistant = start_assistant()
    result = assistant.hear(saying(*transcripts), turn := assistant.new_turn())
    assert (result.question, result.answer, turn.said) == ("what is an all", None, [apology])
    assert result.to_json()["spoken"] == apology
    assert len(notes(owl)) == asked


def test_the_skills_words_reach_the_recogniser_though_one_skill_fails(start_assistant, user_skills):
    birds = write_skill(user_skills, "birds", cqd_words="return (HERE / 'words').read_text().split()")
    (birds / "words").write_text("owl wren")
    write_skill(user_skills, "broken", cqd_words="raise OSError('no list')")
    write_skill(user_skills, "plain")
    hints = SkillHints(start_assistant())
    key = hints.key()
    assert hints.words() == {"owl", "wren"}
    (birds / "words").write_text("owl rook")
    assert hints.key() != key


def test_a_volume_just_over_the_top_is_not_taken_for_a_percentage(start_assistant):
    ask = start_assistant().ask
    assert ask("turn the volume up to eleven").answer == "The volume goes from 0 to 10."
    assert (ask("volume 11 percent").answer, ask("volume 50").answer) == ("Volume 1.", "Volume 5.")
