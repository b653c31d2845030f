"""Find labelled spans with a conditional random field.

It tends to miss a name that holds a word of the intent's own wording: with "will you" among the openings,
"how old is Will Smith" has no entity.
"""

import threading
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pycrfsuite

from cqd.parser.tokens import Token, kind_of

OUTSIDE = "O"
MAX_PHRASE = 8


class Tagged(NamedTuple):
    start: int
    end: int
    label: str
    probability: float


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Where the training sentences had each word, and which phrases were whole entities.

    Labels appear as their numbers, in text, and OUTSIDE stands for no label.
    """

    words: Mapping[str, Sequence[str]]
    phrases: Mapping[str, Sequence[str]]

    def phrase_marks(self, words: Sequence[str]) -> list[list[str]]:
        """For each word, its place in the known phrases that cover it."""
        marks: list[list[str]] = [[] for _ in words]
        reach: dict[str, int] = {}
        # No phrase reaches past a word that was never in an entity. OUTSIDE sorts last.
        stops = [i for i, word in enumerate(words) if self.words.get(word, OUTSIDE)[0] == OUTSIDE]
        stops.append(len(words))
        for first in range(len(words)):
            for last in reversed(range(first, min(first + MAX_PHRASE, stops[bisect_left(stops, first)]))):
                for label in self.phrases.get(" ".join(words[first : last + 1]), ()):
                    if reach.get(label, -1) < last:
                        reach[label] = last
                        for index, tag in enumerate(tags_for(label, last - first + 1), first):
                            marks[index].append(tag)
        return marks


def tags_for(label: str, length: int) -> list[str]:
    """Tags of one entity: Unit for a single word, else Begin, Inside and Last."""
    if length == 1:
        return [f"U{label}"]
    return [f"B{label}", *[f"I{label}"] * (length - 2), f"L{label}"]


def describe(tokens: Sequence[Token], lexicon: Lexicon) -> list[list[str]]:
    """The features of each token."""
    words = [token.word for token in tokens]
    marks = lexicon.phrase_marks(words)
    # Capitals say something only in a sentence that has some after its first word.
    cased = any(token.shape != "x" for token in tokens[1:])
    w = ["<", "<", *(kind_of(x) or (x if x in lexicon.words else "?") for x in words), ">", ">"]
    seen = ["<", *("|".join(lexicon.words.get(word, "?")) for word in words), ">"]
    shapes = ["<", "^", *(token.shape for token in tokens[1:]), ">"]
    rows = []
    for i, (word, token) in enumerate(zip(words, tokens, strict=True)):
        far_left, left, this, right, far_right = w[i : i + 5]
        row = [
            "bias",
            f"w={word}",
            f"k={this}",
            f"-1={left}",
            f"+1={right}",
            f"-2={far_left}",
            f"+2={far_right}",
            f"-2-1={far_left} {left}",
            f"-1w={left} {this}",
            f"w+1={this} {right}",
            f"+1+2={right} {far_right}",
            f"p3={word[:3]}",
            f"s2={word[-2:]}",
            f"s3={word[-3:]}",
            f"seen={seen[i + 1]}",
            f"seen-1={seen[i]}",
            f"seen+1={seen[i + 2]}",
        ]
        row += [f"in={label}" for label in lexicon.words.get(word, ())]
        row += [f"phrase={tag}" for tag in marks[i]]
        if cased:
            before, shape, after = shapes[i : i + 3]
            row += [f"c={shape}", f"c-1={before}{shape}", f"c+1={shape}{after}"]
        if token.mark and i + 1 < len(tokens):
            row.append(f"mark={token.mark}")
        if i and tokens[i - 1].mark:
            row.append(f"mark-1={tokens[i - 1].mark}")
        rows.append(row)
    return rows


class Tagger:
    """One trained field. Thread-safe. `model` must be intact: crfsuite checks nothing."""

    def __init__(self, model: bytes, labels: Sequence[str], lexicon: Lexicon) -> None:
        self._model = model  # crfsuite reads from this buffer without owning it.
        self._labels = labels
        self._lexicon = lexicon
        self._lock = threading.Lock()
        self._field = pycrfsuite.Tagger()
        self._field.open_inmemory(model)

    def tag(self, tokens: Sequence[Token]) -> list[Tagged]:
        """The spans, each with the probability of its least certain word."""
        if not tokens:
            return []
        rows = describe(tokens, self._lexicon)
        with self._lock:
            tags = self._field.tag(rows)
            return [
                Tagged(
                    tokens[run[0]].start,
                    tokens[run[-1]].end,
                    self._labels[int(tags[run[0]][1:])],
                    min(1.0, *(self._field.marginal(tags[i], i) for i in run)),
                )
                for run in _runs(tags)
            ]


def _runs(tags: Sequence[str]) -> Iterator[range]:
    first = 0
    for i, (tag, following) in enumerate(zip(tags, [*tags[1:], OUTSIDE], strict=True)):
        if tag[0] in "BI" and following[0] in "IL" and tag[1:] == following[1:]:
            continue
        if tag != OUTSIDE:
            yield range(first, i + 1)
        first = i + 1
