"""Believing the parser, or the user's validated sentence, where no grammar matches.

The parser is believed only when it is sure enough of the intent, every entity fits one of its slots, and
every other word is one of the intent's own or is spare.
"""

from collections.abc import Collection

from cqd.grammar.matcher import Matcher
from cqd.grammar.sentence import Mark, Sentence
from cqd.grammar.words import Words
from cqd.parser import Entity


def offsets(words: Words) -> list[int]:
    """Where each word starts in `as_said(words)`."""
    starts, length = [], -len(words[0].gap)
    for word in words:
        starts.append(length + len(word.gap))
        length += len(word.gap) + len(word.said)
    return starts


def marks_of(
    intent: str,
    entities: Collection[Entity],
    sentence: Sentence,
    starts: list[int],
    matcher: Matcher,
    free: Collection[str],
) -> tuple[Mark, ...] | None:
    """The entities as the intent's slots; None if one does not fit. `starts` has each word's offset."""
    marks = []
    for entity in entities:
        inside = [at for at, start in enumerate(starts) if entity.start <= start < entity.end]
        if not inside:
            return None
        start, end = inside[0], inside[-1] + 1
        mark = matcher.slot(intent, entity.label, sentence, (start, end), free)
        if mark is None and entity.type in sentence.setting.dictionaries and entity.value is not None:
            # The parser forgives a slip in a dictionary's name, if no other name comes near.
            mark = Mark(entity.label, start, end, entity.value)
        if mark is None:
            return None
        marks.append(mark)
    return tuple(marks)
