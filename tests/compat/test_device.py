"""What timer, alarm and volume skills need: sounds, the volume, sleep, and handlers that sleep."""

from pathlib import Path

import pytest

from cqd.hosting.turn import Silence
from cqd.store.preferences import Preferences
from support.process import eventually
from support.skills import notes


class Speaker(Silence):
    """Words end at once, and a sound goes on until it is withdrawn."""

    def __init__(self):
        self.said, self.played, self.withdrawn = [], [], []

    def say(self, turn, speech):
        if speech.sound:
            self.played.append(speech)
        else:
            self.said += [speech.text] if speech.text else []
            super().say(turn, speech)

    def withdraw(self, speech):
        self.withdrawn.append(speech)


RINGER = """
def initialize(self):
    self.schedule_event(self.ring, 0)

def ring(self):
    self.player = play_wav("ring.wav")
    note(self.player.poll())
    note(self.player.wait())

@intent_handler("snooze.intent")
def snooze(self):
    self.player.kill()
    self.speak("Snoozed.")

def stop(self):
    note("stop")
"""


@pytest.fixture
def ringer(write):
    return write("ringer", RINGER, {"snooze.intent": "snooze"}, top="from mycroft.util import play_wav")


def test_a_skill_that_waits_for_its_ring_can_be_asked_to_end_it(start_assistant, ringer):
    speaker = Speaker()
    assistant = start_assistant(outlet=speaker)
    eventually(lambda: notes(ringer) == ["None"])
    assert assistant.ask("snooze").answer == "Snoozed."
    assert [speech.sound for speech in speaker.withdrawn] == [ringer / "ring.wav"]
    eventually(lambda: notes(ringer) == ["None", "-15"])


def test_stop_reaches_a_skill_that_waits_for_its_ring(start_assistant, ringer):
    assistant = start_assistant(outlet=Speaker())
    eventually(lambda: notes(ringer))
    assistant.ask("stop")
    eventually(lambda: "stop" in notes(ringer))


def test_a_stop_just_before_the_wait_ends_it_too(start_assistant, write):
    code = RINGER.replace("    note(self.player.wait())", "    hang()\n    note(self.player.wait())")
    ringer = write("ringer", code, {"snooze.intent": "snooze"}, top="from mycroft.util import play_wav")
    assistant = start_assistant(outlet=Speaker())
    eventually(lambda: notes(ringer))
    assistant.ask("stop")
    (ringer / "gate").touch()
    eventually(lambda: "stop" in notes(ringer))


@pytest.mark.parametrize(
    "code",
    [
        'self.play_audio("/a.wav")',
        'play_mp3("file:///a.wav")',
        'AudioService(self.bus).play([("file:///a.wav", "audio/wav")])',
        'self.bus.emit(Message("mycroft.audio.play_sound", {"uri": "/a.wav"}))',
    ],
)
def test_each_way_to_play_reaches_the_speaker(start_assistant, doing, code):
    doing(code, top="from mycroft.util import play_mp3\nfrom mycroft.skills.audioservice import AudioService")
    start_assistant(outlet=(speaker := Speaker())).ask("go")
    assert [speech.sound for speech in speaker.played] == [Path("/a.wav")]


def test_unasked_speech_is_on_the_bus(start_assistant, doing):
    more = 'def initialize(self): self.add_event("speak", lambda message: note(message.data["utterance"]))'
    folder = doing('self.schedule_event(lambda: self.speak("Time is up."), 0)', more)
    start_assistant().ask("go")
    assert eventually(lambda: notes(folder)) == ["Time is up."]


@pytest.mark.parametrize("slow", ["hang(); self.speak('Late.')", "self.schedule_event(hang, 0)"])
def test_a_slow_handler_does_not_lose_the_next_question(start_assistant, doing, slow):
    more = '@intent_handler("next.intent")\ndef next(self): self.speak("Next.")'
    folder = doing(f'self.speak("Set.")\n{slow}', more, {"next.intent": "next"})
    assistant = start_assistant(deadline=2, outlet=(speaker := Speaker()))
    assert [assistant.ask(text).answer for text in ("go", "next", "next")] == ["Set.", "Next.", "Next."]
    (folder / "gate").touch()
    (hosted,) = assistant.skills
    eventually(lambda: not hosted.worker.running)
    assert speaker.said == ["Set.", "Next.", "Next."]


def test_a_slow_handler_does_not_lose_the_next_bid(start_assistant, doing):
    more = 'def CQS_match_query_phrase(self, phrase): return phrase, CQSMatchLevel.EXACT, "Yes."'
    doing('self.speak("Set."); hang()', more, base="CommonQuerySkill")
    ask = start_assistant(deadline=2).ask
    assert [ask("go").answer, ask("is it").answer] == ["Set.", "Yes."]


def test_handlers_that_never_return_take_a_bounded_number_of_threads(start_assistant, doing):
    doing("self.schedule_event(hang, 0)")
    assistant = start_assistant(deadline=1)
    eventually(lambda: assistant.ask("go").answer is None)
    (hosted,) = assistant.skills
    assert len(hosted.worker.running) <= 9


SENDER = """
@intent_handler("send.intent")
def send(self, message):
    kind, _, percent = message.data["what"].partition(" by ")
    data = {"percent": float(percent)} if percent else {}
    self.bus.emit(Message("mycroft." + kind.replace(" ", "."), data))
    self.speak(self.bus.wait_for_response(Message("mycroft.volume.get")).data["percent"])
"""


def test_the_bus_sets_cqds_volume(start_assistant, write):
    write("sender", SENDER, {"send.intent": "send {what}"})
    assistant = start_assistant(preferences=(preferences := Preferences(None)))
    steps = ["set by 0.42", "increase by 0.04", "decrease", "mute", "unmute", "set by 75", "set by 0.01"]
    seen = [(assistant.ask(f"send volume {step}").answer, preferences.volume) for step in steps]
    assert seen == [("0.42", 4), ("0.46", 5), ("0.36", 4), ("0.0", 0), ("0.36", 4), ("0.75", 8), ("0.01", 1)]


def test_a_skill_cannot_undo_the_users_mute(start_assistant, write):
    write("sender", SENDER, {"send.intent": "send {what}"})
    assistant = start_assistant(preferences=(preferences := Preferences(None)))

    def send(verb):
        assistant.ask(f"send mic {verb}")
        return preferences.muted

    assert [send("mute"), send("unmute")] == [True, False]
    preferences.set(muted=True)
    assert [send("mute"), send("unmute")] == [True, True]


def test_the_mixer_obeys_requests_and_not_events(start_assistant, doing):
    code = """
    Mixer().setvolume(30)
    self.schedule_event(lambda: Mixer().setvolume(0) or note(Mixer().getvolume()), 0)
    """
    # Not from alsaaudio, which would be the machine's own mixer wherever that is installed.
    folder = doing(code, top="from cqd.compat.volume import Mixer")
    start_assistant(preferences=(preferences := Preferences(None))).ask("go")
    assert (eventually(lambda: notes(folder)), preferences.volume) == (["[30, 30]"], 3)


def test_a_skill_takes_the_volume_commands_but_never_stop_or_mute(start_assistant, doing):
    doing('self.speak("Mine.")', files={"go.intent": "volume up\nstop\nstop listening"})
    ask = start_assistant().ask
    asked = [ask(text).skill for text in ("volume up", "volume down", "stop", "stop listening")]
    assert asked == ["doer", "cqd", "cqd", "cqd"]


def test_asleep_nothing_is_answered_until_wake_up(start_assistant, doing):
    more = 'def initialize(self): self.add_event("mycroft.awoken", lambda: self.speak("Awake."))'
    doing('self.speak("Night.")\nself.bus.emit(Message("recognizer_loop:sleep"))', more)
    ask = start_assistant().ask
    assert [ask(text).answer for text in ("go", "go", "Wake up!", "go")] == ["Night.", "", "Awake.", "Night."]


def test_the_names_that_alarm_and_reminder_skills_use(start_assistant, doing):
    top = """
    from mycroft.configuration.config import USER_CONFIG, LocalConf
    from mycroft.messagebus.client import MessageBusClient
    """
    code = """
    for change in ({"a": {"b": 1}}, {"a": {"c": 2}}):
        config = LocalConf(USER_CONFIG)
        config.merge(change)
        config.store()
    self.enclosure.mouth_reset()
    self.speak([LocalConf(USER_CONFIG), isinstance(self.bus, MessageBusClient)])
    self.speak(self.enclosure.display_manager.get_active())
    """
    doing(code, top=top)
    assert start_assistant().ask("go").answer == "[{'a': {'b': 1, 'c': 2}}, True] SampleSkill"
