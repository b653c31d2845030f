import pytest

from cqd.errors import InputError
from cqd.hosting.discovery import discover
from support.skills import BUNDLED, write_skill


def test_the_order_of_skills_and_replacing_a_bundled_one(tmp_path):
    write_skill(tmp_path / "extra", "zebra")
    write_skill(tmp_path / "user", "clock")
    (tmp_path / "user/not-a-skill").mkdir()
    found = [(source.skill_id, source.origin) for source in discover([tmp_path / "extra"], tmp_path / "user")]
    rest = [(name, "bundled") for name in BUNDLED if name != "clock"]
    assert found == [("zebra", "--skills"), ("clock", "user"), *rest]


def test_a_skill_may_be_named_directly(tmp_path):
    folder = write_skill(tmp_path, "lone")
    (folder / "tests").mkdir()
    (folder / "tests/__init__.py").touch()
    assert discover([folder], tmp_path / "none")[0].skill_id == "lone"


def test_a_missing_folder_is_bad_usage(tmp_path):
    with pytest.raises(InputError, match="nowhere: there is no such folder"):
        discover([tmp_path / "nowhere"], tmp_path)


def test_an_entry_point_gives_the_skill_its_name_and_files(start_assistant, tmp_path, monkeypatch):
    package = write_skill(
        tmp_path, "owl_package", 'return utt, Level.EXACT, self.dialog_renderer.render("hoot")'
    )
    (package / "locale/en-us").mkdir(parents=True)
    (package / "locale/en-us/hoot.dialog").write_text("Hoot.")
    info = tmp_path / "owls-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: owls\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[cqd.skills]\nowls = owl_package:create_skill\ngone = no_module\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assistant = start_assistant()
    result = assistant.ask("anything")
    assert (result.skill, result.answer) == ("owls", "Hoot.")
    assert {hosted.skill_id: hosted.state for hosted in assistant.skills} == {
        "gone": "failed",
        "owls": "ready",
    }


def test_a_folder_is_a_package_that_hides_no_module(start_assistant, user_skills):
    top = "import json\nfrom .words import WORD"
    folder = write_skill(user_skills, "json", "return utt, Level.EXACT, json.dumps(WORD)", top=top)
    (folder / "words.py").write_text("WORD = 5")
    assert start_assistant().ask("anything").answer == "5"
