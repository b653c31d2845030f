import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.compat.sentences import Sentences, Tier
from cqd.compat.wording import loose_wordings, wordings
from cqd.errors import InputError
from cqd.grammar.tree import Tree
from cqd.grammar.words import split
from cqd.text import GRAMMAR, Normaliser
from cqd.text.typos import Vocabulary

CAPITAL = "what is the capital of {place}"


NORMALISER = Normaliser(Tree.read([GRAMMAR]).named)


class Intent:
    """An .intent file, tried as the router does: loosely only if it does not fit."""

    def __init__(self, path):
        self.sentences = Sentences(path)

    def match(self, question, entities):
        loose = loose_wordings(question, NORMALISER, Vocabulary(self.sentences.words))
        fit = self.sentences.match(wordings(question, NORMALISER), entities)
        return fit or self.sentences.match(loose, entities, loose=True)


def read(tmp_path, lines):
    (tmp_path / "a.intent").write_text(lines)
    return Intent(tmp_path / "a.intent")


@pytest.mark.parametrize(
    ("lines", "question", "slots"),
    [
        (CAPITAL, "What's the capital of Peru?", {"place": "peru"}),
        (CAPITAL, "whats the capital of Côte d’Ivoire", {"place": "côte d'ivoire"}),
        (CAPITAL, "Hey Mycroft, could you tell me what is the capital of Peru, please?", {"place": "peru"}),
        ("Who's {a}'s mayor?", "who is st. louis's mayor", {"a": "st. louis"}),
        ("what is {a} plus {b}", "what is -1,000.5 + .25?", {"a": "-1,000.5", "b": ".25"}),
        ("what is {a} percent of {b}", "what's 15% of $80", {"a": "15", "b": "$80"}),
        ("roll {n} {faces} sided (die|dice)", "roll two twenty-sided dice", {"n": "two", "faces": "twenty"}),
        ("count to ##", "count to twenty one", {}),
        ("pick two", "pick 2", {}),
        ("feed :0 cat", "feed my cat", {}),
        ("feed [the] dog(s|)", "feed dogs", {}),
        ("# a comment\n\ncan you sing please", "Can you sing, please?", {}),
        ("say {{ words }}", "say thank you", {"words": "thank you"}),
        (
            "play {song}\nplay {song} by {band}",
            "play help by the beatles",
            {"song": "help", "band": "the beatles"},
        ),
        ("who are you", "who are you", {}),
        ("pick two", "Pick 2!", {}),
        ("let us play {game}", "let's play 2d6", {"game": "2d6"}),
        ("dogs do {what}", "Dogs don't", {"what": "don't"}),
        ("say {words}", "say um", {"words": "um"}),
        (CAPITAL, "sorry to bother you, what is, um, the capital of Peru, thanks a lot", {"place": "peru"}),
        (CAPITAL, "what is the capital of South Africa, I mean Chile", {"place": "chile"}),
        (CAPITAL, "what is the capital of the United Arab Emirates I mean Italy", {"place": "italy"}),
        (CAPITAL, "what is the capital of Chile, no, South Africa", {"place": "south africa"}),
        ("what is {a} plus {b}", "what is five plus six no wait seven", {"a": "five", "b": "seven"}),
    ],
)
def test_sentences_that_go_before_common_query(tmp_path, lines, question, slots):
    match = read(tmp_path, lines).match(question, {})
    assert (match.tier, match.data) == (Tier.SENTENCE, slots)


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        (CAPITAL, "what is the capital of"),
        (CAPITAL, "what is the population of peru"),
        (CAPITAL, "do not ask what is the capital of peru"),
        ("what time is it", "what time is it in tokyo"),
        ("who are you", "who are you named after"),
        ("count to ##", "count to 5"),
        ("feed :0 cat", "feed my old cat"),
        ("{thing} again", "anything at all"),
        ("(hello|)", "?"),
    ],
)
def test_other_questions_are_left_alone(tmp_path, lines, question):
    assert read(tmp_path, lines).match(question, {}) is None


@pytest.mark.parametrize(
    "question",
    [
        "what is capital of peru",
        "tell me the capital of peru",
        "do you know what the capital of peru is",
        "ow what's the capital of peru",
        "what is, what is the capital of peru",
        "I'm doing a crossword, what is the capital of Peru",
        "waht is the captial of peru",
        "what actually is the capital of peru",
    ],
)
def test_near_misses_wait_until_after_common_query(tmp_path, question):
    match = read(tmp_path, CAPITAL).match(question, {})
    assert (match.tier, match.data) == (Tier.LOOSE, {"place": "peru"})


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        ("what's (a|) {x}", "what is a kite"),
        ("tell me about {x}", "tell me about kites"),
        ("{x} in {y}", "the time in tokyo"),
        ("who is :0", "who is ada"),
        ("{x}", "anything"),
    ],
)
def test_catch_alls(tmp_path, lines, question):
    assert read(tmp_path, lines).match(question, {}).tier is Tier.CATCH_ALL


def test_a_slot_keeps_a_word_that_looks_like_a_typo(tmp_path):
    match = read(tmp_path, CAPITAL).match("whta is the capital of Capitl", {})
    assert match.data == {"place": "capitl"}


def test_a_spare_word_may_belong_to_the_sentence(tmp_path):
    sentences = read(tmp_path, "do you like {food}")
    assert sentences.match("do you really like the soup", {}).data == {"food": "the soup"}
    assert sentences.match("do you have soup", {}) is None


def test_a_listed_value_is_not_a_free_slot(tmp_path):
    sentences, entities = read(tmp_path, "what is {shape}"), {"shape": {("kite",)}}
    assert sentences.match("what is kite", entities).tier is Tier.SENTENCE
    assert sentences.match("what is love", entities).tier is Tier.CATCH_ALL


def test_many_slots_do_not_backtrack(tmp_path):
    sentences = read(tmp_path, " x ".join(f"{{s{n}}}" for n in range(30)) + " end")
    assert sentences.match("x " * 99, {}) is None
    assert len(sentences.match("x " * 98 + "end", {}).data) == 30


def test_an_absurd_line_is_refused_with_its_number(tmp_path):
    with pytest.raises(InputError, match=r"a\.intent:2: "):
        read(tmp_path, "fine\n" + "(a|b) " * 40)


PIECES = st.lists(
    st.sampled_from([*"(|)[]{}#'.-é", ":0", "{a}", " ", " the ", "what's", " is", "2", "please "])
)


@given(PIECES.map(lambda pieces: "".join(pieces[:14])), PIECES.map("".join) | st.text())
def test_any_line_copes_with_any_question(tmp_path, line, question):
    match = read(tmp_path, f"{line}\nwhat is the {{a}} 2").match(question, {})
    # A slot lacks the question's hesitations and stammers, but has no word of its own.
    said = question.lower().replace("’", "'")
    for value in match.data.values() if match else ():
        assert value and all(word.said in said for word in split(value) if word.start >= 0)
