"""Carrying out the built-in commands."""

import contextlib
import re
from collections.abc import Callable
from datetime import date, datetime, time

from cqd.answering.commands import Commands, Verb
from cqd.hosting.skills import Skills
from cqd.store.preferences import MAX_VOLUME, Preferences, volume_level
from cqd.system.clock import WallClock
from cqd.values import detect, evaluate
from cqd_enclosure.colours import parse_colour

_NAMED_VOLUMES = {"max": 10, "maximum": 10, "full": 10, "high": 8, "half": 5, "medium": 5, "low": 3}
_NAMED_VOLUMES |= {"min": 1, "minimum": 1, "off": 0}
_NO_MICROPHONE = (
    "I am not listening here. To mute the device's microphone, run cqd ctl mute. "
    "Its button, or cqd ctl unmute, turns it on again."
)


class BuiltIns:
    """`changed` gets the verb of a command that the devices must follow: volume, eye colour, mute or stop.

    With no `preferences` there are no devices, as in `cqd ask`.
    """

    def __init__(
        self,
        skills: Skills,
        clock: WallClock,
        preferences: Preferences | None,
        changed: Callable[[Verb], None],
    ) -> None:
        self.last_said = ""
        self._skills = skills
        self._clock = clock
        self._has_devices = preferences is not None
        self._preferences = preferences or Preferences(None)
        self._changed = changed
        self._commands = Commands()

    def knows(self, text: str) -> bool:
        return self._commands.match(text) is not None

    def looks_back(self, text: str) -> bool:
        """Whether `text` is a command whose reply restates the last answer, or tells of it."""
        command = self._commands.match(text)
        return command is not None and command.verb in (Verb.REPEAT, Verb.SOURCE)

    def run(self, text: str) -> str | None:
        """Return what to say, which may be nothing; or None if `text` is no command."""
        command = self._commands.match(text)
        if command is None:
            return None
        volume = self._preferences.volume
        actions: dict[Verb, Callable[[], str | None]] = {
            Verb.STOP: self._stop,
            Verb.MUTE: self._mute,
            Verb.REPEAT: lambda: self.last_said or "I haven't said anything yet.",
            Verb.LOUDER: lambda: self._set_volume(min(volume + 1, MAX_VOLUME)),
            Verb.QUIETER: lambda: self._set_volume(max(volume - 1, min(volume, 1))),
            Verb.SET_VOLUME: lambda: self._read_volume(command.argument),
            Verb.TELL_VOLUME: lambda: f"The volume is {volume} out of {MAX_VOLUME}.",
            Verb.EYE_COLOUR: lambda: self._set_colour(command.argument),
            Verb.SET_CLOCK: lambda: self._set_clock(command.argument),
            Verb.ABILITIES: self.abilities,
            Verb.SOURCE: self._source,
        }
        return actions[command.verb]()

    def _stop(self) -> str:
        self._skills.stop()
        self._changed(Verb.STOP)
        return ""

    def _mute(self) -> str:
        # A skill that waits for a reply would never hear one.
        self._stop()
        if not self._has_devices:
            return _NO_MICROPHONE
        self._preferences.set(muted=True)
        self._changed(Verb.MUTE)
        stage = self._skills.stage
        has_button = stage.outlet.has_display() or stage.settings.gpio.button is not None
        how = "press the button" if has_button else "run cqd ctl unmute"
        how_long = " until I restart" if self._preferences.problem else ""
        return f"The microphone is muted{how_long}. To unmute it, {how}."

    def _read_volume(self, words: str) -> str | None:
        amount, percent = re.subn(r" ?(%|per ?cent)$", "", words.removeprefix("the "))
        if amount in _NAMED_VOLUMES:
            return self._set_volume(_NAMED_VOLUMES[amount])
        value = evaluate("number", amount, self._clock.now())
        if value is None or (value.start, value.end) != (0, len(amount)):
            return None
        number = float(value.json_value())
        # "Up to eleven" asks for more than the most, and not for 11%.
        too_high = not percent and MAX_VOLUME < number < 2 * MAX_VOLUME
        level = None if too_high else volume_level(number, bool(percent))
        return f"The volume goes from 0 to {MAX_VOLUME}." if level is None else self._set_volume(level)

    def _set_volume(self, level: int) -> str:
        self._preferences.set(volume=level)
        self._changed(Verb.SET_VOLUME)
        return f"Volume {level}."

    def _set_colour(self, name: str) -> str:
        setting = self._skills.stage.settings.faceplate.eye_colour
        usual = name in ("default", "normal", "back to normal")
        if not usual and parse_colour(name) is None:
            return "I don't know that colour."
        self._preferences.set(eye_colour=setting if usual else name, eye_setting=setting)
        self._changed(Verb.EYE_COLOUR)
        return "My eyes are back to normal." if usual else f"My eyes are now {name}."

    def _set_clock(self, words: str) -> str | None:
        country = self._skills.stage.settings.location.country_code
        moment = read_moment(words, self._clock.now(), country)
        if moment is None:
            return None
        if not self._clock.set(moment):
            return "My clock is synchronised, so I have left it as it is."
        return f"It is now {describe_moment(moment)}."

    def abilities(self) -> str:
        loaded = [hosted for hosted in self._skills if hosted.skill]
        topics = [hosted.topic for hosted in loaded if hosted.topic]
        others = [_spoken_name(hosted.skill_id) for hosted in loaded if hosted.topic is None]
        sentences = [f"I can answer questions about {_listed(topics)}."] if topics else []
        if others:
            sentences.append(f"I have the {_listed(others)} skill{'s' * (len(others) > 1)}.")
        return " ".join(sentences) or "I have no skills loaded."

    def _source(self) -> str:
        last = self._skills.stage.exchange
        if last is None:
            return "I haven't answered a question yet."
        return last.source or f"That came from the {_spoken_name(last.skill)} skill."


def read_moment(words: str, now: datetime, country: str = "US") -> datetime | None:
    """The date, time or both that `words` name; what they leave out stays as it is `now`."""
    moment = None
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d", words):
        with contextlib.suppress(ValueError, OverflowError):
            written = datetime.fromisoformat(words.upper())
            moment = written.astimezone(now.tzinfo) if written.tzinfo else written.replace(tzinfo=now.tzinfo)
    values = [] if moment else detect(words, now, country=country)
    if any(found.type not in ("date", "time", "datetime") for found in values):
        # A number is left over. It is a time, as in "1615", or else the words are not understood.
        whole = evaluate("datetime", words, now, country=country)
        year_or_day = re.fullmatch(r"20\d\d|\d\d?", words)
        values = [whole] if whole and not year_or_day else []
    for found in values:
        base = moment or now
        if isinstance(found.value, datetime):
            moment = found.value.replace(tzinfo=now.tzinfo)
        elif isinstance(found.value, date):
            moment = datetime.combine(found.value, base.timetz())
        elif isinstance(found.value, time):
            moment = datetime.combine(base.date(), found.value, now.tzinfo)
    return moment if moment and 2000 <= moment.year <= 2200 else None


def describe_moment(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M %p} on {moment:%A, %B} {moment.day}, {moment.year}"


def _spoken_name(skill_id: str) -> str:
    words = re.split(r"[-_ ]+", skill_id.partition(".")[0])
    return " ".join(word for word in words if word not in ("skill", "ovos", "mycroft")) or skill_id


def _listed(items: list[str]) -> str:
    return " and ".join(items) if len(items) < 3 else f"{', '.join(items[:-1])}, and {items[-1]}"
