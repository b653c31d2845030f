import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cqd.authoring.scaffold import create
from support.skills import write_skill

DOCS = Path(__file__).parents[2] / "docs"
RELEASED = Path(__file__).with_name("released")

AUTHORS_TESTS = """
import pytest

def test_the_faceplate_and_a_follow_up(ask):
    reply = ask("hello")
    assert (reply.answer, reply.skill, reply.level) == ("UTC, after None", "old-style", "EXACT")
    assert reply.said == ["UTC, after None", "And more."]
    assert (reply.faceplate.text, reply.faceplate.eyes_colour) == ("Cafe", (255, 0, 0))
    assert reply.mouth == "Café" and "eyes.blink=b" in reply.lines
    reply = ask("what time is it")
    assert (reply.answer, reply.faceplate.text) == (None, None)
    assert reply.faceplate.eyes_colour != (255, 0, 0) and "eyes.blink=b" not in reply.lines
    assert ask("hello").answer == "UTC, after hello"

@pytest.mark.cqd(now="2031-05-06T07:00:00", settings="[location]\\ntimezone = 'Asia/Tokyo'")
def test_the_mark(ask):
    assert ask("hello").answer == "Asia/Tokyo, after None"
    assert ask("year").answer == "2031"

def test_a_crash_is_no_decline(ask):
    assert ask("crash").answer is None

def test_a_crash_in_the_action(ask):
    ask("hello late")

@pytest.mark.cqd(skill="../../broken")
def test_a_broken_skill(ask):
    pass
"""
MATCH = """
assert utt != "crash", "in the match"
if utt == "year":
    return utt, Level.EXACT, str(self.now().year)
if "hello" in utt:
    return utt, Level.EXACT, f"{self.now().tzinfo}, after {self.previous and self.previous.question}"
"""
ACTION = """
assert "late" not in utt, "in the action"
self.enclosure.mouth_text("Café")
self.enclosure.eyes_color(255, 0, 0)
self.enclosure.eyes_blink("b")
self.speak("And more.", wait=True)
"""


def run_pytest(folder):
    command = [sys.executable, "-m", "pytest", "-p", "cqd.testing", "-q", "-rA", "--strict-markers"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    outcomes = re.findall(r"^(PASSED|FAILED|ERROR) \S+::(\w+)", done.stdout, re.MULTILINE)
    return {name: outcome for outcome, name in outcomes}, done.stdout + done.stderr


def test_the_fixture(tmp_path, bare, user_skills, private_folders):
    bare(more="[location]\ntimezone = 'Europe/Oslo'")
    write_skill(user_skills, "greedy", "return utt, Level.EXACT, 'Mine.'")
    write_skill(tmp_path, "broken", top="import no_such_module")
    top = "from mycroft.skills.common_query_skill import CommonQuerySkill\nfrom . import helper"
    folder = write_skill(tmp_path, "old-style", MATCH, top=top, action=ACTION)
    (folder / "helper.py").touch()
    (folder / "test").mkdir()
    (folder / "test/__init__.py").touch()
    (folder / "test/test_it.py").write_text(AUTHORS_TESTS)
    before = set(private_folders.rglob("*"))
    outcomes, output = run_pytest(tmp_path)
    assert outcomes == {
        "test_the_faceplate_and_a_follow_up": "PASSED",
        "test_the_mark": "PASSED",
        "test_a_crash_is_no_decline": "FAILED",
        "test_a_crash_in_the_action": "FAILED",
        "test_a_broken_skill": "ERROR",
    }, output
    assert all(cause in output for cause in ("in the match", "in the action", "no_such_module"))
    assert set(private_folders.rglob("*")) == before


@pytest.mark.parametrize(
    ("folder", "tests"), [(DOCS / "examples/legs", 3), (RELEASED / "legs", 2), (RELEASED / "tide_times", 3)]
)
def test_an_example_passes_from_an_empty_cache_and_trains_once(tmp_path, folder, tests):
    shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns(".*"))
    outcomes, output = run_pytest(tmp_path / folder.name)
    assert list(outcomes.values()) == ["PASSED"] * tests, output
    assert len(list(tmp_path.glob("*/.pytest_cache/**/*.model"))) == 1


def test_the_example_that_asks_saves_and_rings(tmp_path):
    shutil.copytree(DOCS / "examples/tea", tmp_path / "tea", ignore=shutil.ignore_patterns(".*"))
    outcomes, output = run_pytest(tmp_path / "tea")
    assert outcomes == {"test_it_asks_once_and_rings": "PASSED"}, output


def test_a_new_skill_passes_its_own_tests(tmp_path):
    folder, _ = create("Tide Times", tmp_path, [])
    outcomes, output = run_pytest(folder)
    assert list(outcomes.values()) == ["PASSED"] * 3, output


def test_a_folder_of_wordings_is_asked_with_the_others(tmp_path):
    (tmp_path / "mine/grammar").mkdir(parents=True)
    (tmp_path / "mine/grammar/mine.grammar").write_text('hush:"command.mute" { "put a sock in it"; }')
    test = 'def test_it(ask):\n    assert ask("please put a sock in it").intent == "command.mute"'
    (tmp_path / "mine/test_mine.py").write_text(test)
    outcomes, output = run_pytest(tmp_path / "mine")
    assert outcomes == {"test_it": "PASSED"}, output


def test_the_tutorial_quotes_its_example():
    page = (DOCS / "writing/tutorial.md").read_text()
    quoted = re.findall(r"\]\(\.\./(examples/[^)]+)\)[^\n]*\n\n```\w*\n(.*?)```", page, re.DOTALL)
    assert len(quoted) == 8
    for path, text in quoted:
        assert text == (DOCS / path).read_text()


def test_the_plugin_is_light():
    code = "import sys, cqd.testing; print(*sorted(name for name in sys.modules if name.startswith('cqd')))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["cqd", "cqd.testing"]
