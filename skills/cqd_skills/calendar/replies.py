"""What an answer is made from, and the sentences about one event."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from cqd_skills._shared.time_wording import counted, short_date, short_time, span

from .agenda import Agenda
from .events import Occurrence, Period
from .wording import ends, for_the_mouth, spoken, starts, when


class Detail(StrEnum):
    """What is wanted of an event."""

    WHEN = auto()
    WHERE = auto()
    END = auto()
    LENGTH = auto()
    UNTIL = auto()  # how long it is until the start
    WHO = auto()
    ALL = auto()
    WHETHER = auto()


@dataclass(frozen=True)
class Asked:
    """What a question wants. The `hints` are the grammar's. It is `personal` if about one's own plans."""

    detail: Detail
    period: Period | None
    hints: frozenset[str]
    personal: bool
    title: str


@dataclass(frozen=True)
class Reply:
    """`event` is the one that "where is it" and "what's after that" will mean.

    `value` is the day or time that the reply comes to, if that is not the event's start.
    """

    text: str
    mouth: str
    event: Occurrence | None = None
    value: date | None = None


@dataclass(frozen=True)
class Diary:
    """The agenda, the time at which it is consulted, and the dialog files."""

    agenda: Agenda
    now: datetime
    render: Callable[[str, Mapping[str, object]], str]

    @property
    def today(self) -> date:
        return self.now.date()

    def say(self, dialog: str, /, **values: object) -> str:
        text = self.render(dialog, values)
        return text[:1].upper() + text[1:]

    def title(self, event: Occurrence) -> str:
        return spoken(event.title) or self.render("untitled", {})


def describe(diary: Diary, event: Occurrence, detail: Detail = Detail.WHEN) -> Reply:
    now, today = diary.now, diary.today
    verb = "was" if event.end <= now and event.start < now else "is"
    words = {"title": diary.title(event), "verb": verb, "when": when(event, today)}
    if detail is Detail.WHERE or (detail is Detail.ALL and event.location):
        place = spoken(event.location)
        dialog = "where" if place else "where.online" if "://" in event.location else "where.unknown"
        return Reply(diary.say(dialog, place=place, **words), place or for_the_mouth(event, today), event)
    if detail in (Detail.END, Detail.LENGTH) and event.end > event.start:
        return _extent(diary, event, "end" if detail is Detail.END else "length", words)
    text = diary.say("event", **words)
    if detail in (Detail.END, Detail.LENGTH):
        text = diary.say("end.unknown", **words)
    elif event.start < now < event.end and not (event.all_day and event.start.date() == event.last_day):
        text = diary.say(
            "under.way", title=words["title"], when=starts(event, today), ends=ends(event, today)
        )
    elif event.start > now and (detail is Detail.UNTIL or event.start - now <= timedelta(hours=1)):
        gap = _elapsed(now, event.start)
        left = counted((event.start.date() - today).days, "day") if gap.days or event.all_day else span(gap)
        text += " " + diary.say("from.now", span=left)
    return Reply(text, for_the_mouth(event, today), event)


def _extent(diary: Diary, event: Occurrence, dialog: str, words: Mapping[str, object]) -> Reply:
    if event.all_day:
        length, mouth = counted((event.end - event.start).days, "day"), short_date(event.last_day)
    else:
        length, mouth = span(_elapsed(event.start, event.end)), short_time(event.end)
    text = diary.say(dialog, ends=ends(event, diary.today), length=length, **words)
    return Reply(text, mouth, event, event.last_day if event.all_day else event.end.replace(tzinfo=None))


def _elapsed(start: datetime, end: datetime) -> timedelta:
    """Subtracting the two would miss a change of the clocks between them."""
    return timedelta(seconds=end.timestamp() - start.timestamp())
