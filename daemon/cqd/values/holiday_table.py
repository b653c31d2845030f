"""What the `holidays` package lacks: everyday names, and days that are no day off. Model-compiled."""

import calendar
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta

from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

from cqd.values.holiday_lists import feast_days

Rule = Callable[[int], date]  # from a year; raises ValueError if the day is not known for it
_MONDAY, _THURSDAY, _SUNDAY = 0, 3, 6
_LONGEST_FEAST = timedelta(10)


@dataclass(frozen=True)
class NamedDay:
    """A named day. Its rule holds in its `origin`, or with none everywhere, except as `elsewhere` says."""

    name: str
    also: str = ""  # other names, in lower case with no punctuation, separated by |
    rule: Rule | None = None
    origin: str = ""  # the country whose day is meant where a country has none of this name
    elsewhere: Mapping[str, Rule] = field(default_factory=dict)  # by country codes, separated by spaces
    listed_as: str = ""  # further names that it has in official lists, separated by |
    widespread: bool = False  # most countries have their own, so the origin's date is a poor guess
    either: tuple[str, ...] = ()  # the entries that this name may mean
    begins: str = ""  # "eve" for the sundown before, "sighted" for the sighting of the moon

    @property
    def names(self) -> list[str]:
        return [self.name, *filter(None, self.also.split("|"))]


def nth_weekday(year: int, month: int, weekday: int, nth: int) -> date:
    """Return a month's nth such weekday, or its last for -1. Raises ValueError if there is none."""
    first, length = calendar.monthrange(year, month)
    day = 1 + (weekday - first) % 7
    return date(year, month, day + 7 * ((length - day) // 7 if nth == -1 else nth - 1))


def _fixed(month: int, day: int) -> Rule:
    return lambda year: date(year, month, day)


def _nth(month: int, weekday: int, nth: int, later: int = 0) -> Rule:
    return lambda year: nth_weekday(year, month, weekday, nth) + timedelta(later)


def _sunday_from(month: int, day: int) -> Rule:
    return lambda year: date(year, month, day) + timedelta(_SUNDAY - date(year, month, day).weekday())


def _easter(later: int, orthodox: bool = False) -> Rule:
    return lambda year: easter(year, EASTER_ORTHODOX if orthodox else EASTER_WESTERN) + timedelta(later)


def _with_easter(name: str, also: str, later: int) -> NamedDay:
    """Return a day that both the Western and the Orthodox churches count from their Easter."""
    orthodox = "RU RS GE EG ET ME MK GR RO BG CY UA MD BY"
    return NamedDay(name, also, _easter(later), elsewhere={orthodox: _easter(later, orthodox=True)})


def _french_mothers_day(year: int) -> date:
    """The last Sunday of May, or a week later if that is Pentecost."""
    day = nth_weekday(year, 5, _SUNDAY, -1)
    return day + timedelta(7) if day == _easter(49)(year) else day


def _kept_in(country: str, pattern: str) -> Rule:
    """Place a day of another calendar by the list of a country that keeps it."""

    def rule(year: int) -> date:
        days = [day for day, name in feast_days(country, year) if re.match(pattern, name)]
        if not days:
            raise ValueError(f"{pattern} is not listed for {year}")
        # The last days of the year before's Hanukkah can fall in January.
        return min(day for day in days if max(days) - day < _LONGEST_FEAST)

    return rule


_MOTHERS_DAYS = {
    "CA AU NZ ZA JM BR CL CO PE IN PK JP CN HK TW SG MY PH": _nth(5, _SUNDAY, 2),
    "DE AT CH IT NL BE DK FI CZ SK GR TR": _nth(5, _SUNDAY, 2),
    "GB IE IM JE GG NG": _easter(-21),
    "ES PT HU LT": _nth(5, _SUNDAY, 1),
    "FR": _french_mothers_day,
    "SE": _nth(5, _SUNDAY, -1),
    "NO": _nth(2, _SUNDAY, 2),
    "AR": _nth(10, _SUNDAY, 3),
    "RU": _nth(11, _SUNDAY, -1),
    "MX GT SV": _fixed(5, 10),
    "PL": _fixed(5, 26),
    "EG AE SA JO LB": _fixed(3, 21),
    "TH": _fixed(8, 12),
    "ID": _fixed(12, 22),
}
_FATHERS_DAYS = {
    "CA GB IE IM JE GG IN FR NL CZ SK GR TR JP CN HK SG MY PH PK ZA NG MX AR CL PE JM": _nth(6, _SUNDAY, 3),
    "AU NZ FJ PG": _nth(9, _SUNDAY, 1),
    "DE": _easter(39),
    "ES PT IT": _fixed(3, 19),
    "AT BE": _nth(6, _SUNDAY, 2),
    "CH LT": _nth(6, _SUNDAY, 1),
    "SE NO FI EE IS": _nth(11, _SUNDAY, 2),
    "BR": _nth(8, _SUNDAY, 2),
    "DK": _fixed(6, 5),
    "PL": _fixed(6, 23),
    "TH": _fixed(12, 5),
}
_JULIAN_CHRISTMAS = "RU RS GE EG ET ME MK KZ"

TABLE = (
    # Fixed days.
    NamedDay("New Year's Day", "new year|new years|the new year", _fixed(1, 1)),
    NamedDay("Epiphany", "three kings day", _fixed(1, 6)),
    NamedDay("Orthodox Christmas", "", _fixed(1, 7)),
    NamedDay("Burns Night", "", _fixed(1, 25)),
    NamedDay("Australia Day", "", _fixed(1, 26)),
    NamedDay("Groundhog Day", "", _fixed(2, 2)),
    NamedDay("Waitangi Day", "", _fixed(2, 6)),
    NamedDay("Valentine's Day", "valentines|valentine day|st valentines|st valentines day", _fixed(2, 14)),
    NamedDay("St. David's Day", "", _fixed(3, 1)),
    NamedDay("International Women's Day", "", _fixed(3, 8)),
    NamedDay("Women's Day", "", _fixed(3, 8), elsewhere={"ZA": _fixed(8, 9)}),
    NamedDay("Pi Day", "", _fixed(3, 14)),
    NamedDay("St. Patrick's Day", "st patricks|st patrick|st paddys day|st pattys day", _fixed(3, 17)),
    NamedDay("April Fools' Day", "april fools|april fool|all fools day", _fixed(4, 1)),
    NamedDay("Earth Day", "", _fixed(4, 22)),
    NamedDay("St. George's Day", "", _fixed(4, 23)),
    NamedDay("Anzac Day", "", _fixed(4, 25)),
    NamedDay("May Day", "international workers day|workers day", _fixed(5, 1)),
    NamedDay("Cinco de Mayo", "", _fixed(5, 5)),
    NamedDay("International Children's Day", "", _fixed(6, 1)),
    NamedDay("Juneteenth", "jubilee day", _fixed(6, 19)),
    NamedDay("Canada Day", "", _fixed(7, 1)),
    NamedDay("US Independence Day", "", _fixed(7, 4)),
    NamedDay("Bastille Day", "", _fixed(7, 14)),
    NamedDay("Patriot Day", "", _fixed(9, 11)),
    NamedDay("United Nations Day", "", _fixed(10, 24)),
    NamedDay("Halloween", "all hallows eve", _fixed(10, 31)),
    NamedDay("All Saints' Day", "all hallows day", _fixed(11, 1)),
    NamedDay("All Souls' Day", "", _fixed(11, 2)),
    NamedDay("Day of the Dead", "dia de los muertos", _fixed(11, 2)),
    NamedDay("Bonfire Night", "guy fawkes night|guy fawkes day", _fixed(11, 5)),
    NamedDay("Remembrance Day", "armistice day", _fixed(11, 11)),
    NamedDay("Singles' Day", "", _fixed(11, 11)),
    NamedDay("St. Andrew's Day", "", _fixed(11, 30)),
    NamedDay("Pearl Harbor Day", "", _fixed(12, 7)),
    NamedDay("Christmas Eve", "xmas eve", _fixed(12, 24), elsewhere={_JULIAN_CHRISTMAS: _fixed(1, 6)}),
    NamedDay("Christmas", "christmas day|xmas", _fixed(12, 25), elsewhere={_JULIAN_CHRISTMAS: _fixed(1, 7)}),
    NamedDay("Boxing Day", "", _fixed(12, 26)),
    NamedDay("Kwanzaa", "", _fixed(12, 26)),
    NamedDay("New Year's Eve", "new year eve|hogmanay", _fixed(12, 31)),
    # Days that move with the week.
    NamedDay(
        "Martin Luther King Jr. Day",
        "martin luther king day|martin luther king junior day|mlk day",
        _nth(1, _MONDAY, 3),
    ),
    NamedDay("Canadian Thanksgiving", "", _nth(10, _MONDAY, 2)),
    NamedDay("American Thanksgiving", "", _nth(11, _THURSDAY, 4)),
    NamedDay("Remembrance Sunday", "", _nth(11, _SUNDAY, 2)),
    NamedDay("Black Friday", "", _nth(11, _THURSDAY, 4, later=1)),
    NamedDay("Cyber Monday", "", _nth(11, _THURSDAY, 4, later=4)),
    NamedDay("Advent Sunday", "first sunday of advent", _sunday_from(11, 27)),
    # Days that move with Easter.
    NamedDay("Mardi Gras", "fat tuesday", _easter(-47)),
    NamedDay("Shrove Tuesday", "pancake day|pancake tuesday", _easter(-47)),
    NamedDay("Ash Wednesday", "lent", _easter(-46)),
    NamedDay("Mothering Sunday", "", _easter(-21)),
    _with_easter("Palm Sunday", "", -7),
    _with_easter("Maundy Thursday", "", -3),
    _with_easter("Good Friday", "", -2),
    _with_easter("Holy Saturday", "easter saturday", -1),
    _with_easter("Easter", "easter sunday|easter day", 0),
    _with_easter("Easter Monday", "", 1),
    _with_easter("Ascension Day", "", 39),
    _with_easter("Pentecost", "whit sunday|whitsun", 49),
    _with_easter("Whit Monday", "pentecost monday", 50),
    NamedDay("Trinity Sunday", "", _easter(56)),
    NamedDay("Orthodox Easter", "greek easter", _easter(0, orthodox=True)),
    # Days that differ by country.
    NamedDay("Mother's Day", "mother day", _nth(5, _SUNDAY, 2), "US", _MOTHERS_DAYS, widespread=True),
    NamedDay("Father's Day", "father day", _nth(6, _SUNDAY, 3), "US", _FATHERS_DAYS, widespread=True),
    NamedDay(
        "Labor Day",
        "labour day",
        _nth(9, _MONDAY, 1),
        "US",
        listed_as="Workers' Day|International Workers' Day|International Labor Day|Eight Hours Day|May Day",
        widespread=True,
    ),
    NamedDay("Presidents' Day", "president day|washingtons birthday", _nth(2, _MONDAY, 3), "US"),
    NamedDay("Memorial Day", "", _nth(5, _MONDAY, -1), "US"),
    NamedDay("Flag Day", "", _fixed(6, 14), "US"),
    NamedDay("Freedom Day", "", _fixed(6, 19), "US"),
    NamedDay("Independence Day", "", _fixed(7, 4), "US"),
    NamedDay("Columbus Day", "indigenous peoples day", _nth(10, _MONDAY, 2), "US"),
    NamedDay("Veterans Day", "", _fixed(11, 11), "US"),
    NamedDay("Thanksgiving", "thanksgiving day|thanks giving", _nth(11, _THURSDAY, 4), "US"),
    NamedDay("Children's Day", "", _fixed(6, 1), "CN"),
    NamedDay("Victoria Day", origin="CA"),
    NamedDay("King's Birthday", "queens birthday", listed_as="Sovereign's Birthday"),
    NamedDay("Early May Bank Holiday", "may day bank holiday", origin="GB", listed_as="May Bank Holiday"),
    NamedDay("Spring Bank Holiday", "late may bank holiday|whitsun bank holiday", origin="GB"),
    NamedDay("Summer Bank Holiday", "august bank holiday|late summer bank holiday", origin="GB"),
    NamedDay("May Bank Holiday", either=("Early May Bank Holiday", "Spring Bank Holiday")),
    # Days of other calendars.
    NamedDay("Chinese New Year", "lunar new year", _kept_in("SG", "Chinese New Year")),
    NamedDay("Mid-Autumn Festival", "", _kept_in("CN", "Mid-Autumn Festival")),
    NamedDay("Dragon Boat Festival", "", _kept_in("CN", "Dragon Boat Festival")),
    NamedDay("Diwali", "deepavali|divali", _kept_in("IN", "Diwali")),
    NamedDay("Holi", "", _kept_in("IN", r"Holi\b")),
    NamedDay("Vesak", "", _kept_in("SG", "Vesak")),
    NamedDay("Hanukkah", "chanukah|hanukah|hannukah", _kept_in("IL", "Hanukkah"), begins="eve"),
    NamedDay("Passover", "pesach", _kept_in("IL", "Pesach$|Passover$"), begins="eve"),
    NamedDay("Purim", "", _kept_in("IL", "Purim"), begins="eve"),
    NamedDay("Rosh Hashanah", "rosh hashana|jewish new year", _kept_in("IL", "Rosh Hashanah"), begins="eve"),
    NamedDay("Yom Kippur", "", _kept_in("IL", "Yom Kippur"), begins="eve"),
    NamedDay("Sukkot", "", _kept_in("IL", "Sukkot$"), begins="eve"),
    NamedDay("Shavuot", "", _kept_in("IL", "Shavuot|Pentecost"), begins="eve"),
    NamedDay("Ramadan", "", _kept_in("MV", ".*Ramadan"), begins="sighted"),
    NamedDay("Eid al-Fitr", "eid ul fitr", _kept_in("AE", "Eid al-Fitr$"), begins="sighted"),
    NamedDay("Eid al-Adha", "eid ul adha", _kept_in("AE", "Eid al-Adha$"), begins="sighted"),
    NamedDay("Eid", either=("Eid al-Fitr", "Eid al-Adha")),
)
