"""An archive's best-known titles, for the recogniser to expect.

An archive holds no page views. But the more a page is read, the more redirects people make to it.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from .prose import unbracketed, untagged

MOST_TITLES = 12_000
# A Pi looks at this many in a few seconds. `cqd setup` can take longer, and saves what it finds.
_QUICK_ENTRIES = 40_000
_THOROUGH_ENTRIES = 2_000_000
_VERSION = 1


def best_known(zim: Any, path: Path) -> list[str]:
    """The titles that were saved for this archive, or else those that a sample of its entries suggests."""
    try:
        saved = json.loads(_saved_beside(path).read_bytes())
        if (saved["version"], saved["uuid"]) == (_VERSION, str(zim.uuid)):
            return [str(title) for title in saved["titles"]]
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return _rank(zim, _QUICK_ENTRIES)


def save_best_known(zim: Any, path: Path) -> None:
    """Rank the titles thoroughly, for the archive that is or will be at `path`."""
    saved = {"version": _VERSION, "uuid": str(zim.uuid), "titles": _rank(zim, _THOROUGH_ENTRIES)}
    _saved_beside(path).write_text(json.dumps(saved))


def _saved_beside(path: Path) -> Path:
    return path.with_suffix(".titles.json")


def _rank(zim: Any, most_entries: int) -> list[str]:
    mentions: Counter[int] = Counter()
    for index in range(0, zim.entry_count, zim.entry_count // most_entries + 1):
        entry = zim._get_entry_by_id(index)
        if entry.is_redirect:
            mentions[entry.get_redirect_entry()._index] += 1
        elif entry.get_item().mimetype.startswith("text/html"):
            mentions[index] += 1
    # Ties are scattered through the alphabet, so that a list which is cut short does not end at "F".
    ranked = sorted(mentions, key=lambda index: (-mentions[index], index * 7919 % 10007))
    entries = (zim._get_entry_by_id(index) for index in ranked[:MOST_TITLES])
    pages = (entry for entry in entries if entry.get_item().mimetype.startswith("text/html"))
    return list(dict.fromkeys(unbracketed(untagged(page.title)) for page in pages))
