"""Which timers a request means: by name, length, end or order."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time, timedelta
from fractions import Fraction

from cqd.skill import Alert


@dataclass(frozen=True)
class Name:
    words: str

    def fits(self, timer: Alert) -> bool:
        """ "Egg" fits the timer for "boiled eggs"."""
        return _stems(self.words) <= _stems(timer.name)


@dataclass(frozen=True)
class Mentioned:
    """What "it" stands for: the timer of the last answer, or None if that was about no one timer."""

    id: int | None


# A string is one of the grammar's constants: "all", "2", "last" and so on.
Pick = Name | Mentioned | timedelta | time | Fraction | str


def asked_length(timer: Alert) -> timedelta:
    """The length that a timer goes by, even after time has been added to it."""
    return timedelta(seconds=timer.data["seconds"])


def in_order(timers: Sequence[Alert]) -> list[Alert]:
    """In the order in which they were set."""
    return sorted(timers, key=lambda timer: timer.id)


def narrowed(timers: Sequence[Alert], picks: Sequence[Pick], last_id: int | None = None) -> list[Alert]:
    """The timers that fit every pick. `last_id` is the one that "the other timer" is not."""
    if "except" in picks:
        cut = picks.index("except")
        # An exception that fits no timer may have been misheard, so then nothing is picked.
        spared = narrowed(timers, picks[cut + 1 :], last_id)
        return [timer for timer in narrowed(timers, picks[:cut], last_id) if spared and timer not in spared]
    found = in_order(timers)
    for pick in picks:
        if isinstance(pick, Name):
            exact = [timer for timer in found if timer.name == pick.words]
            found = exact or [timer for timer in found if pick.fits(timer)]
        elif isinstance(pick, timedelta):
            found = [timer for timer in found if pick in (asked_length(timer), timer.length)]
        elif isinstance(pick, time):
            found = [timer for timer in found if _ends_at(timer, pick)]
        elif isinstance(pick, Mentioned) and "all" not in picks:
            found = [timer for timer in found if timer.id == pick.id] or found
    # Order comes last, as "the second pasta timer" counts only those for pasta.
    for pick in picks:
        if isinstance(pick, str | Fraction):
            found = _ranked(found, str(pick), last_id)
    return found


def _ends_at(timer: Alert, clock: time) -> bool:
    """To the nearest minute, and in either half of the day, as "five" does not say which."""
    end = timer.due + timedelta(seconds=30)
    return (end.hour % 12, end.minute) == (clock.hour % 12, clock.minute)


def _ranked(timers: list[Alert], rank: str, last_id: int | None) -> list[Alert]:
    match rank:
        case "all":
            return timers
        case "last":
            return timers[-1:]
        case "soonest":
            return sorted(timers, key=lambda timer: timer.left)[:1]
        case "longest":
            return sorted(timers, key=lambda timer: timer.left)[-1:]
        case "paused":
            return [timer for timer in timers if timer.paused]
        case "other":
            return [timer for timer in timers if timer.id != last_id]
    return [timer for place, timer in enumerate(timers, 1) if str(place) == rank]


def _stems(name: str) -> set[str]:
    """Enough to make "potato" of "potatoes", and the same of "cookie" and "cookies"."""
    return {word.removesuffix("'s").removesuffix("s").removesuffix("e") for word in name.split()}
