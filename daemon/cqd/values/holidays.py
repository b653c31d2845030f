"""Named days that a rule places in any year. Where countries differ, the date is the US one."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta

from cqd.values.tokens import Phrases

Rule = Callable[[int], date]
_MONDAY, _THURSDAY, _SUNDAY = 0, 3, 6


def nth_weekday(year: int, month: int, weekday: int, nth: int) -> date:
    """Return a month's nth such weekday, or its last for -1. Raises ValueError if there is none."""
    first, length = calendar.monthrange(year, month)
    day = 1 + (weekday - first) % 7
    return date(year, month, day + 7 * ((length - day) // 7 if nth == -1 else nth - 1))


def _fixed(month: int, day: int) -> Rule:
    return lambda year: date(year, month, day)


def _nth(month: int, weekday: int, nth: int, later: int = 0) -> Rule:
    return lambda year: nth_weekday(year, month, weekday, nth) + timedelta(later)


def _easter_sunday(year: int) -> date:
    """Return Western Easter, by the anonymous Gregorian algorithm."""
    cycle, (century, rest) = year % 19, divmod(year, 100)
    moon = (19 * cycle + century - century // 4 - (8 * century + 13) // 25 + 15) % 30
    sunday = (32 + 2 * (century % 4) + 2 * (rest // 4) - moon - rest % 4) % 7
    return date(year, 3, 22) + timedelta(moon + sunday - 7 * ((cycle + 11 * moon + 22 * sunday) // 451))


def _easter(later: int) -> Rule:
    return lambda year: _easter_sunday(year) + timedelta(later)


_RULES = {
    "new year|new years": _fixed(1, 1),
    "epiphany": _fixed(1, 6),
    "australia day": _fixed(1, 26),
    "groundhog day": _fixed(2, 2),
    "valentines|valentine day|st valentines|saint valentines": _fixed(2, 14),
    "womens day|international womens day": _fixed(3, 8),
    "pi day": _fixed(3, 14),
    "st patricks|saint patricks|st . patricks|st patrick day|saint patrick": _fixed(3, 17),
    "april fools|april fool|all fools day": _fixed(4, 1),
    "earth day": _fixed(4, 22),
    "st georges day|saint georges day": _fixed(4, 23),
    "anzac day": _fixed(4, 25),
    "may day|international workers day|workers day": _fixed(5, 1),
    "cinco de mayo": _fixed(5, 5),
    "childrens day|international childrens day": _fixed(6, 1),
    "flag day": _fixed(6, 14),
    "juneteenth|freedom day|jubilee day": _fixed(6, 19),
    "canada day": _fixed(7, 1),
    "independence day|us independence day": _fixed(7, 4),
    "bastille day": _fixed(7, 14),
    "halloween|all hallows eve": _fixed(10, 31),
    "all saints day|all hallows day": _fixed(11, 1),
    "all souls day": _fixed(11, 2),
    "guy fawkes day|guy fawkes night|bonfire night": _fixed(11, 5),
    "veterans day|remembrance day|armistice day|singles day": _fixed(11, 11),
    "christmas eve|xmas eve": _fixed(12, 24),
    "christmas|xmas": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
    "new years eve|new year eve|hogmanay": _fixed(12, 31),
    "martin luther king day|martin luther king jr day|mlk day": _nth(1, _MONDAY, 3),
    "presidents day|washingtons birthday": _nth(2, _MONDAY, 3),
    "mothers day": _nth(5, _SUNDAY, 2),
    "memorial day": _nth(5, _MONDAY, -1),
    "fathers day": _nth(6, _SUNDAY, 3),
    "labor day|labour day": _nth(9, _MONDAY, 1),
    "columbus day|indigenous peoples day|canadian thanksgiving": _nth(10, _MONDAY, 2),
    "thanksgiving|thanks giving": _nth(11, _THURSDAY, 4),
    "black friday": _nth(11, _THURSDAY, 4, 1),
    "cyber monday": _nth(11, _THURSDAY, 4, 4),
    "mardi gras|shrove tuesday|pancake day": _easter(-47),
    "ash wednesday": _easter(-46),
    "mothering sunday": _easter(-21),
    "palm sunday": _easter(-7),
    "maundy thursday": _easter(-3),
    "good friday": _easter(-2),
    "holy saturday|easter saturday": _easter(-1),
    "easter|easter sunday": _easter(0),
    "easter monday": _easter(1),
    "ascension day": _easter(39),
    "pentecost|whit sunday|whitsun": _easter(49),
    "whit monday": _easter(50),
    "trinity sunday": _easter(56),
}
HOLIDAYS = Phrases(_RULES)
