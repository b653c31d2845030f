"""Turn a question into the clock's own words: no politeness, no small typos, one wording for many."""

import re
from collections.abc import Callable
from functools import lru_cache

from cqd.values.words import SMALL
from cqd_skills._shared.time_wording import without_politeness

from .words import CUES, KNOWN, MONTHS, WEEKDAYS, bag

_MISSPELLED = {
    "wat": "what", "wht": "what", "whats": "what is", "whens": "when is", "todays": "today",
    "im": "i am",
    "tomorrows": "tomorrow", "yesterdays": "yesterday", "tonights": "tonight", "till": "until",
    "til": "until",
    "untill": "until", "tommorow": "tomorrow", "tommorrow": "tomorrow", "whatre": "what are", "teh": "the",
    "isnt": "is", "itll": "it will", "whatll": "what will", "moons": "moon", "theres": "there is",
    "pls": "please", "plz": "please", "id": "i would", "tim": "time", "fullmoon": "full moon",
    "comming": "coming", "calender": "calendar",
}  # fmt: skip
_WORTH_REPAIR = sorted(
    bag("what time date today tomorrow yesterday current timezone holiday difference between sunrise sunset")
    | bag("which month until calendar")
    | {*MONTHS, *WEEKDAYS}
)
_TOKEN = re.compile(r"(?:utc|gmt)[+-][\d:]+|\d+(?:[:/.-]\d+)+\w*|[^\W_]+|[+*=%$^×÷]")
_LETTERS = re.compile(r"\b(?:g\W+m\W+t|u\W+t\W+c|[ecmpib]\W+[sde]\W+t)\b\.?")
_OFFSET = re.compile(rf"\b(utc|gmt) ?(\+|-|−|plus|minus) ?(\d\d?|{'|'.join(SMALL[14::-1])})\b")
_HOUR = rf"(?:\d[\d:]*|noon|midnight|{'|'.join(SMALL[1:13])})(?: thirty)?(?: ?[ap]m| oclock)?"
_PART_OF_DAY = "(?:the )?(?:morning|afternoon|evening|night|day|am|pm)(?: ?time)?"
_PLAIN_QUESTION = (
    r"(?:what (?:is the (?:time|date)|(?:time|day|date) (?:is it|it is)|is today)|the (?:time|date))"
)
_NATIONS = {
    "mexican": "mexico", "indian": "india", "brazilian": "brazil", "greek": "greece", "polish": "poland",
    "finnish": "finland", "nigerian": "nigeria", "philippine": "the philippines", "american": "usa",
}  # fmt: skip
_PHRASES: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r"\btime (zones?)\b"), r"time\1"),
    (
        re.compile(
            r"\b(?:russian |greek |eastern |serbian )?orthodox(?: church| christians)?(?: celebrate)?"
        ),
        "orthodox",
    ),
    (re.compile(r"\bo clock\b"), "oclock"),
    # A reason for asking goes only if it is about not knowing: "I have a wedding, what's the date" stays.
    (
        re.compile(
            r"^(?:i|my|we|our) (?:\w+ ){0,5}(?:watch|phone|clock|late|track|woke|overslept|asleep|hurry)"
            rf"(?: \w+){{0,4}}? (?={_PLAIN_QUESTION})"
        ),
        "",
    ),
    (
        re.compile(
            r"^(?:i|my|we|our|to) (?:\w+ ){0,6}(?:in|to|call|calling|visit|visiting) "
            r"((?:\w+ ){1,4}?)(?:so |and )?"
            r"(what (?:is the (?:local )?time(?:zone)?|time is it|timezone is (?:it|that)))"
            r"(?:(?: over| out)? there|(?<=zone is it) in|(?<=zone is that) in)(?: now| right now)?$"
        ),
        r"\2 in \1",
    ),
    (
        re.compile(
            rf"^is it (?:(?:past|after|before|almost|nearly) {_HOUR}|{_PART_OF_DAY} or {_PART_OF_DAY})"
            r"(?= in | yet|$)"
        ),
        "what time is it",
    ),
    (
        re.compile(r"\b(?:in |using )?(?:military|(?:24|twenty four) hours?) (?:time|format|clock)\b"),
        "time h24",
    ),
    (re.compile(r"^(what (?:time|hour)) are we (?:at|on|in)$"), r"\1 is it"),
    (re.compile(r"\b(?:for (?:people|someone|those|folks)|if (?:i am|i was|i were|you are)) in\b"), "in"),
    (re.compile(r"\b(?:in )?if (?:i|we) (?:went|go|moved?|travell?ed|flew) to\b"), "in"),
    (re.compile(r"\b(in|and|to|from) (?:l a|la)\b(?= (?:now|right|time|and|to)\b|$)"), r"\1 los angeles"),
    (re.compile(r"^what times it\b|^what is the time looking like"), "what time is it"),
    (re.compile(r"\b(ahead of|behind) (?:us|me)\b"), r"\1 here"),
    (re.compile(r"(?:(?<=[\d ][ap]m )|(?<=oclock )|(?<=noon ))(?:my|our) time\b"), "here"),
    (re.compile(r"\b(?:right |at )?this (?:very )?(?:second|minute|instant|moment)\b"), "now"),
    (re.compile(r"\b(from|between) (?:me|us) (?=to |and )"), r"\1 here "),
    (re.compile(r"(?<=between )(.+ and) (?:me|us)$"), r"\1 here"),
    (re.compile(r"\bat home\b|\bin (?:this|my|our) country\b"), "here"),
    (re.compile(r"^what (today|tomorrow|yesterday) (is|was)$"), r"what \2 \1"),
    (re.compile(r"(?<=s )current (?=time$)"), ""),
    (re.compile(r"^do (?:we|i) (?:get|have) (.+) off (?:as|for) a holiday$"), r"is \1 a holiday"),
    (re.compile(r"(?<=next )day (?:that )?(?:we|i) (?:have|get) off\b"), "dayoff"),
    (re.compile(r"\bdate (after|before) (tomorrow|yesterday)"), r"date the day \1 \2"),
    (re.compile(r"^change (?=the (?:current )?time from \w+ to \w+$)"), "convert "),
    (re.compile(r"(?<=holiday) (?:that |when |where )?(?:i|we) (?:get|have) off(?: from)?(?: work)?"), ""),
    (re.compile(r"(?<=timezone )(?:should|would|do) (?:i|we) (?:use|pick|choose)\b"), "is used"),
    (re.compile(r"\bahead of (?:us|me) or behind (?:us|me)\b"), "ahead of here"),
    (
        re.compile(rf"\b({'|'.join(_NATIONS)}) independence day\b"),
        lambda found: f"independence day in {_NATIONS[found[1]]}",
    ),
    (re.compile(r"\b(?:day off(?: (?:of |from )?work)?|vacation day)\b"), "dayoff"),
    (re.compile(r"\b(?:current|present) (date|day)\b"), r"\1"),
    (re.compile(r"\b(mon|tues|wednes|thurs|fri|satur|sun)days(?= (?:\w+ )?date)"), r"\1day"),
    (re.compile(r"\bin (?:southern|northern|downtown|sunny|upstate)(?= (?!ireland|terr|mari|europe))"), "in"),
    (re.compile(r"\bsun (rise|set)\b(?= time)"), r"sun\1"),
    (re.compile(r"\bdaylights? savings?(?: time)?\b"), "dst"),
    (re.compile(r"\b(the|in|a) u s(?: a)?\b|\b(the|in) us\b(?! holi| fed)"), r"\1\2 usa"),
    (
        re.compile(
            r"\b(?:where (?:i am|i live|we are)|(?:my|our|this) (?:current )?(?:location|area|city|place))\b"
        ),
        "here",
    ),
    (re.compile(r"\b(?:my|our|local) (?:local |own )?time\b(?! (?:in|at|of|for)\b)"), "here time"),
)


def has_cue(question: str) -> bool:
    """Tell at a glance whether a question is worth tidying. Most are for other skills."""
    words = re.findall(r"[a-z]+", question.lower())
    counting = words[:2] == ["how", "many"] and "".join(words[2:3]).endswith("days")
    return words[:1] == ["is"] or "m" in words or counting or not CUES.isdisjoint(map(_repaired, words))


def tidy(question: str) -> list[str]:
    """Return the words of a question in lower case, without politeness and with small typos repaired."""
    text = re.sub("['’\u0300-\u036f]", "", question.lower())
    text = _LETTERS.sub(lambda found: re.sub(r"\W", "", found[0]), text)
    text = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", _OFFSET.sub(_offset, text))
    text = re.sub(r"\b(can|could|do) u\b", r"\1 you", text)
    text = " ".join(_repaired(word) for word in _TOKEN.findall(text))
    text = " ".join(word for word in without_politeness(text).split() if word != "please")
    for pattern, plain in _PHRASES:
        text = pattern.sub(plain, text)
    return text.split()


def _offset(found: re.Match[str]) -> str:
    hours = found[3] if found[3].isdigit() else SMALL.index(found[3])
    return f"{found[1]}{'+' if found[2] in ('+', 'plus') else '-'}{hours}"


@lru_cache(maxsize=2048)
def _repaired(word: str) -> str:
    """Mend two swapped letters, or one slip in a long word. "Tide" and "data" must stay as they are."""
    if word in KNOWN or word in _WORTH_REPAIR:
        return word
    if word in _MISSPELLED:
        return _MISSPELLED[word]
    for meant in _WORTH_REPAIR:
        near = len(meant) >= 7 and word[:2] == meant[:2] and abs(len(word) - len(meant)) <= 1
        if near or (len(word) == len(meant) and sorted(word) == sorted(meant)):
            from rapidfuzz.distance import OSA

            if OSA.distance(word, meant) == 1 and word != f"{meant}s":
                return meant
    return word
