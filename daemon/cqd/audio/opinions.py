"""Decides which transcripts are worth asking, and when to take a second opinion."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from cqd.audio.capture import Speech
from cqd.audio.engines.base import EngineError, Guess
from cqd.audio.events import Transcript
from cqd.audio.text import UNKNOWN, likeness, question_in

log = logging.getLogger(__name__)

Score = Callable[[str], float]

# A primed engine bends what it hears towards what it knows. It is believed alone only when it is
# this confident, of a sentence that reads this much like a known question.
SURE_PRIMED, SURE_SCORE = 0.75, 0.6
# An open engine is believed from the first figure. From the second, another decode would add nothing.
SURE_OPEN, CERTAIN_OPEN = 0.3, 0.75
# Below this, a reading that nothing confirms is taken for noise.
NOISE = 0.2
# Two readings that sound this alike confirm each other.
ALIKE = 0.75
# An alternative replaces the best guess only if it is nearly as confident and reads much better.
RIVAL_CONFIDENCE, RIVAL_GAIN = 0.6, 0.25


def choose(guesses: Sequence[Guess], score: Score) -> Guess | None:
    """Return the alternative to go by: the first, unless the parser clearly prefers a close rival."""
    if not guesses:
        return None
    best = guesses[0]
    rivals = [
        guess
        for guess in guesses[1:]
        if guess.confidence >= RIVAL_CONFIDENCE * best.confidence and likeness(guess.text, best.text) >= ALIKE
    ]
    return max([best, *rivals], key=lambda guess: score(guess.text) + RIVAL_GAIN * (guess is best))


def is_sure(guess: Guess, score: Score) -> bool:
    if guess.primed:
        return guess.confidence >= SURE_PRIMED and score(guess.text) >= SURE_SCORE
    return guess.confidence >= SURE_OPEN


def reconcile(first: Guess | None, second: Guess | None, score: Score) -> list[str]:
    """Return what to ask, in order, given an unsure first reading and an open second one."""
    if first and second and likeness(first.text, second.text) >= ALIKE:
        ranked = sorted((second, first), key=lambda guess: -score(guess.text) - guess.confidence)
        return list(dict.fromkeys(guess.text for guess in ranked))
    return [second.text] if second and second.confidence >= NOISE else []


@dataclass(frozen=True)
class Heard:
    """An `Utterance`: the first decoding, and the means to get a second."""

    speech: Speech
    score: Score
    second_opinion: Callable[[bytes], list[Guess]] | None

    def readings(self) -> Iterator[Transcript]:
        first = self._best(self.speech.guesses)
        if self.second_opinion is None:
            if first and first.confidence >= NOISE:
                yield Transcript(first.text, last=True)
            return
        asked = None
        if first and is_sure(first, self.score):
            certain = not first.primed and first.confidence >= CERTAIN_OPEN
            yield Transcript(first.text, last=certain)
            if certain:
                return
            asked, first = first.text, None
        try:
            second = self._best(self.second_opinion(self.speech.pcm))
        except (EngineError, RuntimeError) as error:
            log.warning("no second opinion: %s", error)
            second = first
        texts = [text for text in reconcile(first, second, self.score) if text != asked]
        for text in texts:
            yield Transcript(text, last=text == texts[-1])

    def _best(self, guesses: Sequence[Guess]) -> Guess | None:
        log.debug("guesses: %s", guesses)
        questions = [replace(g, text=question_in(g.text, self.speech.has_wake_word)) for g in guesses]
        # Without its unknown word, a question would be another question.
        if not questions or not questions[0].text or UNKNOWN in questions[0].text:
            return None
        return choose([guess for guess in questions if guess.text and UNKNOWN not in guess.text], self.score)
