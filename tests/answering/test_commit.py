"""Proposals have no effects, and at most one is committed in a turn."""

from types import SimpleNamespace

from cqd.conversation.speech import DONT_KNOW
from cqd.conversation.utterance import Transcript
from support.process import eventually
from support.skills import notes, write_skill


def hear(assistant, *transcripts):
    transcripts = [each if isinstance(each, Transcript) else Transcript(each) for each in transcripts]
    return assistant.hear(SimpleNamespace(transcripts=lambda: iter(transcripts)), assistant.new_turn())


def items(assistant):
    return next(hosted.skill.items for hosted in assistant.skills if hosted.skill_id == "kitchen")


def write_route(parent, name, route, body):
    return write_skill(parent, name, initialize=f"def handle(utt):\n    {body}\nself._cqd.add_route({route})")


def test_an_action_runs_once_and_its_reply_tells_the_outcome(kitchen):
    result = hear(kitchen, "please add milk to the list", "please add silk to the list")
    assert (result.answer, result.mouth, result.intent) == ("added milk, 1 in all", "milk", "list.add")
    assert items(kitchen) == ["milk"]


def test_an_action_that_fails_confirms_nothing(kitchen):
    result = hear(kitchen, "add lead to the list", "add bread to the list")
    assert (result.answer, result.said, items(kitchen)) == (None, (DONT_KNOW,), [])
    assert [each.outcome for each in result.candidates] == ["error"]


def test_an_action_that_loses_the_round_is_not_run(start_kitchen, user_skills):
    assistant = start_kitchen()
    write_skill(user_skills, "rival", 'return utt, Visual.EXACT, "Mine"')
    assistant.adopt(assistant.prepare(assistant.plan.settings), [])
    assistant.skills.stage.outlet.has_display = lambda: True
    assert (assistant.ask("add milk to the list").answer, items(assistant)) == ("Mine", [])


def test_a_second_guess_may_be_a_question_but_never_a_command_or_an_action(kitchen):
    guesses = ("what is the volume of a tin", "set the volume to ten", "add tin to the list")
    assert hear(kitchen, *guesses).answer is None
    assert (kitchen.ask("what's the volume").answer, items(kitchen)) == ("The volume is 8 out of 10.", [])
    result = hear(kitchen, *guesses, "what time is it")
    assert (result.question, result.answer) == ("what time is it", "time here")


def test_acting_needs_a_firmer_transcript_than_answering(kitchen):
    for text in ("set the volume to ten", "add milk to the list", "I can't hear you, turn it up"):
        assert hear(kitchen, Transcript(text, firm=False)).said == (f"Did you say: {text}?",)
    assert (kitchen.ask("what's the volume").answer, items(kitchen)) == ("The volume is 8 out of 10.", [])
    assert hear(kitchen, Transcript("what time is it", firm=False)).answer == "time here"


def test_the_parser_may_answer_a_paraphrase_but_not_act_on_one(kitchen):
    assert kitchen.ask("a spider has how many legs").answer == "spider 8"
    (meaning,) = kitchen.understand("add milk the list").paraphrases()
    assert meaning.intent == "list.add"
    assert (kitchen.ask("add milk the list").answer, items(kitchen)) == (None, [])


def test_a_handler_that_overruns_is_not_followed_by_another(start_assistant, user_skills):
    route = "Route(-2, handle, tentative=False)"
    slow = write_route(user_skills, "a_slow", route, "note(utt); hang(); return True")
    other = write_route(user_skills, "b_other", route, "note(utt); return True")
    assert hear(start_assistant(deadline=0.5), "add milk", "add silk").answer is None
    assert eventually(lambda: notes(slow)) == ["add milk"]
    assert notes(other) == []


def test_fallbacks_and_listeners_get_one_transcript_in_a_turn(start_assistant, user_skills):
    early = write_route(user_skills, "early", "Route(1, handle)", "note(utt)")
    late = write_route(user_skills, "late", "Route(50, handle)", "note(utt)")
    listener = write_skill(user_skills, "listener", initialize="self._cqd.listen(lambda n: note(n.question))")
    assert hear(start_assistant(), "one", "won", "wan").answer is None
    assert notes(early) == notes(late) == notes(listener) == ["one"]
