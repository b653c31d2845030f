"""Answers about an event that is named. They know nothing of a question's wording.

Each gives None if the calendar has no such event to tell of.
"""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from .events import Occurrence, Period, midnight
from .listing import event_after
from .replies import Asked, Detail, Diary, Reply, describe
from .titles import Named, same_kind, terms
from .wording import for_the_mouth, when

_YEAR = timedelta(370)
_LONGEST_UNKNOWN = 4  # more words than this are unlikely to be only a title


def meant(diary: Diary, asked: Asked) -> Named | None:
    """The titles that the question names, if it is about them.

    "Where is Paris" is not about a trip there, nor "when does school start" about fetching someone from it.
    """
    anyones = "anyones" in asked.hints or ("next" in asked.hints and "mine" not in asked.hints)
    title = diary.agenda.titles.named(terms(asked.title), anyones)
    if title is None or asked.personal:
        return title
    if asked.detail in (Detail.WHEN, Detail.UNTIL):
        fits = title.in_main or "start" not in asked.hints
    else:
        fits = title.leads or (title.in_main and "there" in asked.hints)
    return title if fits else None


def tell_of(diary: Diary, title: Named, asked: Asked) -> Reply | None:
    """Tell of the occurrence in a period, or the nearest."""
    period, detail, upcoming = asked.period, asked.detail, "next" in asked.hints
    if "past" in asked.hints and not period:
        return _last_time(diary, title, detail) if asked.personal or title.whole else None
    event = find(diary, title, period, upcoming)
    if period and (denial := _denial(diary, title, period, event)):
        return denial
    if event is None or (detail is Detail.WHO and " with " not in diary.title(event).lower()):
        return None
    reply = describe(diary, event, detail)
    if period:
        return _placed(diary, reply, event, period)
    if detail is Detail.WHEN and not upcoming and event.start.date() > diary.today:
        # Asked at one o'clock, "when is lunch" may well mean today's.
        for earlier in _earlier_today(diary, title, _closest(diary, title, None)):
            again = diary.say("again", when=when(event, diary.today))
            return replace(reply, text=f"{describe(diary, earlier).text} {again}")
    return reply


def whether(diary: Diary, title: Named, period: Period | None = None) -> Reply | None:
    """Say whether it takes place."""
    event, now = find(diary, title, period), diary.now
    before_it = Period(now, event.start if event else now + timedelta(7), "")
    if denial := _denial(diary, title, period or before_it, event if period else None):
        return denial
    if event is None:
        return None
    reply = describe(diary, event)
    if period and not event.overlaps(period.start, period.end):
        return _placed(diary, reply, event, period)
    # To "is it at four", an event that runs from 3:45 is neither a yes nor a no.
    off_the_hour = period is not None and period.moment and period.start != event.start
    if off_the_hour or event.end < now or event.title not in title.plain:
        return reply
    return replace(reply, text=f"{diary.say('yes')} {reply.text}")


def _last_time(diary: Diary, title: Named, detail: Detail) -> Reply | None:
    for titles in (*title.closest, title.titles):
        event = diary.agenda.latest(diary.now, titles)
        while event and not _held(diary, title, [event]):
            event = diary.agenda.latest(event.start, titles)
        if event:
            return describe(diary, event, detail)
    return None


def what_follows(diary: Diary, title: Named, asked: Asked) -> Reply | None:
    period = asked.period
    event = find(diary, title, period)
    if event is None or (period and not event.overlaps(period.start, period.end)):
        return None
    return event_after(diary, event)


def not_found(diary: Diary, asked: Asked) -> Reply | None:
    """Say that there is no such event, where the calendar alone could have said yes."""
    said, titles = terms(asked.title), diary.agenda.titles
    # "A vet appointment" or "a meeting with Sam", but not "meetings in the second half of May".
    kind = terms(asked.title.partition(" with ")[0])[-1:]
    is_booking = "mine" in asked.hints and kind in (["meeting"], ["appointment"]) and len(said) > 1
    if not (is_booking or "listed" in asked.hints) or "past" in asked.hints or len(said) > _LONGEST_UNKNOWN:
        return None
    if titles.knows_any(said) and not titles.named(said):  # a stray word may be all that hid it
        return None
    return Reply(diary.say("not.found", what=re.sub(r"\b(?:my|our)\b", "your", asked.title)), "None")


def find(diary: Diary, title: Named, period: Period | None, upcoming: bool = False) -> Occurrence | None:
    """Return the one in or near the period, else the one under way, the next, or today's earlier one."""
    agenda, now, titles = diary.agenda, diary.now, _closest(diary, title, period)
    if period and (events := _held(diary, title, agenda.between(period.start, period.end, titles))):
        return next((event for event in events if event.end > now), events[-1])
    if period and period.start > now and (nearest := _nearest(diary, title, titles, period)):
        return nearest
    if not upcoming and (
        events := _held(diary, title, agenda.between(now, now + timedelta(seconds=1), titles))
    ):
        return events[0]
    events = _following(diary, title, titles, now) or _earlier_today(diary, title, titles)
    return events[0] if events else None


def _closest(diary: Diary, title: Named, period: Period | None) -> frozenset[str]:
    """The closest titles go first, unless they have nothing to tell of."""
    spans = [(period.start, period.end)] if period else []
    for start, end in (*spans, (midnight(diary.now, diary.now), diary.now + _YEAR)):
        for titles in (*title.closest, title.titles):
            if diary.agenda.between(start, end, titles):
                return titles
    return title.titles


def _nearest(diary: Diary, title: Named, titles: frozenset[str], period: Period) -> Occurrence | None:
    """Someone who asks about tomorrow's football needs to hear that it is today, not of next week's."""
    before = _held(diary, title, diary.agenda.between(diary.now, period.start, titles))[-1:]
    after = _following(diary, title, titles, period.start)[:1]
    first, last = period.start.date(), (period.end - timedelta(seconds=1)).date()
    return min(after + before, key=lambda e: max(e.start.date() - last, first - e.last_day), default=None)


def _following(diary: Diary, title: Named, titles: frozenset[str], moment: datetime) -> list[Occurrence]:
    while events := diary.agenda.following(moment, titles):
        if held := _held(diary, title, events):
            return held
        moment = events[-1].start + timedelta(seconds=1)
    return []


def _earlier_today(diary: Diary, title: Named, titles: frozenset[str]) -> list[Occurrence]:
    return _held(diary, title, diary.agenda.between(midnight(diary.now, diary.now), diary.now, titles))[-1:]


def _held(diary: Diary, title: Named, events: list[Occurrence]) -> list[Occurrence]:
    """Leave out the school days on which the calendar also says "No school"."""
    if not (title.denials and events):
        return events
    denials = diary.agenda.between(events[0].start, events[-1].start + timedelta(seconds=1), title.denials)
    return [
        event
        for event in events
        if not any(
            denial.overlaps(event.start, event.start + timedelta(seconds=1))
            and same_kind(denial.title, event.title)
            for denial in denials
        )
    ]


def _denial(diary: Diary, title: Named, period: Period, event: Occurrence | None) -> Reply | None:
    """Read out a "No school" in the period, unless school itself is held in it too."""
    held = event and event.title in title.plain and event.overlaps(period.start, period.end)
    denials = diary.agenda.between(period.start, period.end, title.denials) if title.denials else []
    if held or not denials:
        return None
    text = diary.say("denied", title=diary.title(denials[0]), when=when(denials[0], diary.today))
    return Reply(text, for_the_mouth(denials[0], diary.today), denials[0])


def _placed(diary: Diary, reply: Reply, event: Occurrence, period: Period) -> Reply:
    # "Is the dentist at nine" is not about nine today, so it gets no "not then".
    if period.day_assumed or event.overlaps(period.start, period.end):
        return reply
    return replace(reply, text=f"{diary.say('not.then', period=period.name)} {reply.text}")
