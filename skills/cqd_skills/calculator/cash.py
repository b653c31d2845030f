"""Coins in a sum of money, and a tip at the usual rates."""

from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, Entity, answers
from cqd.values import Amount
from cqd.values.words import say_number
from cqd_skills._shared.figures import listed

from . import money
from .arithmetic import Term, term_of
from .working import Working, are_whole

# The coins in everyday use, in cents or pence, from the largest.
_COINS = {"$": (25, 10, 5, 1), "£": (200, 100, 50, 20, 10, 5, 2, 1), "€": (200, 100, 50, 20, 10, 5, 2, 1)}
_US_COINS = {"half dollar": 50, "quarter": 25, "dime": 10, "nickel": 5, "penny": 1}
_TIP_RATES = (10, 15, 20)


class Cash(Working):
    @answers("calculator.cash")
    def coins_in(self, asked: Literal["count"], symbol: list[Entity], coin: str = "") -> Answer | None:
        """The coin has a name, such as "dime", or else is the first of two sums: "20p"."""
        sums = self._sums(symbol)
        if not sums or (coin not in ("", "penny") and sums[-1].currency != "$"):
            return None
        return self._count(sums[-1], Fraction(_US_COINS[coin], 100) if coin else sums[0].value, coin)

    @answers("calculator.cash")
    def pence_coins_in(self, asked: Literal["count"], symbol: list[Entity], pence: Fraction) -> Answer | None:
        """For "50ps", which is not read as a sum of money."""
        sums = self._sums(symbol)
        return self._count(sums[0], pence / 100, "") if sums and sums[0].currency == "£" else None

    @answers("calculator.cash")
    def cents_in(self, asked: Literal["cents"], symbol: list[Entity]) -> Answer | None:
        if not (sums := self._sums(symbol)):
            return None
        cents = term_of(sums[0].value * 100)
        noun = "pence" if sums[0].currency == "£" else "cents"
        return self._say("coins", cents.text, cents.value, total=sums[0].text, coins=f"{cents.text} {noun}")

    @answers("calculator.cash")
    def worth(
        self, asked: Literal["worth", "sum"], count: list[Fraction | str], coin: list[str]
    ) -> Answer | None:
        counts = [Fraction(each) for each in count]
        only_quarters = set(coin) == {"quarter"}
        if not are_whole(*counts) or (only_quarters and (asked == "sum" or len(coin) > 1)):
            return None  # "Three quarters and one quarter" are fractions.
        if set(coin) == {"penny"} and self.config.location.country_code != "US":
            return None
        piles = list(zip(map(int, counts), coin, strict=True))
        total = Fraction(sum(number * _US_COINS[name] for number, name in piles), 100)
        coins = listed([_counted(number, name) for number, name in piles])
        mouth = money.written(total, "$").text
        return self._say("result", mouth, Amount(total, "dollar"), sum=coins, result=_written(total, "$"))

    @answers("calculator.cash")
    def fewest_coins(self, asked: Literal["make"], symbol: list[Entity]) -> Answer | None:
        if not (sums := self._sums(symbol)):
            return None
        total, cents = sums[0], sums[0].value * 100
        sign = total.currency
        if not are_whole(cents) or not cents or (sign == "$" and self.config.location.country_code != "US"):
            return None  # Other countries' dollars have other coins.
        names = {worth: name for name, worth in _US_COINS.items()} if sign == "$" else {}
        coins = []
        for worth in _COINS[sign]:
            count, cents = divmod(cents, worth)
            if count:
                coins.append(_counted(count, names.get(worth) or _coin_of(Fraction(worth, 100), sign)))
        return self._say("coins", total=_written(total.value, sign), coins=listed(coins))

    @answers("calculator.cash")
    def usual_tips(self, asked: Literal["tip"], symbol: list[Entity]) -> Answer | None:
        """What is usual depends on the place, so three rates are given."""
        terms = self._terms(symbol, extra="tip")
        if not terms or terms[0].value <= 0:
            return None
        bill = terms[0]
        tips = [
            f"{rate}% is {money.written(bill.value * rate / 100, bill.currency).text}" for rate in _TIP_RATES
        ]
        return self._say("tips", bill=bill.text, tips=listed(tips))

    def _count(self, total: Term, each: Fraction, coin: str) -> Answer | None:
        if not 0 < each <= total.value:
            return None
        count, left = divmod(total.value, each)
        coins = _counted(count, coin or _coin_of(each, total.currency))
        dialog = "coins.over" if left else "coins"
        return self._say(
            dialog, count, count, total=total.text, coins=coins, left=_written(left, total.currency)
        )

    def _sums(self, slots: list[Entity]) -> list[Term]:
        """The terms, if all are sums of one named currency."""
        terms = self._terms(slots, extra="coins")
        return terms if all(term.currency for term in terms) else []


def _written(value: Fraction, sign: str) -> str:
    """Small change is "20p" or "20 cents", and not "$0.20"."""
    if value >= 1:
        return money.written(value, sign).text
    cents = term_of(value * 100).text
    if sign == "£":
        return f"{cents}p"
    return "1 cent" if cents == "1" else f"{cents} cents"


def _coin_of(value: Fraction, sign: str) -> str:
    return f"{_written(value, sign).removesuffix('s')} coin"


def _counted(count: int, coin: str) -> str:
    plural = "pennies" if coin == "penny" else f"{coin}s"
    # "Two 20p coins": in digits, the two numbers would run together.
    number = f"{count:,}" if coin in _US_COINS else say_number(count)
    return f"{number} {coin if count == 1 else plural}"
