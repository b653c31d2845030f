"""The built-in commands, whose wordings are in commands.grammar."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from cqd.answering.abilities import Abilities
from cqd.answering.device import Change, DeviceCommands
from cqd.answering.moments import describe_moment, read_moment
from cqd.errors import InputError
from cqd.hosting.skills import Skills
from cqd.skill import Answer, acts, slot
from cqd.skill.answer import Action, Meaning
from cqd.skill.handlers import Handlers
from cqd.store.preferences import Preferences
from cqd.system.clock import WallClock

GRAMMARS = (Path(__file__).with_name("commands.grammar"), Path(__file__).with_name("device.grammar"))
# These are commands even while a skill waits for a reply. The rest could well be replies: "help",
# "the time is five", or a "cancel" that the skill will confirm.
BEFORE_A_REPLY = frozenset(
    f"command.{name}" for name in ("stop", "mute", "repeat", "louder", "quieter", "set_volume")
)
# An installed skill whose intent fits takes these, as a volume skill was installed to do.
LEFT_TO_SKILLS = frozenset(
    f"command.{name}"
    for name in (
        *("louder", "quieter", "set_volume", "tell_volume", "pace", "sleep", "wake"),
        *("eye_colour", "eye_brightness", "eyes_off", "eyes_on"),
    )
)
# Their replies restate the last answer, or tell of it.
LOOKING_BACK = frozenset({"command.repeat", "command.source", "command.sure"})
UNDO = "command.undo"
FORGET = "command.forget"

_NO_MICROPHONE = (
    "I am not listening here. To mute the device's microphone, run cqd ctl mute. "
    "Its button, or cqd ctl unmute, turns it on again."
)


class Commands(DeviceCommands):
    """Where `preferences` are not stored there are no devices, as in `cqd ask`.

    `forget` erases the last exchange, or raises InputError.
    """

    def __init__(
        self,
        skills: Skills,
        clock: WallClock,
        preferences: Preferences,
        changed: Callable[[Change], None],
        abilities: Abilities,
        forget: Callable[[], None],
    ) -> None:
        super().__init__(skills.stage, preferences, changed)
        self.last_said = ""
        # Set by `cqd skill check`: a command may win, but is not carried out.
        self.rehearsing = False
        self.handlers = Handlers(self)
        self._skills = skills
        self._clock = clock
        self._has_devices = preferences.stored
        self._forget = forget
        self._abilities = abilities

    def propose(self, meanings: Sequence[Meaning]) -> Action | None:
        """The first command among the meanings, not yet carried out."""
        self.handlers.resolved.clear()
        for meaning in meanings:
            for run, _ in self.handlers.bind(meaning):
                return Action(meaning, (lambda: None) if self.rehearsing else run)
        return None

    @slot("ringing", pronouns=False)
    def is_ringing(self, _: str) -> bool | None:
        return any(alert.ringing for alert in self._stage.alerts.all()) or None

    @acts("command.stop", "command.cancel")
    def stop(self, ringing: bool = False) -> Answer:
        self._skills.stop()
        self._changed(Change.STOP)
        return Answer("")

    @acts("command.mute")
    def mute(self) -> Answer:
        # A skill that waits for a reply would never hear one.
        self.stop()
        if not self._has_devices:
            return Answer(_NO_MICROPHONE)
        self._preferences.set(muted=True)
        self._changed(Change.MUTE)
        has_button = self._stage.outlet.has_display() or self._stage.settings.gpio.button is not None
        how = "press the button" if has_button else "run cqd ctl unmute"
        how_long = " until I restart" if self._preferences.problem else ""
        return Answer(f"The microphone is muted{how_long}. To unmute it, {how}.")

    @acts("command.repeat")
    def repeat(self) -> Answer:
        return Answer(self.last_said or "I haven't said anything yet.")

    @slot("moment")
    def moment(self, words: str) -> datetime | None:
        return read_moment(words, self._clock.now(), self._stage.settings.location.country_code)

    @acts("command.set_clock")
    def set_clock(self, moment: datetime) -> Answer:
        if not self._clock.set(moment):
            return Answer("My clock is synchronised, so I have left it as it is.")
        return Answer(f"It is now {describe_moment(moment)}.")

    @acts("command.abilities")
    def abilities(self) -> Answer:
        return Answer(self._abilities.tell(self._skills))

    @acts(UNDO)
    def undo(self) -> Answer:
        """Where there is something to undo, the skill that did it is called in place of this."""
        return Answer("There is nothing to undo.")

    @acts(FORGET)
    def forget(self) -> Answer:
        """What those words did has been undone by now."""
        self.last_said = ""
        try:
            self._forget()
        except InputError as error:
            return Answer(f"I couldn't erase that from my log: {error.cause}.")
        return Answer("I've forgotten what you just said.")

    @acts("command.source")
    def source(self) -> Answer:
        last = self._stage.exchange
        if last is None:
            return Answer("I haven't answered a question yet.")
        return Answer(last.source or f"That came from the {_spoken_name(last.skill)} skill.")

    @acts("command.sure")
    def sure(self) -> Answer:
        """An answer says what it took the question for, so hearing it again shows a mishearing."""
        last, source = self._stage.exchange, self.source()
        return replace(source, text=f"Yes. {last.answer} {source.text}") if last else source


def _spoken_name(skill_id: str) -> str:
    words = re.split(r"[-_ ]+", skill_id.partition(".")[0])
    return " ".join(word for word in words if word not in ("skill", "ovos", "mycroft")) or skill_id
