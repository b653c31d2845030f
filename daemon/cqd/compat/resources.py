"""The kinds of resource file that only Mycroft and OpenVoiceOS have."""

import csv
import json
import os
from collections import OrderedDict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cqd.errors import InputError
from cqd.files import read_text
from cqd.skill.dialogs import DialogRenderer, single_braces
from cqd.skill.resources import Resources, read_vocabulary

Values = Mapping[str, Any] | None


def read_vocab_file(path: str | os.PathLike[str]) -> list[list[str]]:
    return read_vocabulary(Path(path))


class SkillResources:
    """What a skill knows as `resources`. A name may come with or without its file's ending."""

    def __init__(self, files: Resources, dialog_renderer: DialogRenderer) -> None:
        self.files = files
        self.dialog_renderer = dialog_renderer

    def find(self, name: str, kind: str) -> Path | None:
        """The file, even if it is in a subfolder of the old layout."""
        stem, dot, ending = name.rpartition(".")
        return self.files.find(name, kind) or self.files.all(dot + ending, kind).get(stem)

    def require(self, name: str, kind: str) -> Path:
        if path := self.find(name, kind):
            return path
        raise FileNotFoundError(f"there is no {name} under {self.files.root}/locale/en-us")

    def voc_match(self, text: str | None, name: str, exact: bool = False) -> bool:
        """False when the file is missing."""
        try:
            return self.files.voc_match(text, name, exact)
        except FileNotFoundError:
            return False

    def render_dialog(self, name: str, data: Values = None) -> str:
        return self.dialog_renderer.render(name, data)

    def load_dialog_file(self, name: str, data: Values = None) -> list[str] | None:
        wordings = self.dialog_renderer.wordings(name.removesuffix(".dialog"))
        return [wording.format(**(data or {})) for wording in wordings] or None

    def load_list_file(self, name: str, data: Values = None) -> list[str] | None:
        return self._lines(name, ".list", data)

    def load_template_file(self, name: str, data: Values = None) -> list[str] | None:
        return self._lines(name, ".template", data)

    def load_named_value_file(self, name: str, delimiter: str | None = None) -> dict[str, str]:
        path = self._named(name, ".value")
        try:
            lines = [line for line in read_text(path).split("\n") if not line.startswith("#")] if path else []
            rows = csv.reader(lines, delimiter=delimiter or ",")
            return OrderedDict((row[0], row[1]) for row in rows if len(row) == 2)
        except (InputError, csv.Error):
            return {}

    def load_vocabulary_file(self, name: str) -> list[list[str]]:
        try:
            return self.files.vocabulary(name.removesuffix(".voc"))
        except FileNotFoundError:
            return []

    def load_json_file(self, name: str) -> Any:
        path = self._named(name, ".json")
        return json.loads(read_text(path)) if path else {}

    def _named(self, name: str, ending: str) -> Path | None:
        return self.find(name.removesuffix(ending) + ending, "dialog")

    def _lines(self, name: str, ending: str, data: Values) -> list[str] | None:
        if not (path := self._named(name, ending)):
            return None
        # Not stripped: skills rely on a leading space.
        return single_braces(read_text(path)).format(**(data or {})).rstrip("\n").split("\n")
