"""The bus messages that Mycroft's own services obey: volume, microphone, sound and sleep."""

from collections.abc import Callable

from cqd.compat.environment import STAND_UP_WORD
from cqd.compat.message import Message
from cqd.compat.sentences import Tier
from cqd.compat.sound import sound_path
from cqd.compat.volume import VOLUME
from cqd.skill.host import Host, Route
from cqd.skill.resources import fold

_STEP = 0.1


class Services:
    """Acts on what one skill sends. `emit` sends a message to the skills."""

    def __init__(self, host: Host, emit: Callable[[Message], None]) -> None:
        self._host = host
        self._emit = emit
        self._muted_microphone = False
        self._asleep = Route(Tier.ASLEEP.value, self._hear_asleep, name="sleep", tentative=False)

    def handle(self, message: Message) -> None:
        match message.msg_type:
            case "mycroft.volume.get":
                self._emit(message.response({"percent": VOLUME.get(), "muted": not VOLUME.get()}))
            case "mycroft.volume.set":
                VOLUME.set(_share(message, VOLUME.get()))
            case "mycroft.volume.increase":
                VOLUME.set(VOLUME.get() + _share(message, _STEP))
            case "mycroft.volume.decrease":
                VOLUME.set(VOLUME.get() - _share(message, _STEP))
            case "mycroft.volume.mute":
                VOLUME.silence(True)
            case "mycroft.volume.unmute":
                VOLUME.silence(False)
            case "mycroft.volume.mute.toggle":
                VOLUME.silence(VOLUME.get() > 0)
            case "mycroft.mic.mute":
                self._mute_microphone(True)
            case "mycroft.mic.unmute":
                self._mute_microphone(False)
            case "mycroft.mic.get_status":
                self._emit(message.response({"muted": self._host.controls.muted}))
            case "mycroft.mic.listen":
                self._host.speak("", expect_response=True)
            case "mycroft.audio.play_sound" | "mycroft.audio.queue" if "uri" in message.data:
                self._host.play(sound_path(message.data["uri"]))
            case "recognizer_loop:sleep":
                self._host.remove_route(self._asleep)
                self._host.add_route(self._asleep)
            case "recognizer_loop:wake_up":
                self._wake()

    def _mute_microphone(self, muted: bool) -> None:
        """A skill can undo only its own muting, and never the user's."""
        controls = self._host.controls
        if muted and not controls.muted:
            controls.muted = self._muted_microphone = True
        elif not muted and self._muted_microphone:
            controls.muted = self._muted_microphone = False

    def _hear_asleep(self, question: str) -> bool:
        """Take every question, and answer none."""
        if f" {STAND_UP_WORD} " in f" {fold(question)} ":
            self._wake()
        return True

    def _wake(self) -> None:
        self._host.remove_route(self._asleep)
        self._emit(Message("mycroft.awoken"))


def _share(message: Message, default: float) -> float:
    """`percent` runs from 0 to 1, but some skills take it at its word."""
    percent = float(message.data.get("percent", default))
    return percent / 100 if percent > 1 else percent
