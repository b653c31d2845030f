"""How alarms and reminders are said back."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from cqd.skill import Alert
from cqd.values.words import WEEKDAYS
from cqd_skills._shared.time_wording import clock_time, long_date, month_day, near_day

from .repeats import END_OF_DAY, Repeat

_OTHER_PERSON = {
    "i am": "you are", "i was": "you were", "i'm": "you're", "i've": "you've", "i'll": "you'll",
    "i'd": "you'd", "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself",
    "we": "you", "we're": "you're", "our": "your", "ours": "yours", "ourselves": "yourselves",
}  # fmt: skip
_FIRST_PERSON = re.compile(rf"(?<![\w'-])({'|'.join(_OTHER_PERSON)})(?![\w'-])", re.IGNORECASE)


@dataclass(frozen=True)
class Text:
    """An alarm's label or a reminder's text, as it was said. `link` is "to", "about", "that" or ""."""

    words: str = ""
    link: str = ""

    @classmethod
    def of(cls, alert: Alert) -> "Text":
        return cls(alert.name, alert.data["link"])

    @property
    def read_back(self) -> str:
        return _FIRST_PERSON.sub(lambda found: _OTHER_PERSON[found[0].lower()], self.words.replace("’", "'"))

    @property
    def linked(self) -> str:
        """What follows "I'll remind you": " to call your mom"."""
        if not self.words:
            return ""
        return f" {self.link} {self.read_back}" if self.link else f' about "{self.read_back}"'

    @property
    def after_a_time(self) -> str:
        return self.linked if self.link else f": {self.read_back}"

    def announcement(self, kind: str) -> str:
        if kind == "alarm":
            return f"This is your alarm: {self.read_back}." if self.words else "This is your alarm."
        return f"This is your reminder{self.after_a_time}."


def local(moment: datetime) -> datetime:
    return moment.replace(tzinfo=None)


def due(alert: Alert) -> datetime:
    """To the nearest minute, as one that follows elapsed time may be due at 3:28:59."""
    return local(alert.due + timedelta(seconds=30)).replace(second=0, microsecond=0)


def day_name(day: date, today: date) -> str:
    """Return "tomorrow", "Friday" or "Friday, August 21"."""
    if near := near_day(day, today):
        return near
    if 0 < (day - today).days < 7:
        return WEEKDAYS[day.weekday()]
    return long_date(day, year=day.year != today.year)


def on(day_words: str) -> str:
    """Put "on" before a day's name, but not before "tomorrow" or "every day"."""
    return f"on {day_words}" if day_words[:1].isupper() else day_words


def moment(at: datetime, today: date) -> str:
    """Return "tomorrow at 6:00 AM". Midnight is named by its night, as its date misleads."""
    if at.time() != time(0):
        return f"{day_name(at.date(), today)} at {clock_time(at)}"
    eve = at.date() - timedelta(1)
    if eve == today:
        return "tonight at midnight"
    name = day_name(eve, today)
    return f"the night of {name} at midnight" if "," in name else f"{name} night at midnight"


def schedule(alert: Alert, today: date) -> str:
    """Return "every weekday at 7:00 AM", or the one moment."""
    if not alert.repeat or alert.snoozed:
        return moment(due(alert), today)
    repeat = Repeat.from_rule(alert.repeat)
    every = repeat.in_words(alert.due.date())
    until = ""
    if repeat.until:
        say = month_day if repeat.until.time() == END_OF_DAY else clock_time
        until = f" until {say(repeat.until)}"
    if repeat.within_a_day:
        return f"{every}{until} (next {on(moment(alert.due, today))})"
    days_ahead = (alert.due.date() - today).days
    is_put_off = days_ahead > {"DAILY": 1, "WEEKLY": 7}.get(repeat.frequency, days_ahead)
    start = f" from {day_name(alert.due.date(), today)}" if is_put_off or repeat.interval > 1 else ""
    return f"{every} at {clock_time(alert.due)}{start}{until}"


def described(alert: Alert, today: date) -> str:
    """Return "for tomorrow at 6:00 AM (gym)" or "for today at 6:00 PM to call your mom"."""
    text, when = Text.of(alert), schedule(alert, today)
    if alert.kind == "reminder":
        return f"for {when}{text.linked}"
    return f"for {when}, labelled {text.read_back}" if text.words else f"for {when}"


def several(alerts: list[Alert], today: date, most: int = 5) -> str:
    """Each one described, up to as many as a listener can follow."""
    items = [described(alert, today) for alert in alerts[:most]]
    if len(alerts) > most:
        items.append(f"{len(alerts) - most} more")
    return f"{'; '.join(items[:-1])}; and {items[-1]}" if len(items) > 1 else items[0]
