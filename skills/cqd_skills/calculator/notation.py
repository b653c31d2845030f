"""How numbers are written: Roman numerals, bases, place value and the digits of pi."""

import re
import string
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, answers, slot
from cqd.values.words import SMALL

from .arithmetic import rounded, term_of
from .working import Working, are_whole

_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
_LARGEST_ROMAN = 3999
_DIGITS = string.digits + string.ascii_uppercase
_BASE_NAMES = {2: "binary", 8: "octal", 10: "decimal", 16: "hexadecimal"}
_PLACES = {
    -3: "thousandths", -2: "hundredths", -1: "tenths", 0: "ones", 1: "tens", 2: "hundreds", 3: "thousands",
    4: "ten thousands", 5: "hundred thousands", 6: "millions", 7: "ten millions", 8: "hundred millions",
}  # fmt: skip
_MOST_DIGITS = 100


def to_roman(number: int) -> str:
    numeral = ""
    for letters, worth in _ROMAN.items():
        times, number = divmod(number, worth)
        numeral += letters * times
    return numeral


def from_roman(numeral: str) -> int | None:
    """None unless the numeral is well formed, so that "civil" and "IC" are no numbers."""
    number, rest = 0, numeral
    for letters, worth in _ROMAN.items():
        while rest.startswith(letters):
            number, rest = number + worth, rest.removeprefix(letters)
    return number if 0 < number <= _LARGEST_ROMAN and to_roman(number) == numeral else None


def in_base(number: int, base: int) -> str:
    higher, last = divmod(number, base)
    return (in_base(higher, base) if higher else "") + _DIGITS[last]


def pi_to(places: int) -> Fraction:
    """Pi, right to several more places than these, by the series of Bailey, Borwein and Plouffe."""
    total = Fraction(0)
    for k in range(places + 10):
        term = (
            Fraction(4, 8 * k + 1) - Fraction(2, 8 * k + 4) - Fraction(1, 8 * k + 5) - Fraction(1, 8 * k + 6)
        )
        total += term / 16**k
    return total


def _digit_at(number: Fraction, power: int) -> int:
    return number // Fraction(10) ** power % 10


class Notation(Working):
    @slot("numeral", pronouns=False)
    def numeral(self, words: str) -> str | None:
        """The letters may be apart, as in "X I V" and "x.i.v."."""
        letters = re.sub(r"[\s.,-]", "", words).upper()
        return letters if from_roman(letters) else None

    @slot("digits", pronouns=False)
    def digits(self, words: str) -> str | None:
        """A number in any base: "1011", "one zero one one" or "2F"."""
        parts = [str(SMALL.index(word)) if word in SMALL[:10] else word for word in words.lower().split()]
        digits = "".join(parts).upper()
        return digits if re.fullmatch(r"[0-9A-F]{1,64}", digits) else None

    @answers("calculator.roman")
    def as_roman(self, asked: Literal["numeral"], number: Fraction) -> Answer | None:
        if not are_whole(number) or not 0 < number <= _LARGEST_ROMAN:
            return self._say("roman.none")
        numeral = to_roman(int(number))
        # With no comma, 1984 is read as the year that it probably is.
        return self._say("roman", numeral, int(number), number=str(number), numeral=numeral)

    @answers("calculator.roman")
    def read_roman(
        self, asked: Literal["number", "meaning"], numeral: str = "", letter: list[str] | None = None
    ) -> Answer | None:
        numeral = numeral or "".join(letter or ())
        if not (number := from_roman(numeral)):
            return None
        answer = self._say("roman.read", number, number, numeral=numeral, number=str(number))
        if asked == "number":
            return answer
        # Nothing says that this is a numeral. "XIV" and "MCMXC" can be little else, unlike "CD" and "mix".
        is_plain = len(numeral) > 3 or (len(numeral) == 3 and set(numeral) <= set("IVX"))
        return replace(answer, level=CQSMatchLevel.GENERAL, modest=True) if is_plain else None

    @answers("calculator.base")
    def rebased(
        self, asked: Literal["base"], number: Fraction | None = None, digits: str = "",
        source: Fraction | str = "10", target: Fraction | str = "10",
    ) -> Answer | None:  # fmt: skip
        bases = Fraction(source), Fraction(target)
        if not are_whole(number, *bases) or not all(2 <= base <= 16 for base in bases):
            return None
        old, new = map(int, bases)
        if old == new or any(_DIGITS.index(digit) >= old for digit in digits):
            return None
        whole = int(digits, old) if number is None else int(number)
        if whole >= 2**64:
            return None
        old_name, new_name = (_BASE_NAMES.get(base, f"base {base}") for base in (old, new))
        given = whole if old == 10 else f"{old_name} {digits}"
        written = in_base(whole, new)
        return self._say(
            "base", written, whole, given=given, base=new_name, result=whole if new == 10 else written
        )

    @answers("calculator.digits")
    def digit_value(self, asked: Literal["worth"], digit: Fraction, number: Fraction) -> Answer | None:
        powers = [power for power in _PLACES if digit and _digit_at(number, power) == digit]
        if len(powers) != 1 or number >= 10**9 or (number * 1000).denominator > 1:
            return None
        (power,) = powers
        worth = term_of(digit * Fraction(10) ** power)
        fields = {"digit": int(digit), "number": term_of(number).text, "place": _PLACES[power]}
        return self._say("place.worth", worth.text, worth.value, worth=worth.text, **fields)

    @answers("calculator.digits")
    def digit_in_place(self, asked: Literal["digit"], power: str, number: Fraction) -> Answer | None:
        digit = _digit_at(number, int(power))
        return self._say(
            "place", digit, digit, place=_PLACES[int(power)], number=term_of(number).text, digit=digit
        )

    @answers("calculator.digits")
    def count_digits(self, asked: Literal["zero", "digit count"], number: Fraction) -> Answer | None:
        if not are_whole(number):
            return None
        noun, count = ("zero", str(number).count("0")) if asked == "zero" else ("digit", len(str(number)))
        counted = f"{count} {noun}" if count == 1 else f"{count or 'no'} {noun}s"
        return self._say("has", count, count, number=term_of(number).text, counted=counted)

    @answers("calculator.digits")
    def expanded(self, asked: Literal["expanded"], number: Fraction) -> Answer | None:
        if not are_whole(number) or not 0 < number < 10**12:
            return None
        worths = [_digit_at(number, power) * 10**power for power in reversed(range(len(str(number))))]
        parts = " plus ".join(f"{worth:,}" for worth in worths if worth)
        return self._say("result", "", number, sum=int(number), result=parts)

    @answers("calculator.digits")
    def in_figures(self, asked: Literal["figures"], number: Fraction) -> Answer | None:
        if not are_whole(number) or number >= 10**15:
            return None
        return self._say("figures", number, number, number=int(number), digits=", ".join(str(number)))

    @answers("calculator.digits")
    def pi(self, asked: Literal["pi digits", "pi places"], count: Fraction = Fraction(10)) -> Answer | None:
        if not are_whole(count) or count < 2:
            return None
        length = min(int(count), _MOST_DIGITS)
        pi = pi_to(length)
        if asked == "pi places":
            digits = str(int(rounded(pi * 10**length)))
        else:
            digits = str(int(pi * 10 ** (length - 1)))
        written = f"3.{digits[1:]}"
        return self._say(asked.replace(" ", "."), written, count=length, pi=written)
