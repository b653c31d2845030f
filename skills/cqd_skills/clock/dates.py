"""Dates and weekdays, and yes-or-no questions about them."""

import calendar
import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from cqd.values import evaluate
from cqd.values.words import MONTHS, WEEKDAYS
from cqd_skills._shared.time_wording import clock_time, long_date, month_day, short_date, short_time

from .asking import Asking, Reply
from .festivals import holiday_meant, holiday_title
from .seasons import season_on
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
        found = holiday_meant(ask, item.value)
        return found.day if found else None
    if item.symbol == "YEAR":
        return date(item.value, 1, 1)
    day: date = item.value.date() if isinstance(item.value, datetime) else item.value
    counting = re.search(r"\b(?:after|before|from)\b", item.text) or ask.sketch.has("between")
    if counting and re.search(rf"\b(?:{'|'.join(MONTHS)})\b", item.text, re.IGNORECASE):
        # Counting starts from this year's date, even if that has gone by.
        value = evaluate("date", item.text, datetime(ask.today.year, 1, 1), country=ask.country)
        day = value.value if value and isinstance(value.value, date) else day
    if item.symbol == "DATE" and (month := ask.sketch.value("MONTH")):  # "the 22nd, next month"
        day = month.replace(day=day.day)
    return day.replace(year=year) if year else day


def is_fixed(item: Item | None) -> bool:
    """Whether a slot gives its own year, and so means the same whatever the clock says."""
    if item is None:
        return False
    other = evaluate("date", item.text, datetime(2001, 1, 1))
    # The country may have put the day and the month in the other order.
    return other is not None and item.value in (other.value, *other.alternatives)


def tell_date(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if sketch.has("leap year") and not sketch.has("what is a"):
        return _leap_year(ask)
    if sketch.has("weekend"):
        return _weekend(ask)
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
    day = _day_there(ask, items[0]) if items else there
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
        needs_clock=not is_fixed(next(iter(items), None)),
    )


def _day_there(ask: Asking, item: Item) -> date:
    """Return a day as the question's place has it: "tomorrow" moves with its calendar, "July 4" does not."""
    day = day_of(ask, item) or ask.today
    gap = ask.now.astimezone(ask.where.zone).date() - ask.today
    if not gap:
        return day
    there = evaluate("date", item.text, ask.now + gap, country=ask.country)
    return day + gap if there and there.value == day + gap else day


def _weekend(ask: Asking) -> Reply | None:
    found = re.search(r"\b(this|next|last) weekend", ask.sketch.shape)
    if not found or ask.sketch.slots or not ask.sketch.has("dates?") or ask.sketch.has("have|^is"):
        return None
    weeks = {"this": 0, "next": 1, "last": -1}[found[1]]
    saturday = ask.today + timedelta(5 - ask.today.weekday() + 7 * weeks)
    first, second = ask.dated(saturday), ask.dated(saturday + timedelta(1))
    text = ask.say("weekend", which=found[1], verb="was" if weeks < 0 else "is", first=first, second=second)
    return Reply(text, short_date(saturday), day=saturday)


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
        season = season_on(day, ask.where.zone, ask.south, ask.country)
        return Reply(ask.say("it.is", what=season), season, "sky")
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
    name = ask.near(day) or "that"
    if subject and subject.symbol == "HOLIDAY":
        name = holiday_title(ask, subject.value)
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
        found = holiday_meant(replace(ask, now=then), claim.value)
        return found is not None and found.day == day
    # Read on the day itself, "Friday" or "the 5th" is that day only if the claim is true.
    value = evaluate("date", claim.text, then, country=ask.country)
    return day == claim.value or (value is not None and day == value.value)
