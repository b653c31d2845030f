import json
import re
import sys

import pytest

from cqd.cli.main import run

FUNCTIONS = """
import random

print("loading")
HOURS = random.sample(range(1, 12), 3)

def city(region):
    print("called")
    return random.choice({"usa": ["boston"], "europe": ["oslo"], None: ["lima", "la paz"]}[region]), "city"

def time():
    return f"{random.choice(HOURS)} pm"
"""


@pytest.fixture
def sample(capsys, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    monkeypatch.setattr("sys.dont_write_bytecode", True)

    def call(*words):
        status = run(["grammar", "sample", *map(str, words)])
        return status, *capsys.readouterr()

    return call


def test_grammatiks_restaurant_grammar_runs_unchanged(shared, tmp_path, sample):
    readme = (shared / "background/grammatik.txt").read_text()
    (tmp_path / "r.txt").write_text(readme[readme.index("# declaring") : readme.index("Feed this file")])
    (tmp_path / "f.py").write_text(FUNCTIONS)
    words = [tmp_path / "r.txt", "findRestaurants", "-n", 400, "--functions", tmp_path / "f.py", "--seed"]
    status, plain, _ = sample(*words, 5)
    assert status == 0
    assert sample(*words, 5)[1] == plain != sample(*words, 6)[1]
    rows = [json.loads(line) for line in sample(*words, 5, "--json")[1].splitlines()]
    assert len(rows) == 400
    assert {row["intent"] for row in rows} == {"restaurant"}
    assert {e["label"] for row in rows for e in row["entities"]} == {"city", "opening_time", "closing_time"}
    for row, line in zip(rows, plain.splitlines(), strict=True):
        spans = [(e["label"], row["text"][e["start"] : e["end"]]) for e in row["entities"]]
        assert spans == re.findall(r"<(\w+)>(.*?)</", line)


@pytest.mark.parametrize(
    ("grammar", "functions", "message"),
    [
        ('r {\n  "a" ${b};\n}', "", "g:2:9: undefined group 'b'\n      \"a\" ${b};\n            ^"),
        ("declare f(); r{${f()};}", "def f(:", "f.py:1:7: SyntaxError"),
        ("declare f(); r{${f()};}", "import sys\nsys.exit(3)", "f.py:2: SystemExit"),
        ("declare f(); r{${f()};}", "def f():\n    return {}['k']", "f.py:2)"),
        ("declare f(); r{${f()};}", "def f(x): ...", "missing 1 required"),
        ("", "", "no group 'r'"),
    ],
)
def test_bad_input_exits_with_2(tmp_path, sample, grammar, functions, message):
    (tmp_path / "g").write_text(grammar)
    (tmp_path / "f.py").write_text(functions)
    status, out, err = sample(tmp_path / "g", "r", "--functions", tmp_path / "f.py")
    assert (status, out) == (2, "")
    assert message in err


def test_a_sample_is_one_line_and_cannot_steer_the_terminal(tmp_path, sample):
    (tmp_path / "g").write_bytes('r{"é\r\n\x1b[2J";}'.encode("utf-16"))
    assert sample(tmp_path / "g", "r", "-n", 1)[1] == "é \\x1b[2J\n"


def test_in_a_skill_its_functions_and_other_skills_dictionaries_are_found(tmp_path, sample):
    for skill in "ab":
        (tmp_path / skill / "grammar").mkdir(parents=True)
    (tmp_path / "a/grammar/a.grammar").write_text('declare f(); r{${f()} ${entry("pet")};}')
    (tmp_path / "a/grammar/functions.py").write_text("def f(): return 'my'")
    (tmp_path / "b/grammar/pet.dictionary").write_text("cat")
    assert sample(tmp_path / "a/grammar/a.grammar", "r", "--cover")[:2] == (0, "my cat\n")
