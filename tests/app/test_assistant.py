import sys

from support.skills import write_skill


def test_a_training_that_fails_in_a_reload_leaves_the_old_parser(start_assistant, user_skills, monkeypatch):
    folder = write_skill(user_skills, "greeter", "return utt, Level.EXACT, self.parse.intent")
    (folder / "grammar").mkdir()
    grammar = folder / "grammar/greeter.grammar"
    grammar.write_text('greeting:"greet" { "good" ("morning" | "evening") "to you"; }')
    assistant = start_assistant()
    grammar.write_text('greeting:"greet" { "good" ("morning" | "night") "to you"; }')
    monkeypatch.setattr(sys, "executable", "false")
    assistant.adopt(assistant.prepare(assistant.plan.settings), ["greeter"])
    assert "the old parser stays" in assistant.plan.training_failure
    assert assistant.ask("good morning to you").answer == "greet"
