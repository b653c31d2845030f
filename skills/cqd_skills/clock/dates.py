"""Dates and weekdays, yes-or-no questions about them, and counting days."""

import calendar
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from cqd.values import evaluate
from cqd.values.words import MONTHS, WEEKDAYS

from .._shared.time_wording import clock_time, counted, long_date, month_day, short_date, short_time, span
from .asking import Asking, Reply
from .festivals import holiday_date, season_on
from .sketch import Item

_ONLY_A_DATE = (
    r"^(?:what (?:is|was|will) (?:it )?(?:be )?DATE(?: be)?|DATE is what|what DATE is"
    r"|when (?:is|was) (?:the )?DATE(?: YEAR)?)$"
)
_NOT_THE_DATE = (
    r"^what (?:is|are) (?:a |the )?(?:calendar|days|dates|weekday|season|leap year)$|what is a"
    r"|^what is (?:day|week|month|year)$|(?:day|week|month|year) (?:\w+ )?like|(?:next|last) (?:date|day)$"
    r"|^(?:is|was|are|do|did|will|have) |(?:was|did) (?:it|this)$|days of"
    r"|(?:have|on) (?:the )?calendar|we have DATE$"
)


def day_of(ask: Asking, item: Item) -> date | None:
    """Return the day that a slot stands for, in the year that the question gives."""
    year = ask.sketch.value("YEAR")
    if item.symbol == "HOLIDAY":
        found = holiday_date(ask, item.value)
        return found[0] if found else None
    if item.symbol == "YEAR":
        return date(item.value, 1, 1)
    day: date = item.value.date() if isinstance(item.value, datetime) else item.value
    counting = re.search(r"\b(?:after|before|from)\b", item.text) or ask.sketch.has("between")
    if counting and re.search(rf"\b(?:{'|'.join(MONTHS)})\b", item.text, re.IGNORECASE):
        # Counting starts from this year's date, even if that has gone by.
        value = evaluate("date", item.text, datetime(ask.today.year, 1, 1))
        day = value.value if value and isinstance(value.value, date) else day
    if item.symbol == "DATE" and (month := ask.sketch.value("MONTH")):  # "the 22nd, next month"
        day = month.replace(day=day.day)
    return day.replace(year=year) if year else day


def _is_fixed(item: Item | None) -> bool:
    """Whether a slot gives its own year, and so means the same whatever the clock says."""
    if item is None:
        return False
    other = evaluate("date", item.text, datetime(2001, 1, 1))
    return other is not None and other.value == item.value


def tell_date(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if sketch.has("leap year") and not sketch.has("what is a"):
        return _leap_year(ask)
    if not (
        sketch.has("dates?|day|weekday|month|year|week|season|^what is (?:YEAR|MONTH)$")
        or sketch.has(_ONLY_A_DATE)
    ):
        return None
    if (sketch.has(_NOT_THE_DATE) and not sketch.has("^what (?:day|date) do we have")) or not sketch.only(
        DATE=2, WHERE=1, YEAR=1, MONTH=1
    ):
        return None
    if ask.where.place and not sketch.has("in (?:the )?WHERE|WHERE date"):
        return None
    items = sketch.all("DATE")
    if len(items) == 2:  # "today's date, today"
        items = [item for item in items if item.value != ask.today] or items[:1]
    if len(items) > 1:
        return None
    there = ask.now.astimezone(ask.where.zone).date()
    if not items and (period := sketch.all("YEAR", "MONTH")):
        return _name_period(ask, period[0])
    if not items and sketch.has("next|last|when|was|were|did|that|comes?"):
        return None
    day = (day_of(ask, items[0]) or there) + (there - ask.today) if items else there
    if not sketch.has("date") and (part := _part_of_date(ask, day)):
        return part
    mouth = (
        WEEKDAYS[day.weekday()][:3]
        if items and sketch.has("day|weekday") and not ask.near(day)
        else short_date(day)
    )
    if ask.where.name and day == there:
        text = ask.say("date.there", date=long_date(day), where=ask.where.phrase)
    elif ask.near(day) and not ask.where.name:
        text = ask.say("date.near", day=ask.near(day), verb=ask.tense(day), date=long_date(day))
    elif items and re.search(r"\b(?:days?|weeks?|months?|years?|fortnight)\b", items[0].text):
        dialog = "date.was" if day < ask.today else "date.will"
        dialog = dialog if re.search(r"^in |ago$|from (?:now|today)", items[0].text) else "date.near"
        when = re.sub(
            rf"\b(?:{'|'.join(MONTHS + WEEKDAYS)})\b", lambda m: m[0].title(), items[0].text, flags=re.I
        )
        text = ask.say(dialog, when=when, day=when, verb=ask.tense(day), date=long_date(day))
        mouth = short_date(day)
    else:
        text = ask.say(
            "weekday",
            date=f"{month_day(day)}, {day.year}",
            verb=ask.tense(day),
            weekday=WEEKDAYS[day.weekday()],
        )
    return Reply(
        text,
        mouth,
        subject=ask.where.name or None,
        day=day,
        needs_clock=not _is_fixed(next(iter(items), None)),
    )


def _name_period(ask: Asking, item: Item) -> Reply | None:
    if not re.match("this|next|last", item.text) or ask.sketch.has("day|date|week|when|season"):
        return None
    name = str(item.value) if item.symbol == "YEAR" else MONTHS[item.value.month - 1]
    verb = "was" if item.text.startswith("last") else "is"
    return Reply(ask.say("date.near", day=item.text, verb=verb, date=name), name)


def _part_of_date(ask: Asking, day: date) -> Reply | None:
    sketch = ask.sketch
    if sketch.has("day (?:number )?of (?:the )?year|day number"):
        number = day.timetuple().tm_yday
        return Reply(ask.say("day.number", date=month_day(day), number=number, year=day.year), str(number))
    if sketch.has("day|weekday"):
        return None
    if sketch.has("season"):
        return Reply(ask.say("it.is", what=season_on(ask, day)), season_on(ask, day), "sky")
    if sketch.has("week"):
        year, week, _ = day.isocalendar()
        return Reply(ask.say("week.number", date=month_day(day), number=week, year=year), f"Wk {week}")
    if day != ask.today or not sketch.has("month|year"):
        return None
    if sketch.has("month"):
        return Reply(ask.say("it.is", what=f"{MONTHS[day.month - 1]} {day.year}"), MONTHS[day.month - 1])
    return Reply(ask.say("it.is", what=day.year), str(day.year))


def _leap_year(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if not sketch.only(YEAR=1):
        return None
    year = sketch.value("YEAR") or ask.today.year
    step = -1 if sketch.has("last") else 1
    other = next(each for each in range(year + step, year + 9 * step, step) if calendar.isleap(each))
    if sketch.has("^(?:is|was|will|are)"):
        leap = calendar.isleap(year)
        return Reply(
            ask.say("leap.yes" if leap else "leap.no", year=year, other=other), "Yes" if leap else "No"
        )
    if sketch.has("next|last"):
        return Reply(ask.say("leap.next" if step > 0 else "leap.last", year=other), str(other))
    return None


def check(ask: Asking) -> Reply | None:
    """Answer "is it Friday", "is tomorrow the 5th or the 6th" and "is Christmas on a Monday"."""
    sketch = ask.sketch
    if not sketch.has(r"^(?:is|was|will|are|does|if|DATE is)|^its|^it is") or sketch.has("what|which|not$"):
        return None
    if sketch.has("leap year"):
        return _leap_year(ask)
    now = ask.now.astimezone(ask.where.zone)
    claims = sketch.all("DATE", "HOLIDAY", "MONTH", "YEAR", "TIME")
    weekend = sketch.has("weekend|weekday")
    subject = next((item for item in claims if item.text in ("today", "tomorrow", "yesterday")), None)
    if subject is None and claims and not sketch.has("it|its|we|this|date|day|month|year"):
        subject = claims[0]
    claims = [item for item in claims if item is not subject]
    if subject and subject.symbol in ("DATE", "HOLIDAY") and len(claims) > 1:
        claims = [item for item in claims if item.symbol != "YEAR"]
    if (
        not (claims or weekend)
        or sketch.all("MOMENT")
        or (subject and subject.symbol in ("TIME", "MONTH", "YEAR"))
    ):
        return None
    if ask.where.name and not sketch.has("in (?:the )?WHERE"):
        return None
    if any(item.symbol == "TIME" for item in claims):
        dialog = "time.there" if ask.where.name else "time"
        text = ask.say(dialog, time=clock_time(now), times=f"{clock_time(now)} {ask.where.phrase}")
        return Reply(text, short_time(now))
    day = day_of(ask, subject) if subject and subject.text != "today" else now.date()
    if day is None:
        return None
    true = all(_holds(ask, item, day) for item in claims) and (
        not weekend or (day.weekday() > 4) == sketch.has("weekend")
    )
    name = subject.value if subject and subject.symbol == "HOLIDAY" else ask.near(day) or "that"
    fact = ask.render("date.near", {"day": name, "verb": ask.tense(day), "date": long_date(day)})
    if ask.where.name:
        fact = ask.render("date.there", {"date": long_date(day), "where": ask.where.phrase})
    if sketch.has("or"):
        return Reply(fact[0].upper() + fact[1:], short_date(day), day=day)
    return Reply(ask.say("yes.fact" if true else "no.fact", fact=fact), "Yes" if true else "No", day=day)


def _holds(ask: Asking, claim: Item, day: date) -> bool:
    if claim.symbol == "YEAR":
        return bool(claim.value == day.year)
    if claim.symbol == "MONTH":
        return bool(claim.value.month == day.month)
    then = datetime.combine(day, time(), ask.now.tzinfo)
    if claim.symbol == "HOLIDAY":
        found = holiday_date(replace(ask, now=then), claim.value)
        return found is not None and found[0] == day
    # Read on the day itself, "Friday" or "the 5th" is that day only if the claim is true.
    value = evaluate("date", claim.text, then)
    return value is not None and day in (value.value, claim.value)


def until(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if not sketch.has("how (?:many|much|long|far|soon)|number of|countdown|count the|^(?:days|weeks|time)"):
        return None
    if sketch.has("(?:days|time|weeks) off") or not sketch.only(
        DATE=2, HOLIDAY=2, MONTH=1, YEAR=1, TIME=1, MOMENT=1
    ):
        return None
    ends = sketch.all("DATE", "HOLIDAY", "TIME", "MOMENT")
    reaches = sketch.has("until|before|to|since|between|from|away|off|ago|how (?:far|soon)|countdown")
    if not ends and (not reaches or sketch.has("end|left|remaining")):
        return _length(ask)
    ends = ends or sketch.all("MONTH") or sketch.all("YEAR")
    if not (ends and reaches) or len(ends) > 2:
        return None
    if any(item.symbol in ("TIME", "MOMENT") for item in ends):
        return _hours_until(ask, ends[0]) if len(ends) == 1 else None
    days = [day for item in ends if (day := day_of(ask, item))]
    if len(days) < len(ends):
        return None
    names = [
        f"{i.value}, {month_day(d)}" if i.symbol == "HOLIDAY" else ask.dated(d)
        for i, d in zip(ends, days, strict=True)
    ]
    if len(days) == 2:
        if days[1] < days[0] and not _is_fixed(ends[1]) and ends[1].text != "today":
            # Each was read as its next occurrence, but the count runs forward from the first.
            again = evaluate("date", ends[1].text, datetime.combine(days[0], time()))
            if again and isinstance(again.value, date) and re.search("|".join(MONTHS), ends[1].text, re.I):
                days[1], names[1] = again.value, ask.dated(again.value)
        amount = _amount(ask, *sorted(days))
        return Reply(ask.say("between", amount=amount, first=names[0], second=names[1]), amount.split()[0])
    if days[0] == ask.today:
        return Reply(
            ask.say("until.today", name=ends[0].value if ends[0].symbol == "HOLIDAY" else names[0]), "Today"
        )
    amount = _amount(ask, *sorted((ask.today, days[0])))
    text = ask.say("since" if days[0] < ask.today else "until", amount=amount, name=names[0])
    return Reply(text, amount.split()[0], day=days[0])


def _amount(ask: Asking, first: date, last: date) -> str:
    """Return the gap between two days in the unit asked for, then the days that are left over."""
    sketch, days = ask.sketch, (last - first).days
    for unit, seconds in (("hour", 3600), ("minute", 60), ("second", 1)):
        if sketch.has(f"{unit}s"):
            start, end = (
                ask.now if d == ask.today else datetime.combine(d, time(), ask.now.tzinfo)
                for d in (first, last)
            )
            return counted(round((end.timestamp() - start.timestamp()) / seconds), unit)
    whole, rest, unit = 0, days, ""
    if sketch.has("weeks"):
        (whole, rest), unit = divmod(days, 7), "week"
    elif sketch.has("months|years") or (days > 730 and not sketch.has("days|sleeps")):
        unit, size = ("month", 1) if sketch.has("months") else ("year", 12)
        whole = ((last.year - first.year) * 12 + last.month - first.month - (last.day < first.day)) // size
        year, month = divmod(first.year * 12 + first.month - 1 + whole * size, 12)
        rest = (last - date(year, month + 1, min(first.day, calendar.monthrange(year, month + 1)[1]))).days
    if not whole:
        return counted(days, "day")
    return counted(whole, unit) + (f" and {counted(rest, 'day')}" if rest else "")


def _hours_until(ask: Asking, item: Item) -> Reply | None:
    past = ask.sketch.has("since|ago")
    value = evaluate("datetime", item.text, ask.now)
    walls = [
        w for w in ((value.value, *value.alternatives) if value else (item.value,)) if isinstance(w, datetime)
    ]
    if item.symbol == "TIME":
        walls = [wall + timedelta(days) for wall in walls for days in (-1, 0, 1)]
    gaps = {wall.replace(tzinfo=ask.now.tzinfo).astimezone(UTC) - ask.now: wall for wall in walls}
    gap = min((gap for gap in gaps if (gap < timedelta()) == past), key=abs, default=None)
    if gap is None:
        return None
    minutes = round(abs(gap.total_seconds()) / 60)
    amount = counted(minutes, "minute") if ask.sketch.has("minutes") else span(gap)
    name = f"{clock_time(gaps[gap])} {ask.on(gaps[gap].date())}"
    return Reply(
        ask.say("since" if past else "until", amount=amount, name=name), f"{minutes // 60}:{minutes % 60:02}"
    )


def _length(ask: Asking) -> Reply | None:
    """Answer "how many days are in February" and "how many days are left in the year"."""
    sketch, today = ask.sketch, ask.today
    month, year = sketch.value("MONTH"), sketch.value("YEAR")
    left = sketch.has("left|remain|remaining|end|more")
    if left and not (month or year) and not sketch.has("a"):
        month, year = today if sketch.has("month") else None, today.year if sketch.has("year") else None
    if not (month or year) or not sketch.has("days|weeks|months|how long" if left else "days"):
        return None
    if month:
        named = sketch.all("MONTH") and not sketch.all("MONTH")[0].text.endswith("month")
        first = month.replace(year=year or (today.year if named else month.year), day=1)
        last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
        name = f"{MONTHS[first.month - 1]} {first.year}"
    else:
        first, last, name = date(year, 1, 1), date(year, 12, 31), str(year)
    if not left:
        days = (last - first).days + 1
        return Reply(ask.say("length", name=name, days=days), str(days), needs_clock=False)
    if not first <= today <= last or sketch.has("i|have"):
        return None
    amount = _amount(ask, today, last)
    return Reply(ask.say("left", amount=amount, name=name), amount.split()[0])
