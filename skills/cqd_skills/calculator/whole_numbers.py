"""Times tables, factors, multiples, remainders, and kinds of number such as primes and squares."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, answers
from cqd.values.words import say_ordinal
from cqd_skills._shared.figures import listed, with_article

from .working import Working, are_whole

LARGEST_FACTORED = 10**10
_LONGEST_LIST = 50
# A search for primes or squares starts no higher, and tries no more numbers, so that it stays quick.
_HIGHEST_START = 10**6
_WIDEST_SEARCH = 10_000


def prime_factors(number: int) -> list[int]:
    """From the smallest, with repeats: 2, 2 and 3 for 12."""
    factors, trial = [], 2
    while trial * trial <= number:
        if number % trial == 0:
            factors.append(trial)
            number //= trial
        else:
            trial += 1
    return [*factors, number] if number > 1 else factors


def factors_of(number: int) -> list[int]:
    factors = {1}
    for prime in prime_factors(number):
        factors |= {factor * prime for factor in factors}
    return sorted(factors)


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % trial for trial in range(2, math.isqrt(number) + 1))


def _is_square(number: int) -> bool:
    return math.isqrt(number) ** 2 == number


_KINDS: dict[str, Callable[[int], bool]] = {
    "odd": lambda number: number % 2 == 1,
    "even": lambda number: number % 2 == 0,
    "prime": _is_prime,
    "composite": lambda number: number > 1 and not _is_prime(number),
    "square": _is_square,
    "cube": lambda number: round(math.cbrt(number)) ** 3 == number,
    "triangular": lambda number: _is_square(8 * number + 1),
}


def _search(kind: str, start: int, step: int = 1) -> Iterator[int]:
    """The numbers of a kind, from `start` on. With a step of -1 it goes downward."""
    stop = max(-1, start + step * _WIDEST_SEARCH)
    return filter(_KINDS[kind], range(start, stop, step) if start <= _HIGHEST_START else ())


def _listed(numbers: Iterable[int]) -> str:
    return listed([f"{number:,}" for number in numbers])


def _can_factor(*numbers: Fraction) -> bool:
    return are_whole(*numbers) and all(0 < number <= LARGEST_FACTORED for number in numbers)


class WholeNumbers(Working):
    @answers("calculator.multiples")
    def multiples(
        self,
        asked: Literal["table", "multiples", "counting"],
        number: list[Fraction] | None = None,
        step: str = "0",
        count: Fraction | None = None,
        high: Fraction | None = None,
    ) -> Answer | None:
        """`step` is a number that was said as "fives"."""
        number = number or [Fraction(step)]
        if not _can_factor(*number) or not are_whole(count, high):
            return None
        first = math.lcm(*map(int, number))
        if count is None and high is not None:
            # "The 7 times table up to 10" ends at 70, and "up to 70" does too.
            count = high if asked == "table" and high <= 20 else Fraction(high // first)
        length = (12 if asked == "table" else 10) if count is None else int(count)
        if not 1 < length <= _LONGEST_LIST:
            return None
        dialog = "multiples.common" if len(number) > 1 else asked
        multiples = _listed(range(first, first * length + 1, first))
        return self._say(dialog, number=_listed(map(int, number)), count=length, list=multiples)

    @answers("calculator.factors")
    def factors(self, asked: Literal["factors", "count"], number: list[Fraction]) -> Answer | None:
        if not _can_factor(*number):
            return None
        factors, of = factors_of(math.gcd(*map(int, number))), _listed(map(int, number))
        if len(factors) == 1:
            return self._say("factors.one" if len(number) == 1 else "factors.common.one", 1, 1, number=of)
        if len(factors) > _LONGEST_LIST or asked == "count":
            dialog = "factors.count" if len(number) == 1 else "factors.common.count"
            return self._say(dialog, len(factors), len(factors), number=of, count=len(factors))
        return self._say(
            "factors" if len(number) == 1 else "factors.common", number=of, list=_listed(factors)
        )

    @answers("calculator.factors")
    def factor_pairs(self, asked: Literal["pairs"], number: Fraction) -> Answer | None:
        if not _can_factor(number):
            return None
        whole = int(number)
        pairs = [f"{each:,} times {whole // each:,}" for each in factors_of(whole) if each * each <= whole]
        if len(pairs) > _LONGEST_LIST:
            return self.factors("count", [number])
        return self._say("result", sum=whole, result=", or ".join(pairs))

    @answers("calculator.factors")
    def bonds(self, asked: Literal["bonds"], number: Fraction) -> Answer | None:
        if not are_whole(number) or not 1 < number <= _LONGEST_LIST:
            return None
        pairs = [f"{each} plus {number - each}" for each in range(number // 2 + 1)]
        return self._say("bonds", number=number, list=listed(pairs))

    @answers("calculator.factors")
    def factorised(self, asked: Literal["primes"], number: Fraction) -> Answer | None:
        if not _can_factor(number) or number == 1:
            return None
        primes = prime_factors(int(number))
        if len(primes) == 1:
            return self._say("factors.itself", number, int(number), number=int(number))
        product = " times ".join(f"{prime:,}" for prime in primes)
        return self._say("factors.prime", "x".join(map(str, primes)), number=int(number), product=product)

    @answers("calculator.factors")
    def divides(self, asked: Literal["divides"], small: Fraction, large: Fraction) -> Answer | None:
        if not are_whole(small, large) or small == 0:
            return None
        times, left = divmod(int(large), int(small))
        dialog, verdict = ("divides.not", "no") if left else ("divides", "yes")
        return self._say(dialog, verdict, small=int(small), large=int(large), times=times, left=left)

    @answers("calculator.factors")
    def remainder(self, asked: Literal["remainder"], small: Fraction, large: Fraction) -> Answer | None:
        if not are_whole(small, large):
            return None
        if small == 0:
            return self._say("by.zero")
        times, left = divmod(int(large), int(small))
        dialog, mouth = ("remainder", f"{times} r{left}") if left else ("remainder.none", str(times))
        return self._say(dialog, mouth, times, small=int(small), large=int(large), times=times, left=left)

    @answers("calculator.kinds")
    def is_of_kind(self, asked: Literal["is", "parity"], number: Fraction, kind: str = "") -> Answer | None:
        if not are_whole(number) or number > LARGEST_FACTORED:
            return None
        whole = int(number)
        if asked == "parity":
            parity = "odd" if whole % 2 else "even"
            return self._say("result", parity, whole, sum=whole, result=parity)
        verdict = "yes" if _KINDS[kind](whole) else "no"
        return self._say(f"kind.{verdict}", verdict, whole, number=whole, kind=with_article(kind))

    @answers("calculator.kinds")
    def first_of_kind(
        self, asked: Literal["first"], kind: str, count: Fraction = Fraction(10)
    ) -> Answer | None:
        if not are_whole(count) or not 1 < count <= _LONGEST_LIST:
            return None
        found = list(itertools.islice(_search(kind, 1), int(count)))
        if len(found) < count:
            return None
        return self._say("kind.first", count=len(found), kind=kind, list=_listed(found))

    @answers("calculator.kinds")
    def nth_of_kind(self, asked: Literal["nth"], kind: str, ordinal: Fraction = Fraction(1)) -> Answer | None:
        if not 1 <= ordinal <= _WIDEST_SEARCH:
            return None
        found = next(itertools.islice(_search(kind, 1), int(ordinal) - 1, None), None)
        if found is None:
            return None
        return self._say(
            "result", found, found, sum=found, result=f"the {say_ordinal(int(ordinal))} {kind} number"
        )

    @answers("calculator.kinds")
    def within(
        self,
        asked: Literal["list", "count"],
        kind: str,
        high: Fraction,
        low: Fraction = Fraction(1),
        end: str = "",
    ) -> Answer | None:
        """`end` is "excluded" for "below 20". The answer names both ends, so "between" may include them."""
        first, last = int(low), int(high) - 1 if end else int(high)
        if not are_whole(low, high) or not 0 < last - first < _WIDEST_SEARCH or last > _HIGHEST_START:
            return None
        found = list(filter(_KINDS[kind], range(first, last + 1)))
        if len(found) == 1:
            return self._say(
                "kind.only", found[0], found[0], kind=kind, low=first, high=last, number=found[0]
            )
        if asked == "count" or not 0 < len(found) <= _LONGEST_LIST:
            count = len(found)
            return self._say("kind.count", count, count, kind=kind, low=first, high=last, count=count or "no")
        return self._say("kind.list", kind=kind, low=first, high=last, list=_listed(found))

    @answers("calculator.kinds")
    def neighbour(self, asked: Literal["after", "before"], number: Fraction, kind: str = "") -> Answer | None:
        if not are_whole(number):
            return None
        step = 1 if asked == "after" else -1
        start = int(number) + step
        found = next(_search(kind, start, step), None) if kind else start
        if found is None:
            return None
        noun = f"{kind} number" if kind else "number"
        return self._say("result", found, found, sum=f"the {noun} {asked} {int(number):,}", result=found)
