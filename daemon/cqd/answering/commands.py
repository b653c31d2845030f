"""The built-in commands, whose wordings are in commands.grammar."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path

from cqd.answering.abilities import Abilities
from cqd.answering.moments import describe_moment, read_moment
from cqd.hosting.skills import Skills
from cqd.skill import Answer, acts, slot
from cqd.skill.answer import Action, Meaning
from cqd.skill.handlers import Handlers
from cqd.store.preferences import MAX_VOLUME, Preferences, volume_level
from cqd.system.clock import WallClock
from cqd_enclosure.colours import parse_colour

GRAMMAR = Path(__file__).with_name("commands.grammar")
# These are commands even while a skill waits for a reply. The rest could well be replies: "help",
# "the time is five", or a "cancel" that the skill will confirm.
BEFORE_A_REPLY = frozenset(
    f"command.{name}" for name in ("stop", "mute", "repeat", "louder", "quieter", "set_volume")
)
# Their replies restate the last answer, or tell of it.
LOOKING_BACK = frozenset({"command.repeat", "command.source", "command.sure"})
UNDO = "command.undo"

_NAMED_VOLUMES = {"maximum": 10, "high": 8, "half": 5, "low": 3, "minimum": 1, "off": 0}
_USUAL_COLOUR = ("default", "normal", "usual")
_NO_MICROPHONE = (
    "I am not listening here. To mute the device's microphone, run cqd ctl mute. "
    "Its button, or cqd ctl unmute, turns it on again."
)


class Change(Enum):
    """What a command has changed, which the devices must follow."""

    STOP = auto()
    MUTE = auto()
    VOLUME = auto()
    EYE_COLOUR = auto()


class Commands:
    """With no `preferences` there are no devices, as in `cqd ask`."""

    def __init__(
        self,
        skills: Skills,
        clock: WallClock,
        preferences: Preferences | None,
        changed: Callable[[Change], None],
        abilities: Abilities,
    ) -> None:
        self.last_said = ""
        # Set by `cqd skill check`: a command may win, but is not carried out.
        self.rehearsing = False
        self.handlers = Handlers(self)
        self._skills = skills
        self._stage = skills.stage
        self._clock = clock
        self._has_devices = preferences is not None
        self._preferences = preferences or Preferences(None)
        self._changed = changed
        self._abilities = abilities

    def propose(self, meanings: Sequence[Meaning]) -> Action | None:
        """The first command among the meanings, not yet carried out."""
        self.handlers.resolved.clear()
        for meaning in meanings:
            for run, _ in self.handlers.bind(meaning):
                return Action(meaning, (lambda: None) if self.rehearsing else run)
        return None

    @acts("command.stop", "command.cancel")
    def stop(self) -> Answer:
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

    @acts("command.louder")
    def louder(self) -> Answer:
        return self._set_volume(min(self._preferences.volume + 1, MAX_VOLUME))

    @acts("command.quieter")
    def quieter(self) -> Answer:
        # Stepping down never goes silent, or its own reply could not be heard.
        volume = self._preferences.volume
        return self._set_volume(volume - 1 if volume > 1 else volume)

    @acts("command.tell_volume")
    def tell_volume(self) -> Answer:
        return Answer(f"The volume is {self._preferences.volume} out of {MAX_VOLUME}.")

    @acts("command.set_volume")
    def set_named_volume(self, named: str) -> Answer:
        return self._set_volume(_NAMED_VOLUMES[named])

    @acts("command.set_volume")
    def set_volume(self, number: Fraction, scale: str = "") -> Answer:
        # "Up to eleven" asks for more than the most, and not for 11%.
        too_high = not scale and MAX_VOLUME < number < 2 * MAX_VOLUME
        level = None if too_high else volume_level(float(number), percent=bool(scale))
        if level is None:
            return Answer(f"The volume goes from 0 to {MAX_VOLUME}.")
        return self._set_volume(level)

    @slot("colour")
    def colour(self, words: str) -> str:
        return words.lower()

    @acts("command.eye_colour")
    def set_colour(self, colour: str) -> Answer:
        setting = self._stage.settings.faceplate.eye_colour
        usual = colour in _USUAL_COLOUR
        if not usual and parse_colour(colour) is None:
            return Answer("I don't know that colour.")
        self._preferences.set(eye_colour=setting if usual else colour, eye_setting=setting)
        self._changed(Change.EYE_COLOUR)
        return Answer("My eyes are back to normal." if usual else f"My eyes are now {colour}.")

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

    def _set_volume(self, level: int) -> Answer:
        self._preferences.set(volume=level)
        self._changed(Change.VOLUME)
        return Answer(f"Volume {level}.")


def _spoken_name(skill_id: str) -> str:
    words = re.split(r"[-_ ]+", skill_id.partition(".")[0])
    return " ".join(word for word in words if word not in ("skill", "ovos", "mycroft")) or skill_id
