import json
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest

from cqd.cli.main import run
from cqd.errors import InputError
from cqd.parser import Entity, Example, Reading
from cqd.paths import Paths
from cqd.store.age import DAY, Timestamp
from cqd.store.entry import Entry
from cqd.store.questions import LOG_FILE, QuestionLog
from cqd.store.validated import Validated


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store.sqlite"


def logged(path, *entries, **options):
    questions = QuestionLog(path, **options)
    for entry in entries:
        questions.record(entry)
    questions.close(60)
    return questions


def test_an_idle_store_writes_nothing(path):
    assert logged(path).read() == Validated(path).all() == []
    assert list(path.parent.iterdir()) == []


def test_masking_covers_every_field(path):
    text = "save hunter two as my password"
    reading = Reading(text, "save", entities=(Entity(5, 15, "secret:new", "hunter two"),))
    entries = (
        Entry(text, "Saved Hunter 2.", reading=reading, error="hunter"),
        Entry("again", "Saved Hunter 2."),
    )
    first, second = logged(path, *entries, masked=["Secret"]).read()
    assert (first.question, first.answer, second.answer) == ("save *** as my password", "***", "***")
    assert all(b"hunter" not in each.read_bytes().lower() for each in path.parent.iterdir())


def test_a_masked_value_in_the_answer_alone(path):
    (record,) = logged(path, Entry("what is the pin", "It is 4821."), masked=["number"]).read()
    assert (record.question, record.answer) == ("what is the pin", "It is ***.")


def test_rows_expire_by_time_passed_and_not_by_the_wall_clock(path):
    def ask(text, boot, up, wall):
        questions = logged(path, Entry(text), clock=lambda: Timestamp(boot, up * DAY, wall * DAY))
        return "".join(record.question for record in questions.read())

    assert ask("a", "one", 0, 100) == "a"
    assert ask("b", "one", 0, 130) == "ab"
    assert ask("c", "one", 0, 70) == "abc"
    assert ask("d", "two", 0, 9000) == "abcd"
    assert ask("e", "two", 6.5, 100) == "de"
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM questions").fetchone() == (2,)


def test_a_log_that_cannot_be_written_only_reports_it(path):
    path.write_text("in the way")
    assert not logged(path / "log", Entry("a")).health().ok


def test_a_damaged_file_is_set_aside(path):
    path.write_bytes(b"damaged " * 200)
    Validated(path).add(Example("a", "x"))
    assert Validated(path).all() == [Example("a", "x")]
    assert path.with_name(f"{path.name}.damaged-1").read_bytes() == b"damaged " * 200


def test_a_newer_format_is_left_alone(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer"):
        Validated(path).add(Example("a", "x"))
    assert Validated(path).all() == []
    assert not logged(path, Entry("a")).health().ok
    assert [each.read_bytes() for each in path.parent.iterdir()] == [before]


@pytest.mark.parametrize(("folder", "mode"), [(0o2770, 0o660), (0o755, 0o600)])
def test_files_are_shared_as_their_folder_is(path, folder, mode):
    path.parent.chmod(folder)
    Validated(path).add(Example("a", "x"))
    assert [stat.S_IMODE(each.stat().st_mode) for each in path.parent.iterdir()] == [mode, mode]


def test_another_writers_change_is_seen_at_once(path):
    daemon, command = Validated(path), Validated(path)
    for intent in "xyz":
        assert not daemon.changed()
        command.add(Example("Hello?", intent))
        assert daemon.changed()
        assert daemon.all() == [Example("Hello?", intent)]
    assert command.remove("hello")
    assert daemon.changed()


def test_a_kill_loses_nothing_acknowledged(path):
    writer = (
        "import sys, pathlib\nfrom cqd.parser import Example\nfrom cqd.store.validated import Validated\n"
        "for i in range(10**6):\n"
        "    Validated(pathlib.Path(sys.argv[1])).add(Example(f'{sys.argv[2]}-{i}', 'x'))\n"
        "    print(f'{sys.argv[2]}-{i}', flush=True)"
    )
    for turn in range(4):
        with subprocess.Popen(
            [sys.executable, "-c", writer, path, str(turn)], stdout=subprocess.PIPE
        ) as child:
            said = child.stdout.readline()
            time.sleep(turn * 0.013)
            child.kill()
            acknowledged = set((said + child.stdout.read()).decode().split("\n")[:-1])
        assert acknowledged
        assert acknowledged <= {example.text for example in Validated(path).read()}


def test_the_log_command(capsys):
    logged(Paths.find().state / LOG_FILE, Entry("a", "b", "s"), Entry("'; DROP \x1b\n\udcff"))
    assert run(["log", "--unanswered"]) == 0
    assert capsys.readouterr().out[20:] == "'; DROP \\x1b ? -> no answer (not parsed)\n"
    assert run(["log", "--clear"]) == run(["log"]) == 0
    assert capsys.readouterr().out == ""


def test_the_validate_command(capsys):
    assert run(["validate", "to <a>big <b>oslo</b></a>", "unknown"]) == 0
    assert run(["validate", "to <a>oslo", "unknown"]) == run(["validate", "oslo"]) == 2
    capsys.readouterr()
    assert run(["validate", "--list", "--json"]) == 0
    (span,) = json.loads(capsys.readouterr().out)["entities"]
    assert span == {"start": 3, "end": 11, "label": "a", "children": [{"start": 7, "end": 11, "label": "b"}]}
    assert [run(["validate", "--remove", "To big Oslo?"]) for _ in range(2)] == [0, 2]
