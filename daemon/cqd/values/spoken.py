"""Turn a written answer into what a voice should read."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache

from cqd.values import words
from cqd.values.units import Unit, all_units
from cqd.values.words import say_date, say_digits, say_fraction, say_number, say_ordinal, say_year

Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str] | str]

LONGEST_TEXT = 20_000  # Characters: over twenty minutes of speech.

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,20}(?!\d)|\d{1,60})(?:\.\d{1,200})?"
_ALONE = r"(?<![\w.,])"
_SCALE = r"(?: (?:thousand|million|billion|trillion))?"
_MONTHS = {name[:size]: name for name in words.MONTHS for size in (3, 9)} | {"Sept": "September"}
_MONTH = f"({'|'.join(sorted(_MONTHS, reverse=True))})"
_MONEY = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "€": ("euro", "euros", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "¥": ("yen", "yen", "", ""),
    "₹": ("rupee", "rupees", "paisa", "paise"),
}
_SIGNS = {
    "×": "times", "÷": "divided by", "±": "plus or minus", "≈": "is about", "=": "equals", "&": "and",
    "√": "the square root of", "π": "pi", "%": "percent", "°": "degrees", "−": "minus", "+": "plus",
}  # fmt: skip
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8"}
_SHORT = {"Mt": "Mount", "Dr": "Doctor", "Mr": "Mister", "Mrs": "Missus", "St": "Saint", "Prof": "Professor"}
_LATIN = {"e.g.": "for example", "i.e.": "that is", "vs.": "versus", "approx.": "about", "Jr.": "Junior"}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_ROMAN = {
    "X" * (number // 10) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[number % 10]: number
    for number in range(1, 40)
}
# After these, a Roman numeral is a plain count.
_COUNTED = "War Part Chapter Volume Act Book Type Class Phase Stage Mark Apollo Episode Bowl Title Vatican"
# After other names it is a rank. A lone I, V or X is that only after a ruler's name.
_RULERS = (
    "Alexander Alfonso Augustus Catherine Charles Christian Clement Constantine Darius Edward Elizabeth "
    "Felipe Ferdinand Francis Frederick George Gregory Gustav Henry Innocent Isabella Ivan James John Leo "
    "Leopold Louis Mary Napoleon Nicholas Otto Paul Peter Philip Pius Ramesses Richard Wilhelm William"
)
_BEFORE_A_YEAR = r"in|since|from|until|till|by|before|after|year|between|circa|born|died|AD|" + "|".join(
    words.MONTHS
)
_AFTER_A_YEAR = (
    "and", "to", "by", "as", "is", "was", "it", "he", "she", "they", "the", "in", "on", "at", "or", "when",
    "with", "after", "for", "BC", "AD", "BCE", "CE", "has", "had", "falls", "will", "census",
)  # fmt: skip
_NEXT_WORD = re.compile(r" ([A-Za-z]+)")
_YEAR_CUE = re.compile(rf"\b(?:{_BEFORE_A_YEAR}|an?|the|its),? $", re.IGNORECASE)


def spoken_form(text: str, *, country: str = "US") -> str:
    """Return the text with its numbers, dates, times, units and signs in words.

    Everything else, punctuation included, stays as it is.
    """
    text = text[:LONGEST_TEXT]
    for pattern, replacement in _rules():
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


@cache
def _symbols() -> dict[str, Unit]:
    # "in", and letters that often label something ("Form 5 C"), are left as they are.
    skipped = ("in", "t", "d", "C", "F", "V")
    return {s: unit for unit in all_units().values() for s in unit.symbols if s not in skipped}


@cache
def _rules() -> tuple[Rule, ...]:
    symbols = "|".join(re.escape(symbol) for symbol in sorted(_symbols(), key=len, reverse=True))
    day = r"(\d{1,2})(?:st|nd|rd|th)?"
    rules: list[tuple[str, Callable[[re.Match[str]], str] | str]] = [
        (r"[\u00a0\u2009\u202f]", " "),
        (r"\b[A-Z](?:(?:, |-)[A-Z]\b){2,}|(?<=spelled )[A-Z], [A-Z]\b", _letters),
        (r"\b([A-Z][a-z]{1,20}) ([IVX]{1,7})\b(?!-)", _roman),
        (rf"\b({'|'.join(_SHORT)})\.? (?=[A-Z])", _title),
        (rf"\b(?:{'|'.join(map(re.escape, _LATIN))})", lambda m: _LATIN[m[0]]),
        (rf"(\d?) ?([{''.join(_VULGAR)}])", lambda m: f"{m[1]} {_VULGAR[m[2]]}"),
        (r"\b(\d{4})-(\d\d)-(\d\d)(?:\b|T(?=\d))", _iso_date),
        (r"\b(UTC|GMT) ?([-+−])(\d\d?)(?::(\d\d))?", _zone),
        (r"(?<![\w.:])(\d\d?)(?::([0-5]\d))?(?::([0-5]\d))? ?([AaPp])(?:[Mm]\b|\.[Mm]\.)", _twelve_hour),
        (r"(?<![\w.:])([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d))?\b", _clock),
        (rf"\b{_MONTH}\.? {day}\b(?![.,]\d)(?:(,? )(\d{{4}})\b)?", _month_first),
        (rf"(\b[Tt]he )?{_ALONE}{day} (?:of )?{_MONTH}\b", _day_first),
        (r"\b(\d{3})[-.](\d{3})[-.](\d{4})\b|\b(\d{3})-(\d{4})\b", _phone),
        (r"\b(1\d{3}|20\d\d)[–-](1\d{3}|20\d\d)\b(?! [a-z]+s\b)", _years),
        (r"(?<=\d)–(?=\d)|(?<![\w-])(\d{1,4})-(?=\d{1,4}\b(?!-))", r"\1 to "),
        (r"(?<![\w)])[-−](?=[$€£]?\.?\d)|(?<=\d )-(?= \d)", "minus "),
        (rf"{_ALONE}({_NUMBER})[eE]\+?(-?\d{{1,4}})\b", r"\1 × 10^\2"),
        (r"(?<=\d)⁻?[⁰¹²³⁴-⁹]+", lambda m: "^" + m[0].translate(_RAISED)),
        (rf"([{''.join(_MONEY)}])({_NUMBER})({_SCALE})", _money),
        (r"\b(\d{0,2}[1-9]0|\d\d00)'?s\b", _decade),
        (r"\b(\d)['′] ?(\d\d?)[\"″]", r"\1 foot \2"),
        (rf"(?:{_ALONE}|(?<=\^-))({_NUMBER}{_SCALE})([ -]?)({symbols})(?![\w²³/'])", _measure),
        (r"\^ ?(-|minus )?(\d{1,9})\b(?!\.\d)", _power),
        (r"(?<![\w./])(?:(\d{1,20}) )?(\d{1,20})/(\d{1,20})(?![\w/]|\.\d)", _fraction),
        (rf"{_ALONE}(\d{{1,3}}(?:,\d{{3}}){{1,9}}|\d{{1,30}})(?:st|nd|rd|th)\b", _ordinal),
        (r"(?<![\w.])\d{1,9}(?:\.\d{1,9}){2,9}", lambda m: m[0].replace(".", " point ")),
        (r"(?:#|\bNo\. )(?=\d)", "number "),
        (r"(?<![\w.])\.(?=\d)", "0."),
        (_NUMBER, _number),
        (r"\^", " to the power of "),
        (rf"[{''.join(_SIGNS)}]", lambda m: f" {_SIGNS[m[0]]} "),
        (r"(?<=\w) (?=[.,;:?!](?:\s|$))", ""),
    ]
    return tuple((re.compile(pattern), replacement) for pattern, replacement in rules)


def _letters(found: re.Match[str]) -> str:
    # A voice reads a lone "A" as the article, unless punctuation follows it.
    return found[0].replace("-", ", ")


def _roman(found: re.Match[str]) -> str:
    name, number = found[1], _ROMAN.get(found[2])
    if number and name in _COUNTED.split():
        return f"{name} {say_number(number)}"
    if number and name in _RULERS.split():
        return f"{name} the {say_ordinal(number)}"
    if number and len(found[2]) > 1:
        titled = re.search(r"(King|Queen|Pope|Emperor|Sultan|Tsar) $", _before(found))
        return f"{name} the {say_ordinal(number)}" if titled else f"{name} {say_number(number)}"
    return found[0]


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 12) : found.start()]


def _title(found: re.Match[str]) -> str:
    street = found[1] in ("St", "Dr") and re.search(r"\w [A-Z]\w+ $", _before(found))
    return found[0] if street else f"{_SHORT[found[1]]} "


def _iso_date(found: re.Match[str]) -> str:
    try:
        day = date(int(found[1]), int(found[2]), int(found[3]))
    except ValueError:
        return found[0]
    return say_date(day) + (" at " if found[0].endswith("T") else "")


def _zone(found: re.Match[str]) -> str:
    minutes = f" {say_number(int(found[4]))}" if int(found[4] or 0) else ""
    return f"{found[1]} {'plus' if found[2] == '+' else 'minus'} {say_number(int(found[3]))}{minutes}"


def _hour_and_minute(found: re.Match[str], on_the_hour: str) -> str:
    minute = int(found[2] or 0)
    rest = f" {'oh ' * (minute < 10)}{say_number(minute)}" if minute else on_the_hour
    return say_number(int(found[1])) + rest


def _seconds(found: re.Match[str]) -> str:
    count = int(found[3] or 0)
    return f" and {say_number(count)} second{'s' * (count > 1)}" if count else ""


def _twelve_hour(found: re.Match[str]) -> str:
    after = found.string[found.end() : found.end() + 2]
    stop = "." if found[0].endswith(".") and (not after or after[1:].isupper()) else ""
    return f"{_hour_and_minute(found, '')} {found[4].upper()}M{_seconds(found)}{stop}"


def _clock(found: re.Match[str]) -> str:
    return _hour_and_minute(found, " o'clock" if 1 <= int(found[1]) <= 12 else " hundred") + _seconds(found)


def _month_first(found: re.Match[str]) -> str:
    if not 1 <= int(found[2]) <= 31:
        return found[0]
    year = f", {say_year(int(found[4]))}" if found[4] else ""
    return f"{_MONTHS[found[1]]} {say_ordinal(int(found[2]))}{year}"


def _day_first(found: re.Match[str]) -> str:
    if not 1 <= int(found[2]) <= 31:
        return found[0]
    return f"{found[1] or 'the '}{say_ordinal(int(found[2]))} of {_MONTHS[found[3]]}"


def _phone(found: re.Match[str]) -> str:
    if found[5] and found[5].endswith("00"):  # 500-1000 is a range
        return found[0]
    return ", ".join(say_digits(group) for group in found.groups() if group)


def _years(found: re.Match[str]) -> str:
    return f"{say_year(int(found[1]))} to {say_year(int(found[2]))}"


def _money(found: re.Match[str]) -> str:
    one, many, small, smalls = _MONEY[found[1]]
    whole, _, cents = found[2].partition(".")
    if found[3] or (cents and (len(cents) != 2 or not small)):
        return f"{_amount(found[2])}{found[3]} {many}"
    parts = [f"{_amount(whole)} {one if whole == '1' else many}"]
    if count := int(cents or 0):
        parts = [*parts[: whole != "0"], f"{say_number(count)} {small if count == 1 else smalls}"]
    return " and ".join(parts)


def _decade(found: re.Match[str]) -> str:
    said = say_year(int(found[1]))
    return f"{said[:-1]}ies" if said.endswith("y") else f"{said}s"


def _measure(found: re.Match[str]) -> str:
    unit, before = _symbols()[found[3]], _before(found)
    if len(found[3]) == 1 and found[3].isupper() and not found[2]:  # 4K, 12L
        return found[0]
    part = before.endswith(("/", "^", "^-"))
    name = unit.name if (found[1] == "1" and not part) or found[2] == "-" else unit.plural
    digits, _, scale = found[1].partition(" ")
    if before.endswith("/") and not re.search(r"\d \d+/$", before) and unit.name != unit.plural:
        name = f"of {'an' if unit.name.startswith(('a', 'i', 'o', 'hou')) else 'a'} {unit.name}"
    # A denominator or an exponent stays in digits for the rule that reads it.
    return " ".join(filter(None, (digits if part else _amount(digits), scale, name)))


def _power(found: re.Match[str]) -> str:
    if not found[1] and found[2] in ("2", "3"):
        return " squared" if found[2] == "2" else " cubed"
    return f" to the power of {'minus ' if found[1] else ''}{say_number(int(found[2]))}"


def _fraction(found: re.Match[str]) -> str:
    top, bottom = int(found[2]), int(found[3])
    if (top, bottom) in ((24, 7), (9, 11), (50, 50)):
        return f"{found[1] or ''} {found[2]} {found[3]}"
    part = say_fraction(top, bottom)
    if found[1] is None:
        return part
    return f"{say_number(int(found[1]))} and {'a half' if (top, bottom) == (1, 2) else part}"


def _ordinal(found: re.Match[str]) -> str:
    return say_ordinal(int(found[1].replace(",", "")))


def _amount(digits: str) -> str:
    whole, _, decimals = digits.replace(",", "").partition(".")
    said = say_digits(whole) if whole[0] == "0" else say_number(int(whole))
    return f"{said} point {say_digits(decimals)}" if decimals else said


def _number(found: re.Match[str]) -> str:
    text, start, end = found.string, *found.span()
    said = say_year(int(found[0])) if _is_year(found) else _amount(found[0])
    # Keep the words apart from letters that the digits touched, as in "H2O".
    return " " * text[start - 1 : start].isalnum() + said + " " * text[end : end + 1].isalnum()


def _is_year(found: re.Match[str]) -> bool:
    """Tell "in 1889" from "1889 people", and from the result in "is 1889"."""
    if not (len(found[0]) == 4 and found[0].isdecimal() and 1000 <= int(found[0]) < 2200):
        return False
    before = _before(found)
    following = _NEXT_WORD.match(found.string, found.end())
    if following and following[1] not in _AFTER_A_YEAR:
        counted = following[1].endswith("s") or following[1] in ("people", "feet", "plus")
        return not counted and bool(_YEAR_CUE.search(before))
    if re.search(r"(?:[×÷+=^]|\b(?:times|plus|minus|divided by|root of|percent of)) $", before):
        return False
    return not before.endswith((" is ", " equals ", " about ")) or int(found[0]) >= 1900
