"""What a skill's match is worth, and which of several wins."""

import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cqd.conversation.speech import tidy
from cqd.hosting.importing import Nonsense
from cqd.skill import CQSMatchLevel, CQSVisualMatchLevel
from cqd.skill.answer import Action


@dataclass(frozen=True)
class Bid:
    """`coverage` is the share of the question's words that the skill says it matched."""

    skill: str
    level: CQSMatchLevel
    visual: bool
    coverage: float
    answer: str
    data: Any = None


def read_bid(skill: str, question: str, returned: object) -> Bid | None:
    """Check what CQS_match_query_phrase returned. Anything false declines."""
    if not returned:
        return None
    if not isinstance(returned, tuple | list) or len(returned) not in (3, 4):
        raise Nonsense(f"returned {reprlib.repr(returned)}, not None or (match, level, answer[, data])")
    match, level, answer, *rest = returned
    if not isinstance(match, str):
        raise Nonsense(f"returned the match {reprlib.repr(match)}, which is not text")
    if not isinstance(level, int) or isinstance(level, bool) or level not in tuple(CQSMatchLevel):
        raise Nonsense(f"returned the level {reprlib.repr(level)}, which is not a CQSMatchLevel")
    # An action has nothing to say until it has been carried out.
    is_action = bool(rest) and isinstance(rest[0], Action)
    if not isinstance(answer, str) or not (answer.strip() or is_action):
        raise Nonsense(f"returned the answer {reprlib.repr(answer)}, which is nothing to say")
    asked = _words(question)
    return Bid(
        skill,
        CQSMatchLevel(level),
        visual=isinstance(level, CQSVisualMatchLevel),
        coverage=(asked & _words(match)).total() / max(asked.total(), 1),
        answer=tidy(answer),
        data=rest[0] if rest else None,
    )


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.casefold()))


def rank(bids: Sequence[Bid], display: bool) -> list[Bid]:
    """Best first. Equal bids keep the order given, so pass them in an order that never changes."""
    return sorted(bids, key=lambda bid: (bid.level, not (display and bid.visual), -bid.coverage))


def why_first(ranked: Sequence[Bid], display: bool) -> str:
    """Say what put the first of `ranked` ahead of the second."""
    best = ranked[0]
    if len(ranked) == 1:
        return "it was the only bid"
    rival = ranked[1]
    if best.level != rival.level:
        return f"{best.level.name} beats {rival.skill}'s {rival.level.name}"
    if display and best.visual != rival.visual:
        return f"it has the level of {rival.skill}, and something to show"
    if best.coverage != rival.coverage:
        return f"it matched {best.coverage:.0%} of the question, and {rival.skill} {rival.coverage:.0%}"
    return f"it tied with {rival.skill}, and comes first in the order of skills"
