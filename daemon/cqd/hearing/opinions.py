"""Decides which transcripts are worth asking, and when to take a second opinion."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from cqd.conversation.utterance import Transcript
from cqd.hearing.engines.base import EngineError, Guess
from cqd.hearing.expectations import Sense
from cqd.hearing.text import UNKNOWN, likeness, question_in
from cqd.hearing.vouching import vouched_for

log = logging.getLogger(__name__)

Understand = Callable[[str], Sense]
Decode = Callable[[bytes, Sequence[Guess]], list[Guess]]

# A recogniser gives each transcript a confidence. Our belief in a transcript, from 0 to 1, pools the
# confidence of all that mean the same. These are the beliefs that a transcript needs:
SURE = 0.75  # to be asked before the second opinion
LIKELY = 0.38  # to be asked once no other opinion will come
FIRM = 0.55  # to run a command or an action: likelier than all the others together, by a margin
FIRM_WITH_SLOTS = 0.8  # to run one with a number or a name in it. Below that, cqd asks first
# And to be asked as a known question, when the engine mishears often. Each of its two passes holds
# half of the belief, so one pass alone cannot reach this.
CONVINCING = 0.67

# An engine with an open vocabulary that is this confident gets no second opinion. A primed engine
# always may, since it forces any sound into the words that it knows.
CERTAIN = 0.93
# A transcript that found no answer may still have been right, so this share of its confidence
# goes on counting against the others.
UNANSWERED = 0.5
# How many transcripts of one utterance are parsed, and how many are asked.
MOST_READ, MOST_ASKED = 20, 6
# Transcripts are not parsed if together they could gain no more than this share of the odds.
NEGLIGIBLE = 0.05
# The least `Sense.known` of a whole known question, and of something like one.
WHOLE, FAMILIAR = 0.6, 0.15
# Two engines agree when their best transcripts sound this alike.
CONFIRMED = 0.88
# Transcripts that the parser does not know are pooled when they sound this alike.
ALIKE = 0.8
# A transcript is a rival of another if it has this share of its confidence.
RIVAL = 0.3
# A doubtful transcript of fewer words than this is taken for noise.
LEAST_WORDS = 3


def worth_asking(
    guesses: Sequence[Guess],
    understand: Understand,
    least: float,
    asked: Collection[str] = (),
    wary: bool = False,
) -> list[str]:
    """Return the texts to ask in turn, when those in `asked` have found no answer.

    The belief in a text is the share of the odds that falls to its meaning. So doubt between "what's"
    and "what is" costs nothing, and doubt between "thirty" and "thirteen" costs much.
    """
    chances = {guess.text: guess.confidence for guess in guesses[:MOST_READ]}
    odds = _odds([guess for guess in guesses[:MOST_READ] if guess.text not in asked], understand)
    refuted = sum(chances.get(text, 0) for text in asked)
    against = max(0.0, 1 - refuted - sum(map(chances.__getitem__, odds))) + UNANSWERED * refuted
    chosen = []
    for text in sorted(odds, key=lambda text: -odds[text]):
        same = sum(each for other, each in odds.items() if _supports(other, text, understand))
        needed = max(least, CONVINCING) if wary and understand(text).known else least
        if same > needed * (against + sum(odds.values())):
            chosen.append(text)
            against += UNANSWERED * chances[text]
            del odds[text]
    return chosen[:MOST_ASKED]


def _odds(guesses: Sequence[Guess], understand: Understand) -> dict[str, float]:
    """Parsing takes time, so the unlikeliest are left out once they could no longer matter."""
    odds: dict[str, float] = {}
    unread = sum(guess.confidence for guess in guesses)
    for guess in guesses:
        if unread * guess.known_gain < NEGLIGIBLE * sum(odds.values()):
            break
        odds[guess.text] = guess.confidence * guess.known_gain ** understand(guess.text).known
        unread -= guess.confidence
    return odds


def _supports(other: str, text: str, understand: Understand) -> bool:
    """Where the parser makes nothing of `text`, as for a skill with no grammar, the sound has to tell."""
    ours, theirs = understand(text), understand(other)
    if ours.known:
        return theirs.meaning == ours.meaning or bool(ours.answer and theirs.answer == ours.answer)
    # "Us" must not borrow the odds that "yes" has gained by being known.
    return theirs.known < WHOLE and likeness(other, text) >= ALIKE


def reconcile(first: Sequence[Guess], second: Sequence[Guess]) -> list[Guess]:
    """Return one opinion, from a first and an open second."""
    if first and first[0].forced and not second:
        return []
    if not (first and second) or second[0].weighed:
        return list(second or first)
    if first[0].forced:
        return _merged(vouched_for(first[0].text, second))
    agreed = likeness(first[0].text, second[0].text) >= CONFIRMED
    # A primed engine forces what it hears into what it knows, so the open one has the last word.
    if not agreed and second[0].confidence >= min(first[0].confidence, SURE):
        return list(second)
    both = [*first, *second]
    total = sum(guess.confidence for guess in both)
    return _merged(both, scale=1 / max(1, total))


class Heard:
    """An `Utterance`: a question's sound, its first decoding, and the means to get a second.

    With `has_wake_word`, the sound opens with the wake word. `wary` says that the engine with the last
    word mishears often. For one thread at a time.
    """

    def __init__(
        self,
        pcm: bytes,
        guesses: Sequence[Guess],
        understand: Understand,
        second_opinion: Decode | None = None,
        has_wake_word: bool = False,
        wary: bool = False,
    ) -> None:
        self.pcm = pcm
        self.has_wake_word = has_wake_word
        self._guesses = guesses
        self._wary = wary
        self._understand = cache(understand)
        self._second_opinion = second_opinion
        self._first = self._questions(guesses)
        self._reconsidered = False

    @property
    def text(self) -> str:
        """The likeliest words, by the opinions that have been taken so far."""
        guesses = self._second if self._reconsidered else self._first
        if not guesses:
            return question_in(self._guesses[0].text, self.has_wake_word) if self._guesses else ""
        likely = worth_asking(guesses, self._understand, LIKELY)
        return likely[0] if likely else guesses[0].text

    @property
    def sense(self) -> Sense:
        return self._understand(self.text)

    @property
    def in_doubt(self) -> bool:
        """Whether a second opinion is still to come, and will hardly be spared by an answer."""
        if self._reconsidered or self._final:
            return False
        return not self._sure or self.sense.known < FAMILIAR

    def reconsider(self) -> None:
        """Take the second opinion now, while there is time."""
        _ = self._second  # A cached property: reading it runs the second engine.
        self._reconsidered = True

    def transcripts(self) -> Iterator[Transcript]:
        asked = [] if self._final else self._sure
        yield from (Transcript(text, rivals=_rivals(text, self._first)) for text in asked)
        guesses = self._first if self._final else self._second
        texts = worth_asking(guesses, self._understand, LIKELY, asked, self._wary)
        untried = [guess for guess in guesses if guess.text not in asked]
        for text in texts:
            least = FIRM_WITH_SLOTS if self._understand(text).acts else FIRM
            firm = text in worth_asking(guesses, self._understand, least, asked, self._wary)
            yield Transcript(text, firm=firm, rivals=_rivals(text, untried))
        if not (asked or texts) and guesses and len(guesses[0].text.split()) >= LEAST_WORDS:
            yield Transcript(guesses[0].text, unclear=True)

    @property
    def _final(self) -> bool:
        certain = any(guess.confidence >= CERTAIN and not guess.primed for guess in self._first)
        return certain or self._second_opinion is None

    @property
    def _forced(self) -> bool:
        return any(guess.forced for guess in self._first)

    @cached_property
    def _sure(self) -> list[str]:
        sure = [] if self._forced else worth_asking(self._first, self._understand, SURE)
        primed = any(guess.primed for guess in self._first)
        # "Fifteen minutes" is as well known as "fifty", and an action has to wait out the pause anyway.
        # A primed engine takes a name that it lacks for one that it has.
        risky = any(sense.acts or (primed and sense.has_slots) for sense in map(self._understand, sure))
        return [] if risky else sure

    @cached_property
    def _second(self) -> list[Guess]:
        try:
            second = self._second_opinion(self.pcm, self._guesses) if self._second_opinion else []
        except (EngineError, RuntimeError) as error:
            log.warning("no second opinion: %s", error)
            return [] if self._forced else self._first
        # An open engine that hears no words is believed: a primed one finds questions in any noise.
        return reconcile(self._first, self._questions(second)) if second else []

    def _questions(self, guesses: Sequence[Guess]) -> list[Guess]:
        questions = _merged([replace(g, text=question_in(g.text, self.has_wake_word)) for g in guesses])
        # Without its unknown word, a question would be another question.
        if not questions or not questions[0].text or UNKNOWN in questions[0].text:
            return []
        return [guess for guess in questions if guess.text and UNKNOWN not in guess.text]


def _rivals(text: str, guesses: Sequence[Guess]) -> tuple[str, ...]:
    least = RIVAL * next(guess.confidence for guess in guesses if guess.text == text)
    return tuple(guess.text for guess in guesses if guess.text != text and guess.confidence >= least)


def _merged(guesses: Sequence[Guess], scale: float = 1.0) -> list[Guess]:
    """Return one guess for each text, the likeliest first."""
    chances: dict[str, float] = defaultdict(float)
    for guess in guesses:
        chances[guess.text] += guess.confidence
    ranked = sorted(chances, key=lambda text: -chances[text])
    return [replace(guesses[0], text=text, confidence=scale * chances[text]) for text in ranked]
