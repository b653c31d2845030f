"""Counts, years, money, measures, fractions and powers."""

import re
from functools import cache

from cqd.values import words
from cqd.values.spoken.rules import Found, Rule, before, follows, precedes
from cqd.values.units import Unit, all_units
from cqd.values.words import say_digits, say_fraction, say_number, say_ordinal, say_year

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,20}(?!\d)|\d{1,60})(?:\.\d{1,200})?"
_ALONE = r"(?<![\w.,])"
_SCALE = r"(?: (?:thousand|million|billion|trillion))?"
_MONEY = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "€": ("euro", "euros", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "¥": ("yen", "yen", "", ""),
    "₹": ("rupee", "rupees", "paisa", "paise"),
}
_CURRENCY = f"[{''.join(_MONEY)}]"
_CURRENCY_CODES = {"GBP": "£", "EUR": "€", "USD": "US$", "CAD": "CA$", "AUD": "AU$", "NZD": "NZ$"}
_DOLLARS = {"US": "US", "C": "Canadian", "CA": "Canadian", "A": "Australian", "AU": "Australian"}
_DOLLARS |= {"NZ": "New Zealand"}
_SHORT_SCALES = {"k": "thousand", "m": "million", "bn": "billion", "b": "billion"}
_VULGAR = {
    "½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅙": "1/6", "⅛": "1/8",
    "⅜": "3/8", "⅝": "5/8", "⅞": "7/8",
}  # fmt: skip
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_BEFORE_A_YEAR = r"in|since|from|until|till|by|before|after|year|between|circa|born|died|AD|" + "|".join(
    words.MONTHS
)
_AFTER_A_YEAR = (
    "and", "to", "by", "as", "is", "was", "it", "he", "she", "they", "the", "in", "on", "at", "or", "when",
    "with", "after", "for", "BC", "AD", "BCE", "CE", "has", "had", "falls", "will", "census",
)  # fmt: skip
_NEXT_WORD = re.compile(r" ([A-Za-z]+)")
_YEAR_CUE = re.compile(rf"\b(?:{_BEFORE_A_YEAR}|an?|the|its),? $", re.IGNORECASE)


@cache
def _symbols() -> dict[str, Unit]:
    # "in", and letters that often label something ("Form 5 C"), are left as they are.
    skipped = ("in", "t", "d", "C", "F", "V")
    units = {s: unit for unit in all_units().values() for s in unit.symbols if s not in skipped}
    # As recipes and labels write them.
    return units | {symbol.lower(): units[symbol] for symbol in ("mL", "cL", "dL", "L")}


def rules() -> list[Rule]:
    symbols = "|".join(re.escape(symbol) for symbol in sorted(_symbols(), key=len, reverse=True))
    codes = "|".join(_CURRENCY_CODES)
    return [
        (rf"(\d?) ?([{''.join(_VULGAR)}])", lambda m: f"{m[1]} {_VULGAR[m[2]]}"),
        # Money in every style becomes "€1234.56" first.
        (r"(?<=€)\d{1,3}(?:\.\d{3}){0,5},\d\d\b|(?<![\w.,])\d{1,3}(?:\.\d{3}){0,5},\d\d(?= ?€)", _point),
        (r"(?<=€)[1-9]\d{0,2}(?:\.\d00)+\b(?! [a-z]+illion)|\b[1-9]\d{0,2}(?:\.\d00)+(?= ?€)", _point),
        (rf"\b({codes}) ?(?=\d)", lambda m: _CURRENCY_CODES[m[1]]),
        (rf"{_ALONE}(?<!{_CURRENCY})({_NUMBER}) ?({codes}|{_CURRENCY})(?!\w)", _sign_first),
        (rf"({_CURRENCY})({_NUMBER}[kKmM]?) ?[-–] ?\1?({_NUMBER})([kKmM]\b)?", _price_range),
        (rf"({_CURRENCY}{_NUMBER})((?i:k|m|bn|b))\b", lambda m: f"{m[1]} {_SHORT_SCALES[m[2].lower()]}"),
        (r"(?<=\d)–(?=\d)", " to "),
        (rf"(?<![\w.,-])({_NUMBER})( ?(?:{symbols}|°))?( - |-)(?=({_NUMBER})(?![\d-]))", _range),
        (r"(?<![\w)])[-−](?=[$€£]?\.?\d)|(?<=\d )-(?= \d)", "minus "),
        (rf"{_ALONE}({_NUMBER})[eE]\+?(-?\d{{1,4}})\b", r"\1 × 10^\2"),
        (r"(?<=\d)⁻?[⁰¹²³⁴-⁹]+", lambda m: "^" + m[0].translate(_RAISED)),
        (rf"(?:\b({'|'.join(_DOLLARS)})(?=\$))?({_CURRENCY}) ?({_NUMBER})({_SCALE})", _money),
        (rf"{_ALONE}(\d\d?(?:\.\d)?)([p¢])(?!\w)", _small_change),
        (r"\b(\d{0,2}[1-9]0|\d\d00)'?s\b", _decade),
        (r"\b(\d)(?:['′]|ft) ?(\d\d?)(?:[\"″]|in\b)", r"\1 foot \2"),
        (rf"{_ALONE}(\d{{2,3}}) ?([CF])\b", _temperature),
        (rf"(?:{_ALONE}|(?<=\^-))({_NUMBER}{_SCALE})([ -]?)({symbols})(?![\w²³/'])", _measure),
        (r"\^ ?(-|minus )?(\d{1,9})\b(?!\.\d)", _power),
        (r"(?<![\w./])(?:(\d{1,20}) )?(\d{1,20})/(\d{1,20})(?![\w/]|\.\d)", _fraction),
        (rf"{_ALONE}(\d{{1,3}}(?:,\d{{3}}){{1,9}}|\d{{1,30}})(?:st|nd|rd|th)\b", _ordinal),
        (r"(?<![\d.])\d{1,9}(?:\.\d{1,9}){2,9}", lambda m: m[0].replace(".", " point ")),
    ]


def _point(found: Found) -> str:
    return found[0].replace(".", "").replace(",", ".")


def _sign_first(found: Found) -> str:
    return _CURRENCY_CODES.get(found[2], found[2]) + found[1]


def _price_range(found: Found) -> str:
    sign, low, high, scale = found.groups("")
    if scale and not low[-1].isalpha() and float(low.replace(",", "")) < float(high.replace(",", "")):
        low += scale  # "£5-10k"
    return f"{sign}{low} to {sign}{high}{scale}"


def _range(found: Found) -> str:
    if found[3] == " - ":
        # With spaces it may be a subtraction: "12 - 5", "5 - 12 = -7".
        falls = float(found[1].replace(",", "")) >= float(found[4].replace(",", ""))
        if falls or precedes(found, r"[\d.,]+ (?:=|is -|equals)"):
            return found[0]
    return f"{found[1]}{found[2] or ''} to "


def _money(found: Found) -> str:
    one, many, small, smalls = _MONEY[found[2]]
    if found[1]:
        one, many = f"{_DOLLARS[found[1]]} {one}", f"{_DOLLARS[found[1]]} {many}"
    whole, _, cents = found[3].partition(".")
    gap = " " if precedes(found, r"\w") else ""
    if found[4] or (cents and (len(cents) != 2 or not small)):
        return f"{_amount(found[3])}{found[4]} {many}{gap}"
    said = f"{_amount(whole)} {one if whole == '1' else many}"
    if count := int(cents or 0):
        change = f"{say_number(count)} {small if count == 1 else smalls}"
        said = change if whole == "0" else f"{said} and {change}"
    return said + gap


def _small_change(found: Found) -> str:
    _, _, one, many = _MONEY["£" if found[2] == "p" else "$"]
    return f"{_amount(found[1])} {one if found[1] == '1' else many}"


def _temperature(found: Found) -> str:
    """Tell "bake at 180C" from "seat 14C"."""
    about_heat = (
        r"(?i:\b(?:oven|bake|roast|cook|(?:pre)?heat|temp|fever|wash|thermostat|fridge|freezer))[^.]*"
    )
    return f"{found[1]} °{found[2]}" if follows(found, about_heat) else found[0]


def _decade(found: Found) -> str:
    said = say_year(int(found[1]))
    return f"{said[:-1]}ies" if said.endswith("y") else f"{said}s"


def _measure(found: Found) -> str:
    unit, earlier = _symbols()[found[3]], before(found)
    if len(found[3]) == 1 and found[3].isupper() and not found[2]:  # 4K, 12L
        return found[0]
    part = earlier.endswith(("/", "^", "^-"))
    name = unit.name if (found[1] == "1" and not part) or found[2] == "-" else unit.plural
    digits, _, scale = found[1].partition(" ")
    if earlier.endswith("/") and not re.search(r"\d \d+/$", earlier) and unit.name != unit.plural:
        name = f"of {'an' if unit.name.startswith(('a', 'i', 'o', 'hou')) else 'a'} {unit.name}"
    # A denominator or an exponent stays in digits for the rule that reads it.
    return " ".join(filter(None, (digits if part else _amount(digits), scale, name)))


def _power(found: Found) -> str:
    if not found[1] and found[2] in ("2", "3"):
        return " squared" if found[2] == "2" else " cubed"
    return f" to the power of {'minus ' if found[1] else ''}{say_number(int(found[2]))}"


def _fraction(found: Found) -> str:
    top, bottom = int(found[2]), int(found[3])
    if (top, bottom) in ((24, 7), (9, 11), (50, 50)):
        return f"{found[1] or ''} {found[2]} {found[3]}"
    if found[1] is None and follows(found, r"(?i:\b(?:scored?|rated|rating|got|marks?)(?: is| was|:)? )"):
        return f"{say_number(top)} out of {say_number(bottom)}"
    if found[1] is None and top >= bottom > 16:  # A blood pressure, or 20/20.
        return f"{say_number(top)} over {say_number(bottom)}"
    part = say_fraction(top, bottom)
    if found[1] is None:
        return part
    return f"{say_number(int(found[1]))} and {'a half' if (top, bottom) == (1, 2) else part}"


def _ordinal(found: Found) -> str:
    return say_ordinal(int(found[1].replace(",", "")))


def _amount(digits: str) -> str:
    whole, _, decimals = digits.replace(",", "").partition(".")
    said = say_digits(whole) if whole[0] == "0" else say_number(int(whole))
    return f"{said} point {say_digits(decimals)}" if decimals else said


def _number(found: Found) -> str:
    text, start, end = found.string, *found.span()
    said = say_year(int(found[0])) if _is_year(found) else _amount(found[0])
    # Keep the words apart from letters that the digits touched, as in "H2O".
    before = " " if text[start - 1 : start].isalnum() else ""
    after = " " if text[end : end + 1].isalnum() else ""
    return before + said + after


def _is_year(found: Found) -> bool:
    """Tell "in 1889" from "1889 people", and from the result in "is 1889"."""
    if not (len(found[0]) == 4 and found[0].isdecimal() and 1000 <= int(found[0]) < 2200):
        return False
    earlier = before(found)
    following = _NEXT_WORD.match(found.string, found.end())
    if following and following[1] not in _AFTER_A_YEAR:
        counted = following[1].endswith("s") or following[1] in ("people", "feet", "plus")
        return not counted and bool(_YEAR_CUE.search(earlier))
    if re.search(r"(?:[×÷+=^]|\b(?:times|plus|minus|divided by|root of|percent of)) $", earlier):
        return False
    return not earlier.endswith((" is ", " equals ", " about ")) or int(found[0]) >= 1900


PLAIN: list[Rule] = [(r"(?<![\w.])\.(?=\d)", "0."), (_NUMBER, _number)]
