import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.errors import InputError
from cqd.skill.dialogs import DialogRenderer
from cqd.skill.expansion import expand
from cqd.skill.resources import Resources, read_vocabulary
from support.skills import write_skill


def write(root, name, text, encoding="utf-8"):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(text.encode(encoding))
    return root / name


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("a|b", ["a", "b"]),
        ("(how|) old", ["how old", "old"]),
        ("x (a|(b|c) d)", ["x a", "x b d", "x c d"]),
        ("dog(s|)", ["dog s", "dog"]),
        ("pi (approx) [x]", ["pi (approx) [x]"]),
        ("odd) (one", ["odd) (one"]),
    ],
)
def test_expansion(line, sentences):
    assert expand(line) == sentences


@given(st.text("()|ab ", max_size=24))
def test_any_line_expands(line):
    assert all("|" not in sentence for sentence in expand(line))


def test_an_explosive_line_is_refused_by_number(tmp_path):
    with pytest.raises(InputError, match=r"big\.voc:2: .* more than 20,000"):
        read_vocabulary(write(tmp_path, "big.voc", "fine\n" + "(a|b)" * 40))


@pytest.mark.parametrize("folder", ["locale/en-us", "locale/en-US/words", "vocab/en-us", "locale/en"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_vocabulary_in_any_layout_and_encoding(tmp_path, folder, encoding):
    write(tmp_path, f"{folder}/age.voc", "Age\r\n\r\n# years\r\n  how (old|aged) \r\ncafé\r\n1.5", encoding)
    match = Resources(tmp_path).voc_match
    assert all(match(text, "age") for text in ("What's Eric's AGE?", "how old is he", "a cafe"))
    assert not any(match(text, "age") for text in ("the page", "years", "125", "", None))
    assert match("How old?", "age", exact=True)
    assert not match("how old is he", "age", exact=True)


def test_missing_vocabulary(tmp_path):
    assert Resources(tmp_path).voc_match("oh never mind", "cancel")
    with pytest.raises(FileNotFoundError, match=r"age\.voc"):
        Resources(tmp_path).voc_match("age", "age")


def test_dialogs(tmp_path):
    write(tmp_path, "dialog/en-us/is.old.dialog", "# comment\n{{ name }} is (old|aged).\n")
    write(tmp_path, "locale/en-us/two.dialog", "one\ntwo")
    write(tmp_path, "locale/en-us/bad.dialog", "\n{name")
    renderer = DialogRenderer(Resources(tmp_path), random.Random(1))
    said = {renderer.render("is.old", {"name": "(a|{b})"}) for _ in range(20)}
    assert said == {"(a|{b}) is old.", "(a|{b}) is aged."}
    assert all(renderer.render("two") != renderer.render("two") for _ in range(5))
    assert renderer.render("two", index=3) == "two"
    assert (renderer.render("no.such"), renderer.missing) == ("no such", {"no.such"})
    with pytest.raises(KeyError):
        renderer.render("is.old")
    with pytest.raises(InputError, match=r"bad\.dialog:2"):
        renderer.render("bad")


def test_the_api_works_inside_init_and_its_names_can_be_reused(start_assistant, user_skills):
    init = 'self.config = self.parse = self.dialog_renderer.render("hi"); self.enclosure.eyes_on()'
    folder = write_skill(user_skills, "early", "return utt, Level.EXACT, self.parse", __init__=init)
    write(folder, "locale/en-us/hi.dialog", "Hello.")
    assert start_assistant().ask("anything").answer == "Hello."
