"""A rough key for how an English word sounds, to match names that were misheard."""

import re

# Spellings, longest first, and their sounds. Digits and capitals stand for sounds that have no
# letter: 0 is "th", X is "sh" or "ch", and A is any vowel.
_RULES = (
    (r"\b[kgp]n", "n"), (r"\bwr", "r"), (r"\bps|\bx", "s"), (r"mb\b", "m"),
    (r"sch(?=[aeiouy])|sh|t?ch(?![rln])|[tsc]i(?=[ao])|cz", "X"), ("sch", "X"),
    (r"dg(?=[eiy])", "j"), ("ph", "f"), ("th", "0"), (r"\bgh", "g"), ("gh", ""), ("qu", "kw"),
    (r"s?c(?=[eiy])|z", "s"), ("ch|[cq]", "k"), ("x", "ks"), (r"g(?=[eiy])", "j"),
    (r"(?<=[^aeiou ])le\b", "Al"), (r"(?<=[^aeiou ])re\b", "Ar"),
    (r"(?<=[aeiouy][^aeiouy ])e\b|(?<=[aeiouy][^aeiouy ]{2})e\b", ""),
    (r"(?<=\w)h|(?<=[aeiou])w(?![aeiouy])", ""), ("[aeiouy]", "A"),
)  # fmt: skip
_SPELLING = re.compile("|".join(f"({pattern})" for pattern, _ in _RULES[:-1]))
_VOWELS = str.maketrans("aeiouy", "AAAAAA", " ")
_REPEAT = re.compile(r"(\D)(?=\1)")


def sound_key(text: str) -> str:
    """Return the same key for folded texts that sound alike, however their words are split."""
    sounds = _SPELLING.sub(lambda found: _RULES[(found.lastindex or 1) - 1][1], text)
    return _REPEAT.sub("", sounds.translate(_VOWELS))
