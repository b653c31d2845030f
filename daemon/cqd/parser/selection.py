"""Choose one intent from the classifier's ranking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cqd.parser.examples import UNKNOWN

WORTH_LISTING = 0.1


@dataclass(frozen=True, slots=True)
class Choice:
    intent: str
    probability: float
    others: dict[str, float]


def select(
    ranking: Sequence[tuple[str, float]],
    threshold: float,
    allowed: Callable[[str], bool],
    subset: Mapping[str, float],
) -> Choice:
    """Take the best allowed intent of `ranking` (best first), or unknown if under `threshold`.

    A non-empty `subset` maps the only eligible intents to modifiers of their probabilities;
    `allowed` and `threshold` then play no part.
    """
    eligible = [pair for pair in ranking if (pair[0] in subset if subset else allowed(pair[0]))]
    if not eligible:
        return Choice(UNKNOWN, 1.0, {})
    intent, probability = eligible[0]
    if subset:
        intent, probability = max(eligible, key=lambda pair: pair[1] + subset[pair[0]])
    others = {name: p for name, p in eligible if p >= WORTH_LISTING and name != UNKNOWN}
    if not subset and probability < threshold:
        rejected = {} if intent == UNKNOWN else {intent: probability}
        return Choice(UNKNOWN, 1.0, rejected | others)
    others.pop(intent, None)
    return Choice(intent, probability, others)
