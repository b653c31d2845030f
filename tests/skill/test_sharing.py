"""Actions beside another process, another skill and a failing disk."""

import errno
import json
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from cqd.skill.changes import reverted
from cqd.skill.reply import choice
from support.skills import write_skill

CHORES = Path(__file__).parent / "chores"
LIST = "what is on the list"


@pytest.fixture
def start(start_assistant):
    return lambda: start_assistant(skill_dirs=[CHORES])


def test_an_open_question_keeps_no_other_process_waiting_and_undo_spares_its_item(start):
    one, other = start(), start()
    one.ask("add something to the list")
    assert other.ask("add eggs to the list").answer == "Added eggs."
    one.ask("milk")
    other.ask("add ham to the list")
    assert one.ask(LIST).answer == "eggs, milk, ham"
    one.ask("undo that")
    assert other.ask(LIST).answer == "eggs, ham"


def test_a_full_disk_refuses_a_correction_and_keeps_what_it_corrected(start, monkeypatch):
    def write(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    assistant = start()
    assistant.ask("add milk to the list")
    monkeypatch.setattr("cqd.skill.saved.write_atomic", write)
    result = assistant.ask("no, I said eggs")
    assert (result.answer, result.said) == (None, ("I couldn't save that: the disk is full.",))
    assert assistant.ask(LIST).answer == "milk"


def test_a_refusal_gives_way_to_the_last_fallback(start, user_skills):
    route = 'self._cqd.add_route(Route(99, lambda utt: self.speak("Sunny.") or True))'
    write_skill(user_skills, "sky", initialize=route)
    assert start().ask("what is the weather").said == ("Sunny.",)


def test_a_refusal_does_not_cut_a_slower_skill_short(start, user_skills):
    write_skill(user_skills, "sky", 'time.sleep(0.4)\nreturn utt, Level.GENERAL, "Sunny."')
    assert start().ask("what is the weather").answer == "Sunny."


def test_a_skill_with_no_examples_or_topic_gives_a_sample(start_assistant, user_skills):
    code = shutil.copytree(CHORES, user_skills / "secret_id") / "__init__.py"
    code.write_text(code.read_text().replace("cqd_examples", "unused"))
    assistant = start_assistant()
    answer = assistant.ask("what can you do").answer
    assert answer.startswith('You can say "')
    assert "secret" not in answer
    assert assistant.ask(answer.split('"')[1]).said != ("Sorry, I don't know.",)


def test_cqd_ask_exits_with_a_question_open(bare):
    command = [sys.executable, "-m", "cqd", "ask", "--json", "--config", bare(60), "--skills", CHORES]
    done = subprocess.run([*command, "set a timer"], capture_output=True, text=True, timeout=120, check=True)
    result = json.loads(done.stdout)
    assert (result["answer"], result["intent"], done.stderr) == ("For how long?", "chores.timer", "")


@pytest.mark.parametrize(
    ("before", "after", "current", "expected"),
    [
        ({}, {"a": [1]}, {"a": [1, 2]}, {"a": [2]}),
        ({"a": [1, 2]}, {}, {"a": [3]}, {"a": [1, 2, 3]}),
        ({"a": [1]}, {"a": []}, {"a": [1]}, {"a": [1]}),
        ({"a": 1}, {"a": 2}, {"a": 3, "b": 4}, {"a": 3, "b": 4}),
    ],
)
def test_an_undo_keeps_what_has_changed_since(before, after, current, expected):
    assert reverted(current, before, after) == expected


@pytest.mark.parametrize(
    ("reply", "place"),
    [
        ("the ten minute one", 0),
        ("thirty seconds", 1),
        ("the second one", 1),
        ("the last one", 2),
        ("both", 2),
        ("the twenty minute timer", None),
        ("not the ten minute one", None),
        ("the timer", None),
    ],
)
def test_a_choice_is_never_a_guess(reply, place):
    options = ["the 10 minute timer", "the 30 second timer", "all of them"]
    assert choice(reply, options, datetime(2026, 3, 14)) == (None if place is None else options[place])
