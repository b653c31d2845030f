"""Canonical values with synonyms, matched exactly, by spelling or by sound."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cqd.errors import InputError
from cqd.files import read_text
from cqd.values.sound import sound_key

MIN_SCORE = 0.5  # a match must score above this
SURE_SCORE = 0.8  # `best` needs this much, and a lead of MARGIN
MARGIN = 0.06
MAX_LABEL = 200
MAX_FILE_BYTES = 32 * 2**20
_CANDIDATES = 5
_SHORT_LIST = 30

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*[+#]*|&")
_DIGITS = re.compile(r"\d+|\b(?:[ivx]{1,4})$")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "\u0131": "i"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)


@dataclass(frozen=True, slots=True)
class Match:
    """A canonical value and its score, 1.0 only when exact, for a span of the text.

    `candidates` holds the nearest values with their scores, best first, this one included.
    """

    value: str
    score: float
    candidates: tuple[tuple[str, float], ...] = ()
    start: int = 0
    end: int = 0


def fold(text: str) -> str:
    """Return the words of a text without case, accents or punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return " ".join(_WORD.findall(text.lower())).replace("&", "and")


class Dictionary:
    """Values and their labels. A canonical value is also a label of its own. Thread-safe."""

    def __init__(self, entries: Mapping[str, Iterable[str]]) -> None:
        self.entries = {value: tuple(labels) for value, labels in entries.items()}
        self._values: dict[str, tuple[str, ...]] = {}
        for value, labels in self.entries.items():
            for label in (value, *labels):
                key = fold(label)
                known = self._values.get(key, ())
                if key and value not in known:
                    self._values[key] = (*known, value)

    def __len__(self) -> int:
        return len(self.entries)

    def exact(self, text: str) -> str | None:
        """Return the first value that has this very label."""
        return next(iter(self._values.get(self._key(text), ())), None)

    def goes_on(self, text: str) -> bool:
        """Tell whether this text and more words could be a label."""
        key = fold(text)
        beginnings = (key, f"the {key}", key.removeprefix("the "))
        return key in ("", "the") or not self._beginnings.isdisjoint(beginnings) or key in self._values

    def match(self, text: str) -> Match | None:
        """Return the nearest value, however doubtful. Of equals, the earlier entry wins."""
        return self._as_match(self._nearest(self._key(text)), text)

    def best(self, text: str) -> Match | None:
        """Return an exact match, or a likely slip for one value that no other value comes near."""
        key = self._key(text)
        nearest = self._nearest(key)
        match = self._as_match(nearest, text)
        if match is None or match.score == 1:
            return match
        label = nearest[0][0]
        rivals = (score for other, score in nearest if match.value not in self._values[other])
        clear = match.score >= SURE_SCORE and match.score - next(rivals, 0.0) >= MARGIN
        return match if clear and _is_slip(key, label) else None

    def find(self, text: str) -> list[Match]:
        """Return every exact occurrence of a label as whole words, overlapping ones too."""
        words = [(fold(word[0]), *word.span()) for word in _WORD.finditer(text)]
        found = []
        for first, (key, start, end) in enumerate(words):
            following = first + 1
            while True:
                if values := self._values.get(key):
                    candidates = tuple((value, 1.0) for value in values[:_CANDIDATES])
                    found.append(Match(values[0], 1.0, candidates, start, end))
                if following == len(words) or key not in self._beginnings:
                    break
                word, _, end = words[following]
                key = f"{key} {word}"
                following += 1
        return found

    def _key(self, text: str) -> str:
        key = fold(text) if len(text) <= 2 * MAX_LABEL else ""
        if key in self._values:
            return key
        return f"the {key}" if f"the {key}" in self._values else key.removeprefix("the ")

    def _as_match(self, nearest: list[tuple[str, float]], text: str) -> Match | None:
        scores: dict[str, float] = {}
        for label, score in nearest:
            for value in self._values[label][:_CANDIDATES]:
                scores.setdefault(value, score)
        candidates = tuple(scores.items())[:_CANDIDATES]
        return Match(*candidates[0], candidates, 0, len(text)) if candidates else None

    def _nearest(self, key: str) -> list[tuple[str, float]]:
        """Return labels and their scores, best first."""
        if key in self._values or not key:
            return [(key, 1.0)] if key else []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA, Indel

        # The cheapest measure makes a short list, so no index of sounds has to be built or kept.
        hits = process.extract(
            key, self._labels, scorer=Indel.normalized_similarity, score_cutoff=0.4, limit=_SHORT_LIST
        )
        sound, scores = sound_key(key), []
        for label, _, _ in sorted(hits, key=lambda hit: hit[2]):
            score = OSA.normalized_similarity(key, label)
            if label.replace(" ", "") == key.replace(" ", ""):
                score = 0.99
            elif len(sound) > 3 and sound_key(label) == sound:
                score = (1 + score) / 2 if len(sound) < 7 else (2 + score) / 3
            if score > MIN_SCORE:
                scores.append((label, score))
        return sorted(scores, key=lambda item: -item[1])

    @cached_property
    def _labels(self) -> list[str]:
        return list(self._values)

    @cached_property
    def _beginnings(self) -> frozenset[str]:
        return frozenset(start for label in self._values for start in _beginnings(label))


def _is_slip(key: str, label: str) -> bool:
    """Tell a slip from another name: Zambia is not Gambia, nor Apollo 12 Apollo 13."""
    from rapidfuzz.distance import OSA

    if _DIGITS.findall(key) != _DIGITS.findall(label):
        return False
    if sound_key(key) == sound_key(label) or key.replace(" ", "") == label.replace(" ", ""):
        return True
    split = key.count(" ") == label.count(" ")
    for said, meant in zip(key.split(), label.split(), strict=True) if split else [(key, label)]:
        sounds = sound_key(said), sound_key(meant)
        close = OSA.distance(said, meant) <= max(1, len(meant) // 4) and sounds[0][:1] == sounds[1][:1]
        if not (close or sounds[0] == sounds[1] or sorted(said) == sorted(meant)):
            return False
    return True


def _beginnings(label: str) -> Iterator[str]:
    while label := label.rpartition(" ")[0]:
        yield label


def read_dictionary(path: Path) -> dict[str, list[str]]:
    """Read lines of `canonical | synonym | ...` as canonical value -> its synonyms.

    `#` starts a comment at the start of a line or after a space. Repeated values are merged.
    """
    entries: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(path, limit=MAX_FILE_BYTES).split("\n"), 1):
        labels = [" ".join(part.split()) for part in _COMMENT.sub("", line).split("|")]
        if not any(labels):
            continue
        if control := _CONTROL.search(line):
            cause = f"the control character U+{ord(control[0]):04X} cannot be part of a label"
            raise InputError(cause, path=path, line=number, column=control.start() + 1)
        if not labels[0]:
            cause = "the canonical value before the first | is missing"
            raise InputError(cause, path=path, line=number, column=1, source=line)
        if max(map(len, labels)) > MAX_LABEL:
            cause = f"a label is longer than {MAX_LABEL} characters; separate labels with |"
            raise InputError(cause, path=path, line=number)
        synonyms = entries.setdefault(labels[0], [])
        synonyms.extend(x for x in dict.fromkeys(labels[1:]) if x and x not in synonyms)
    return entries
