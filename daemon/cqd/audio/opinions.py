"""Decides which transcripts are worth asking, and when to take a second opinion."""

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from cqd.audio.capture import Speech
from cqd.audio.engines.base import EngineError, Guess
from cqd.audio.events import Transcript
from cqd.audio.text import UNKNOWN, likeness, question_in

log = logging.getLogger(__name__)

Score = Callable[[str], float]

# A reading is asked with no second opinion from the first confidence. From the second, it must
# also read like a known question.
SURE_PRIMED, SURE_OPEN = (0.7, 0.5), (0.78, 0.6)
KNOWN = 0.6
# From this, another decode would add nothing to an open engine's.
CERTAIN_OPEN = 0.9
# An unsure reading is still asked from this confidence, unless the second opinion contradicts it.
LIKELY = 0.45
# Below this, a reading that nothing confirms is taken for noise.
NOISE = 0.2
# An alternative must sound this like the best reading. From the second, two decodings agree.
ALIKE, CONFIRMED = 0.75, 0.88
# The odds of a reading grow by this power of e when it reads like a known question.
KNOWN_GAIN = 2.0
# An alternative is worth asking when its odds are this share of the best one's.
RIVAL = 0.12
MOST_RIVALS = 3


def ranked(guesses: Sequence[Guess], score: Score) -> list[Guess]:
    """Return the alternatives that are worth asking, as the parser and the engine together rank them."""
    close = [
        guess
        for guess in guesses
        if guess.confidence >= RIVAL * math.exp(-KNOWN_GAIN) * guesses[0].confidence
    ]
    if len(close) < 2:
        return close
    odds = {guess: guess.confidence * math.exp(KNOWN_GAIN * score(guess.text)) for guess in close}
    best, *others = sorted(odds, key=lambda guess: -odds[guess])
    rivals = [
        guess
        for guess in others
        if odds[guess] >= RIVAL * odds[best] and likeness(guess.text, best.text) >= ALIKE
    ]
    return [best, *rivals][:MOST_RIVALS]


def is_sure(guess: Guess, score: Score) -> bool:
    alone, if_known = SURE_PRIMED if guess.primed else SURE_OPEN
    return guess.confidence >= alone or (guess.confidence >= if_known and score(guess.text) >= KNOWN)


def _is_certain(guess: Guess, score: Score) -> bool:
    # A known question that finds no answer has more likely a misheard name in it.
    return not guess.primed and guess.confidence >= CERTAIN_OPEN and score(guess.text) < KNOWN


def reconcile(first: Sequence[Guess], second: Sequence[Guess]) -> list[Guess]:
    """Return what to ask, in order, given an unsure first decoding and an open second one."""
    least = NOISE if second and second[0].weighed else LIKELY
    believed = list(second) if any(guess.confidence >= least for guess in second) else []
    if not first:
        return believed
    if believed and believed[0].weighed:
        return believed
    if second and likeness(first[0].text, second[0].text) >= CONFIRMED:
        return [*first, *believed]
    contradicted = believed and believed[0].confidence > first[0].confidence
    return [*first, *believed] if first[0].confidence >= LIKELY and not contradicted else believed


@dataclass(frozen=True)
class Heard:
    """An `Utterance`: the first decoding, and the means to get a second."""

    speech: Speech
    score: Score
    second_opinion: Callable[[bytes], list[Guess]] | None

    def readings(self) -> Iterator[Transcript]:
        first = self._worth_asking(self.speech.guesses)
        sure = bool(first) and is_sure(first[0], self.score)
        certain = sure and _is_certain(first[0], self.score)
        if self.second_opinion is None or certain:
            yield from _transcripts(
                first if first and first[0].confidence >= (LIKELY if first[0].primed else NOISE) else []
            )
            return
        asked = [guess.text for guess in first] if sure else []
        yield from (Transcript(text, last=False) for text in asked)
        try:
            second = self._worth_asking(self.second_opinion(self.speech.pcm))
        except (EngineError, RuntimeError) as error:
            log.warning("no second opinion: %s", error)
            second = []
        yield from _transcripts(
            [guess for guess in reconcile([] if sure else first, second) if guess.text not in asked]
        )

    def _worth_asking(self, guesses: Sequence[Guess]) -> list[Guess]:
        log.debug("guesses: %s", guesses)
        questions = [replace(g, text=question_in(g.text, self.speech.has_wake_word)) for g in guesses]
        # Without its unknown word, a question would be another question.
        if not questions or not questions[0].text or UNKNOWN in questions[0].text:
            return []
        return ranked([guess for guess in questions if guess.text and UNKNOWN not in guess.text], self.score)


def _transcripts(guesses: Sequence[Guess]) -> Iterator[Transcript]:
    texts = list(dict.fromkeys(guess.text for guess in guesses))
    return (Transcript(text, last=text == texts[-1]) for text in texts)
