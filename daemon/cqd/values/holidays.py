"""Which holiday some words name, and when it falls in a region."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from cqd.values.holiday_lists import Holiday, Region, marked_days, public_holidays, regional_holidays
from cqd.values.holiday_table import TABLE, NamedDay, Rule
from cqd.values.tokens import Phrases

_SAME_WORDS = {"labour": "labor", "saint": "st"}
_SPARE_WORDS = ("the", "day", "jr")
_VERBS = ("lent",)  # a holiday only where a holiday is expected
# Where the nation's own list lacks days that most of its people have, the largest part stands for it.
_LARGEST_PART = {"GB": "ENG"}


def _words(name: str) -> list[str]:
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).lower())
    return re.findall(r"\w+", plain)


def _key(name: str) -> str:
    """Return what is alike in "Saint Brigid's Day" and "st brigids"."""
    return "".join(_SAME_WORDS.get(word, word) for word in _words(name) if word not in _SPARE_WORDS)


def spellings(name: str) -> list[str]:
    """Return a name as it may be said, in lower case with no punctuation."""
    words = " ".join(_words(name))
    saint = re.sub(r"^(?:st|saint) ", "", words)
    return [words] if saint == words else [f"st {saint}", f"saint {saint}"]


_ENTRIES = {entry.name: entry for entry in TABLE}
COMMON_NAMES = {entry.name: [said for name in entry.names for said in spellings(name)] for entry in TABLE}
"""The holidays that are known in every region, and the ways to say each."""


def local_names(region: Region, year: int) -> dict[str, list[str]]:
    """Return the further holidays of a region and of the rest of its country, and the ways to say each."""
    common = {said for ways in COMMON_NAMES.values() for said in ways}
    names = {}
    for holiday in (*marked_days(region, year), *regional_holidays(region.country, year)):
        ways = spellings(holiday.name)
        # "The Melbourne Cup" needs no "day", but "family" does.
        ways += [way.removesuffix(" day") for way in ways if way.count(" ") > 1 and way.endswith(" day")]
        if common.isdisjoint(ways):
            names[holiday.name] = ways
    return names


def beginning(name: str) -> str:
    """Return "eve" if a holiday begins at the sundown before, "sighted" if with the new moon, else ""."""
    return _ENTRIES[name].begins if name in _ENTRIES else ""


def usual_region(country: str) -> Region:
    """Return the region to go by when only the country is known."""
    return Region(country, _LARGEST_PART.get(country, ""))


def occurrences(name: str, region: Region, year: int) -> list[Holiday]:
    """Return a holiday's dates in a year, as someone in a region means it.

    A region with no such day gets those of the other parts of its country, or else that of the
    country that the day comes from. Each result says whose date it is.
    """
    entry = _ENTRIES.get(name, NamedDay(name))
    if entry.either:
        found = [each for one in entry.either for each in occurrences(one, region, year)]
        return [each for each in found if not is_foreign(each, region)] or found
    if by_rule := _by_rule(entry, region.country, year):
        return [by_rule]
    found = _called(entry, marked_days(region, year))[:1]
    # From Toronto, Memorial Day is the American one and not Newfoundland's.
    if not found and not (entry.origin and region.subdivision):
        found = _called(entry, regional_holidays(region.country, year))
    if not found and entry.origin not in ("", region.country):
        found = occurrences(name, usual_region(entry.origin), year)
    return found


def is_foreign(holiday: Holiday, region: Region) -> bool:
    """Tell whether a holiday's date is that of another country."""
    return holiday.region is not None and holiday.region.country != region.country


def with_day_off(holiday: Holiday, region: Region) -> Holiday:
    """Add the day off that a region gives for a holiday, where that is another day."""
    keys = {_key(name) for name in _ENTRIES.get(holiday.name, NamedDay(holiday.name)).names}
    for public in public_holidays(region, holiday.day.year):
        if public.day == holiday.day and _key(public.name) in keys:
            return replace(holiday, observed=public.observed)
    return holiday


def _by_rule(entry: NamedDay, country: str, year: int) -> Holiday | None:
    rule = entry.rule if entry.origin in ("", country) else None
    owner = Region(country) if entry.origin else None
    for countries, their_rule in entry.elsewhere.items():
        if country in countries.split():
            rule, owner = their_rule, Region(country)
    try:
        return Holiday(entry.name, rule(year), owner) if rule else None
    except ValueError:  # a year that the lists do not reach
        return None


def _called(entry: NamedDay, holidays: Iterable[Holiday]) -> list[Holiday]:
    keys = {_key(name) for name in (*entry.names, *entry.listed_as.split("|")) if name}
    return [holiday for holiday in holidays if _key(holiday.name) in keys]


def rule_for(name: str, region: Region) -> Rule:
    """Return a function from a year to a holiday's date. It raises ValueError unless the region has one."""

    def rule(year: int) -> date:
        found = occurrences(name, region, year)
        if _ENTRIES[name].widespread:
            found = [holiday for holiday in found if not is_foreign(holiday, region)]
        if len({holiday.day for holiday in found}) != 1:
            raise ValueError(f"{name} has no one date in {region} in {year}")
        return found[0].day

    return rule


def _phrases() -> Phrases[str]:
    names = {}
    for name, ways in COMMON_NAMES.items():
        for way in ways:
            if way not in _VERBS and not way.startswith("the "):
                # A full stop is a token of its own.
                names[way] = names[re.sub(r"\b(st|jr) ", r"\1 . ", way)] = name
    return Phrases(names)


HOLIDAYS = _phrases()
