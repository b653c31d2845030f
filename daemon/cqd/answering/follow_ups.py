"""Follow-ups and corrections: the last question again, with one thing changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cqd.answering.substitution import Earlier
from cqd.grammar.matcher import Match, Matcher
from cqd.grammar.sentence import Sentence, Setting, leaves
from cqd.grammar.tree import Tree
from cqd.grammar.words import Words, made_up
from cqd.hosting.stage import FOLLOW_UP_SECONDS
from cqd.skill.answer import Meaning
from cqd.text import Wording

GRAMMAR = Path(__file__).with_name("follow_ups.grammar")
_ALSO, _INSTEAD, _WHICH, _NONE = "follow.also", "follow.instead", "follow.which", "follow.none"
_DAY_STEPS = {"follow.day_after": "the day after", "follow.day_before": "the day before"}
_WANTED = dict.fromkeys((_NONE, *_DAY_STEPS, _WHICH, _INSTEAD, _ALSO), frozenset({"new", "old", "rest"}))
_YES, _NO = "follow.yes", "follow.no"
_NO_WORDS = Meaning("", (), ())


@dataclass(frozen=True)
class Rewrite:
    """The whole question that a follow-up may stand for.

    `wording` holds the new words if they took the place of the grammar's own. They must then be the
    grammar's own too, or "and cats" after "what is the time" would ask what cats are.
    """

    words: Words
    earlier: Meaning
    corrects: bool
    wording: Words = ()


@dataclass
class Recall:
    """The questions that a follow-up may go on from: one that found no answer, and the last that did."""

    _unanswered: list[Meaning] = field(default_factory=list)
    _answered: list[Meaning] = field(default_factory=list)
    _unanswered_at: float = 0.0
    _answered_at: float = 0.0

    def answered(self, meaning: Meaning | None, now: float, reply: Meaning | None = None) -> None:
        """A skill with no grammar answers with no meaning, and so leaves only its value to go on from.

        If an action asked back, its last `reply` is what a correction is likeliest to be of.
        """
        self._unanswered, self._answered_at = [], now
        self._answered = [each for each in (reply, meaning or _NO_WORDS) if each]

    def unanswered(self, meanings: Sequence[Meaning], now: float) -> None:
        """Noise has no meaning, and changes nothing."""
        if meanings:
            self._unanswered, self._unanswered_at = list(meanings), now

    def clear(self) -> None:
        self._unanswered, self._answered = [], []

    def recent(self, now: float) -> list[Meaning]:
        pairs = ((self._unanswered, self._unanswered_at), (self._answered, self._answered_at))
        return [meaning for meanings, at in pairs if now - at < FOLLOW_UP_SECONDS for meaning in meanings]


class FollowUps:
    def __init__(self, tree: Tree) -> None:
        self._matcher = Matcher([tree])

    def agrees(self, wording: Wording) -> bool | None:
        """True of a plain yes, and False of whatever opens with a no."""
        sentence = Sentence(wording.words, Setting())
        for intent in (_NO, _YES):
            if self._matcher.match(sentence, wording.starts, wording.ends, {intent: frozenset({"rest"})}):
                return intent == _YES
        return None

    def rewrites(self, wording: Wording, recent: Sequence[Meaning]) -> list[Rewrite]:
        """What `wording` may stand for, if it is a follow-up to one of the `recent` questions."""
        if not recent:
            return []
        matches = self._matcher.match(
            Sentence(wording.words, Setting()), wording.starts, wording.ends, _WANTED
        )
        # In "no thanks", the would-be new words are only a courtesy.
        matches = [match for match in matches if all(mark.start < wording.ends[0] for mark in match.marks)]
        if not matches or matches[0].intent == _NONE:
            return []
        best = [match for match in matches if match.rank == matches[0].rank]
        return [
            rewrite
            for earlier in recent
            for match in best
            for rewrite in _rewrites(wording.words, match, earlier)
        ]


def corrections(meant: Words, earlier: Meaning) -> list[Rewrite]:
    """What a question that corrects itself may stand for: "in Paris, I mean London"."""
    return list(_changes(Earlier(earlier), meant, earlier, corrects=True, cued=True))


def fits(rewrite: Rewrite, meaning: Meaning) -> bool:
    """Whether the rewritten question was read in a way that its new words allow."""
    guessed = [meaning.words[mark.start : mark.end] for mark in leaves(meaning.marks) if mark.guessed]
    new = {word.start for word in rewrite.wording}
    return all(word.start not in new for words in guessed for word in words)


def _rewrites(words: Words, match: Match, meaning: Meaning) -> Iterator[Rewrite]:
    slots = {mark.label: words[mark.start : mark.end] for mark in match.marks}
    earlier = Earlier(meaning)
    if match.intent in _DAY_STEPS:
        step = made_up(_DAY_STEPS[match.intent])
        yield from (Rewrite(each, meaning, False) for each in earlier.counted_on(step))
        return
    new = slots.get("new") or slots["phrase"]
    if meaning is _NO_WORDS:
        yield from _conversions(new, meaning)
    elif "old" in slots:
        yield from (Rewrite(each, meaning, True) for each in earlier.with_swap(slots["old"], new))
    elif match.intent == _WHICH:
        yield from (Rewrite(each, meaning, True) for each in earlier.narrowed(new))
    else:
        cued = match.marks[0].start > 0
        yield from _changes(earlier, new, meaning, match.intent == _INSTEAD, cued)


def _changes(earlier: Earlier, new: Words, meaning: Meaning, corrects: bool, cued: bool) -> Iterator[Rewrite]:
    yield from (Rewrite(each, meaning, corrects) for each in earlier.with_slot(new, corrects, cued))
    yield from (Rewrite(each, meaning, corrects, wording=new) for each in earlier.with_wording(new))
    yield from _conversions(new, meaning)


def _conversions(new: Words, meaning: Meaning) -> Iterator[Rewrite]:
    """If the question has no place for "in feet", another skill may convert its answer."""
    if new[0].plain in ("in", "as"):
        yield Rewrite(made_up("what is that") + new, meaning, corrects=False)
