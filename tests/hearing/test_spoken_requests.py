"""People's recorded requests, through the real recogniser and every bundled skill."""

from types import SimpleNamespace

import pytest

from cqd.answering.assistant import Assistant
from cqd.answering.confirming import AGAIN
from cqd.conversation.utterance import Transcript
from cqd.hearing.hints import SkillHints
from cqd.hearing.transcribe import Transcriber
from cqd.paths import Paths
from cqd.settings import load_settings
from hearing.kit import synthetic, write

# In an order in which each has something to act on: the recording, its intent, and part of the reply.
REQUESTS = [
    ("set-a-timer-for-five-minutes", "timer.set", "5"),
    ("timer-status", "timer.status", "minutes"),
    ("resume-timer", "timer.resume", "minutes"),
    ("cancel-timer", "timer.cancel", "5"),
    ("set-a-timer-for-three-hours-and-ten-minutes", "timer.set", "3 hours and 10 minutes"),
    ("set-a-timer-for-thirty-seconds", "timer.set", "30 seconds"),
    ("cancel-all-timers", "timer.cancel", ""),
    ("add-apples-to-my-shopping-list", "list.add", "apples"),
]


@pytest.fixture
def assistant(warm, tmp_path, models):
    (tmp_path / "cqd.toml").write_text(
        f'[listen]\nengine = "whisper"\n[models]\nwhisper = "{models / "whisper"}"\n[query]\ndeadline = 60\n'
    )
    paths = Paths.find()
    # Elapsed time stands still, so that no timer runs out on a slow machine.
    assistant = Assistant(
        load_settings(tmp_path / "cqd.toml", paths), paths, logged=False, uptime=lambda: 0.0
    )
    assistant.plan.understanding.training.finish()
    yield assistant
    assistant.close()


@pytest.fixture
def transcriber(assistant):
    return Transcriber(assistant.plan.settings, Paths.find(), SkillHints(assistant))


@pytest.fixture
def play(assistant, transcriber, clips):
    def play(name):
        return assistant.hear(
            transcriber.open(clips.folder / f"command/stp-{name}.flac"), assistant.new_turn()
        )

    return play


def test_timers_and_the_shopping_list_work_by_voice(assistant, play):
    missed = {}
    for name, intent, reply in REQUESTS:
        result = play(name)
        if not (result and result.intent == intent and reply in result.answer):
            missed[name] = result and (result.question, result.answer)
    assert missed == {}
    assert "no timer" in assistant.ask("how long is left on my timer").answer.lower()
    assert "apples" in assistant.ask("what's on my shopping list").answer.lower()


def test_a_request_that_cannot_be_made_out_does_nothing_else(assistant, play):
    """tiny.en cannot make out this "pause timer"."""
    assistant.ask("set a timer for five minutes")
    result = play("pause-timer")
    assert result is None or result.intent in (None, "timer.pause")


def test_a_spoken_reply_settles_a_doubtful_request(assistant, transcriber, tmp_path):
    doubtful = SimpleNamespace(
        transcripts=lambda: iter([Transcript("set a timer for five minutes", firm=False)])
    )

    def reply(text):
        assistant.hear(doubtful, assistant.new_turn())
        sound = transcriber.open(write(tmp_path / "reply.wav", synthetic(text)))
        return assistant.hear(sound, assistant.new_turn()).said

    assert (reply("No."), assistant.alerts.all()) == ((AGAIN,), [])
    assert reply("Yes.") == ("Timer, 5 minutes.",)
