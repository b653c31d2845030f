"""Pure decisions about transcripts."""

import re
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz import fuzz

from cqd.values.sound import sound_key

UNKNOWN = "[unk]"

_key = lru_cache(64)(sound_key)

_NAME = sound_key("mycroft")
_GREETINGS = frozenset({"hey", "hay", "hi", "a", "he", "ok", "okay"})
# What is left of the wake word when only its end was understood.
_REMNANTS = frozenset({"hey", "hay", "croft", "craft", "kraft", "crofts", "crafts", UNKNOWN})
_FILLERS = frozenset({"uh", "um", "er", "erm", "ah", "oh", "hmm", "hm", "mm", "mmm", "huh", "eh"})
_STRAYS = frozenset({"the", "a", "it", "if", "i", "of", "to", "that"})
_ASKING = re.compile(r"(what|when|where|how|which)('s)?")
_OPENER = re.compile(
    r"(what|who|whose|where|when|why|how|which)('s)?|an?|the|is|are|do|does|did|can|tell|set|stop"
)
_UNFINISHED = re.compile(
    r"an?|the|my|your|his|their|our|of|to|in|and|or|but|by|with|into|between|than|until|till|since|per"
    r"|plus|minus|times|divided|multiplied|over|[-+x×*/÷]|(what|who|where|when)'s|how|which|whose|many"
    r"|spell|define|convert"
)
_DOUBTFUL = re.compile(r"is|are|was|were|does|did|for|from|about|on|at|as|next|last|point|root|what|much")
# Questions that seem to break off, but are whole: "which country is oslo in", "do you know what day it is".
_STRANDED = re.compile(
    r"\b(what|which) (country|state|continent|city|county|region|province|(time ?)?zone|month|season)"
    r" (is|are|am) (?!it\b)((?!in\b)\w+ )+in$"
    r"|\b(what|which|how) \w+( of the \w+)? (it|this|today) (is|was)$"
)
# The first of two parts: "convert ten miles", "the distance between oslo".
_HALF = re.compile(
    r"\bconvert\b(?!.* (to|into|in|for) )|\b(between|sum of|product of)\b(?!.* (and|to|plus|times) )"
)
# Whisper learnt from subtitles, and writes their closing lines when it hears no words.
_INVENTION = re.compile(
    r"you|the|so|and|i|the end|music|applause|beep|ding|silence|blank audio|(\w{1,3})(-\1){3,}.*"
    r"|.*\b(thanks?( you)?( so much| very much)? for (watching|listening)|(please|like and) subscribe"
    r"|subtitles? by|amara\.org|see you (in the )?next (time|video|one))\b.*"
)


def plain(text: str) -> str:
    """Return a written transcript as the other engines give theirs: lower case, no sentence marks."""
    text = re.sub(r"\[[^\]]*\]|\([^)\d]*\)|\*[a-zA-Z ]+\*|[♪\"“”]", " ", text.replace("’", "'"))
    text = re.sub(r"[.,?!;:…]+(?=\s|$)|-+$", " ", text.lower())
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def without_repeats(text: str) -> str:
    """Return a written transcript `plain`, and cut where it says a sentence again, as Whisper does."""
    kept: list[str] = []
    for words in filter(None, map(plain, re.split(r"(?<=[?!])\s*|(?<=\w\w\.)\s+", text.strip()))):
        if any(fuzz.ratio(words, old[: len(words) + 3]) >= 75 or old.startswith(words) for old in kept):
            break
        kept.append(words)
    return " ".join(kept)


def is_invention(text: str, doubtful: bool = False) -> bool:
    """Courtesies count as well when the sound was `doubtful` as speech."""
    courtesy = re.fullmatch(r"(thanks|thank you)( very much)?|bye([ -]bye)?|okay", text)
    return bool(_INVENTION.fullmatch(text) or (doubtful and courtesy))


def likeness(one: str, other: str) -> float:
    """Say, from 0 to 1, how alike two transcripts sound."""
    return fuzz.ratio(_key(one), _key(other)) / 100


def _name_fit(words: list[str]) -> float:
    if any(map(_OPENER.fullmatch, words)):
        return 0
    by_sound = fuzz.ratio(sound_key(" ".join(words)), _NAME)
    return (by_sound + fuzz.ratio("".join(words), "mycroft")) / 200


def _least_fit(before: list[str], expected: bool) -> float:
    """Return how like the name some words must be, after `before`, to be taken for it."""
    if before and before[-1] in _GREETINGS and (len(before) == 1 or (expected and before[-1] == "hey")):
        return 0.45 if expected else 0.65
    if not before:
        return 0.68 if expected else 0.85
    return 0.85 if expected else 2


def without_wake_word(text: str, expected: bool) -> str:
    """Drop the wake word and all before it.

    When it is `expected`, the sound is known to hold it, so a poorer likeness will do. The text may
    still lack it: Whisper often leaves it out.
    """
    words = re.sub(r"^(hey|a)-", r"\1 ", text).split() if expected else text.split()
    spans = [(start, end) for start in range(5) for end in range(start + 1, min(start + 2, len(words)) + 1)]
    margin, cut = max(
        ((_name_fit(words[start:end]) - _least_fit(words[:start], expected), -end) for start, end in spans),
        default=(-1, 0),
    )
    if margin >= 0:
        return without_wake_word(" ".join(words[-cut:]), False)
    while expected and words and words[0] in _REMNANTS:
        del words[0]
    return " ".join(words)


def question_in(text: str, has_wake_word: bool) -> str:
    """Return a transcript without the wake word, and without hesitations round it."""
    words = without_wake_word(text, has_wake_word).split()
    while words and words[0] in _FILLERS:
        del words[0]
    # A breath or a click before the question often comes out as a little word.
    if len(words) > 2 and words[0] in _STRAYS and _ASKING.fullmatch(words[1]):
        del words[0]
    # Elsewhere "oh" may be a digit, and "mm" a unit.
    return " ".join(word for word in words if word not in ("uh", "um", "erm"))


class Ending(Enum):
    """Whether a sentence's last word asks for another."""

    PLAIN = auto()
    DOUBTFUL = auto()
    UNFINISHED = auto()


def ending(text: str) -> Ending:
    if _STRANDED.search(text):
        return Ending.PLAIN
    last = text.rpartition(" ")[2]
    if _UNFINISHED.fullmatch(last) or _HALF.search(text):
        return Ending.UNFINISHED
    return Ending.DOUBTFUL if _DOUBTFUL.fullmatch(last) else Ending.PLAIN


def may_wake(reply: str) -> bool:
    """Say whether the device could wake itself by saying `reply`."""
    words = re.findall(r"[a-z]+", reply.lower())
    keys = (sound_key(" ".join(words[i : i + n])) for i in range(len(words)) for n in (1, 2))
    return any(key[:1] == _NAME[0] and fuzz.ratio(key, _NAME) >= 80 for key in keys)
