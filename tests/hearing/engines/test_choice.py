import logging

import pytest

from cqd.errors import InputError
from cqd.hearing.engines.choice import Engines
from hearing.kit import ListedHints, settings_with


def test_auto_takes_the_first_engine_with_a_model(sphinx, whisper):
    assert sphinx.description == "pocketsphinx, second opinion pocketsphinx"
    assert whisper.description == "whisper, second opinion whisper"


@pytest.mark.parametrize(("gigabytes", "second"), [(0.9, "pocketsphinx"), (1.8, "whisper")])
def test_whisper_gives_second_opinions_from_2_gb(warm_paths, models, gigabytes, second):
    settings = settings_with(whisper=models / "whisper", engine="pocketsphinx")
    assert Engines(settings, warm_paths, ListedHints(), int(gigabytes * 2**30)).second.name == second


@pytest.mark.parametrize(
    ("listen", "fix"),
    [
        ({"engine": "vosk"}, "cqd setup vosk"),
        ({"second_opinion": "whisper"}, "cqd setup whisper"),
        ({"engine": "wyoming"}, "tcp://"),
    ],
)
def test_a_named_engine_that_is_missing_is_an_error_with_its_fix(warm_paths, listen, fix):
    with pytest.raises(InputError, match=fix):
        Engines(settings_with(**listen), warm_paths, ListedHints())


def test_auto_passes_over_damaged_models_and_says_what_it_took(warm_paths, tmp_path, caplog, capfd):
    for name in ("final.mdl", "model.bin", "vocabulary.json"):
        (tmp_path / name).write_text("damaged")
    with caplog.at_level(logging.INFO):
        Engines(settings_with(vosk=tmp_path, whisper=tmp_path), warm_paths, ListedHints())
    assert "cqd setup vosk" in caplog.text
    assert "listening with pocketsphinx" in caplog.text
    assert capfd.readouterr().err == ""
    with pytest.raises(InputError, match="cqd setup whisper"):
        Engines(settings_with(whisper=tmp_path, engine="whisper"), warm_paths, ListedHints())
