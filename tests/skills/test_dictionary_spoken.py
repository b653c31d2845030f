"""Words to spell or define that were heard, and so may have been misheard."""

import json
from types import SimpleNamespace

import pytest

from cqd.answering.assistant import Assistant
from cqd.conversation.utterance import Transcript
from cqd.paths import Paths
from cqd.settings import load_settings
from skills.test_dictionary import folder  # noqa: F401
from support.skills import BUNDLED

WHICH_FLOWER = "Do you mean flower, as in the plant, or flour, as in baking?"


@pytest.fixture
def assistant(warm, tmp_path, folder):  # noqa: F811
    others = [name for name in BUNDLED if name != "dictionary"]
    (tmp_path / "cqd.toml").write_text(f"[skills]\ndisabled = {json.dumps(others)}\n[query]\ndeadline = 60\n")
    paths = Paths.find()
    assistant = Assistant(load_settings(tmp_path / "cqd.toml", paths), paths, logged=False)
    yield assistant
    assistant.close()


@pytest.fixture
def say(assistant):
    def say(text, *rivals):
        transcripts = [Transcript(text, rivals=rivals, firm=not rivals)]
        return assistant.hear(SimpleNamespace(transcripts=lambda: iter(transcripts)), assistant.new_turn())

    return say


def test_a_word_that_does_not_exist_is_spelled_only_when_typed(assistant, say):
    for question in ("how do you spell akmari", "how many letters are in akmari"):
        heard = say(question, question.replace("akmari", "akmaree"))
        assert (heard.answer, heard.said) == (None, ("Sorry, I didn't catch the word.",))
    assert "A, K, M, A, R, I" in assistant.ask("how do you spell akmari").answer


def test_a_word_with_no_competitor_is_answered_at_once(say):
    assert say("spell rhythm", "spell rithm", "spill rhythm").answer.startswith("Rhythm is spelled")
    assert say("spell jennifer").answer.startswith("Jennifer is spelled")
    assert say("spell acomodate").answer.startswith("Accommodate is spelled")
    assert say("spell gray").answer.startswith("Gray is spelled"), "grey is the same word"
    assert say("define comet", "define comets").answer.startswith("Comet means")
    assert say("define weather").answer.startswith("Weather means"), "whether has no definition"


@pytest.mark.parametrize(
    ("reply", "word"),
    [
        ("as in baking", "Flour"),
        ("flower as in bread", "Flour"),
        ("the plant", "Flower"),
        ("the second one", "Flour"),
        ("I mean the powder", "Flour"),
    ],
)
def test_homophones_are_asked_about_by_meaning(say, reply, word):
    assert say("how do you spell flower").answer == WHICH_FLOWER
    assert say(reply).answer.startswith(f"{word} is spelled")
    assert say("spell that").answer.startswith(f"{word} is spelled")


def test_a_reply_that_settles_nothing_is_not_guessed_at(say):
    say("spell flower")
    assert say("flower").answer.endswith(WHICH_FLOWER)
    assert say("neither").answer is None
    say("spell flower")
    assert say("how do you spell rhythm").answer.startswith("Rhythm is spelled")


def test_rival_transcripts_are_asked_about(say):
    asked = say("what does century mean", "what does cemetery mean").answer
    assert asked.startswith("Do you mean century, as in a period of 100 years, or cemetery, as in a tract")
    assert say("cemetery").answer.startswith("Cemetery means")
    assert say("spell nafu", "spell nephew").answer.startswith("Do you mean nephew, as in a son of")
    assert say("yes").answer.startswith("Nephew is spelled")
    assert say("spell scissors", "spell sizachi").answer.startswith("Do you mean scissors")
    assert say("no").answer is None
    assert say("define remunarative", "define remunerative").answer.startswith("Remunerative means")


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("spell flower as in baking", "Flour"),
        ("spell their as in over their", "There"),
        ("how do you spell peace as in peace of cake", "Piece"),
        ("spell kernel as in a military officer", "Colonel"),
        ("spell the number for", "Four"),
        ("define hair as in the animal", "Hare"),
    ],
)
def test_as_in_settles_it_beforehand(assistant, say, question, word):
    assert say(question).answer.startswith(f"{word} ")
    assert assistant.ask(question).answer.startswith(f"{word} ")
