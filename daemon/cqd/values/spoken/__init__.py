"""Turn a written answer into what a voice should read.

Each module has a list of rules. A rule puts words in place of what it recognises, so the rules
after it never see those digits or signs: the particular readings go first, and plain numbers last.
"""

import re
from functools import cache

from cqd.values.spoken import amounts, chemistry, codes, dates, internet, names, passwords, signs
from cqd.values.spoken.rules import Replacement

LONGEST_TEXT = 20_000  # Characters: over twenty minutes of speech.


def spoken_form(text: str, *, country: str = "US") -> str:
    """Return the text with its numbers, dates, codes, abbreviations and signs in words.

    `country` is the listener's, as a two-letter code: it settles what "1/2/2023" means.

    >>> spoken_form("The code is 4471, until 1/2/2023.", country="GB")
    'The code is four four seven one, until the first of February twenty twenty-three.'
    """
    text = text[:LONGEST_TEXT]
    for pattern, replacement in _rules(country):
        text = pattern.sub(replacement, text)
    return text.strip()


@cache
def _rules(country: str) -> list[tuple[re.Pattern[str], Replacement]]:
    rules = [
        *signs.CLEANING,
        *passwords.NAMED,
        *internet.RULES,
        *chemistry.RULES,
        *passwords.BARE,
        *names.RULES,
        *codes.NAMED,
        *dates.rules(country),
        *codes.SHAPED,
        *signs.BESIDE_NUMBERS,
        *amounts.rules(),
        *codes.MIXED,
        *amounts.PLAIN,
        *signs.REMAINING,
    ]
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]
