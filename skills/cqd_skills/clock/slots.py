"""What the slots of the clock's grammar stand for: places, holidays, days and periods."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache

from cqd.skill import Entity, slot
from cqd.values import Dictionary, detect, evaluate
from cqd.values.holiday_lists import Holiday, Region
from cqd.values.holidays import COMMON_NAMES, local_names
from cqd.values.words import WEEKDAYS
from cqd_skills._shared.gazetteer import GAZETTEER, Place
from cqd_skills._shared.regions import home_place, narrowed, region_of

from . import holiday_replies
from .holiday_replies import Scope
from .seasons import TURNS, turn_date
from .telling import Telling
from .zones import Where, place_named, zone_named

STEPS = {"this": 0, "next": 1, "last": -1}
KNOWN_EVERYWHERE = Dictionary({**TURNS, **COMMON_NAMES})
_LAST_YEAR = 9000  # leaves room to count on from any date


class Slots(Telling):
    @slot("place")
    def place(self, words: str, guess: bool = True) -> Where | None:
        return zone_named(words) or place_named(words, GAZETTEER.near(self.config.location), guess)

    @slot("place:bare", "place:claim")
    def bare_place(self, words: str) -> Where | None:
        where = self.place(words, guess=False)
        return None if where and where.ordinary else where

    @slot("place:adjective")
    def country(self, words: str) -> Where | None:
        named = (place for place in GAZETTEER.countries if place.adjective.lower() == words.lower())
        return next((self.place(place.name) for place in named), None)

    @slot("holiday")
    def holiday(self, words: str, place: Where | None = None) -> str | None:
        unpunctuated = re.sub("['’]", "", words)  # as the lists of other names are: "saint patricks day"
        if name := KNOWN_EVERYWHERE.exact(words) or KNOWN_EVERYWHERE.exact(unpunctuated):
            return name
        local = _local_holidays(self.scope(place).region, self.today.year)
        return local.exact(words) or local.exact(unpunctuated)

    @slot("holiday:abroad", pronouns=False)
    def holiday_abroad(self, words: str) -> str:
        """The name can be looked up only with its place, which `occurrences` does."""
        return words

    @slot("date:regional", pronouns=False)
    def regional_date(self, words: str) -> date | None:
        return self.read_day(words, self.today) if KNOWN_EVERYWHERE.find(words) else None

    @property
    def here(self) -> Where:
        return Where("", self.config.location.zone)

    @cached_property
    def city(self) -> Place | None:
        return home_place(GAZETTEER.near(self.config.location))

    @cached_property
    def home(self) -> tuple[str, float, float] | None:
        """The device's place and position: as set, else those of its zone's largest city."""
        location = self.config.location
        if location.latitude is not None and location.longitude is not None:
            return location.city, location.latitude, location.longitude
        city = GAZETTEER.near(location).city
        if location.city and city is None:
            self.log.warning("%r is not a known city: set [location] latitude and longitude", location.city)
        city = city or next(iter(GAZETTEER.cities(zone=location.zone.key)), None)
        return (city.name, city.latitude, city.longitude) if city else None

    def is_south(self, where: Where | None = None) -> bool:
        if where and where.place:
            return where.place.latitude < 0
        return self.home is not None and self.home[1] < 0

    def scope(self, where: Where | None, nationwide: bool = False) -> Scope:
        place = where.place if where else None
        region = narrowed(region_of(place, self.city, self.config.location.country_code), place or self.city)
        # Britain's nations have no common list that anyone goes by.
        return Scope(region.nation if nationwide and region.country != "GB" else region, place is not None)

    def year_of(self, year: int | str | None) -> int | None:
        return self.today.year + STEPS[year.split()[0]] if isinstance(year, str) else year

    def month_of(self, month: int | str, year: int | str | None = None) -> date:
        """Return a month's first day. A name with no year means this month or the next such."""
        today = self.today
        if isinstance(month, int):
            return date(self.year_of(year) or today.year + (month < today.month), month, 1)
        years, index = divmod(today.month - 1 + STEPS[month.split()[0]], 12)
        return date(self.year_of(year) or today.year + years, index + 1, 1)

    def occurrences(
        self, words: str, place: Where | None, year: int | None, past: bool, start: date | None = None
    ) -> list[Holiday]:
        """Return a holiday in a year, or else next or last from `start`: once for each region that has it."""
        name, start = self.holiday(words, place), start or self.today
        if name not in TURNS:
            return holiday_replies.find(name, self.scope(place), start, year, past) if name else []
        years = [year] if year else [start.year, start.year + (-1 if past else 1)]
        days = [turn_date(name, each, (place or self.here).zone, self.is_south(place)) for each in years]
        return [Holiday(name, day) for day in days if year or (day <= start if past else day >= start)][:1]

    def day_of(
        self, said: Entity, place: Where | None = None, year: int | str | None = None, past: str = ""
    ) -> date | None:
        """Return the day of a date or a holiday, unless that depends on a region which is not known."""
        if said.type == "holiday":
            found = self.occurrences(str(said.value), place, self.year_of(year), bool(past))
            return found[0].day if len({holiday.day for holiday in found}) == 1 else None
        if said.detail is None and said.role != "regional":
            return None if year else self._last_day()
        day = said.value
        if not isinstance(day, date) or not 1 < day.year < _LAST_YEAR or self._names_a_meal(said):
            return None
        words = f"{said.text} {self.year_of(year)}" if year else said.text
        if holidays := KNOWN_EVERYWHERE.find(said.text):
            # The holiday itself is left to the holiday slot, which knows its name and its region.
            if any(self._is_holiday(each.value, day) for each in holidays):
                return None
            return self.read_day(words, self.today - timedelta(365 if past else 0), place)
        if year:
            return self.read_day(words, self.today)
        if past and day >= self.today:
            return max((each for each in readings(said) if each < self.today), default=day)
        # On a Saturday, "last Wednesday" is three days ago, not the Wednesday of the week before.
        is_last = said.text.lower().removeprefix("on ") == f"last {WEEKDAYS[day.weekday()].lower()}"
        return day + timedelta(7) if is_last and (self.today - day).days > 7 else day

    def stretch(self, from_: Entity, to: Entity) -> tuple[date, date] | None:
        """Return the two days of "from March 3 to Easter"."""
        first, last = self.day_of(from_), self.day_of(to)
        if first is None or last is None:
            return None
        if is_yearly(from_):
            first = self.this_years(from_) or first
        # An open date is the next one after the first, and not after today.
        if to.type == "holiday":
            last = self.occurrences(str(to.value), None, None, False, first)[0].day
        elif len(readings(to)) > 1:
            last = self.read_day(to.text, first) or last
        return first, last

    def read_day(self, words: str, today: date, place: Where | None = None) -> date | None:
        """Return the day that all of the words would mean on another day, or in another place."""
        now, region = datetime.combine(today, time()), self.scope(place).region
        value = evaluate("date", words, now, country=region.country, region=region)
        whole = value and value.end == len(words) and words[: value.start].lower() in ("", "the ")
        return value.value if value and whole and isinstance(value.value, date) else None

    def this_years(self, said: Entity) -> date | None:
        """Return a yearly date as it falls this year, even if it has gone by."""
        return self.read_day(said.text, self.today.replace(month=1, day=1))

    def has_a_time(self, said: Entity) -> bool:
        """A datetime slot takes a plain day or a plain time too, but those have slots of their own."""
        if self._names_a_meal(said):
            return False
        return said.type == "time" or bool(detect(said.text, self.now(), ["datetime"]))

    def _names_a_meal(self, said: Entity) -> bool:
        """A date slot takes "lunch on Friday", which is an event and a day, and so the calendar's."""
        return self.voc_match(said.text, "meal")

    def _is_holiday(self, name: str, day: date) -> bool:
        value = evaluate("date", f"{name} {day.year}", self.now(), country=self.config.location.country_code)
        own = self.occurrences(name, None, day.year, False)
        return (value is not None and value.value == day) or any(each.day == day for each in own)

    def _last_day(self) -> date | None:
        """Return the day that "that" stands for. The clock's own counts keep theirs in `data`."""
        previous = self.previous
        value = previous.value if previous else None
        if previous and previous.skill == self.skill_id and isinstance(value, timedelta):
            value = previous.data.data
        if isinstance(value, datetime):
            return value.date()
        return value if isinstance(value, date) and 1 < value.year < _LAST_YEAR else None


def readings(said: Entity) -> list[date]:
    """Return each day that a date may mean: for "Friday", the next and the last."""
    others = said.detail.alternatives if said.detail else ()
    return [each for each in (said.value, *others) if isinstance(each, date)]


def is_yearly(said: Entity) -> bool:
    """Tell a date with no year, whose readings are a year apart, from "Friday" and "March 3, 2030"."""
    days = readings(said)
    return bool(days) and max(days) - min(days) > timedelta(300)


def month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


@lru_cache(maxsize=8)
def _local_holidays(region: Region, year: int) -> Dictionary:
    return Dictionary(local_names(region, year))
