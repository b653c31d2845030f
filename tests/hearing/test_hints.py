from cqd.hearing.expectations import ANY_WORD
from cqd.hearing.hints import slot_kinds, with_kinds
from cqd.parser import Example
from cqd.parser.examples import Span


def asking(*values):
    return [Example(f"find {value} now", "find", (Span(5, 5 + len(value), "thing:to"),)) for value in values]


def test_a_slot_takes_the_longest_list_that_holds_its_examples():
    names = {"few": ["Oslo", "Lima"], "many": ["Oslo", "Netherlands", "Quito"], "other": ["a", "b", "c", "d"]}
    examples = asking("oslo", "the netherlands", "oslo's")
    kinds = slot_kinds(examples, names, "few")
    assert [with_kinds(example, kinds, 0) for example in examples] == [
        "find {many} now",
        "find the {many} now",
        "find oslo's now",
    ]


def test_a_skills_own_names_fill_its_slot_though_its_grammar_has_none_of_them():
    names = {"films": ["Alien"]}
    assert slot_kinds(asking("vertigo"), names, "films") == {"thing": ["films", ANY_WORD]}
    assert slot_kinds(asking("vertigo"), names, "another") == {}


def test_a_slot_of_many_single_words_takes_any_word():
    assert slot_kinds(asking(*(f"w{n}" for n in range(120))), {}, "words") == {"thing": [ANY_WORD]}
