"""Reading the user's reply to a yes-or-no question, or to a choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from cqd.skill.answer import Meaning
from cqd.skill.resources import Resources, fold
from cqd.values import detect

_FILLERS = frozenset({"the", "a", "an", "my", "of", "them", "for", "please", "um", "uh"})
_NEGATIONS = frozenset({"not", "t", "except", "neither", "keep"})  # fold() writes "don't" as "don t"


@dataclass(frozen=True)
class Reply:
    """The user's words to a skill that waits. `meanings` are of the intents that it waits for.

    `is_request` says that they could stand as a request of their own, and `firm` that they were
    heard surely enough to act on.
    """

    text: str
    meanings: Sequence[Meaning] = ()
    cancels: bool = False
    is_request: bool = False
    firm: bool = True


def yes_or_no(text: str | None, resources: Resources) -> str | None:
    """None for words that are neither, or both."""
    yes, no = (resources.voc_match(text, word) for word in ("yes", "no"))
    words = f" {fold(text or '')} "
    if yes and " not " in words:
        yes, no = False, True
    # "Not sure" and "I don't know" each hold a word of the vocabulary, and settle nothing.
    if yes == no or " not sure " in words or "t know " in words:
        return None
    return "yes" if yes else "no"


def choice(text: str, options: Sequence[str], now: datetime) -> str | None:
    """The one option that the text names, by its words or by its place. None if two fit as well."""
    text = fold(text).removesuffix(" please").removesuffix(" one")
    said = _words(text, now)
    named = {option: _words(fold(option), now) for option in options}
    for option, words in named.items():
        if words == said:
            return option
    if len(said) == 1 and (placed := _by_place(text, options, now)):
        return placed
    if said & _NEGATIONS:
        return None
    common = set.intersection(*named.values())
    # "The 30 minute timer" shares two words with "the 10 minute timer", and is not it.
    numbers = {word for word in said if word.isdigit()}
    scores = {option: len((words - common) & said) for option, words in named.items() if numbers <= words}
    best = [option for option, score in scores.items() if score and score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _by_place(text: str, options: Sequence[str], now: datetime) -> str | None:
    if text.endswith("last"):
        return options[-1]
    places = [value.value for value in detect(text, now, ["ordinal"])]
    return next((option for place, option in enumerate(options, 1) if place in places), None)


def _words(folded: str, now: datetime) -> set[str]:
    """Spelt so that "ten minutes" is "10 minute"."""
    for value in reversed(detect(folded, now, ["number"])):
        folded = f"{folded[: value.start]}{value.value}{folded[value.end :]}"
    words = ("all" if word == "both" else word for word in folded.split() if word not in _FILLERS)
    return {word.removesuffix("s") for word in words}
