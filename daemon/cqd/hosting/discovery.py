"""Finding skills without running them."""

import importlib.metadata
import importlib.util
import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cqd_skills
from cqd.errors import InputError

log = logging.getLogger(__name__)

ENTRY_POINT_GROUPS = ("cqd.skills", "ovos.plugin.skill", "opm.skill")


@dataclass(frozen=True)
class Source:
    """Where a skill comes from. An installed one has a `module`, and maybe an `attribute` to call."""

    skill_id: str
    folder: Path
    origin: str
    module: str | None = None
    attribute: str | None = None

    @property
    def has_code(self) -> bool:
        """False for a folder with only a grammar, which adds wordings to other skills' intents."""
        return self.module is not None or _has_code(self.folder)


def discover(extra: Sequence[Path], user_folder: Path, disabled: Sequence[str] = ()) -> list[Source]:
    """Every skill, in the order that settles ties: --skills, the user's, installed, bundled.

    Of two with one name the earlier is taken, so a copy of a bundled skill replaces it.
    """
    found: list[Source] = []
    for folder in extra:
        if not folder.is_dir():
            raise InputError("there is no such folder of skills", folder)
        # People often name the skill itself rather than the folder that holds it.
        inside = list(_folders(folder, "--skills"))
        itself = is_skill(folder) and (not inside or _defines_skill(folder))
        found += [Source(folder.resolve().name, folder.resolve(), "--skills")] if itself else inside
        if not inside and not itself:
            log.warning(
                "%s holds no skill; a skill is a folder with an __init__.py or a grammar folder", folder
            )
    found += _folders(user_folder, "user")
    found += _installed()
    found += _folders(Path(cqd_skills.__file__).parent, "bundled", package=cqd_skills.__name__)
    chosen: dict[str, Source] = {}
    for source in found:
        chosen.setdefault(source.skill_id, source)
    unwanted = {name.casefold() for name in disabled}
    for name in unwanted - {name.casefold() for name in chosen}:
        log.warning("skills.disabled names %r, which is not a skill; `cqd skill list` shows the names", name)
    return [source for name, source in chosen.items() if name.casefold() not in unwanted]


def is_skill(folder: Path) -> bool:
    return _has_code(folder) or os.path.isdir(folder / "grammar")  # noqa: PTH112


def _has_code(folder: Path) -> bool:
    return os.path.isfile(folder / "__init__.py")  # noqa: PTH113 (Path.is_file raises if forbidden)


def _defines_skill(folder: Path) -> bool:
    """Tells a skill that has subpackages from a package of skills."""
    try:
        return re.search(rb"create_skill|Skill\b", (folder / "__init__.py").read_bytes()) is not None
    except OSError:
        return False


def _folders(parent: Path, origin: str, package: str | None = None) -> Iterator[Source]:
    try:
        folders = sorted(parent.absolute().iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        log.warning("cannot read the skills in %s: %s", parent, error.strerror)
        return
    for folder in folders:
        if not folder.name.startswith((".", "_")) and is_skill(folder):
            yield Source(folder.name, folder, origin, package and f"{package}.{folder.name}")


def _installed() -> Iterator[Source]:
    everything = importlib.metadata.entry_points()
    points = [point for group in ENTRY_POINT_GROUPS for point in everything.select(group=group)]
    for point in sorted(points, key=lambda point: point.name):
        module, _, attribute = (part.strip() for part in point.value.partition("[")[0].partition(":"))
        yield Source(point.name, _folder_of(module), "installed", module, attribute or None)


def _folder_of(module: str) -> Path:
    """A module's folder. find_spec is given only the top name, because it would import a parent."""
    top, *rest = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        spec = None
    if spec and spec.submodule_search_locations:
        path = Path(next(iter(spec.submodule_search_locations)), *rest)
        return path if path.is_dir() else path.parent
    # With no module at all, loading will fail and say so.
    return Path(spec.origin).parent if spec and spec.origin else Path(os.devnull)
