"""What an answer is made from, and the sentences about one event."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, auto

from cqd_skills._shared.time_wording import counted, short_date, short_time, span

from .agenda import Agenda
from .events import Occurrence
from .wording import ends, for_the_mouth, spoken, starts, when


class Detail(Enum):
    """What is wanted of an event."""

    WHEN = auto()
    WHERE = auto()
    END = auto()
    LENGTH = auto()
    UNTIL = auto()  # how long it is until the start
    WHO = auto()
    ALL = auto()


@dataclass(frozen=True)
class Reply:
    """`event` is the one that "where is it" and "what's after that" will mean."""

    text: str
    mouth: str
    event: Occurrence | None = None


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
        length = counted((event.end - event.start).days, "day") if event.all_day else span(_lasts(event))
        dialog = "end" if detail is Detail.END else "length"
        text = diary.say(dialog, ends=ends(event, today), length=length, **words)
        return Reply(text, short_date(event.last_day) if event.all_day else short_time(event.end), event)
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


def _lasts(event: Occurrence) -> timedelta:
    return _elapsed(event.start, event.end)


def _elapsed(start: datetime, end: datetime) -> timedelta:
    """Subtracting the two would miss a change of the clocks between them."""
    return timedelta(seconds=end.timestamp() - start.timestamp())
