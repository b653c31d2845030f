"""Mending what people do to a sentence as they speak it: stammers and self-corrections."""

from collections.abc import Iterator

from cqd.grammar.words import PREPOSITIONS, Word, Words
from cqd.text.word_order import QUESTION_WORDS
from cqd.values.numbers import FIRST_WORDS

_LONGEST_STAMMER = 6
_NOT_NUMBERS = frozenset({"a", "an", "minus", "-"})


def is_number(word: Word) -> bool:
    return word.plain[-1].isdigit() or (word.plain in FIRST_WORDS and word.plain not in _NOT_NUMBERS)


def without_stammers(words: Words) -> Words:
    """Say repeated words once: "how many, how many grams". But "two plus two plus two" is meant."""
    plain = [word.plain for word in words]
    for length in range(_LONGEST_STAMMER, 0, -1):
        for start in range(len(words) - 2 * length + 1):
            middle = start + length
            repeated = plain[start:middle] == plain[middle : middle + length]
            if repeated and not any(map(is_number, words[start:middle])):
                return without_stammers(words[:middle] + words[middle + length :])
    return words


def corrected(slip: Words, meant: Words) -> Iterator[Words]:
    """The sentences that `slip` may have been meant as, by the words alone, the likeliest first."""
    if meant[0].plain in QUESTION_WORDS:
        yield meant
        return
    # People go back to a word that they have said: "in Paris, I mean in London".
    for at in reversed(range(len(slip))):
        if slip[at].plain == meant[0].plain:
            yield slip[:at] + meant
            return
    if is_number(meant[0]) and any(map(is_number, slip)):
        yield from _with_number(slip, meant)
        return
    # A name runs from the last preposition: "the capital of | the United Kingdom, I mean Italy".
    names = [length for length in range(1, min(len(slip), 5)) if slip[-length - 1].plain in PREPOSITIONS]
    for length in dict.fromkeys((*names[:1], min(len(meant), 3), 1, 2)):
        if length < len(slip) - 1:
            yield slip[:-length] + meant


def _with_number(slip: Words, meant: Words) -> Iterator[Words]:
    """Put `meant` in place of the last number, which may have several words."""
    end = max(at for at, word in enumerate(slip) if is_number(word)) + 1
    start = end - 1
    while start > 0 and is_number(slip[start - 1]):
        start -= 1
    if all(map(is_number, meant)):
        yield slip[:start] + meant + slip[end:]
    else:
        yield slip[:start] + meant
