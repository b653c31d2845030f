"""Answers about a period, and about what comes next. They know nothing of a question's wording."""

from collections import Counter
from datetime import timedelta
from typing import Literal

from cqd_skills._shared.figures import listed

from .events import Occurrence, Period, midnight
from .periods import named_period
from .replies import Asked, Detail, Diary, Reply, describe
from .wording import for_the_mouth, when, when_within

_MOST_WORDS = 30  # in a list of events, which leaves room for the rest of the sentence
_NOTE_WORDS = 8  # of those, kept for saying that part of the calendar is missing
_OFTEN = 4  # a title that comes more times than this in a day is listed once


def list_events(diary: Diary, asked: Asked) -> Reply:
    """List a period, or today. What is over is left out, unless the question looks into the past."""
    now, today, past = diary.now, midnight(diary.now, diary.now), "past" in asked.hints
    given = asked.period or (named_period("in the next 7 days", now) if "week" in asked.hints else None)
    period = given or Period(today, today + timedelta(1), "today")
    events, name = diary.agenda.between(period.start, period.end), period.name
    if period.start <= now < period.end and not past:
        left = [event for event in events if event.end > now or event.start >= now]
        name = f"left {name}" if len(left) < len(events) else name
        events = left
    past = past or period.end <= now
    if not events:
        dialog = "nothing.past" if past else "nothing.coming"
        text = diary.say(dialog if diary.agenda.whole else "none.found", period=name)
        if not given and (later := diary.agenda.following(now)):
            upcoming = _next(diary, later[:1])
            return Reply(f"{text} {upcoming.text}", upcoming.mouth, upcoming.event)
        return Reply(text, "Free" if diary.agenda.whole else "None", value=period.start.date())
    room = _MOST_WORDS - len(name.split()) - (0 if diary.agenda.whole else _NOTE_WORDS)
    items, cut = _items(diary, events, period, room)
    dialog = "many" if cut else "several" if len(events) > 1 else "one"
    verb, said = "had" if past else "have", list(items)
    text = diary.say(
        f"list.{dialog}", verb=verb, period=name, count=len(events), events=listed([*items.values()])
    )
    timed = next((event for event in said if not event.all_day), events[0])
    return Reply(text, for_the_mouth(timed, diary.today), said[-1] if cut else timed)


def _items(
    diary: Diary, events: list[Occurrence], period: Period, room: int
) -> tuple[dict[Occurrence, str], bool]:
    """Word as many events as there is room for, and tell whether any were cut off."""
    daily = Counter((event.title, event.start.date()) for event in events)
    frequent = {title for (title, _), count in daily.items() if count > _OFTEN}
    times = Counter(event.title for event in events)
    items: dict[Occurrence, str] = {}
    for event in events:
        if event.title not in frequent:
            item = f"{diary.title(event)} {when_within(event, period, diary.today)}"
        elif event.title in times:  # hourly pills must not crowd out the dentist
            item = f"{diary.title(event)} {times.pop(event.title)} times"
        else:
            continue
        room -= len(item.split())
        if items and room < 0:
            return items, True
        items[event] = item
    return items, False


def in_turn(diary: Diary, which: Literal["first", "next", "last"], asked: Asked) -> Reply:
    """The first, next or last event of a period, or else the one just ahead of or behind the present."""
    agenda, now, timed = diary.agenda, diary.now, "timed" in asked.hints
    if asked.period and which == "next" and asked.period.start > now and not timed:
        return list_events(diary, asked)  # "what's next", and then "what about Friday"
    if period := asked.period:
        start = max(period.start, now) if which == "next" else period.start
        events = [event for event in agenda.between(period.start, period.end) if event.start >= start]
        events = [event for event in events if not event.all_day] or ([] if timed else events)
        if not events:
            return Reply(diary.say("no.more", period=period.name), "None")
        return describe(diary, events[-1] if which == "last" else events[0], asked.detail)
    if which == "last":
        if event := agenda.latest(now):
            return describe(diary, event, asked.detail)
        return Reply(
            diary.say("nothing.before" if agenda.whole else "none.found", period="before now"), "None"
        )
    events = agenda.following(now, timed=timed)
    if events and asked.detail is not Detail.WHEN:
        return describe(diary, events[0], asked.detail)
    return _next(diary, events)


def event_after(diary: Diary, event: Occurrence) -> Reply:
    events = diary.agenda.following(event.start)
    later = events[events.index(event) + 1 :] if event in events else events
    return _next(diary, later or diary.agenda.following(event.start + timedelta(seconds=1)))


def _next(diary: Diary, events: list[Occurrence]) -> Reply:
    if not events and not diary.agenda.whole:
        return Reply(diary.say("none.found", period="coming up"), "None")
    if not events:
        return Reply(diary.say("nothing.next"), "Free")
    first = events[0]
    together = [event for event in events[:3] if (event.start, event.all_day) == (first.start, first.all_day)]
    titles = listed([diary.title(event) for event in together])
    text = diary.say("next", title=titles, when=when(first, diary.today))
    return Reply(text, for_the_mouth(first, diary.today), together[-1])
