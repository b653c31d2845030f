import pytest

from cqd.answering.assistant import QUESTION_LIMIT
from cqd.conversation.speech import DONT_KNOW
from support.process import eventually
from support.skills import notes, write_skill


def write_fallback(parent, name, priority, body):
    start = f"def handle(utt):\n    {body}\nself._cqd.add_route(Route({priority}, handle))"
    return write_skill(parent, name, initialize=start)


def test_common_query_is_the_fallback_at_five(start_assistant, user_skills):
    write_fallback(user_skills, "early", 4, 'self.speak("early"); return "early" in utt')
    write_fallback(user_skills, "late", 6, 'self.speak("late"); return "late" in utt')
    write_skill(user_skills, "query", 'return "query" in utt and (utt, Level.GENERAL, "query")')
    ask = start_assistant().ask
    answers = [ask(text).answer for text in ("early query late", "query late", "late", "none")]
    assert answers == ["early", "query", "late", None]


def test_not_knowing_never_reads_the_question_back(start_assistant):
    assistant = start_assistant()
    turn = assistant.new_turn()
    assert assistant.ask("yeah so anyway the", turn).answer is None
    assert turn.said == [DONT_KNOW]


def test_commands_come_first_but_only_as_whole_sentences(start_assistant, user_skills):
    greedy = write_skill(user_skills, "greedy", 'return utt, Level.EXACT, "Mine"', stop='note("stopped")')
    ask = start_assistant().ask
    for question in ("who wrote the play hamlet", "when do buses stop", "the volume of a sphere", "x"):
        assert ask(question).answer == "Mine"
    assert ask("Could you repeat that, please?").answer == "Mine"
    assert (ask("Stop!").skill, ask("stop").answer) == ("cqd", "")
    eventually(lambda: notes(greedy))


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("set the volume to three", "Volume 3."),
        ("volume 50%", "Volume 5."),
        ("set volume to seventy", "Volume 7."),
        ("turn it up", "Volume 9."),
        ("quieter please", "Volume 7."),
        ("set the volume to maximum", "Volume 10."),
        ("volume 500", "The volume goes from 0 to 10."),
        ("what's the volume", "The volume is 8 out of 10."),
        ("make your eyes green", "My eyes are now green."),
        ("make your eyes enormous", "I don't know that colour."),
        ("repeat that", "I haven't said anything yet."),
    ],
)
def test_built_in_commands(start_assistant, command, reply):
    assert start_assistant().ask(command).answer == reply


def test_abilities_and_sources_come_from_the_loaded_skills(start_assistant, user_skills):
    match = 'return "tide" in utt and (utt, Level.EXACT, "At noon.", {"source": "From the tide table."})'
    write_skill(user_skills, "tides", match, cqd_topic='return "the tides"')
    write_skill(user_skills, "empty", cqd_topic='return ""')
    write_skill(user_skills, "skill-owls.someone", 'return "owl" in utt and (utt, Level.EXACT, "Hoot.")')
    write_skill(user_skills, "broken", top="1 / 0")
    ask = start_assistant().ask
    assert ask("what can you do").answer == "I can answer questions about the tides."
    ask("when is high tide")
    assert ask("how do you know").answer == "From the tide table."
    ask("what does an owl say")
    assert ask("how do you know that").answer == "That came from the owls skill."


def test_a_follow_up_sees_the_last_answer_of_any_skill(start_assistant, user_skills):
    write_skill(user_skills, "a", 'return utt == "who" and (utt, Level.EXACT, "Ada.", {"subject": "Ada"})')
    write_skill(user_skills, "b", 'return utt == "she" and self.previous and (utt, 1, self.previous.subject)')
    ask = start_assistant().ask
    assert [ask(text).answer for text in ("she", "who", "noise", "she")] == [None, "Ada.", None, "Ada"]


def test_waiting_for_the_user_pauses_the_deadline(start_assistant, user_skills):
    body = (
        'self.speak("Which?"); reply = self._cqd.await_reply(60); '
        'self.speak(f"So, {reply and reply.text}."); note("done"); return True'
    )
    asker = write_fallback(user_skills, "asker", 1, body)
    assistant = start_assistant(deadline=1)
    assert assistant.ask("choose").answer == "Which?"
    call = assistant.skills.awaiting_reply()[1]
    assert not call.overdue(call.deadline + 100)
    assert assistant.ask("say that again").answer == "Which?"
    assert assistant.ask("the red one").answer == "So, the red one."
    assistant.ask("choose")
    assistant.ask("stop")
    eventually(lambda: len(notes(asker)) == 2)
    assert assistant.ask("choose").answer == "Which?"


def test_background_work_waits_for_the_reply(start_assistant, user_skills):
    match = 'self._cqd.submit(lambda: note("later"), "a job"); return utt, Level.GENERAL, "Yes"'
    folder = write_skill(user_skills, "busy", match, action='note("action")')
    start_assistant().ask("anything")
    eventually(lambda: len(notes(folder)) == 2)
    assert notes(folder) == ["action", "later"]


def test_an_overlong_question_reaches_no_skill(start_assistant, user_skills, caplog):
    folder = write_skill(user_skills, "any", "note(len(utt))")
    ask = start_assistant().ask
    ask("x" * QUESTION_LIMIT)
    assert ask("x" * (QUESTION_LIMIT + 1)).answer is None
    assert notes(folder) == [str(QUESTION_LIMIT)]
    assert "limit of 2,000 characters" in caplog.text
