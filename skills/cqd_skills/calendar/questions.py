"""Read a question about the calendar: what is asked, and about which event."""

import re
from dataclasses import dataclass

from cqd_skills._shared.time_wording import without_politeness

from .events import Period
from .titles import GENERIC, terms

_CONTRACTIONS = {
    "whats": "what is", "whens": "when is", "wheres": "where is", "hows": "how is", "whatve": "what have",
    "ive": "i have", "im": "i am", "id": "i would", "till": "until", "til": "until", "todays": "today",
    "tomorrows": "tomorrow", "tonights": "tonight", "tommorow": "tomorrow", "calender": "calendar",
    "calandar": "calendar", "calander": "calendar", "schedules": "schedule", "please": "", "again": "",
    "exactly": "",
}  # fmt: skip
_BOOK = "calendars?|schedule|agenda|diary|planner|itinerary"
_THINGS = "appointments?|meetings?|events?|plans|engagements?|commitments?"
# One of these makes a question the calendar's, whatever the calendar holds.
_ABOUT_THE_CALENDAR = re.compile(
    rf"\b(?:(?:my|our|the) (?:\w+ )?(?:{_BOOK})|(?:{_BOOK}) (?:for|on|events?)"
    rf"|(?:my|our) (?:\w+ )?(?:{_THINGS})|my next thing"
    rf"|(?:next|first|last|upcoming|any|many|what|which|list|all|pending) (?:{_THINGS})"
    r"|(?:i|we) (?:have|got)\b.*\b(?:on|planned|scheduled|coming|going|next|anything|something)"
    r"|(?:anything|something|what is) (?:planned|scheduled)"
    r"|(?:am i|are we|will i be|if i am) (?:free|busy|available|booked)|how busy"
    r"|what is (?:up )?next$|what is coming up|anything coming up"
    r"|(?:my (?:day|week|weekend|DAY)|does DAY|is DAY) look(?:s|ing)?|"
    r"(?:about|of|through) my (?:day|week)$)\b"
)
_WITH_A_DAY = re.compile(
    r"\bwhat (?:else )?(?:(?:do|did|will) (?:i|we) have|have (?:i|we) got|(?:am i|are we) doing"
    r"|is (?:on|happening))\b"
    rf"|\b(?:i|we) (?:have|got) (?:an? )?(?:{_THINGS})|^(?:what is )?DAY (?:{_BOOK}|{_THINGS})$|^"
    rf"(?:{_THINGS}) "
    rf"|^(?!an? |you |on DAY you ).*\b(?:{_BOOK}|{_THINGS})\b|\bmy (?:day|week)\b|\bbusy day|\bam i up to"
    r"|\b(?:am i|are we) doing (?:any|some)thing|^what is (?:up )?(?:first|next) (?:on )?DAY|my like"
    r"|^(?:is )?(?:there )?anything (?:on |happening |going on |for )*(?:the )?DAY$"
    r"|^what is (?:going on|left|in store|the plan) (?:on |for )?(?:the )?DAY$"
    r"|\b(?:am i|are we) (?:supposed|meant) to|\b(?:do|did) i (?:need|have) to be|^what did i do"
    rf"|\b(?:through|over|read|me) DAY (?:{_BOOK})$"
)
_AGENDA_TEXT = f"""{_BOOK} {_THINGS} DAY what which when where time is are am was were be will do does did i
    we my our me the a an any anything something there have has got on in for at of to up next first last
    upcoming coming planned scheduled booked going doing happening free busy available look looks like how
    many long until before read all day week weekend else thing things item items set lined pending about if
    whether start starts out see now right currently current daily say says that listed marked view open
    entries much left empty showing everything every overview total pull bring looking kind times date
    according supposed attending go over only hear include and you by clear rundown run through summary
    summarize saved written down entered noted store plan meant need remaining still already today whole
    entire full this ahead shown show back retrieve active openings attend anyone happen with search
    check"""
_AGENDA_WORDS = re.compile("|".join(_AGENDA_TEXT.split()))
_WHICH_ONE = ("next", "last", "upcoming", "daily", "weekly", "monthly", "scheduled")
_TO_DO = (
    r"(?:(?:last|next) )?(?:(?:need|have|got|supposed|meant|going|due|scheduled) to )?"
    r"(?:(?:have|having|got|going|go|see|seeing|be|get|getting|attend|attending|meet|leave|leaving) )?"
)
_EVENT_FRAMES = (
    ("until", r"how (?:long|soon|many (?:more )?\w+|much (?:longer|time)) (?:is it |is there "
              r"|are there |do i have |left )*"
              r"(?:until|before|to) (?P<event>.+?)(?: starts| begins| leaves)?"),
    ("end", r"(?:when|what time) (?:does|will|is|do) (?P<event>.+?) "
            r"(?:end|finish|be over|over|land|arrive|get out|be done|done)"),
    ("then", r"what (?:is|comes|do (?:i|we) have|am i doing) (?:next |on )?after (?P<event>.+)"),
    ("length", r"how long (?:is|does|will) (?P<event>.+?)(?: last| take| be)?"),
    ("where", rf"where (?:(?:am|are|do|will) (?:i|we) {_TO_DO}|(?:is|are|will) )(?P<event>.+?)"
              r"(?: be| being| held| at| located| taking place)*"),
    ("where", r"(?:what is )?the (?:location|address|venue) (?:of|for) (?P<event>.+)"),
    ("who", rf"who (?:(?:am|are|do) (?:i|we) {_TO_DO}|is )(?P<event>.+?) with"),
    ("when", r"(?:at |on )?(?:when|(?:what|which) (?:time|day|date)) (?:is |are |was |does |do "
             rf"|did |will |am |should )?(?:(?:i|we) {_TO_DO})?(?P<event>.+?)"
             r"(?: is| start| starts| begin| be| scheduled| planned| happening| set| for| at| on"
             r"| leave| leaves| depart| take off| take place| due| coming up| supposed to| going to)*"),
    ("when", r"(?:what is )?the (?:time|date|day) (?:of|for) (?P<event>.+)"),
    ("when", r"(?P<event>.+?) is (?:scheduled |set |planned )?(?:for |at )?(?:when|what time|what day)"),
    ("details", r"(?:when and where|where and when) (?:is|are) (?P<event>.+)"),
    ("when", r"(?:more )?about (?P<event>(?:my|our) .+)"),
    ("details", r"(?:what are )?(?:the )?details (?:of|for|on|about) (?P<event>.+)"),
    ("whether", r"(?:(?:do|did|if) (?:i|we) (?:still )?have|have (?:i|we) got|(?:is|are) there|^any) "
                r"(?:any )?(?P<event>.+?)"
                r"(?: scheduled| planned| booked| coming up| set up| saved?| marked)?"),
    ("whether", r"is (?P<event>.+?) (?:still on|still happening|on|scheduled)"),
)  # fmt: skip


@dataclass(frozen=True)
class Question:
    """`words` has DAY in place of the period; `event` holds the terms of the title that was `said`."""

    kind: str
    words: str
    period: Period | None = None
    event: tuple[str, ...] = ()
    said: str = ""

    def has(self, pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})\b", self.words))


def tidy(phrase: str) -> str:
    text = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", re.sub("['’]", "", phrase.lower()))
    words = re.findall(r"\d+(?:[:/-]\d+)+\w*|[^\W_]+", text)
    text = " ".join(_CONTRACTIONS.get(word, word) for word in words)
    text = re.sub(rf"(?<=day)s(?= (?:{_BOOK}|{_THINGS}|morning|afternoon|evening)\b)", "", text)
    return without_politeness(text)


def about_the_agenda(words: str, period: Period | None) -> Question | None:
    """Read a question that names no event, provided that every word is one such a question uses."""
    cued = _ABOUT_THE_CALENDAR.search(words) or (period and _WITH_A_DAY.search(words))
    if not cued or not all(_AGENDA_WORDS.fullmatch(word) for word in words.removeprefix("list ").split()):
        return None
    # An order or a statement wants a change, and the files are only read.
    if re.match(
        r"(?:set|schedule(?! for)|empty|clear|free|plan|meeting|appointment|i have|i am|open calendar \w+) ",
        words,
    ):
        return None
    if re.match(r"(?:my|our|the) (?:\w+ )+(?:is|are) ", words) and not re.search("what|when|where", words):
        return None
    single = re.search(r"\b(?:next|first|last)\b", words) and not re.search(
        r"(?:ment|meeting|thing|event)s\b", words
    )
    soonest = not period and re.search(r"^(?:when|where|what time)\b.*(?:ment|meeting|event)\b", words)
    return Question("next" if single or soonest else "agenda", words, period)


def about_an_event(words: str, period: Period | None) -> list[Question]:
    """Return each way to read the words as a question about a named event."""
    plain = re.sub(r" yet(?: did i)?$| (?:coming up|scheduled|planned)(?= with )", "", words)
    listed = re.fullmatch(
        r"(?:is|(?:did|have|if) i (?:already )?(?:put|add|added|save|saved|mark|marked)|if(?! i )) (?!there)"
        rf"(.+?) (?:is )?(?:already |still )?(?:listed |added |saved |marked )?(?:on|in|to) "
        rf"(?:my|our|the) (?:{_BOOK})(.*)",
        plain,
    )
    text = f"is there {listed[1]}{listed[2]}" if listed else plain
    text = re.sub(r"\b(?:an? |the )?(?:event|item) (?:called|titled|named) ", "", text)
    text = re.sub(rf" (?:(?:on|for|in|at) )?(?:the )?DAY\b| (?:on|in) (?:my|our|the) (?:{_BOOK})", "", text)
    if period and re.match("is (?!there|it |that )", text) and not text.endswith((" on", " scheduled")):
        text += " on"  # "is yoga on Sunday"
    text = re.sub(r"^whose (birthday|anniversary) is(?: it| next| coming up)*$", r"when is \1", text)
    questions = []
    for kind, frame in _EVENT_FRAMES:
        if found := re.fullmatch(frame, text):
            event = [term for term in terms(found["event"]) if term not in _WHICH_ONE]
            questions.append(Question(kind, words, period, tuple(event), found["event"]))
    return questions


def asks_if_listed(question: Question) -> bool:
    """Whether the calendar alone could say yes, so that its not having the event is an answer."""
    if question.kind != "whether" or not 0 < len(question.said.split()) <= 6 or question.has("did i have"):
        return False
    own = question.has("i|we") and question.has("meetings?|appointments?") and not question.has("lists?")
    return own or question.has(f"(?:on|in|to) (?:my|our) (?:{_BOOK})")


def is_personal(question: Question) -> bool:
    return question.has(f"my|our|i|we|{_BOOK}") or not GENERIC.isdisjoint(question.event)
