"""Names and addresses: titles, streets, house numbers, Roman numerals and other abbreviations."""

import re

from cqd.values.spoken.rules import Found, Rule, follows, precedes
from cqd.values.spoken.spelling import AFTER_A, spell
from cqd.values.words import MONTHS, WEEKDAYS, say_digits, say_number, say_ordinal, say_year

_TITLES = {
    "Mt": "Mount", "Dr": "Doctor", "Mr": "Mister", "Mrs": "Missus", "St": "Saint", "Prof": "Professor",
    "Rev": "Reverend", "Ft": "Fort", "Capt": "Captain", "Sgt": "Sergeant",
}  # fmt: skip
_STREETS = {
    "St": "Street", "Dr": "Drive", "Rd": "Road", "Ave": "Avenue", "Av": "Avenue", "Blvd": "Boulevard",
    "Ln": "Lane", "Ct": "Court", "Pl": "Place", "Sq": "Square", "Hwy": "Highway", "Pkwy": "Parkway",
    "Cres": "Crescent", "Ter": "Terrace", "Terr": "Terrace", "Cir": "Circle", "Gdns": "Gardens",
    "Cl": "Close",
}  # fmt: skip
_COMPASS = {
    "N": "North", "S": "South", "E": "East", "W": "West",
    "NE": "Northeast", "NW": "Northwest", "SE": "Southeast", "SW": "Southwest",
}  # fmt: skip
_BEFORE_A_NUMBER = {
    "apt": "apartment", "ste": "suite", "rm": "room", "ext": "extension", "tel": "telephone",
    "hwy": "highway", "rte": "route", "bldg": "building", "vol": "volume", "pp": "pages",
    "ref": "reference", "acct": "account",
}  # fmt: skip
_SHORT = {
    "e.g.": "for example", "i.e.": "that is", "vs.": "versus", "approx.": "about", "Jr.": "Junior",
    "w/o": "without", "w/": "with", "c/o": "care of", "N/A": "not applicable", "n/a": "not applicable",
    "and/or": "and or", "appt": "appointment", "Appt": "Appointment", "P.O.": "P O",
}  # fmt: skip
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
# Where "St" before one of these follows a name, it is a place such as Bury St Edmunds.
_SAINTS = (
    "Albans|Andrew|Ann|Anne|Anthony|Augustine|Clair|David|Edmund|Francis|George|Helen|Ives|James|John|"
    "Joseph|Laurent|Lawrence|Louis|Lucie|Luke|Mark|Martin|Mary|Michael|Patrick|Paul|Peter|Thomas|Vincent"
)
_LABELS = "vitamin|plan|gate|row|block|type|group|grade|zone|terminal|section|building|hepatitis|wing|lot"

_NAME = rf"(?!(?:{'|'.join(MONTHS + WEEKDAYS)})\b)(?:[A-Z][a-z'’][\w'’-]{{0,20}}|\d{{1,3}}(?:st|nd|rd|th))"
_POINT = "|".join(_COMPASS)
_WITHIN = "Apt|Suite|Ste|Unit|Flat|Station"
_KIND = "|".join(sorted({*_STREETS.values(), "Way", "Row", "Trail"}))
_HOUSE = r"(?<![\w:.,/$£€])\d{1,5}[A-Za-z]?"


def _abbreviation(found: Found) -> str:
    """Tell "Elm St." from "St. Mary", and "Oak Dr." from "Dr. Patel"."""
    short = found[1].capitalize()
    if short in _STREETS and _is_street(found):
        ends_sentence = found[0].endswith(".") and precedes(found, rf"$| (?!(?:{_POINT}|{_WITHIN})\b)[A-Z]")
        return _STREETS[short] + ("." if ends_sentence else "")
    if found[1] in _TITLES and precedes(found, r" ?[A-Z]"):
        return _TITLES[short] + " "
    if found[1] == "Dr":
        return "Doctor." if found[0].endswith(".") and precedes(found, "$") else "Doctor"
    return found[0]


def _is_street(found: Found) -> bool:
    if found[1].islower():
        return follows(found, rf"{_HOUSE} (?:[A-Za-z]{{3,}} ){{1,2}}|\b(?:on|in|off) [A-Za-z]{{3,}} ")
    if found[1].isupper():
        return follows(found, rf"{_HOUSE} (?:[A-Z]+ ){{1,3}}")
    if not follows(found, rf"\b{_NAME} |\d [A-Z] "):
        return False
    if found[1] not in _TITLES or not precedes(found, r" ?[A-Z]"):
        return True
    if precedes(found, rf" (?:{_POINT}|{_WITHIN})\b"):
        return True
    if follows(found, rf"{_HOUSE} (?:(?:{_POINT})\.? )?(?:{_NAME} ){{1,3}}"):
        return True
    on_a_street = follows(found, rf"\b(?i:on|in|at|off|down|along) (?:the )?(?:{_NAME} ){{1,2}}")
    return on_a_street and not precedes(found, rf" (?:{_SAINTS})s?\b")


def _house_number(found: Found) -> str:
    """People say "forty-five twelve Oak Road" and "two twenty-one B"."""
    number = int(found[1])
    hundreds, rest = divmod(number, 100)
    if number >= 10_000:
        said = say_digits(found[1])
    elif number >= 1000:
        said = say_year(number)
    elif hundreds and rest:
        said = f"{say_number(hundreds)} {'oh ' if rest < 10 else ''}{say_number(rest)}"
    else:
        said = say_number(number)
    return f"{said} {spell(found[2])}".strip()


def _letters(found: Found) -> str:
    # A voice reads a lone "A" as the article, unless punctuation follows it.
    return found[0].replace("-", ", ")


def _roman(found: Found) -> str:
    name, number = found[1], _ROMAN.get(found[2])
    if number and name in _COUNTED.split():
        return f"{name} {say_number(number)}"
    if number and name in _RULERS.split():
        return f"{name} the {say_ordinal(number)}"
    if number and len(found[2]) > 1:
        titled = follows(found, r"(?:King|Queen|Pope|Emperor|Sultan|Tsar) ")
        return f"{name} the {say_ordinal(number)}" if titled else f"{name} {say_number(number)}"
    return found[0]


_ABBREVIATED = "|".join(sorted({*_TITLES, *_STREETS}))
_SHOUTED_OR_SMALL = "ST|DR|RD|AVE|BLVD|LN|st|dr|rd|ave|blvd|ln"

RULES: list[Rule] = [
    (r"\b[A-Z](?:(?:, |-)[A-Z]\b){2,}|(?<=spelled )[A-Z], [A-Z]\b", _letters),
    (rf"\b((?i:{_LABELS}) A)(?= [a-z])", rf"\1{AFTER_A}"),
    (r"\b([A-Z][a-z]{1,20}) ([IVX]{1,7})\b(?!-)", _roman),
    (rf"\b({_ABBREVIATED}|{_SHOUTED_OR_SMALL})\b\.?", _abbreviation),
    (rf"(?<=\d )({_POINT})\.?(?= (?:{_NAME} ){{1,3}}(?:{_KIND})\b)", lambda found: _COMPASS[found[1]]),
    (rf"\b({_KIND}) ({_POINT})\b(?! \d)", lambda found: f"{found[1]} {_COMPASS[found[2]]}"),
    (rf"(?<![\w:.,/$£€–-])([1-9]\d{{0,4}})([A-Za-z]?)(?= (?:{_NAME} ){{1,3}}(?:{_KIND})\b)", _house_number),
    (
        rf"\b((?i:{'|'.join(_BEFORE_A_NUMBER)}))\b\.?:? ?(?=[#(+]?\d)",
        lambda found: _BEFORE_A_NUMBER[found[1].lower()] + " ",
    ),
    (r"\b(?:c|ca)\. ?(?=\d{3,4}s?\b|\d+(?:th| BC| AD))|\bc(?=1\d{3}\b)", "circa "),
    (r"\b[Nn]o\. ?(?=\d)|№ ?", "number "),
    (rf"(?<![\w/])(?:{'|'.join(map(re.escape, _SHORT))})(?![a-z])", lambda found: _SHORT[found[0]] + " "),
]
