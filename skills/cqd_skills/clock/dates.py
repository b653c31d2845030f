"""Dates and weekdays, and yes-or-no questions about them."""

import calendar
import re
from datetime import date, timedelta
from fractions import Fraction

from cqd.skill import Answer, Entity, answers
from cqd.values import detect
from cqd.values.words import MONTHS, WEEKDAYS
from cqd_skills._shared.time_wording import long_date, month_day, short_date

from .holiday_replies import title
from .seasons import season_on
from .slots import KNOWN_EVERYWHERE, STEPS, Slots, is_yearly, month_end, readings
from .zones import Where

# These only choose how an answer repeats its date: "In 100 days, it will be", "A week on Friday is".
_COUNTED = re.compile(r"\b(?:day|week|month|year|fortnight)s?\b")
_FROM_TODAY = re.compile(r"^in |ago$|from (?:now|today)")
_NEEDS_THE = re.compile(r" of |^\w*day (?:before|after) ")
_NAMES = re.compile(rf"\b(?:{'|'.join(MONTHS + WEEKDAYS)})\b", re.IGNORECASE)


class Dates(Slots):
    @answers("clock.date")
    def tell_date(
        self,
        date: Entity | None = None,
        part: str = "date",
        place: Where | None = None,
        year: int | str = 0,
        past: str = "",
        bare: str = "",
    ) -> Answer | None:
        if date is None:
            return None if year or past or bare else self._tell(self._today_in(place), part, place)
        day = self.day_of(date, place, year, past)
        if day is None or (bare and not detect(date.text, self.now(), ["date"])):
            return None
        # "Ten days after March 3" counts from this year's.
        counts_on = _NAMES.search(date.text) and detect(date.text, self.now(), ["duration"])
        if counts_on and is_yearly(date) and not year:
            day = self.this_years(date) or day
        # "Tomorrow" moves with the place's calendar, and "July 4" does not.
        gap = self._today_in(place) - self.today
        if gap and self.read_day(date.text, self.today + gap) == day + gap:
            day += gap
        return self._tell(day, part, place, date.text.lower() or "that")

    @answers("clock.date")
    def numbered_day(
        self, ordinal: Fraction, month: int | str = "", part: str = "date", past: str = ""
    ) -> Answer | None:
        """Answer "what day does the 22nd fall on next month"."""
        first = self.month_of(month or "this month")
        if not month and not past and ordinal < self.today.day:
            first = self.month_of("next month")
        if not 1 <= ordinal <= month_end(first).day:
            return None
        day = first.replace(day=int(ordinal))
        return None if past and day > self.today else self._tell(day, part, None, "that")

    @answers("clock.date")
    def name_period(self, month: str = "", year: str = "") -> Answer | None:
        """Answer "what is next month"."""
        said = month or year
        if not isinstance(said, str) or not said or (month and year):
            return None
        number = self.year_of(year) if year else None
        name = MONTHS[self.month_of(month).month - 1] if month else str(number)
        verb = "was" if STEPS[said.split()[0]] < 0 else "is"
        return self.answer(self.render("date.near", day=said, verb=verb, date=name), name, number)

    @answers("clock.date")
    def weekend(self, weekend: str) -> Answer:
        saturday = self.today + timedelta(5 - self.today.weekday() + 7 * STEPS[weekend])
        first, second = self.dated(saturday), self.dated(saturday + timedelta(1))
        verb = "was" if weekend == "last" else "is"
        text = self.render("weekend", which=weekend, verb=verb, first=first, second=second)
        return self.answer(text, short_date(saturday), saturday)

    @answers("clock.date", "clock.check")
    def leap_year(self, leap: str, year: int | str = 0) -> Answer:
        start, step = self.year_of(year) or self.today.year, -1 if leap == "last" else 1
        other = next(each for each in range(start + step, start + 9 * step, step) if calendar.isleap(each))
        if leap != "yes":
            return self.answer(self.render(f"leap.{leap}", year=other), str(other), other)
        verdict = "yes" if calendar.isleap(start) else "no"
        return self.answer(self.render(f"leap.{verdict}", year=start, other=other), verdict.title(), start)

    @answers("clock.check")
    def check(
        self,
        claim: list[Entity],
        date: Entity | None = None,
        holiday: Entity | None = None,
        place: Where | None = None,
        year: int | str = 0,
        past: str = "",
        choice: str = "",
    ) -> Answer | None:
        """Answer "is it Friday", "is tomorrow the 5th or the 6th" and "is Christmas on a Monday"."""
        subject = date or holiday
        day = self.day_of(subject, place, year, past) if subject else self.today
        if day is None:
            return None
        if self.near(day) and not holiday:
            day += self._today_in(place) - self.today
        verdicts = [self._holds(each, day, place) for each in claim]
        if None in verdicts:
            return None
        name = self.near(day) or "that"
        if holiday:
            name = title(self.occurrences(str(holiday.value), place, day.year, False), self.scope(place))
        fact = f"{name} {self.tense(day)} {long_date(day)}."
        if name == "that" and date and date.text.title() in WEEKDAYS:
            fact = f"{date.text.title()} {self.tense(day)} {month_day(day)}, {day.year}."
        if place and not holiday and day == self._today_in(place):
            fact = f"it's {long_date(day)}, {place.phrase}."
        if choice:
            return self.answer(fact[0].upper() + fact[1:], short_date(day), day)
        verdict = "yes" if all(verdicts) else "no"
        return self.answer(self.render(f"{verdict}.fact", fact=fact), verdict.title(), day)

    def _holds(self, claim: Entity, day: date, place: Where | None) -> bool | None:
        """Tell whether a claim is true of a day, or return None if it cannot be judged."""
        if claim.type == "holiday":
            found = self.occurrences(str(claim.value), place, day.year, False)
            return any(each.day == day for each in found) if found else None
        if claim.type == "date":
            if self.day_of(claim, place) is None:
                return None
            yearly = len(readings(claim)) > 1 and self.read_day(claim.text, day) == day
            return yearly or day == claim.value
        if isinstance(claim.value, date):
            return claim.value.weekday() == day.weekday()
        kind = "weekend" if day.weekday() > 4 else "weekday"
        truth = {"ordinal": day.day, "month": day.month, "year": day.year}.get(claim.type, kind)
        return bool(claim.value == truth)

    def _today_in(self, place: Where | None) -> date:
        return self.now().astimezone((place or self.here).zone).date()

    def _tell(self, day: date, part: str, place: Where | None, said: str = "") -> Answer | None:
        if part not in ("date", "weekday"):
            return self._tell_part(day, part, place, said)
        near, verb, weekday = self.near(day), self.tense(day), WEEKDAYS[day.weekday()]
        mouth = weekday[:3] if said and part == "weekday" and not near else short_date(day)
        if place and day == self._today_in(place):
            text = self.render("date.there", date=long_date(day), where=place.phrase)
        elif near and not place:
            text = self.render("date.near", day=near, verb=verb, date=long_date(day))
        elif _COUNTED.search(said):
            text, mouth = self._counted_day(day, said), short_date(day)
        elif weekday.lower() in said:  # whoever asks about "next Tuesday" knows that it is a Tuesday
            text = self.render("date.near", day="that", verb=verb, date=long_date(day))
            mouth = short_date(day)
        else:
            text = self.render("weekday", date=f"{month_day(day)}, {day.year}", verb=verb, weekday=weekday)
        # A date that gives its own year is the same whatever the clock says.
        timeless = not self.clock_is_set and self.read_day(said, date(2001, 1, 1)) == day
        return self.answer(text, mouth, day, place.name if place else "", timeless=timeless)

    def _counted_day(self, day: date, said: str) -> str:
        when = _NAMES.sub(lambda name: name[0].title(), said)
        for holiday in reversed(KNOWN_EVERYWHERE.find(when)):
            when = when[: holiday.start] + holiday.value + when[holiday.end :]
        if _FROM_TODAY.search(said):
            dialog = "date.was" if day < self.today else "date.will"
            return self.render(dialog, when=when, date=long_date(day))
        # The slot may have left out the article of "the last Friday of the month".
        if _NEEDS_THE.search(said):
            when = "the " + when.removeprefix("the ")
        return self.render("date.near", day=when, verb=self.tense(day), date=long_date(day))

    def _tell_part(self, day: date, part: str, place: Where | None, said: str) -> Answer | None:
        if part in ("day number", "week"):
            year, number = day.isocalendar()[:2] if part == "week" else (day.year, day.timetuple().tm_yday)
            dialog, mouth = ("week.number", f"Wk {number}") if part == "week" else ("day.number", str(number))
            return self.answer(
                self.render(dialog, date=month_day(day), number=number, year=year), mouth, number
            )
        if part == "season":
            country = self.config.location.country_code
            season = season_on(day, (place or self.here).zone, self.is_south(place), country)
            return self.answer(self.render("it.is", what=season), season, source="sky")
        month = MONTHS[day.month - 1]
        name = f"{month} {day.year}" if part == "month" else str(day.year)
        if day == self._today_in(place):
            text = self.render("it.is", what=name)
        elif _FROM_TODAY.search(said):
            text = self.render("date.was" if day < self.today else "date.will", when=said, date=name)
        else:
            return None  # "what year was July 4" asks about an event
        return self.answer(text, month, month) if part == "month" else self.answer(text, name, day.year)
