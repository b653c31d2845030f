"""Sunrise, sunset and the moon."""

import math
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from cqd.skill import Answer, CQSMatchLevel, Entity, answers
from cqd_skills._shared.gazetteer import GAZETTEER
from cqd_skills._shared.time_wording import clock_time, counted, short_date, short_time, span

from .almanac import SYNODIC_DAYS, lit_share, moon_phase, next_phase
from .slots import Slots
from .zones import Where

_QUARTERS = {"new moon": 0.0, "first quarter": 0.25, "full moon": 0.5, "last quarter": 0.75}
_BETWEEN = ("waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent")
_RING = 12
_MOONLIGHT, _SHADOW = (255, 244, 214), (0, 0, 12)


class Sky(Slots):
    @answers("clock.sun")
    def sun(
        self,
        event: list[str] | None = None,
        daylight: str = "",
        asks: str = "",
        date: Entity | None = None,
        holiday: Entity | None = None,
        year: int | str = 0,
        place: Where | None = None,
    ) -> Answer | None:
        where = (place.nearer or place) if place else self.here
        events, said = ["sunrise", "sunset"] if daylight else event, date or holiday
        day = self.day_of(said, place, year, "yes" if asks == "past" else "") if said else self.today
        if not events or day is None or (year and not said) or (place and not place.place):
            return None
        if place and place.ordinary and place.name.startswith("Sunrise"):
            return None  # after a sunset, "what about sunrise" does not mean the town in Florida
        if (spot := self._spot(where)) is None:
            return Answer(self.render("sun.nowhere"), level=CQSMatchLevel.CATEGORY)
        now = self.now().astimezone(where.zone)
        day = now.date() if day == self.today else day
        first = _sun_time(events[0], day, spot, where.zone)
        if not said and len(events) == 1 and asks != "past" and first and first < now:
            day += timedelta(1)
        times = {each: _sun_time(each, day, spot, where.zone) for each in events}
        when = self.on(day) if now.date() == self.today else f"on {self.dated(day)}"
        words = {"where": f" in {spot[0]}" if spot[0] else "", "when": when}
        moments = {each: at for each, at in times.items() if at}
        if missing := [each for each in events if each not in moments]:
            return self.answer(self.render("sun.none", event=missing[0], **words), "None", source="sky")
        first = moments[events[0]]
        if daylight:
            text, length = self._daylight(first, moments["sunset"], daylight, words)
            return self.answer(text, short_time(first), length, where.name, "sky", data=day)
        text = " ".join(
            self.render("sun", event=each, verb="was" if at < now else "is", time=clock_time(at), **words)
            for each, at in moments.items()
        )
        if asks == "until" and first > now:
            text += " " + self.render("from.now", span=span(first - now))
        return self.answer(text, short_time(first), first, where.name, "sky")

    @answers("clock.sun")
    def around_sun(
        self,
        duration: timedelta,
        way: str,
        event: str,
        date: Entity | None = None,
        holiday: Entity | None = None,
        year: int | str = 0,
        place: Where | None = None,
    ) -> Answer | None:
        """Answer "what time is an hour before sunset"."""
        if not timedelta() < duration < timedelta(1):
            return None
        sun = self.sun([event], date=date, holiday=holiday, year=year, place=place)
        if sun is None or not isinstance(sun.value, datetime):
            return sun
        shift = duration if way == "after" else -duration
        then = (sun.value.astimezone(UTC) + shift).astimezone(sun.value.tzinfo)
        text = self.render("time.sum", duration=span(duration), way=way, time=event, result=clock_time(then))
        return replace(sun, text=f"{text} {sun.text}", mouth=short_time(then), value=then)

    @answers("clock.moon")
    def moon(
        self,
        phase: str = "",
        date: Entity | None = None,
        holiday: Entity | None = None,
        year: int | str = 0,
        place: Where | None = None,
        past: str = "",
    ) -> Answer | None:
        """Tell the moon's phase, and whether it is the `phase` that was asked about."""
        now, said = self.now().astimezone((place or self.here).zone), date or holiday
        day = self.day_of(said, place, year, past) if said else now.date()
        if day is None or (year and not said):
            return None
        midnight = datetime.combine(day, time(), now.tzinfo)
        cycle = moon_phase(now if day == now.date() else midnight + timedelta(hours=21))
        exact = (name for name, at in _QUARTERS.items() if next_phase(midnight, at).date() == day)
        name, percent = next(exact, _BETWEEN[int(cycle * 4)]), round(100 * lit_share(cycle))
        text = self.render("moon", when=self.on(day), verb=self.tense(day), phase=name, percent=percent)
        if phase == name:
            text = f"{self.render('yes')} {text}"
        elif phase:
            then = self.on(next_phase(midnight, _QUARTERS[phase]).date())
            text = f"{self.render('no')} {text} {self.render('moon.next', phase=phase, when=then)}"
        return self.answer(text, f"{percent}%", day, "the Moon", "sky", data=cycle)

    @answers("clock.moon")
    def next_moon(
        self, phase: str, which: str, month: int | str = "", year: int | str = 0, place: Where | None = None
    ) -> Answer:
        now = self.now().astimezone((place or self.here).zone)
        start = datetime.combine(self.month_of(month, year) if month else now, time(), now.tzinfo)
        moment = next_phase(start, _QUARTERS[phase])
        if which == "last" and not month:
            moment = next_phase(moment - timedelta(SYNODIC_DAYS + 2), _QUARTERS[phase])
        day = moment.date()
        dialog = "moon.month" if month else "moon.last" if which == "last" else "moon.next"
        text = self.render(dialog, phase=phase, when=self.on(day), verb=self.tense(day))
        if which == "until":
            text += " " + self.render("from.now", span=counted((day - now.date()).days, "day"))
        return self.answer(text, short_date(day), day, "the Moon", "sky", data=_QUARTERS[phase])

    def CQS_action(self, phrase: str, answer: Answer, /) -> None:
        """An answer about the moon has its phase as `data`, for the eyes to show."""
        super().CQS_action(phrase, answer)
        if isinstance(answer.data, float):
            for pixel, lit in enumerate(lit_pixels(answer.data, self.is_south()) * 2):
                self.enclosure.eyes_setpixel(pixel, *(_MOONLIGHT if lit else _SHADOW))

    def _spot(self, where: Where) -> tuple[str, float, float] | None:
        """Return a name and a position. A country's or a region's are those of its largest city."""
        place = where.place
        if place is None:
            return self.home
        if place.kind != "city" and (cities := GAZETTEER.cities(place, zone=place.zones[0])):
            return cities[0].name, *cities[0].position
        return where.name, *place.position

    def _daylight(
        self, rise: datetime, end: datetime, how: str, words: dict[str, str]
    ) -> tuple[str, timedelta]:
        if how == "left":
            length = max(end - max(self.now(), rise), timedelta())
            return self.render("sun.left", span=span(length), time=clock_time(end), **words), length
        length = (end - rise) % timedelta(1)
        return self.render(
            "sun.length", span=span(length), rise=clock_time(rise), set=clock_time(end), **words
        ), length


def _sun_time(event: str, day: date, spot: tuple[str, float, float], zone: tzinfo) -> datetime | None:
    from astral import Observer, sun

    try:
        moment: datetime = getattr(sun, event)(Observer(spot[1], spot[2]), day, tzinfo=zone)
    except ValueError:  # polar day or night
        return None
    return (moment + timedelta(seconds=30)).replace(second=0, microsecond=0)


def lit_pixels(phase: float, south: bool) -> list[bool]:
    """Return which of an eye's pixels, clockwise from the top, lie on the moon's bright side."""
    side = 1 if (phase < 0.5) != south else -1
    across = [side * math.sin(2 * math.pi * (pixel + 0.5) / _RING) for pixel in range(_RING)]
    return [x > 1 - 2 * lit_share(phase) for x in across]
