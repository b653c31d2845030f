"""A request that may have been misheard is read back, and waits for a yes."""

from types import SimpleNamespace

import pytest

from cqd.answering.confirming import AGAIN
from cqd.conversation.utterance import Transcript
from cqd.hosting.turn import Pause, Withdrawn

REQUEST = "add milk to the list"


def hear(assistant, text, firm=True, turn=None):
    utterance = SimpleNamespace(transcripts=lambda: iter([Transcript(text, firm=firm)]))
    return assistant.hear(utterance, turn or assistant.new_turn())


def items(assistant):
    return next(hosted.skill.items for hosted in assistant.skills if hosted.skill_id == "kitchen")


@pytest.fixture
def asking(kitchen):
    assert hear(kitchen, REQUEST, firm=False).said == (f"Did you say: {REQUEST}?",)
    return kitchen


@pytest.mark.parametrize("reply", ["yes", "Yeah, that's right.", "okay", "yes please", "um, I did"])
def test_a_yes_carries_the_request_out_once(asking, reply):
    result = hear(asking, reply)
    assert (result.question, result.answer) == (REQUEST, "added milk, 1 in all")
    hear(asking, reply)
    assert items(asking) == ["milk"]


@pytest.mark.parametrize(
    "reply",
    [
        "no",
        "okay, no",
        "no I didn't",
        "that's not right",
        "no thanks",
        "no sorry",
        "no that's okay",
        "no not at all",
        "no I did",
        "no, silk",
        "I said silk",
    ],
)
def test_a_no_asks_for_the_request_again(asking, reply):
    assert hear(asking, reply).said == (AGAIN,)
    for later in ("yes", "and eggs", "no, eggs"):
        hear(asking, later)
    assert items(asking) == []


@pytest.mark.parametrize("reply", ["no, three", "I said three", "make it three", "three, not ten"])
def test_a_corrected_number_is_carried_out_in_its_place(kitchen, reply):
    hear(kitchen, "set the volume to ten", firm=False)
    assert hear(kitchen, reply).question == "set the volume to three"
    assert kitchen.ask("what's the volume").answer == "The volume is 3 out of 10."


def test_a_whole_request_after_the_no_is_carried_out(asking):
    hear(asking, "no, add eggs to the list")
    assert items(asking) == ["eggs"]


@pytest.mark.parametrize(("reply", "firm"), [("yes", False), ("say that again", True)])
def test_the_request_is_read_back_again(asking, reply, firm):
    assert hear(asking, reply, firm).said == (f"Did you say: {REQUEST}?",)
    assert items(asking) == []
    hear(asking, "yes")
    assert items(asking) == ["milk"]


@pytest.mark.parametrize("between", ["what time is it", "never mind", "yes but not today"])
def test_anything_else_drops_the_request(asking, between):
    hear(asking, between)
    hear(asking, "yes")
    assert items(asking) == []


def test_a_yes_much_later_does_nothing(asking):
    later = asking.skills.stage.clock() + 60
    asking.skills.stage.clock = lambda: later
    hear(asking, "yes")
    assert items(asking) == []


def test_a_yes_that_the_user_goes_on_from_does_nothing(asking):
    turn = asking.new_turn()
    turn.pause = Pause(foresee=lambda text: None)
    turn.pause.end(whole=False)
    with pytest.raises(Withdrawn):
        hear(asking, "yes", turn=turn)
    assert items(asking) == []
    hear(asking, "yes please")
    assert items(asking) == ["milk"]


def test_the_microphone_opens_for_the_reply(kitchen):
    said, turn = [], kitchen.new_turn()
    turn.outlet = SimpleNamespace(say=lambda _, speech: said.append(speech), answered=lambda *_: None)
    hear(kitchen, REQUEST, firm=False, turn=turn)
    assert [speech.expect_response for speech in said] == [True]
