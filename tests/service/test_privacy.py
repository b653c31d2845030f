"""What a household relies on: the microphone goes off, and secrets stay out of files that others can read."""

import json
import os
import sqlite3
import stat
from contextlib import closing
from dataclasses import asdict, replace
from types import SimpleNamespace

import pytest
import soundfile

from cqd.answering.assistant import Assistant
from cqd.answering.commands import BEFORE_A_REPLY
from cqd.answering.masked import check_masked
from cqd.conversation.utterance import Transcript
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import load_settings
from cqd.store.entry import Entry, Record
from cqd.store.preferences import Preferences
from cqd.store.questions import LOG_FILE, QuestionLog
from support.process import Running, cqd, json_lines
from support.skills import write_skill

pytestmark = pytest.mark.usefixtures("bare")


@pytest.fixture
def notebook(user_skills, bare):
    """A skill in the place of the bundled notes, and one that builds on the previous answer."""
    config = bare()
    config.write_text(config.read_text().replace('"notes", ', ""))
    write_skill(user_skills, "notes", "return 'gate' in utt and (utt, Level.EXACT, 'The code is 4821.')")
    write_skill(user_skills, "owl", "return 'owl' in utt and (utt, Level.EXACT, 'Hoot.')")
    double = "return 'double' in utt and (utt, Level.EXACT, f'Twice {self.previous.answer[-5:-1]} is 9642.')"
    write_skill(user_skills, "double", double)


def open_assistant():
    paths = Paths.find()
    return closing(Assistant(load_settings(None, paths), paths))


def log_files():
    return sorted(Paths.find().state.glob(f"*{LOG_FILE}*"))


def stored_bytes():
    return b"".join(path.read_bytes() for path in log_files())


def logged():
    return [(row["question"], row["answer"]) for row in json_lines(cqd("log", "--json"))]


def is_muted():
    return json_lines(cqd("ctl", "--json", "status"))[0]["muted"]


@pytest.mark.parametrize(
    "words",
    [
        "Stop listening.",
        "hey mycroft, please stop listening to us",
        "mute the microphone",
        "can you turn off your mic",
        "switch the microphone off for a while",
        "mic off",
        "don’t listen",
        "do not listen to me any more",
        "stop eavesdropping",
        "stop recording",
        "go deaf",
        "mute yourself",
    ],
)
def test_wordings_that_mute_even_before_a_reply(start_assistant, words):
    assistant = start_assistant()
    command = assistant.commands.propose(assistant.understand(words).as_said)
    assert command.meaning.intent == "command.mute"
    assert command.meaning.intent in BEFORE_A_REPLY


@pytest.mark.parametrize("words", ["don't stop listening", "define mute", "stop listening to the radio"])
def test_wordings_that_do_not_mute(start_assistant, words):
    assert start_assistant().ask(words).answer is None


def test_a_mute_outlasts_a_restart_and_the_button_ends_it(emulator):
    with Running("--simulate", "--port", emulator.port) as daemon:
        assert daemon.ask("stop listening")["answer"].endswith("muted. To unmute it, press the button.")
    with Running("--simulate", "--port", emulator.port) as daemon:
        daemon.ask("what is the volume")
        assert is_muted()
        emulator.press(300)
        daemon.until("idle")
        assert not is_muted()
        assert daemon.ask("repeat that")["answer"] == "The microphone is on."


def test_a_mute_ends_the_wait_for_a_reply_and_names_ctl_where_there_is_no_button(
    start_assistant, user_skills, tmp_path
):
    (user_skills / "quiz").mkdir(parents=True)
    (user_skills / "quiz/__init__.py").write_text(
        "from mycroft import FallbackSkill\n"
        "class Quiz(FallbackSkill):\n"
        "    def initialize(self): self.register_fallback(self.quiz, 50)\n"
        "    def quiz(self, message): return self.get_response('Which one?') or True\n"
        "def create_skill(): return Quiz()\n"
    )
    preferences = Preferences(tmp_path / "preferences.json")
    assistant = start_assistant(preferences=preferences)
    assistant.ask("quiz me")
    assert assistant.skills.awaiting_reply()
    assert assistant.ask("stop listening").answer.endswith("To unmute it, run cqd ctl unmute.")
    assert preferences.muted
    assert not assistant.skills.awaiting_reply()


def test_cqd_ask_does_not_claim_to_have_muted_the_device(start_assistant):
    assert "To mute the device's microphone" in start_assistant().ask("stop listening").answer


def test_a_notes_answer_and_unclear_speech_are_never_stored(notebook):
    private = ["the gate", "repeat that", "how do you know", "say that again", "double it", "repeat that"]
    with open_assistant() as assistant:
        for question in [*private, "is the gate 4821", "volume 3", "an owl", "repeat that"]:
            assistant.ask(question)
        mumble = SimpleNamespace(transcripts=lambda: iter([Transcript("overheard gossip", unclear=True)]))
        assistant.hear(mumble, assistant.new_turn())
        assistant.question_log.close(60)
    assert logged() == [
        *((question, "***") for question in [*private, "is the gate ***"]),
        ("volume 3", "Volume 3."),
        ("an owl", "Hoot."),
        ("repeat that", "Hoot."),
    ]
    assert b"code is" not in stored_bytes()


def test_what_the_first_release_stored_is_scrubbed():
    path = Paths.find().state / LOG_FILE
    questions = QuestionLog(path)
    questions.record(Entry("overheard gossip"))
    questions.close(60)
    rows = [
        ("say that again", "An expired sesame.", "cqd"),
        *[("the gate", "Open sesame.", "notes"), ("repeat that", "Open sesame.", "cqd")] * 100,
        ("backwards", "Open sesame is emases nepo.", "mirror"),
        ("an owl", "Hoot.", "owl"),
        ("repeat that", "Hoot.", "cqd"),
        ("a riddle", None, None),
    ]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DROP TABLE scrubbed")
        for row in rows:
            record = Record("2026-03-14T15:09:00", *row, None, 1.0, "unknown", 0.0, [], None)
            db.execute("INSERT INTO questions VALUES (NULL, 0, 1, ?)", [json.dumps(asdict(record))])
    with open_assistant():
        assert b"sesame" not in stored_bytes()
        assert b"gossip" not in stored_bytes()
    assert logged() == [(row[0], "***") for row in rows[:-3]] + [row[:2] for row in rows[-3:]]


def test_turning_the_log_off_erases_it_at_a_reload_and_at_a_start(bare):
    with open_assistant() as assistant:
        assistant.ask("something personal")
        settings = assistant.plan.settings
        assistant.adopt(assistant.prepare(replace(settings, log=replace(settings.log, enabled=False))), [])
        assistant.ask("something else")
    assert log_files() == []
    cqd("ask", "something personal")
    (Paths.find().state / f"{LOG_FILE}.damaged-1").write_text("something older")
    assert len(log_files()) == 3
    bare(more="[log]\nenabled = false")
    cqd("ask", "something else")
    assert log_files() == []


def test_a_masked_name_that_means_nothing_is_an_error(bare, warm):
    config = bare(more='[log]\nmasked = ["Number", "nubmer"]')
    done = cqd("ask", "anything")
    assert done.returncode == 2
    for part in (f"{config}:6", '"nubmer"', "did you mean number?", "date, datetime"):
        assert part in done.stderr


def test_the_types_roles_and_labels_of_a_disabled_skill_may_be_masked(user_skills, tmp_path, warm):
    folder = write_skill(user_skills, "trips")
    (folder / "grammar").mkdir()
    grammar = 'trip:"trip" { "leave" ${start}; }\nstart:"harbour:from" { "dover"; "hull"; }'
    (folder / "grammar/trips.grammar").write_text(grammar)
    config, paths = tmp_path / "cqd.toml", Paths.find()
    config.write_text(
        '[skills]\ndisabled = ["trips"]\n[log]\nmasked = ["Harbour", "from", "harbour:from", "x"]'
    )
    with pytest.raises(InputError, match='has "x"'):
        check_masked(load_settings(config, paths), config, paths, [])


def test_every_name_that_the_first_release_could_mask_is_still_valid(tmp_path, warm):
    names = "attribute date datetime duration event holiday number ordinal place quantity subject time word"
    config, paths = tmp_path / "cqd.toml", Paths.find()
    config.write_text(f"[log]\nmasked = {json.dumps([*names.split(), 'city:from'])}")
    assert check_masked(load_settings(config, paths), config, paths, []) is None


def test_expired_questions_are_erased_when_the_log_is_opened():
    path = Paths.find().state / LOG_FILE
    questions = QuestionLog(path)
    questions.record(Entry("an old question"))
    questions.close(60)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE clock SET elapsed = 8 * 86400")
    with open_assistant():
        assert b"an old question" not in stored_bytes()


def open_to(bits, *folders):
    paths = [path for folder in folders for path in (folder, *folder.rglob("*"))]
    return [path for path in paths if path.stat().st_mode & bits and not path.is_socket()]


def test_all_that_a_run_writes_or_finds_is_closed_to_other_users(tmp_path):
    action = "subprocess.run(['touch', 'child'], cwd=self.file_system.path)"
    folder = write_skill(tmp_path / "skills", "greeter")
    (folder / "__init__.py").write_text(
        "import subprocess\n"
        "from mycroft import MycroftSkill\n"
        "class Greeter(MycroftSkill):\n"
        f"    def initialize(self): self.settings['pin'] = 4821; {action}\n"
        "def create_skill(): return Greeter()\n"
    )
    (folder / "grammar").mkdir()
    (folder / "grammar/greeter.grammar").write_text('greeting:"greet" { "good" ("morning" | "evening"); }')
    paths = Paths.find()
    old = paths.cache / "old/phrases.json"
    old.parent.mkdir(parents=True)
    old.write_text("[]")
    for path in (old, old.parent, paths.cache):
        path.chmod(0o755)
    options = ("--skills", tmp_path / "skills")
    assert cqd("validate", *options, "good day", "greet", umask=0).returncode == 0
    assert cqd("--simulate", *options, stdin="volume 3\ngood morning\n", umask=0).returncode == 0
    soundfile.write(tmp_path / "silence.wav", [0.0] * 16000, 16000)
    assert cqd("ask", *options, "--audio", tmp_path / "silence.wav", umask=0).returncode == 0
    assert list(paths.cache.glob("*sphinx*/*"))
    folders = (paths.data, paths.state, paths.cache, paths.runtime)
    written = {path.name for folder in folders for path in folder.rglob("*")}
    assert written >= {"preferences.json", LOG_FILE, "validated.sqlite", "settings.json", "child", "parser"}
    assert open_to(0o077, *folders) == []


def test_a_services_folders_stay_open_to_its_group(tmp_path):
    state = tmp_path / "cqd"
    state.mkdir()
    state.chmod(0o2770)
    environment = os.environ | {"STATE_DIRECTORY": str(state)}
    assert cqd("--simulate", stdin="volume 3\n", env=environment).returncode == 0
    assert open_to(0o007, state) == []
    assert {stat.S_IMODE((state / name).stat().st_mode) for name in (LOG_FILE, "preferences.json")} == {0o660}


def test_a_second_daemon_is_refused_until_the_first_has_gone(tmp_path):
    with Running("--simulate") as daemon:
        daemon.ask("stop listening")
        elsewhere = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
        second = cqd("--simulate", "--audio-out", tmp_path / "out.wav", stdin="volume 3\n", env=elsewhere)
        assert (second.returncode, list(tmp_path.iterdir())) == (2, [])
        assert "another cqd is already running" in second.stderr
        assert cqd("ask", "volume 3").stdout == "Volume 3.\n"
        assert is_muted()
    assert cqd("--simulate", stdin="what is the volume\n").stdout.endswith("The volume is 8 out of 10.\n")
