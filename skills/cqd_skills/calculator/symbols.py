"""Turn a question into numbers, operator names and leftover words."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from cqd.values.money import read_currency
from cqd.values.numbers import read_number
from cqd.values.pairs import Pair, read_halves, read_whole_pair
from cqd.values.quantities import read_money
from cqd.values.tokens import Number, Phrases, Tokens
from cqd_skills._shared.rounding import figure
from cqd_skills._shared.small_talk import SMALL_TALK, Vocabulary

from . import money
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
_SCALING = ("times", "multiply", "div", "divide", "split_into", "percent", "double", "triple", "of")
_COUNTED_NUMBERS = re.compile(
    r"\b(the|these) (two |three |following )?numbers?:? (?!of\b)(?=\w)", re.IGNORECASE
)
_RAISED = {"²": "squared", "³": "cubed"}


class Symbol(NamedTuple):
    """`name` is NUMBER, ORDINAL, an operator's name or the word itself. `pair` awaits its meaning."""

    name: str
    term: Term | None = None
    pair: Pair | None = None


class Symbols(NamedTuple):
    """`currency` is the sign of the money that the question names."""

    items: list[Symbol]
    currency: str


def read_symbols(text: str, follows_result: bool, country: str = "US") -> Symbols | None:
    """None if the text is too long, mixes currencies or has no number to work on."""
    tokens = Tokens(_COUNTED_NUMBERS.sub("", text), country)
    if not 0 < len(tokens) <= 2 * MOST_SYMBOLS:
        return None
    if not follows_result and not any(
        word in _CONSTANTS or read_number(tokens, i) for i, word in enumerate(tokens)
    ):
        return None
    words = [_VOCABULARY.mend(word) for word in tokens]
    items: list[Symbol] = []
    signs = set()
    index = 0
    while index < len(tokens):
        if found := _amount(tokens, index):
            index, symbol = found
            items.append(symbol)
        elif (named := read_currency(tokens, index)) and named[1] in money.SIGNS:  # "... in dollars"
            index = named[0]
            signs.add(money.SIGNS[named[1]])
        else:
            index, symbol = _operator(tokens, words, index)
            items.append(symbol)
    signs |= {item.term.currency for item in items if item.term and item.term.currency}
    if len(items) > MOST_SYMBOLS or len(signs) > 1:
        return None
    sign = "".join(signs)
    return Symbols(_with_prices(items, sign), sign)


def restated(term: Term) -> Term:
    """A result, to be worked on further: its value in place of its wording."""
    if term.money:
        text = money.written(term.value, term.currency).text
        return Term(text, term.value, term.exact, money=True, currency=term.currency)
    return term_of(term.value, term.exact)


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


def _amount(tokens: Tokens, index: int) -> tuple[int, Symbol] | None:
    """Read a sum of money or a number."""
    if paid := read_money(tokens, index, operators=False):
        in_euros = not {"€", "euro", "euros"}.isdisjoint(tokens.words)
        term = money.sum_of_money(paid.value, paid.currency, tokens.country, in_euros)
        return paid.end, Symbol(NUMBER, term) if term else Symbol("unknown")
    if pair := read_halves(tokens, index):
        end, whole = read_whole_pair(tokens, pair)
        return end, Symbol(NUMBER, term_of(whole), pair if end == pair.end else None)
    number = read_number(tokens, index, operators=False)
    if number is None:
        return None
    with_percentage = not {"%", "percent", "cent"}.isdisjoint(tokens.words)
    is_rate = tokens[number.end] in ("%", "percent", "per")
    if number.end == index + 1 and not is_rate and money.looks_like_price(tokens[index], with_percentage):
        return number.end, Symbol(NUMBER, money.price(number.value))
    return number.end, Symbol(ORDINAL if number.ordinal else NUMBER, _term(tokens, index, number))


def _with_prices(items: list[Symbol], sign: str) -> list[Symbol]:
    """Settle each number that was said in two halves, and give prices the question's currency."""
    names = {item.name for item in items}
    pairs = [item.pair for item in items if item.pair]
    wholes = [item.term.value for item in items if item.term]
    among_years = names.isdisjoint(_SCALING) and not sign and any(1900 <= value < 2100 for value in wholes)
    prices = [item.term.value for item in items if item.term and item.term.money]
    prices += [pair.price for pair in pairs if pair.sounds_like_price and not pair.may_be_year]
    if not among_years:
        prices += [pair.price for pair in pairs if pair.may_be_year]
    if "tip" in names:
        prices.append(money.USUAL_BILL)
    settled = []
    for index, item in enumerate(items):
        is_rate = items[index + 1 : index + 2] == [Symbol("percent")]
        if item.pair and not is_rate:
            item = Symbol(NUMBER, money.settle_pair(item.pair, prices, among_years))
        beside = {other.name for other in items[max(0, index - 1) : index + 2]}
        # The 7.50 of "$20 times 7.50" may be a count of hours.
        if item.term and beside.isdisjoint(("times", "div", "over", "by")):
            item = Symbol(item.name, money.in_currency(item.term, sign))
        settled.append(item)
    return settled


def _term(tokens: Tokens, index: int, number: Number) -> Term:
    value = number.value
    term = term_of(value)
    said = tokens.words[index : number.end]
    if 1 < value.denominator <= 1000 and not any("." in word or word in ("point", "dot") for word in said):
        whole, rest = divmod(value, 1)
        return replace(term, text=f"{whole:,} {rest}" if whole else str(rest))
    return term
