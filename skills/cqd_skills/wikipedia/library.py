"""The user's archives together, and which article a name means."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cqd.values import fold
from cqd_skills._shared.names import spellings, squashed

from .archive import Archive, Hit, same_name
from .article import Article
from .prose import unbracketed

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
_MAX_NAME_WORDS = 16
_KINDS = (
    r"(song|album|film|movie|band|book|novel|magazine|planet|element|game|play|series|company|mission"
    r"|language|sport|painting|opera|poem)"
)
_HONORIFIC = r"(?:sir|dame|dr|doctor|mr|mrs|president|king|queen|pope|saint|st|lord|reverend)"
_FREE_WORD = re.compile(rf"{_HONORIFIC}|the|of|and|s|jr|junior|\d+(?:st|nd|rd|th)|first|second|third|\w+th")
# The search for a slip is slow, and these are the user's own affairs, or sums.
_ONES_OWN = re.compile(r"\b(?:my|your|our|me|i|you|this|that|today|tomorrow)\b|\d.* .*\d")
_OWN_NAMES = {"born", "birth name", "other names", "names", "nickname", "nicknames", "also known as"}


@dataclass(frozen=True)
class Page:
    """`year` is when its archive was made."""

    article: Article
    year: int | None


class Library:
    """Archives are tried in order. One that cannot be read is logged once, and tried again later.

    `downloaded` comes last. It need not exist, and `cqd setup` may replace it at any time.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        downloaded: Path | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._archives: dict[Path, Archive | None] = dict.fromkeys(paths)
        self._downloaded = None if downloaded in paths else downloaded
        self._download_seen: tuple[int, int] | None = None
        self._clock = clock
        self._next_try = clock()
        self._reported: set[Path] = set()
        self._find = lru_cache(maxsize=32)(self._search)
        self._titles = lru_cache(maxsize=len(paths) + 1)(Archive.titles)

    @property
    def is_empty(self) -> bool:
        """Whether no archive has been named or downloaded, readable or not."""
        self.archives()
        return not self._archives

    def archives(self) -> list[Archive]:
        if self._downloaded:
            self._notice_download(self._downloaded)
        if None in self._archives.values() and self._clock() >= self._next_try:
            self._next_try = self._clock() + _RETRY_SECONDS
            self._archives = {path: known or self._open(path) for path, known in self._archives.items()}
            self._find.cache_clear()
        return [archive for archive in self._archives.values() if archive]

    def _notice_download(self, path: Path) -> None:
        try:
            status = path.stat()
            identity = status.st_ino, status.st_mtime_ns
        except OSError:
            identity = None
        if identity != self._download_seen:
            self._download_seen = identity
            self._archives.pop(path, None)
            self._reported.discard(path)
            # A replaced file takes its room on the card for as long as anything holds it open.
            self._find.cache_clear()
            self._titles.cache_clear()
            if identity:
                self._archives[path] = self._open(path)

    def find(self, subject: str, *, person: bool = False) -> Page | None:
        """The page that these folded words name. With `person`, a surname may be enough."""
        if not self.archives() or not 0 < len(subject.split()) <= _MAX_NAME_WORDS:
            return None
        return self._find(subject, person and re.fullmatch(rf"(?:{_HONORIFIC} )?\w+", subject) is not None)

    def titles(self) -> Iterator[str]:
        for archive in self.archives():
            try:
                yield from self._titles(archive)
            except RuntimeError as error:
                self._damaged(archive.path, error)

    def _search(self, subject: str, surname: bool) -> Page | None:
        # A slip is considered only when no archive has the name as it stands.
        for search in (_exact, _by_surname if surname else _misspelled):
            is_missing = False
            for archive in self.archives():
                try:
                    article = search(archive, subject)
                except (RuntimeError, KeyError, UnicodeError) as error:
                    self._damaged(archive.path, error)
                    continue
                if article and not article.is_missing:
                    return None if article.is_ambiguous else Page(article, archive.year)
                is_missing |= article is not None
            # The name is right and its page is lost, so a similar name would be someone else.
            if is_missing:
                return None
        return self._find(subject, False) if surname else None

    def _open(self, path: Path) -> Archive | None:
        try:
            return Archive(path)
        except ImportError:
            self._report(path, "libzim is missing; `cqd doctor` tells how to install cqd[wikipedia]")
        except (RuntimeError, OSError, ValueError) as error:
            if path.is_file():
                self._damaged(path, error)
            else:
                self._report(path, "there is no such file. Correct [knowledge] wikipedia in the settings")
        return None

    def _damaged(self, path: Path, error: Exception) -> None:
        cause = " ".join(str(error).split())[:200]
        self._report(path, f"it is damaged or unreadable ({cause}). Download the .zim file again")

    def _report(self, path: Path, problem: str) -> None:
        if path not in self._reported:
            self._reported.add(path)
            log.warning("Cannot read the Wikipedia archive %s: %s", path, problem)


def _exact(archive: Archive, subject: str) -> Article | None:
    bare = re.sub(r"^(?:the|an?) ", "", subject)
    kinded = re.fullmatch(f"{_KINDS} (?:called )?(.+)", bare) or re.fullmatch(f"(.+) {_KINDS}", bare)
    names = list(dict.fromkeys((*spellings(bare), subject)))
    # "The Who" is not "Who", but "the lion" is "Lion".
    for name in (subject, *names) if subject.startswith("the ") else names:
        if article := _first(archive, archive.titled(name)):
            return article
    suggested = {name: archive.suggested(name) for name in names if name != subject or name == bare}
    for name, hits in suggested.items():
        if article := _first(archive, [hit for hit in hits if same_name(hit.alias, name)]):
            return article
    if kinded:
        kind, name = kinded.groups() if re.fullmatch(_KINDS, kinded[1]) else kinded.groups()[::-1]
        found = (_of_kind(archive, each, kind.replace("movie", "film")) for each in spellings(name))
        return next(filter(None, found), None)
    # The only "Name (qualifier)" is what the name means.
    qualified = [
        hit for name in suggested for hit in suggested[name] if same_name(unbracketed(hit.alias), name)
    ]
    if len({hit.path for hit in qualified}) == 1:
        return _first(archive, qualified)
    for name in (*_singulars(bare), re.sub(f"^{_HONORIFIC} (?=.* )", "", names[-1]), *_turned(bare)):
        if name not in names and (article := _first(archive, archive.titled(name))):
            return article
    return None


def _singulars(name: str) -> Iterator[str]:
    """What "tigers", "volcanoes", "butterflies" or "wolves" may be the plural of."""
    for ending, singular in (
        (r"(?<=\w\w[^s])s", ""),
        ("(?<=[osxh])es", ""),
        ("ies", "y"),
        ("(?<=[la])ves", "f"),
    ):
        if re.search(f"{ending}$", name):
            yield re.sub(f"{ending}$", singular, name)


def _turned(name: str) -> Iterator[str]:
    """Titles put the kind last: "the empire of Ghana" is "Ghana Empire"."""
    if found := re.fullmatch(r"(empire|dynasty|river|desert|island) of (\w+)", name):
        yield f"{found[2]} {found[1]}"


def _of_kind(archive: Archive, name: str, kind: str) -> Article | None:
    """Find "the film Alien" as "Alien (film)", or as "Alien" if that page says it is a film."""
    hits = [hit for hit in archive.suggested(f"{name} {kind}") if same_name(unbracketed(hit.alias), name)]
    hits = [hit for hit in hits if hit.alias.endswith(f"{kind})")]
    if len({hit.path for hit in hits}) == 1:
        return _first(archive, hits)
    plain = archive.titled(name) or [hit for hit in archive.suggested(name) if same_name(hit.alias, name)]
    article = _first(archive, plain)
    return article if article and article.lead and kind in fold(article.lead[0]).split() else None


def _by_surname(archive: Archive, name: str) -> Article | None:
    """The only person with this surname, or the only ruler with this name."""
    word = name.split()[-1]
    whole = re.compile(rf".+ {word}" if word == name else rf"{word} [ivx]+")
    hits = {hit.path: hit for hit in archive.suggested(name) if whole.fullmatch(fold(hit.title))}
    article = archive.article(*hits.values()) if len(hits) == 1 else None
    return article if article and article.is_person else None


def _misspelled(archive: Archive, subject: str) -> Article | None:
    name = re.sub(r"^(?:the|an?) ", "", subject)
    if _ONES_OWN.search(name):
        return None
    # A short word that is missing is more often another word than a slip.
    return _first(archive, archive.misspelled(name)) if " " in name or len(name) >= 9 else None


def _first(archive: Archive, hits: list[Hit]) -> Article | None:
    for hit in sorted(hits, key=lambda hit: hit.alias != hit.title)[:2]:
        article = archive.article(hit)
        if article and article.is_missing:
            return article
        if article and (article.lead or article.rows or article.opening) and _is_name_of(hit.alias, article):
            return article
    return None


def _is_name_of(alias: str, article: Article) -> bool:
    """Tell another name for the subject from a redirect for a related topic, such as its weather."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    said, title = fold(unbracketed(alias)), fold(unbracketed(article.title)).removeprefix("the ")
    initials = "".join(word[0] for word in title.split() if not _FREE_WORD.fullmatch(word))
    opening = fold(article.opening)
    if OSA.distance(squashed(said), squashed(title)) <= 2 or squashed(said) == initials:
        return True
    if re.search(rf" (?:of|in|at|on|for) (?:the )?{re.escape(title)}$", said):
        return said.removeprefix("the ") in opening[:300]
    if title in said:
        text = opening[:300]
    elif article.is_person:
        text = " ".join([opening, *(" ".join(row.lines) for row in article.rows if row.key in _OWN_NAMES)])
    else:
        text = " ".join([opening, *article.lead])
    known = set(fold(f"{title} {text}").split()) | {initials}
    return squashed(said) in squashed(opening[:300]) or all(
        _FREE_WORD.fullmatch(word)
        or process.extractOne(word, known, scorer=OSA.distance, score_cutoff=len(word) // 4)
        for word in said.split()
    )
