import os
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support.skills import without_bundled

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Test peers such as wyoming-piper import onnxruntime without cqd, which turns this off.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

ROOT = Path(__file__).resolve().parent.parent
# scripts/test downloads the models and trains the bundled skills' parser here, once.
TEST_DATA = Path(sys.prefix) / "test-data"


def _require(path, why):
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is absent: {why}")
    return path


@pytest.fixture(scope="session")
def shared():
    return _require(ROOT.parent / "shared", "it holds third-party recordings and question sets")


@pytest.fixture(scope="session")
def models():
    return _require(TEST_DATA / "cqd/models", "scripts/test downloads the models")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """Keep every test, and every process that it starts, out of the user's own files."""
    home = tmp_path_factory.mktemp("home")
    for name in ("CONFIG", "DATA", "CACHE", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "JOURNAL_STREAM"):
        monkeypatch.delenv(name, raising=False)
    # A socket's path is limited to about 100 bytes, which pytest's folders can exceed.
    with tempfile.TemporaryDirectory(prefix="cqd-", ignore_cleanup_errors=True) as runtime:
        monkeypatch.setenv("XDG_RUNTIME_DIR", runtime)
        yield home


@pytest.fixture(autouse=True)
def usual_umask():
    """A command that a test runs in this process sets the umask."""
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture(scope="session")
def parser_cache():
    """Training on every bundled grammar is slow, so tests share its cache, which is keyed by content."""
    cache = TEST_DATA / "cache/cqd"
    cache.mkdir(parents=True, exist_ok=True)
    return cache


@pytest.fixture
def warm(private_folders, parser_cache):
    """Let this test, and the cqd that it starts, use the shared cache."""
    (private_folders / "cache").mkdir()
    (private_folders / "cache/cqd").symlink_to(parser_cache)


@pytest.fixture(scope="session")
def understood():
    """Indexing the bundled grammars and loading their parser takes a second, so tests share the result."""
    from cqd.answering.understanding import Understanding

    known = {}

    def understanding(language, validated, older):
        if validated or older:
            return Understanding(language, validated, older)
        if language.key not in known:
            known[language.key] = Understanding(language, ())
        known[language.key].set_validated(())
        return known[language.key]

    return understanding


@pytest.fixture
def bundled(warm, tmp_path, understood, monkeypatch):
    """`bundled(settings, now)` gives a function that asks all the bundled skills, in Chicago by default."""
    from cqd.answering.assistant import Assistant
    from cqd.paths import Paths
    from cqd.settings import load_settings

    monkeypatch.setattr("cqd.answering.assistant.Understanding", understood)
    opened = []

    def start(settings_toml="", now="2026-03-14T15:09:00"):
        if "[location]" not in settings_toml:
            settings_toml += '\n[location]\ntimezone = "America/Chicago"\ncity = "Chicago"\ncountry = "US"\n'
        if "[query]" not in settings_toml:
            settings_toml += "\n[query]\ndeadline = 60\n"
        (tmp_path / "cqd.toml").write_text(settings_toml)
        paths = Paths.find()
        settings = load_settings(tmp_path / "cqd.toml", paths)
        opened.append(Assistant(settings, paths, now=now and datetime.fromisoformat(now), logged=False))
        return opened[-1].ask

    yield start
    for assistant in opened:
        assistant.close()


@pytest.fixture
def bare(private_folders):
    """`bare(deadline, more)` writes default settings that leave out the bundled skills."""

    def write(deadline=60, more=""):
        path = private_folders / "config/cqd/cqd.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(without_bundled(deadline, more))
        return path

    write()
    return write


@pytest.fixture
def user_skills(private_folders):
    return private_folders / "data/cqd/skills"


@pytest.fixture
def start_assistant(bare, user_skills):
    """Starts an Assistant in this process, with only the skills in `user_skills`."""
    from cqd.answering.assistant import Assistant
    from cqd.paths import Paths
    from cqd.settings import load_settings

    opened = []

    def start(deadline=60, **options):
        paths = Paths.find()
        opened.append(Assistant(load_settings(bare(deadline), paths), paths, logged=False, **options))
        return opened[-1]

    yield start
    for folder in user_skills.glob("*"):
        (folder / "gate").touch()
    for assistant in opened:
        assistant.close()
