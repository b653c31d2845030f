"""Find the values in a sentence, or read one span as a given type."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date, datetime, time
from fractions import Fraction
from itertools import islice

from cqd.values import dates, durations, moments, numbers, pairs, quantities
from cqd.values.holiday_lists import Region
from cqd.values.tokens import Tokens
from cqd.values.units import all_units, read_unit
from cqd.values.value import TYPES, Exact, Value

MAX_VALUES = 1000

_MOMENTS = frozenset({"date", "time", "datetime"})
_AMOUNT_WORDS = numbers.FIRST_WORDS | quantities.FIRST_WORDS | durations.FIRST_WORDS
_FIRST_WORDS = _AMOUNT_WORDS | moments.FIRST_WORDS
# These start a value only before another word that may: it saves trying every rule on them.
_LEADS = frozenset({"the", "in", "after"})
_AFTER_A_LEAD = _FIRST_WORDS | {"about", "early", "late", "month"}
_BEFORE_A_YEAR = frozenset({"in", "since", "until", "year", "before", "after"})


def detect(
    text: str,
    now: datetime,
    types: Collection[str] = TYPES,
    *,
    country: str = "US",
    region: Region | None = None,
) -> list[Value]:
    """Return the values of these types in a text, from left to right, up to MAX_VALUES.

    Values never overlap: the longest reading wins. So "in 5 minutes" is a datetime, but with
    `types=["duration"]` its last two words are a duration.
    """
    return list(islice(_scan(Tokens(text, country, region), now, types), MAX_VALUES))


def evaluate(
    type: str, text: str, now: datetime, *, country: str = "US", region: Region | None = None
) -> Value | None:
    """Read a span that is expected to hold a value of this type; return its longest such value.

    Expecting helps: "seven" is a time, "the third" a date, and "tomorrow" a datetime (its midnight).
    The value's offsets show how much of the span was understood. A span that leaves part of a number or
    a date outside its value, as "seven 80" does, has none.
    """
    tokens = Tokens(text, country, region)
    types = _MOMENTS if type in _MOMENTS else {type}
    found = islice(_scan(tokens, now, types, expected=type), MAX_VALUES)
    fitting = filter(None, (_as_type(value, type, now) for value in found))
    value = max(fitting, key=lambda value: value.end - value.start, default=None)
    if value is None and type in ("date", "ordinal", "number"):
        return _from_number(tokens, type, now)
    return None if value is None or _drops_a_word(tokens, value) else value


def may_start(word: str) -> bool:
    """Tell whether a value can start with this lower-case word."""
    return (
        word in _FIRST_WORDS or word in _LEADS or word[-1:].isdigit() or word.replace("'", "") in _FIRST_WORDS
    )


def leads_nowhere(word: str, following: str) -> bool:
    """Tell whether this is a "the" or an "in" that starts no value, to judge by the word after it."""
    if word not in _LEADS:
        return False
    # "Valentine's" may have been cut at its apostrophe.
    return not (may_start(following) or may_start(f"{following}s") or following in _AFTER_A_LEAD)


def may_start_number(word: str) -> bool:
    """As `may_start`, for a number alone."""
    return word in numbers.FIRST_WORDS or any(letter.isnumeric() for letter in word)


def value_words() -> set[str]:
    """Return the words that start a value or name a unit, for mending typos."""
    names = (name for unit in all_units().values() for name in (unit.name, unit.plural))
    return {*_FIRST_WORDS, *(word for name in names for word in name.lower().split())}


def leading(type: str, text: str, now: datetime, country: str, operators: bool = True) -> Value | None:
    """Return the longest value of this type that the text starts with.

    A date, a time and a datetime are read alike, so the result may be any of those; but only where
    a datetime is wanted is it converted, since that loses nothing. "year", "month" and "weekday" are
    types too: a number, a number from 1 and a date.
    """
    tokens = Tokens(text, country, operators=operators)
    if not tokens.words:
        return None
    if type in ("year", "month", "weekday"):
        return _calendar_word(type, tokens, now)
    types = _MOMENTS if type in _MOMENTS else {type}
    reader = moments.MomentReader(tokens, now, expect_time=type != "date") if type in _MOMENTS else None
    found = _readings(tokens, 0, reader, types) if _may_start(tokens, 0) else ()
    best = max(found, key=lambda one: one[0], default=None)
    if best is None:
        return _short_date(tokens, now) if type == "date" else None
    end, kind, (first, *others), unit = best
    value = Value(*tokens.span(0, end), kind, first, unit, tuple(others))
    return _as_type(value, type, now) if type == "datetime" else value


def _calendar_word(type: str, tokens: Tokens, now: datetime) -> Value | None:
    if type == "year" and (year := numbers.read_year(tokens, 0)):
        return Value(*tokens.span(0, year[0]), type, Fraction(year[1]))
    if type == "month" and tokens[0] in dates.MONTHS:
        return Value(*tokens.span(0, 1), type, Fraction(dates.MONTHS[tokens[0]]))
    if type == "weekday" and tokens[0] in dates.WEEKDAYS:
        day = evaluate("date", f"on {tokens[0]}", now)
        return day and replace(day, start=0, end=tokens.spans[0][1], type=type)
    return None


def _short_date(tokens: Tokens, now: datetime) -> Value | None:
    """Read "the third" or "3/4", which are dates only where one is expected."""
    if tokens[0] != "the" and tokens[1] != "/":
        return None
    for count in range(min(3, len(tokens)), 1, -1):
        words = Tokens(tokens.text[: tokens.spans[count - 1][1]], tokens.country)
        if value := _from_number(words, "date", now):
            return value
    return None


def _drops_a_word(tokens: Tokens, value: Value) -> bool:
    """Tell whether a word outside the value would have changed it."""
    for index, (start, end) in enumerate(tokens.spans):
        if value.start <= start and end <= value.end:
            continue
        if tokens[index] not in ("a", "an") and numbers.read_number(tokens, index):
            return True
        if value.type in _MOMENTS or value.type == "duration":
            unit = read_unit(tokens, index) if len(tokens[index]) > 2 else None
            if dates.names_a_day(tokens[index]) or (unit and unit[1].dimension == "time"):
                return True
    return False


def _scan(tokens: Tokens, now: datetime, types: Collection[str], expected: str = "") -> Iterator[Value]:
    reader = None
    if not _MOMENTS.isdisjoint(types):
        reader = moments.MomentReader(tokens, now, expect_time=expected in ("time", "datetime"))
    resume, previous = 0, None
    for index, word in enumerate(tokens.words):
        if index < resume or not _may_start(tokens, index):
            continue
        # After an amount, "minus" subtracts; straight after any value, a dash makes a range.
        follows = index == resume and (previous in ("number", "quantity") or tokens.joined(index))
        if word in numbers.SIGNS and (follows or tokens[index - 1] == ")"):
            continue
        best = max(_readings(tokens, index, reader, types), key=lambda one: one[0], default=None)
        if best:
            resume, previous, (value, *others), unit = best
            if previous in types:
                yield Value(*tokens.span(index, resume), previous, value, unit, tuple(others))


def _may_start(tokens: Tokens, index: int) -> bool:
    word = tokens[index]
    if word in _LEADS:
        word = tokens[index + 1]
        return word in _AFTER_A_LEAD or word[-1:].isdigit()
    if word[-1].isdigit():  # but not in "mp3"
        return not (tokens.joined(index) and len(tokens[index - 1]) > 1 and _is_name(tokens, index))
    return word in _FIRST_WORDS


def _is_name(tokens: Tokens, index: int) -> bool:
    return tokens[index - 1].isalpha() and not tokens[index - 2].isdigit()


def _readings(
    tokens: Tokens, index: int, reader: moments.MomentReader | None, types: Collection[str]
) -> Iterator[tuple[int, str, tuple[Exact, ...], str | None]]:
    """Yield (end, type, values, unit) for each provider that reads here; the first wins a tie."""
    word = tokens[index]
    if reader and (moment := reader.read(index)):
        yield moment.end, moment.type, moment.readings, None
    if word not in _AMOUNT_WORDS and not word[-1].isdigit():
        return
    if "duration" in types and (duration := durations.read_duration(tokens, index)):
        unit = duration.units[0] if len(duration.units) == 1 else None
        yield duration.end, "duration", (duration.length(),), unit
    if "quantity" in types and (quantity := quantities.read_quantity(tokens, index)):
        yield quantity.end, "quantity", (quantity.value,), quantity.unit
    if ("number" in types or "ordinal" in types) and (number := numbers.read_number(tokens, index)):
        yield number.end, "ordinal" if number.ordinal else "number", (number.value,), None
    if "number" in types and (pair := pairs.read_halves(tokens, index)):
        end, whole = pairs.read_whole_pair(tokens, pair)
        dated = pair.may_be_year and tokens[index - 1] in _BEFORE_A_YEAR
        if end > pair.end or dated:
            yield end, "number", (whole,), None
        else:
            yield end, "number", (pair.price, whole) if pair.sounds_like_price else (whole, pair.price), None
    # In a calculation, "twenty thirty forty" is three numbers and starts with no year.
    year = numbers.read_year(tokens, index) if "number" in types and tokens.operators else None
    if year and year[1] >= 1100:
        yield year[0], "number", (Fraction(year[1]),), None


def _as_type(value: Value, type: str, now: datetime) -> Value | None:
    """Give a date, a time or a datetime the form that was asked for, where it has one."""
    if value.type == type:
        return value
    readings: list[Exact] = []
    for one in (value.value, *value.alternatives):
        if isinstance(one, datetime):
            readings.append(one.date() if type == "date" else one.time())
        elif type == "datetime" and isinstance(one, date):
            readings.append(datetime.combine(one, time()))
        elif type == "datetime" and isinstance(one, time):
            readings.append(datetime.combine(now, one))
    if not readings:
        return None
    first, *others = dict.fromkeys(readings)
    return replace(value, type=type, value=first, alternatives=tuple(others))


def _from_number(tokens: Tokens, type: str, now: datetime) -> Value | None:
    """Read a span that is one number as a day of the month, or as the other kind of number."""
    if type == "date" and len(tokens) == 3 and tokens[1] == "/":  # "3/4" is no fraction here
        days = detect(f"on {''.join(tokens)}", now, ["date"], country=tokens.country)
        start, end = tokens.span(0, 3)
        return replace(days[0], start=start, end=end) if days else None
    start = tokens.skip(0, ("the",))
    number = numbers.read_number(tokens, start)
    if number is None or number.end < len(tokens) or number.value.denominator > 1:
        return None
    span = tokens.span(0, number.end)
    if type != "date":
        return Value(*span, type, number.value) if number.value >= 0 else None
    days = detect(f"on the {number.value}th", now, ["date"]) if number.ordinal else []
    return replace(days[0], start=span[0], end=span[1]) if days else None
