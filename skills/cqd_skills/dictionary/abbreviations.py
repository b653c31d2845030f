"""What an abbreviation stands for. WordNet only lists it among synonyms, so its letters must fit."""

import re

from .senses import is_offensive, ranked
from .wordnet import PARTS, Sense, Topic, WordNet

_SKIPPED = frozenset({"of", "and", "the", "for", "in", "on", "to"})
_EXPLAINED = re.compile(r"\bacronym for ([^;()]+)")


def expansions(wordnet: WordNet, letters: str) -> tuple[str, list[str]]:
    """The abbreviation as WordNet writes it, and its full names with the likeliest first."""
    spellings = (letters, f"{'.'.join(letters)}.", f"{letters}.")
    entries = [entry for each in spellings for part in PARTS if (entry := wordnet.entry(each, part))]
    found = [meaning for entry in entries for meaning in ranked(wordnet, entry)]
    # The adverb of "5 p.m." comes first, and agencies last: AI is seldom Army Intelligence.
    found.sort(key=lambda meaning: (meaning.sense.part != "r", meaning.sense.topic == Topic.GROUP))
    names = {}
    for written, sense, _ in found:
        if not is_offensive(wordnet, sense) and (name := _full_name(letters, written, sense)):
            names[name] = written
    # CD is a compact disk before it is cadmium.
    if spelled_out := [name for name in names if _has_initials(letters, name)]:
        return letters.upper(), spelled_out
    return next(iter(names.values()), letters), sorted(names, key=lambda name: len(name.split()))


def _full_name(letters: str, written: str, sense: Sense) -> str | None:
    if explained := _EXPLAINED.search(sense.gloss):
        return explained[1].strip() if _is_within(letters, explained[1]) else None
    has_no_vowel = not re.search("[aeiouy]", letters)
    if not (written.isupper() or "." in written or has_no_vowel or sense.topic == Topic.QUANTITY):
        return None  # an ordinary word
    names = [word for word in sense.words if len(word.replace(".", "")) > len(letters) + 1]
    for name in [*names, sense.gloss.partition(";")[0]]:
        if _has_initials(letters, name):
            return name
    # TV and Dr. are cut from one word, and lb from the Latin.
    is_unit = sense.topic == Topic.QUANTITY and len(letters) == 2
    return next((name for name in names if is_unit or _is_within(letters, name)), None)


def _has_initials(letters: str, name: str) -> bool:
    words = re.split("[ -]", name.lower())
    every = "".join(word[:1] for word in words)
    main = "".join(word[:1] for word in words if word not in _SKIPPED)
    return letters in (every, main)


def _is_within(letters: str, name: str) -> bool:
    """Whether the name starts with the first letter, and has the others in order."""
    return bool(re.match(".*".join(map(re.escape, letters)), name.lower()))
