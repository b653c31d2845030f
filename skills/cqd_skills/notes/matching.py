"""Find the one note that a question asks for.

Every meaningful word of the question must be in the note's wording, in an order that means the same.
The closest fit wins, and if two notes fit equally well, neither does.
"""

from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from . import words
from .entries import Entry, entries_of
from .gist import Word, gist_of, in_plain_order, singular
from .notebook import Note

Words = tuple[Word, ...]
_MOST_WORDS = 40


class Fit(IntEnum):
    """How a question differs from a note's wording, closest first."""

    SAME = 0
    REWORDED = 1
    MENDED = 2  # a typo, or "phone number" for "number"
    SHORTER = 3


class Match(NamedTuple):
    """`title` is the question or topic that was matched, or "" for a plain sentence."""

    note: Note
    title: str
    fit: Fit


class Index:
    """The notes by their words. Of two notes with one question under one heading, the later stands."""

    def __init__(self, notes: Iterable[Note]) -> None:
        self.repeated: list[Note] = []
        standing: dict[object, Entry] = {}
        for note in notes:
            for entry in entries_of(note):
                wording = tuple((word.link, word.text) for word in entry.words)
                if not note.questions:
                    key: object = (wording, entry.askings, note.answer)
                else:
                    key = (wording, entry.askings if entry.is_question else note.section)
                if key in standing and standing[key].note.answer != note.answer:
                    self.repeated.append(standing[key].note)
                standing[key] = entry
        self._entries = list(standing.values())
        self._by_word: dict[str, set[int]] = {}
        for number, entry in enumerate(self._entries):
            for spelling in _spellings(entry.words):
                self._by_word.setdefault(spelling, set()).add(number)

    def find(self, question: str) -> Match | None:
        closest = self.find_all(question)
        return closest[0] if len(closest) == 1 else None

    def find_all(self, question: str) -> list[Match]:
        """The closest matches, one for each answer."""
        asking, asked = gist_of(question)
        if not 0 < len(asked) <= _MOST_WORDS:
            return []
        found: dict[tuple[Fit, bool], list[Match]] = {}
        entries = [entry for entry in self._candidates(asked) if asking in entry.askings]
        for entry in entries:
            fit = self._fit(asked, entry)
            if fit is not None and not _asks_otherwise(asking, asked, entry, fit):
                # A note that is written as this kind of question comes before a topic.
                is_topic = fit is not Fit.SHORTER and entry.is_question != bool(asking)
                found.setdefault((fit, is_topic), []).append(Match(entry.note, entry.title, fit))
        if not found:
            return []
        closest = found[min(found)]
        if closest[0].fit is Fit.SHORTER:
            # "The dose" is not surely the morning dose while there is also a dose for Michael.
            longer = [entry for entry in entries if _left_out(asked, entry.words)]
            closest += [Match(entry.note, entry.title, Fit.SHORTER) for entry in longer]
        by_answer: dict[str, Match] = {}
        for match in closest:
            by_answer.setdefault(match.note.answer, match)
        return list(by_answer.values())

    def _candidates(self, asked: Words) -> list[Entry]:
        """The entries that have all the question's words, but for "phone" and a word that none has."""
        holders, phone_holders = [], []
        for index, word in enumerate(asked):
            spellings = _forms(word.text)
            for first, second in pairwise(asked[max(index - 1, 0) : index + 2]):
                spellings |= _forms(first.text + second.text)
            numbers: set[int] = set()
            for spelling in spellings:
                numbers |= self._by_word.get(spelling, set())
            if numbers and word.text in words.PHONE:
                phone_holders.append(numbers)
            elif numbers:
                holders.append(numbers)
        holders = holders or phone_holders
        shared = set.intersection(*holders) if holders else set()
        return [self._entries[number] for number in sorted(shared)]

    def _fit(self, asked: Words, entry: Entry) -> Fit | None:
        written = entry.words
        if [(word.link, word.text) for word in asked] == [(word.link, word.text) for word in written]:
            return Fit.REWORDED if entry.needs_title else Fit.SAME
        asked, written = _joined(asked, written), _joined(written, asked)
        strange = [word for word in asked if not any(_same(word, other) for other in written)]
        if not strange:
            left_out = _left_out(asked, written)
            if left_out is None:
                return None
            if not left_out:
                return Fit.REWORDED
            return Fit.SHORTER if _may_leave_out(left_out, asked) else None
        # "Plumber: 555 0147" is the plumber's phone number.
        if words.PHONE.issuperset(word.text for word in strange) and entry.has_phone_number:
            owner = _without_phone(asked)
            return Fit.MENDED if owner and _left_out(owner, _without_phone(written)) == [] else None
        # One word may be mistyped, if another word confirms the note and no note has the word as typed.
        if len(strange) == 1 and len(asked) > 1 and singular(strange[0].text) not in self._by_word:
            for meant in written:
                if _is_typo(strange[0], meant):
                    mended = [w._replace(text=meant.text) if w == strange[0] else w for w in asked]
                    return Fit.MENDED if _left_out(tuple(mended), written) == [] else None
        return None


def _asks_otherwise(asking: str, asked: Words, entry: Entry, fit: Fit) -> bool:
    """Whether a question with the note's words is after something else."""
    first, last = asked[0], asked[-1]
    # "What is a boiler" asks for a definition, not for the note on the boiler.
    if asking == "what" and first.before in ("a", "an") and not entry.is_question:
        return True
    # "The dose for Alexa" also comes without its last word, which may be a form of address.
    if last.after in ("for", "of") and entry.words[-1].after != last.after:
        return True
    if len(asked) > 1 or first.before in words.DETERMINERS:
        return False
    # "What is Paris" does not ask for a sentence that starts with it. And "evening dose" also comes
    # without its first word, which may be a greeting, so "dose" alone is not the morning dose.
    return (asking == "what" and not entry.title) or (not asking and fit is Fit.SHORTER)


def _spellings(said: Words) -> set[str]:
    """Each word, with and without its plural, and each two neighbours run together."""
    texts = [word.text for word in said]
    texts += [first + second for first, second in pairwise(texts)]
    return {form for text in texts for form in _forms(text)}


def _forms(text: str) -> set[str]:
    return {text, singular(text), text.removesuffix("s")}


def _without_phone(said: Words) -> Words:
    return tuple(word._replace(link="") for word in in_plain_order(said) if word.text not in words.PHONE)


def _joined(said: Words, other: Words) -> Words:
    """Run "wi fi" together if the other side has "wifi"."""
    known = {singular(word.text) for word in other if not word.text.isdigit()}
    joined: list[Word] = []
    for word in said:
        if joined and singular(joined[-1].text + word.text) in known:
            joined[-1] = joined[-1]._replace(text=joined[-1].text + word.text, after=word.after)
        else:
            joined.append(word)
    return tuple(joined)


def _same(first: Word, second: Word) -> bool:
    """Whether they are one word. A plural is, but Lucas is not Luca."""
    if first.text == second.text:
        return True
    short, long = sorted((first, second), key=lambda word: len(word.text))
    if short.text not in (singular(long.text), long.text.removesuffix("s")):
        return False
    if short.is_common or long.is_common:
        return True
    if long.is_name or not long.after:
        return not long.is_name and not short.is_name and bool(short.before)
    # In "daniels number", the apostrophe was not typed.
    return long.is_modifier or not short.is_name


def _is_typo(typed: Word, meant: Word) -> bool:
    """Only a word that is surely no name may be mistyped, and not as a name or as another common word."""
    if not meant.is_common or typed.is_name or singular(typed.text) in words.EVERYDAY:
        return False
    is_long = singular(meant.text) in words.EVERYDAY and min(len(typed.text), len(meant.text)) > 5
    is_swap = sorted(typed.text) == sorted(meant.text) and len(typed.text) > 3
    return (is_long or is_swap) and typed.text.isalpha() and OSA.distance(typed.text, meant.text) == 1


def _left_out(asked: Words, written: Words) -> list[Word] | None:
    """The written words that were not asked, or None if the order or a direction differs."""
    if _directions_differ(asked, written):
        return None
    asked, written = in_plain_order(asked), in_plain_order(written)
    for first, second in ((asked, written), (_turned(asked), written), (asked, _turned(written))):
        waiting, left_out = list(first), []
        for word in second:
            if waiting and _same(waiting[0], word):
                waiting.pop(0)
            else:
                left_out.append(word)
        if not waiting:
            return left_out
    return None


def _turned(said: Words) -> Words:
    """Order "bus Leeds to York" as "Leeds to York bus". An owner or a name cannot move."""
    if said and singular(said[0].text) in words.EVERYDAY and not said[0].possessive:
        return (*said[1:], said[0])
    return said


def _directions_differ(asked: Words, written: Words) -> bool:
    """Whether both have a "to" or a "from", and disagree about where something goes."""
    if not (_is_directed(asked) and _is_directed(written)):
        return False
    pairs = [(first, second) for first in asked for second in written if _same(first, second)]
    for word in asked:
        partners = [second for first, second in pairs if first == word]
        if partners and all((word.link == "to") != (other.link == "to") for other in partners):
            return True
    return False


def _is_directed(said: Words) -> bool:
    return any(word.link in ("to", "from") for word in said)


def _may_leave_out(left_out: list[Word], asked: Words) -> bool:
    """Whether a shorter wording still asks for the same thing: "the key" for "the spare key"."""
    specific = [word for word in asked if singular(word.text) not in words.GENERIC]
    if not specific:
        return False
    # "Jack's number" is not "Jack's school number".
    only_an_owner = all(word.possessive or not word.is_common for word in specific) and specific != [*asked]
    for word in left_out:
        is_origin = word.after == "to" and word.is_name and _is_directed(asked)
        if is_origin or word.text in ("phone", "telephone"):
            continue
        if only_an_owner or not word.is_modifier or word.possessive or word.is_name:
            return False
        is_letter = len(word.text) == 1 and word.text.isalpha()
        if is_letter or word.text in words.NEGATIONS or word.text in words.PREPOSITIONS:
            return False
    return True
