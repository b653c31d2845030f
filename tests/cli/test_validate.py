"""`cqd validate` and `cqd log`, with a skill that has a grammar, and beside a running daemon."""

import json

import pytest

from cqd.cli.main import run
from support.process import Running, cqd, eventually, json_lines
from support.skills import write_skill

GRAMMAR = """
feed:"pets.feed" { "feed the" ${("cat" | "dog" | "fish"):"pet"}; }
other:"unknown" { "supper for rex"; "play some music"; }
"""
MATCH = """
if self.parse.intent == "pets.feed":
    return utt, Level.CATEGORY, "Fed " + self.parse.entity("pet").text
"""


@pytest.fixture(autouse=True)
def pets(bare, user_skills):
    folder = write_skill(user_skills, "pets", MATCH) / "grammar"
    folder.mkdir()
    (folder / "pets.grammar").write_text(GRAMMAR)


def test_a_missed_question_is_logged_and_validating_it_takes_effect_at_once():
    with Running("--simulate") as daemon:
        daemon.until("ready")
        assert daemon.ask("supper for rex")["answer"] is None
        (missed,) = eventually(lambda: json_lines(cqd("log", "--unanswered", "--json")))
        assert missed["question"] == "supper for rex"
        assert run(["validate", "supper for <pet>rex</pet>", "pets.feed"]) == 0
        assert daemon.ask("Supper for Rex!")["answer"] == "Fed Rex"
        assert run(["validate", "--remove", "supper for rex"]) == 0
        assert daemon.ask("supper for rex")["answer"] is None


def test_a_file_is_recorded_whole_or_not_at_all_and_joins_the_training(tmp_path, capsys):
    rows = [
        {
            "text": "supper for rex",
            "intent": "pets.feed",
            "entities": [{"start": 11, "end": 14, "label": "pet"}],
        },
        {"text": "nourish rex", "intent": "pets.fed"},
    ]
    path = tmp_path / "right.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    assert run(["validate", "--file", str(path)]) == 2
    assert run(["validate", "--list"]) == 0
    refusal = capsys.readouterr()
    assert "did you mean 'pets.feed'" in refusal.err
    assert refusal.out == ""

    path.write_text(json.dumps(rows[0]))
    assert run(["validate", "--file", str(path)]) == 0
    same, similar = json_lines(cqd("parse", "--json", stdin="supper for rex\nsupper for tiddles\n"))
    assert (same["intent"], same["probability"], same["validated"]) == ("pets.feed", 1, True)
    assert (similar["intent"], similar["validated"]) == ("pets.feed", False)
