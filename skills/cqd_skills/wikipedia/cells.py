"""An infobox cell as words that can be spoken."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from cqd.values import Unit, convert, unit_named
from cqd.values.words import MONTHS
from cqd_skills._shared.figures import figure, listed

from .markup import FORMULA
from .prose import shortened, unbracketed

_MAX_WORDS = 26
_MAX_ITEMS = 6
_MONTH = f"(?:{'|'.join(MONTHS)})"
DATE = (
    rf"(?:c\. ?)?(?:(?:\d\d? {_MONTH},?|{_MONTH} \d\d?,|(?:{_MONTH}–)?{_MONTH},?) (?:AD )?\d{{1,4}}(?: BCE?)?"
    r"|\d{1,4} (?:BCE?|AD|CE)|AD \d{1,4}|\d\d?(?:st|nd|rd|th) century(?: BCE?)?"
    r"|(?<![\d,.])\d{4})\b(?: or \d+\b)?"
)
_NUMBER = r"-?\d[\d,]*(?:\.\d+)?"
_AMOUNT = re.compile(rf"(?<![\w.,/])({_NUMBER}) ?((?:sq |cu |square )?°?[A-Za-z]+[²³]?(?:/h)?)(?![\w/⋅·])")
_CUSTOMARY = re.compile(
    r"\d ?(?:sq |cu |square |/sq )?(?:ft|feet|foot|mi|miles?|in|inches|yd|lb|pounds|acres?|°F|mph)\b"
)
_METRIC = re.compile(r"\d ?(?:square |/)?(?:[kcm]?m[²³]?|\w*met(?:re|er)s?|kg|kilograms?|ha|°C|km/h)(?!\w)")
_POINTER = re.compile(
    r"(?i)(?:see\b.*|(?:full )?list\b.*|details?|official website|various|others?|more|show|n/a|\W*|.*:)"
)
_RATES = {
    "/km²": " per square kilometer",
    "/sq mi": " per square mile",
    "/mol": " per mole",
    "acre⋅ft": "acre-feet",
    "cu ft/s": "cubic feet per second",
    "m³/s": "cubic meters per second",
}


@dataclass(frozen=True)
class When:
    """A date as written, with its year and day where it gives them for certain."""

    text: str
    year: int | None = None
    day: date | None = None

    @property
    def phrase(self) -> str:
        """The date with its preposition."""
        if self.text.startswith("c."):
            return f"in about {self.text[2:].strip()}"
        return f"{'on' if self.day else 'in the' if 'century' in self.text else 'in'} {self.text}"

    @property
    def mouth(self) -> str:
        return str(self.year or self.text)


def read_date(text: str) -> When | None:
    """The first date in a text."""
    found = re.search(DATE, text)
    if found is None:
        return None
    written = found[0]
    if re.search(r"BC|c\.| or |century", written):
        return When(written)
    *days, year = map(int, re.findall(r"\d+", written))
    month = re.search(_MONTH, written)
    try:
        return When(
            written, year, date(year, MONTHS.index(month[0]) + 1, days[0]) if days and month else None
        )
    except ValueError:
        return None


def items(lines: Iterable[str], metric: bool) -> list[str]:
    """A cell's entries, in the user's measures, without asides or pointers to other pages."""
    found = []
    for line in lines:
        text = unbracketed(_in_measures(line.replace("−", "-"), metric)).strip("•·,;— ")
        if part := re.fullmatch(r"([^:]{1,30}): (.+)", text):
            text = f"{part[2]} for {part[1]}"
        if not _POINTER.fullmatch(text) and FORMULA not in text and not line.startswith("—"):
            found.append(_spelled_out(text))
    return list(dict.fromkeys(found))


def phrase(entries: list[str]) -> str:
    """As many entries as fit in a sentence, with a word to say so if that is not all of them."""
    kept = [
        shortened(entries[0], _MAX_WORDS).rstrip(".") if len(entries[0].split()) > _MAX_WORDS else entries[0]
    ]
    for entry in entries[1:_MAX_ITEMS]:
        if len(" ".join([*kept, entry]).split()) > _MAX_WORDS:
            break
        kept.append(entry)
    return listed(kept) if len(kept) == len(entries) else f"{listed(kept)}, among others"


def converted(line: str, target: Unit) -> str | None:
    """The first plain measurement of a line, in the unit asked for."""
    for part in re.split(r"[()]|, ", line.replace("−", "-")):
        found = _AMOUNT.fullmatch(part.strip())
        if found and (unit := _unit(found[2])) and unit.dimension == target.dimension:
            amount = float(convert(Fraction(found[1].replace(",", "")), unit, target))
            return f"{figure(amount, 4)} {target.name_for(amount)}"
    return None


def _in_measures(line: str, metric: bool) -> str:
    """Of "726 ft (221 m)", keep the half that the user would say."""
    wanted = _METRIC if metric else _CUSTOMARY
    found = re.fullmatch(r"(?:\([^()]*\) )?([^():]*: )?([^()]*\d[^()]*?) ?\(([^()]*)\).*", line)
    if found and not wanted.search(found[2]):
        for other in re.split(r"[,;] ", found[3]):
            if wanted.search(other) and re.match(_NUMBER, other):
                return f"{found[1] or ''}{other}"
    return line


def _spelled_out(text: str) -> str:
    text = re.sub(r"(?<=\d) – (?=\w+ \w+)", " to ", text)
    text = re.sub(r"±[\d.]+", "", text).replace(" × ", " by " if _AMOUNT.search(text) else " × ")
    text = re.sub(r"(?<![\d.,])\d{1,3}(?:,\d{3})*\.\d+(?![\d.×])", _rounded, text)
    for rate, words in _RATES.items():
        text = text.replace(rate, words)
    return _AMOUNT.sub(_named, text)


def _rounded(found: re.Match[str]) -> str:
    number = float(found[0].replace(",", ""))
    return f"{number:,.0f}" if number >= 1000 else figure(number, 4) if len(found[0]) > 6 else found[0]


def _named(found: re.Match[str]) -> str:
    # "1960s" is no number of seconds, nor "1986 in Paris" one of inches.
    word = found[2] == "in" and not re.match(r"$| by", found.string[found.end() :])
    unit = None if word or (" " not in found[0] and "°" not in found[0]) else _unit(found[2])
    return f"{found[1]} {unit.name if found[1] == '1' else unit.plural}" if unit else found[0]


def _unit(symbol: str) -> Unit | None:
    shape, _, side = symbol.rpartition(" ")
    unit = unit_named("inch" if side == "in" else side)
    if unit and shape:
        return unit_named(f"{'cubic' if shape == 'cu' else 'square'} {unit.name}")
    # The table of units forgives case, which in print tells a symbol from a word or an initial.
    return unit if unit and (symbol in unit.symbols or symbol.islower() or symbol[0] == "°") else None
