import json

import pytest

from cqd.errors import InputError
from cqd.parser import UNKNOWN, Example, Span
from cqd.parser.examples import read_examples

GOOD = '{"text": "hello", "intent": "greet"}'


def read(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "train.jsonl"
    path.write_bytes(content.encode(encoding))
    return read_examples(path)


def row(*spans):
    entities = [{"start": start, "end": end, "label": label} for start, end, label in spans]
    return json.dumps({"text": "two red hats", "intent": "buy", "entities": entities})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    content = '# drinks\r\n {"text": "café", "intent": "drink", "entities": null, "domain": 3} \r\n\r\n'
    assert read(tmp_path, content, encoding) == [Example("café", "drink")]


@pytest.mark.parametrize("name", ["unknown", "oos", "OOS"])
def test_names_of_the_out_of_scope_intent(tmp_path, name):
    assert read(tmp_path, GOOD.replace("greet", name))[0].intent == UNKNOWN


def test_a_line_separator_inside_a_string_ends_no_line(tmp_path):
    assert read(tmp_path, GOOD.replace("hello", "a\u2028b"))[0].text == "a\u2028b"


def test_a_span_inside_another_is_its_child_and_survives_a_round_trip(tmp_path):
    (example,) = read(tmp_path, row((4, 7, "colour"), (0, 12, "order")))
    assert example.entities == (Span(0, 12, "order", (Span(4, 7, "colour"),)),)
    assert Example.from_json(example.to_json()) == example


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a", ', "one JSON object"),
        ("[1]", "JSON array"),
        ("1", "expected an object"),
        ('{"text": "a"}', '"intent"'),
        ('{"text": 5, "intent": "a"}', '"text"'),
        ('{"text": "a", "intent": "a", "entities": [1]}', "list of objects"),
        (row((0, 99, "a")), "outside the text"),
        (row((3, 3, "a")), "empty"),
        (row((0.5, 3, "a")), "whole number"),
        (row((0, 3, "")), '"label"'),
        (row((0, 7, "a"), (4, 12, "b")), "overlap"),
        pytest.param('{"a":' * 100_000, "too deeply", id="deep"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"train\.jsonl:3:.*{cause}"):
        read(tmp_path, f"{GOOD}\n\n{line}\n")


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="no labelled sentence"):
        read(tmp_path, "\n")
