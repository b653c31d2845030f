"""Time the wikipedia skill's look-ups in a generated archive of many articles.

A look-up runs from the subject's name to its parsed lead and infobox, with nothing cached by cqd.
Memory is what this process gains from opening the archive, the look-ups and listing the best-known titles.
The archive is built once, in the current layout with a title index, and kept at the path given.
"""

import argparse
import multiprocessing
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from libzim.writer import Creator, Hint, Item, StringProvider  # type: ignore[import-untyped, unused-ignore]

from cqd_skills.wikipedia.library import Library

TARGET_MS = 20
TARGET_MB = 30
REDIRECTS = 1  # for each article, on average
SYLLABLES = [a + b + c for a in "bdfgklmnprstvz" for b in "aeiou" for c in ("", "n", "r", "l")]


class Page(Item):  # type: ignore[misc, unused-ignore]
    def __init__(self, title: str, html: str) -> None:
        super().__init__()
        self._title, self._html = title, html

    def get_path(self) -> str:
        return self._title.replace(" ", "_")

    def get_title(self) -> str:
        return self._title

    def get_mimetype(self) -> str:
        return "text/html"

    def get_contentprovider(self) -> StringProvider:
        return StringProvider(self._html)

    def get_hints(self) -> dict[Any, int]:
        return {Hint.FRONT_ARTICLE: True}


def make_titles(count: int) -> list[str]:
    """Two-word names. As in an encyclopedia, a few first words start thousands of titles."""
    rng = random.Random(1)
    first = ["".join(rng.choices(SYLLABLES, k=2)).title() for _ in range(2000)]
    weights = [1 / rank for rank in range(5, 2005)]
    titles: dict[str, None] = {}
    while len(titles) < count:
        for name in rng.choices(first, weights, k=count - len(titles)):
            titles[f"{name} {''.join(rng.choices(SYLLABLES, k=3)).title()}"] = None
    return list(titles)


def build(path: Path, titles: list[str]) -> None:
    rng = random.Random(2)
    words = ["".join(rng.choices(SYLLABLES, k=2)) for _ in range(5000)]

    def text(length: int) -> str:
        return " ".join(rng.choices(words, k=length))

    with Creator(path).config_indexing(False, "eng").config_nbworkers(1) as creator:
        for title in titles:
            rows = "".join(
                f'<tr><th scope="row">{text(1)}</th><td><a>{text(3)}</a></td></tr>' for _ in range(20)
            )
            lead = "".join(f"<p>It has {text(25)}. It has {text(25)}.</p>" for _ in range(3))
            html = f'<p><b>{title}</b> is a {text(15)}.</p><table class="infobox">{rows}</table>{lead}'
            creator.add_item(Page(title, html))
        weights = [rank**-0.5 for rank in range(1, len(titles) + 1)]
        aliases = {
            text(3).title(): title for title in rng.choices(titles, weights, k=REDIRECTS * len(titles))
        }
        for alias, title in aliases.items():
            path_of, target = alias.replace(" ", "_"), title.replace(" ", "_")
            creator.add_redirection(path_of, alias, target, {Hint.FRONT_ARTICLE: True})


def memory() -> tuple[float, float]:
    """This process's own megabytes, and those of mapped files, which Linux takes back when it needs them."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    own, mapped = (int(status[name].split()[0]) * 1024 / 1e6 for name in ("RssAnon", "RssFile"))
    return own, mapped


def measure(library: Library, titles: list[str], spoil: Callable[[str], str]) -> tuple[list[float], int]:
    """Milliseconds of CPU for each look-up, sorted, and how many found their article."""
    times, right = [], 0
    for title in titles:
        name, start = spoil(title.lower()), time.process_time()
        page = library.find(name)
        times.append((time.process_time() - start) * 1000)
        right += bool(page and page.article.title == title)
    return sorted(times), right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="where to keep the generated .zim file")
    parser.add_argument("--articles", type=int, default=50_000)
    parser.add_argument("--questions", type=int, default=300)
    args = parser.parse_args()
    titles = make_titles(args.articles)
    if not args.archive.exists():
        # In a process of its own, so that the look-ups cannot reuse the memory that it frees.
        builder = multiprocessing.Process(target=build, args=(args.archive, titles))
        builder.start()
        builder.join()
    before = memory()
    library = Library([args.archive])
    if not library.archives():
        return 2
    kinds: dict[str, Callable[[str], str]] = {
        "exact": str,
        "misspelled": lambda name: name[:-2] + name[-1] + name[-2],
        "absent": lambda name: f"{name.split()[0]} quixworth",
    }
    print(f"{len(titles):,} articles, {args.archive.stat().st_size / 2**20:.0f} MiB")
    slowest = 0.0
    for kind, spoil in kinds.items():
        asked = random.Random(kind).sample(titles, min(args.questions, len(titles)))
        times, right = measure(library, asked, spoil)
        p95 = times[int(len(times) * 0.95)]
        slowest = max(slowest, p95)
        print(
            f"{kind:11} median {statistics.median(times):5.1f} ms, 95% {p95:5.1f} ms,",
            f"found {right}/{len(asked)}",
        )
    start = time.process_time()
    listed = list(library.titles())
    famous = len(set(listed) & set(titles[:100]))
    print(
        f"{len(listed):,} titles in {time.process_time() - start:.1f} s, with {famous} of the best-known 100"
    )
    own, mapped = (now - then for now, then in zip(memory(), before, strict=True))
    print(f"memory: {own:.0f} MB more, and {mapped:.0f} MB of mapped files")
    return int(slowest >= TARGET_MS or own > TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
