import pytest

from cqd.errors import InputError
from cqd.values import Dictionary, read_dictionary

NAMES = [
    "Paris", "Zürich", "Gambia", "Eiffel Tower", "John Cleese", "Terry Jones", "North Dakota", "Apollo 13",
    "Henry VIII", "Iceland", "Ireland", "Philadelphia", "Seattle", "The Hague", "York", "C++", "C",
]  # fmt: skip
PLACES = Dictionary({"New York": ["NYC", "the Big Apple"]} | dict.fromkeys(NAMES, ()))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" nyc? ", "New York"),
        ("ZURICH", "Zürich"),
        ("the eiffel tower", "Eiffel Tower"),
        ("hague", "The Hague"),
        ("c++", "C++"),
    ],
)
def test_exact_matches_ignore_case_accents_and_the(text, value):
    match = PLACES.best(text)
    assert (match.value, match.score) == (value, 1.0)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("prais", "Paris"),
        ("Eiffle Tower", "Eiffel Tower"),
        ("eye full tower", "Eiffel Tower"),
        ("jon kleez", "John Cleese"),
        ("filadelfia", "Philadelphia"),
        ("sea attle", "Seattle"),
        ("newyork", "New York"),
    ],
)
def test_slips_and_mishearings_resolve(text, value):
    match = PLACES.best(text)
    assert match.value == value
    assert match.score < 1


@pytest.mark.parametrize(
    "text", ["Zambia", "Jerry Jones", "South Dakota", "Apollo 12", "Henry VII", "Ixeland"]
)
def test_other_names_are_near_but_never_best(text):
    assert PLACES.match(text) is not None
    assert PLACES.best(text) is None


@pytest.mark.parametrize("text", ["", "?", "the", "quantum", "paris " * 10_000])
def test_nothing_near(text):
    assert PLACES.match(text) is None


def test_a_shared_label_lists_every_value_in_order():
    match = Dictionary({"Portland OR": ["Portland"], "Portland ME": ["Portland"]}).match("portland")
    assert match.candidates == (("Portland OR", 1.0), ("Portland ME", 1.0))


def test_find_gives_whole_words_with_offsets():
    text = "From Zu\u0308rich's lake to New York? Not Yorkshire."
    found = [(match.value, text[match.start : match.end]) for match in PLACES.find(text)]
    assert found == [("Zürich", "Zu\u0308rich"), ("New York", "New York"), ("York", "York")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "a.dictionary"
    path.write_bytes(
        "# note\r\n Café  noir|coffee | \r\n\r\nC# # a language\r\nCafé noir | joe".encode(encoding)
    )
    assert read_dictionary(path) == {"Café noir": ["coffee", "joe"], "C#": []}


@pytest.mark.parametrize(
    ("line", "cause"), [("| orphan", "missing"), ("x" * 300, "longer"), ("\x1b[32mgreen", "control")]
)
def test_bad_lines_are_named(tmp_path, line, cause):
    path = tmp_path / "a.dictionary"
    path.write_text(f"fine\n{line}\n")
    with pytest.raises(InputError, match=f"a.dictionary:2.*{cause}"):
        read_dictionary(path)
