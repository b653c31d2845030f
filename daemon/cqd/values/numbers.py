"""Read a spoken or written number at a token."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from cqd.values import words
from cqd.values.tokens import Number, Tokens
from cqd.values.units import read_unit

LARGEST = 10**100  # beyond this, or this finely divided, digits are not a number that anyone means

_SMALL = (
    {word: number for number, word in enumerate(words.SMALL)}
    | {word: 20 + 10 * index for index, word in enumerate(words.TENS)}
    | {"nought": 0, "naught": 0, "fourty": 40, "ninty": 90}
)
_SCALES = {word: 1000 ** (index + 1) for index, word in enumerate(words.SCALES)} | {
    "dozen": 12, "dozens": 12, "dz": 12, "doz": 12, "hundred": 100, "lakh": 10**5, "lakhs": 10**5,
    "crore": 10**7, "crores": 10**7, "millions": 10**6, "billions": 10**9, "mln": 10**6,
    "bn": 10**9, "bln": 10**9, "tln": 10**12,
}  # fmt: skip
_ORDINALS = {
    words.say_ordinal(number).removeprefix("one "): number
    for number in (*range(20), *range(20, 101, 10), *(1000**power for power in range(1, 7)))
} | {"nineth": 9}
_PLURALS = {f"{word}s": number for word, number in _ORDINALS.items() if number > 2}
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}
_SUFFIXES = {"k": 10**3, "K": 10**3, "M": 10**6, "b": 10**9, "B": 10**9, "T": 10**12}
_MONEY_SUFFIXES = _SUFFIXES | {"m": 10**6}
_VULGAR = frozenset("¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞")
_ENDINGS = frozenset({"st", "nd", "rd", "th"})
_ARTICLES = frozenset({"a", "an"})
_NUMERAL = re.compile(r"(?=\.?[0-9])[0-9,]{0,140}(?:\.[0-9]{1,100})?(?:e[-+]?[0-9]{1,3})?")
ZEROS = frozenset({"oh", "o", "zero", "nought", "naught"})
SIGNS = frozenset({"minus", "negative", "-"})
FIRST_WORDS = frozenset({*_SMALL, *_SCALES, *_ORDINALS, *_PARTS, *_VULGAR, *_ARTICLES, *SIGNS, "point"})


class SmallNumber(NamedTuple):
    end: int
    value: int
    ordinal: bool = False


class _Whole(NamedTuple):
    end: int
    value: int | Fraction
    ordinal: bool = False
    scale: int = 1  # the scale word that it ends with


def read_number(tokens: Tokens, index: int, *, operators: bool = True) -> Number | None:
    """Read the longest cardinal, ordinal, decimal or fraction that starts at this token.

    With `operators` off, a sign, "/", "over" and "times ten to the" are left to the caller, who
    knows their precedence. A mixed number such as "1 1/2" is still read whole.
    """
    word = tokens[index]
    if word not in FIRST_WORDS and not word[-1:].isdigit():
        return None
    # Every provider asks for the number at the same token.
    operators = operators and tokens.operators
    key = (index, operators)
    if key not in tokens.numbers:
        tokens.numbers[key] = _signed(tokens, index, operators)
    return tokens.numbers[key]


def _signed(tokens: Tokens, index: int, operators: bool) -> Number | None:
    signed = operators and tokens[index] in SIGNS
    number = _unsigned(tokens, index + 1 if signed else index)
    if number and operators and not number.ordinal:
        number = _ratio(tokens, number) or _scientific(tokens, number) or number
    if number is None or number.value > LARGEST or number.value.denominator > LARGEST:
        return None
    if signed:
        return None if number.ordinal else Number(number.end, -number.value)
    return number


def read_small(tokens: Tokens, index: int) -> SmallNumber | None:
    """Read plain digits, or words up to ninety-nine."""
    word = tokens[index]
    if word.isascii() and word.isdigit():
        ordinal = tokens[index + 1] in _ENDINGS and tokens.joined(index + 1)
        end = index + 2 if ordinal else index + 1
        return SmallNumber(end, int(word), ordinal) if len(word) <= 100 else None
    if word in _ORDINALS:
        return SmallNumber(index + 1, _ORDINALS[word], True) if _ORDINALS[word] < 100 else None
    if (number := _SMALL.get(word)) is None:
        return None
    if number >= 20:
        following = tokens[index + 1]
        if 0 < (ones := _SMALL.get(following) or _ORDINALS.get(following, 0)) < 10:
            return SmallNumber(index + 2, number + ones, following in _ORDINALS)
    return SmallNumber(index + 1, number)


def read_pair(tokens: Tokens, index: int) -> tuple[int, int] | None:
    """Read two digits as they are said in times and years: "oh five", "forty-five" or "05"."""
    zero = tokens[index] in ZEROS
    small = read_small(tokens, index + 1 if zero else index)
    if small is None or small.ordinal:
        return None
    if tokens[index].isdigit():
        is_pair = len(tokens[index]) == 2
    else:
        is_pair = small.value < 10 if zero else 10 <= small.value < 100
    return (small.end, small.value) if is_pair else None


def read_year(tokens: Tokens, index: int) -> tuple[int, int] | None:
    """Read "1986", "nineteen eighty-six" or "two thousand and six" as (end, year)."""
    century = None if tokens[index].isdigit() else read_small(tokens, index)
    if (
        century
        and not century.ordinal
        and 10 <= century.value <= 21
        and (rest := read_pair(tokens, century.end))
    ):
        return rest[0], century.value * 100 + rest[1]
    whole = _whole(tokens, index)
    if whole and not whole.ordinal and whole.value.denominator == 1 and 1000 <= whole.value < 3000:
        return whole.end, int(whole.value)
    return None


def read_fraction(tokens: Tokens, index: int) -> Number | None:
    """Read a part such as "a half", "three eighths", "¾" or "3/4"."""
    word = tokens[index]
    if word in _VULGAR:
        return Number(index + 1, Fraction(unicodedata.numeric(word)).limit_denominator(10))
    if word in ("half", "quarter"):
        return Number(index + 1, Fraction(1, _PARTS[word]))
    if word in _ARTICLES:
        return _divided(tokens, _Whole(index + 1, 1))
    whole = _whole(tokens, index)
    if whole is None or whole.ordinal:
        return None
    if tokens[whole.end] == "/" and tokens.joined(whole.end):
        return _ratio(tokens, Number(whole.end, Fraction(whole.value)))
    return _divided(tokens, whole)


def _unsigned(tokens: Tokens, index: int) -> Number | None:
    word = tokens[index]
    if word == "point":
        return _scaled(tokens, _decimal(tokens, _Whole(index, 0)))
    whole = _whole(tokens, index)
    if whole is None or (word in _ARTICLES and whole.ordinal):
        return _scaled(tokens, read_fraction(tokens, index))
    if whole.ordinal:
        if word == "one" and whole.end == index + 2 and tokens[whole.end] == "of":
            return Number(whole.end, 1 / Fraction(whole.value))  # one hundredth of a second
        return Number(whole.end, Fraction(whole.value), True)
    return (
        _scaled(tokens, _decimal(tokens, whole) or _divided(tokens, whole))
        or _mixed(tokens, whole)
        or Number(whole.end, Fraction(whole.value))
    )


def _head(tokens: Tokens, index: int, first: bool) -> _Whole | None:
    """Read what stands before any scale word."""
    word, following = tokens[index], tokens[index + 1]
    if small := read_small(tokens, index):
        head = _Whole(*small)
    elif word[-1:].isdigit() and _NUMERAL.fullmatch(word):
        ordinal = following in _ENDINGS and tokens.joined(index + 1) and "." not in word
        head = _Whole(index + 2 if ordinal else index + 1, Fraction(word.replace(",", "")), ordinal)
    elif word in _ARTICLES and (following in _SCALES or _ORDINALS.get(following, 0) >= 100):
        return _Whole(index + 1, 1)
    elif first and (word in _ORDINALS or (word in _SCALES and len(word) > 3 and word[-1] != "s")):
        return _Whole(index, 1)
    else:
        return None
    suffixes = _MONEY_SUFFIXES if tokens[index - 1] in ("$", "£", "€") else _SUFFIXES
    if tokens.joined(head.end) and (scale := suffixes.get(tokens.written(head.end))):
        return _Whole(head.end + 1, head.value * scale)
    return head


def _whole(tokens: Tokens, index: int, below: int = LARGEST) -> _Whole | None:
    """Read a head and its scale words, each under `below`, with what is added after each."""
    whole = _head(tokens, index, first=below == LARGEST)
    largest = 1
    while whole and not whole.ordinal:
        word = tokens[whole.end]
        ordinal = _ORDINALS.get(word, 0) >= 100
        scale = _ORDINALS[word] if ordinal else _SCALES.get(word, 0)
        if not largest < scale < below:
            break
        largest = scale
        whole = _Whole(whole.end + 1, whole.value * scale, ordinal, scale)
        if not ordinal and scale >= 100:
            whole = _with_rest(tokens, whole)
    return whole


def _with_rest(tokens: Tokens, whole: _Whole) -> _Whole:
    start = tokens.skip(whole.end, (",",) if whole.scale > 100 else (), ("and",))
    rest = _whole(tokens, start, whole.scale)
    if rest is None or not 0 < rest.value < whole.scale:
        return whole
    if _SCALES.get(tokens[rest.end]) == whole.scale:  # between one hundred and two hundred
        return whole
    if start > whole.end and not rest.ordinal and rest.value < _denominator(tokens, rest):
        return whole  # one hundred and three quarters
    return rest._replace(value=whole.value + rest.value)


def _denominator(tokens: Tokens, count: _Whole) -> int:
    """Peek at a short denominator, or return 0. Reading a long one would recurse without bound."""
    word = tokens[count.end]
    small = read_small(tokens, count.end + 1 if word == "/" else count.end)
    if small is None:
        return _PARTS.get(word) or _PLURALS.get(word, 0)
    if word == "/" or (small.ordinal and count.value == 1):
        return small.value
    return small.value + _PLURALS[tokens[small.end]] if tokens[small.end] in _PLURALS else 0


def _decimal(tokens: Tokens, whole: _Whole) -> Number | None:
    if tokens[whole.end] not in ("point", "dot"):
        return None
    index, digits = whole.end + 1, ""
    while len(digits) < 100:
        small = SmallNumber(index + 1, 0) if tokens[index] in ZEROS else read_small(tokens, index)
        if small is None or small.ordinal:
            break
        digits += tokens[index] if tokens[index].isdigit() else str(small.value)
        index = small.end
    return Number(index, whole.value + Fraction(f"0.{digits}")) if digits else None


def _divided(tokens: Tokens, count: _Whole) -> Number | None:
    """Read the denominator after a count: the "fifths" of "three fifths"."""
    index = count.end
    word = tokens[index]
    if size := _PARTS.get(word) or _PLURALS.get(word):
        return Number(index + 1, Fraction(count.value, size))
    if word not in _SMALL and word not in _ORDINALS and word not in _SCALES:
        return None
    below = _whole(tokens, index)
    if below is None or not below.value:
        return None
    if below.ordinal:
        # "Two third" is a common slip, but "two first prizes" and "2016 third" are no fractions.
        slip = tokens[index - 1] in _SMALL and count.value < below.value <= 10
        if below.value > 2 and (count.value == 1 or slip):
            return Number(below.end, Fraction(count.value, below.value))
        return None
    end = tokens.skip(below.end, ("and",) if below.scale > 1 else ())
    if last := _PLURALS.get(tokens[end]):
        if last >= 100:  # three one-hundredths
            return Number(end + 1, Fraction(count.value, below.value * last))
        if below.value % 10 == 0:  # three twenty-fifths
            return Number(end + 1, Fraction(count.value, below.value + last))
    return None


def _mixed(tokens: Tokens, whole: _Whole) -> Number | None:
    """Read the fraction after a whole number, and a scale word after that."""
    start = tokens.skip(whole.end, ("and",))
    if start > whole.end and tokens[start] == "a" and tokens[start + 2] == "/":  # 2 and a 1/2
        start += 1
    word = tokens[start]
    if start == whole.end and not (word in _VULGAR or tokens[start + 1] == "/"):
        return None
    part = read_fraction(tokens, start)
    if part is None or part.value >= 1:
        return None
    scaled = _scaled(tokens, part)
    if scaled and scaled.end > part.end and scaled.value < whole.scale:
        return Number(scaled.end, whole.value + scaled.value)  # a billion and a half million
    size = 1 if whole.scale == 100 else whole.scale  # three million and a half
    return _scaled(tokens, Number(part.end, whole.value + part.value * size))


def _scaled(tokens: Tokens, number: Number | None) -> Number | None:
    """Apply the scale words after a decimal or a fraction: "half of a million"."""
    largest = 1
    while number:
        index = tokens.skip(number.end, ("of",), _ARTICLES)
        scale = _SCALES.get(tokens[index], 0)
        if scale <= largest:
            break
        largest = scale
        number = Number(index + 1, number.value * scale)
    return number


def _ratio(tokens: Tokens, top: Number) -> Number | None:
    index = top.end + 1
    if tokens[top.end] == "out" and tokens[index] == "of":
        index += 1
    elif tokens[top.end] not in ("/", "over") and not _is_odds(tokens, top):
        return None
    bottom = _whole(tokens, index)
    if bottom is None or not bottom.value:
        return None
    return Number(bottom.end, top.value / bottom.value)


def _is_odds(tokens: Tokens, top: Number) -> bool:
    """Tell "one in three" from "one in 1999" and "one in three minutes"."""
    bottom = _whole(tokens, top.end + 1) if top.value == 1 and tokens[top.end] == "in" else None
    if bottom is None or bottom.ordinal or 1000 < bottom.value < 3000:
        return False
    return read_unit(tokens, bottom.end) is None


def _scientific(tokens: Tokens, number: Number) -> Number | None:
    index = number.end
    if tokens[index] not in ("\u00d7", "x", "*") or tokens.words[index + 1 : index + 3] != ["10", "^"]:
        return None
    negative = tokens[index + 3] == "-"
    power = read_small(tokens, index + 4 if negative else index + 3)
    if power is None or power.value > 100:
        return None
    return Number(power.end, number.value * Fraction(10) ** (-power.value if negative else power.value))
