"""What the tools tell the author of a GrammarSkill."""

import re
import textwrap

import pytest

from cqd.authoring.check import Trial, check
from cqd.cli.explain import explain, offers
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import load_settings
from support.process import cqd, json_lines
from support.skills import HEADER, notes

pytestmark = pytest.mark.usefixtures("bare")

GRAMMAR = """
ask:"lamp.ask" { "is the" ${room} "lamp" ("on" state="on" | "off" state="off"); }
dim:"lamp.dim" { "dim the" ${room} "lamp to" ${("five" | "ten"):"number"}; }
room:"room" { "hall"; "attic"; }
"""
BODY = """
@slot("room")
def room(self, words):
    return words if words in ("hall", "attic") else None

@answers("lamp.ask")
def ask(self, room, state):
    return Answer("Yes.")

@acts("lamp.dim")
def dim(self, room, number):
    note("dimmed")
    return Answer("Dimmed.")
"""


@pytest.fixture
def write(user_skills):
    def write_skill(grammar=GRAMMAR, body=BODY, name="lamp"):
        folder = user_skills / name
        (folder / "grammar").mkdir(parents=True)
        (folder / "grammar/it.grammar").write_text(grammar)
        if body:
            top = f"{HEADER}from cqd.skill import Answer, GrammarSkill, acts, answers, slot\n"
            skill = f"class Lamp(GrammarSkill):{textwrap.indent(body, '    ')}"
            (folder / "__init__.py").write_text(f"{top}{skill}\ndef create_skill():\n    return Lamp()\n")
        return folder

    return write_skill


def checked(folder, *questions):
    paths = Paths.find()
    return check(str(folder), load_settings(paths.settings, paths), paths, [], Trial(40, 0, questions))


def line_of(message):
    """The text of the line that a message points at."""
    path, number = re.match(r"(.+?):(\d+): ", message).groups()
    with open(path) as file:  # noqa: PTH123
        return file.readlines()[int(number) - 1].strip()


def test_a_sound_skill_wins_and_no_action_runs(write, private_folders):
    folder = write()
    other = write('fan:"fan.on" { "start the fan"; }', '\n@acts("fan.on")\ndef on(self): note("on")\n', "fan")
    report = checked(folder, "start the fan", "set the time to five pm")
    assert (report.mistakes, report.errors, report.won) == ([], [], 8)
    assert [loss.winner for loss in report.lost] == ["fan", "cqd"]
    assert notes(folder) == notes(other) == [] and "were not run" in report.notes[0]
    assert not list(private_folders.rglob("clock.json"))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ('("lamp.ask")', '("lamp.aks")', "@answers", 'which no grammar has; did you mean "lamp.ask"?'),
        ('@acts("lamp.dim")', "", "dim:", 'no skill has a method for the intent "lamp.dim"'),
        (
            "room, state",
            "room",
            "ask:",
            'no parameter takes the slot "state" of lamp.ask; its methods: ask(room)',
        ),
        (
            "room, number",
            "room, number, speed",
            "@acts",
            "dim() needs speed, which no slot of lamp.dim fills",
        ),
        ('("room")', '("rooms")', "@slot", 'resolves "rooms", which labels no slot of its intents; did you'),
    ],
)
def test_a_mistake_is_named_with_its_line(write, right, wrong, line, message):
    report = checked(write(body=BODY.replace(right, wrong)))
    assert message in report.mistakes[0] and line_of(report.mistakes[0]).startswith(line)
    assert "mistakes" in report.faults and "parser" not in str(report)


def test_a_sample_that_does_not_match_back(write):
    report = checked(write(GRAMMAR.replace('"ten"', '"nothing"')))
    [mistake] = report.mistakes
    assert 'lamp to nothing" is a sample of lamp.dim, but does not match it' in mistake


def test_why_a_sample_was_lost_and_a_missing_dialog(write):
    grammar = GRAMMAR.replace('"attic";', '"shed";').replace('"off" state="off"', '"lit"')
    report = checked(write(grammar, BODY.replace('"Dimmed."', 'self.render("dimmed")')))
    whys = {loss.question: loss.why for loss in report.lost}
    assert whys["is the hall lamp lit"] == "ask() needs state, which this wording lacks"
    assert whys["is the shed lamp on"].startswith('a resolver refused "shed"')
    assert list(report.missing_dialogs) == ["dimmed"]


def test_a_folder_of_wordings(write):
    write()
    good = write('a:"lamp.ask" { "any light in the" ${"hall":"room"} state="on"; }', None, "good")
    report = checked(good)
    assert (report.faults, report.won, report.samples) == ([], 1, 1)
    bad = write('a:"lamp.ask" { "glow" ${"hall":"place"}; }\nb:"lamp.dimm" { "darker"; }', None, "bad")
    report = checked(bad)
    assert 'the slot "place"' in report.mistakes[0] and 'did you mean "lamp.dim"' in report.mistakes[1]
    assert report.won == 0
    states = {row["skill"]: row["state"] for row in json_lines(cqd("skill", "list", "--json"))}
    assert states["good"] == "wordings"


def test_an_annotation_that_cannot_be_resolved(write):
    with pytest.raises(InputError, match=r"annotation of ask\(\).*'Room' is not defined") as raised:
        checked(write(body=BODY.replace("room, state", 'room: "Room", state')))
    assert line_of(str(raised.value)).startswith("@answers") and "\n" not in str(raised.value)


def test_a_method_that_returns_a_string(write, start_assistant):
    write(body=BODY.replace('Answer("Yes.")', '"Yes."'))
    [candidate] = start_assistant().ask("is the hall lamp on").candidates
    assert candidate.error.endswith("ask() returned str, not Answer(text) or None")
    assert line_of(candidate.error).startswith("@answers")


def test_explain_shows_what_won_or_what_was_offered(write, start_assistant):
    write()
    assistant = start_assistant()

    def shown(question):
        result = assistant.ask(question)
        return " ".join(explain(result, offers(result, assistant)).split())

    assert 'intent lamp.ask slot room "hall" slot state = on' in shown("is the hall lamp on")
    assert 'lamp.dim(room "shed", number "six" = 6): a resolver refused "shed"' in shown(
        "dim the shed lamp to six"
    )
    assert "offered nothing" in shown("feed the cat")
