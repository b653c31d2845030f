"""WordNet ends in 2006. What has changed since is corrected, and what may have is said with that date."""

import functools
import re
from pathlib import Path

from .wordnet import Sense, Topic

# Countries that have gone, or have given up the money that WordNet knows. Model-compiled.
_OLD_MONEY = re.compile(
    r"^(?:the )?((?:basic unit of money|monetary unit) [io]n (?:Bulgaria|Croatia|Cyprus|Ecuador|El Salvador"
    r"|Estonia|Latvia|Lithuania|Malta|Slovakia|Slovenia|Yugoslavia|Zaire|Zimbabwe))"
)
# "(born in 1925)", "(born in Prague in 1937)" and "(1926-)".
_OPEN_LIFE = re.compile(r"\(born [^()]*\d{4}\)|\d{4}-\)")
# "(1571-1630)", "(circa 287-212 BC)", "(died in 1035)" and "(fifth century BC)".
_CLOSED_LIFE = re.compile(r"\([^()]*(?:\d\??-[^()]*\d|died|century|BC)[^()]*\)")
_ENDED_STATE = re.compile(r"\breunified with\b|\bdestroyed by\b")
_RECORD = re.compile(
    r"\b(?:tallest|largest|biggest|longest|busiest|leading|richest|poorest|newest)\b(?! city)"
)
_PRESENT = re.compile(
    r"\b(?:now|today|currently|presently|recently|still|since \d{4}|most populous|so far|to date"
    r"|most distant|largest known|terrorist)\b"
)


def corrected(sense: Sense) -> str:
    """The gloss, without what is known to have become false."""
    for word, start, gloss in _corrections():
        if word == sense.words[0] and sense.gloss.startswith(start):
            return gloss
    gloss = _OLD_MONEY.sub(r"formerly the \1", sense.gloss)
    if sense.topic == Topic.LOCATION:
        gloss = gloss.replace(" in the Netherlands Antilles", " in the Dutch Caribbean")
    if sense.topic == Topic.PERSON:
        gloss = re.sub(r"\bsince (?=\d{4})", "from ", gloss)
    return gloss


def is_past(sense: Sense) -> bool:
    """Whether WordNet knows that the person has died, or that the state, building or money has gone."""
    gloss = corrected(sense)
    if not sense.is_name:
        return sense.part == "n" and gloss.startswith("formerly the ")
    ended = _CLOSED_LIFE if sense.topic == Topic.PERSON else _ENDED_STATE
    return bool(ended.search(gloss)) and not _OPEN_LIFE.search(gloss)


def may_have_changed(sense: Sense, said: str) -> bool:
    """Whether what is `said` of the sense tells how things stood: a living person, a record, "now"."""
    if sense.topic == Topic.PERSON:
        return sense.is_name and bool(_OPEN_LIFE.search(corrected(sense)))
    is_named = sense.is_name or not sense.words[0].islower()
    if not is_named or corrected(sense) != sense.gloss:
        return False
    # The longest river stays so, and the longest bridge does not.
    if sense.topic in (Topic.ARTIFACT, Topic.GROUP, Topic.LOCATION) and _RECORD.search(said):
        return True
    return bool(_PRESENT.search(said))


@functools.cache
def _corrections() -> list[list[str]]:
    lines = Path(__file__).with_name("corrections.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]
