"""What commit 5d7b8f7 stored opens whole. write_files.py had that commit write the files in 5d7b8f7/."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from cqd.answering.assistant import Assistant
from cqd.paths import Paths
from cqd.settings import load_settings
from cqd.store.preferences import Preferences
from cqd.system.clock import Trust, WallClock
from support.process import cqd

HERE = Path(__file__).parent
OLD = HERE / "5d7b8f7"
NOW = datetime(2026, 3, 14, 15, 9)
SENTENCES = [line.split("\t") for line in (HERE / "sentences.tsv").read_text().splitlines()]


@pytest.fixture
def paths(private_folders):
    shutil.copytree(OLD, private_folders, dirs_exist_ok=True)
    yield Paths.find()
    assert not list(private_folders.rglob("*.damaged-*"))


def stored(file, query):
    with closing(sqlite3.connect(f"{(OLD / file).as_uri()}?immutable=1", uri=True)) as database:
        return [json.loads(row) for (row,) in database.execute(query)]


def printed(*words):
    done = cqd(*words, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_every_setting_keeps_its_value(paths):
    settings = load_settings(None, paths)
    written = tomllib.loads(paths.settings.read_text())
    del written["version"]

    def as_written(value):
        if isinstance(value, tuple):
            return [as_written(each) for each in value]
        return str(value).removeprefix(f"{paths.config}/") if isinstance(value, Path) else value

    for section, values in written.items():
        assert {key: as_written(getattr(getattr(settings, section), key)) for key in values} == values


def test_preferences_hold_and_outlast_a_new_one(paths):
    Preferences(paths.state / "preferences.json").set(pace=0.85)
    preferences = Preferences(paths.state / "preferences.json")
    assert (preferences.volume, preferences.muted, preferences.eye_colour("#ff8800")) == (3, True, "green")


def test_a_clock_set_by_hand_runs_on(paths):
    zone = ZoneInfo("America/Chicago")
    a_minute_later = {"probe": lambda: Trust.NONE, "uptime": lambda: 160.0, "boot_id": lambda: "one-boot"}
    clock = WallClock(zone, paths.state / "clock.json", **a_minute_later)
    assert clock.now() == datetime(2026, 3, 14, 15, 10, tzinfo=zone)


def test_the_log_keeps_all_but_the_answers_from_notes(paths):
    records = stored("state/cqd/questions.sqlite", "SELECT record FROM questions ORDER BY id")
    assert len(records) > len(SENTENCES)
    for old, new in zip(records, printed("log", "-n", "1000"), strict=True):
        if old["skill"] == "notes":  # These are erased on purpose: see CHANGELOG.md.
            old["answer"] = "***"
        assert {key: new[key] for key in old} == old


def test_validated_sentences_keep_their_intents_and_labels(paths):
    examples = stored("data/cqd/validated.sqlite", "SELECT example FROM sentences ORDER BY rowid")
    assert printed("validate", "--list") == examples


def test_validated_sentences_still_get_their_answers(paths, warm):
    # Given to a running cqd, they take effect at once. At a start they would cost a whole training.
    validated = paths.data / "validated.sqlite"
    aside = validated.rename(paths.data / "aside")
    examples = stored("data/cqd/validated.sqlite", "SELECT example FROM sentences ORDER BY rowid")
    wrong = []
    with closing(Assistant(load_settings(None, paths), paths, now=NOW)) as assistant:
        assistant.ask("tell the aardvark about it")
        aside.rename(validated)
        for example, (_, _, words) in zip(examples, SENTENCES, strict=True):
            answer = assistant.ask(example["text"]).answer
            if not (answer is None if words == "-" else words in (answer or "")):
                wrong.append((example["text"], answer))
    assert not wrong, "\n".join(map(str, wrong))


def test_a_skills_settings_are_read_and_kept(paths, start_assistant):
    (paths.data / "validated.sqlite").unlink()
    assistant = start_assistant()
    assert assistant.ask("count my visit").answer == "1 before this one."
    assistant.close()
    saved = json.loads((paths.data / "skill-data/visits/settings.json").read_text())
    assert (saved["visits"], saved["guests"]) == (2, {"names": ["Zoë"], "welcome": True})
