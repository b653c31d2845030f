"""How timers and their lengths are said."""

import math
from collections.abc import Sequence
from datetime import timedelta

from cqd.skill import Alert
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import counted, length_parts, length_words
from cqd_skills.timers.picking import Name, Pick, asked_length, in_order

UNIT_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_MOST_LISTED = 5


def as_asked(length: timedelta, unit: str | None) -> str:
    """Return "90 minutes" if it was asked for in minutes, so that a mishearing shows."""
    if unit not in UNIT_SECONDS or length.total_seconds() % UNIT_SECONDS[unit]:
        return length_words(length)
    return counted(int(length.total_seconds()) // UNIT_SECONDS[unit], unit)


def digits(length: timedelta) -> str:
    """Return "9:00" or "1:15:00", for the mouth."""
    minutes, seconds = divmod(math.ceil(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def title(name: str, length: timedelta) -> str:
    """Return "pasta timer", or "9-minute timer" for one with no name."""
    match parts := length_parts(length):
        case [(1, "hour"), (number, "minute" as unit)] | [(1, "minute"), (number, "second" as unit)]:
            parts = [(60 + number, unit)]  # a 90-minute timer
    size = " ".join(f"{number}-{unit}" for number, unit in parts)
    return f"{name or size} timer"


def ring_text(name: str, length: timedelta) -> str:
    return f"Your {title(name, length)} is done."


def label(timer: Alert, among: Sequence[Alert] = ()) -> str:
    """Return "the pasta timer", or "the second 5-minute timer" if `among` has others of that title."""
    own = title(timer.name, asked_length(timer))
    alike = [each.id for each in in_order(among) if title(each.name, asked_length(each)) == own]
    if len(alike) < 2:
        return f"the {own}"
    place = alike.index(timer.id)
    return f"the {_ORDINALS[place]} {own}" if place < len(_ORDINALS) else f"another {own}"


def labels(timers: Sequence[Alert], among: Sequence[Alert]) -> str:
    if len(timers) > _MOST_LISTED:
        return f"{len(timers)} timers"
    return listed([label(timer, among) for timer in in_order(timers)])


def state(timer: Alert, among: Sequence[Alert] = ()) -> str:
    """Return "The pasta timer has 3 minutes left."."""
    if timer.ringing:
        return sentence(f"{label(timer, among)} is done.")
    has = "is paused with" if timer.paused else "has"
    return sentence(f"{label(timer, among)} {has} {length_words(timer.left)} left.")


def states(timers: Sequence[Alert], among: Sequence[Alert]) -> str:
    """Of a great many timers, only those that end soonest."""
    soonest = sorted(timers, key=lambda timer: timer.left)[:_MOST_LISTED]
    return " ".join(state(timer, among) for timer in soonest)


def which(timers: Sequence[Alert]) -> str:
    if len(timers) > _MOST_LISTED:
        return f"You have {len(timers)} timers. Which one, or all of them?"
    return f"Which one: {', '.join(label(timer, timers) for timer in timers)}, or all of them?"


def missing(picks: Sequence[Pick], timers: Sequence[Alert]) -> str:
    """Say that there is no such timer, and which there are, so that a mishearing shows."""
    if not timers:
        return "You have no timers."
    wanted = "such timer"
    if len(picks) == 1 and isinstance(picks[0], Name):
        wanted = f"{picks[0].words} timer"
    elif len(picks) == 1 and isinstance(picks[0], timedelta):
        wanted = title("", picks[0])
    return f"You have no {wanted}, only {labels(timers, timers)}."


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
