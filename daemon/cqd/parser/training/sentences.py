"""Examples as tokens, and altered copies that stand in for what they lack."""

import random
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cqd.parser.examples import Span, type_of
from cqd.parser.tokens import MAX_TOKENS, Token, kind_of, within
from cqd.values import TYPES

_LINKS = ("of", "of", "of", "the", "the", "and", "in", "a")
_ENDINGS = ("", "", "", "s", "er", "on", "ing", "a", "y", "e", "ed", "an", "al")


class Stretch(NamedTuple):
    """An entity, or with the label "" a stretch between entities."""

    label: str
    tokens: tuple[Token, ...]


Sentence = tuple[Stretch, ...]


def cut(tokens: Sequence[Token], spans: Sequence[Span]) -> Sentence:
    """Cut tokens at the spans. Offsets are dropped, so that equal wordings compare equal."""
    tokens = tokens[:MAX_TOKENS]
    bare = tuple(Token(token.word, 0, 0, token.shape, token.mark) for token in tokens)
    pieces = []
    done = 0
    for span in sorted(spans, key=lambda span: span.start):
        part = within(tokens, span.start, span.end)
        start = max(part.start, done)
        if start < part.stop:
            pieces += [Stretch("", bare[done:start]), Stretch(span.label, bare[start : part.stop])]
            done = part.stop
    pieces.append(Stretch("", bare[done:]))
    return tuple(piece for piece in pieces if piece.tokens)


def words_of(sentence: Sentence) -> tuple[str, ...]:
    return tuple(token.word for piece in sentence for token in piece.tokens)


def wording_of(sentence: Sentence) -> Iterator[str]:
    """The words outside entities."""
    return (token.word for piece in sentence if not piece.label for token in piece.tokens)


def has_open_slot(sentence: Sentence) -> bool:
    return any(piece.label and type_of(piece.label) not in TYPES for piece in sentence)


def lower_case(sentence: Sentence) -> Sentence:
    """The sentence as a recogniser would write it."""
    return tuple(
        Stretch(label, tuple(Token(token.word, 0, 0, "x") for token in tokens)) for label, tokens in sentence
    )


def with_new_slots(sentence: Sentence, rng: random.Random) -> Sentence:
    """Fill some slots with made-up words: a grammar lists few of the names that people ask for."""
    named = [i for i, (label, _) in enumerate(sentence) if label and type_of(label) not in TYPES]
    surely = rng.choice(named) if named else None
    pieces = []
    for index, (label, tokens) in enumerate(sentence):
        if index in named and (index == surely or rng.random() < 0.25):
            tokens = _new_name(tokens, rng)
        elif label:
            tokens = tuple(_new_number(token, rng) for token in tokens)
        pieces.append(Stretch(label, tokens))
    return tuple(pieces)


def with_new_wording(sentence: Sentence, rng: random.Random) -> Sentence:
    """Add, drop or replace a word outside the entities: not every strange word is a name."""
    stretches = [index for index, piece in enumerate(sentence) if not piece.label]
    if not stretches:
        return sentence
    index = rng.choice(stretches)
    tokens = list(sentence[index].tokens)
    # A strange word right beside an entity is better taken as a part of it.
    low, high = int(index > 0), len(tokens) - int(index < len(sentence) - 1)
    if low <= high:
        at = rng.randint(low, high)
        removed = int(at < high and len(tokens) > 1 and rng.random() < 0.6)
        tokens[at : at + removed] = [_made_up(rng) for _ in range(rng.randint(1 - removed, 2))]
    return (*sentence[:index], Stretch("", tuple(tokens)), *sentence[index + 1 :])


def nonsense(rng: random.Random) -> tuple[str, ...]:
    """A few made-up words."""
    return tuple(_made_up(rng).word for _ in range(rng.randint(1, 6)))


def _new_name(old: tuple[Token, ...], rng: random.Random) -> tuple[Token, ...]:
    length = len(old) if rng.random() < 0.5 else rng.choice((1, 1, 2, 2, 3, 3, 4))
    tokens = [_made_up(rng, old[-1].shape) for _ in range(length)]
    if length > 2 and rng.random() < 0.6:
        tokens[rng.randrange(1, length - 1)] = Token(rng.choice(_LINKS), 0, 0, "x")
    elif length > 1 and rng.random() < 0.3:
        end = rng.choice((0, -1))
        tokens[end] = old[end]
    return tuple(tokens)


def _new_number(token: Token, rng: random.Random) -> Token:
    if kind_of(token.word) == "<number>" and rng.random() < 0.5:
        return token._replace(word=str(rng.randrange(10 ** rng.randint(1, 4))))
    return token


def _made_up(rng: random.Random, shape: str = "x") -> Token:
    stem = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 6)))
    return Token(stem + rng.choice(_ENDINGS), 0, 0, shape)
