"""Sums with times of day and lengths of time. `thing` is what is being timed, and changes nothing."""

from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, Entity, answers, slot
from cqd.values import detect
from cqd.values.words import say_number
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import clock_time, counted, short_time

from .slots import Slots

_DAY = timedelta(days=1)
_MINUTE = timedelta(minutes=1)
_LONGEST_THING = 2  # words. "The flight to Paris" may land in another zone.


class Sums(Slots):
    @slot("timed", pronouns=False)
    def timed(self, words: str) -> str | None:
        is_short = len(words.split()) <= _LONGEST_THING
        return words if is_short and not detect(words, self.now()) else None

    @answers("clock.sum")
    def shifted(
        self, duration: timedelta, way: str, time: Entity, thing: list[str] | None = None
    ) -> Answer | None:
        """Answer "ninety minutes before six", and when something ends or must start."""
        readings = self._readings(time)
        if not readings or not timedelta() < duration < _DAY or duration % _MINUTE:
            return None
        start = datetime.combine(self.today, readings[0])
        end = start + (duration if way == "after" else -duration)
        # "Six thirty" has no AM or PM, so nor has the answer.
        write = clock_time if len(readings) == 1 else _dial_time
        text = self.render(
            "time.sum", duration=_length(duration), way=way, time=write(start), result=write(end)
        )
        return self.answer(text, write(end).replace(" ", ""), end.time(), timeless=True)

    @answers("clock.sum")
    def from_now(
        self, duration: timedelta, way: Literal["after"], thing: list[str] | None = None
    ) -> Answer | None:
        if not timedelta() < duration < _DAY:
            return None
        end = (self.now().astimezone(UTC) + duration).astimezone(self.here.zone)
        text = self.render("time.from.now", duration=_length(duration), time=clock_time(end))
        return self.answer(text, short_time(end), end)

    @answers("clock.span")
    def between_times(
        self, from_: Entity, to: Entity, unit: str = "", thing: list[str] | None = None
    ) -> Answer | None:
        starts, ends = self._readings(from_), self._readings(to)
        if not starts or not ends or (not unit and self._may_be_year(from_) and self._may_be_year(to)):
            return None
        # "Nine to five" is the shortest stretch that those words can mean.
        gap, start, end = min((_gap(start, end), start, end) for start in starts for end in ends)
        write = clock_time if len(starts) == 1 or len(ends) == 1 else _dial_time
        minutes = gap // _MINUTE
        amount = counted(minutes, "minute") if unit == "minutes" else _length(gap)
        text = self.render("between", amount=amount, first=write(start), second=write(end))
        return self.answer(text, _on_mouth(gap), gap, timeless=True)

    @answers("clock.total")
    def total(self, duration: list[timedelta], sign: list[str], order: str = "") -> Answer | None:
        """There is a `sign` before each length but the first."""
        first, *others = reversed(duration) if order == "swapped" else duration
        total, said = first, _length(first)
        for word, length in zip(sign, others, strict=True):
            total += length if word == "plus" else -length
            said += f" {word} {_length(length)}"
        return self._tell_total(said, total) if max(duration) < _DAY else None

    @answers("clock.total")
    def multiple(self, duration: timedelta, number: Fraction) -> Answer | None:
        if duration >= _DAY or number.denominator != 1 or not 0 < number <= 1000:
            return None
        return self._tell_total(f"{number} times {_length(duration)}", duration * int(number))

    @answers("clock.form")
    def in_form(self, time: Entity, form: str = "") -> Answer | None:
        """Put a time on the 24-hour or the 12-hour clock. With no `form` it must be a 24-hour time."""
        readings = sorted(self._readings(time))
        if not readings or not (form or self._is_past_twelve(time)):
            return None
        if form == "24" and len(readings) > 1:
            early, late = readings[0], readings[-1]
            text = self.render("form.either", time=_dial_time(early), am=f"{early:%H:%M}", pm=f"{late:%H:%M}")
            return self.answer(text, "", timeless=True)
        # On the 24-hour clock, 9:30 is in the morning and 12:30 is not.
        moment = readings[-1] if readings[-1].hour == 12 else readings[0]
        text = self.render(f"form.{form or '12'}", twelve=clock_time(moment), full=f"{moment:%H:%M}")
        mouth = f"{moment:%H:%M}" if form == "24" else short_time(moment)
        return self.answer(text, mouth, moment, timeless=True)

    def _tell_total(self, said: str, total: timedelta) -> Answer | None:
        if total <= timedelta():
            return None
        text = self.render("total", sum=said, total=_length(total))
        return self.answer(text, _on_mouth(total), total, timeless=True)

    def _readings(self, said: Entity) -> list[time]:
        """Return the times of day that a slot may mean: two for "six thirty", and one for "noon"."""
        values = [said.value, *(said.detail.alternatives if said.detail else ())]
        times = [each.time() if isinstance(each, datetime) else each for each in values]
        return [each for each in times if isinstance(each, time)]

    def _is_past_twelve(self, said: Entity) -> bool:
        """True of "17:45", but not of "5:45 pm" or "20 minutes after 5 pm"."""
        hour = self._readings(said)[0].hour
        in_words = say_number(hour).replace("-", " ")
        return hour > 12 and said.text.lower().replace("-", " ").startswith((str(hour), in_words))

    def _may_be_year(self, said: Entity) -> bool:
        """True of "1914" and "nineteen fourteen", which are times too."""
        numbers = detect(said.text, self.now(), ["number"])
        return len(numbers) == 1 and isinstance(numbers[0].value, Fraction) and numbers[0].value >= 1000


def _gap(start: time, end: time) -> timedelta:
    """Return how long it is from one time until the clock next shows the other."""
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % _DAY or _DAY


def _dial_time(moment: datetime | time) -> str:
    return clock_time(moment).split()[0]


def _length(length: timedelta) -> str:
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = ((hours, "hour"), (minutes, "minute"), (seconds, "second"))
    return listed([counted(count, unit) for count, unit in parts if count]) or "0 seconds"


def _on_mouth(length: timedelta) -> str:
    hours, minutes = divmod(length // _MINUTE, 60)
    return f"{hours}:{minutes:02}"
