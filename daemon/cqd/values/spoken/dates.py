"""Dates and times of day.

"1/2/2023" is read in the country's order, unless only the other order makes a date. "3/4" is a date after a
word such as "due" or "on", or before a time; otherwise it is left to be read as a fraction.
"""

from datetime import date

from cqd.values import countries
from cqd.values.spoken.rules import Found, Rule, follows, precedes
from cqd.values.words import MONTHS, WEEKDAYS, say_date, say_number, say_ordinal, say_year

_MONTHS = {name[:size]: name for name in MONTHS for size in (3, 9)} | {"Sept": "September"}
_MONTH = f"({'|'.join(sorted(_MONTHS, reverse=True))})"
_WEEKDAYS = {name[:size]: name for name in WEEKDAYS for size in (3, 9)}
_WEEKDAYS |= {"Tues": "Tuesday", "Weds": "Wednesday", "Thur": "Thursday", "Thurs": "Thursday"}
_WEEKDAY = f"({'|'.join(sorted(_WEEKDAYS, reverse=True))})"
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
_TIME = r"\d\d?(?:[:.]\d\d)?(?: ?[AaPp][Mm])|\d\d?:\d\d"

# After these, "3/4" is a day.
_DAY_CUE = (
    r"(?i:\b(?:on|due|until|till|since|dated?|starts?|ends?|opens|closes|closed|born|deadline|birthday|"
    rf"anniversary|expires?|renews?|appointment|{_WEEKDAY})(?: is| was|:|,)? )"
)
# After these it is a day unless it is an everyday fraction, as in "cut by 1/2".
_WEAK_DAY_CUE = r"(?i:\b(?<!divided )(?<!multiplied )(?:by|from|before|after|back|away|through) )"
_EXPIRY_CUE = r"(?i:\b(?:exp\.?|expires?|expiry|expiration|valid (?:until|thru|to))(?: date)?(?: is|:)? )"
_MEASURED = r" (?:of|an?|cups?|tsp|tbsp|teaspoons?|tablespoons?|inch(?:es)?|miles?|tank|full|power|speed)\b"


def rules(country: str) -> list[Rule]:
    month_first = country in countries.MONTH_FIRST
    short = r"(\d\d?)/(\d\d?)"
    whole_date = rf"\d\d?/\d\d?/\d{{2,4}}|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?|\d\d? {_MONTH}"
    return [
        (rf"\b({whole_date}) ?[-–] ?(?=(?:{whole_date})\b)", r"\1 to "),
        (r"\b(\d{4})[-/](\d\d)[-/](\d\d)(?:\b|T(?=\d))", _iso_date),
        (
            r"(?<![\w./])(\d\d?)([/.-])(\d\d?)\2((?:1[5-9]|2[01])\d\d|(?<=/)\d\d)\b(?![/.]\d)",
            lambda found: _numeric_date(found, month_first),
        ),
        (r"(?<![\w./])(0[1-9]|1[0-2])/(20\d\d|[2-4]\d)\b(?!/)", _month_and_year),
        (
            rf"(?<![\w./]){short}(?:(?: ?[-–] ?| to ){short})?\b(?!/|\.\d)",
            lambda found: _short_dates(found, month_first),
        ),
        (rf"\b{_WEEKDAY}\.? ?[-–] ?{_WEEKDAY}\b", lambda m: f"{_WEEKDAYS[m[1]]} to {_WEEKDAYS[m[2]]}"),
        (rf"\b{_WEEKDAY}\b", _weekday),
        (rf"\b{_MONTH} ?[-–] ?{_MONTH}\b", lambda m: f"{_MONTHS[m[1]]} to {_MONTHS[m[2]]}"),
        (r"\b(UTC|GMT) ?([-+−])(\d\d?)(?::(\d\d))?", _zone),
        (rf"\b({_TIME}) ?[-–] ?(?=\d)|\b(\d\d?(?:\.\d\d)?) ?[-–] ?(?={_TIME})", r"\1\2 to "),
        (r"(?<![\w.:])(\d\d?)(?:[:.]([0-5]\d))?(?::([0-5]\d))? ?([AaPp])(?:[Mm]\b|\.[Mm]\.)", _twelve_hour),
        (r"(?<![\w.:])([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d))?\b", _clock),
        (rf"\b{_MONTH}\.? {_DAY} ?[-–] ?{_DAY}\b(?! ?{_MONTH}|-)", _days_after_month),
        (rf"(?<![\w.,-])(?:the )?{_DAY} ?[-–] ?(?={_DAY} (?:of )?{_MONTH}\b)", _first_of_days),
        (rf"\b{_MONTH}\.? {_DAY}\b(?![.,]\d)(?:(,? )(\d{{4}})\b)?", _month_first),
        (rf"(\b[Tt]he )?(?<![\w.,]){_DAY} (?:of )?{_MONTH}\b", _day_first),
        (rf"\b{_MONTH}\.?(?= (?:19|20)\d\d\b)", lambda found: _MONTHS[found[1]]),
        (r"\b(1\d{3}|20\d\d)[–-](1\d{3}|20\d\d)\b(?! [a-z]+s\b)", _years),
        (r"\b(1[5-9]\d\d|20\d\d)[–/-](\d\d)\b(?![-/])", _season),
    ]


def _say_day(first: int, second: int, month_first: bool) -> str | None:
    """Take the country's order, or the other where only that makes a date, as in "25/12"."""
    orders = [(first, second), (second, first)]
    for month, day in orders if month_first else reversed(orders):
        try:
            date(2000, month, day)  # A leap year.
        except ValueError:
            continue
        if month_first:
            return f"{MONTHS[month - 1]} {say_ordinal(day)}"
        return f"the {say_ordinal(day)} of {MONTHS[month - 1]}"
    return None


def _numeric_date(found: Found, month_first: bool) -> str:
    day = _say_day(int(found[1]), int(found[3]), month_first)
    if day is None:
        return found[0]
    year = int(found[4])
    # The century of "3/4/58" is not known, so none is said.
    said = f"oh {say_number(year)}" if year < 10 else say_year(year)
    return f"{day}, {said}" if month_first else f"{day} {said}"


def _month_and_year(found: Found) -> str:
    if len(found[2]) == 2 and not follows(found, _EXPIRY_CUE):
        return found[0]
    return f"{MONTHS[int(found[1]) - 1]} {say_year(2000 + int(found[2]) % 100)}"


def _short_dates(found: Found, month_first: bool) -> str:
    """Tell the day "3/4", or two such days, from fractions."""
    top, bottom = int(found[1]), int(found[2])
    everyday_fraction = top < bottom and bottom in (2, 3, 4, 8, 16)
    is_whole_answer = found.string.rstrip(".") == found[0]
    is_day = (
        "0" in (found[1][0], found[2][0])
        or follows(found, _DAY_CUE)
        or precedes(found, rf",? (?:at |@ ?)?(?:{_TIME})")
        or (not everyday_fraction and (found[3] or is_whole_answer or follows(found, _WEAK_DAY_CUE)))
    )
    if not is_day or precedes(found, _MEASURED) or ((top, bottom) == (24, 7) and not follows(found, "due ")):
        return found[0]
    days = [_say_day(top, bottom, month_first)]
    if found[3]:
        days.append(_say_day(int(found[3]), int(found[4]), month_first))
    return found[0] if None in days else " to ".join(filter(None, days))


def _weekday(found: Found) -> str:
    """Take "Sun" and "Sat" for days only beside a time or another day."""
    if found[0] in ("Sun", "Sat", "Wed", "Mon"):
        joint = r"(?:, | and | & | or |/)"
        in_a_list = follows(found, _WEEKDAY + joint) or precedes(found, rf"{joint}{_WEEKDAY}\b")
        timed = precedes(found, rf"\.?,? (?:at |the )?(?:\d|{_MONTH}\b|morning|afternoon|evening|night)")
        if follows(found, "[Tt]he ") or not (
            in_a_list or timed or follows(found, r"\b(?:on|every|other|next|last|this) ")
        ):
            return found[0]
    return _WEEKDAYS[found[0]]


def _days_after_month(found: Found) -> str:
    return f"{_MONTHS[found[1]]} {say_ordinal(int(found[2]))} to {say_ordinal(int(found[3]))}"


def _first_of_days(found: Found) -> str:
    return f"the {say_ordinal(int(found[1]))} to "


def _season(found: Found) -> str:
    """Read "2025/26" and "1939-45"."""
    if int(found[2]) <= int(found[1]) % 100:
        return found[0]
    return f"{say_year(int(found[1]))} to {say_number(int(found[2]))}"


def _iso_date(found: Found) -> str:
    try:
        day = date(int(found[1]), int(found[2]), int(found[3]))
    except ValueError:
        return found[0]
    return say_date(day) + (" at " if found[0].endswith("T") else "")


def _zone(found: Found) -> str:
    minutes = f" {say_number(int(found[4]))}" if int(found[4] or 0) else ""
    return f"{found[1]} {'plus' if found[2] == '+' else 'minus'} {say_number(int(found[3]))}{minutes}"


def _hour_and_minute(found: Found, on_the_hour: str) -> str:
    minute = int(found[2] or 0)
    hour = say_number(int(found[1]))
    if minute == 0:
        return hour + on_the_hour
    return f"{hour} oh {say_number(minute)}" if minute < 10 else f"{hour} {say_number(minute)}"


def _seconds(found: Found) -> str:
    count = int(found[3] or 0)
    unit = "second" if count == 1 else "seconds"
    return f" and {say_number(count)} {unit}" if count else ""


def _twelve_hour(found: Found) -> str:
    after = found.string[found.end() : found.end() + 2]
    stop = "." if found[0].endswith(".") and (not after or after[1:].isupper()) else ""
    return f"{_hour_and_minute(found, '')} {found[4].upper()}M{_seconds(found)}{stop}"


def _clock(found: Found) -> str:
    return _hour_and_minute(found, " o'clock" if 1 <= int(found[1]) <= 12 else " hundred") + _seconds(found)


def _month_first(found: Found) -> str:
    if not 1 <= int(found[2]) <= 31:
        return found[0]
    year = f", {say_year(int(found[4]))}" if found[4] else ""
    return f"{_MONTHS[found[1]]} {say_ordinal(int(found[2]))}{year}"


def _day_first(found: Found) -> str:
    if not 1 <= int(found[2]) <= 31:
        return found[0]
    return f"{found[1] or 'the '}{say_ordinal(int(found[2]))} of {_MONTHS[found[3]]}"


def _years(found: Found) -> str:
    return f"{say_year(int(found[1]))} to {say_year(int(found[2]))}"
