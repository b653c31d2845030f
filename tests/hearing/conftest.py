import pytest

from cqd.hearing.engines.choice import Engines
from cqd.paths import Paths
from hearing.kit import Clips, ListedHints, settings_with


@pytest.fixture(scope="session")
def clips(shared):
    return Clips(shared / "data/speech")


@pytest.fixture(scope="session")
def warm_paths(tmp_path_factory):
    """Folders with no model, and a cache that keeps the language model of `ListedHints()`."""
    return Paths.find({"HOME": str(tmp_path_factory.mktemp("warm"))})


@pytest.fixture(scope="session")
def sphinx(warm_paths):
    return Engines(settings_with(), warm_paths, ListedHints())


@pytest.fixture(scope="session")
def whisper(warm_paths, models):
    return Engines(settings_with(whisper=models / "whisper"), warm_paths, ListedHints())


@pytest.fixture(params=["sphinx", "whisper"])
def engines(request):
    return request.getfixturevalue(request.param)
