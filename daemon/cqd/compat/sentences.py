"""Matching a question against the example sentences of an .intent file.

The sentences share a tree of words, which a question walks once, so the time is linear in its length.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from cqd.compat.wording import PlainWord, PlainWording, alternatives, plain_words
from cqd.errors import InputError
from cqd.grammar.words import ARTICLES
from cqd.skill.host import COMMON_QUERY_PRIORITY
from cqd.skill.resources import expanded_lines
from cqd.text.word_order import QUESTION_WORDS

_SENTENCE_LIMIT = 100_000
_WORD_LIMIT = 100
_HOLE = re.compile(r"\{+([^{}]*)\}+|(?<!\S):0(?!\S)")
# Keys in the tree that no word can equal.
_SLOT, _ANY_WORD = "{}", ":any"
# Words of a skill's sentence that a loose match may lack.
_OPTIONAL = ARTICLES | {"just", "now", "exactly", "actually", "really", "again", "please"}
_SMALL = (
    "whose whom is are was were be do does did can could will would has have many much tell know me you "
    "i it that this there s 's of in into to on for at about and or"
)
# A sentence of only these and slots says nothing of its topic.
_EMPTY_WORDS = _OPTIONAL | QUESTION_WORDS | set(_SMALL.split())

Entities = Mapping[str, frozenset[tuple[str, ...]]]


class Tier(Enum):
    """Where in the chain of fallbacks a match is acted on."""

    ASLEEP = -4
    CONVERSE = -3
    SENTENCE = -2
    KEYWORDS = -1
    CATCH_ALL = COMMON_QUERY_PRIORITY
    LOOSE = 89.5


@dataclass(frozen=True)
class IntentMatch:
    """`score` is about the number of the question's words that the intent itself names."""

    tier: Tier
    score: float
    data: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Sentence:
    slots: tuple[str, ...]
    length: int
    has_topic: bool
    has_wildcard: bool


@dataclass(eq=False, slots=True)
class _Node:
    is_slot: bool = False
    children: dict[str, "_Node"] = field(default_factory=dict)
    ends: tuple[_Sentence, ...] = ()


# The nodes that a question has reached, each with the positions at which its slots start and end.
_Reached = dict[_Node, tuple[int, ...]]


class Sentences:
    def __init__(self, path: Path) -> None:
        self.slots: set[str] = set()
        self.words: set[str] = set()
        self._root = _Node()
        count = 0
        for number, sentences in expanded_lines(path, alternatives):
            if (count := count + len(sentences)) > _SENTENCE_LIMIT:
                raise InputError(f"the file stands for more than {_SENTENCE_LIMIT:,} sentences", path, number)
            for sentence in sentences:
                self._add(sentence)

    def match(
        self, wordings: Iterable[PlainWording], entities: Entities, loose: bool = False
    ) -> IntentMatch | None:
        """The best reading of a whole wording as one of the sentences."""
        matches = [found for wording in wordings for found in self._matches(wording, entities, loose)]
        return min(matches, key=lambda match: (match.tier.value, -match.score), default=None)

    def _add(self, sentence: str) -> None:
        keys: list[str] = []
        slots = []
        for index, part in enumerate(_HOLE.split(sentence)):
            if index % 2 == 0:
                keys += plain_words(part)
            elif part is None:
                keys.append(_ANY_WORD)
            else:
                keys.append(_SLOT)
                slots.append(part.partition(":")[0].strip())
        node = self._root
        for key in keys:
            if key not in node.children:
                node.children[key] = _Node(key == _SLOT)
            node = node.children[key]
        words = [key for key in keys if key not in (_SLOT, _ANY_WORD)]
        end = _Sentence(tuple(slots), len(words), not _EMPTY_WORDS.issuperset(words), _ANY_WORD in keys)
        if keys and end not in node.ends:
            node.ends += (end,)
        self.slots.update(slots)
        self.words.update(words)

    def _matches(self, wording: PlainWording, entities: Entities, loose: bool) -> Iterator[IntentMatch]:
        plain = [word.plain for word in wording.words]
        if len(plain) > _WORD_LIMIT:
            return
        for node, marks in _walk(self._root, wording.words, loose).items():
            if node.is_slot:
                marks += (len(plain),)
            for end in node.ends:
                spans = list(zip(end.slots, marks[::2], marks[1::2], strict=True))
                listed = sum(
                    tuple(plain[start:stop]) in entities.get(slot, ()) for slot, start, stop in spans
                )
                catch_all = not end.has_topic and (end.has_wildcard or listed < len(spans))
                if loose and not end.has_topic:
                    continue
                tier = Tier.CATCH_ALL if catch_all else Tier.SENTENCE
                data = {slot: wording.span(start, stop) for slot, start, stop in spans}
                score = 1 + end.length + listed / 2 - len(spans) / 100
                # What was meant beats the slip before it, however many words that names.
                if wording.corrected:
                    score += _WORD_LIMIT
                yield IntentMatch(Tier.LOOSE if loose else tier, score, data)


def _walk(root: _Node, words: Sequence[PlainWord], loose: bool) -> _Reached:
    reached: _Reached = {root: ()}
    for position, (word, _, _, spare) in enumerate(words):
        # An article here stands for the sentence's own, and so stays out of a slot after that.
        if loose and word not in ARTICLES:
            _skip_optional(reached, position)
        keys = (
            (word, _ANY_WORD, _SLOT) if word.isalpha() else (word, re.sub(r"\d", "#", word), _ANY_WORD, _SLOT)
        )
        before, reached = reached, {}
        for node, marks in before.items():
            if node.is_slot or spare:
                _reach(reached, node, marks)
            if node.is_slot:
                marks += (position,)
            for key in keys:
                if child := node.children.get(key):
                    _reach(reached, child, (*marks, position) if child.is_slot else marks)
        if not reached:
            break
    if loose:
        _skip_optional(reached, len(words))
    return reached


def _reach(reached: _Reached, node: _Node, marks: tuple[int, ...]) -> None:
    # Of two ways to one node, keep the one whose earlier slots are shorter.
    reached[node] = min(marks, reached.get(node, marks))


def _skip_optional(reached: _Reached, position: int) -> None:
    nodes = list(reached)
    for node in nodes:
        for key in node.children.keys() & _OPTIONAL:
            _reach(reached, node.children[key], reached[node] + ((position,) if node.is_slot else ()))
            nodes.append(node.children[key])
