"""Installing what a skill needs beside cqd, without changing what cqd needs."""

import importlib.metadata
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cqd.errors import InputError

# The frameworks' own parts, and the libraries whose names cqd provides.
_PROVIDED = frozenset(
    (
        *("adapt-parser", "lingua-franca", "mycroft-core", "mycroft-messagebus-client", "pyalsaaudio"),
        *("ovos-audio", "ovos-bus-client", "ovos-config", "ovos-core", "ovos-date-parser"),
        *("ovos-number-parser", "ovos-utils", "ovos-utterance-normalizer", "ovos-workshop"),
        "ovos-plugin-manager",
    )
)
_CONFLICT = re.compile(r"The conflict is caused by:\n((?: +\S.*\n)+)")
_NAME = re.compile(r"\s*([\w.-]*)")


class PipError(Exception):
    """pip failed for another reason than a conflict, such as a download. This holds its words."""


def install(wanted: Sequence[str]) -> None:
    """Each is a package, a requirements file or a skill's folder. Raises InputError or PipError."""
    with tempfile.TemporaryDirectory(prefix="cqd-") as name:
        scratch = Path(name)
        constraints, report = scratch / "constraints.txt", scratch / "report.json"
        constraints.write_text("\n".join(sorted(own_requirements())))
        pip = ["--prefer-binary", "--constraint", str(constraints)]
        named = [word for each in wanted for word in _arguments(each, scratch)]
        if not named:
            return
        # Dependencies are listed apart, so that the frameworks can be left out of them.
        _pip(*pip, "--no-deps", "--dry-run", "--ignore-installed", "--report", str(report), *named)
        needs = [
            str(need)
            for package in json.loads(report.read_bytes())["install"]
            for need in _needs(package["metadata"].get("requires_dist"), package.get("requested_extras", ()))
            if canonicalize_name(need.name) not in _PROVIDED
        ]
        if needs:
            _pip(*pip, *needs)
        _pip(*pip, "--no-deps", *named)


def own_requirements() -> set[str]:
    """The versions that cqd accepts of each library, and those that its installed libraries accept."""
    found, seen, waiting = set(), set(), [Requirement("cqd[all]")]
    while waiting:
        need = waiting.pop()
        if str(need) in seen:
            continue
        seen.add(str(need))
        if need.specifier:
            found.add(f"{need.name}{need.specifier}")
        try:
            waiting += _needs(importlib.metadata.requires(need.name), need.extras)
        except importlib.metadata.PackageNotFoundError:
            continue
    return found


def _needs(lines: Iterable[str] | None, extras: Iterable[str]) -> Iterator[Requirement]:
    """The requirements that apply on this machine, with these extras."""
    for need in map(Requirement, lines or ()):
        if need.marker is None or any(need.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            need.marker = None
            yield need


def _arguments(wanted: str, scratch: Path) -> list[str]:
    path = Path(wanted)
    if wanted.endswith(".txt"):
        if not path.is_file():
            raise InputError("there is no such file of requirements", path)
        return ["--requirement", wanted]
    if not (path / "__init__.py").is_file():
        return [wanted]
    if not (path / "requirements.txt").is_file():
        return []
    lines = (path / "requirements.txt").read_text(errors="replace").splitlines()
    kept = [line for line in lines if canonicalize_name(_NAME.findall(line)[0]) not in _PROVIDED]
    if not any(line.partition("#")[0].strip() for line in kept):
        return []
    with tempfile.NamedTemporaryFile("w", dir=scratch, suffix=".txt", delete=False) as copy:
        copy.write("\n".join(kept))
    return ["--requirement", copy.name]


def _pip(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode == 0:
        return
    if conflict := _CONFLICT.search(done.stdout):
        raise InputError(f"nothing was installed, as these conflict: {_causes(conflict[1])}")
    raise PipError(done.stderr.strip())


def _causes(text: str) -> str:
    """pip has a line for each version of a package that it tried. The first of each will do."""
    text = text.replace("The user requested (constraint)", "cqd needs")
    firsts: dict[str, str] = {}
    for line in text.replace("The user requested", "the skill needs").splitlines():
        package, depends, _ = line.strip().partition(" depends on ")
        firsts.setdefault(package.split()[0] if depends else line, line.strip())
    return "; ".join(firsts.values())
