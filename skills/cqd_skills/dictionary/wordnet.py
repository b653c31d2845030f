"""Read WordNet's own files in place: a binary search in an index, then a seek in the data."""

import contextlib
import functools
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from cqd.skill import InputError

from .files import lines_with

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_USUAL_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
    "/opt/homebrew/opt/wordnet",
    "/usr/local/opt/wordnet",
)
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_LONGEST_LINE = 20_000
_MARKER = re.compile(r"\([a-z]+\)$")


class Topic(IntEnum):
    """The numbers of the lexicographer files that cqd tells apart."""

    BASIC = 3  # the most general nouns: plant, animal, cell
    ANIMAL = 5
    ARTIFACT = 6
    BODY = 8
    EVENT = 11
    FEELING = 12
    FOOD = 13
    GROUP = 14
    LOCATION = 15
    OBJECT = 17
    PERSON = 18
    PLANT = 20
    QUANTITY = 23
    SHAPE = 25
    SUBSTANCE = 27
    TIME = 28


class Entry(NamedTuple):
    """A word in one part of speech. `tagged` counts its senses that were met in a corpus."""

    lemma: str
    part: str
    tagged: int
    offsets: tuple[int, ...]


class Pointer(NamedTuple):
    """`source` and `target` number a word of each sense from 1; 0 means the whole sense."""

    symbol: str
    offset: int
    part: str
    source: int
    target: int


@dataclass(frozen=True)
class Sense:
    """`topic` is the number of WordNet's lexicographer file."""

    part: str
    offset: int
    topic: int
    words: tuple[str, ...]
    pointers: tuple[Pointer, ...]
    gloss: str

    @property
    def is_name(self) -> bool:
        """Whether this is one person, place or thing rather than a kind."""
        return bool(self.linked("@i"))

    @property
    def is_person(self) -> bool:
        return self.is_name and self.topic == Topic.PERSON

    def linked(self, symbol: str) -> list[Pointer]:
        """The pointers of one kind, such as "~" to the sense's own kinds, or "@" to what it is a kind of."""
        return [pointer for pointer in self.pointers if pointer.symbol == symbol]

    def written(self, lemma: str) -> str:
        """The word with WordNet's capitals."""
        return next((word for word in self.words if word.lower() == lemma), lemma)


def find_folder(setting: Path | None) -> Path:
    """The folder of the setting, or else the system's. Raises InputError."""
    for base in [setting] if setting else map(Path, _USUAL_FOLDERS):
        for folder in (base, base / "dict", base / "share/wordnet"):
            with contextlib.suppress(OSError):
                if (folder / "index.noun").is_file():
                    return folder
    raise InputError("WordNet's index.noun is not there", setting or Path(_USUAL_FOLDERS[0]))


class WordNet:
    """Keeps the indexes in memory, about 7 MB. A missing or damaged file raises InputError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._indexes: dict[str, str] = {}
        # One question looks the same words up many times.
        self._recent_entries = functools.lru_cache(maxsize=64)(self._find_entries)

    def entries(self, term: str) -> list[Entry]:
        """The word as it stands or, failing that, its base forms; the commonest part of speech first."""
        return list(self._recent_entries(term))

    def _find_entries(self, term: str) -> list[Entry]:
        spaced = term.replace("-", " ")
        spellings = dict.fromkeys((term, spaced, spaced.replace(" ", "-"), spaced.replace(" ", "")))
        for inflected in (False, True):
            for spelling in spellings:
                found = [
                    entry
                    for part in PARTS
                    for form in (self.base_forms(spelling, part) if inflected else [spelling])
                    if (entry := self.entry(form, part))
                ]
                if found:
                    # Where no corpus decides, "obstinate" is the adjective and not the verb.
                    return sorted(found, key=lambda entry: (-self.frequency(entry), entry.part == "v"))
        return []

    def entry(self, lemma: str, part: str) -> Entry | None:
        if not lemma:
            return None  # It would match the licence's lines, which start with a space.
        for line in self._lines(f"index.{PARTS[part]}", _key(lemma) + " "):
            with self._reading(f"index.{PARTS[part]}"):
                fields = line.split()
                count = int(fields[2])
                return Entry(lemma, part, int(fields[-count - 1]), tuple(map(int, fields[-count:])))
        return None

    def senses(self, entry: Entry) -> Iterator[Sense]:
        return (self.sense(entry.part, offset) for offset in entry.offsets)

    def sense(self, part: str, offset: int) -> Sense:
        part = part.replace("s", "a")
        with self._reading(f"data.{PARTS[part]}") as path, path.open("rb", buffering=512) as file:
            file.seek(offset)
            head, gloss = file.readline(_LONGEST_LINE).decode().split("|", 1)
            fields = head.split()
            if int(fields[0]) != offset:
                raise ValueError
            end = 4 + 2 * int(fields[3], 16)
            words = tuple(_MARKER.sub("", word).replace("_", " ") for word in fields[4:end:2])
            rows = (fields[i : i + 4] for i in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
            pointers = tuple(Pointer(s, int(o), p, int(w[:2], 16), int(w[2:], 16)) for s, o, p, w in rows)
            return Sense(part, offset, int(fields[1]), words, pointers, gloss.strip())

    def words_from(self, start: str) -> set[str]:
        """Every single word that begins with these letters."""
        lines = (line for name in PARTS.values() for line in self._lines(f"index.{name}", start))
        return {word for line in lines if (word := line.partition(" ")[0]).isalpha()}

    def irregular_bases(self, word: str, part: str) -> list[str]:
        lines = self._lines(f"{PARTS[part]}.exc", _key(word) + " ")
        return [form.replace("_", " ") for line in lines[:1] for form in line.split()[1:]]

    def irregular_plurals(self, noun: str) -> list[str]:
        with self._reading("noun.exc") as path:
            lines = list(lines_with(path, rf" {re.escape(_key(noun))}\s"))
        return [line.split()[0].replace("_", " ") for line in lines]

    def base_forms(self, word: str, part: str) -> list[str]:
        """What the word may be an inflection of. Not all of them are words."""
        rules = (rule.split(":") for rule in _ENDINGS[part].split())
        regular = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
        forms = self.irregular_bases(word, part) or [form for form in regular if len(form) > 2]
        return list(dict.fromkeys(forms))

    def counts(self, entry: Entry) -> dict[int, int]:
        """How often a corpus used each sense, by its number from 1."""
        if not (self._folder / "cntlist.rev").is_file():
            return dict.fromkeys(range(1, entry.tagged + 1), 1)
        kinds = {"n": "1", "v": "2", "a": "35", "r": "4"}[entry.part]
        counts: Counter[int] = Counter()
        with self._reading("cntlist.rev"):
            for line in self._lines("cntlist.rev", _key(entry.lemma) + "%"):
                key, number, count = line.split()
                if key.partition("%")[2][0] in kinds:
                    counts[int(number)] += int(count)
        return counts

    def frequency(self, entry: Entry) -> int:
        """How often a corpus used the word in this part of speech."""
        return sum(self.counts(entry).values())

    def is_used(self, word: str) -> bool:
        """Whether any gloss or example has this very form. "Leaves" passes, and "rooves" does not."""
        pattern = rf' {re.escape(word)}[ ;,")]'
        for name in PARTS.values():
            with self._reading(f"data.{name}") as path:
                if next(lines_with(path, pattern), None):
                    return True
        return False

    def nouns_glossed(self, pattern: str) -> list[Sense]:
        """The nouns whose gloss, up to any semicolon, is just this regular expression."""
        with self._reading("data.noun") as path:
            offsets = [int(line.split()[0]) for line in lines_with(path, rf"\| {pattern}(?:;| *\r?\n)")]
        return [self.sense("n", offset) for offset in offsets]

    def _lines(self, name: str, start: str) -> list[str]:
        """The lines of a sorted file that begin with `start`."""
        if name not in self._indexes:
            with self._reading(name) as path:
                text = path.read_text(encoding="utf-8")
                if not text or "\0" in text:
                    raise ValueError
                self._indexes[name] = f"\n{text.rstrip()}\n~"
        text = self._indexes[name]
        first = _line_from(text, start)
        return (
            text[first : _line_from(text, start + "~")].splitlines() if text.startswith(start, first) else []
        )

    @contextlib.contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        try:
            yield self._folder / name
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", self._folder / name) from None
        except (ValueError, LookupError):
            raise InputError("this WordNet file is damaged", self._folder / name) from None


def without_accents(word: str) -> str:
    """As WordNet writes it: "saute"."""
    return "".join(sign for sign in unicodedata.normalize("NFD", word) if not unicodedata.combining(sign))


def _key(lemma: str) -> str:
    return lemma.replace(" ", "_")


def _line_from(text: str, key: str) -> int:
    """Where the first line starts that does not sort before the key. The last line is a "~"."""

    def next_line(at: int) -> str:
        start = text.index("\n", at) + 1
        return text[start : start + len(key)]

    return text.index("\n", bisect_left(range(len(text) - 2), key, key=next_line)) + 1
