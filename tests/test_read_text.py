from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.errors import InputError
from cqd.files import decode, read_text
from cqd.settings import Settings
from cqd.settings.reader import read_sections

FILE = Path("mine.txt")
TEXTS = [
    "",
    "a",
    "é",
    "£5",
    "café",
    "Zoë\n",
    "Oven: 180°C\n",
    "½ ¼ ¾ ° ±\n",
    "Ærø ÅÄÖ éèêë\n",
    "“CAFÉ” isn’t open…\n",
    "password: #$%^&*!@~|<>é\n",
    "# coding: cp1252\nZoë\n",
    "word " * 2000 + "é",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_every_encoding_gives_the_same_text(encoding):
    for text in TEXTS:
        if text != "é" or encoding not in ("utf-16-le", "utf-16-be"):  # two bytes cannot show their order
            assert decode(text.encode(encoding), FILE) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff\x1a")))
def test_valid_utf8_is_never_misread_or_refused(text):
    assert decode(text.encode(), FILE) == text
    assert decode(text.encode("utf-8-sig"), FILE) == text


@pytest.mark.parametrize("first", ["Oven: 180°C", "“Quoted”", "\ufeffPlain", "Plain. " * 900 + "Zoë", "👍"])
def test_mixed_encodings_are_named_with_the_line(tmp_path, first):
    file = tmp_path / "mine.txt"
    file.write_bytes(f"{first}\n".encode() + "The café\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"mine.txt:2: .*mixes encodings"):
        read_text(file)


@pytest.mark.parametrize(
    "data", [b"a stray \0 in a line", b"\0" * 64, bytes(range(256)), "cut short".encode("utf-16")[:-1]]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="not text"):
        decode(data, FILE)


def test_a_setting_with_a_separate_accent_is_the_same_text(tmp_path):
    (tmp_path / "cqd.toml").write_text('[location]\ncity = "Montre\u0301al"', encoding="utf-8")
    assert read_sections(tmp_path / "cqd.toml", Settings).location.city == "Montréal"


def test_a_pasted_code_fence_is_named(tmp_path):
    (tmp_path / "cqd.toml").write_text("```toml\n[query]\ndeadline = 4\n```\n")
    with pytest.raises(InputError, match="code fence"):
        read_sections(tmp_path / "cqd.toml", Settings)
