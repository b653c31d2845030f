"""Which alarms or reminders a request means."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from cqd.skill import Alert
from cqd.values import fold

from .repeats import Repeat
from .when import PARTS, When
from .wording import due, local

_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}


@dataclass(frozen=True)
class Choice:
    """`words` are the telling words of a name or text. `picks` are the grammar's "all", "first" and so on."""

    when: When = field(default_factory=When)
    words: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()

    @property
    def is_open(self) -> bool:
        """True of "the alarm" and "all alarms", which say nothing of which."""
        return not (self.when or self.words or set(self.picks) - {"all"})

    def among(self, alerts: list[Alert]) -> list[Alert]:
        found = [alert for alert in alerts if self._has_words(alert) and _fits(alert, self.when)]
        for pick in self.picks:
            if pick == "newest" and found:
                return [max(found, key=lambda alert: alert.id)]
            if pick in _PLACES:
                return found[_PLACES[pick] :][:1]
        return found

    def _has_words(self, alert: Alert) -> bool:
        own = fold(alert.name).split()
        return all(any(_alike(word, other) for other in own) for word in self.words)


def _alike(word: str, other: str) -> bool:
    """So that "watering" is like "water", and "pill" like "pills"."""
    shorter, longer = sorted((word, other), key=len)
    return longer in (shorter + ending for ending in ("", "s", "es", "ing", "ed"))


def _fits(alert: Alert, when: When) -> bool:
    clock = due(alert).time()
    if when.times and not any(clock in readings for readings in when.times):
        return False
    if when.part and clock.hour not in PARTS[when.part][0]:
        return False
    if when.delay and alert.length != when.delay:
        return False
    if when.repeat and not _repeats_as(alert, when.repeat):
        return False
    stretches = [when.stretch] if when.stretch else [(day, day) for day in when.days]
    if when.part == "night" and clock.hour < 12:  # The small hours belong to the night before.
        stretches = [(first + timedelta(1), last + timedelta(1)) for first, last in stretches]
    if when.or_next_week:
        stretches += [(day + timedelta(7), day + timedelta(7)) for day in when.days]
    return not stretches or any(_rings_between(alert, first, last) for first, last in stretches)


def _repeats_as(alert: Alert, wanted: Repeat) -> bool:
    if not alert.repeat:
        return alert.due.weekday() in wanted.weekdays  # "my weekend alarm"
    own = Repeat.from_rule(alert.repeat)
    return bool(own.weekdays & wanted.weekdays) if wanted.weekdays else own.frequency == wanted.frequency


def _rings_between(alert: Alert, first: date, last: date) -> bool:
    at = next_after(alert, first - timedelta(1)) if alert.due.date() < first else alert.due
    return at is not None and at.date() <= last


def next_after(alert: Alert, day: date) -> datetime | None:
    """When it first repeats once that day is over."""
    if not alert.repeat:
        return None
    return Repeat.from_rule(alert.repeat).first(local(alert.due), datetime.combine(day, time.max))
