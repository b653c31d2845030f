"""Notes that are told aloud."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from cqd.answering.assistant import Assistant
from cqd.conversation.utterance import Transcript
from cqd.paths import Paths
from cqd.settings import load_settings
from cqd.store.questions import LOG_FILE, QuestionLog
from cqd_skills.notes.memory import LONGEST_NOTE

TOLD = [
    ("the passports are in the blue folder", "where are the passports"),
    ("my bike lock code is 4471", "what's my bike lock code"),
    ("I parked on level three", "where did I park"),
    ("I left the torch under the stairs", "where is the torch"),
    ("Nadia's birthday is on the 4th of May", "when is Nadia's birthday"),
    ("Tom has our ladder", "who has the ladder"),
]


def test_a_note_outlasts_a_restart_and_is_forgotten_by_its_own_words(bundled):
    ask = bundled()
    for note, _ in TOLD:
        assert ask(f"remember that {note}").intent == "notes.remember"
    ask = bundled()
    for note, question in TOLD:
        assert ask(question).answer == f"You told me: {note[0].upper()}{note[1:]}."
        assert ask(f"forget that {note}").intent == "notes.forget"
        assert ask(question).skill != "notes"


def test_a_new_place_replaces_the_old_but_other_facts_add_up(bundled):
    ask = bundled()
    ask("remember the passports are in the blue folder")
    assert (
        "That replaces: The passports are in the blue" in ask("remember the passports are in the safe").answer
    )
    assert ask("where are the passports").answer == "You told me: The passports are in the safe."
    ask("make a note that Jack is allergic to nuts")
    ask("make a note that Jack is allergic to bees")
    both = "You told me: Jack is allergic to nuts. Jack is allergic to bees."
    assert ask("what is Jack allergic to").answer == both
    assert ask("forget about Jack").answer.endswith("?")
    assert ask("the bees").answer == "I've forgotten: Jack is allergic to bees."
    ask("undo that")
    assert ask("what did I tell you about Jack").answer == both


def test_what_is_no_whole_statement_is_no_note(bundled):
    ask = bundled()
    ask("remember that the keys are in the drawer")
    for words in ("and the tickets", "remember to feed the cat", "remember the Titans", "remember who I am"):
        assert ask(words).intent != "notes.remember", words
    assert f"up to {LONGEST_NOTE}" in ask(f"remember that the word is {'o' * LONGEST_NOTE}").refusal
    assert ask("what did I ask you to remember").answer == "You told me: The keys are in the drawer."


def test_the_users_file_is_never_changed(bundled, tmp_path):
    text = "Where is the spare key?\nUnder the pot.\n"
    (tmp_path / "notes.txt").write_text(text)
    ask = bundled('[knowledge]\nnotes = "notes.txt"\n')
    ask("remember that the spare key is in the shed")
    assert "shed" in ask("where is the spare key").answer
    ask("forget everything I told you")
    ask("yes")
    assert "your notes file" in ask("forget about the spare key").refusal
    assert ask("where is the spare key").answer == "Under the pot."
    assert (tmp_path / "notes.txt").read_text() == text


@pytest.fixture
def logging_assistant(warm, tmp_path):
    (tmp_path / "cqd.toml").write_text("[query]\ndeadline = 60\n")
    paths = Paths.find()
    with closing(Assistant(load_settings(tmp_path / "cqd.toml", paths), paths)) as assistant:
        yield assistant


def test_no_word_of_a_note_reaches_the_log(logging_assistant):
    questions = [
        "remember that the safe word is marzipan",
        "no, marzipan toast",
        "repeat that",
        "what is the safe word",
        "the safe word is marzipan",
        "remember that the safe is behind the marzipan",
        "forget about the safe",
        "marzipan",
        "behind the marzipan",
        "undo that",
        "forget that the cake is marzipan",
        f"remember that the cake is {'marzipan ' * 40}",
        "what is two plus two",
    ]
    for question in questions:
        logging_assistant.ask(question)
    logging_assistant.question_log.close(None)
    path = Paths.find().state / LOG_FILE
    records = QuestionLog(path).read()
    assert len(records) == len(questions)
    assert records[-1].question == questions[-1]
    assert b"marzipan" not in path.read_bytes()


def test_a_misheard_note_does_not_reach_the_log_when_it_is_said_again(logging_assistant):
    misheard = [Transcript("remember that the safe word is Mars a pan", firm=False)]
    logging_assistant.hear(SimpleNamespace(transcripts=lambda: iter(misheard)), logging_assistant.new_turn())
    for reply in ("no", "the safe word is marzipan"):
        logging_assistant.ask(reply)
    logging_assistant.question_log.close(None)
    assert [record.question for record in QuestionLog(Paths.find().state / LOG_FILE).read()] == ["***"]


def test_forget_what_i_just_said_takes_its_note_along(logging_assistant):
    ask = logging_assistant.ask
    ask("remember that the keys are in the drawer")
    ask("remember that the gift is in the loft")
    ask("forget what I just said")
    assert ask("what did I ask you to remember").answer == "You told me: The keys are in the drawer."
    ask("forget what I just said")
    assert "drawer" in ask("where are the keys").answer
