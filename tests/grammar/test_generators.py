from datetime import datetime

import pytest

from cqd.grammar import GraphBuilder
from cqd.values import evaluate


def texts(call, n=300):
    graph = GraphBuilder.from_text(f"r{{${{{call}}};}}").build()
    return {sample.text for sample in graph.samples("r", n, seed=1)}


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        ("number()", "number"),
        ("decimal()", "number"),
        ("fraction()", "number"),
        ("ordinal()", "ordinal"),
        ("date()", "date"),
        ("weekday()", "date"),
        ("time()", "time"),
        ("duration()", "duration"),
        ("quantity()", "quantity"),
    ],
)
def test_the_providers_read_all_that_is_generated(call, kind):
    now = datetime(2026, 3, 14, 15, 9)
    values = {text: evaluate(kind, text, now) for text in texts(call)}
    assert [text for text, value in values.items() if not value or value.end != len(text)] == []


def test_ranges_and_styles():
    assert texts("number(20, 21)") == {"20", "21", "twenty", "twenty one"}
    assert texts('number(null, 1, "words")') == {"zero", "one"}
    assert texts('ordinal(11, 13, "digits")') == {"11th", "12th", "13th"}
    assert texts('ordinal(21, 23, "digits")') == {"21st", "22nd", "23rd"}
    assert texts("year(1905, 1905)") == {"1905", "nineteen oh five"}
    assert len(texts("month()")) == 12


def test_entries_come_from_the_dictionary_beside_the_grammar_unless_one_is_registered(tmp_path):
    (tmp_path / "town.dictionary").write_text("New York | NYC\nOslo\n")
    (tmp_path / "a.grammar").write_text('r{${entry("town")};}')
    builder = GraphBuilder.read(tmp_path / "a.grammar")
    assert {each.text for each in builder.build().samples("r", 50, seed=1)} == {"new york", "nyc", "oslo"}
    assert builder.register_dictionary("town", {"lima": []}).build().sample("r").text == "lima"
