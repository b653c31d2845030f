"""The notes that were told aloud: which words can be one, and which of them a request means."""

import re
from collections.abc import Sequence

from . import words
from .gist import gist_of, singular

_FEWEST_WORDS = 3


def as_note(said: str) -> str | None:
    """The words as a sentence, if they state something that can be asked for later."""
    plain = _plain(said)
    if len(plain) < _FEWEST_WORDS or gist_of(said).asking or plain[0] in words.NO_SUBJECT:
        return None
    has_verb = any(_is_verb(word) for word in plain[1:])
    # "Locker code 4471" needs no verb.
    if not (has_verb or plain[0] in ("i", "we") or re.search(r"\d", said)):
        return None
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", said).split())
    return f"{text[0].upper()}{text[1:]}."


def is_among(said: str, phrase: str) -> bool:
    return set(_plain(said)) <= set(_plain(phrase))


def outdated_by(note: str, told: Sequence[str]) -> list[str]:
    """The notes that give the same thing's place or code. "Jack is six" does not outdate "Jack is tall"."""
    point = _point(note)
    return [old for old in told if _plain(old) == _plain(note) or (point and _point(old) == point)]


def about(topic: str, told: Sequence[str]) -> list[str]:
    """The notes that have every meaningful word of the topic; or the very one that it is."""
    wanted = _meaning(topic) - words.COPULAS
    fitting = [note for note in told if wanted and wanted <= _meaning(note)]
    return [note for note in fitting if _meaning(note) == wanted] or fitting


def _point(note: str) -> tuple[str, ...]:
    """What a note settles, where there can be only one answer: ("passport", "where"). Else nothing."""
    said = [word for word in gist_of(note).words if word.text not in words.PLACING]
    texts = [singular(word.text) for word in said]
    for at, word in enumerate(said[:-1]):
        rest = set(texts[at + 1 :])
        # "Jack is in year five" and "Jack is in the choir" can both be true.
        is_thing = word.is_common or word.is_modifier or said[0].before in words.DETERMINERS
        if word.after in words.COPULAS and texts[at] in words.LOOKED_UP - {"key"}:
            return (*texts[: at + 1], "what")
        if texts[at + 1] in words.PLACES and (is_thing or word.text == "parked"):
            return () if rest & words.TIMES else (*texts[: at + 1], "where")
        if word.after in words.COPULAS:
            break
    return ()


def _meaning(text: str) -> set[str]:
    return {singular(word.text) for word in gist_of(text).words} - words.PLACING


def _is_verb(word: str) -> bool:
    if word in words.VERBS or word in words.MORE_VERBS:
        return True
    return len(word) > 4 and word.endswith("ed")


def _plain(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
