"""Turning a skill's .dialog files into sentences."""

import functools
import random
import re
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cqd.errors import InputError
from cqd.skill.resources import Resources, expanded_lines

_AVOIDED = 3


class DialogRenderer:
    """Renders dialogs by key: the file's name without ".dialog". `missing` collects unknown keys."""

    def __init__(self, resources: Resources, rng: random.Random) -> None:
        self.missing: set[str] = set()
        self._resources = resources
        self._random = rng
        self._lines: dict[str, list[tuple[int, list[str]]]] = {}
        self._recent: dict[str, deque[int]] = {}

    def render(self, key: str, context: Mapping[str, Any] | None = None, index: int | None = None) -> str:
        """Fill in one line of the dialog, avoiding the last few used. An unknown key is said as it is."""
        lines = self._read(key)
        if not lines:
            if len(self.missing) < 100:
                self.missing.add(key)
            return key.replace(".", " ")
        if index is None:
            recent = self._recent.setdefault(key, deque(maxlen=min(_AVOIDED, len(lines) - 1)))
            index = self._random.choice([i for i in range(len(lines)) if i not in recent])
            recent.append(index)
        number, templates = lines[index % len(lines)]
        # Values go in after the expansion, so a bar or a bracket in one stays text.
        try:
            return self._random.choice(templates).format(**(context or {}))
        except (ValueError, IndexError) as error:
            raise InputError(f"cannot fill in this line: {error}", self._files[key], number) from None

    def wordings(self, key: str) -> list[str]:
        """Every wording of the dialog, not filled in; none for an unknown key."""
        return [template for _, templates in self._read(key) for template in templates]

    @functools.cached_property
    def _files(self) -> dict[str, Path]:
        return self._resources.all(".dialog", "dialog")

    def _read(self, key: str) -> list[tuple[int, list[str]]]:
        if key in self._files and key not in self._lines:
            lines = expanded_lines(self._files[key])
            self._lines[key] = [(number, [_template(text) for text in texts]) for number, texts in lines]
        return self._lines.get(key, [])


def single_braces(text: str) -> str:
    """Turn the older `{{ name }}` into `{name}`."""
    return re.sub(r"\{+ *([^{}]*?) *\}+", r"{\1}", text)


def _template(text: str) -> str:
    # Expansion leaves a space before the punctuation that follows a closing bracket.
    return re.sub(r" (?=[.,!?](?: |$))", "", single_braces(text))
