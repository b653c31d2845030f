import pytest

from cqd.conversation.machine import Conversation


class Room:
    """Ports that record their calls."""

    def __init__(self):
        self.calls = []
        self.captures = 100
        self.now = 0.0
        self.talk = Conversation(self, lambda: self.now)

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))

    def open_microphone(self):
        self.captures += 1
        return self.captures

    def all(self, name):
        return [call[1:] for call in self.calls if call[0] == name]

    def last(self, name):
        return self.all(name)[-1][0]

    @property
    def events(self):
        return [event for event, _ in self.all("report")]

    def reply(self, speech):
        turn = self.last("think")
        self.talk.answered(turn, {"answer": speech.text})
        self.talk.speak(turn, speech)
        self.talk.thought(turn)
        self.talk.speech_started(self.last("say"), 1.0)

    def end_speech(self):
        self.talk.speech_ended(self.last("say"))
        self.talk.flushed(self.last("flush"))


@pytest.fixture
def room():
    return Room()
