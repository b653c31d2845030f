from fractions import Fraction

import pytest

from cqd.values import all_units, convert, measure_named, unit_named


@pytest.mark.parametrize(
    ("amount", "source", "target", "expected"),
    [
        (1, "mile", "kilometres", "1.609344"),
        (1, "gallon", "litres", "3.785411784"),
        (1, "cup", "tsp", "48"),
        (1, "stone", "lbs", "14"),
        (212, "fahrenheit", "°C", "100"),
        (0, "kelvin", "degrees f", "-459.67"),
        (640, "acres", "miles squared", "1"),
        (36, "km/h", "meters a second", "10"),
        (1, "GiB", "bytes", "1073741824"),
        (1, "MB", "Mb", "8"),
        (1, "kWh", "kilojoules", "3600"),
        (1, "year", "months", "12"),
    ],
)
def test_conversions_are_exact(amount, source, target, expected):
    assert convert(Fraction(amount), unit_named(source), unit_named(target)) == Fraction(expected)


@pytest.mark.parametrize(
    ("name", "size"), [("psi", 6894.757), ("horsepower", 745.6999), ("foot pound", 1.355818)]
)
def test_derived_sizes(name, size):
    assert float(unit_named(name).factor) == pytest.approx(size, rel=1e-6)


def test_every_name_and_symbol_finds_its_own_unit():
    for unit in all_units().values():
        for name in (*unit.spoken_names(), *unit.symbols):
            assert unit_named(name) == unit, name


def test_imperial_sizes_are_chosen_unless_the_text_says_us():
    assert unit_named("pints", imperial=True).name == "imperial pint"
    assert unit_named("US pints", imperial=True).name == "pint"
    assert unit_named("miles", imperial=True).name == "mile"


def test_dimensions_do_not_mix():
    with pytest.raises(ValueError, match="grams to liters"):
        convert(Fraction(1), unit_named("gram"), unit_named("liter"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("teaspons", "teaspoon"), ("kilom", "kilometer"), ("ml's", "milliliter"), ("mielS", "mile")],
)
def test_a_slip_is_forgiven_only_on_request(typed, name):
    assert unit_named(typed) is None
    assert unit_named(typed, slips=True).name == name


@pytest.mark.parametrize("word", ["food", "mole", "milli", "tours", "the", ""])
def test_another_word_is_no_slip(word):
    assert unit_named(word, slips=True) is None


@pytest.mark.parametrize(
    ("text", "value", "name", "bare"),
    [
        ("a stick and a half", 1.5, "stick", False),
        ("2 hours and 30 minutes", 2.5, "hour", False),
        ("a 2 liter", 2, "liter", False),
        ("mile", 1, "mile", False),
        ("miles", 1, "mile", True),
    ],
)
def test_a_measure_is_read_whole(text, value, name, bare):
    measure = measure_named(text)
    assert (measure.value, measure.unit.name, measure.bare) == (value, name, bare)


@pytest.mark.parametrize("text", ["5", "5 miles away", "2 feet and 3 pounds", "2 inches 3 feet", ""])
def test_a_measure_leaves_no_word_over(text):
    assert measure_named(text) is None
