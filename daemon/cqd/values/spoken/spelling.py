"""Read letters, digits and signs one by one."""

import re

from cqd.values.words import say_digits

SIGN_NAMES = {
    "!": "exclamation mark", "?": "question mark", "#": "hash", "@": "at sign", "$": "dollar sign",
    "£": "pound sign", "€": "euro sign", "%": "percent sign", "&": "ampersand", "*": "star", "+": "plus",
    "=": "equals", "-": "dash", "_": "underscore", ".": "dot", ",": "comma", ":": "colon",
    ";": "semicolon", "/": "slash", "\\": "backslash", "|": "vertical bar", "~": "tilde", "^": "caret",
    "(": "open bracket", ")": "close bracket", "[": "open square bracket", "]": "close square bracket",
    "{": "open brace", "}": "close brace", "<": "less than sign", ">": "greater than sign",
    "'": "apostrophe", '"': "quotation mark", "`": "backtick",
}  # fmt: skip

# Follows a letter A, which a voice reads as the article unless punctuation comes next. The last
# rules make it a comma where there is none. No text holds it: control characters are blanked first.
AFTER_A = "\x01"

_LONGEST_GROUP = 6


def spell(letters: str) -> str:
    """Return "F E" for "Fe"."""
    return " ".join(letters.upper()).replace("A", "A" + AFTER_A)


def say_group(digits: str) -> str:
    """Read digits one by one, with pauses in a run that is too long to hold in mind."""
    groups = []
    while len(digits) > _LONGEST_GROUP:
        size = 4 if len(digits) % 4 == 0 else 3
        groups.append(digits[:size])
        digits = digits[size:]
    return ", ".join(say_digits(group) for group in [*groups, digits])


def say_code(code: str) -> str:
    """Read "AB12 CDE" or "(312) 555-0142" by the character, with a pause between its groups."""
    groups = []
    for group in re.findall(r"[^\s().,-]+", code):
        groups.append(" ".join(_say_run(run) for run in re.findall(r"\d+|[A-Za-z]+|.", group)))
    return ", ".join(groups)


def _say_run(run: str) -> str:
    if run.isdecimal():
        return say_group(run)
    return spell(run) if run.isalpha() else SIGN_NAMES.get(run, run)
