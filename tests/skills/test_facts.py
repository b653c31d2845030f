import shutil

import pytest

from cqd_skills.facts.ranks import ORDERS
from cqd_skills.facts.table import FOLDER, Tables

ANSWERED = {
    "What is the height of the Eiffle Tower": "The Eiffel Tower is about 1,083 feet high.",
    "how many meters high is Everest": "8,849 meters",
    "how tall is the Eiffel Tower in Paris": "1,083 feet",
    "when was the Golden Gate Bridge built": "1937",
    "where is the Mississippi": "The Mississippi River is in the United States",
    "what is the chemical symbol for tungsten": " W.",
    "what is the atomic number of aluminium": " 13.",
    "which element has the symbol f e": "Iron",
    "what is element number seventy nine": "Gold",
    "at what temperature does water boil": "is 212 degrees Fahrenheit",
    "what is the freezing point of mercury in celsius": "-38.8 degrees Celsius",
    "what is the diameter of mercury": "3,032 miles",
    "what is the radius of the moon in km": "1,738 kilometers",
    "how far away is the sun": "93 million miles",
    "how many moons does Venus have": "Venus has no moons.",
    "how long is a year on Saturn": "29.5 years",
    "how fast does light travel": "186,282 miles per second",
    "what is Planck's constant": "6.626",
    "how many planets are there": "There are 8 planets",
    "which planet is the smallest": "Mercury",
    "what is the third highest mountain on earth": "Kangchenjunga",
    "what is the longest river in Europe": "Volga",
}


def test_answers(bundled):
    ask = bundled()
    for question, expected in ANSWERED.items():
        result = ask(question)
        assert result.skill == "facts" and expected in result.answer and result.mouth, question


def test_declines_what_the_tables_do_not_settle(bundled):
    ask = bundled()
    for question in (
        "how tall is the Eiffel Tower in Las Vegas",
        "how tall is the Eiffel Tower in gallons",
        "what is the boiling point of carbon",
        "what is the closest planet to Earth",
        "what is the twelfth highest mountain",
        "what is the second longest river in Europe",
        "what is the shortest river",
        "what is the price of gold",
    ):
        assert ask(question).answer is None, question


def test_works_alone_and_in_metric(bundled):
    ask = bundled('[skills]\ndisabled = ["places", "wikipedia", "python_age"]\n[location]\ncountry = "FR"\n')
    assert ask("how tall is the Eiffel Tower").mouth == "330 m"
    assert ask("and the Space Needle").mouth == "184 m"
    assert ask("where is it").mouth == "Seattle"
    assert "language model" in ask("how do you know").answer


def test_tables_are_whole(caplog):
    tables = Tables()
    assert [thing.number("atomic number") for thing in tables.of_kind("element")] == list(range(1, 119))
    for key, order in ORDERS.items():
        assert any(order.column in thing.cells for thing in tables.of_kind(*order.kinds)), key
    assert not caplog.records


def test_a_damaged_table_costs_only_itself(tmp_path, caplog):
    folder = shutil.copytree(FOLDER, tmp_path / "tables")
    (folder / "peaks.txt").write_text((FOLDER / "peaks.txt").read_text().replace("8849", "high"))
    tables = Tables(folder)
    assert tables.named("nile") and not tables.named("k2")
    assert len(caplog.records) == 1 and "peaks.txt:4" in caplog.text


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("which river flows through budapest", "Danube"),
        ("what is the sixth planet from the sun", "Saturn"),
        ("what is the eighth largest island", "Victoria Island"),
        ("list the oceans", "Pacific, Atlantic"),
    ],
)
def test_things_found_by_their_place(bundled, question, part):
    assert part in bundled()(question).answer


def test_only_a_symbol_as_chemists_write_it_stands_for_an_element(bundled):
    ask = bundled()
    assert ask("what does Fe stand for").answer.startswith("Iron")
    assert ask("what does PM stand for").skill != "facts"
