"""Email, web and network addresses."""

import re

from cqd.values.spoken.rules import Found, Rule
from cqd.values.spoken.spelling import SIGN_NAMES, say_group, spell
from cqd.values.words import say_digits

_HOST = r"(?:[A-Za-z0-9-]{1,63}\.){1,6}"
_ENDINGS = "com|org|net|edu|gov|info|io|uk|ca|au|nz|ie|de|fr|nl|eu|app|dev|local"
_PATH = r"(?::\d{1,5})?(?:/(?:\S{0,300}[\w/])?)?"
_SHORT_WORDS = ("co", "my", "me", "go", "to", "of", "on", "jo", "al", "ed")
_NAMES = SIGN_NAMES | {"@": "at"}


def _address(found: Found) -> str:
    address = re.sub(r"^https?://", "", found[0]).removesuffix("/")
    return " ".join(_say_part(part) for part in re.findall(r"\d+|[^\W\d_]+|.", address))


def _say_part(part: str) -> str:
    if part.isdecimal():
        return say_group(part)
    if not part.isalpha():
        return _NAMES.get(part, part)
    if part.lower() in _SHORT_WORDS:
        return part
    has_no_vowel = part.isascii() and not re.search("[aeiouy]", part.lower())
    return spell(part) if len(part) <= 2 or has_no_vowel or part == "edu" else part


def _network_address(found: Found) -> str:
    return " dot ".join(say_digits(part) for part in found[0].split("."))


RULES: list[Rule] = [
    (rf"(?<![\w.+-])[\w.+-]{{1,64}}@{_HOST}[A-Za-z]{{2,20}}\b", _address),
    (rf"\b(?:https?://|www\.)[\w.-]{{0,200}}\w{_PATH}", _address),
    (rf"(?<![\w.-]){_HOST}(?:{_ENDINGS})\b{_PATH}", _address),
    (r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)", _network_address),
]
