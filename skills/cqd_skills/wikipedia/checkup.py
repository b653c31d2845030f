"""A few questions with known answers, which show whether an archive's pages can still be read.

Wikipedia's markup changes, and an archive may be newer than cqd. Setup and `cqd doctor` ask these.
"""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from cqd_skills._shared.topics import Question

from .archive import Archive
from .library import Library, Page
from .lookup import Lookup

# The question, its subject and attribute, and what the answer must hold. Each reads another kind of page.
_KNOWN = (
    ("who was William Shakespeare", "william shakespeare", "describe", "playwright"),
    ("when was Elvis Presley born", "elvis presley", "birth date", "1935"),
    ("where was Ray Charles born", "ray charles", "birth place", "Albany"),
    ("how tall is the Hoover Dam", "hoover dam", "height", "221"),
    ("what is the capital of India", "india", "capital", "New Delhi"),
)
_ANY_DAY = date(2000, 1, 1)  # no answer is counted from today


@dataclass(frozen=True)
class Checkup:
    """`right` and `failed` are questions. Those that are in neither have no page in the archive."""

    articles: int
    right: tuple[str, ...]
    failed: tuple[str, ...]

    def __str__(self) -> str:
        text = f"{self.articles:,} articles; it answered {len(self.right)} of {len(_KNOWN)} known questions"
        if absent := len(_KNOWN) - len(self.right) - len(self.failed):
            text += f", and has no page for {absent}"
        if self.failed:
            text += f'; its page gave no right answer to "{self.failed[0]}"'
        return text


def check(path: Path) -> Checkup:
    """Raises ImportError without libzim, and RuntimeError if the file is no whole archive."""
    articles, library = Archive(path).article_count, Library([path])
    right, failed = [], []
    for question, subject, attribute, expected in _KNOWN:
        page = library.find(subject)
        if page and expected in _answer(page, Question(attribute, subject)):
            right.append(question)
        elif page or any(archive.titled(subject) for archive in library.archives()):
            failed.append(question)
    return Checkup(articles, tuple(right), tuple(failed))


def _answer(page: Page, question: Question) -> str:
    if question.attribute == "describe":
        return " ".join(page.article.lead[:1])
    statement = Lookup(page, question, True, _ANY_DAY).statement()
    return " ".join(statement.values.values()) if statement else ""
