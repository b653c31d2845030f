"""The built-in commands for the voice and the eyes, whose wordings are in device.grammar."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from typing import Literal

from cqd.hosting.stage import Stage
from cqd.skill import Answer, acts, slot
from cqd.store.preferences import MAX_VOLUME, PACES, Preferences, volume_level
from cqd_enclosure.colours import parse_colour
from cqd_enclosure.protocol import FULL_LEVEL

_NAMED_LEVELS = {"maximum": 10, "high": 8, "half": 5, "low": 3, "minimum": 1, "off": 0}
# The eyes' level for each brightness from 1 to 10. Equal ratios look like equal steps.
_EYE_LEVELS = (1, 2, 3, 5, 7, 10, 14, 18, 24, FULL_LEVEL)
_MOST_BRIGHT = len(_EYE_LEVELS)
_BRIGHTNESS_STEP = 3


class Change(Enum):
    """What a command has changed, which the devices must follow."""

    STOP = auto()
    MUTE = auto()
    VOLUME = auto()
    PACE = auto()
    EYES = auto()


class DeviceControls:
    """What skills may set."""

    def __init__(self, preferences: Preferences, changed: Callable[[Change], None]) -> None:
        self._preferences = preferences
        self._changed = changed

    @property
    def volume(self) -> int:
        return self._preferences.volume

    @volume.setter
    def volume(self, level: int) -> None:
        self._preferences.set(volume=level)
        self._changed(Change.VOLUME)

    @property
    def muted(self) -> bool:
        return self._preferences.muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._preferences.set(muted=muted)
        self._changed(Change.MUTE)


class DeviceCommands:
    def __init__(self, stage: Stage, preferences: Preferences, changed: Callable[[Change], None]) -> None:
        self._stage = stage
        self._preferences = preferences
        self._changed = changed

    @acts("command.louder")
    def louder(self, much: str = "") -> Answer:
        return self._set_volume(min(self._preferences.volume + (2 if much else 1), MAX_VOLUME))

    @acts("command.quieter")
    def quieter(self, much: str = "") -> Answer:
        # Stepping down never goes silent, or its own reply could not be heard.
        volume = self._preferences.volume
        return self._set_volume(max(volume - (2 if much else 1), min(volume, 1)))

    @acts("command.tell_volume")
    def tell_volume(self) -> Answer:
        return Answer(f"The volume is {self._preferences.volume} out of {MAX_VOLUME}.")

    @acts("command.set_volume")
    def set_named_volume(self, named: str) -> Answer:
        return self._set_volume(_NAMED_LEVELS[named])

    @acts("command.set_volume")
    def set_volume(self, number: Fraction, scale: str = "") -> Answer:
        level = _out_of_ten(number, scale)
        if level is None:
            return Answer(f"The volume goes from 0 to {MAX_VOLUME}.")
        return self._set_volume(level)

    @acts("command.pace")
    def set_pace(self, pace: Literal["slower", "faster", "normal"]) -> Answer:
        if pace == "normal":
            return self._keep(Change.PACE, "I'm back to my normal speed.", pace=1.0)
        step = PACES.index(self._preferences.pace) + (1 if pace == "faster" else -1)
        if not 0 <= step < len(PACES):
            return Answer(f"I can't speak any {pace}.")
        return self._keep(Change.PACE, f"I'll speak {pace}.", pace=PACES[step])

    @slot("colour")
    def colour(self, words: str) -> str:
        return words.lower()

    @acts("command.eye_colour")
    def set_colour(self, colour: str) -> Answer:
        if parse_colour(colour) is None:
            return Answer("I don't know that colour.")
        return self._set_colour(colour, f"My eyes are now {colour}.")

    @acts("command.eye_colour")
    def reset_colour(self, usual: str) -> Answer:
        return self._set_colour(self._stage.settings.faceplate.eye_colour, "My eyes are back to normal.")

    @acts("command.eye_brightness")
    def step_brightness(self, way: Literal["down", "up"]) -> Answer:
        if self._preferences.eyes_dark:
            return self.eyes_on() if way == "up" else Answer("My eyes are already off.")
        step = _BRIGHTNESS_STEP if way == "up" else -_BRIGHTNESS_STEP
        return self._set_brightness(min(max(self._brightness + step, 1), _MOST_BRIGHT))

    @acts("command.eye_brightness")
    def set_named_brightness(self, named: str) -> Answer:
        return self._set_brightness(_NAMED_LEVELS[named])

    @acts("command.eye_brightness")
    def set_brightness(self, number: Fraction, scale: str = "") -> Answer:
        brightness = _out_of_ten(number, scale)
        if brightness is None:
            return Answer(f"My eyes' brightness goes from 0 to {_MOST_BRIGHT}.")
        return self._set_brightness(brightness)

    @acts("command.eyes_off")
    def eyes_off(self) -> Answer:
        return self._keep(Change.EYES, "My eyes are off.", eyes_dark=True)

    @acts("command.eyes_on")
    def eyes_on(self) -> Answer:
        return self._keep(Change.EYES, "My eyes are on.", eyes_dark=False)

    @acts("command.sleep")
    def sleep(self) -> Answer:
        """Nobody should take this for a muted microphone, or for alarms that are off."""
        text = 'My eyes will sleep until you say "wake up". I am still listening, and alarms will ring.'
        return self._keep(Change.EYES, text, eyes_dark=True)

    @acts("command.wake")
    def wake(self) -> Answer:
        return self._keep(Change.EYES, "I'm awake.", eyes_dark=False)

    @property
    def _brightness(self) -> int:
        """From 1 to 10. The board's menu can choose a level between two of them."""
        return sum(level <= self._preferences.eye_level for level in _EYE_LEVELS)

    def _set_brightness(self, brightness: int) -> Answer:
        if brightness == 0:
            return self.eyes_off()
        text = f"My eyes are at brightness {brightness} out of {_MOST_BRIGHT}."
        return self._keep(Change.EYES, text, eye_level=_EYE_LEVELS[brightness - 1], eyes_dark=False)

    def _set_colour(self, colour: str, text: str) -> Answer:
        setting = self._stage.settings.faceplate.eye_colour
        return self._keep(Change.EYES, text, eye_colour=colour, eye_setting=setting, eyes_dark=False)

    def _set_volume(self, level: int) -> Answer:
        return self._keep(Change.VOLUME, f"Volume {level}.", volume=level)

    def _keep(self, change: Change, text: str, **values: object) -> Answer:
        self._preferences.set(**values)
        self._changed(change)
        return Answer(text)


def _out_of_ten(number: Fraction, scale: str) -> int | None:
    # "Up to eleven" asks for more than the most, and not for 11%.
    if not scale and MAX_VOLUME < number < 2 * MAX_VOLUME:
        return None
    return volume_level(float(number), percent=bool(scale))
