import os
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.process import cqd, json_lines
from support.skills import write_skill


def test_one_line_for_each_question(warm):
    questions = "how old is john cleese\r\n\r\nyeah so anyway the\n"
    known, unknown = json_lines(cqd("ask", "--json", "--now", "2026-03-14T15:09:00", stdin=questions))
    assert known["question"] == "how old is john cleese"
    assert (known["answer"], known["mouth"]) == ("John Cleese is 86 years old.", "86")
    assert known["spoken"] == "John Cleese is eighty-six years old."
    assert unknown["spoken"] == "Sorry, I don't know."
    assert (known["skill"], known["level"]) == ("python_age", "CATEGORY")
    assert {"skill": "python_age", "outcome": "answered"}.items() <= next(
        candidate for candidate in known["candidates"] if candidate["level"]
    ).items()
    assert (unknown["answer"], unknown["skill"], unknown["mouth"]) == (None, None, None)


def test_answering_loads_neither_the_audio_stack_nor_the_trainer(warm):
    cqd("ask", "what time is it")
    done = cqd("ask", "what time is it", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.M))
    assert "tomllib" in imported
    assert not imported & {
        "numpy",
        "sklearn",
        "scipy",
        "lark",
        "sounddevice",
        "pocketsphinx",
        "onnxruntime",
        "textual",
    }


def test_the_example_in_mycrofts_own_manual_runs(bare, shared, tmp_path):
    manual = (shared / "background/common-query-framework.txt").read_text()
    start = manual.index("from mycroft", manual.index("An Example"))
    source = manual[start : manual.index("As seen above")].replace("full_python_in_utt", "python_in_utt")
    words = tmp_path / "skills/pythons/locale/en-us"
    words.mkdir(parents=True)
    (tmp_path / "skills/pythons/__init__.py").write_text(textwrap.dedent(source))
    (words / "age.voc").write_text("age\nhow old")
    (words / "age_alive.dialog").write_text("{person} is {age}")
    [line] = json_lines(cqd("ask", "--json", "--skills", tmp_path / "skills", "what's Eric Idle's age"))
    assert (line["answer"], line["level"]) == ("eric idle is 77", "CATEGORY")


def test_explain_shows_each_bid_and_text_stays_text(bare, user_skills):
    write_skill(user_skills, "echo", "return utt, Level.CATEGORY, utt")
    write_skill(user_skills, "vague", 'return "two", Level.GENERAL, "Maybe"')
    shown = cqd("ask", "--explain", "two \x1b[2J").stdout
    assert all(part in shown for part in ('number "two" = 2', "Maybe", "CATEGORY beats vague's GENERAL"))
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["aks"], "did you mean ask?"),
        (["ask", "--now", "noon", "hello"], "is not a time such as"),
        (["ask", "--config", "absent.toml", "hello"], "absent.toml: cannot read it"),
        (["ask", "--skills", "absent", "hello"], "absent: there is no such folder"),
        (["ask", "--audio", "absent.wav"], "absent.wav: there is no such sound file"),
        (["--simulate", "--audio", "absent.wav"], "absent.wav"),
    ],
)
def test_bad_usage_exits_with_2_and_no_traceback(bare, words, message):
    done = cqd(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_arbitrary_text_never_breaks_a_skill_or_the_question_path(bundled):
    ask = bundled()
    words = "what is the of in to how many old when define spell 1e999 0 / ^ % minus time paris he 's".split()  # noqa: SIM905

    @settings(max_examples=400)
    @given(st.text() | st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=12).map(" ".join))
    def check(text):
        assert {candidate.outcome for candidate in ask(text).candidates} <= {
            "answered",
            "declined",
            "unfinished",
        }

    check()


def test_a_date_is_spoken_in_the_order_of_the_users_country(user_skills, tmp_path):
    write_skill(user_skills, "car", 'return utt, Level.EXACT, "Due 1/2/2027."')
    config = tmp_path / "leeds.toml"
    config.write_text('[location]\ncountry = "GB"\n')
    (result,) = json_lines(cqd("ask", "--json", "--config", str(config), "motor test"))
    assert result["answer"] == "Due 1/2/2027."
    assert result["spoken"] == "Due the first of February twenty twenty-seven."
