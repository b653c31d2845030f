"""Matching a name as it was asked, misspelled or misheard, to the names that a skill knows."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from weakref import WeakKeyDictionary

from cqd.values import Dictionary, detect, fold
from cqd.values.words import say_ordinal

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_SHORT = {"junior": "jr", "senior": "sr", "saint": "st", "st": "saint", "mt": "mount", "doctor": "dr"}
# Only numbers are read, so the date does not matter.
_ANY_DAY = datetime(2000, 1, 1)
_LABELS: WeakKeyDictionary[Dictionary, list[str]] = WeakKeyDictionary()


def resolve(names: Dictionary, asked: str, shortest: int = 6) -> str | None:
    """The value with this label, or the one clear match within two slips of the pen or the ear.

    A name of under `shortest` letters must be exact: it has too many real neighbours.
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    said = squashed(asked)
    # Most subjects belong to another skill, and this turns them away far sooner than `best` does.
    if not process.extractOne(said, _squashed_labels(names), scorer=OSA.distance, score_cutoff=2):
        return None
    match = names.best(asked)
    if match is None or match.score == 1:
        return match.value if match else None
    slips = min(OSA.distance(said, squashed(label)) for label in (match.value, *names.entries[match.value]))
    allowed = 0 if len(said) < shortest else 1 if len(said) < 8 else 2
    return match.value if slips <= allowed else None


def _squashed_labels(names: Dictionary) -> list[str]:
    if names not in _LABELS:
        _LABELS[names] = [
            squashed(label) for value, more in names.entries.items() for label in (value, *more)
        ]
    return _LABELS[names]


def plain(text: str) -> str:
    """Folded words, with the possessive as a word of its own: "curie 's"."""
    parts = re.split(r"(?<=\w)['’]s\b|(?<=s)['’](?= )", text.lower())
    return " 's ".join(fold(part) for part in parts).strip()


def squashed(name: str) -> str:
    """A name without its article, case, punctuation or spaces."""
    return fold(name).removeprefix("the ").replace(" ", "")


@lru_cache(maxsize=32)
def spellings(name: str) -> tuple[str, ...]:
    """The ways to write a spoken name: "henry the eighth" is also "henry viii"."""
    short = " ".join(_SHORT.get(word, word) for word in name.split())
    return tuple(dict.fromkeys((name, short, *_numbered(short))))


def _numbered(name: str) -> Iterator[str]:
    for value in detect(name, _ANY_DAY, ("number", "ordinal")):
        if str(value.value).isdigit():
            number = int(str(value.value))
            before, after = re.sub(r"\bthe $", "", name[: value.start]), name[value.end :]
            if value.type == "number":
                yield f"{before}{number}{after}"
            else:
                yield f"{name[: value.start]}{say_ordinal(number).replace('-', ' ')}{after}"
            if before and 0 < number < 40:
                roman = "x" * (number // 10) + _ROMAN[number % 10]
                yield f"{before}{roman}{after}"
            return
