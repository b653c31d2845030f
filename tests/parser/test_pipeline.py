"""The whole pipeline, on one small model that is trained as a grammar's would be."""

import itertools
import random
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.parser import UNKNOWN, Example, Parser, Reading, Span
from cqd.parser.model import Model
from cqd.parser.tokens import tokenize
from cqd.parser.training.build import build
from cqd.parser.training.intents import hold_out, is_varied
from cqd.parser.training.sentences import cut, wording_of
from cqd.values import Dictionary

NOW = datetime(2026, 3, 14, 15, 9)
TOWNS = Dictionary({"Paris": [], "Oslo": [], "Lima": [], "Lisbon": [], "New York": ["big apple"], "Tell": []})
FILLERS = {
    "name": ["ada lovelace", "plato", "marie curie", "alan turing"],
    "term": ["entropy", "brisk", "ladder"],
    "town": ["paris", "oslo", "lima", "new york"],
    "number": ["two", "seven", "twelve", "40", "ninety one"],
    "datetime": ["tomorrow", "friday", "next monday"],
    "item": ["hats", "pens", "lamps"],
    "time": ["bedtime", "the crack of dawn", "the usual hour"],
}
TEMPLATES = {
    "age": ["how old is {name}", "what is the age of {name}", "what is {name}'s age"],
    "define": ["what does {term} mean", "define {term}", "what is the meaning of {term}"],
    "distance": ["how far is it from {town:from} to {town:to}", "how far is {town:to} from {town:from}"],
    "add": ["what is {number:left} plus {number:right}", "add {number:left} to {number:right}"],
    "agenda": ["what is planned for {datetime:when}", "am i busy {datetime:when}"],
    "buy": ["buy {order} for me", "order {order}"],
    "wake": ["wake me at {time}", "ring at {time}"],
    UNKNOWN: ["play some music", "will it rain", "open the garage", "send a letter", "make it louder"],
}


def fill(template, rng, offset=0):
    text, spans = "", []
    for index, part in enumerate(re.split("[{}]", template)):
        start, children = offset + len(text), ()
        if index % 2 == 0:
            text += part
            continue
        if part == "order":
            words, children = fill("{number} {item}", rng, start)
        else:
            words = rng.choice(FILLERS[part.partition(":")[0]])
        text += words
        spans.append(Span(start, start + len(words), part, children))
    return text, tuple(spans)


def samples(intent):
    rng = random.Random(intent)
    for _ in range(60):
        opening = rng.choice(["", "", "please ", "tell me "])
        text, spans = fill(opening + rng.choice(TEMPLATES[intent]), rng)
        yield Example(text, intent, spans)


def trained(examples):
    return Model(build(list(examples), [], lambda line: None))


@pytest.fixture(scope="module")
def model():
    return trained(example for intent in TEMPLATES for example in samples(intent))


@pytest.fixture
def parser(model):
    return Parser(model, {"town": TOWNS})


def found(reading):
    return {entity.role: entity.text if entity.value is None else entity.value for entity in reading.entities}


@pytest.mark.parametrize(
    ("text", "intent", "entities"),
    [
        ("How old is Wangari Maathai?", "age", {"name": "Wangari Maathai"}),
        ("what's joan of arc's age", "age", {"name": "joan of arc"}),
        ("hey how old is cher", "age", {"name": "cher"}),
        ("the age of ursula le guin", "age", {"name": "ursula le guin"}),
        ('What does "carpe diem" mean?', "define", {"term": "carpe diem"}),
        ("meaning of gossamer", "define", {"term": "gossamer"}),
        ("how far is lisbon from the big apple", "distance", {"to": "Lisbon", "from": "New York"}),
        ("how far is it from lisbonn to oslo", "distance", {"from": "Lisbon", "to": "Oslo"}),
        ("what is three hundred and six plus 1,000", "add", {"left": 306, "right": 1000}),
        ("am i busy tomorrow at 5 pm", "agenda", {"when": datetime(2026, 3, 15, 17)}),
    ],
)
def test_phrasings_and_slot_words_that_it_never_saw(parser, text, intent, entities):
    reading = parser.parse(text, NOW)
    assert (reading.intent, found(reading)) == (intent, entities)
    assert all(text[entity.start : entity.end] == entity.text for entity in reading.entities)


@pytest.mark.parametrize("text", ["play some jazz", "penguins waddle quickly", "will it snow"])
def test_out_of_scope(parser, text):
    reading = parser.parse(text, NOW)
    assert (reading.intent, reading.entities) == (UNKNOWN, ())


def test_unexplained_words(parser):
    assert parser.parse("Please, how far is Oslo from Lima?", NOW).unexplained == ()
    assert parser.parse("how far north is oslo from lima", NOW).unexplained == ("north",)


def test_the_intents_own_wording_is_no_entity(parser):
    assert found(parser.parse("tell me how far is oslo", NOW)) == {"to": "Oslo"}


def test_a_name_that_the_dictionary_lacks_is_not_retained(parser):
    reading = parser.parse("how far is narnia from oslo", NOW)
    assert found(reading) == {"from": "Oslo"}
    assert "narnia" in [entity.text for entity in reading.not_retained]
    assert reading.unexplained == ("narnia",)


def test_a_label_that_only_shares_a_value_types_name_keeps_its_spans(parser):
    assert found(parser.parse("wake me at the usual hour", NOW)) == {"time": "the usual hour"}


def test_sub_entities(parser):
    reading = parser.parse("buy 17 kites for me", NOW)
    order = reading.entity("order")
    assert order.text == "17 kites"
    assert [(child.label, child.start, child.end) for child in order.children] == [
        ("number", 4, 6),
        ("item", 7, 12),
    ]
    assert order.entity("number").value == reading.entity("number").value == 17


def test_entities_by_label_role_or_type(parser):
    reading = parser.parse("add 3 to 4", NOW)
    assert reading.entity("right").value == reading.entity("number:right").value == 4
    assert [entity.value for entity in reading.all("number")] == [3, 4]
    assert reading.entity("town") is None


def test_values_come_whatever_the_intent(parser):
    assert [value.value for value in parser.parse("will it rain tomorrow", NOW).values] == [date(2026, 3, 15)]


def test_as_intent(parser):
    reading = parser.parse("what is the meaning of plato", NOW)
    other = reading.as_intent("age")
    assert (other.intent, found(other), other.unexplained) == ("age", {"name": "plato"}, ("meaning",))
    assert other.probability < reading.probability
    assert reading.as_intent("define") is reading
    assert reading.as_intent("no such intent").entities == ()
    assert Reading.empty("a b").as_intent("age").unexplained == ("a", "b")


def test_states_and_subsets(parser):
    parser.set_required_states({"age": ["Quiz"]})
    assert parser.parse("how old is plato", NOW).intent == UNKNOWN
    assert parser.parse("how old is plato", NOW, states=["QUIZ"]).intent == "age"
    assert parser.parse("how old is plato", NOW, subset=["age", "add"]).intent == "age"
    assert parser.parse("how old is plato", NOW, subset={"age": 0, "add": 1.5}).intent == "add"


def test_a_validated_sentence_skips_the_models_and_follows_the_clock(parser):
    text = "play some music tomorrow"
    parser.set_validated([Example(text, "agenda", (Span(16, 24, "date"),))])
    reading = parser.parse("  Play some music, tomorrow!", datetime(2030, 1, 1))
    assert (reading.intent, reading.probability, reading.validated) == ("agenda", 1.0, True)
    assert (reading.entity("date").text, reading.entity("date").value) == ("tomorrow", date(2030, 1, 2))
    assert not parser.parse(text, NOW, subset=["age"]).validated
    parser.set_required_states({"agenda": ["diary"]})
    assert not parser.parse(text, NOW).validated
    parser.set_validated([])
    assert not parser.parse(text, NOW, states=["diary"]).validated


@pytest.mark.parametrize("text", ["", " \t\n", "?!"])
def test_empty_text(parser, text):
    reading = parser.parse(text, NOW)
    assert (reading.intent, reading.probability) == (UNKNOWN, 0.0)


@pytest.mark.parametrize("unit", ["add 1 to 2 ", "a", "+", "oslo from ", "\U0001f600\ud800"])
def test_long_text_is_cut(parser, unit):
    reading = parser.parse(unit * 60_000, NOW)
    assert 49_990 < len(reading.text) <= 50_000
    assert all(entity.end <= 50_000 for entity in reading.as_intent("distance").entities)


@given(st.lists(st.text(st.characters()) | st.sampled_from(["oslo", "3", "buy", "friday"]), max_size=6))
def test_any_text_as_any_intent(model, words):
    text = " ".join(words)
    reading = Parser(model, {"town": TOWNS}).parse(text, NOW)
    assert 0 <= reading.probability <= 1
    for intent in TEMPLATES:
        for entity in reading.as_intent(intent).entities:
            assert 0 <= entity.start < entity.end <= len(text)
            assert 0 <= entity.probability <= 1


def test_threads_share_one_parser(parser):
    texts = [example.text for intent in ("age", "buy") for example in samples(intent)] * 5
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda text: parser.parse(text, NOW), texts))
    assert together == [parser.parse(text, NOW) for text in texts]


@pytest.mark.parametrize("intents", [["age"], ["age", "add"], ["age", "add", "define"]])
def test_with_no_out_of_scope_examples_nothing_is_rejected(intents):
    parser = Parser(trained(next(samples(intent)) for intent in intents), {})
    assert parser.parse("zzz qqq", NOW).intent in intents
    for intent in intents:
        example = next(samples(intent))
        reading = parser.parse(example.text, NOW)
        assert reading.intent == intent
        assert tuple(Span(e.start, e.end, e.label) for e in reading.entities) == example.entities


def test_a_name_gives_back_the_words_of_a_date():
    examples = [Example("fly to oslo tomorrow", "fly", (Span(7, 11, "city"), Span(12, 20, "date")))]
    reading = Parser(trained(examples), {}).parse("fly to cape town next friday", NOW)
    assert found(reading) == {"city": "cape town", "date": date(2026, 3, 20)}


def test_a_model_of_nothing_knows_nothing():
    assert Parser(trained([Example("?", "a")]), {}).parse("hello", NOW).intent == UNKNOWN


def test_held_out_sentences_have_a_word_that_the_rest_lack():
    sentences = [cut(tokenize(example.text), example.entities) for example in samples("define")]
    held = hold_out(sentences, {"please", "tell", "me"}, random.Random(0))
    rest = {
        word
        for sentence, out in zip(sentences, held, strict=True)
        if not out
        for word in wording_of(sentence)
    }
    assert 0 < sum(held) < len(held) / 2
    assert all(set(wording_of(sentence)) - rest for sentence, out in zip(sentences, held, strict=True) if out)


def test_a_grammars_samples_are_not_taken_for_varied_speech():
    def sentences(suffix):
        own = [cut(tokenize(e.text + suffix(n)), e.entities) for n, e in enumerate(samples("define"))]
        return {"define": own}

    assert not is_varied(sentences(lambda n: ""))
    assert is_varied(sentences(lambda n: " " + "z" * (n % 35)))


def test_an_intent_of_one_sentence_holds_its_own_beside_large_ones():
    parts = (
        ["will it rain", "is it cold", "will it snow"],
        ["on monday", "in oslo", "later", "at home", "in may"],
        ["", "please", "then", "again", "or not"],
    )
    large = [Example(" ".join(words), "forecast") for words in itertools.product(*parts)]
    large += [Example(f"count to {number}", "count") for number in range(75)]
    parser = Parser(trained([*large, Example("will it rain", "umbrella")]), {})
    reading = parser.parse("so will it rain", NOW)
    assert (reading.intent, reading.probability > 0.75) == ("umbrella", True)
    assert parser.parse("will it rain later", NOW).intent == "forecast"
