"""A pytest plugin with the `ask` fixture. pytest loads it for every project, so it imports little."""

import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from cqd.testing.rig import Ask, EmulatedOutlet

_MARK = (
    "cqd(skill=None, settings='', now=None, others=False): for the `ask` fixture, the skill's folder, "
    "settings as TOML, a fixed clock, and whether the bundled and installed skills compete"
)
_SKILL = re.compile(rb"\bcreate_skill\b|^class \w+\([\w., ]*Skill\b", re.MULTILINE)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", _MARK)


@pytest.hookimpl(optionalhook=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Keep pytest from importing a skill as a package: only cqd knows the `mycroft` names that it may use."""
    return pytest.Dir.from_parent(parent, path=path) if _is_skill(path) else None


def _is_skill(folder: Path) -> bool:
    try:
        return bool(_SKILL.search((folder / "__init__.py").read_bytes()))
    except OSError:
        return False


def _skill_of(test: Path) -> Path:
    """The skill that holds the test, else the only one beside the test or beside its folder."""
    for folder in test.parents:
        if _is_skill(folder) or any(folder.glob("grammar/*.grammar")):
            return folder
    for folder in test.parents[:2]:
        if len(beside := list(filter(_is_skill, folder.iterdir()))) == 1:
            return beside[0]
    pytest.fail(f'{test} is in no skill\'s folder: add @pytest.mark.cqd(skill="DIR")', pytrace=False)


@pytest.fixture(scope="session")
def _cqd_cache(pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Trained parsers, which are keyed by content, and so can last from one run to the next."""
    with contextlib.suppress(AttributeError, OSError):
        return pytestconfig.cache.mkdir("cqd")
    return tmp_path_factory.mktemp("cqd-cache")


@pytest.fixture(scope="session")
def _cqd_face() -> Iterator["EmulatedOutlet"]:
    """One board serves every test, as it takes a second or two to boot."""
    from cqd.testing.rig import EmulatedOutlet

    with contextlib.closing(EmulatedOutlet()) as face:
        yield face


@pytest.fixture
def ask(request: pytest.FixtureRequest, _cqd_cache: Path, _cqd_face: "EmulatedOutlet") -> Iterator["Ask"]:
    """`ask(question)` returns the Reply of a freshly loaded skill, with the emulated faceplate's state."""
    from cqd.testing.rig import Ask

    options = {}
    for mark in reversed(list(request.node.iter_markers("cqd"))):
        options.update(mark.kwargs)
    named = options.pop("skill", None)
    skill = request.path.parent / named if named else _skill_of(request.path)
    with (
        tempfile.TemporaryDirectory(prefix="cqd-", ignore_cleanup_errors=True) as home,
        contextlib.closing(Ask(skill, Path(home), _cqd_cache, _cqd_face, **options)) as it,
    ):
        yield it
