"""Words that are said alike, by the pronouncing dictionary that comes with PocketSphinx."""

import re
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path


@lru_cache(64)
def homophones(word: str) -> tuple[str, ...]:
    """Return the word in lower case, and then those that sound the same: ("flour", "flower").

    Empty for a word that the dictionary lacks. It has about 125,000, with many names.
    """
    word = word.lower()
    entries = _dictionary()
    # A line is "flour F L AW ER". Further pronunciations, as "flour(2) ...", are often slurred ones.
    own = re.search(rf"\n{re.escape(word)} ([A-Z ]+)\n", entries)
    if own is None:
        return ()
    found = [word]
    for sounds in re.finditer(f" {own[1]}(?=\n)", entries):
        spelling = entries[entries.rindex("\n", 0, sounds.start()) + 1 : sounds.start()]
        if " " not in spelling and "(" not in spelling:
            found.append(spelling)
    return tuple(dict.fromkeys(found))


def _dictionary() -> str:
    """Read it each time: that takes a few milliseconds, and keeping it would take 3 MB."""
    package = find_spec("pocketsphinx")
    if package is None or package.origin is None:
        return ""
    return "\n" + (Path(package.origin).parent / "model/en-us/cmudict-en-us.dict").read_text("utf-8")
