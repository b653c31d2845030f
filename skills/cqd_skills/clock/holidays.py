"""Questions about holidays, equinoxes and solstices."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, Entity, answers
from cqd.values.words import MONTHS

from . import holiday_replies
from .seasons import TURNS
from .slots import KNOWN_EVERYWHERE, STEPS, Slots, month_end
from .zones import Where


class Holidays(Slots):
    @answers("clock.holiday")
    def when_is(
        self, holiday: str, place: Where | None = None, year: int | str = 0, past: str = "", day_off: str = ""
    ) -> Answer | None:
        found = self.occurrences(holiday, place, self.year_of(year), bool(past))
        if not found or (day_off and holiday in TURNS):  # the summer holiday is the school's
            return None
        timeless = isinstance(year, int) and year > 0
        answer = holiday_replies.tell_holiday(self, found, self.scope(place), timeless)
        # "Family day" may be in the user's calendar, which knows better than a list of regional days.
        return answer if KNOWN_EVERYWHERE.exact(holiday) else replace(answer, level=CQSMatchLevel.CATEGORY)

    @answers("clock.holidays")
    def around_day(
        self,
        which: Literal["", "today", "next", "last"] = "",
        date: Entity | None = None,
        holiday: Entity | None = None,
        place: Where | None = None,
        year: int | str = 0,
        past: str = "",
        scope: str = "",
        whose: str = "",
    ) -> Answer | None:
        """Answer "is Monday a holiday" and "when is the next holiday after Easter"."""
        said, region = date or holiday, self.scope(place, bool(scope))
        day = self.day_of(said, place, year, past) if said else self.today
        if day is None or (place and not place.place) or not (said or which):
            return None
        if which == "last":
            return holiday_replies.tell_last(self, region)
        if which != "next":
            return holiday_replies.tell_day(self, region, day)
        answer = holiday_replies.tell_next(self, region, day)
        # "My next day off" may be in the user's calendar.
        return replace(answer, level=CQSMatchLevel.CATEGORY) if answer and whose else answer

    @answers("clock.holidays")
    def in_period(
        self,
        which: Literal["", "all"] = "",
        month: int | str = "",
        week: str = "",
        year: int | str = 0,
        left: str = "",
        place: Where | None = None,
        scope: str = "",
    ) -> Answer | None:
        if (place and not place.place) or not (which or month or week or year or left):
            return None
        if month:
            first = self.month_of(month, year)
            last, name = month_end(first), f"in {MONTHS[first.month - 1]}"
        elif week:
            first = self.today + timedelta(7 * STEPS[week] - self.today.weekday())
            last, name = first + timedelta(6), f"{week} week"
        else:
            first = self.month_of(1, year or self.today.year)
            last, name = first.replace(month=12, day=31), f"in {first.year}"
        if left:
            first, name = max(first, self.today), f"left {name}"
        return holiday_replies.tell_between(self, self.scope(place, bool(scope)), first, last, name)
