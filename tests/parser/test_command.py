"""`cqd parse --train`, as a user runs it."""

import json
import subprocess
import sys

import pytest

from cqd.parser import Entity, Example, Reading, Span
from nlu import Row, Trial

ROWS = [
    {
        "text": "book a room for tomorrow",
        "intent": "book",
        "entities": [{"start": 16, "end": 24, "label": "date"}],
    },
    {"text": "hello there", "intent": "greet"},
    {"text": "feed the cat", "intent": "oos"},
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parse")
    (folder / "train.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return folder


@pytest.fixture
def parse(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))

    def run(*words, lines="", python=()):
        command = [sys.executable, *python, "-c", "from cqd.cli.main import main; main()", "parse"]
        options = ["--train", "train.jsonl", "--now", "2026-03-14T15:09:00"]
        return subprocess.run(
            [*command, *options, *words], input=lines, cwd=folder, capture_output=True, text=True
        )

    return run


def test_lines_of_text_and_of_json(parse):
    lines = (
        'book a room for tomorrow\n{"text": "book for tomorrow", "now": "2030-12-31T08:00:00"}\nfeed 2 cats\n'
    )
    result = parse("--json", lines=lines, python=["-X", "importtime"])
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert first["intent"] == "book"
    assert first["entities"] == [
        {"start": 16, "end": 24, "label": "date", "text": "tomorrow", "value": "2026-03-15", "probability": 1}
    ]
    assert second["values"] == [{"start": 9, "end": 17, "type": "date", "value": "2031-01-01"}]
    assert (third["intent"], third["values"][0]["value"]) == ("unknown", 2)
    assert {"probability", "other_intents", "not_retained"} <= third.keys()
    assert "numpy" in result.stderr
    assert "sklearn" not in result.stderr


def test_plain_output(parse):
    output = parse("book a \x1b[31mroom for tomorrow").stdout
    assert 'date "tomorrow" = 2026-03-15' in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("words", "line", "message"),
    [
        ([], '{"text": "a", "now": "soon"}', 'standard input:1: "now"'),
        ([], '{"text": ', "standard input:1: this is not valid JSON"),
        (["--intent", "bok"], "", "no intent 'bok'"),
        (["--train", "missing.jsonl"], "", "missing.jsonl: cannot read"),
    ],
)
def test_bad_input(parse, words, line, message):
    result = parse(*words, lines=line)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_the_benchmarks_arithmetic():
    gold = Example("a b", "x", (Span(0, 1, "p"), Span(2, 3, "q")))
    pairs = [
        (gold, Reading("a b", "x", entities=(Entity(0, 1, "p", "a"), Entity(2, 3, "p", "b")))),
        (Example("c", "y"), Reading("c")),
        (Example("d", "unknown"), Reading("d")),
    ]
    trial = Trial(pairs, 0, 0)
    assert (trial.accuracy(), trial.accuracy(in_scope=False), trial.slot_f1()) == (50, 100, 50)
    assert Row("accuracy", 90, 91).missed
    assert not Row("time", 0.5, 1, is_cost=True).missed
