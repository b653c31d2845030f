"""The official holidays of a country or one of its parts, as the `holidays` package lists them."""

import re
import warnings
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

_RENAMED = {
    ("US", "Washington's Birthday"): "Presidents' Day",
    ("US", "Birthday of Martin Luther King, Jr."): "Martin Luther King Jr. Day",
    ("US", "Juneteenth National Independence Day"): "Juneteenth",
    ("GB", "May Day"): "Early May Bank Holiday",
    ("GB", "Late Summer Bank Holiday"): "Summer Bank Holiday",
}
_MARKED = ("public", "government", "bank", "optional", "unofficial", "workday", "catholic")
_LONGEST_DELAY = 7  # days between a holiday and the day off for it


@dataclass(frozen=True)
class Region:
    """A country's two-letter code, and the ISO 3166-2 code of a part of it if known: Region("AU", "NSW")."""

    country: str
    subdivision: str = ""

    @property
    def nation(self) -> "Region":
        return Region(self.country)


@dataclass(frozen=True)
class Holiday:
    """A holiday in one year."""

    name: str
    day: date
    region: Region | None = None  # whose date this is; None if it is the same everywhere
    observed: date | None = None  # the day off, where that is another day
    partly: bool = False  # only some districts of the region keep it


@lru_cache(maxsize=64)
def subdivisions(country: str) -> tuple[str, ...]:
    """Return the parts of a country that have lists of their own: codes, and the names of a few cities."""
    import holidays  # slow, so only when a question needs it

    try:
        return tuple(holidays.country_holidays(country).subdivisions)
    except NotImplementedError:
        return ()


def public_holidays(region: Region, year: int) -> list[Holiday]:
    """Return a region's public holidays in order. The nationwide ones have the nation as region."""
    # The federal holidays of Canada are a category of their own.
    categories = ("public", "government") if region.country == "CA" else ("public",)
    national = _listed(region.nation, year, categories)
    if region.subdivision not in subdivisions(region.country):
        return list(national)
    own = [*_listed(region, year, ("public",))]
    own += [replace(holiday, partly=True) for holiday in _listed(region, year, ("catholic",))]
    if region.country == "US":
        # Banks and the post keep the federal holidays in every state, whatever its own offices do.
        days, names = {each.day for each in national}, {each.name for each in national}
        own = [*national, *(each for each in own if each.day not in days and each.name not in names)]
    return sorted(_credited(own, national), key=lambda holiday: holiday.day)


def marked_days(region: Region, year: int) -> list[Holiday]:
    """Return every day that a region marks, public holidays first."""
    others = national = _listed(region.nation, year, _MARKED)
    if region.subdivision in subdivisions(region.country):
        others = (*_credited(list(_listed(region, year, _MARKED)), national), *national)
    days: dict[tuple[str, date], Holiday] = {}
    for holiday in (*public_holidays(region, year), *others):
        days.setdefault((holiday.name, holiday.day), holiday)
    return list(days.values())


def feast_days(country: str, year: int) -> list[tuple[date, str]]:
    """Return a country's marked days with its school holidays, which is where Israel has Hanukkah."""
    return list(_entries(Region(country), (year,), (*_MARKED, "school"), observed=False))


def regional_holidays(country: str, year: int) -> list[Holiday]:
    """Return the public holidays that only parts of a country keep, once for each such part."""
    regions = [Region(country, code) for code in subdivisions(country)]
    return [each for region in regions for each in public_holidays(region, year) if each.region == region]


def _credited(holidays: list[Holiday], national: tuple[Holiday, ...]) -> list[Holiday]:
    shared = {(each.name, each.day): each.region for each in national}
    return [replace(each, region=shared.get((each.name, each.day), each.region)) for each in holidays]


@lru_cache(maxsize=512)
def _listed(region: Region, year: int, categories: tuple[str, ...]) -> tuple[Holiday, ...]:
    """Return the package's list for those of some categories that the country has."""
    actual = _entries(region, (year,), categories, observed=False)
    if not actual:
        return ()
    # New Year's Day can be observed in the year before.
    entries = _entries(region, (year - 1, year), categories, observed=True)
    in_lieu = [entry for entry in entries if entry not in actual]
    found = []
    for day, name in actual:
        days_off = [off for off, its in in_lieu if its == name and abs((off - day).days) <= _LONGEST_DELAY]
        found.append(Holiday(name, day, region, days_off[0] if days_off else None))
    return tuple(found)


@lru_cache(maxsize=64)
def _table_class(country: str) -> Any:
    import holidays

    try:
        return type(holidays.country_holidays(country))
    except NotImplementedError:
        return None


@lru_cache(maxsize=64)
def _entries(
    region: Region, years: tuple[int, ...], categories: tuple[str, ...], observed: bool
) -> list[tuple[date, str]]:
    kind = _table_class(region.country)
    if kind is None:
        return []
    wanted = [each for each in kind.supported_categories if each in categories]
    if not wanted:
        return []
    # A country's own English comes first: Australia has "Labour Day".
    languages = [each for each in (f"en_{region.country}", "en_US") if each in kind.supported_languages]
    with warnings.catch_warnings(action="ignore"):  # it warns of years that it lacks, which stay empty
        table = kind(
            years=years,
            subdiv=region.subdivision or None,
            categories=wanted,
            language=languages[0] if languages else None,
            observed=observed,
        )
    entries = []
    for day in sorted(table):
        for label in table.get_list(day):
            name = re.sub(r" \(.*", "", label)  # "Boxing Day (observed)"
            entries.append((day, _RENAMED.get((region.country, name), name)))
    return list(dict.fromkeys(entries))


def subdivision_name(region: Region) -> str:
    """Return the package's name for a part of a country, which is in the country's own language."""
    import holidays

    aliases = holidays.country_holidays(region.country).subdivisions_aliases
    names = [alias for alias, code in aliases.items() if code == region.subdivision and not alias.isupper()]
    return names[0] if names else region.subdivision
