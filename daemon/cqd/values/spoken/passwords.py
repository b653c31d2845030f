"""Passwords, read so that they can be typed: every sign is named, and so is every capital."""

import re

from cqd.values.spoken.rules import Found, Rule
from cqd.values.spoken.spelling import SIGN_NAMES, say_code, say_group, spell

_CUE = (
    r"(?i:\b(?:password|passphrase|passkey|pwd?|(?:wi-?fi|network|wpa2?|security) (?:key|code|pass)"
    r"|user ?name|login)(?: (?:for|to|on|at|of)(?: [\w'’-]{1,20}){1,5}?)?(?: is now| is:?| was|:| =| -)? )"
)
# Syllables as English has them, so that "sunflower" is a word and "xkqa" is not.
_SAYABLE = re.compile(
    r"(?:[^aeiouy]|[bcfgps]l|[bcdfgptw]r|[cpstw]h|s[ckmnptw]|s[ctp]r|thr|tw|kn)?"
    r"[aeiouy]{1,3}(?:[^aeiouy]{1,4}[aeiouy]{1,3}){0,8}[^aeiouy]{0,4}"
)
_PART = re.compile(r"\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|.")
# Marks of a password: a digit, a sign or a capital inside a word.
_UNUSUAL = re.compile(r"[\d!#$%&*+=?@^_~]|[a-z][A-Z]")


def _say_password(password: str) -> str:
    if not re.search(r"[a-z]", password) and re.fullmatch(r"\w+", password):
        return say_code(password) + (", in capitals" if password.isupper() else "")
    return ", ".join(_say_part(part) for part in _PART.findall(password))


def _say_part(part: str) -> str:
    if part.isdecimal():
        return say_group(part)
    if not part.isalpha():
        return SIGN_NAMES.get(part, part)
    is_word = len(part) >= 3 and _SAYABLE.fullmatch(part.lower())
    if part.isupper():
        return ", ".join(f"capital {letter}" for letter in part)
    if part.islower():
        return part if is_word else spell(part)
    if is_word:
        return f"{part} with a capital {spell(part[0])}"
    return f"capital {part[0]}, {spell(part[1:])}"


def _named(found: Found) -> str:
    password = found[2]
    if quoted := re.fullmatch(r"[\"“'‘`](.+)[\"”'’`]", password):
        password = quoted[1]
    is_address = re.fullmatch(r"[\w.+-]+@[\w.-]+\.[a-z]{2,}", password)
    is_random = password.isalpha() and len(password) > 5 and not re.search("[aeiouyAEIOUY]", password)
    if is_address or not (_UNUSUAL.search(password) or is_random):
        return found[0]
    # In "I forgot the password again!" the mark belongs to the sentence.
    if re.fullmatch(r"[a-z]+[!?]", password) and not found[1].endswith((" is ", ": ")):
        return found[0]
    return found[1] + _say_password(password)


def _bare(found: Found) -> str:
    """A note's whole answer may be a password, with no word to say so."""
    text = found[0]
    is_amount = re.fullmatch(r"(?:[~<>=$£€#+-]*[\d.,:/]+[A-Za-z°%/]{0,6}-?)+", text)
    has_mixed_case = re.search(r"[a-z]", text) and re.search(r"[A-Z].*\d.*[A-Za-z]", text)
    if is_amount and not has_mixed_case:
        return text
    mixed = re.search(r"[A-Za-z][!#$%&*@_]*\d|\d[!#$%&*@_]*[A-Za-z]{3}|[a-z][#$%*@_]|^[#$%*@!][A-Za-z]", text)
    return _say_password(text) if mixed and re.search(r"[a-z]", text) else text


NAMED: list[Rule] = [(rf"({_CUE})(?!is\b)(\S{{3,64}}?)(?=[.,;]?(?: |$))", _named)]
BARE: list[Rule] = [(r"^\S{6,64}?(?=\.?$)", _bare)]
