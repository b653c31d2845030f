import json

import pytest

from cqd.hosting.turn import Silence
from support.skills import notes

COUNT = 'self.settings["n"] = self.settings.get("n", 0) + 1; self.speak(self.settings["n"])'
SHOW = 'self.speak([self.settings.get(key) for key in "ab"])'


@pytest.fixture
def file(private_folders):
    path = private_folders / "data/cqd/skill-data/doer/settings.json"
    path.parent.mkdir(parents=True)
    return path


def test_a_change_is_on_disk_when_the_answer_returns(start_assistant, doing, file):
    doing(COUNT + '; assert "__cqd__" not in self.settings')
    assert start_assistant().ask("go").answer == "1"
    saved = json.loads(file.read_text())
    assert (saved["n"], saved["__cqd__"]["version"]) == (1, 1)
    assert start_assistant().ask("go").answer == "2"


def test_nothing_is_written_when_nothing_changed(start_assistant, doing, file):
    doing('self.settings["a"] = (1, {2: 3})')
    start_assistant().ask("go")
    before = file.stat()
    assistant = start_assistant()
    assistant.ask("go")
    assistant.close()
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize("place", ["config/mycroft/skills/doer", "data/cqd/skills/doer"])
def test_mycrofts_files_are_read_and_never_written(start_assistant, doing, private_folders, place):
    doing(SHOW + '; self.settings["b"] = "mine"')
    old = private_folders / place / "settings.json"
    old.parent.mkdir(parents=True, exist_ok=True)
    old.write_text('{"a": 1, "b": 2}', "utf-16")
    assert start_assistant().ask("go").answer == "[1, 2]"
    assert old.read_text("utf-16") == '{"a": 1, "b": 2}'
    old.write_text('{"a": 7, "b": 2}')
    assert start_assistant().ask("go").answer == "[7, 'mine']"


def test_an_outside_change_calls_back(start_assistant, doing, file):
    folder = doing(SHOW, 'def initialize(self): self.settings_change_callback = lambda: note("changed")')
    ask = start_assistant().ask
    assert (ask("go").answer, notes(folder)) == ("[None, None]", [])
    file.write_text('{"a": "edited"}')
    assert (ask("go").answer, ask("go").answer, notes(folder)) == (*["['edited', None]"] * 2, ["changed"])


@pytest.mark.parametrize("damage", [b'{"n": 5,', b"[5]", b"\0" * 9, b"[" * 100_000], ids=len)
def test_a_damaged_file_is_set_aside(start_assistant, doing, file, damage, caplog):
    doing(COUNT)
    file.write_bytes(damage)
    assert start_assistant().ask("go").answer == "1"
    assert file.with_name("settings.json.damaged-1").read_bytes() == damage
    assert "settings.json.damaged-1" in caplog.text


def test_a_newer_format_is_not_overwritten(start_assistant, doing, file):
    doing(COUNT)
    file.write_text(text := '{"n": 5, "__cqd__": {"version": 2}}')
    assert (start_assistant().ask("go").answer, file.read_text()) == ("6", text)


def test_a_disk_that_takes_no_writes(start_assistant, doing, private_folders, caplog):
    doing(COUNT + "; self.file_system.exists('x')")
    # Unlike a permission, this stops root too.
    (private_folders / "data/cqd/skill-data").touch()
    ask = start_assistant().ask
    assert [ask("go").answer for _ in range(3)] == ["1", "2", "3"]
    assert caplog.text.count("cannot save it") == 1


def test_one_unsavable_value_does_not_lose_the_rest(start_assistant, doing, file, caplog):
    doing('self.settings = {"bad": object(), "good": 1}')
    start_assistant().ask("go")
    assert json.loads(file.read_text())["good"] == 1
    assert "'bad' cannot be saved" in caplog.text


def test_the_introduction_is_said_once_ever(start_assistant, write):
    said = []

    class Outlet(Silence):
        def say(self, turn, speech):
            said.append(speech.text)

    write("new", 'def get_intro_message(self): return "Hello."')
    start_assistant(outlet=Outlet())
    start_assistant(outlet=Outlet())
    assert said == ["Hello."]
