"""Holidays: public ones by country, well-known foreign and unofficial ones, and the seasons."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from cqd.values import evaluate
from cqd_skills._shared.gazetteer import GAZETTEER
from cqd_skills._shared.time_wording import counted, listed, long_date, month_day, short_date

from .almanac import season_start
from .asking import Asking, Reply

# Days of other calendars: a country whose lists have each, and a pattern for its name there.
_BORROWED = {
    "Chinese New Year": ("SG", "Chinese New Year"),
    "Mid-Autumn Festival": ("CN", "Mid-Autumn Festival"),
    "Dragon Boat Festival": ("CN", "Dragon Boat Festival"),
    "Diwali": ("IN", "Diwali"),
    "Holi": ("IN", r"Holi\b"),
    "Vesak": ("SG", "Vesak"),
    "Hanukkah": ("IL", "Hanukkah"),
    "Passover": ("IL", "Pesach$|Passover$"),
    "Purim": ("IL", "Purim"),
    "Rosh Hashanah": ("IL", "Rosh Hashanah"),
    "Yom Kippur": ("IL", "Yom Kippur"),
    "Sukkot": ("IL", "Sukkot$"),
    "Shavuot": ("IL", "Shavuot|Pentecost"),
    "Ramadan": ("MV", ".*Ramadan"),
    "Eid al-Fitr": ("AE", "Eid al-Fitr$"),
    "Eid al-Adha": ("AE", "Eid al-Adha$"),
    "Orthodox Easter": ("RO", "Easter"),
    "Victoria Day": ("CA", "Victoria Day"),
}
FIXED = {
    "Kwanzaa": (12, 26), "Day of the Dead": (11, 2), "Orthodox Christmas": (1, 7), "Burns Night": (1, 25),
    "St. Andrew's Day": (11, 30), "St. David's Day": (3, 1), "Pearl Harbor Day": (12, 7),
    "St. George's Day": (4, 23), "Patriot Day": (9, 11), "United Nations Day": (10, 24),
    "April Fools' Day": (4, 1), "All Saints' Day": (11, 1), "All Souls' Day": (11, 2),
}  # fmt: skip
# These differ by country, so the American date is given only as the American date.
_NATIONAL = {
    "Independence Day", "Labor Day", "Thanksgiving", "Mother's Day", "Father's Day", "Memorial Day",
    "Veterans Day", "Presidents' Day", "Flag Day", "Columbus Day",
}  # fmt: skip
_LIKE_THE_US = {"Mother's Day": "CA AU NZ IN DE IT JP", "Father's Day": "CA GB IE IN FR JP"}
_ELSEWHERE = {
    ("Mother's Day", "GB"): "mothering sunday", ("Mother's Day", "IE"): "mothering sunday",
    ("Father's Day", "AU"): "first sunday of september", ("Father's Day", "NZ"): "first sunday of september",
}  # fmt: skip
_ORTHODOX = {"Christmas": "RU RS GE EG ET ME MK KZ", "Easter": "RU RS GE EG ET ME MK GR RO BG CY UA MD BY"}
_SEASONS = ("spring", "summer", "fall", "winter")
_TURNS = ("the spring equinox", "the summer solstice", "the fall equinox", "the winter solstice")
_EVENING_BEFORE = {name for name, (country, _) in _BORROWED.items() if country == "IL"}
_SIGHTED = {"Ramadan", "Eid al-Fitr", "Eid al-Adha"}
_RENAMED = {"Washington's Birthday": "Presidents' Day", "Juneteenth National Independence Day": "Juneteenth"}
_MOST_LISTED = 5


@lru_cache(maxsize=64)
def holidays_of(country: str, year: int, public: bool = True) -> tuple[tuple[date, str], ...]:
    """Return a country's public holidays, or all that it marks, without the days given in lieu."""
    import holidays

    try:
        kind = type(holidays.country_holidays(country))
    except NotImplementedError:
        return ()
    wanted = {"public", "government"} if country == "CA" else {"public"}
    categories = [each for each in kind.supported_categories if not public or each in wanted]
    language = "en_US" if "en_US" in kind.supported_languages else None
    # Britain has few holidays that all its parts share.
    part = "ENG" if country == "GB" else None
    table = kind(years=year, subdiv=part, categories=categories, language=language, observed=False)
    names = ((day, re.sub(r" \(.*", "", name)) for day in sorted(table) for name in table.get_list(day))
    return tuple((day, _RENAMED.get(name, name)) for day, name in names if not name.startswith("Day off"))


def _key(name: str) -> str:
    return re.sub(r"\W|\b(?:day|jr)\b", "", name.lower().replace("labour", "labor").replace("saint", "st"))


def _in_year(ask: Asking, name: str, country: str, year: int) -> tuple[date, str] | None:
    """Return a holiday's date in a year, and the code of the country if the date is only that country's."""
    if country in _ORTHODOX.get(name, "").split():
        name = f"Orthodox {name}"
    if name in _TURNS:
        return _turn(ask, _TURNS.index(name), year), ""
    if name in FIXED:
        return date(year, *FIXED[name]), ""
    if name in _BORROWED:
        source, pattern = _BORROWED[name]
        return next(
            ((day, "") for day, each in holidays_of(source, year, False) if re.match(pattern, each)), None
        )
    rule = _ELSEWHERE.get((name, country), name.replace("Jr. ", ""))
    value = evaluate("date", rule, datetime(year, 1, 1))
    usual = value.value if value and value.end - value.start >= len(rule) - len(" day") else None
    if (name in _NATIONAL and country != "US") or usual is None:
        for day, each in holidays_of(country, year, False):
            if _key(each) == _key(name):
                return day, country
    if not isinstance(usual, date):
        return None
    local = (name, country) in _ELSEWHERE or country in _LIKE_THE_US.get(name, "")
    return usual, (country if local else "US") if name in _NATIONAL else ""


def _turn(ask: Asking, season: int, year: int) -> date:
    place, home = ask.where.place, ask.home()
    south = (place.latitude if place else home[1] if home else 0) < 0
    return season_start(year, (season + 2 * south) % 4).astimezone(ask.where.zone).date()


def season_on(ask: Asking, day: date) -> str:
    starts = [(_turn(ask, season, year), season) for season in range(4) for year in (day.year - 1, day.year)]
    name = _SEASONS[max(start for start in starts if start[0] <= day)[1]]
    return "autumn" if name == "fall" and ask.country != "US" else name


def _country(ask: Asking) -> str:
    return ask.where.place.country_code if ask.where.place else ask.country


def holiday_date(ask: Asking, name: str) -> tuple[date, str] | None:
    """Return the occurrence that the question means: that of its year, else the next or the last."""
    country, today = _country(ask), ask.today
    if year := ask.sketch.value("YEAR"):
        found = _in_year(ask, name, country, year)
    else:
        past = ask.sketch.has("last|was|did|fell|since|ago")
        dates = (_in_year(ask, name, country, today.year + n * (-1 if past else 1)) for n in (0, 1))
        found = next((f for f in dates if f and (f[0] <= today if past else f[0] >= today)), None)
    return None if found and ask.where.place and found[1] not in ("", country) else found


def _in_country(code: str) -> str:
    country = GAZETTEER.country(code)
    return f" in {country.spoken}" if country else ""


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
    if (found := holiday_date(ask, name)) is None:
        return None
    day, country = found
    where = _in_country(country) if country and (country != ask.country or ask.where.name) else ""
    dialog = (
        "holiday.eve" if name in _EVENING_BEFORE else "holiday.sighted" if name in _SIGHTED else "holiday"
    )
    when = f"{ask.near(day)}, {long_date(day)}" if ask.near(day) else f"on {long_date(day)}"
    text = ask.say(dialog, name=name + where, verb=ask.tense(day), when=when)
    fixed = any(item.text[-1].isdigit() for item in sketch.all("YEAR"))
    return Reply(text, short_date(day), "holidays", name, day, needs_clock=not fixed)


def upcoming(ask: Asking) -> Reply | None:
    """Answer "when is the next holiday", "is Monday a holiday" and "what holidays are in May"."""
    sketch, country, today = ask.sketch, _country(ask), ask.today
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
    where = _in_country(country) if ask.where.name else ""
    start = sketch.value("DATE") or (
        sketch.all("HOLIDAY") and (holiday_date(ask, sketch.value("HOLIDAY")) or [None])[0]
    )
    onward = sketch.has(
        "next(?! week)|upcoming|coming|comes?|nearest|closest|soon"
        "|soonest|following|after|until|last|previous"
    )
    year = sketch.value("YEAR") or (start or sketch.value("MONTH") or today).year
    table = [each for n in (-1, 0, 1) for each in holidays_of(country, year + n)]
    if not table:
        return None
    if start and not onward:
        return _on_day(ask, start, table, where)
    if period := _period(ask, onward):
        return _within(ask, [each for each in table if period[0] <= each[0] <= period[1]], period[2], where)
    if not onward:
        return None
    if sketch.has("last|previous"):
        dialog, (day, name) = "holiday.last", max(each for each in table if each[0] < today)
    else:
        dialog, (day, name) = "holiday.next", min(each for each in table if each[0] > (start or today))
    text = ask.say(
        dialog, where=where, name=name, date=ask.dated(day), days=counted(abs((day - today).days), "day")
    )
    return Reply(text, short_date(day), "holidays", name, day, sure=not personal)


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


def _within(ask: Asking, days: list[tuple[date, str]], period: str, where: str) -> Reply:
    if not days:
        return Reply(ask.say("holidays.none", period=period, where=where), "None", "holidays")
    names = listed(
        [f"{name} on {month_day(day)}" for day, name in days[: 3 if len(days) > _MOST_LISTED else None]]
    )
    dialog = "holidays.many" if len(days) > _MOST_LISTED else "holidays"
    text = ask.say(
        dialog, count=counted(len(days), "public holiday"), period=period, where=where, names=names
    )
    return Reply(text, str(len(days)) if len(days) > 1 else short_date(days[0][0]), "holidays")


def _on_day(ask: Asking, day: date, table: list[tuple[date, str]], where: str) -> Reply:
    when, verb = ask.near(day) or ask.dated(day), ask.tense(day)
    if names := [name for each, name in table if each == day]:
        return Reply(
            ask.say("holiday.on", day=when, verb=verb, name=listed(names), where=where),
            names[0],
            "holidays",
            names[0],
            day,
        )
    if names := [name for each, name in holidays_of(_country(ask), day.year, False) if each == day]:
        return Reply(
            ask.say("holiday.minor", day=when, verb=verb, name=names[0], where=where),
            names[0],
            "holidays",
            names[0],
            day,
        )
    then, name = min(each for each in table if each[0] > day)
    text = ask.say("holiday.not", day=when, verb=verb, where=where, name=name, date=ask.dated(then))
    return Reply(text, "No", "holidays", name, then)
