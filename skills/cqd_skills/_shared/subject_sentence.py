"""A question's words without their politeness, in the order and spelling that the frames expect."""

import re
from collections.abc import Iterator
from functools import lru_cache

from cqd.values.dictionary import fold
from cqd.values.units import Unit, unit_named

from .small_talk import SMALL_TALK, is_slip

MAX_QUESTION = 200
# "Will" asks about another time.
HARMLESS = SMALL_TALK - {"will"} | {"clue", "possibly", "maybe", "perhaps", "interested", "might", "t", "don"}
_CHAT = "|".join(sorted(word for word in HARMLESS - {"what", "whats", "wat"} if word.isalpha()))
_OPENING = (
    r"(?:(?:hey|hi|hello|ok|okay|so|um|uh|well|and|but|now|excuse me|mycroft|please|just|kindly"
    r"|quick question|any idea|(?:can|could|would|will) you|i (?:need|want|would like) you to"
    r"|do you (?:happen to )?know|i (?:would like|would love|want|need|wanna)(?: to)? (?:know|learn|hear)"
    r"|i wonder|i was wondering|i am curious|(?:tell|remind|show|give|get) (?:me|us)(?! (?:some )?more)"
    r"|give(?! me)|let me know|help me|(?:find|work|figure) out|i (?:need|want|would like)(?= the )"
    r"|(?:say|check|look up|find)(?= (?:the (?:.* (?:of|in|for)|distance|most|\w+est)"
    r"|how|what|who|where|when|which) )"
    rf"|(?:(?:{_CHAT}) ){{1,8}}(?:know|remember|recall|forg[eo]t|idea|clue|tell me(?! (?:some )?more))"
    r"|approximately|roughly|about(?= how )) )*"
)
CLOSING = (
    r"(?: (?:please|for me|thanks|thank you|again|exactly|roughly|approximately|if you (?:can|know)"
    r"|in (?:millions|total)|by any chance"
    r"|right now|now|today|currently|these days|nowadays|anyway|mycroft))*"
)
_CONTRACTIONS = (
    (r"\b(what|who|where|when|how)(?: 's|s)\b", r"\1 is"),
    (r"\b(what|who) re\b", r"\1 are"),
    (r"\b(?:i d|id) (?=like|love|be )", "i would "),
    (r"^wh?at(?= is | are )", "what"),
    (r"^(?:were|wher)(?= is | are | was )", "where"),
    (r"\b(?:i m|im) (?=curious|interested|wondering)", "i am "),
)
# "... how old she is" becomes "how old is she".
_EMBEDDED = (
    r"(how \w+|(?:what|which) (?:year|country|state|continent|city)|what|who|where|when)"
    r" (?!(?:is|are|was|were|do|does|did) )(.+?) (is|are|was|were)((?: \w+){0,4})"
)
# "Kenya is located where" becomes "where is kenya located".
_ECHO = (
    r"(?!how |wh(?:at|ich|o|ere|en) )(.+?) (?:(is|are|was|were)((?: \w+){0,2}?)|died)(?: (?:in|on))?"
    r" (where|when|how \w+|wh(?:at|ich) (?:year|date|day|age|city|country|state|continent))"
)
# Only words with no other real word one slip away: "country" has "county", and "height" has "weight".
_KEY_WORDS = (
    "population",
    "capital",
    "currency",
    "language",
    "continent",
    "distance",
    "diameter",
    "birthday",
)
_TYPOS = {"hight": "height", "heigth": "height", "hieght": "height", "lenght": "length", "lenth": "length"}


def plain(text: str) -> str:
    """Folded words, with the possessive as a word of its own: "curie 's"."""
    parts = re.split(r"(?<=\w)['’]s\b|(?<=s)['’](?= )", text.lower())
    return " 's ".join(fold(part) for part in parts).strip()


@lru_cache(maxsize=8)
def core(text: str) -> str:
    """The plain words of a question, without contractions or politeness."""
    words = plain(text[:MAX_QUESTION])
    for pattern, replacement in _CONTRACTIONS:
        words = re.sub(pattern, replacement, words)
    found = re.fullmatch(f"{_OPENING}(.*?){CLOSING}", words)
    return found[1] if found else words


def wordings(words: str) -> Iterator[str]:
    """The words as they stand, then without typos, then in the order of a direct question."""
    yield words
    if (mended := " ".join(map(_mended, words.split()))) != words:
        yield mended
    if found := re.fullmatch(_EMBEDDED, mended):
        yield f"{found[1]} {found[3]} {found[2]}{found[4]}"
    elif found := re.fullmatch(_ECHO, mended):
        yield f"{found[4]} {found[2]} {found[1]}{found[3]}" if found[2] else f"{found[4]} did {found[1]} die"


def split_unit(words: str) -> tuple[str, Unit | None]:
    """Take the unit out of "how tall is it in feet" or "how many feet tall is it"."""
    if (found := re.fullmatch(r"(.+) in (.{1,30})", words)) and (unit := unit_named(found[2])):
        return found[1], unit
    found = re.fullmatch(
        r"how many (.{1,30}?) ((?:tall|high|long|wide|deep|away) )?((?:is|are|from|to) .+)", words
    )
    if found and (unit := unit_named(found[1])):
        if unit.dimension == "area":
            return f"how big {found[3]}", unit
        if unit.dimension == "length":
            return f"how {(found[2] or 'far ').replace('away', 'far')}{found[3]}", unit
    return words, None


def _mended(word: str) -> str:
    slips = (key for key in _KEY_WORDS if key[0] == word[0] and is_slip(word, key) and word != f"{key}s")
    return _TYPOS.get(word) or next(slips, word)
