"""lingua-franca's parsing functions, for English, on cqd's value providers."""

import datetime as dt
import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from cqd.compat.environment import home_country, now_local
from cqd.grammar.words import as_plain, split
from cqd.values import Value, detect

_ARTICLES = ("a", "an", "the")
_BEFORE_A_TIME = re.compile(r"\b(at|by|for|in|on)( the)? $")


def _number(value: Value) -> int | float:
    assert isinstance(value.value, Fraction)
    return int(value.value) if value.value.denominator == 1 else float(value.value)


def _without(text: str, values: Sequence[Value]) -> str:
    for value in reversed(values):
        text = f"{text[: value.start]} {text[value.end :]}"
    return " ".join(text.split())


def numbers_to_digits(utterance: str, lang: str | None = None) -> str:
    """Write spelled-out whole numbers in digits."""
    for value in reversed(detect(utterance, now_local(), ["number"])):
        number = _number(value)
        if isinstance(number, int) and not re.search(r"\d", utterance[value.start : value.end]):
            utterance = f"{utterance[: value.start]}{number}{utterance[value.end :]}"
    return utterance


def normalize(text: str, lang: str | None = None, remove_articles: bool = True) -> str:
    """Undo lower-case contractions, write numbers in digits and drop articles. Case is kept."""
    words = [_uncontracted(word) for word in numbers_to_digits(text).split()]
    return " ".join(word for word in words if not (remove_articles and word in _ARTICLES))


class UtteranceNormalizer:
    """OpenVoiceOS's plugin, and the normaliser that it gives for a language. It keeps articles."""

    @classmethod
    def get_normalizer(cls, lang: str | None = None) -> "UtteranceNormalizer":
        return cls()

    def normalize(self, utterance: str = "", remove_articles: bool = False) -> str:
        return normalize(utterance, remove_articles=remove_articles)


def _uncontracted(word: str) -> str:
    plain = as_plain(split(word)) if re.fullmatch("[a-z']+", word) else word
    # A possessive stays as it is.
    return plain if " " in plain and "'" not in plain else word


def fuzzy_match(x: str, against: str, strategy: object = None) -> float:
    # Skills' thresholds were tuned on difflib's measure.
    return difflib.SequenceMatcher(None, x, against).ratio()


def match_one(query: str, choices: Iterable[str], *args: object, **kwargs: object) -> tuple[Any, float]:
    """The nearest choice and its score. A dict is matched by key, and gives the value."""
    from rapidfuzz.distance import Indel

    names = list(choices)
    if not names:
        raise ValueError("match_one() needs at least one choice")
    # difflib is slow, and never scores above Indel: so most of a long list need not be tried.
    bounds = [Indel.normalized_similarity(query, name) for name in names]
    score, best = -1.0, 0
    for index in sorted(range(len(names)), key=lambda index: -bounds[index]):
        if bounds[index] < score - 1e-9:
            break
        if (found := fuzzy_match(query, names[index])) > score or (found == score and index < best):
            score, best = found, index
    return choices[names[best]] if isinstance(choices, Mapping) else names[best], score


def extract_numbers(
    text: str, short_scale: bool = True, ordinals: bool = False, lang: str | None = None
) -> list[int | float]:
    types = ["number", "ordinal"] if ordinals else ["number"]
    return [_number(value) for value in detect(text, now_local(), types)]


def extract_number(
    text: str, short_scale: bool = True, ordinals: bool = False, lang: str | None = None
) -> int | float:
    """The first number, or False. With `ordinals`, an ordinal goes before any other."""
    values = detect(text, now_local(), ["number", "ordinal"] if ordinals else ["number"])
    if not values:
        # "The 3rd" is 3 whether or not ordinals were asked for.
        values = [value for value in detect(text, now_local(), ["ordinal"]) if text[value.start].isdigit()]
    return _number(min(values, key=lambda value: value.type != "ordinal")) if values else False


def extract_duration(text: str, lang: str | None = None) -> tuple[dt.timedelta | None, str]:
    """The sum of the durations, and the rest of the text."""
    values = detect(text, now_local(), ["duration"])
    lengths = [value.value for value in values if isinstance(value.value, dt.timedelta)]
    return sum(lengths, dt.timedelta()) if lengths else None, _without(text.lower(), values)


def extract_datetime(
    text: str,
    anchorDate: dt.datetime | None = None,
    lang: str | None = None,
    default_time: dt.time | dt.datetime | None = None,
) -> list[Any] | None:
    """[the moment, the rest of the text], or None. A time with no date is the next such time."""
    now = anchorDate or now_local()
    if isinstance(default_time, dt.datetime):
        default_time = default_time.time()
    parts: dict[str, Value] = {}
    for value in detect(text, now, ["datetime", "date", "time"], country=home_country()):
        parts.setdefault(value.type, value)
    if not parts:
        return None
    used = [parts["datetime"]] if "datetime" in parts else list(parts.values())
    found: dict[str, Any] = {value.type: value.value for value in used}
    moment = found.get("datetime") or dt.datetime.combine(
        found.get("date", now.date()), found.get("time", default_time or dt.time())
    )
    moment = moment.replace(tzinfo=now.tzinfo)
    if list(found) == ["time"]:
        times = [time for time in (used[0].value, *used[0].alternatives) if isinstance(time, dt.time)]
        today = [dt.datetime.combine(now.date(), time, now.tzinfo) for time in times]
        moment = min(each if each >= now else each + dt.timedelta(days=1) for each in today)
    return [moment, _leftover(text.lower(), used)]


def _leftover(text: str, values: Sequence[Value]) -> str:
    """As in lingua-franca, "set an alarm for 8 am" leaves "set alarm". Skills look there for a name."""
    for value in reversed(values):
        text = f"{_BEFORE_A_TIME.sub('', text[: value.start])} {text[value.end :]}"
    return " ".join(word for word in text.split() if word not in _ARTICLES)


# OpenVoiceOS moved `lang` to second place.


def ovos_extract_number(
    text: str, lang: str | None = None, short_scale: bool = True, ordinals: bool = False, scale: object = None
) -> int | float:
    return extract_number(text, short_scale, ordinals)


def ovos_extract_datetime(
    text: str,
    lang: str | None = None,
    anchorDate: dt.datetime | None = None,
    default_time: dt.time | None = None,
) -> list[Any] | None:
    return extract_datetime(text, anchorDate, lang, default_time)
