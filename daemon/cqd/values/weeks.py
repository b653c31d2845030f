"""Read a day that is counted from another with no "from": "a week on Friday", "Saturday week"."""

from datetime import date, datetime, time, timedelta

from cqd.values.dates import WEEKDAYS, Day, DayReader, nearest_weekday
from cqd.values.durations import Duration, read_duration
from cqd.values.numbers import read_number
from cqd.values.tokens import Phrases, Tokens

_NEAR_DAYS = Phrases({"today|this day": 0, "tomorrow": 1, "yesterday": -1})
_BACK = Phrases({"last|past|this past|this last": True})
_ON = Phrases({"this|next|coming|this coming|come": True})
_LENGTHS = frozenset({"week", "fortnight", "month"})
# "Twice a week on Friday" says how often.
_RATES = ("once", "twice", "times", "day", "days", "hour", "hours", "night", "nights")


def _moved(day: Day, length: Duration, direction: int) -> tuple[date, ...]:
    return tuple(length.move(datetime.combine(one, time()), direction).date() for one in day.dates)


class WeekReader:
    """Reads such days in one text. `past` is set if the text is about what has been."""

    def __init__(self, tokens: Tokens, today: date, past: bool, days: DayReader) -> None:
        self._tokens = tokens
        self._today = today
        self._past = past
        self._days = days

    def read(self, index: int) -> Day | None:
        """Return the day that starts at this token."""
        return self._length_first(index) or self._day_first(index)

    def _length_first(self, index: int) -> Day | None:
        """Read "a week on Friday", "two weeks last Monday" or "a year ago tomorrow"."""
        tokens = self._tokens
        length = read_duration(tokens, index)
        if length is None or not length.whole_days or tokens[index - 1] in _RATES:
            return None
        ago = tokens[length.end] == "ago"
        if length.units == ("day",) and not ago:  # "three days on Friday" is a stay
            return None
        start = tokens.skip(length.end, ("ago",))
        if ago and tokens[start] == "on":  # that is the Friday of the week in question
            return None
        found = self._starting_day(tokens.skip(start, ("on",)), ago)
        if found is None:
            return None
        day, direction = found
        return Day(day.end, _moved(day, length, direction))

    def _day_first(self, index: int) -> Day | None:
        """Read "Saturday week" or "tomorrow fortnight"."""
        tokens = self._tokens
        if _LENGTHS.isdisjoint(tokens.words[index + 1 : index + 5]):
            return None
        found = self._starting_day(index, ago=False)
        if found is None:
            return None
        day, direction = found
        word = tokens[day.end]
        length = read_duration(Tokens(f"a {word}"), 0) if word in _LENGTHS else None
        if length is None or tokens[day.end + 1].isdecimal():  # "Monday week 3"
            return None
        return Day(day.end + 1, _moved(day, length, direction))

    def _starting_day(self, index: int, ago: bool) -> tuple[Day, int] | None:
        """Read the day that is counted from, and whether the count runs forward (1) or back (-1)."""
        tokens, today = self._tokens, self._today
        if near := _NEAR_DAYS.read(tokens, index):
            back = ago or (self._past and near[1] < 0)
            return Day(near[0], (today + timedelta(near[1]),)), -1 if back else 1
        last, coming = _BACK.read(tokens, index), _ON.read(tokens, index)
        lead = last or coming
        named = lead[0] if lead else index
        direction = -1 if ago or last else 1
        day = self._days.read(index)
        if tokens[named] in WEEKDAYS and (lead or day) and (day is None or day.end == named + 1):
            weekday = WEEKDAYS[tokens[named]]
            if weekday == today.weekday() and not lead:
                return Day(named + 1, (today,)), direction
            step = 1 if coming else direction
            return Day(named + 1, (nearest_weekday(today, weekday, step),)), direction
        # "A week on Friday the 13th"
        if day and not ago and tokens[index - 1] == "on" and not read_number(tokens, day.end):
            return day, 1
        return None
