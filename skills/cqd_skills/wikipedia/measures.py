"""A page's figure for a comparison."""

import re
from datetime import date
from fractions import Fraction

from cqd.skill import CQSMatchLevel
from cqd.values import Amount, all_units
from cqd_skills._shared.comparison import Measure, days_of
from cqd_skills._shared.figures import value_of

from .article import Article
from .cells import When
from .dates import Dates
from .infobox import rows_for, wanted
from .life import read_life
from .rows import Rows

_DIMENSIONS = {"area": "area", "mass": "mass", "height": "length", "length": "length", "depth": "length"}


def measure(article: Article, attribute: str, metric: bool, today: date, source: str) -> Measure | None:
    if attribute == "population" or attribute in _DIMENSIONS:
        verb, found = "", _amount(article, attribute, metric)
    else:
        verb, found = "born" if attribute == "birth date" else attribute, _date(article, attribute, today)
    if found is None:
        return None
    said, least, most = found
    be = "was" if article.is_past else "are" if article.is_plural else "is"
    return Measure(article.name, said, least, most, source, verb, be, CQSMatchLevel.CATEGORY)


def _amount(article: Article, attribute: str, metric: bool) -> tuple[str, float, float] | None:
    want = wanted(attribute)
    rows = list(rows_for(article, want, ""))
    if (
        attribute == "height"
        and not rows
        and (summit := article.row("elevation"))
        and article.row("prominence")
    ):
        rows = [summit]
    statement = Rows(article, None, metric).statement(rows[0], want) if rows else None
    said = statement.values.get("value", "") if statement else ""
    value = value_of(said)
    if attribute == "population":
        return (f"{said} people", float(value), float(value)) if isinstance(value, Fraction) else None
    if not isinstance(value, Amount) or all_units()[value.unit].dimension != _DIMENSIONS[attribute]:
        return None
    size = float(value.value * all_units()[value.unit].factor)
    return said, size, size


def _date(article: Article, attribute: str, today: date) -> tuple[str, float, float] | None:
    when: When | None = None
    if person := read_life(article):
        when = (person.birth.when or person.baptism) if attribute == "birth date" else None
    elif attribute in ("built", "founded", "released"):
        when = Dates(article, today).first(wanted(attribute))
    if when is None:
        return None
    if when.year:
        return when.phrase, *days_of(when.year, when.day)
    # "c. 470 BC" may be some years out.
    if found := re.fullmatch(r"(c\. ?)?(?:.* )?(\d+) BCE?", when.text):
        year, doubt = -int(found[2]), 10 if found[1] else 0
        return when.phrase, year - doubt, year + doubt
    return None
