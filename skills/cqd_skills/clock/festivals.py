"""Read questions about holidays, equinoxes and solstices."""

from dataclasses import replace
from datetime import date, timedelta

from cqd.values.holiday_lists import Holiday
from cqd.values.holidays import COMMON_NAMES
from cqd_skills._shared.regions import narrowed, region_of
from cqd_skills._shared.time_wording import month_day

from . import holiday_replies
from .asking import Asking, Reply
from .holiday_replies import Scope
from .seasons import TURNS, turn_date

_NATIONWIDE = {"federal", "federally", "national"}


def _scope(ask: Asking) -> Scope:
    place = ask.where.place
    region = narrowed(region_of(place, ask.city, ask.country), place or ask.city)
    # Britain's nations have no common list that anyone goes by.
    if ask.sketch.words & _NATIONWIDE and region.country != "GB":
        region = region.nation
    return Scope(region, named=place is not None)


def _found(ask: Asking, name: str) -> list[Holiday]:
    """Return the occurrence that the question means: that of its year, else the next or the last."""
    year, past = ask.sketch.value("YEAR"), ask.sketch.has("last|was|did|fell|since|ago")
    if name not in TURNS:
        return holiday_replies.find(name, _scope(ask), ask.today, year, past)
    if ask.sketch.words & {"holiday", "holidays"}:  # the summer holiday is the school's
        return []
    years = [year] if year else [ask.today.year, ask.today.year + (-1 if past else 1)]
    days = [turn_date(name, each, ask.where.zone, ask.south) for each in years]
    fitting = [day for day in days if year or (day <= ask.today if past else day >= ask.today)]
    return [Holiday(name, fitting[0])]


def holiday_meant(ask: Asking, name: str) -> Holiday | None:
    """Return the holiday that the question means, unless its date depends on a region that is not known."""
    found = _found(ask, name)
    return found[0] if len({holiday.day for holiday in found}) == 1 else None


def holiday_title(ask: Asking, name: str) -> str:
    return holiday_replies.title(_found(ask, name), _scope(ask))


def when_is(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if not sketch.has("when|date|day|month") or not sketch.only(HOLIDAY=1, YEAR=1, WHERE=1):
        return None
    name = sketch.value("HOLIDAY")
    # "When did Thanksgiving start" is history.
    if name is None or (
        sketch.has("did|was") and sketch.has("start|begin|celebrated?") and not sketch.all("YEAR")
    ):
        return None
    if not (found := _found(ask, name)):
        return None
    reply = holiday_replies.tell_holiday(ask, found, _scope(ask))
    fixed = any(item.text[-1].isdigit() for item in sketch.all("YEAR"))
    # "Family day" may be in the user's calendar, which knows better than a list of regional days.
    return replace(reply, needs_clock=not fixed, sure=name in COMMON_NAMES or name in TURNS)


def upcoming(ask: Asking) -> Reply | None:
    """Answer "when is the next holiday", "is Monday a holiday" and "what holidays are in May"."""
    sketch = ask.sketch
    if not sketch.has("holidays?|dayoff") or sketch.has(
        "^what (?:is a|are) (?:\\w+ )?holidays?$|holidays? off"
    ):
        return None
    if not sketch.only(WHERE=1, DATE=1, MONTH=1, YEAR=1, HOLIDAY=1) or (
        ask.where.name and not ask.where.place
    ):
        return None
    personal = sketch.has("my|our|i|off|vacation|dayoff")
    if personal and not sketch.has("next|upcoming|coming"):
        return None
    start = sketch.value("DATE")
    if name := sketch.value("HOLIDAY"):
        if (holiday := holiday_meant(ask, name)) is None:
            return None
        start = start or holiday.day
    onward = sketch.has(
        "next(?! week)|upcoming|coming|comes?|nearest|closest|soon"
        "|soonest|following|after|until|last|previous"
    )
    # "The Easter holidays" are the school's, and "the next bank holiday Monday" does not start from Monday.
    if name and "holidays" in sketch.words and not onward:
        return None
    other_day = name or any(item.text != "today" for item in sketch.all("DATE"))
    if onward and other_day and not sketch.words & {"after", "following"}:
        return None
    scope = _scope(ask)
    if start and not onward:
        return holiday_replies.tell_day(ask, scope, start)
    if period := _period(ask, onward):
        return holiday_replies.tell_between(ask, scope, *period)
    if not onward:
        return None
    if sketch.has("last|previous"):
        reply = holiday_replies.tell_last(ask, scope)
    else:
        reply = holiday_replies.tell_next(ask, scope, start or ask.today)
    return reply and replace(reply, sure=not personal)


def _period(ask: Asking, onward: bool) -> tuple[date, date, str] | None:
    sketch, today = ask.sketch, ask.today
    month, year = sketch.value("MONTH"), sketch.value("YEAR")
    if month:
        first = month.replace(year=year or month.year)
        return first, (first + timedelta(31)).replace(day=1) - timedelta(1), f"in {month_day(first)[:-2]}"
    if sketch.has("(?:this|next) week"):
        first = today + timedelta(7 * sketch.has("next week") - today.weekday())
        return first, first + timedelta(6), "next week" if first > today else "this week"
    if (
        sketch.has("holidays")
        and (year or sketch.has("left|remaining|list|all|how many"))
        and not (onward and not year)
    ):
        rest = onward or sketch.has("left|remaining")
        year = year or today.year
        first = max(today, date(year, 1, 1)) if rest else date(year, 1, 1)
        return first, date(year, 12, 31), f"{'left ' if rest else ''}in {year}"
    return None
