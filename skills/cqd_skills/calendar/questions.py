"""Read a question about the calendar: what is asked, about which event, and over what time."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from cqd.values import detect, evaluate
from cqd.values.words import MONTHS

from .._shared.time_wording import clock_time, long_date, moments_in, near_day, without_politeness
from .events import midnight
from .titles import GENERIC, terms

_CONTRACTIONS = {
    "whats": "what is", "whens": "when is", "wheres": "where is", "ive": "i have", "im": "i am",
    "till": "until",
    "til": "until", "todays": "today", "tomorrows": "tomorrow", "calender": "calendar",
    "calandar": "calendar",
    "calander": "calendar", "schedules": "schedule", "whatve": "what have",
    "please": "", "again": "", "exactly": "",
}  # fmt: skip
_PARTS = {
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (17, 24),
    "tonight": (17, 24),
}
_BOOK = "calendars?|schedule|agenda|diary|planner"
_THINGS = "appointments?|meetings?|events?|plans|engagements?|commitments?"
# One of these makes a question the calendar's, whatever the calendar holds.
_ABOUT_THE_CALENDAR = re.compile(
    rf"\b(?:(?:my|our|the) (?:\w+ )?(?:{_BOOK})|(?:{_BOOK}) (?:for|on|events?)|(?:my|our) "
    rf"(?:\w+ )?(?:{_THINGS})"
    rf"|(?:next|first|last|upcoming|any|many|what|which|list|all|pending) (?:{_THINGS})"
    r"|(?:i|we) (?:have|got)\b.*\b(?:on|planned|scheduled|coming|going|next|anything|something)"
    r"|(?:anything|something|what is) (?:planned|scheduled)|(?:am i|are we|will i be) (?:free|busy"
    r"|available|booked)"
    r"|what is (?:up )?next$|what is coming up|my (?:day|week|weekend|DAY) looks? like)\b"
)
_WITH_A_DAY = re.compile(
    r"\bwhat (?:else )?(?:(?:do|did|will) (?:i|we) have|have (?:i|we) got|(?:am i|are we) doing"
    r"|is (?:on|happening))\b"
    rf"|\b(?:i|we) (?:have|got) (?:an? )?(?:{_THINGS})|^(?:what is )?DAY (?:{_BOOK}|{_THINGS})$|^"
    rf"(?:{_THINGS}) "
)
_AGENDA_WORDS = re.compile(
    rf"{_BOOK}|{_THINGS}|DAY|what|which|when|where|time|is|are|am|was|were|be|will|do|does|did|i|we"
    rf"|my|our|me|the|a|an"
    "|any|anything|something|there|have|has|got|on|in|for|at|of|to|up|next|first|last|upcoming|coming|planned"
    "|scheduled|booked|going|doing|happening|free|busy|available|look|looks|like|how|many|long"
    "|until|read|all"
    "|day|week|weekend|else|thing|things|item|items|set|lined|pending|about|if|whether|start|starts"
    "|out|see|now"
    "|right|currently|current|daily|say|says|that|listed|marked|view|open|entries|much|left|empty"
    "|showing|everything|every|overview|total|pull|bring|looking|kind|times|date|according|supposed|attending"
    "|go|over|only|hear|include|and|you|by"
)
_EVENT_FRAMES = (
    ("until", r"how (?:long|soon|many (?:more )?\w+|much (?:longer|time)) (?:is it |is there "
              r"|are there |do i have |left )*"
              r"(?:until|before|to) (?P<event>.+?)(?: starts| begins)?"),
    ("end", r"(?:when|what time) (?:does|will|is|do) (?P<event>.+?) (?:end|finish|be over|over)"),
    ("length", r"how long (?:is|does|will) (?P<event>.+?)(?: last| take| be)?"),
    ("where", r"where (?:is|are|am i|are we|do i have|will) (?:having |going for )?(?P<event>.+?)"
              r"(?: be| held| at)*"),
    ("when", r"(?:at |on )?(?:when|(?:what|which) (?:time|day|date)) (?:is |are |was |does |do "
             r"|did |will |am )?"
             r"(?:(?:i|we) (?:last |next )?(?:have |having |got |going |go |see |seeing )?)?(?P<event>.+?)"
             r"(?: is| start| starts| begin| be| scheduled| planned| happening| set| for| at| on"
             r"| due| coming up)*"),
    ("when", r"(?:what is )?the (?:time|date|day) (?:of|for) (?P<event>.+)"),
    ("whether", r"(?:(?:do|did|if) (?:i|we) (?:still )?have|have (?:i|we) got|is there) "
                r"(?:any )?(?P<event>.+?)"
                r"(?: scheduled| planned| booked| coming up)?"),
    ("whether", r"is (?P<event>.+?) (?:still on|still happening|on|scheduled)"),
)  # fmt: skip


@dataclass(frozen=True)
class Period:
    """A stretch of time and its name, such as "on Friday, March 20"."""

    start: datetime
    end: datetime
    name: str


@dataclass(frozen=True)
class Question:
    """`words` is the question with DAY in place of its period; `event` holds the terms of a title."""

    kind: str
    words: str
    period: Period | None = None
    event: tuple[str, ...] = ()

    def has(self, pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})\b", self.words))


def tidy(phrase: str) -> str:
    text = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", re.sub("['’]", "", phrase.lower()))
    words = re.findall(r"\d+(?:[:/-]\d+)+\w*|[^\W_]+", text)
    return without_politeness(" ".join(_CONTRACTIONS.get(word, word) for word in words))


def about_the_agenda(words: str, period: Period | None) -> Question | None:
    """Read a question that names no event, provided that every word is one such a question uses."""
    cued = _ABOUT_THE_CALENDAR.search(words) or (period and _WITH_A_DAY.search(words))
    if not cued or not all(_AGENDA_WORDS.fullmatch(word) for word in words.removeprefix("list ").split()):
        return None
    # An order or a statement wants a change, and the files are only read.
    if re.match(
        r"(?:set|schedule(?! for)|empty|free|meeting|appointment|i have|i am|open calendar \w+) ", words
    ):
        return None
    single = re.search(r"\b(?:next|first|last)\b", words) and not re.search(
        r"(?:ment|meeting|thing|event)s\b", words
    )
    soonest = not period and re.search(r"^(?:when|where|what time)\b.*(?:ment|meeting|event)\b", words)
    return Question("next" if single or soonest else "agenda", words, period)


def about_an_event(words: str, period: Period | None) -> list[Question]:
    """Return each way to read the words as a question about a named event."""
    listed = re.fullmatch(rf"is (.+) (?:on|in) (?:my|our|the) (?:{_BOOK})(.*)", words)
    text = f"is there {listed[1]}{listed[2]}" if listed else words
    text = re.sub(r"\b(?:an? |the )?(?:event|item) (?:called|titled|named) ", "", text)
    text = re.sub(rf" (?:(?:on|for|in|at) )?(?:the )?DAY\b| (?:on|in) (?:my|our|the) (?:{_BOOK})", "", text)
    questions = []
    for kind, frame in _EVENT_FRAMES:
        if found := re.fullmatch(frame, text):
            event = [term for term in terms(found["event"]) if term not in ("next", "last", "upcoming")]
            questions.append(Question(kind, words, period, tuple(event)))
    return questions


def is_personal(question: Question) -> bool:
    return question.has(f"my|our|i|we|{_BOOK}") or not GENERIC.isdisjoint(question.event)


def take_period(text: str, now: datetime) -> tuple[str, Period | None]:
    """Return the text with DAY in place of the words that give a day or period, and that period."""
    if found := _long_period(text, now):
        return found
    if found := _hours(text, now):
        return found
    part = re.search(rf"\b(?:this |in the |at )?({'|'.join(_PARTS)})\b", text)
    if part:
        text = text.replace(part[0], "yesterday" if "last night" in text else "", 1).replace(
            "last yester", "yester"
        )
    values = moments_in(text, now, ["date", "time", "datetime"])
    if not (values or part) or len(values) > 2:
        return text, None
    day, hour = now.date(), None
    for value in reversed(values):
        said, exact = text[value.start : value.end], value.value
        if isinstance(exact, datetime | time):
            hour = exact.time() if isinstance(exact, datetime) else exact
            # "At three" is not in the night.
            later = (
                value.alternatives and (hour.hour < 7 or (part and part[1] != "morning")) and hour.hour < 12
            )
            hour = hour.replace(hour=hour.hour + 12) if later else hour
        if isinstance(exact, date):
            if said != "today" and day != now.date():
                return text, None
            day = exact.date() if isinstance(exact, datetime) else exact
        text = f"{text[: value.start]}DAY{text[value.end :]}"
    text = " ".join(re.sub(r"DAY(?: +(?:at |on )?DAY)+", "DAY", text if values else f"{text} DAY").split())
    return text, _within_day(day, hour, part[1] if part else "", now)


def _hours(text: str, now: datetime) -> tuple[str, Period] | None:
    """Read "between 2 and 4 tomorrow"."""
    hour = r"(?:[\d:]+|noon|[a-z]{3,6})(?: thirty)?(?: ?[ap]m| o ?clock)?"
    found = re.search(rf" (?:between|from) ({hour}) (?:and|to|until) ({hour})\b", text)
    values = [evaluate("time", said, now) for said in found.groups()] if found else []
    hours = [value.value for value in values if value and isinstance(value.value, time)]
    if not found or len(hours) < 2:
        return None
    words, day = take_period(text.replace(found[0], ""), now)
    if day and day.end - day.start > timedelta(1):
        return None
    on = (day.start if day else now).date()
    start, end = (datetime.combine(on, hour, now.tzinfo) for hour in hours)
    half = timedelta(hours=12)
    if values[0] and values[0].alternatives and (start.hour < 7 or start + half < end):
        start += half
    while end <= start:
        end += half
    name = f"from {clock_time(start)} to {clock_time(end)} {on_day(on, now.date())}"
    return words if day else f"{words} DAY", Period(start, end, name)


def _within_day(day: date, hour: time | None, part: str, now: datetime) -> Period:
    start, name = midnight(day, now), on_day(day, now.date())
    if hour:
        start = datetime.combine(day, hour, now.tzinfo)
        return Period(start, start + timedelta(minutes=30), f"at {clock_time(start)} {name}")
    if part:
        first, last = (start + timedelta(hours=hours) for hours in _PARTS[part])
        part = "evening" if "night" in part else part
        return Period(first, last, f"this {part}" if name == "today" else f"{name} in the {part}")
    return Period(start, start + timedelta(1), name)


def _long_period(text: str, now: datetime) -> tuple[str, Period] | None:
    today = midnight(now, now)
    monday, month = today - timedelta(today.weekday()), today.replace(day=1)
    if found := re.search(r"\b(?:the )?(?:next|coming) (.+? (?:days|weeks|hours))\b", text):
        value = evaluate("duration", found[1].replace("few", "3").replace("couple of", "2"), now)
        if not value or not isinstance(value.value, timedelta) or value.value.days > 366:
            return None
        period = Period(now, now + value.value, f"in the next {found[1]}")
    elif found := re.search(r"\b(?:the rest of (?:the day|today)|later today|later)\b", text):
        period = Period(now, today + timedelta(1), "for the rest of today")
    elif found := re.search(r"\b(?:rest of )?(this|next|last|the|coming) (weekend|week|month)s?\b", text):
        if any(
            value.start < found.end() and found.start() < value.end for value in detect(text, now, ["date"])
        ):
            return None
        step = {"next": 1, "coming": found[2] != "weekend", "last": -1}.get(found[1], 0)
        start, end = (
            monday + timedelta(7 * step + 5 * (found[2] == "weekend")),
            monday + timedelta(7 * step + 7),
        )
        if found[2] == "month":
            start = (month + timedelta(15 + 30 * step)).replace(day=1)
            end = (start + timedelta(32)).replace(day=1)
        period = Period(
            start if step else max(start, today), end, f"{('this', 'next', 'last')[step]} {found[2]}"
        )
    elif found := re.search(rf"\b(?:in|for) ({'|'.join(MONTHS).lower()})$", text):
        number = MONTHS.index(found[1].title()) + 1
        start = month.replace(year=now.year + (number < now.month), month=number)
        period = Period(start, (start + timedelta(32)).replace(day=1), f"in {found[1].title()}")
    else:
        return None
    return f"{text[: found.start()]}DAY{text[found.end() :]}", period


def on_day(day: date, today: date) -> str:
    return near_day(day, today) or f"on {long_date(day, year=day.year != today.year)}"
