"""What `cqd setup` chooses. The models are made up, and `install` is tested on its own."""

import pytest

from cqd.cli import setup
from cqd.models.catalogue import whisper_sizes
from cqd.models.download import SetupError
from cqd.models.install import _seal
from cqd.paths import Paths
from hearing.kit import settings_with

PI_3, PI_5 = 905 * 2**20, 4 * 2**30


@pytest.fixture
def fetched(monkeypatch):
    """Run setup, and return the titles of what it installed."""

    def run(memory, *names, refused="", **settings):
        titles = []

        def install(model, models, progress):
            if model.name == refused:
                raise SetupError("404")
            titles.append(model.title)
            folder = models / model.name
            folder.mkdir(parents=True, exist_ok=True)
            for name in ("model.bin", "vocabulary.json", "final.mdl"):
                (folder / name).touch()
            (folder / "cqd-model.json").unlink(missing_ok=True)
            _seal(model, folder)

        monkeypatch.setattr(setup, "install", install)
        list(setup.outcomes(names, settings_with(**settings), Paths.find(), memory))
        return " ".join(titles)

    return run


@pytest.mark.parametrize(
    ("memory", "options", "whisper", "vosk"),
    [
        (PI_3, {}, False, True),
        (PI_5, {}, True, False),
        (PI_5, {"refused": "whisper"}, False, True),
        (PI_3, {"second_opinion": "whisper"}, True, True),
        (PI_5, {"engine": "vosk"}, True, True),
    ],
)
def test_by_default_it_gets_the_recogniser_that_will_be_used(fetched, memory, options, whisper, vosk):
    titles = fetched(memory, **options)
    assert ("whisper" in titles, "vosk" in titles, "ljspeech" in titles) == (whisper, vosk, True)


def test_a_chosen_size_of_whisper_stays_until_another_is_named(fetched):
    assert fetched(PI_5, "base.en") == whisper_sizes()["base.en"].title
    assert "whisper" not in fetched(PI_5) + fetched(PI_5, "whisper")
    assert fetched(PI_5, "tiny.en") == "openai/whisper-tiny.en"
