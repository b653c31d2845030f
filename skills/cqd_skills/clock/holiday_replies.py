"""Answers about holidays, from a holiday's name, a region and days. Nothing here reads a question."""

from dataclasses import dataclass
from datetime import date

from cqd.skill import Answer
from cqd.values.holiday_lists import Holiday, Region, marked_days, public_holidays, regional_holidays
from cqd.values.holidays import beginning, is_foreign, occurrences, with_day_off
from cqd_skills._shared.figures import listed
from cqd_skills._shared.regions import region_name
from cqd_skills._shared.time_wording import counted, long_date, month_day, short_date

from .telling import Telling

_MOST_LISTED = 5
_MOST_REGIONS_NAMED = 3


@dataclass(frozen=True)
class Scope:
    """The region that a question is about. `named` if the question gave a place, which the answer repeats."""

    region: Region
    named: bool = False


def find(name: str, scope: Scope, today: date, year: int | None = None, past: bool = False) -> list[Holiday]:
    """Return a holiday's next occurrence, its last, or that of a year: one for each region that has it."""
    years = [year] if year else [today.year - 1, today.year, today.year + 1]
    found = [holiday for each in years for holiday in occurrences(name, scope.region, each)]
    if not year:
        found = [each for each in found if (each.day <= today if past else each.day >= today)]
    if scope.named:
        found = [each for each in found if not is_foreign(each, scope.region)]
    nearest: dict[Region | None, Holiday] = {}
    for holiday in sorted(found, key=lambda each: each.day, reverse=past and not year):
        nearest.setdefault(holiday.region, holiday)
    own = [each for each in nearest.values() if each.region in (None, scope.region, scope.region.nation)]
    return own[:1] or list(nearest.values())


def title(found: list[Holiday], scope: Scope) -> str:
    """Return the name of what `find` found, with its region where that matters: "Labour Day in Victoria"."""
    holiday, region = found[0], found[0].region
    if len(found) > 1:
        return _spoken(holiday.name) + _in_parts(found)
    if region and (scope.named or region.subdivision or is_foreign(holiday, scope.region)):
        return f"{_spoken(holiday.name)} in {region_name(region)}"
    return _spoken(holiday.name)


def _spoken(name: str) -> str:
    """Return a name as it stands in a sentence: "the Spring Bank Holiday"."""
    takes_the = name.endswith((" Holiday", "King's Birthday", "Queen's Birthday"))
    return f"the {name}" if takes_the and not name.startswith("the ") else name


def tell_holiday(tell: Telling, found: list[Holiday], scope: Scope, timeless: bool) -> Answer:
    """Say when a holiday is, given what `find` found."""
    holiday = found[0]
    name, day = holiday.name, holiday.day
    if any(each.day != day for each in found):
        return _tell_by_region(tell, found)
    dialog = f"holiday.{beginning(name)}" if beginning(name) else "holiday"
    when = f"{tell.near(day)}, {long_date(day)}" if tell.near(day) else f"on {long_date(day)}"
    text = tell.render(dialog, name=title(found, scope), verb=tell.tense(day), when=when)
    text += _day_off(tell, with_day_off(holiday, scope.region))
    return tell.answer(text, short_date(day), day, name, "holidays", timeless=timeless)


def _tell_by_region(tell: Telling, found: list[Holiday]) -> Answer:
    days = sorted({holiday.day for holiday in found})
    dates = [f"{month_day(day)}{_in_parts([each for each in found if each.day == day])}" for day in days]
    text = tell.render("holiday.varies", name=_spoken(found[0].name), dates="; ".join(dates))
    return tell.answer(text, "", None, found[0].name, "holidays")


def _in_parts(holidays: list[Holiday]) -> str:
    """Return " in Victoria and Tasmania", or " in parts of Germany" if they are many."""
    regions = [holiday.region for holiday in holidays if holiday.region]
    # A city with a list of its own adds nothing beside its state, whose code is in capitals.
    regions = [region for region in regions if region.subdivision.isupper()] or regions
    if len(regions) > _MOST_REGIONS_NAMED or any(holiday.partly for holiday in holidays):
        return f" in parts of {region_name(regions[0].nation)}"
    return f" in {listed([region_name(region) for region in regions])}"


def _day_off(tell: Telling, holiday: Holiday) -> str:
    if holiday.observed is None:
        return ""
    verb = tell.tense(holiday.observed)
    return " " + tell.render("holiday.observed", verb=verb, date=tell.dated(holiday.observed))


def _where(scope: Scope, holiday: Holiday | None = None) -> str:
    """Return " in Ontario", or nothing if the answer holds all over the user's own country."""
    region = scope.region
    if holiday and holiday.partly:
        return f" in parts of {region_name(region)}"
    federal = holiday is not None and holiday.region == Region("US")
    if scope.named or (region.subdivision and not federal):
        return f" in {region_name(region)}"
    return ""


def _around(scope: Scope, first: int, last: int) -> list[Holiday]:
    """Return the public holidays of some years and of one more on each side."""
    return [each for year in range(first - 1, last + 2) for each in public_holidays(scope.region, year)]


def _next_after(scope: Scope, day: date) -> Holiday | None:
    """Return the next public holiday. One that has gone by still counts until its day off has."""
    for holiday in _around(scope, day.year, day.year):
        if holiday.day > day:
            return holiday
        if holiday.observed and holiday.observed > day:
            return Holiday(f"the day off for {holiday.name}", holiday.observed, holiday.region)
    return None


def tell_next(tell: Telling, scope: Scope, after: date) -> Answer | None:
    holiday = _next_after(scope, after)
    return _tell_public(tell, "holiday.next", holiday, scope) if holiday else None


def tell_last(tell: Telling, scope: Scope) -> Answer | None:
    today = tell.today
    earlier = [each for each in _around(scope, today.year, today.year) if each.day < today]
    return _tell_public(tell, "holiday.last", earlier[-1], scope) if earlier else None


def _tell_public(tell: Telling, dialog: str, holiday: Holiday, scope: Scope) -> Answer:
    name, day = holiday.name, holiday.day
    days = counted(abs((day - tell.today).days), "day")
    text = tell.render(
        dialog, where=_where(scope, holiday), name=_spoken(name), date=tell.dated(day), days=days
    )
    return tell.answer(text + _day_off(tell, holiday), short_date(day), day, name, "holidays")


def tell_between(tell: Telling, scope: Scope, first: date, last: date, period: str) -> Answer | None:
    """List the public holidays from one day to another. `period` is their name: "in May", "next week"."""
    known = _around(scope, first.year, last.year)
    if not known:
        return None
    days = []
    for holiday in known:
        if first <= holiday.day <= last:
            observed = f" (observed on {month_day(holiday.observed)})" if holiday.observed else ""
            days.append((holiday.day, f"{_spoken(holiday.name)} on {month_day(holiday.day)}{observed}"))
        elif holiday.observed and first <= holiday.observed <= last:
            days.append(
                (holiday.observed, f"the day off for {holiday.name} on {month_day(holiday.observed)}")
            )
    if not days:
        return tell.answer(
            tell.render("holidays.none", period=period, where=_where(scope)), "None", source="holidays"
        )
    many = len(days) > _MOST_LISTED
    text = tell.render(
        "holidays.many" if many else "holidays",
        count=counted(len(days), "public holiday"),
        period=period,
        where=_where(scope),
        names=listed([words for _, words in (days[:3] if many else days)]),
    )
    return tell.answer(text, str(len(days)) if len(days) > 1 else short_date(days[0][0]), source="holidays")


def tell_day(tell: Telling, scope: Scope, day: date) -> Answer | None:
    """Say whether a day is a public holiday."""
    region = scope.region

    def reply(dialog: str, name: str, where: str, more: str = "") -> Answer:
        when = tell.near(day) or tell.dated(day)
        text = tell.render(dialog, day=when, verb=tell.tense(day), name=_spoken(name), where=where)
        return tell.answer(text + more, name, day, name, "holidays")

    known = _around(scope, day.year, day.year)
    if public := [each for each in known if each.day == day]:
        names = listed([each.name for each in public])
        return reply("holiday.on", names, _where(scope, public[0]), _day_off(tell, public[0]))
    if in_lieu := [each for each in known if each.observed == day]:
        return reply("holiday.lieu", in_lieu[0].name, _where(scope, in_lieu[0]))
    if not region.subdivision and (parts := _regional_on(region.country, day)):
        return reply("holiday.on", parts[0].name, _in_parts(parts))
    if minor := [each for each in marked_days(region, day.year) if each.day == day]:
        return reply("holiday.minor", minor[0].name, _where(scope))
    if (following := _next_after(scope, day)) is None:
        return None
    text = tell.render(
        "holiday.not",
        day=tell.near(day) or tell.dated(day),
        verb=tell.tense(day),
        where=_where(scope),
        name=_spoken(following.name),
        date=tell.dated(following.day),
    )
    return tell.answer(text, "No", following.day, following.name, "holidays")


def _regional_on(country: str, day: date) -> list[Holiday]:
    """Return the most widely kept regional holiday of a day, once for each region that has it."""
    by_name: dict[str, list[Holiday]] = {}
    for holiday in regional_holidays(country, day.year):
        if day in (holiday.day, holiday.observed):
            by_name.setdefault(holiday.name, []).append(holiday)
    return max(by_name.values(), key=len, default=[])
