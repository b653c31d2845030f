"""Count the time until, since, between and within. `span` lists the units asked for; the last one holds."""

from datetime import UTC, date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from cqd.skill import Answer, Entity, answers
from cqd.values import evaluate
from cqd.values.words import MONTHS, WEEKDAYS
from cqd_skills._shared import time_wording
from cqd_skills._shared.time_wording import clock_time, counted, month_day

from .holiday_replies import title
from .slots import Slots, month_end
from .zones import Where

_SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
_YEARS = range(1583, 3000)
_YEARS_AHEAD = 35  # "until 2050" is a year, but "until 2130" is half past nine


class Counting(Slots):
    @answers("clock.until")
    def until_day(
        self,
        date: Entity | None = None,
        holiday: Entity | None = None,
        span: list[str] | None = None,
        place: Where | None = None,
        year: int | str = 0,
        past: str = "",
    ) -> Answer | None:
        said = date or holiday
        day = self.day_of(said, place, year, past) if said else None
        if said is None or day is None:
            return None
        last = self.previous.value if self.previous and date and date.detail is None else None
        if isinstance(last, datetime) and self.near(day) and _unit(span) in ("", *_SECONDS):
            return self._count_hours(last.astimezone(self.here.zone) if last.tzinfo else last, _unit(span))
        return self._count_days(day, _unit(span), self._name(said, day, place))

    @answers("clock.until")
    def until_period(
        self, month: int | str = "", year: int | str = 0, span: list[str] | None = None, past: str = ""
    ) -> Answer | None:
        number = self.year_of(year)
        if not month and number not in _YEARS:
            return None
        day = self.month_of(month or 1, number)
        if past and not year and day > self.today:
            day = day.replace(year=day.year - 1)
        # Nobody waits for a year that has begun: the number was something else.
        if not past and day < self.today:
            return None
        return self._count_days(day, _unit(span), self.dated(day))

    @answers("clock.until")
    def until_time(self, time: Entity, span: list[str] | None = None, past: str = "") -> Answer | None:
        unit, now = _unit(span), self.now().replace(tzinfo=None)
        if not self.has_a_time(time) or self._is_a_year(time.text, unit, bool(past)):
            return None
        said = [time.value, *(time.detail.alternatives if time.detail else ())]
        walls = [wall for each in said for wall in _walls(each, self.today)]
        wall = min(
            (each for each in walls if (each < now) == bool(past)),
            key=lambda each: abs(each - now),
            default=None,
        )
        if wall is None:
            return None
        if unit in ("", *_SECONDS):
            return self._count_hours(wall, unit)
        # "How many days until 5" names no day.
        return self._count_days(wall.date(), unit, self.dated(wall)) if time.type == "datetime" else None

    @answers("clock.until")
    def between(self, from_: Entity, to: Entity, span: list[str] | None = None) -> Answer | None:
        ends = self.stretch(from_, to)
        if ends is None:
            return None
        first, last = ends
        amount = self._amount(min(first, last), max(first, last), _unit(span))
        text = self.render(
            "between", amount=amount, first=self._name(from_, first), second=self._name(to, last)
        )
        return self.answer(text, amount.split()[0], abs(last - first))

    @answers("clock.until")
    def within(
        self,
        month: int | str = "",
        year: int | str = 0,
        span: list[str] | None = None,
        weekdays: str = "",
        whole: str = "",
        left: str = "",
    ) -> Answer | None:
        """Answer "how many days are in February" and "how many Sundays are left this year"."""
        number = self.year_of(year) or (self.today.year if isinstance(month, int) else None)
        first = self.month_of(month or 1, number)
        last = month_end(first) if month else first.replace(month=12, day=31)
        name = f"{MONTHS[first.month - 1]} {first.year}" if month else str(first.year)
        days = [first + timedelta(step) for step in range((last - first).days + 1)]
        if weekdays:
            weekday = weekdays.removesuffix("s").title()
            count = sum(WEEKDAYS[day.weekday()] == weekday for day in days if whole or day > self.today)
            text = self.render("left" if left else "weekdays", name=name, amount=counted(count, weekday))
            return self.answer(text, str(count), count)
        if whole and _unit(span) == "days":
            text = self.render("length", name=name, days=len(days))
            return self.answer(text, str(len(days)), timedelta(len(days)), timeless=True)
        if not left or self.today not in days:
            return None
        amount = self._amount(self.today, last, _unit(span))
        return self.answer(
            self.render("left", amount=amount, name=name), amount.split()[0], last - self.today
        )

    def _name(self, said: Entity, day: date, place: Where | None = None) -> str:
        if said.type != "holiday":
            return self.dated(day)
        name = title(self.occurrences(str(said.value), place, day.year, False), self.scope(place))
        if day == self.today:
            return name
        far = abs(day - self.today) > timedelta(365)
        return f"{name}, {month_day(day)}" + (f", {day.year}" if far else "")

    def _count_days(self, day: date, unit: str, name: str) -> Answer:
        if day == self.today:
            return self.answer(self.render("until.today", name=name), "Today", timedelta(), data=day)
        amount = self._amount(min(self.today, day), max(self.today, day), unit)
        text = self.render("since" if day < self.today else "until", amount=amount, name=name)
        length = abs(self._start(day) - self._start(self.today) if unit in _SECONDS else day - self.today)
        return self.answer(text, amount.split()[0], length, data=day)

    def _count_hours(self, wall: datetime, unit: str) -> Answer:
        gap = wall.replace(tzinfo=self.here.zone).astimezone(UTC) - self.now()
        minutes = round(abs(gap.total_seconds()) / 60)
        amount = time_wording.span(gap)
        if unit in ("minutes", "seconds"):
            amount = counted(round(abs(gap.total_seconds()) / _SECONDS[unit]), unit[:-1])
        name = f"{clock_time(wall)} {self.on(wall.date())}"
        text = self.render("since" if gap < timedelta() else "until", amount=amount, name=name)
        return self.answer(text, f"{minutes // 60}:{minutes % 60:02}", timedelta(minutes=minutes), data=wall)

    def _start(self, day: date) -> datetime:
        """Return the instant that hours are counted to or from: midnight, or for today the present."""
        start = self.now() if day == self.today else datetime.combine(day, time(), self.here.zone)
        return start.astimezone(UTC)

    def _amount(self, first: date, last: date, unit: str) -> str:
        """Return the gap between two days in a unit, then the days that are left over."""
        if unit in _SECONDS:
            return counted(
                round((self._start(last) - self._start(first)).total_seconds() / _SECONDS[unit]), unit[:-1]
            )
        days, gap = (last - first).days, relativedelta(last, first)
        unit = unit or ("years" if days > 730 else "days")
        whole, rest = {
            "weeks": divmod(days, 7),
            "months": (gap.years * 12 + gap.months, gap.days),
            "years": (gap.years, (last - (first + relativedelta(years=gap.years))).days),
        }.get(unit, (0, days))
        if not whole:
            return counted(days, "day")
        return counted(whole, unit[:-1]) + (f" and {counted(rest, 'day')}" if rest else "")

    def _is_a_year(self, words: str, unit: str, past: bool) -> bool:
        """Tell whether a time such as "2030" or "twenty thirty" is likelier to be the year."""
        value, this_year = evaluate("number", words, self.now()), self.today.year
        if value is None or value.end - value.start < len(words) or value.value not in _YEARS:
            return False
        if unit in _SECONDS:
            return value.value == (this_year if past else this_year + 1)
        return past or value.value in range(this_year + 1, this_year + _YEARS_AHEAD + 1)


def _unit(span: list[str] | None) -> str:
    return span[-1] if span else ""


def _walls(said: object, today: date) -> list[datetime]:
    """Return the moments that a value may be: a time of day is yesterday's, today's or tomorrow's."""
    if isinstance(said, time):
        return [datetime.combine(today + timedelta(step), said) for step in (-1, 0, 1)]
    return [said] if isinstance(said, datetime) else []
