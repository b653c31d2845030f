"""One Kiwix archive: from a spoken name to the entries that have it as their title."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cqd.values import Dictionary
from cqd_skills._shared.names import resolve, squashed

from . import fame
from .article import Article, read_article
from .prose import unbracketed, untagged

if TYPE_CHECKING:
    from libzim.reader import Entry  # type: ignore[import-untyped, unused-ignore]

_SMALL_WORDS = {
    "a",
    "an",
    "and",
    "at",
    "by",
    "de",
    "for",
    "from",
    "in",
    "of",
    "on",
    "the",
    "to",
    "van",
    "von",
}
_SUGGESTIONS = 25
_UNINDEXED_SUGGESTIONS = 200
_MAX_FUZZY_WORDS = 4
# The cache takes several times the memory that libzim counts for it.
_CLUSTER_CACHE_BYTES = 2 * 2**20


@dataclass(frozen=True)
class Hit:
    """`alias` is the title that matched. `path` and `title` are those of the page that it leads to."""

    alias: str
    path: str
    title: str


class Archive:
    """Raises ImportError without libzim, and RuntimeError wherever the file turns out to be damaged."""

    def __init__(self, path: Path) -> None:
        from libzim import reader  # type: ignore[import-untyped, unused-ignore]
        from libzim.suggestion import SuggestionSearcher  # type: ignore[import-untyped, unused-ignore]

        # Recent versions count this cache in bytes, and by default let it take half of a Pi's memory.
        if getattr(reader, "get_cluster_cache_max_size", int)() > _CLUSTER_CACHE_BYTES:
            reader.set_cluster_cache_max_size(_CLUSTER_CACHE_BYTES)
        self.path = path
        self._zim = reader.Archive(path)
        self._searcher = SuggestionSearcher(self._zim)
        date = self._zim.get_metadata("Date") if "Date" in self._zim.metadata_keys else b""
        self.article_count: int = self._zim.article_count
        self.year = int(date[:4]) if date[:4].isdigit() else None

    def titled(self, name: str) -> list[Hit]:
        """Entries with this title in the usual capitalisations. This needs no search index."""
        words = _written(name).split()
        headline = " ".join(w if i and w in _SMALL_WORDS else _capital(w) for i, w in enumerate(words))
        for title in dict.fromkeys((" ".join(words).capitalize(), headline, name.upper().replace(" ", ""))):
            if self._zim.has_entry_by_title(title):
                return self._hits([self._zim.get_entry_by_title(title)])
            if self._zim.has_entry_by_path(path := title.replace(" ", "_")):
                return self._hits([self._zim.get_entry_by_path(path)])
        return []

    def suggested(self, name: str) -> list[Hit]:
        """Entries whose titles hold these words. Most are about something else."""
        if self._zim.has_title_index:
            # The title may have "&".
            return self._suggest(_written(name).replace(" and ", " "), _SUGGESTIONS)
        # With no index, libzim lists the titles that start with the text, and minds its case.
        starts = dict.fromkeys((name.split()[0].capitalize(), name[:3].capitalize()))
        return [hit for start in starts for hit in self._suggest(start, _UNINDEXED_SUGGESTIONS)]

    def misspelled(self, name: str) -> list[Hit]:
        """The one entry whose title this is a clear slip for."""
        from rapidfuzz.distance import OSA

        words = _written(name).split()
        if len(words) > _MAX_FUZZY_WORDS:
            return []
        hits = [] if self._zim.has_title_index else self.suggested(name)
        for index in reversed(range(len(words) if self._zim.has_title_index else 0)):
            # The index completes the last word, so the doubtful one goes there, cut ever shorter.
            word, others = words[index], words[:index] + words[index + 1 :]
            lengths = (5,) if not others else (2,) if hits else (5, 3, 2) if len(word) > 6 else (3, 2)
            for kept in lengths if len(word) > 3 else ():
                if found := self._suggest(" ".join([*others, word[:kept]]), _SUGGESTIONS):
                    hits += found
                    break
        labels: dict[str, list[str]] = {}
        for hit in hits:
            labels.setdefault(hit.title, []).append(unbracketed(hit.alias))
        title = resolve(Dictionary(labels), name)
        meant = [hit for hit in hits if hit.title == title]
        return sorted(meant, key=lambda hit: OSA.distance(squashed(unbracketed(hit.alias)), squashed(name)))[
            :1
        ]

    def article(self, hit: Hit) -> Article | None:
        item = self._zim.get_entry_by_path(hit.path).get_item()
        if not item.mimetype.startswith("text/html"):
            return None
        return read_article(hit.title, bytes(item.content).decode("utf-8", "replace"))

    def titles(self) -> list[str]:
        """The best-known titles first."""
        return fame.best_known(self._zim, self.path)

    def save_titles(self, destination: Path) -> None:
        fame.save_best_known(self._zim, destination)

    def _suggest(self, text: str, count: int) -> list[Hit]:
        paths = self._searcher.suggest(text).getResults(0, count)
        return self._hits([self._zim.get_entry_by_path(path) for path in paths])

    @staticmethod
    def _hits(entries: list["Entry"]) -> list[Hit]:
        hits = []
        for entry in entries:
            target = entry
            for _ in range(5):
                target = target.get_redirect_entry() if target.is_redirect else target
            if not target.is_redirect:
                hits.append(Hit(untagged(entry.title), target.path, untagged(target.title)))
        return hits


def same_name(title: str, name: str) -> bool:
    return squashed(title) == squashed(name)


def _written(name: str) -> str:
    """Put back the apostrophes that folding took out."""
    return re.sub(r"(?<=n) (?=t\b)| '(?=s\b)|(?<=\w) (?=(?:ll|ve|re|d i)\b)|(?<=\bi) (?=m\b)", "'", name)


def _capital(word: str) -> str:
    return word.upper() if re.fullmatch(r"x{0,3}(?:ix|iv|v?i{0,3})", word) else word.capitalize()
