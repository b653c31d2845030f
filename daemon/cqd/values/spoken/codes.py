"""Digits and letters that name something and count nothing: PINs, phone numbers, postcodes, plates.

Digits with no comma are a code after a word such as "PIN", with a leading zero, in the shape of a phone
number or postcode, at eight digits or more, or at four or more when they are the whole answer.
"""

import re

from cqd.values.spoken.rules import Found, Rule, follows, precedes
from cqd.values.spoken.spelling import say_code, say_group, spell
from cqd.values.words import SMALL, say_number

# What follows one of these is a code.
_SURE_CUES = (
    r"(?:pass|post|zip|key|bar|pad)?codes?|pins?|combination|combo|zip|plates?|reg|vin|iban|isbn|imei|cvv|"
    r"serial|id|extension|(?:tele|cell)?phone|mobile|cell|landline|fax|passport|hotline|helpline"
)
# After these it is a code unless it is round, as in "the order is 500".
_LIKELY_CUES = (
    r"(?<!atomic )(?<!prime )(?<!mass )(?<!random )numbers?(?! of)|account|policy|reference|confirmation|"
    r"booking|order|tracking|membership|registration|licen[cs]e|flight|(?:pad)?lock|locker|lockbox|safe|"
    r"alarm|keypad|gate|door|box|call|dial|ring|text"
)
_OF_WHAT = r"(?: (?:for|to|of|on|at|in)(?: [\w'’-]{1,20}){1,5}?(?= is| are| was|:))?"
_LINK = r"(?: is now| is still| is:?| are| was| changed to| now| on| at| no\.?:?| ?:| =| -)? "
_GROUP = r"[A-Z\d]{1,24}\b"
_CODE = rf"[#*+]?{_GROUP}(?:(?:-| (?![AI] [a-z])(?!\d+[:/]))(?![AP]M\b){_GROUP}){{0,7}}[#*]?"
# What follows a quantity, a date or a time: "300 lines", "5 km", "4,471", "9:30".
_GOES_ON = (
    r"[.,:/]\d|%|°| ?[AaPp]\.?[Mm]\b| (?:[a-z]{2,}[^\Wsu]s|people|feet|percent|thousand|million|[kcm]?[mg]|"
    r"ft|ml|lb|mph|BC|AD)\b"
)
_NOT_NOUNS = (
    r" (?:opens|unlocks|works|gets|always|was|has|this|unless|expires|leaves|departs|lands|arrives)\b"
)
_CURRENCIES = "USD|GBP|EUR|CAD|AUD|NZD|JPY|INR|CHF"
_EMERGENCY = "911|999|112|111|101|311|000"


def _is_quantity(found: Found) -> bool:
    return precedes(found, _GOES_ON) and not precedes(found, _NOT_NOUNS)


def _named(found: Found) -> str:
    """Read the code in "the gate code is 4471", and any that are listed after it."""
    code = found["code"]
    digits = sum(character.isdecimal() for character in code)
    is_date = re.fullmatch(r"(?:19|20)\d\d-\d\d-\d\d|\d\d?-\d\d?-(?:19|20)\d\d", code)
    if is_date or _is_quantity(found) or (digits < 3 and not (digits and len(code) > 4)):
        return found[0]
    if not found["sure"]:
        is_round = re.fullmatch(r"[1-9]\d{0,2}00+", code)
        is_range = re.fullmatch(r"\d\d?-\d\d?|\d{1,3} ?[AP]M", code)
        if is_round or is_range:
            return found[0]
    if code.startswith("#") and not found["sure"]:  # "Order #10482" has no key to press.
        return f"{found['cue']}number {say_code(code[1:])}"
    return found["cue"] + re.sub(_CODE, lambda one: say_code(one[0]), code)


def _later_code(found: Found) -> str:
    """Read the second code in "Alarm: 2208 to set, 9914 to unset", where the first is words by now."""
    digit = f"(?:{'|'.join(SMALL[:10])})"
    return _unless_round(found) if follows(found, rf"(?:{digit} ){{3}}{digit}\b[^.]* ") else found[0]


def _after_cue(found: Found) -> str:
    return found[1] + say_code(found[2])


def _whole(found: Found) -> str:
    return say_code(found[0])


def _unless_quantity(found: Found) -> str:
    if _is_quantity(found) or follows(found, rf"[$£€¥₹]|\b(?:{_CURRENCIES}) "):
        return found[0]
    return say_code(found[0])


def _unless_round(found: Found) -> str:
    """Leave the range "500-1000", and the amounts "300 000" and "30000000"."""
    return found[0] if found[0].endswith("00") else _unless_quantity(found)


def _international(found: Found) -> str:
    if sum(character.isdecimal() for character in found[0]) < 8:
        return found[0]
    # The "(0)" of "+44 (0)20" is not dialled.
    return say_code(found[0].replace("(0)", " "))


def _mixed(found: Found) -> str:
    """Read "M25" and "B12" with their numbers, and "7XK492" by the character."""
    runs = re.findall(r"\d+|[A-Za-z]+", found[0])
    numbers = [run for run in runs if run.isdecimal()]
    if not numbers or len(numbers) == len(runs):
        return found[0]
    if len(runs) == 2 and runs[0].isdecimal() and not (runs[1].isupper() and len(runs[1]) <= 3):
        return found[0]  # "1080p", "3pack"
    by_digit = len(runs) > 3 or any(len(number) > 2 or number[0] == "0" for number in numbers)
    said = []
    for run in runs:
        if run.isdecimal():
            said.append(say_group(run) if by_digit else say_number(int(run)))
        else:
            said.append(spell(run) if len(run) <= 2 or (run.isupper() and len(run) <= 4) else run)
    return " ".join(said)


_CUE = rf"(?P<cue>(?i:\b(?:(?P<sure>{_SURE_CUES})(?: number)?|{_LIKELY_CUES})\b{_OF_WHAT}{_LINK}))"
_MORE = r"(?:(?:,| and| or|,? then) \d{3,12}\b){0,5}"

# These go before dates, which would take a sort code.
NAMED: list[Rule] = [
    (r"(Roman numerals?(?: is)? )([IVXLCDM]{1,15})\b", _after_cue),
    (r"(\b(?i:binary|octal|hexadecimal|base \d\d?)(?: is)? )([\dA-F]{2,64})\b(?![.,]\d)", _after_cue),
    (r"(?<![\w+])\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){1,7}(?!\d)", _international),
    (r"(?<![\w.,-])(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}\b", _whole),
    (rf"{_CUE}(?P<code>{_CODE}{_MORE})", _named),
    (rf"((?i:emergency|police|ambulance|NHS)(?: is|:| on)? )({_EMERGENCY})\b(?![.,]\d)", _after_cue),
    (rf"(?<![\w.,])\d{{3,12}}(?= is (?:the|my|our|your)(?: \w+){{0,3}} (?i:{_SURE_CUES})\b)", _whole),
    (
        r"((?i:\b(?:code|symbol|abbreviation|initials)" + _OF_WHAT + r"(?: is| are|:) ))([A-Z]{2,4})\b",
        _after_cue,
    ),
]

SHAPED: list[Rule] = [
    (r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b", _whole),  # A UK postcode.
    (r"\b(?:[A-Z]{2} )?[A-Z]\d[A-Z] ?\d[A-Z]\d\b", _whole),  # A Canadian one.
    (r"\b[A-Z]{2}\d\d ?[A-Z]{3}\b", _whole),  # A UK plate.
    (r"\b(?:NSW|VIC|QLD|TAS|ACT|WA|SA|NT) \d{4}\b", _unless_quantity),
    (rf"\b(?!{_CURRENCIES})[A-Z]{{2,3}} \d{{5,12}}(?:-\d{{4}})?\b", _unless_quantity),  # "IL 62704"
    (r"(?<![\w-])[A-Z\d]{0,8}[A-Z](?:-[A-Z]{1,8}){0,3}-\d{3,12}(?:-[A-Z\d]{1,12}){0,5}\b", _whole),
    (r"(?<=[a-z], )\d{5}(?=[.,]?$)|(?<![\w.,-])\d{5}-\d{4}\b", _unless_round),
    # Most countries' phone numbers start with a zero: "020 7946 0958", "(02) 9876 5432".
    (r"(?<![\w.,:])(?:\(0\d{1,4}\) ?|0\d{1,4}[ -])\d{2,8}(?:[ -]\d{2,4}){0,3}\b(?![:/])", _whole),
    (r"(?<![\w.,])0\d(?:\.\d\d){4}\b", _whole),
    (r"(?<![\w.,-])\d{1,6}(?:-\d{1,8}){2,7}\b", _whole),
    (r"(?<![\w.,-])\d{3}-\d{4}\b|(?<![\w.,])\d{3,5}(?: \d{3,6}){1,4}\b", _unless_round),
    (r"(?<![\w.,^-])\d{8,60}\b", _unless_round),
    (r"(?<![\w.,])\d{3,12}[#*](?!\w)", _whole),
    (r"(?<![\w.,-])(?!19\d\d\b|20\d\d\b)\d{4,6}\b(?![/-])", _later_code),
    # A note's whole answer. Skills write amounts with commas, and "1985" is clear as a year or as a PIN.
    (rf"^(?:{_EMERGENCY}|(?!1\d{{3}}\b|2[01]\d\d\b)\d{{4,7}})(?=\.?$)", _unless_round),
]

MIXED: list[Rule] = [(r"(?<![\w.,])(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{2,60}\b(?![.,]\d)", _mixed)]
