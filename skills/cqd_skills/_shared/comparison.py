"""Which of two things is the older, taller or bigger. Each skill measures the things that it knows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from cqd.skill import Answer, CQSMatchLevel

_AGE = ("birth date", "built", "founded", "released")
_SIZE = ("area", "diameter", "population", "height", "length")
# For each comparative: whether the greater size wins, and the attributes that can settle it, best first.
_COMPARATIVES = {
    "older": (False, _AGE),
    "younger": (True, _AGE),
    "newer": (True, _AGE),
    "bigger": (True, _SIZE),
    "smaller": (False, _SIZE),
    "taller": (True, ("height",)),
    "higher": (True, ("height",)),
    "lower": (False, ("height",)),
    "shorter": (False, ("height", "length")),
    "longer": (True, ("length",)),
    "deeper": (True, ("depth",)),
    "heavier": (True, ("mass",)),
    "lighter": (False, ("mass",)),
    "hotter": (True, ("temperature",)),
    "colder": (False, ("temperature",)),
    "more populous": (True, ("population",)),
    "less populous": (False, ("population",)),
}


@dataclass(frozen=True)
class Measure:
    """One side of a comparison: `said` is its figure in words, and `least` to `most` what that can mean.

    A year with no day is such a range. `verb` goes before a date, as in "born".
    """

    name: str
    said: str
    least: float
    most: float
    source: str
    verb: str = ""
    be: str = "is"
    level: CQSMatchLevel = CQSMatchLevel.EXACT


def days_of(year: int, day: date | None = None) -> tuple[float, float]:
    """The first and last moment that a date can mean, in years."""
    if day is None:
        return year, math.nextafter(year + 1, year)
    moment = year + (day.timetuple().tm_yday - 1) / 366
    return moment, moment


def compare(
    comparative: str, names: tuple[str, str], measure: Callable[[str, str], Measure | None], yes_or_no: bool
) -> Answer | None:
    """Compare by the first attribute that `measure(name, attribute)` knows for both."""
    greater_wins, attributes = _COMPARATIVES[comparative]
    for attribute in attributes:
        first = measure(names[0], attribute)
        second = measure(names[1], attribute) if first else None
        if first is None or second is None:
            continue
        if first.name == second.name:
            return None
        if first.said == second.said or (first.least <= second.most and second.least <= first.most):
            text = f"{first.name} and {second.name} are about the same: {_figures(first, second)}."
            return _answer(text, None, first)
        first_wins = (first.least > second.most) == greater_wins
        winner, loser = (first, second) if first_wins else (second, first)
        be = _past(winner.be) if loser.be == "was" else winner.be
        text = f"{winner.name} {be} {comparative} than {loser.name}: {_figures(winner, loser)}."
        verdict = ("Yes, " if first_wins else "No, ") if yes_or_no else ""
        return _answer(verdict + text, winner.name, winner)
    return None


def _past(be: str) -> str:
    return "were" if be == "are" else "was"


def _figures(first: Measure, second: Measure) -> str:
    if first.verb:
        return f"{first.name} {_past(first.be)} {first.verb} {first.said}, and {second.name} {second.said}"
    return f"{first.said} against {second.said}"


def _answer(text: str, winner: str | None, about: Measure) -> Answer:
    mouth = winner.removeprefix("the ") if winner else None
    return Answer(text[0].upper() + text[1:], mouth, winner, winner, about.source, about.level)
