"""Writing a new skill from the template."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from anyascii import anyascii

from cqd.errors import InputError
from cqd.hosting.discovery import Source
from cqd.skill.host import BUILT_IN
from cqd.values.spoken import spoken_form

LONGEST_NAME = 40
_TEMPLATE = Path(__file__).with_name("template")


@dataclass(frozen=True)
class Name:
    """The forms of a skill's name: "TideTimes" is the folder TideTimes and the parts tide and times."""

    folder: str
    parts: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Name":
        plain = anyascii(text).replace("'", "")
        parts = tuple(part.lower() for part in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", plain))
        usable = re.fullmatch(r"[^\W_][\w-]*", text, re.ASCII)
        return cls(text if usable else "_".join(parts), parts)

    @property
    def stem(self) -> tuple[str, ...]:
        """Without the words that the template adds where they are wanted."""
        return tuple(part for part in self.parts if part not in ("the", "skill")) or self.parts

    @property
    def words(self) -> str:
        """As a recogniser would write it."""
        said = (spoken_form(part) if part.isdigit() else part for part in self.stem)
        return " ".join(re.findall("[a-z]+", " ".join(said).lower()))

    @property
    def question(self) -> str:
        return f"say hello from {self._called(self.words)}"

    def _called(self, words: str) -> str:
        return f"{words.lower()} skill" if self.stem[0] in ("my", "our") else f"the {words} skill"

    def fill(self, template: str) -> str:
        values = {
            "module": "_".join(self.parts),
            "class": "".join(word.title() for word in self.words.split()) + "Skill",
            "written": self._called(" ".join(self.stem).title()),
            "spoken": self._called(self.words),
            "question": self.question,
        }
        return re.sub(r"@(\w+)@", lambda match: values[match[1]], template)


def create(text: str, parent: Path, others: Iterable[Source]) -> tuple[Path, Name]:
    """Write the skill into `parent`, whole or not at all. Raises InputError rather than replace anything."""
    name = Name.of(text.strip())
    if not name.parts or len(name.folder) > LONGEST_NAME:
        raise InputError(f'a skill\'s name has 1 to {LONGEST_NAME} letters or digits, such as "tide times"')
    if name.folder.casefold() == BUILT_IN:
        raise InputError(f"{BUILT_IN} is the name of the built-in commands; choose another")
    folder = parent.absolute() / name.folder
    try:
        if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
            raise InputError("this already exists; choose another name, or remove it first", folder)
        _refuse_twins(name, others)
        _write(name, folder)
    except OSError as error:
        raise InputError(f"cannot write the skill: {error.strerror}", folder) from None
    return folder, name


def _refuse_twins(name: Name, others: Iterable[Source]) -> None:
    """One with the same folder would hide the other, and one with the same words would take its questions."""
    for other in others:
        same_words = other.origin in ("user", "--skills") and Name.of(other.skill_id).words == name.words
        if same_words or other.skill_id.casefold() == name.folder.casefold():
            raise InputError(f"there is a skill called {other.skill_id}; choose another name", other.folder)


def _write(name: Name, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Hidden, so that a running simulator never loads half a skill.
    scratch = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
    try:
        for template in _TEMPLATE.rglob("*.template"):
            path = scratch / "draft" / name.fill(str(template.relative_to(_TEMPLATE).with_suffix("")))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(name.fill(template.read_text("utf-8")), "utf-8")
        (scratch / "draft").rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
