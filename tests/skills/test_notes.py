import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd_skills.notes.matching import Index
from cqd_skills.notes.notebook import read_notes

MANUAL = (Path(__file__).parents[2] / "docs/living/notes-and-calendars.md").read_text()
NOTES = re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1]
KEY = "Under the blue flowerpot."


def answer(question, text=NOTES):
    found = Index(read_notes(text).notes).find(question)
    return found and found[0].answer


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("where is the spare key", KEY),
        ("where do we keep our spare keys", KEY),
        ("wheres the sapre key", KEY),
        ("where did we hide the spare key", KEY),
        ("what's the wi-fi password", "It is otter 42 lantern."),
        ("what is the password for the wifi", "It is otter 42 lantern."),
        ("what day do the bins go out", "Tuesday night."),
        ("when is bin day", "Tuesday night."),
        ("what is the code for locker twelve", "4471"),
        ("what is the code for locker 13", None),
        ("where is the spare car key", None),
        ("where is the key", KEY),
        ("where is bob's spare key", None),
        ("who has the spare key", None),
        ("what is a spare key", None),
        ("where is the spare key not", None),
    ],
)
def test_matching(question, expected):
    assert answer(question) == expected


@pytest.fixture
def ask(bundled, tmp_path):
    more = "Garage code: 0419\nDose for Michael: 5 ml\nMorning dose: 3 ml\nThe dog is allowed to eat carrots."
    (tmp_path / "mine.txt").write_text(f"{NOTES}\n{more}")
    return bundled('[knowledge]\nnotes = "mine.txt"')


def test_everyday_speech(ask):
    for question in (
        "Hey, can you tell me where we keep our spare keys?",
        "do you know where the spare key is",
        "I can't find the spare key. Where is it?",
        "um, where's the, where's the spare key real quick",
        "where's the spare key gone",
        "what do my notes say about the spare key",
    ):
        assert (ask(question).answer or "").endswith(KEY), question


def test_words_that_change_the_question_are_not_dropped(ask):
    for question in (
        "what's the dose for Michael, I mean Michaela",
        "what is the dog not allowed to eat",
        "what is the dose for Alexa",
        "evening dose",
    ):
        assert ask(question).skill != "notes", question


def test_follow_ups_and_corrections(ask):
    assert ask("what's the wifi password").answer == "It is otter 42 lantern."
    assert ask("and the garage code").answer == "0419"
    assert ask("what is that times two").answer is None
    for follow_up in ("no, Michaela", "I said Michaela", "and for Michaela", "what about me"):
        assert ask("what's the dose for Michael").answer == "5 ml"
        assert ask(follow_up).skill != "notes", follow_up


def test_a_verb_is_not_a_thing():
    assert answer("where is the park", "Where did I park?\nLevel 3.") is None


@pytest.mark.parametrize("text", ["A. Smith", "1. Unplug it.\n2. Wait."])
def test_initials_and_step_numbers_stay(text):
    assert answer("what now", f"What now?\n{text}") == text.replace("\n", " ")


def test_similar_names_are_different_people():
    assert answer("when is maria's birthday", "When is Marie's birthday?\nIn May.") is None


@pytest.mark.parametrize(
    "layout",
    [
        "Where is the spare key? {}",
        "  WHERE  IS THE SPARE KEY ? \n\t{}  ",
        "where is the spare key\n{}",
        "Where is the spare key?\n\n{}",
        "Q: Where is the spare key\nA: {}",
        "Q: Where is the spare key? A: {}",
        "Q. Where is the spare key\nA. {}",
        "**Where is the spare key?**\n{}",
        "## Where is the spare key?\n{}",
        '"Where is the spare key?","{}"',
        "- Where is the spare key?\n  - {}",
        "1. Where is the spare key? - {}",
        "where is the spare key = {}",
        "where is the spare key | {}",
        "where is the spare key\t{}",
        "spare key: {}",
        "\x1b[31mWhere is the spare key?\x1b[0m {}",
        "My notes\n========\n\nWhere\u00a0is the spare key?\nUnder the blue\nflowerpot.",
        "Who is the vet?\nAnn.\nWhere is the spare key?\n{}\nWho is the plumber?\nJo.",
    ],
)
def test_layouts(layout):
    assert answer("where is the spare key", layout.format(KEY)) == KEY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(bundled, tmp_path, encoding):
    (tmp_path / "mine.txt").write_bytes(
        "Where’s the café?\r\nBy the {old} (red|blue) gate.\r\n".encode(encoding)
    )
    result = bundled('[knowledge]\nnotes = "mine.txt"')("where is the cafe")
    assert (result.answer, result.mouth) == ("By the {old} (red|blue) gate.", "By the {old} (red|blue) gate")


def test_the_default_file_is_reread_on_change(bundled, private_folders, caplog):
    ask = bundled()
    assert ask("where is the spare key").answer is None
    file = private_folders / "config/cqd/notes.txt"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(NOTES)
    assert ask("where is the spare key").answer == KEY
    assert ask("how many notes do i have").mouth == "4"
    file.write_text(NOTES.replace("blue", "green"))
    assert "green" in ask("where is the spare key").answer
    file.unlink()
    assert ask("where is the spare key").answer is None
    assert not [record for record in caplog.records if record.name == "skill.notes"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"PK\x03\x04\x00\x81" * 9, "not text"),
        (b"{\\rtf1 hello}", "rich text"),
        (b"\nWho is the vet?\n", "mine.txt:2: no answer"),
    ],
)
def test_a_fault_is_logged_once(bundled, tmp_path, caplog, content, cause):
    if content:
        (tmp_path / "mine.txt").write_bytes(content)
    ask = bundled('[knowledge]\nnotes = "mine.txt"')
    assert ask("who is the vet").answer is None
    assert ask("6 times 7").mouth == "42"
    (message,) = [record.getMessage() for record in caplog.records if record.name == "skill.notes"]
    assert "mine.txt" in message and cause in message


@given(st.text(alphabet="qaQ:?=|-#1. \t\n\x1bé", max_size=60))
def test_any_text_gives_whole_printable_notes(text):
    notes = read_notes(text).notes
    Index(notes).find(text)
    assert all(note.answer and note.answer.isprintable() for note in notes)
