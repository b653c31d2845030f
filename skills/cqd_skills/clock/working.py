"""The working week. `counting` is "working day", or "weekday" if public holidays count too."""

from datetime import date, timedelta

from cqd.skill import Answer, Entity, answers
from cqd.values.holiday_lists import public_holidays
from cqd_skills._shared.time_wording import counted

from .slots import Slots, month_end

_SATURDAY = 5
_LONGEST = timedelta(days=5 * 366)  # each year's holidays take time to work out


class Working(Slots):
    @answers("clock.weekend")
    def until_weekend(self) -> Answer:
        wait = timedelta((_SATURDAY - self.today.weekday()) % 7 or 7)
        saturday, amount = self.today + wait, counted(wait.days, "day")
        dialog = "weekend.now" if self.today.weekday() >= _SATURDAY else "weekend.until"
        text = self.render(dialog, amount=amount, date=self.dated(saturday))
        return self.answer(text, str(wait.days), wait, data=saturday)

    @answers("clock.working")
    def working_between(self, counting: str, to: Entity, from_: Entity | None = None) -> Answer | None:
        ends = self.stretch(from_, to) if from_ else (self.today + timedelta(1), self.day_of(to))
        if ends is None or ends[1] is None:
            return None
        return self._count_working(counting, ends[0], ends[1])

    @answers("clock.working")
    def working_within(
        self, counting: str, month: int | str = "", year: int | str = 0, left: str = ""
    ) -> Answer | None:
        first = self.month_of(month or 1, year or (None if month else self.today.year))
        last = month_end(first) if month else first.replace(month=12, day=31)
        return self._count_working(counting, max(first, self.today + timedelta(1)) if left else first, last)

    def _count_working(self, counting: str, first: date, last: date) -> Answer | None:
        if not timedelta() <= last - first <= _LONGEST:
            return None
        days = (first + timedelta(step) for step in range((last - first).days + 1))
        weekdays = {day for day in days if day.weekday() < _SATURDAY}
        off = weekdays & self._days_off(first, last) if counting == "working day" else set()
        count = len(weekdays - off)
        text = self.render(
            "working", amount=counted(count, counting), first=self.dated(first), last=self.dated(last)
        )
        if off:
            text += " " + self.render("working.holidays", holidays=counted(len(off), "public holiday"))
        return self.answer(text, str(count), count, source="holidays")

    def _days_off(self, first: date, last: date) -> set[date]:
        # Most people work on the days that only a US state keeps.
        region = self.scope(None, nationwide=self.config.location.country_code == "US").region
        # The day off for a New Year's Day can fall in the year before.
        years = range(first.year, last.year + 2)
        holidays = [each for year in years for each in public_holidays(region, year) if not each.partly]
        return {day for each in holidays for day in (each.day, each.observed) if day}
