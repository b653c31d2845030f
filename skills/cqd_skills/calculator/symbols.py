"""Turn a question into numbers, operator names and leftover words."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from cqd.values.numbers import read_number, read_pair, read_small, read_year
from cqd.values.tokens import Number, Phrases, Tokens
from cqd_skills._shared.rounding import figure
from cqd_skills._shared.small_talk import SMALL_TALK, Vocabulary

from .arithmetic import Term

NUMBER, ORDINAL = "#", "#th"
MOST_SYMBOLS = 200

_NAMES = {
    "plus|+|added to|added with|added by|increased by|combined with": "plus",
    "minus|-|take away|takeaway|less|subtracted by|decreased by|reduced by": "minus",
    "subtracted from|taken from|taken away from|deducted from|less than|fewer than": "less_than",
    "more than|greater than": "more_than",
    "times|time|x|*|×|·|multiplied by|multiplied with|multiply by|multiplied times|multiplies|times by|"
    "timesed by|lots of|multiple by|multiply with": "times",
    "divided by|divided buy|divide by|÷|divided|divides by|split by|"
    "divided between|divided among|shared between": "div",
    "divided into|divided in|split into|split in": "split_into",
    "over|out of": "over",
    "away from": "from",
    "mod|modulo|modulus": "mod",
    "^|* *|to the power of|to the power|to power of|to power|power of|raised to the power of|raised to|"
    "raised to the power|raised by|exponent|to the exponent": "power",
    "percent|per cent|%|percentage|pct|percents|percentages": "percent",
    "square root|squareroot|sqrt|√|root|squared root|square route|sq root": "sqrt",
    "cube root|cubed root|cubic root|∛": "cbrt",
    "log|logarithm": "log",
    "natural log|natural logarithm|ln": "ln",
    "sine|sin": "sine",
    "cosine|cos": "cosine",
    "tangent|tan": "tangent",
    "absolute value|abs": "abs",
    "reciprocal|inverse": "reciprocal",
    "double|twice": "double",
    "triple|thrice|treble": "triple",
    "add|add up|add together|adding|sum|sum up|total|sum total|addition|total up": "add",
    "subtract|subtracting|take|deduct|substract|subtraction": "subtract",
    "multiply|multiplying|product|multiplication|multiply together": "multiply",
    "divide|dividing|quotient|division|split": "divide",
    "average|mean": "average",
    "greatest common divisor|greatest common factor|highest common factor|gcd|gcf|hcf": "gcd",
    "least common multiple|lowest common multiple|lcm": "lcm",
    "(|[|open bracket|open parenthesis|open paren|left parenthesis": "(",
    ")|]|close bracket|close parenthesis|close paren|right parenthesis|closed bracket": ")",
    "go into|goes into|fit into|fits into|go in to|go in|fit in": "goes_into",
    "degrees|degree|°": "degrees",
    "radians|radian": "radians",
    "that|it|this|the answer|the result|that number": "that",
}
_PHRASES = Phrases(_NAMES)
_OTHER_WORDS = """squared cubed square cube factorial remainder difference between negative fraction decimal
    prime round rounded nearest places calculate compute equal equals answer result solve increase decrease
    reduce raise doubled tripled halve halved median divisible simplify"""
_VOCABULARY = Vocabulary([*re.findall(r"[a-z]+", " ".join(_NAMES)), *_OTHER_WORDS.split(), *SMALL_TALK])
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_MONEY = {
    "$": "$", "dollar": "$", "dollars": "$", "bucks": "$", "€": "€", "euro": "€", "euros": "€",
    "£": "£", "quid": "£",
}  # fmt: skip
_COUNTED_NUMBERS = re.compile(
    r"\b(the|these) (two |three |following )?numbers?:? (?!of\b)(?=\w)", re.IGNORECASE
)
_RAISED = {"²": "squared", "³": "cubed"}


class Symbol(NamedTuple):
    """`name` is NUMBER, ORDINAL, an operator's name or the word itself."""

    name: str
    term: Term | None = None


class Symbols(NamedTuple):
    items: list[Symbol]
    currency: str


def read_symbols(text: str, follows_result: bool) -> Symbols | None:
    """None if the text is too long, mixes currencies or has no number to work on."""
    tokens = Tokens(_COUNTED_NUMBERS.sub("", text))
    if not 0 < len(tokens) <= 2 * MOST_SYMBOLS:
        return None
    if not follows_result and not any(
        word in _CONSTANTS or read_number(tokens, i) for i, word in enumerate(tokens)
    ):
        return None
    words = [_VOCABULARY.mend(word) for word in tokens]
    items: list[Symbol] = []
    currencies = set()
    paired = False
    index = 0
    while index < len(tokens):
        word = words[index]
        if word in _MONEY:
            currencies.add(_MONEY[word])
            index += 1
        elif number := _number(tokens, index):
            items.append(Symbol(ORDINAL if number.ordinal else NUMBER, _term(tokens, index, number)))
            paired = paired or number != read_number(tokens, index, operators=False)
            index = number.end
        else:
            index, symbol = _operator(tokens, words, index)
            items.append(symbol)
    # "Two fifty" in dollars may be 2.50 or 250.
    if len(items) > MOST_SYMBOLS or len(currencies) > 1 or (paired and currencies):
        return None
    return Symbols(items, "".join(currencies))


def term_of(value: Fraction, exact: bool = True) -> Term:
    return Term(figure(value, digits=4, places=2, in_full=20).text, value, exact)


def _operator(tokens: Tokens, words: list[str], index: int) -> tuple[int, Symbol]:
    word = words[index]
    if word in _CONSTANTS:
        constant = Term(word.replace("π", "pi"), Fraction(_CONSTANTS[word]), exact=False)
        return index + 1, Symbol(NUMBER, constant)
    if word == "x" and tokens.joined(index) and not tokens.joined(index + 1):
        return index + 1, Symbol("unknown")  # the x of "2x - 3"
    if word == "/":
        return index + 1, Symbol("over" if tokens.joined(index) else "div")
    if word == "!" and tokens.joined(index) and _is_factorial(tokens, index):
        return index + 1, Symbol("factorial")
    if found := _PHRASES.read_words(words, index):
        return found[0], Symbol(found[1])
    if word in (NUMBER, ORDINAL):
        return index + 1, Symbol("unknown")  # typed, and so not one of our numbers
    return index + 1, Symbol(_RAISED.get(word, word))


def _is_factorial(tokens: Tokens, index: int) -> bool:
    """Tell "what is 5!" from "add 2 and 3!"."""
    lone = sum(word[-1].isdigit() for word in tokens) == 1 and tokens[index - 2] in ("", "is", "whats")
    return tokens[index - 1].isdigit() and (lone or tokens[index + 1] not in ("", "!"))


def _number(tokens: Tokens, index: int) -> Number | None:
    number = read_number(tokens, index, operators=False)
    if number is None or number.ordinal or not tokens[index].isalpha():
        return number
    if (year := read_year(tokens, index)) and year[0] > number.end:
        return Number(year[0], Fraction(year[1]))
    if read_small(tokens, index) and number.end == index + 1 and 0 < number.value < 10:
        pair = read_pair(tokens, number.end)
        if pair and tokens[number.end].isalpha():  # "two fifty"
            return Number(pair[0], 100 * number.value + pair[1])
    return number


def _term(tokens: Tokens, index: int, number: Number) -> Term:
    value = number.value
    term = term_of(value)
    said = tokens.words[index : number.end]
    if 1 < value.denominator <= 1000 and not any("." in word or word in ("point", "dot") for word in said):
        whole, rest = divmod(value, 1)
        return replace(term, text=f"{whole:,} {rest}" if whole else str(rest))
    return term
