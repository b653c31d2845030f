"""Answer a calendar question from the agenda."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from cqd.values.words import WEEKDAYS
from cqd_skills._shared.time_wording import (
    clock_time,
    counted,
    listed,
    month_day,
    near_day,
    short_date,
    short_time,
    span,
)

from .agenda import Agenda
from .events import Occurrence, midnight
from .periods import Period, on_day
from .questions import Question, is_personal
from .titles import Named

_MOST_WORDS = 30  # in a list of events, which leaves room for the rest of the sentence
_NOTE_WORDS = 8  # of those, kept for saying that part of the calendar is missing
_TITLE_WORDS = 9


@dataclass(frozen=True)
class Reply:
    """`event` is the one that "where is it" and "what's after that" will mean."""

    text: str
    mouth: str
    event: Occurrence | None = None
    sure: bool = True


def spoken(text: str) -> str:
    """Return a title or location with no links, brackets or pictures, and short enough to say."""
    text = re.sub(
        r"(?i)\bw/(?!o\b)", "with ", re.sub(r"(?i)^(?:(?:fwd?|re|invitation|updated): *)+", "", text)
    )
    text = re.sub(r"\S+://\S+|[^\w\s'’&.,:/+%$#@!?\u0300-\u036f-]", " ", text)
    words = text.split()
    text = " ".join(words[:_TITLE_WORDS])
    if len(words) > _TITLE_WORDS and "," in text:  # a long address ends with one of its parts
        text = text.rpartition(",")[0]
    return text.strip(" .,:!?-/")


def _is_meant(question: Question, named: Named) -> bool:
    """Tell whether a question with no "my" is about the event.

    "Where is Paris" is not about a trip there, nor "when does school start" about fetching someone from it.
    """
    if question.kind in ("when", "until"):
        return named.in_main or not question.has("starts?|begins?|leaves?")
    return named.leads or (question.kind == "whether" and named.in_main and question.has("there|on"))


@dataclass(frozen=True)
class Answerer:
    agenda: Agenda
    now: datetime
    render: Callable[[str, Mapping[str, object]], str]

    def list_events(self, question: Question) -> Reply:
        today = midnight(self.now, self.now)
        period = question.period
        if period is None and question.has("week|upcoming|coming|next|pending|all"):
            period = Period(self.now, today + timedelta(8), "in the next 7 days")
        period = period or Period(today, today + timedelta(1), "today")
        events = self.agenda.between(period.start, period.end)
        name = period.name
        if period.start <= self.now < period.end and not question.has("did|was|were"):
            left = [event for event in events if event.end > self.now or event.start >= self.now]
            name = f"left {name}" if len(left) < len(events) else name
            events = left
        past = "past" if period.end <= self.now or question.has("did|was|were") else "coming"
        if not events:
            text = self._say(f"nothing.{past}", period=name)
            if not question.period and (later := self.agenda.following(self.now)):
                return Reply(f"{text} {self._next_sentence(later[0])}", self._mouth(later[0]), later[0])
            return Reply(text, "Free")
        items: list[str] = []
        room = _MOST_WORDS - len(name.split()) - (0 if self.agenda.whole else _NOTE_WORDS)
        for event in events:
            item = self._item(event, period)
            if items and len(" ".join([*items, item]).split()) > room:
                break
            items.append(item)
        dialog = "many" if len(items) < len(events) else "several" if len(events) > 1 else "one"
        verb = "had" if past == "past" else "have"
        text = self._say(f"list.{dialog}", verb=verb, period=name, count=len(events), events=listed(items))
        timed = next((event for event in events[: len(items)] if not event.all_day), events[0])
        return Reply(text, self._mouth(timed), events[len(items) - 1] if dialog == "many" else timed)

    def next_event(self, question: Question) -> Reply:
        timed, period = question.has("meeting|appointment"), question.period
        if period:
            start = max(period.start, self.now) if question.has("next") else period.start
            events = [e for e in self.agenda.between(period.start, period.end) if e.start >= start]
            events = [event for event in events if not event.all_day] or ([] if timed else events)
            if not events:
                return Reply(self._say("no.more", period=period.name), "None")
            return self.describe(question, events[-1] if question.has("last") else events[0])
        if question.has("last"):
            event = self.agenda.latest(self.now)
            return self.describe(question, event) if event else Reply(self._say("nothing.before"), "None")
        events = self.agenda.following(self.now, timed=timed)
        if events and question.has("where|until"):
            return self.describe(question, events[0])
        return self._next(events)

    def after(self, event: Occurrence) -> Reply:
        """Answer "and after that"."""
        events = self.agenda.following(event.start)
        later = events[events.index(event) + 1 :] if event in events else events
        return self._next(later or self.agenda.following(event.start + timedelta(seconds=1)))

    def named_event(self, question: Question) -> Reply | None:
        """Answer about an event by its title; decline if the calendar has no such event to tell of."""
        anyones = question.has("whose|any|birthdays|anniversaries|next birthday")
        named, personal = self.agenda.titles.named(question.event, anyones), is_personal(question) or anyones
        if named is None or not (personal or _is_meant(question, named)):
            return None
        now, period = self.now, question.period
        start, end = (period.start, period.end) if period else (now, now + timedelta(370))
        # The closest titles go first, unless they have nothing to tell of.
        titles = next((each for each in named.closest if self.agenda.between(start, end, each)), named.titles)
        sure = personal or (named.whole and question.kind in ("when", "until", "end"))
        if question.has("was|did|last") and not period and question.kind in ("when", "where"):
            event, sure = self.agenda.latest(now, titles) if personal or named.whole else None, personal
        else:
            event = self._occurrence(question, titles)
        if event is None or (question.kind == "who" and " with " not in self._title(event).lower()):
            return None
        if question.kind == "then":
            return self.after(event) if not period or event.overlaps(start, end) else None
        return replace(self._placed(question, event, titles), sure=sure)

    def _occurrence(self, question: Question, titles: frozenset[str]) -> Occurrence | None:
        """Return the one in the period, else the one under way, the next, or the one earlier today."""
        agenda, now, period = self.agenda, self.now, question.period
        if period and (events := agenda.between(period.start, period.end, titles)):
            return next((event for event in events if event.end > now), events[-1])
        if period and period.start > now and (events := agenda.following(period.start, titles)):
            return events[0]
        events = [] if question.has("next") else agenda.between(now, now + timedelta(seconds=1), titles)
        events = events or agenda.following(now, titles) or self._earlier_today(titles)
        return events[0] if events else None

    def _earlier_today(self, titles: frozenset[str]) -> list[Occurrence]:
        return self.agenda.between(midnight(self.now, self.now), self.now, titles)[-1:]

    def _placed(self, question: Question, event: Occurrence, titles: frozenset[str]) -> Reply:
        """Describe an event, and say how it stands to the day or time that was asked about."""
        reply, period = self.describe(question, event), question.period
        text = reply.text
        if period and not event.overlaps(period.start, period.end):
            text = f"{self._say('not.then', period=period.name)} {text}"
        elif question.kind == "whether" and event.end >= self.now:
            # To "is it at four", an event that runs from 3:45 is neither a yes nor a no.
            if not (period and period.name.startswith("at ") and period.start != event.start):
                text = f"{self._say('yes')} {text}"
        elif (
            question.kind == "when"
            and event.start.date() > self.now.date()
            and not (period or question.has("next"))
        ):
            # Asked at one o'clock, "when is lunch" may well mean today's.
            for earlier in self._earlier_today(titles):
                text = f"{self.describe(question, earlier).text} {self._say('again', when=self._when(event))}"
        return Reply(text, reply.mouth, event)

    def not_found(self, question: Question) -> Reply | None:
        """Say that there is no such event, unless a stray word may be all that hid it."""
        titles = self.agenda.titles
        if titles.knows_any(question.event) and not titles.named(question.event):
            return None
        what = re.sub(r"\b(?:my|our)\b", "your", question.said)
        return Reply(self._say("not.found", what=what), "None", sure=False)

    def describe(self, question: Question, event: Occurrence) -> Reply:
        title, now = self._title(event), self.now
        verb = "was" if event.end <= now and event.start < now else "is"
        last_day = (event.end - timedelta(seconds=1)).date()
        ends = on_day(last_day, now.date()) if event.all_day else self._at(event.end)
        text = self._say("event", title=title, verb=verb, when=self._when(event))
        if (
            question.kind == "where"
            or question.has("where")
            or (question.kind == "details" and event.location)
        ):
            place = spoken(event.location)
            dialog = "where" if place else "where.online" if "://" in event.location else "where.unknown"
            text = self._say(dialog, title=title, verb=verb, when=self._when(event), place=place)
            return Reply(text, place or self._mouth(event), event)
        if question.kind in ("end", "length") and event.end > event.start:
            length = event.end - event.start
            long = counted(length.days, "day") if event.all_day else span(length)
            text = self._say(question.kind, title=title, when=self._when(event), ends=ends, length=long)
            return Reply(text, short_date(last_day) if event.all_day else short_time(event.end), event)
        if event.start < now < event.end and not (event.all_day and event.start.date() == last_day):
            text = self._say("under.way", title=title, when=self._when(event, whole=False), ends=ends)
        elif event.start > now and (question.has("until|how") or event.start - now <= timedelta(hours=1)):
            days = (event.start.date() - now.date()).days
            gap = timedelta(seconds=event.start.timestamp() - now.timestamp())
            text += " " + self._say(
                "from.now", span=counted(days, "day") if gap.days or event.all_day else span(gap)
            )
        return Reply(text, self._mouth(event), event)

    def _next(self, events: list[Occurrence]) -> Reply:
        if not events:
            return Reply(self._say("nothing.next"), "Free")
        first = events[0]
        together = [e for e in events[:3] if (e.start, e.all_day) == (first.start, first.all_day)]
        return Reply(self._next_sentence(*together), self._mouth(first), together[-1])

    def _next_sentence(self, *events: Occurrence) -> str:
        return self._say(
            "next", title=listed([self._title(event) for event in events]), when=self._when(events[0])
        )

    def _item(self, event: Occurrence, period: Period) -> str:
        days = (period.end - timedelta(seconds=1)).date() - period.start.date()
        day = max(event.start, period.start).date()
        named = WEEKDAYS[day.weekday()] if days.days < 7 else month_day(day)
        on = f" {near_day(day, self.now.date()) or f'on {named}'}" if days else ""
        if event.all_day or (
            event.start < period.start and event.end >= period.end and event.end.date() > day
        ):
            return f"{self._title(event)}{on or ' all day'}"
        if event.start.date() < day:
            return f"{self._title(event)} until {clock_time(event.end)}{on}"
        return f"{self._title(event)} at {clock_time(event.start)}{on}"

    def _when(self, event: Occurrence, whole: bool = True) -> str:
        if not event.all_day:
            return self._at(event.start)
        first, last = event.start.date(), (event.end - timedelta(seconds=1)).date()
        if whole and last > first:
            days = (on_day(day, self.now.date()).removeprefix("on ") for day in (first, last))
            return "from {} to {}".format(*days)
        return on_day(first, self.now.date())

    def _at(self, moment: datetime) -> str:
        return f"at {clock_time(moment)} {on_day(moment.date(), self.now.date())}"

    def _mouth(self, event: Occurrence) -> str:
        near = abs((event.start.date() - self.now.date()).days) < 7
        return short_time(event.start) if near and not event.all_day else short_date(event.start)

    def _title(self, event: Occurrence) -> str:
        return spoken(event.title) or self.render("untitled", {})

    def _say(self, dialog: str, /, **values: object) -> str:
        text = self.render(dialog, values)
        return text[:1].upper() + text[1:]
