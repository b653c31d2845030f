import ast
import subprocess
import sys

import pytest

from cqd.authoring.scaffold import Name, create
from cqd.errors import InputError
from cqd.grammar import GraphBuilder
from support.process import cqd, json_lines


@pytest.mark.parametrize(
    ("text", "folder", "words"),
    [
        ("my-skill", "my-skill", "my"),
        ("Tide Times", "tide_times", "tide times"),
        ("TideTimes", "TideTimes", "tide times"),
        ("Zoë's café", "zoes_cafe", "zoes cafe"),
        ("2fa", "2fa", "two fa"),
        ("skill", "skill", "skill"),
        ("_class", "class", "class"),
        ('x"; ${y} @z@ {0}', "x_y_z_0", "x y z zero"),
    ],
)
def test_any_name_gives_valid_files(tmp_path, text, folder, words):
    path, name = create(text, tmp_path, [])
    assert (list(tmp_path.iterdir()), name.words) == ([tmp_path / folder], words)
    for source in path.rglob("*.py"):
        ast.parse(source.read_text())
    graph = GraphBuilder.read(*path.glob("grammar/*")).build()
    assert f"{words} skill" in graph.sample("greet").text


@pytest.mark.parametrize("text", ["", "?!", "..", "x" * 41, "cqd"])
def test_an_unusable_name_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="name"):
        create(text, tmp_path, [])
    assert not list(tmp_path.iterdir())


def test_similar_skills_answer_their_own_questions_with_no_flag(start_assistant, user_skills):
    names = ["Tide Times", "tide", "demo1", "demo2"]
    made = [create(name, user_skills, [])[1] for name in names]
    assistant = start_assistant()
    for name in made:
        for question in (name.question, f"please ask the {name.words} skill to greet uncle tom"):
            result = assistant.ask(question)
            assert [each.skill for each in result.candidates if each.bid] == [name.folder]
    assert assistant.ask(Name.of("weather").question).answer is None


def test_where_it_goes_and_what_it_prints(tmp_path, user_skills):
    done = cqd("skill", "new", "Tide", "Times")
    assert done.stdout == f"{user_skills / 'tide_times'}\n"
    assert 'cqd ask "say hello from the tide times skill"' in done.stderr
    done = cqd("skill", "new", "bins", "--skills", tmp_path / "my skills")
    assert (tmp_path / "my skills/bins/__init__.py").is_file()
    assert f"cqd ask --skills '{tmp_path}/my skills'" in done.stderr
    [made] = json_lines(cqd("skill", "new", "./here/trains", "--json", cwd=tmp_path))
    assert (made["skill"], made["path"]) == ("trains", str(tmp_path / "here/trains"))


def test_nothing_is_overwritten_or_hidden(user_skills):
    folder, _ = create("tide-times", user_skills, [])
    (folder / "__init__.py").write_text("mine")
    for name, cause in (("tide-times", "exists"), ("Tide Times", "tide-times"), ("python_age", "python_age")):
        done = cqd("skill", "new", name)
        assert done.returncode == 2 and cause in done.stderr
    assert list(user_skills.iterdir()) == [folder]
    assert (folder / "__init__.py").read_text() == "mine"


def test_a_place_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot write"):
        create("tides", tmp_path / "file", [])


def test_the_result_suits_ruff(tmp_path, pytestconfig):
    folder, _ = create("Tide Times", tmp_path, [])
    for verb in (["check"], ["format", "--check"]):
        options = ["--no-cache", "--config", pytestconfig.inipath, folder]
        subprocess.run([sys.executable, "-m", "ruff", *verb, *options], check=True)
