"""Putting new words into an earlier question. Every place is only a guess, which its skill may decline."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from cqd.grammar.sentence import Sentence, Setting, leaves
from cqd.grammar.words import ARTICLES, PREPOSITIONS, Words, as_plain, made_up
from cqd.skill.answer import Meaning
from cqd.text.repairs import is_number
from cqd.values.words import say_number

Span = tuple[int, int]

_ONE = frozenset({"a", "an"})
_DAYS = ("date", "holiday")  # the types of slot that name a day
# From this likeness, a correction is taken to be of the words that it sounds like.
_ALIKE = 0.55
# The label of something to do, such as "call mom", whose verb a correction of one word leaves alone.
_TASK = "subject:to"
_RELATIVES = {
    "mom", "mum", "mommy", "mummy", "mother", "dad", "daddy", "father", "grandma", "granny", "gran", "nan",
    "grandpa", "grandad", "sister", "brother", "son", "daughter", "wife", "husband", "aunt", "uncle",
}  # fmt: skip
_PARTS_OF_A_DAY = {"am", "pm", "morning", "afternoon", "evening", "night", "tonight"}


class Earlier:
    """An earlier question, and the pieces of it that can be replaced."""

    def __init__(self, meaning: Meaning) -> None:
        # These words have no place in the text of the question in hand.
        self._words = tuple(word._replace(start=-1) for word in meaning.words)
        self._sentence = Sentence(self._words, Setting())
        self._slots = [(mark.start, mark.end) for mark in leaves(meaning.marks) if mark.end > mark.start]
        days = [mark for mark in leaves(meaning.marks) if mark.label.partition(":")[0] in _DAYS]
        self._days = [mark.start for mark in days if mark.end > mark.start]
        self._tasks = [(mark.start, mark.end) for mark in leaves(meaning.marks) if mark.label == _TASK]
        pieces = [piece for slot in self._slots for piece in self._pieces(slot)]
        # Slots side by side can go together: "two cups", for "three pints".
        pairs = [
            (start, end) for start, middle in self._slots for after, end in self._slots if after == middle
        ]
        # The "a" of "a gallon" is its number, also where the grammar has it outside the slot.
        ones = [
            (start - 1, start) for start, _ in self._slots if start and self._words[start - 1].plain in _ONE
        ]
        self._spans = list(dict.fromkeys([*pieces, *pairs, *ones]))

    def with_slot(self, new: Words, correcting: bool, cued: bool) -> Iterator[Words]:
        """The question with `new` in place of one slot, or added to it; the likeliest first.

        `cued` says that words such as "and" or "no" came before it.
        """
        new = self._without_repeated_end(self._without_repeated_start(new))
        yield from self._aligned(new)
        if new[0].plain in PREPOSITIONS and len(new) > 1:
            # "And in Spain" after "the capital of France", or "in feet" after any question.
            yield self._words + new
            led = [span for span in reversed(self._slots) if cued and self._is_led(span)]
            yield from (self._replaced(span, new[1:]) for span in led)
            return
        if correcting and new[0].plain == "the":  # "I meant the planet", of Mercury
            yield from (self._replaced((start, start), new) for start, _ in self._slots)
        spans = self._spans
        if self._tasks and (_is_value(new, "time") or _is_day(new)):
            spans = [span for span in spans if self._may_be_retimed(span, new)]
        elif correcting and len(new) == 1 and _kind(new) == "name":
            yield from self._within_task(new)
        for span in sorted(spans, key=lambda span: self._misfit(span, new, correcting)):
            yield self._replaced(span, new)
        if (
            correcting
            and 1 < len(new) < len(self._words)
            and is_number(new[-1])
            and is_number(self._words[-1])
        ):
            yield self._words[: -len(new)] + new  # "no, times three", after "six plus two"
        yield self._words + new
        yield self._words + made_up("in") + new
        yield self._words + made_up("on") + new

    def with_wording(self, new: Words) -> Iterator[Words]:
        """The question with `new` in place of words outside its slots: "and sunrise", "and how wide"."""
        for start in reversed(range(len(self._words))):
            for end in dict.fromkeys((start + len(new), start + 1)):
                outside = all(end <= first or last <= start for first, last in self._slots)
                if outside and end <= len(self._words) and end - start < len(self._words):
                    yield self._replaced((start, end), new)

    def with_swap(self, old: Words, new: Words) -> Iterator[Words]:
        """The question with `new` for the words that are `old`: "fifty, not fifteen"."""
        for start in reversed(range(len(self._words))):
            if as_plain(self._words[start : start + len(old)]) == as_plain(old):
                yield self._replaced((start, start + len(old)), new)
        # The recogniser may have written the number in digits once, and in words the other time.
        if (number := _number(old)) is not None:
            yield from (
                self._replaced(span, new)
                for span in self._spans
                if _number(self._words[slice(*span)]) == number
            )

    def narrowed(self, within: Words) -> Iterator[Words]:
        """The question with one name made exact: "the one in Illinois"."""
        for _, end in self._slots:
            yield self._replaced((end, end), made_up("in") + within)
            yield self._replaced((end, end), within)

    def counted_on(self, step: Words) -> Iterator[Words]:
        """The question with a step before its day: "the day after | tomorrow". With no day it meant today."""
        for start in self._days:
            after = start + 1 if self._words[start].plain == "on" else start
            yield self._replaced((start, after), step)
        if not self._days:
            yield self._words + step

    def _may_be_retimed(self, span: Span, new: Words) -> bool:
        """A task takes any words, but "no, tomorrow" is no new task. Nor does it replace an hour."""
        if any(start <= span[0] < end for start, end in self._tasks):
            return False
        if _kind(new) == "number":
            return True
        if _is_value(new, "time"):
            return span in self._slots and span[0] not in self._days
        return _kind(self._words[slice(*span)]) == "name" or span[0] in self._days

    def _within_task(self, new: Words) -> Iterator[Words]:
        """ "No, dad" makes "call dad" of "call mom". With no like word in the task, the last one goes."""

        def likeness(at: int) -> float:
            if {self._words[at].plain, new[0].plain} <= _RELATIVES:
                return 1
            return _likeness(self._words[at : at + 1], new)

        for start, end in self._tasks:
            at = max(reversed(range(start, end)), key=likeness)
            yield self._replaced((at, at + 1), new)

    def _pieces(self, slot: Span) -> list[Span]:
        """A slot, and its number and the rest if it has both: "two | cups", "a | quart"."""
        start, end = slot
        if self._words[start].plain in PREPOSITIONS and end > start + 1:  # in | 15 | days
            return [slot, *self._pieces((start + 1, end))]
        if self._words[start].plain in _ONE and end > start + 1:
            return [slot, (start, start + 1), (start + 1, end)]
        inner = [at for at in range(start + 1, end - 1) if self._words[at].plain in PREPOSITIONS]
        if inner and not is_number(self._words[start]):
            return [slot, (inner[-1] + 1, end)]  # the dose for | Luca
        numbers = self._sentence.values("number", start)
        middle = next((mark.end for mark in numbers if mark.end < end), None)
        if middle is None or any(mark.end == end for mark in numbers):
            return [slot]
        return [(start, middle), (middle, end), slot]

    def _without_repeated_start(self, new: Words) -> Words:
        """Take "and how many in a gallon" as "and in a gallon"."""
        same = 0
        while same < min(len(new) - 1, len(self._words)) and new[same].plain == self._words[same].plain:
            same += 1
        return new[same:] if same > 1 else new

    def _without_repeated_end(self, new: Words) -> Words:
        """Take "no, the pasta timer" as "no, the pasta", after "cancel the rice timer"."""
        follows_a_slot = any(end == len(self._words) - 1 for _, end in self._slots)
        in_a_slot = any(end == len(self._words) for _, end in self._slots)
        if follows_a_slot and not in_a_slot and len(new) > 1 and new[-1].plain == self._words[-1].plain:
            return new[:-1]
        return new

    def _aligned(self, new: Words) -> Iterator[Words]:
        """People repeat the word before what changes: "and in a gallon", "and from Rome"."""
        if len(new) < 2:
            return
        for start in reversed(range(len(self._words))):
            word = self._words[start].plain
            if word == new[0].plain or {word, new[0].plain} <= _ONE:
                ends = sorted({end for _, end in self._slots if end > start + 1})
                yield from (self._replaced((start, end), new) for end in ends[:2])

    def _misfit(self, span: Span, new: Words, correcting: bool) -> tuple[object, ...]:
        """A key that sorts the likeliest span to be replaced first."""
        old = self._words[slice(*span)]
        likeness = _likeness(old, new) if correcting else 0
        is_piece = span not in self._slots
        # Without its preposition a name is the question's main one: the far end of "how far is X from Y".
        is_led = self._is_led(span)
        # "Plus 3" takes the place of "times 8", and not of "times".
        unlike = (_kind(old) != _kind(new), is_number(old[-1]) != is_number(new[-1]))
        return unlike, -likeness, is_piece, is_led, -span[0]

    def _is_led(self, span: Span) -> bool:
        before = [word.plain for word in self._words[: span[0]] if word.plain not in ARTICLES]
        return bool(before) and before[-1] in PREPOSITIONS

    def _replaced(self, span: Span, new: Words) -> Words:
        start, end = span
        if new[0].plain in ARTICLES and start > 0 and self._words[start - 1].plain in ARTICLES:
            start -= 1
        return _spaced(self._words[:start], new, self._words[end:])


def _kind(words: Words) -> str:
    if _number(words) is not None or as_plain(words) in _ONE:
        return "number"
    return "amount" if is_number(words[0]) or words[0].plain in _ONE else "name"


def _number(words: Words) -> object:
    """The number that the words are, if they are one."""
    marks = Sentence(words, Setting()).values("number", 0)
    return next((mark.value for mark in marks if mark.end == len(words)), None)


def _is_value(words: Words, kind: str) -> bool:
    return any(mark.end == len(words) for mark in Sentence(words, Setting()).values(kind, 0))


def _is_day(words: Words) -> bool:
    return as_plain(words) in _PARTS_OF_A_DAY or _is_value(words, "date")


def _likeness(old: Words, new: Words) -> float:
    """0 unless they sound alike."""
    ratio = SequenceMatcher(None, _sound(old), _sound(new)).ratio()
    return ratio if ratio >= _ALIKE else 0


def _sound(words: Words) -> str:
    """The words with their digits spelled out, since "15" sounds like "fifty"."""
    return re.sub(r"\b[0-9]{1,6}\b", lambda digits: say_number(int(digits[0])), as_plain(words))


def _spaced(*runs: Words) -> Words:
    """Join runs of words with plain spaces, whatever stood before each in its own sentence."""
    words: Words = ()
    for run in filter(None, runs):
        gap = "" if run[0].plain == "'s" else " "
        words += (run[0]._replace(gap=gap), *run[1:])
    return words
