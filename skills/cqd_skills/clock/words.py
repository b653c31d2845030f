"""The words that the clock knows, and the tidying of a question into them."""

import re
from functools import lru_cache

from cqd.values.words import MONTHS as MONTH_NAMES
from cqd.values.words import SMALL
from cqd.values.words import WEEKDAYS as WEEKDAY_NAMES

from .._shared.time_wording import without_politeness


def bag(words: str) -> frozenset[str]:
    return frozenset(words.split())


MONTHS = [name.lower() for name in MONTH_NAMES]
WEEKDAYS = [name.lower() for name in WEEKDAY_NAMES]
# These may stand in any question without changing it.
FILLER = bag("""
    what which is are it its the this now right current currently present presently moment at in of be will
    would does do exact exactly actual actually precise precisely correct local locally please just again
    already yet about roughly over down up out going gonna to we and so then really even still for like""")
# What each intent may say besides.
WORDS = {
    "clock.sun": bag("""
        when time sun sunrise sunset sunup sundown rise rises rising rose set sets setting go goes went
        come comes came dawn dusk twilight get gets dark light daylight how long many much hours hour
        until on did was there have day length next morning evening times left outside happen occur has"""),
    "clock.moon": bag("""
        moon phase phases lunar full new next last when was a there date day on how long many days until
        look looks waxing waning or kind stage have see first quarter third"""),
    "clock.change": bag("""
        when dst clocks clock change changes go goes forward forwards back ahead start starts begin
        begins end ends next last on date day did was time spring fall set put turn move i have observe
        use"""),
    "clock.difference": bag("""
        time times timezone timezones difference differences different between how many much far hours
        hour ahead behind apart from or with than there offset compared versus vs by same as a convert
        into gap big i am earlier later distance"""),
    "clock.zone": bag("""
        where contain contains reside resides found can
        timezone timezones use uses used using under on fall falls located belong belongs lie lies
        follow follows name called i am my our a part how many have has there offset observe observes
        set considered standard live living sit go by if was were applies covers kind that they you
        include includes applicable different"""),
    "clock.convert": bag("""
        time timezone when if convert converted change translate from into on as equivalent equal equals
        same corresponding was while i have a given"""),
    "clock.until": bag("""
        how many much long far soon more days day weeks week months month hours minutes seconds sleeps
        years until before since between from left remain remaining have has had there been passed away
        off ago was were go i wait time number count countdown next last year end a comes come did got
        longer"""),
    "clock.holidays": bag("""
        holiday holidays next upcoming coming comes come when a an any there on date day days how long
        many until public federal national bank official legal major big nearest closest soon soonest
        following after have has list all name fall falls was last previous calendar off celebrate
        celebrated celebrating my our i get before away far wait much time one observed month year week
        us vacation occur happen scheduled expect take place left remaining more dayoff recognized
        recognised federally arrives arrive longer weeks period line that government"""),
    "clock.holiday": bag("""
        when date day week month on fall falls fell land lands occur occurs happen happens celebrate
        celebrated observed start starts begin begins next last was did holiday take place held coming
        come a year arrive"""),
    "clock.check": bag("was a an on or day date month year leap weekend weekday not fall falls true that"),
    "clock.time": bag("""
        time hour hours clock oclock how late day have got say says show shows read reads on by timezone
        my our was minute minutes date and standard check update they from with i am where your watch
        set getting"""),
    "clock.date": bag("""
        date dates day days week weekday month year number on fall falls fell land lands was were did
        when calendar have full complete name with leap next last called season a comes come that"""),
}
KNOWN = FILLER.union(*WORDS.values())
# A question with none of these is not for the clock, unless it names a date or a holiday.
CUES = bag("""
    time times timezone timezones hour hours clock clocks oclock late date dates day days week weeks weekday
    weekend month months year years holiday holidays sun sunrise sunset sunup sundown dawn dusk twilight
    dark dayoff oclock am pm noon midnight
    light daylight moon lunar dst ahead behind until since when season convert today tomorrow yesterday""")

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
_PHRASES = (
    (re.compile(r"\btime (zones?)\b"), r"time\1"),
    (
        re.compile(
            r"\b(?:russian |greek |eastern |serbian )?orthodox(?: church| christians)?(?: celebrate)?"
        ),
        "orthodox",
    ),
    (re.compile(r"\bo clock\b"), "oclock"),
    (re.compile(r"\b(?:day off|vacation day)\b"), "dayoff"),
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
    return words[:1] == ["is"] or "m" in words or not CUES.isdisjoint(map(_repaired, words))


def tidy(question: str) -> list[str]:
    """Return the words of a question in lower case, without politeness and with small typos repaired."""
    text = re.sub("['’\u0300-\u036f]", "", question.lower())
    text = _LETTERS.sub(lambda found: re.sub(r"\W", "", found[0]), text)
    text = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", _OFFSET.sub(_offset, text))
    text = re.sub(r"\b(can|could|do) u\b", r"\1 you", text)
    text = " ".join(_repaired(word) for word in _TOKEN.findall(text))
    text = without_politeness(text)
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
