"""What needs the parser and what does not, and how users add wordings."""

import threading
import weakref
from pathlib import Path

from cqd.answering.parsing import Training
from cqd.answering.sources import open_validated
from cqd.parser import Example
from cqd.paths import Paths
from support.process import cqd, json_lines
from support.skills import write_skill

SKILLS = Path(__file__).parent / "skills"
BY_PARSE = 'return self.parse.intent == "greet" and not self.parse.unexplained and (utt, Level.EXACT, "Hi")'


def models():
    return list(Paths.find().cache.rglob("*.model"))


def write_grammar(folder, text):
    (folder / "grammar").mkdir(parents=True)
    (folder / "grammar/own.grammar").write_text(text)


def test_only_a_question_that_needs_the_parser_waits_for_it(start_kitchen, user_skills):
    write_grammar(write_skill(user_skills, "greeter", BY_PARSE), 'g:"greet" { "good day to you"; }')
    assistant = start_kitchen()
    assert assistant.ask("um, what time is it in Leeds").answer == "time Leeds"
    assert assistant.ask("and in York").answer == "time York"
    assert assistant.ask("louder").answer == "Volume 9."
    assert not models()
    result = assistant.ask("good day to you")
    assert (result.answer, result.intent) == ("Hi", "greet")
    assert models()


def test_a_stop_ends_the_wait_for_the_training(start_kitchen, monkeypatch):
    waiting = threading.Event()
    monkeypatch.setattr(Training, "start", lambda self: waiting.set())
    assistant = start_kitchen()
    turn = assistant.new_turn()
    threading.Thread(target=lambda: waiting.wait() and assistant.cancel(turn), daemon=True).start()
    assert assistant.ask("a spider has how many legs", turn).answer is None
    assert turn.said == []


def test_a_hand_written_skill_is_asked_again_without_the_politeness(start_assistant, user_skills):
    write_skill(user_skills, "owl", 'return utt == "what is an owl" and (utt, Level.EXACT, "A bird.")')
    ask = start_assistant().ask
    assert ask("hey mycroft, just wondering, um, what is an owl, thanks").answer == "A bird."
    assert ask("what is an awl I mean an owl").answer == "A bird."


def test_a_folder_with_only_a_grammar_adds_wordings(bare, user_skills):
    wording = 'time:"town.time" { "what does the clock say" ("over in" ${"rome":"town"})?; }'
    write_grammar(user_skills / "mine", wording)
    questions = "could you tell me what the clock says over in Leeds\nwhat about Hull\n"
    replies = json_lines(cqd("ask", "--json", "--skills", SKILLS, stdin=questions))
    assert [(each["answer"], each["skill"], each["intent"]) for each in replies] == [
        ("time Leeds", "kitchen", "town.time"),
        ("time Hull", "kitchen", "town.time"),
    ]


def test_a_validated_sentence_has_its_intent_at_once(kitchen):
    labelled = [{"start": 10, "end": 15, "label": "town"}]
    open_validated(Paths.find()).add(
        Example.from_json({"text": "hour over leeds", "intent": "town.time", "entities": labelled}),
        Example.from_json({"text": "what is six times seven then squire", "intent": "sum.product"}),
        Example.from_json({"text": "what time is it in paris", "intent": "unknown"}),
    )
    assert kitchen.ask("Hour over Leeds?").answer == "time Leeds"
    assert kitchen.ask("what is six times seven then squire").answer == "42"
    assert kitchen.ask("what time is it in Paris").answer is None


def test_a_long_conversation_keeps_only_its_end(kitchen):
    kitchen.ask("what is two times three")
    first = weakref.ref(kitchen.skills.stage.exchange)
    for _ in range(4):
        kitchen.ask("what is that times two")
    assert first() is None
