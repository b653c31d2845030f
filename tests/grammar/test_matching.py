import json
from datetime import date, datetime, timedelta
from fractions import Fraction

import pytest

from cqd.grammar import GraphBuilder
from cqd.grammar.matcher import Matcher
from cqd.grammar.sentence import Sentence, Setting
from cqd.grammar.tree import Tree
from cqd.grammar.words import as_plain, as_said, split
from cqd.values import Amount, Dictionary

SETTING = Setting(datetime(2026, 3, 14, 15, 9), "GB", {"pet": Dictionary({"cat": ["house cat"]})})


@pytest.fixture
def match(tmp_path):
    """Matches with a tree that has been through the cache's format. Gives each match's slots."""

    def run(grammar, text, free=()):
        (tmp_path / "a.grammar").write_text(grammar)
        tree = Tree.from_json(json.loads(json.dumps(Tree.read([tmp_path / "a.grammar"]).to_json())))
        words = split(text)
        matches = Matcher([tree]).match(Sentence(words, SETTING), [0], [len(words)], {"i": frozenset(free)})
        return [
            [(mark.label, mark.value or as_said(words[mark.start : mark.end])) for mark in each.marks]
            for each in matches
        ]

    return run


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("What's Zoë's age?", "what is zoe 's age"),
        ("I don’t know, can't say", "i do not know can not say"),
        ("twenty-one 6-mile runs - quick", "twenty one 6 mile runs quick"),
        ("5-3 x -2.5% of $1,000!", "5 - 3 x - 2.5 % of $ 1,000 !"),
    ],
)
def test_words(text, plain):
    assert as_plain(split(text)) == plain


@pytest.mark.parametrize(
    ("part", "text", "value"),
    [
        ("number(1, 5)", "two and a half", Fraction(5, 2)),
        ("year()", "nineteen eighty four", 1984),
        ("month()", "Sept", 9),
        ("weekday()", "monday", date(2026, 3, 16)),
        ("date()", "3/4", date(2026, 4, 3)),
        ("date()", "the third", date(2026, 4, 3)),
        ("duration()", "an hour and a half", timedelta(minutes=90)),
        ("quantity()", "5kg", Amount(Fraction(5), "kilogram")),
        ('entry("pet")', "the House Cat", "cat"),
    ],
)
def test_a_generator_matches_any_value_of_its_kind(match, part, text, value):
    assert match(f'r:"i" {{ "say" ${{{part}:"x"}} "twice"; }}', f"say {text} twice") == [[("x", value)]]


def test_a_date_slot_does_not_swallow_a_time(match):
    assert match('r:"i" { "on" ${date():"date"}; }', "on friday at noon") == []
    assert len(match('r:"i" { "on" ${date():"date"} "at" ${time():"time"}; }', "on friday at noon")) == 1


def test_a_value_may_end_early_so_that_the_sentence_goes_on(match):
    grammar = 'r:"i" { "add" ${number():"a"} "and" ${number():"b"}; }'
    assert match(grammar, "add one hundred and five") == [[("a", 100), ("b", 5)]]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("one hundred and five", [105]),
        ("-3 - 10 / 2", [3, 10, 2]),
        ("1/2 and 1/4", [1, 2, 1, 4]),
        ("1 1/2", [Fraction(3, 2)]),
        ("ten twenty thirty forty", [10, 20, 30, 40]),
        ("twenty thirty - 5", [2030, 5]),
    ],
)
def test_an_operand_is_read_in_one_way_and_holds_no_operator(match, text, values):
    grammar = 'r:"i" { ${sum}; } sum { ("-" | "/" | "and")? ${operand():"number"} ${sum}?; }'
    assert match(grammar, text) == [[("number", value) for value in values]]


def test_a_lone_sign_in_a_grammar_must_be_said(match):
    grammar = 'r:"i" { ${number():"a"} "-" ${number():"b"} "!"; }'
    assert [len(match(grammar, text)) for text in ("5-3!", "5 3!", "5-3")] == [1, 0, 0]


def test_rare_entries_and_constants_match_but_are_never_sampled(match):
    grammar = 'r:"i" { "up" way="north"; "down" ${"there"[0]} way="south"[0]; }'
    assert match(grammar, "down there") == [[("way", "south")]]
    assert {str(each) for each in GraphBuilder.from_text(grammar).build().samples("r", 20, seed=1)} == {"up"}


def test_a_free_slot_takes_any_words_and_the_fewest_come_first(match):
    grammar = 'r:"i" { "see" ${name} "today"?; } name:"name" { "ann"; }'
    assert match(grammar, "see St. Ives today") == []
    assert match(grammar, "see St. Ives today", ["name"]) == [
        [("name", "St. Ives")],
        [("name", "St. Ives today")],
    ]


def test_a_possessive_joins_its_word_when_sampled(match):
    grammar = """r:"i" { ${"ann":"name"} "'s" ${"cat":"pet"}; }"""
    assert str(GraphBuilder.from_text(grammar).build().sample("r")) == "<name>ann</name>'s <pet>cat</pet>"
    assert match(grammar, "Ann’s cat") == [[("name", "Ann"), ("pet", "cat")]]


@pytest.mark.parametrize("recursion", ['${list} "and" ${item}', '${item} "and" ${list}'])
def test_recursion_on_either_side(match, recursion):
    grammar = f'r:"i" {{ ${{list}}; }} list {{ {recursion}; ${{item}}; }} item:"item" {{ "a1"; "b"; }}'
    assert match(grammar, "b and a1 and b") == [[("item", "b"), ("item", "a1"), ("item", "b")]]


def test_a_hopelessly_ambiguous_grammar_is_given_up(match):
    grammar = 'r:"i" { ${list}; } list { ${"x":"item"} ${list}?; }'
    assert match(grammar, "word " * 60, ["item"]) == []


def test_no_free_slot_starts_at_the_words_that_ask(tmp_path):
    (tmp_path / "a.grammar").write_text(
        'a:"director" { ${"alien":"film"} "director"; "who" ${"alien":"film"}; } b:"note" { ${"x":"film"}; }'
    )
    matcher = Matcher([Tree.read([tmp_path / "a.grammar"])])
    sentence = Sentence(split("when harry met sally director"), SETTING)
    wanted = dict.fromkeys(("director", "note"), frozenset({"film"}))

    def intents(asking):
        return [match.intent for match in matcher.match(sentence, [0], [5], wanted, asking=asking)]

    assert intents(()) == ["director", "note"]
    assert intents({0}) == ["note"]


def test_a_dictionary_entry_may_have_several_words_and_an_article(match):
    grammar = 'a:"i" { "feed" ${"cat":"pet"} "now"; }'
    assert match(grammar, "feed the house cat now") == [[("pet", "cat")]]
    assert match(grammar, "feed the house now") == []
