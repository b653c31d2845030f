"""Find the events that a few spoken words name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cqd.values import Dictionary
from cqd.values.words import SMALL

# These say what kind of thing is meant; a title need not have them.
GENERIC = frozenset({"appointment", "meeting", "event", "session", "thing", "visit", "engagement", "plan"})
_SMALL_WORDS = frozenset("a an the my our with at to for of on in and s w".split())  # noqa: SIM905
_KINDS = GENERIC | {"class", "lesson", "practice", "training", "rehearsal", "due"}
_ASIDE = re.compile(r"(?i)(?<=\w)\W*?(?: [(\[–—@-]|: | (?:with|w/|for|to|from)\b)")
_EVERYONE_HAS = frozenset({"birthday", "wedding", "anniversary"})
_SAME = {"appt": "appointment", "mtg": "meeting", "dr": "doctor", "bday": "birthday", "mum": "mom"}
_SAME |= {"mother": "mom", "father": "dad", "fly": "flight", "flying": "flight", "picking": "pick"}
_SAME |= {"dental": "dentist", "anniversarie": "anniversary"}
_SAME |= {word: str(number) for number, word in enumerate(SMALL)}


def terms(text: str) -> list[str]:
    """Return the words that matter, with no case, accents, plurals or possessives."""
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    words = (
        re.sub("(?<=...)(?:(?<=ss|ch|sh)es|(?<!s)s)$", "", word) for word in re.findall(r"[^\W_]+", plain)
    )
    return [_SAME.get(word, word) for word in words if word not in _SMALL_WORDS]


@dataclass(frozen=True)
class Named:
    """The titles that fit, and the `closest` few of them in rank order.

    `whole` tells that the words were all of a title, and `leads` that they were all of its main part, which
    is what stands before "with", "to" or a bracket. `in_main` tells that they were some of that part.
    """

    titles: frozenset[str]
    closest: tuple[frozenset[str], ...]
    whole: bool
    leads: bool
    in_main: bool


class Titles:
    def __init__(self, titles: Iterable[str]) -> None:
        self._terms = {title: terms(title) for title in set(titles)}
        self._having: dict[str, set[str]] = defaultdict(set)
        for title, words in self._terms.items():
            # Joined pairs let "standup" find "Stand-up".
            for word in (*words, *map("".join, zip(words, words[1:], strict=False))):  # noqa: RUF007
                self._having[word].add(title)
        self._spellings: Dictionary | None = None

    def named(self, words: Sequence[str], anyones: bool = False) -> Named | None:
        """Return the titles that hold every one of these terms. `anyones` lets "birthday" find Sam's."""
        wanted = [word for word in words if word not in GENERIC] or list(words)
        if not wanted:
            return None
        if len(wanted) > 1 and "".join(wanted) in self._having:
            wanted = ["".join(wanted)]
        wanted = [word if word in self._having else self._respelled(word) for word in wanted]
        titles = set.intersection(*(self._having.get(word, set()) for word in wanted))
        size = len("".join(wanted))
        whole = any(sum(len(w) for w in self._terms[title] if w not in GENERIC) <= size for title in titles)
        if set(wanted) <= _EVERYONE_HAS and not anyones:  # "my birthday" is not Sam's
            titles = {title for title in titles if set(self._terms[title]) <= _EVERYONE_HAS}
        if {"meeting", "appointment"} & set(words) and _EVERYONE_HAS.isdisjoint(words):
            titles = {title for title in titles if "birthday" not in self._terms[title]}
        if not titles:
            return None
        mains = {title: terms(_ASIDE.split(title, maxsplit=1)[0]) for title in titles}
        leading = {title for title in titles if "".join(wanted) in "".join(mains[title])}
        leads = any(sum(len(w) for w in mains[title] if w not in _KINDS) <= size for title in leading)
        # "The team meeting" is not the team lunch, and "dinner" is not shopping for dinner.
        generic = GENERIC.intersection(words)
        fuller = {title for title in titles if generic and generic <= set(self._terms[title])}
        ranks = (fuller, set() if "meeting" in words else leading)
        closest = tuple(frozenset(rank) for rank in ranks if rank and rank != titles)
        return Named(frozenset(titles), closest, whole, whole or leads, bool(leading))

    def knows_any(self, words: Iterable[str]) -> bool:
        return any(self._respelled(word) in self._having for word in words if word not in GENERIC)

    def _respelled(self, word: str) -> str:
        # Short words differ by a letter too often: train and trail, lunch and launch.
        if len(word) < 7:
            return word
        self._spellings = self._spellings or Dictionary(dict.fromkeys(self._having, ()))
        match = self._spellings.best(word)
        return match.value if match else word
