from datetime import datetime
from pathlib import Path

import pytest

SKILLS = Path(__file__).parent / "skills"


@pytest.fixture
def start_kitchen(start_assistant):
    return lambda: start_assistant(skill_dirs=[SKILLS], now=datetime(2026, 3, 14, 15, 9))


@pytest.fixture
def kitchen(start_kitchen, private_folders, tmp_path_factory):
    """An assistant with the kitchen skill alone. Its parser is trained once, for all the tests."""
    cache = tmp_path_factory.getbasetemp() / "kitchen-cache"
    cache.mkdir(exist_ok=True)
    (private_folders / "cache").symlink_to(cache)
    return start_kitchen()
