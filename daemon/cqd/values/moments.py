"""Put days, times and durations together: "tomorrow at 8", "two weeks before Christmas"."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from cqd.values import dates, times
from cqd.values.dates import WEEKDAYS, Day, DayReader, nearest_weekday
from cqd.values.durations import Duration, read_duration
from cqd.values.numbers import read_small
from cqd.values.times import NIGHT, PARTS, Clock, read_clock
from cqd.values.tokens import Phrase, Phrases, Tokens
from cqd.values.weeks import WeekReader

_NOW = Phrases(
    {
        "now|right now|just now|at the moment|at this moment|at the minute|at present": True,
        "at this time|at the present time|at the present moment|as soon as possible|asap": True,
    }
)
_THIS_TIME = Phrases({"this time|at this time|same time|the same time": True})
_END_OF = Phrases({"end of|the end of": False, "eod|the eod|end of day": True})
_END_OF_DAY = Phrases({"the day|this day": True})
_FROM_NOW = Phrases(
    {"ago|earlier|back|before now|in the past": -1}
    | {"later|hence|from now|after now|in the future|time|from now on": 1}
)
_FROM = Phrases({"from|after|following": 1, "before|prior to": -1})
_DAY_PARTS = {"this": 0, "last": -1, "next": 1}
_AT = frozenset({"at", "around", "about", "by", "@"})
_BEFORE_A_TIME = frozenset({"at", "until", "till", "@"})
_PAST_WORDS = frozenset({"was", "were", "did", "since", "went", "born"})
_LINKS = (",", "on", "at", "for", "of", "in", "during", "by", "@", "-", "t")
_DEPTH = 3  # of "the day after the day after ..."
FIRST_WORDS = frozenset(
    {*dates.FIRST_WORDS, *times.FIRST_WORDS, *_NOW.first_words, *_END_OF.first_words}
    | {"in", "after", "tonight", "tonite", "day"}
)


class _Shift(NamedTuple):
    duration: Duration
    direction: int
    end: int
    anchored: bool  # its starting point must follow, as after "two days before"


class Moment(NamedTuple):
    """A date, time or datetime with its other readings, and the index of the token after it."""

    end: int
    type: str
    readings: tuple[date | time | datetime, ...]


@dataclass
class _Pieces:
    """What has been said of one moment so far. Each piece may come once, in any order."""

    day: Day | None = None
    clock: Clock | None = None
    part: int | None = None
    sure: bool = False  # that the clock is a time, not just a number


class MomentReader:
    """Reads the moments in one text, as seen from `now`."""

    def __init__(self, tokens: Tokens, now: datetime, *, expect_time: bool = False) -> None:
        self._tokens = tokens
        self._now = now.replace(tzinfo=None, microsecond=0)
        self._expect_time = expect_time
        self._shifts: dict[int, _Shift | None] = {}
        past = not _PAST_WORDS.isdisjoint(tokens.words)
        self._days = DayReader(tokens, now.date(), past)
        self._weeks = WeekReader(tokens, now.date(), past, self._days)

    def read(self, index: int) -> Moment | None:
        """Return the longest moment that starts at this token, if it is on the calendar."""
        try:
            found = [self._instant(index), self._pieces(index, 0)]
        except (ValueError, OverflowError):
            return None
        return max(filter(None, found), key=lambda moment: moment.end, default=None)

    def _instant(self, index: int) -> Moment | None:
        """Read "now", "in 5 minutes", "an hour before noon tomorrow" or "the end of the day"."""
        tokens = self._tokens
        if (found := _THIS_TIME.read(tokens, index)) and (day := self._day(found.end, 0)):
            return _combine(day.end, day.dates, (self._now.time(),))
        if found := _NOW.read(tokens, index):
            return Moment(found.end, "datetime", (self._now,))
        if found := _END_OF.read(tokens, index):
            today = found if found.meaning else _END_OF_DAY.read(tokens, found.end)
            day = Day(today.end, (self._now.date(),)) if today else self._day(found.end, 0)
            if day:
                return _combine(day.end, day.dates, (time(23, 59, 59),))
            day = self._days.read_month_end(found.end)
            return day and Moment(day.end, "date", day.dates)
        shift = self._shift(index)
        if shift is None or shift.duration.whole_days:
            return None
        duration, direction, end, anchored = shift
        if not anchored:
            return Moment(end, "datetime", (duration.move(self._now, direction),))
        anchor = self._pieces(end, 1)
        if anchor is None or anchor.type == "date":
            return None
        moved = [
            duration.move(one, direction)
            if isinstance(one, datetime)
            else duration.move(datetime.combine(self._now, one), direction).time()
            for one in anchor.readings
            if isinstance(one, datetime | time)
        ]
        return Moment(anchor.end, anchor.type, tuple(moved))

    def _shift(self, index: int) -> _Shift | None:
        if index not in self._shifts:
            self._shifts[index] = self._read_shift(index)
        return self._shifts[index]

    def _read_shift(self, index: int) -> _Shift | None:
        tokens = self._tokens
        led = tokens[index] in ("in", "after")
        duration = read_duration(tokens, tokens.skip(index + 1, ("about",)) if led else index)
        if duration is None or tokens[duration.end] in ("old", "of"):
            return None
        end = tokens.skip(duration.end, ("'",))
        if (found := _FROM_NOW.read(tokens, end)) and (led or tokens[end] != "time"):
            return _Shift(duration, found.meaning, found.end, anchored=False)
        if (found := _FROM.read(tokens, end)) and not (led and self._days.read(found.end) is None):
            return _Shift(duration, found.meaning, found.end, anchored=True)
        if led:
            return _Shift(duration, 1, duration.end, anchored=False)
        return None

    def _day(self, index: int, depth: int) -> Day | None:
        day = self._days.read(index)
        counted = self._weeks.read(index)
        if counted and (day is None or counted.end > day.end):
            return counted
        if depth < _DEPTH:
            moved = self._moved_day(index, depth) or self._counted_day(index)
            if moved and (day is None or moved.end > day.end):
                return self._with_weekday(moved)
        if day and depth == 0 and self._tokens[index] in WEEKDAYS and day.end == index + 1:
            # "Saturday, 3 days from now"
            start = self._tokens.skip(day.end, (",",))
            if moved := self._moved_day(start, 1):
                return _on_weekday(moved, WEEKDAYS[self._tokens[index]], moved.end)
        return day

    def _with_weekday(self, day: Day) -> Day:
        """Take in the weekday of "in two weeks on Friday"."""
        tokens = self._tokens
        if tokens[day.end] == "on" and tokens[day.end + 1] in WEEKDAYS:
            return _on_weekday(day, WEEKDAYS[tokens[day.end + 1]], day.end + 2)
        return day

    def _moved_day(self, index: int, depth: int) -> Day | None:
        tokens = self._tokens
        start = tokens.skip(index, ("the",))
        size = {"day": 1, "week": 7}.get(tokens[start])
        if size and (found := _FROM.read(tokens, start + 1)):
            anchor = self._day(found.end, depth + 1)
            step = timedelta(size * found.meaning)
            return anchor and Day(anchor.end, tuple(one + step for one in anchor.dates))
        if tokens[start] in WEEKDAYS and tokens[start + 1] in ("before", "after"):
            return self._weekday_beside(start, depth)
        shift = self._shift(index)
        if shift is None or not shift.duration.whole_days:
            return None
        duration, direction, end, anchored = shift
        anchor = self._day(end, depth + 1) if anchored else Day(end, (self._now.date(),))
        if anchor is None:
            return None
        moved = (duration.move(datetime.combine(one, time()), direction) for one in anchor.dates)
        return Day(anchor.end, tuple(one.date() for one in moved))

    def _weekday_beside(self, index: int, depth: int) -> Day | None:
        """Read "Friday before Easter"."""
        weekday = WEEKDAYS[self._tokens[index]]
        step = 1 if self._tokens[index + 1] == "after" else -1
        anchor = self._day(index + 2, depth + 1)
        return anchor and Day(anchor.end, tuple(nearest_weekday(one, weekday, step) for one in anchor.dates))

    def _counted_day(self, index: int) -> Day | None:
        """Read "two Sundays from now" or "in 3 working days"."""
        tokens = self._tokens
        led = tokens[index] == "in"
        count = read_small(tokens, index + 1 if led else index)
        if count is None or count.ordinal or not 0 < count.value <= 5000:
            return None
        end, word = count.end + 1, tokens[count.end]
        if word in ("business", "working", "work") and tokens[end] in ("day", "days"):
            end, wanted = end + 1, [0, 1, 2, 3, 4]
        elif word.removesuffix("s") in WEEKDAYS:
            wanted = [WEEKDAYS[word.removesuffix("s")]]
        else:
            return None
        found = _FROM_NOW.read(tokens, end) or (Phrase(end, 1) if led else None)
        if tokens[end] == "from" and tokens[end + 1] == "today":
            found = Phrase(end + 2, 1)
        if found is None:
            return None
        weeks, rest = divmod(count.value - 1, len(wanted))
        start = self._now.date() + timedelta(weeks=weeks * found.meaning)
        week = (start + timedelta(found.meaning * step) for step in range(1, 8))
        return Day(found.end, ([day for day in week if day.weekday() in wanted][rest],))

    def _pieces(self, index: int, depth: int) -> Moment | None:
        tokens, pieces, best = self._tokens, _Pieces(), None
        end = self._piece(index, pieces, depth, first=True)
        while end is not None:
            best = self._assemble(pieces, end) or best
            start = tokens.skip(end, (",",), _LINKS, _AT)
            end = self._piece(start, pieces, depth, first=False)
        return best

    def _piece(self, index: int, pieces: _Pieces, depth: int, *, first: bool) -> int | None:
        """Add the day, clock or part of the day at this token to the pieces; return its end."""
        tokens = self._tokens
        word, before = tokens[index], tokens[index - 1]
        if not word:
            return None
        if pieces.day is None and (today := self._part_of_a_day(index)):
            pieces.day, pieces.part = today
            return pieces.day.end
        day = None if pieces.day else self._day(index, depth)
        clock = None if pieces.clock else read_clock(tokens, index, expected=self._expect_time)
        if day and not (clock and clock.end > day.end):
            pieces.day = day
            return day.end
        if clock:
            pieces.clock = clock
            led = before in (_BEFORE_A_TIME if first else _AT) or (before == "its" and clock.offset)
            pieces.sure = clock.sure or bool(led) or self._expect_time
            return clock.end
        start = tokens.skip(index, ("in",) if first else (), ("the",), ("early", "late"))
        if pieces.part is None and (part := PARTS.read(tokens, start)):
            if pieces.day and pieces.clock and not pieces.sure and tokens[start] in ("noon", "midnight"):
                return None
            pieces.part = part.meaning
            return part.end
        return None

    def _part_of_a_day(self, index: int) -> tuple[Day, int] | None:
        """Read "tonight", "this morning" or "last night"."""
        word = self._tokens[index]
        if word in ("tonight", "tonite"):
            return Day(index + 1, (self._now.date(),)), NIGHT
        part = PARTS.read(self._tokens, index + 1) if word in _DAY_PARTS else None
        if part and self._tokens[index + 1] in ("morning", "afternoon", "evening", "night"):
            return Day(part.end, (self._now.date() + timedelta(_DAY_PARTS[word]),)), part.meaning
        return None

    def _assemble(self, pieces: _Pieces, end: int) -> Moment | None:
        day, clock = pieces.day, pieces.clock
        if clock is None:
            return day and Moment(end, "date", day.dates)
        # A bare hour before a weekday is more often a count: "a table for four Monday".
        beside_a_day = day and (clock.minute or self._tokens[clock.end] in ("today", "tomorrow"))
        if not (pieces.sure or pieces.part is not None or beside_a_day):
            return None
        readings = clock.readings(pieces.part)
        if day is None:
            return Moment(end, "time", readings)
        days = day.dates
        if pieces.part == NIGHT and readings[0].hour < 5:
            # The small hours belong to the next date, unless this night's are still to come.
            early = days == (self._now.date(),) and self._now.time() < readings[0]
            days = days if early else tuple(one + timedelta(1) for one in days)
        return _combine(end, days, readings)


def _combine(end: int, days: tuple[date, ...], clocks: tuple[time, ...]) -> Moment:
    return Moment(end, "datetime", tuple(datetime.combine(d, t) for d in days for t in clocks))


def _on_weekday(day: Day, weekday: int, end: int) -> Day:
    """Move a day to the weekday of its own week."""
    return Day(end, tuple(one + timedelta(weekday - one.weekday()) for one in day.dates))
