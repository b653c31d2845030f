"""The date or time that a user sets the clock to."""

import contextlib
import re
from datetime import date, datetime, time

from cqd.values import detect, evaluate


def read_moment(words: str, now: datetime, country: str = "US") -> datetime | None:
    """The date, time or both that `words` name; what they leave out stays as it is `now`."""
    moment = None
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d", words):
        with contextlib.suppress(ValueError, OverflowError):
            written = datetime.fromisoformat(words.upper())
            moment = written.astimezone(now.tzinfo) if written.tzinfo else written.replace(tzinfo=now.tzinfo)
    values = [] if moment else detect(words, now, country=country)
    if any(found.type not in ("date", "time", "datetime") for found in values):
        # A number is left over. It is a time, as in "1615", or else the words are not understood.
        whole = evaluate("datetime", words, now, country=country)
        year_or_day = re.fullmatch(r"20\d\d|\d\d?", words)
        values = [whole] if whole and not year_or_day else []
    for found in values:
        base = moment or now
        if isinstance(found.value, datetime):
            moment = found.value.replace(tzinfo=now.tzinfo)
        elif isinstance(found.value, date):
            moment = datetime.combine(found.value, base.timetz())
        elif isinstance(found.value, time):
            moment = datetime.combine(base.date(), found.value, now.tzinfo)
    return moment if moment and 2000 <= moment.year <= 2200 else None


def describe_moment(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M %p} on {moment:%A, %B} {moment.day}, {moment.year}"
