"""What a provider finds in a text."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction

TYPES = ("number", "ordinal", "date", "time", "datetime", "duration", "quantity")

Exact = Fraction | dt.date | dt.time | dt.datetime | dt.timedelta


@dataclass(frozen=True, slots=True)
class Value:
    """A span of text (end excluded) and its exact meaning.

    `value` is a `Fraction` for a number, an ordinal or a quantity, and otherwise a `date`, a `time`,
    a `datetime` (wall-clock time, with no zone) or a `timedelta`. `unit` is a quantity's unit, or
    that of a duration given in one unit: a unit's or currency's singular name. `alternatives` holds
    the other readings of an ambiguous text, such as last Friday for "Friday".
    """

    start: int
    end: int
    type: str
    value: Exact
    unit: str | None = None
    alternatives: tuple[Exact, ...] = ()

    def json_value(self) -> int | float | str:
        """Return a number, an ISO date, time or both, or a duration's seconds."""
        value = self.value
        if isinstance(value, Fraction):
            return int(value) if value.denominator == 1 else float(value)
        if isinstance(value, dt.timedelta):
            return value.total_seconds() if value.microseconds else int(value.total_seconds())
        if isinstance(value, dt.datetime | dt.time):
            return value.replace(tzinfo=None).isoformat(timespec="seconds")
        return value.isoformat()


@dataclass(frozen=True, slots=True)
class Amount:
    """So much of a unit or a currency, as a `quantity` slot gives it. `unit` is its singular name."""

    value: Fraction
    unit: str
