"""Find the events that a few spoken words name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cqd.values import Dictionary
from cqd.values.words import SMALL

# These say what kind of thing is meant; a title need not have them.
GENERIC = frozenset({"appointment", "meeting", "event", "session", "thing", "visit", "engagement", "plan"})
_SMALL_WORDS = frozenset("a an the my our with at to for of on in and s w".split())  # noqa: SIM905
_KINDS = GENERIC | {"class", "lesson", "practice", "training", "rehearsal", "due", "match", "game", "club"}
_ASIDE = re.compile(r"(?i)(?<=\w)\W*?(?: [(\[–—@-]|: | (?:with|w/|for|to|from)\b)")
_COMPANY = re.compile(r"(?i) (?:with\b|w/|@|at\b)")
# Alone, these name nothing: "get up" is not the stand-up, nor "go out" putting the bins out.
_PARTICLES = frozenset({"up", "down", "out", "off", "back", "over", "away", "there", "here", "by", "it"})
_LIGHT_VERBS = frozenset({"get", "go", "going", "be"})
_CALLED_OFF = re.compile(
    r"(?i)^\W*(?:cancell?ed|postponed)\b|\b(?:cancell?ed|postponed|closed|shut|(?:is|called) off|not on)"
    r"(?: today| this week| for .*| due .*)?\s*(?:$|[^\w\s])"
)
_DENYING = frozenset({"no", "cancelled", "canceled", "postponed", "closed", "shut"})
_AFTER_NO = re.compile(r"(?i)\bno ([\w'’ ]+)")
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
    """What some words name: the `titles` that fit, and the `closest` few of them in rank order.

    `denials` are the titles that say it does not happen, as "No school" does. `plain` are those that are
    the thing itself, as "Football training" is football and "School play" is not school.
    `whole` tells that the words were all of a title, and `leads` that they were all of its main part, which
    is what stands before "with", "to" or a bracket. `in_main` tells that they were some of that part.
    """

    titles: frozenset[str]
    closest: tuple[frozenset[str], ...]
    denials: frozenset[str]
    plain: frozenset[str]
    whole: bool
    leads: bool
    in_main: bool


@dataclass(frozen=True, slots=True)
class _Title:
    """A title's terms. The strings are terms run together, so that "standup" equals "Stand-up"."""

    terms: tuple[str, ...]
    whole: str  # all but words like "appointment"
    subject: str  # all but the kind of event, the company and the place
    main: str  # the main part
    lead: str  # the main part, but for the kind of event
    denied: str  # what it says is not happening


def _analysed(title: str) -> _Title:
    words = terms(title)
    main = terms(_ASIDE.split(title, maxsplit=1)[0])
    denied = words if _CALLED_OFF.search(title) else terms(" ".join(_AFTER_NO.findall(title)))
    return _Title(
        tuple(words),
        whole=_joined(words, GENERIC | _LIGHT_VERBS),
        subject=_joined(terms(_COMPANY.split(title, maxsplit=1)[0]), _KINDS),
        main="".join(main),
        lead=_joined(main, _KINDS),
        denied="".join(denied),
    )


def _joined(words: Iterable[str], without: frozenset[str]) -> str:
    return "".join(word for word in words if word not in without)


def same_kind(denial: str, title: str) -> bool:
    """Tell whether a denial covers a title: "No football training" leaves the football match alone."""
    denied, kinds = _KINDS.intersection(terms(denial)), _KINDS.intersection(terms(title))
    return not denied or not kinds or bool(denied & kinds)


class Titles:
    def __init__(self, titles: Iterable[str]) -> None:
        self._titles = {title: _analysed(title) for title in set(titles)}
        self._having: dict[str, set[str]] = defaultdict(set)
        for title, parts in self._titles.items():
            # Joined pairs let "standup" find "Stand-up".
            for word in (*parts.terms, *map("".join, pairwise(parts.terms))):
                self._having[word].add(title)
        self._spellings = Dictionary({word: () for word in self._having if word.isalpha()})

    def named(self, words: Sequence[str], anyones: bool = False) -> Named | None:
        """Return the titles that hold every one of these terms. `anyones` lets "birthday" find Sam's."""
        wanted = [word for word in words if word not in GENERIC] or list(words)
        if not wanted:
            return None
        denials = self._denials([self._respelled(word) for word in wanted], words)
        if len(wanted) > 1 and "".join(wanted) in self._having:
            wanted = ["".join(wanted)]
        wanted = [self._respelled(word) for word in wanted]
        fitting = self._fitting(wanted, words, anyones)
        if not fitting:
            return None
        denials |= self._denials(wanted, words)  # "No standup", asked about as "stand up"
        said, generic = "".join(wanted), GENERIC.intersection(words)
        subject = _joined(words, _KINDS)
        titles = fitting.keys() - denials
        in_main = {title for title, parts in fitting.items() if said in parts.main or title in denials}
        leading = {title for title in in_main if len(fitting[title].lead) <= len(said)}
        # "My dentist" is not Jack's, "the team meeting" not the team lunch, "dinner" not shopping for it.
        exact = {title for title in leading if fitting[title].subject in (said, subject)}
        fuller = {title for title in titles if generic.issubset(fitting[title].terms)} if generic else set()
        ranks = [exact & fuller, fuller] if "meeting" in words else [exact, leading, fuller, in_main]
        if "appointment" in words:  # nor is it "Dentist with Jack", though "lunch" may be with Sam
            ranks.insert(0, {title for title in exact if fitting[title].whole == said})
        whole = {title for title, parts in fitting.items() if len(parts.whole) <= len(said)}
        return Named(
            titles=frozenset(titles),
            closest=tuple(frozenset(rank & titles) for rank in ranks if rank & titles),
            denials=frozenset(denials),
            plain=frozenset(whole | leading | fuller | (titles - in_main if generic else set())),
            whole=bool(whole),
            leads=bool(whole or leading),
            in_main=bool(in_main),
        )

    def _denials(self, wanted: Sequence[str], words: Sequence[str]) -> set[str]:
        """Return the titles that call it off. "No piano" does so for the piano lesson."""
        if not _DENYING.isdisjoint(words):  # "when is the pool closed" asks for the denial itself
            return set()
        core = [word for word in wanted if word not in _KINDS] or wanted
        having = set.intersection(*(self._having.get(word, set()) for word in core))
        return {title for title in having if any(word in self._titles[title].denied for word in core)}

    def _fitting(self, wanted: Sequence[str], words: Sequence[str], anyones: bool) -> dict[str, _Title]:
        having = set.intersection(*(self._having.get(word, set()) for word in wanted))
        found = {title: self._titles[title] for title in having}
        if _PARTICLES.issuperset(wanted):
            found = {title: parts for title, parts in found.items() if parts.whole == "".join(wanted)}
        if _EVERYONE_HAS.issuperset(wanted) and not anyones:  # "my birthday" is not Sam's
            found = {title: parts for title, parts in found.items() if _EVERYONE_HAS.issuperset(parts.terms)}
        if {"meeting", "appointment"} & set(words) and _EVERYONE_HAS.isdisjoint(words):
            found = {title: parts for title, parts in found.items() if "birthday" not in parts.terms}
        return found

    def knows_any(self, words: Iterable[str]) -> bool:
        return any(self._respelled(word) in self._having for word in words if word not in GENERIC)

    def _respelled(self, word: str) -> str:
        # Short words differ by a letter too often: train and trail, lunch and launch.
        if len(word) < 7 or word in self._having:
            return word
        match = self._spellings.best(word)
        return match.value if match else word
