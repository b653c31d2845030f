"""Units of measure: exact sizes, spoken names and symbols, read from units.txt on first use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from types import MappingProxyType

from cqd.values import countries
from cqd.values.tokens import Phrases, Tokens

_OFFSETS = {
    "degree Celsius": Fraction("273.15"),
    "degree Fahrenheit": Fraction("459.67") * Fraction(5, 9),
}
_RESPELLINGS = (
    ("meter", "metre"), ("liter", "litre"), ("gram", "gramme"), (" per hour", " an hour"),
    (" per ", " a "), (" per ", " / "), ("kilo", "kilo "), ("mega", "mega "), ("giga", "giga "),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit. An amount of it is `amount * factor + offset` of its dimension's base unit.

    `exact` is false where the size is a convention, such as a year of 365 days.
    """

    name: str
    plural: str
    dimension: str
    factor: Fraction
    offset: Fraction = Fraction(0)
    aliases: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    exact: bool = True

    def name_for(self, amount: float | Fraction) -> str:
        """Return the singular or the plural, as this amount needs."""
        return self.name if abs(amount) == 1 else self.plural

    def spoken_names(self) -> tuple[str, ...]:
        """Return every name in lower case: singular, plural, aliases and other spellings."""
        names = [self.name.lower(), self.plural.lower(), *self.aliases]
        names += [f"{name}s" for name in (names[0], *self.aliases) if _takes_s(name)]
        for old, new in _RESPELLINGS:
            names += [" ".join(name.replace(old, new).split()) for name in names if old in name]
        for shape, word in (("square ", "squared"), ("cubic ", "cubed")):
            names += [f"{name[len(shape) :]} {word}" for name in names if name.startswith(shape)]
        return tuple(dict.fromkeys(names))


@dataclass(frozen=True, slots=True)
class Measure:
    """So much of a unit. It is `bare` if no amount was said or implied, as in "miles"; `value` is then 1."""

    value: Fraction
    unit: Unit
    bare: bool = False


def _takes_s(name: str) -> bool:
    return not (name.endswith(("s", "z", "h", "y")) or name.startswith("deg") or " per " in name)


@cache
def all_units() -> Mapping[str, Unit]:
    """Return every unit by its singular name."""
    units: dict[str, Unit] = {}
    dimension = ""
    for line in Path(__file__).with_name("units.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            dimension = line.strip("[]")
        elif line and not line.startswith("#"):
            names, size, aliases, symbols = (cell.strip() for cell in line.split("|"))
            name, _, plural = names.partition("/")
            factor = Fraction(1)
            for term in size.lstrip("~").split(" * "):
                factor *= units[term].factor if term in units else Fraction(term)
            units[name] = Unit(
                name,
                plural or f"{name}s",
                dimension,
                factor,
                _OFFSETS.get(name, Fraction(0)),
                tuple(filter(None, aliases.split(", "))),
                tuple(filter(None, symbols.split(", "))),
                exact=not size.startswith("~"),
            )
    return MappingProxyType(units)


def convert(amount: Fraction, source: Unit, target: Unit) -> Fraction:
    """Convert exactly. Raises ValueError for units of different dimensions."""
    if source.dimension != target.dimension:
        raise ValueError(f"cannot convert {source.plural} to {target.plural}")
    return (amount * source.factor + source.offset - target.offset) / target.factor


def read_unit(tokens: Tokens, index: int, *, imperial: bool | None = None) -> tuple[int, Unit] | None:
    """Read the longest unit name or symbol at this token, as (end, unit).

    Case matters only between symbols that differ in nothing else, such as MB and Mb. Gallons,
    quarts, pints, fluid ounces and tons have the sizes that the text names, else those that `imperial`
    chooses, else those of the speaker's country.
    """
    found = _phrases().read(tokens, index)
    if found is None or (tokens[index] == "in" and found[0] == index + 1 and _is_word(tokens, index)):
        return None
    end, units = found
    written = tokens.text[slice(*tokens.span(index, end))]
    unit = next((unit for unit in units if written in unit.symbols), units[0])
    if imperial is None:
        imperial = tokens.country in countries.IMPERIAL
    if imperial and tokens[index] not in ("us", "american", "short"):
        unit = all_units().get(f"imperial {unit.name}", unit)
    return end, unit


def unit_named(name: str, *, imperial: bool = False, slips: bool = False) -> Unit | None:
    """Return the unit that the whole of this name or symbol means. `slips` forgives as `mended` does."""
    tokens = mended(Tokens(name)) if slips else Tokens(name)
    found = read_unit(tokens, 0, imperial=imperial)
    return found[1] if found and found[0] == len(tokens) else None


def mended(tokens: Tokens) -> Tokens:
    """Put right the units that are mistyped, cut short or given an s: "teaspons", "kilom", "ml's"."""
    text = tokens.text
    for word, (start, end) in zip(reversed(tokens.words), reversed(tokens.spans), strict=True):
        if meant := _meant(word):
            text = text[:start] + meant + text[end:]
    return tokens if text == tokens.text else Tokens(text, tokens.country)


@lru_cache(maxsize=4096)
def _meant(typed: str) -> str | None:
    words = _words().get(typed[0], ())
    if len(typed) < 3 or typed in words or not typed.isalpha():
        return None
    if typed.endswith("s") and typed[:-1] in words:
        return typed[:-1]
    if len(typed) < 4:
        return None
    from rapidfuzz.distance import OSA

    # "Milli" may be any of several units, and a short word with one letter changed is another word.
    longer = [word for word in words if word.startswith(typed)]
    if longer and len({unit_named(word) for word in longer}) == 1:
        return longer[0]
    near = [word for word in words if OSA.distance(typed, word, score_cutoff=2) <= 1 + (len(typed) >= 9)]
    near = [word for word in near if max(len(word), len(typed)) > 5 or sorted(word) == sorted(typed)]
    return min(near, key=lambda word: OSA.distance(typed, word), default=None)


@cache
def _words() -> dict[str, list[str]]:
    """The words of every unit's names and symbols, by their first letter."""
    words: dict[str, list[str]] = {}
    keys = " ".join(key for unit in all_units().values() for key in _keys(unit))
    for word in dict.fromkeys(keys.split()):
        words.setdefault(word[0], []).append(word)
    return words


def _is_word(tokens: Tokens, index: int) -> bool:
    """Tell the word "in" from the inch."""
    following = tokens[index + 1]
    return following.isalnum() and following not in ("in", "to", "into") and not tokens.joined(index)


def _keys(unit: Unit) -> Iterator[str]:
    yield from unit.spoken_names()
    for symbol in unit.symbols:
        yield " ".join(Tokens(symbol))


@cache
def _phrases() -> Phrases[list[Unit]]:
    meanings: dict[str, list[Unit]] = {}
    for unit in all_units().values():
        for key in _keys(unit):
            meanings.setdefault(key, []).append(unit)
    return Phrases(meanings)
