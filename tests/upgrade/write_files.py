"""Run by the Python of a checkout of commit 5d7b8f7, this writes that commit's files in 5d7b8f7/.

sentences.tsv has an intent, a labelled sentence, and words of its answer ("-" for no answer).
The settings, the notes, the calendar and the skill are a user's own files, and are only read.
"""

import dataclasses
import os
import tomllib
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from cqd.app.assistant import Assistant
from cqd.app.preferences import Preferences
from libzim.writer import Creator, Hint, Item, StringProvider

from cqd.cli.validate import _untagged
from cqd.paths import Paths
from cqd.settings import load_settings
from cqd.system.clock import Trust, WallClock

HERE = Path(__file__).resolve().parent
NOW = datetime(2026, 3, 14, 15, 9)
ARTICLE = (
    "<html><body><p><b>Ada Quill</b> (4 May 1901 – 9 June 1980) was an English painter, who lived and "
    "worked for most of her life in a small fishing village on the north coast of Cornwall. She taught "
    "herself to paint in oils while she was working as a clerk in the harbour office, and did not show "
    "her work until she was fifty. She is best known for her pictures of lighthouses.</p></body></html>"
)


class Article(Item):
    def get_path(self):
        return "Ada_Quill"

    def get_title(self):
        return "Ada Quill"

    def get_mimetype(self):
        return "text/html"

    def get_contentprovider(self):
        return StringProvider(ARTICLE)

    def get_hints(self):
        return {Hint.FRONT_ARTICLE: True}


def validate_and_ask(settings, paths):
    rows = [line.split("\t") for line in (HERE / "sentences.tsv").read_text().splitlines()]
    examples = [_untagged(sentence, intent) for intent, sentence, _ in rows]
    assistant = Assistant(settings, paths, now=NOW)
    assistant.validated.add(*examples)
    for example, (_, _, words) in zip(examples, rows, strict=True):
        answer = assistant.ask(example.text).answer
        if words not in (answer or "-"):
            print(f"not answered as expected: {example.text}: {answer}")
    assistant.ask("count my visit")
    assistant.close()


def main():
    for name in ("config", "data", "state"):
        os.environ[f"XDG_{name.upper()}_HOME"] = str(HERE / "5d7b8f7" / name)
    paths = Paths.find()
    with Creator(paths.config / "people.zim") as archive:
        archive.add_item(Article())
    settings = load_settings(None, paths)
    written = tomllib.loads(paths.settings.read_text())
    for section, values in dataclasses.asdict(settings).items():
        assert set(values) == set(written[section]), section
    validate_and_ask(settings, paths)
    preferences = Preferences(paths.state / "preferences.json")
    preferences.set(volume=3, muted=True, eye_colour="green", eye_setting=settings.faceplate.eye_colour)
    machine = {"probe": lambda: Trust.NONE, "uptime": lambda: 100.0, "boot_id": lambda: "one-boot"}
    WallClock(ZoneInfo("America/Chicago"), paths.state / "clock.json", **machine).set(NOW)


if __name__ == "__main__":
    main()
