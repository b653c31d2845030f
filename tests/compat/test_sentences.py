import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.compat.sentences import Sentences, Stage
from cqd.errors import InputError

CAPITAL = "what is the capital of {place}"


def read(tmp_path, lines):
    (tmp_path / "a.intent").write_text(lines)
    return Sentences(tmp_path / "a.intent")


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
    ],
)
def test_sentences_that_go_before_common_query(tmp_path, lines, question, slots):
    match = read(tmp_path, lines).match(question, {})
    assert (match.stage, match.data) == (Stage.SENTENCE, slots)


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
    ["what is capital of peru", "tell me the capital of peru", "do you know what the capital of peru is"],
)
def test_near_misses_wait_until_after_common_query(tmp_path, question):
    match = read(tmp_path, CAPITAL).match(question, {})
    assert (match.stage, match.data) == (Stage.LOOSE, {"place": "peru"})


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
    assert read(tmp_path, lines).match(question, {}).stage is Stage.CATCH_ALL


def test_a_listed_value_is_not_a_free_slot(tmp_path):
    sentences, entities = read(tmp_path, "what is {shape}"), {"shape": {("kite",)}}
    assert sentences.match("what is kite", entities).stage is Stage.SENTENCE
    assert sentences.match("what is love", entities).stage is Stage.CATCH_ALL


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
    assert match is None or all(value in question.lower().replace("’", "'") for value in match.data.values())
