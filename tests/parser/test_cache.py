import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from cqd.parser import Example, Span
from cqd.parser.cache import KEPT_MODELS, TrainingError, load_or_train
from cqd.parser.model import DAMAGE, Model
from cqd.parser.training.build import build

# With one intent, a training process is spared the loading of scikit-learn.
EXAMPLES = [Example("greet ada", "greet", (Span(6, 9, "name"),))]


def ignore(line):
    pass


def never():
    pytest.fail("the cached model was not used")


def name_in(parser):
    return parser.parse("greet zoltan", datetime(2026, 1, 1)).entity("name").text


@pytest.fixture(scope="module")
def content():
    return build(EXAMPLES, [], ignore)


def test_concurrent_starts_train_once_and_a_warm_start_reads_no_examples(tmp_path):
    calls = []

    def start(_):
        return load_or_train("key", lambda: calls.append(1) or EXAMPLES, {}, tmp_path, ignore)

    with ThreadPoolExecutor(3) as pool:
        assert [name_in(parser) for parser in pool.map(start, range(3))] == ["zoltan"] * 3
    assert calls == [1]
    assert name_in(load_or_train("key", never, {}, tmp_path, ignore)) == "zoltan"


def test_old_models_go_without_hurting_their_users_and_damage_is_repaired(tmp_path, content, caplog):
    for number in range(KEPT_MODELS + 2):
        (tmp_path / f"old{number}.model").write_bytes(content)
        os.utime(tmp_path / f"old{number}.model", (number, number))
    in_use = Model(tmp_path / "old0.model")
    load_or_train("key", lambda: EXAMPLES, {}, tmp_path, ignore)
    assert len(list(tmp_path.iterdir())) == KEPT_MODELS
    assert not (tmp_path / "old0.model").exists()
    assert in_use.tagger(in_use.profiles["greet"].taggers[""]) is not None

    (path,) = (path for path in tmp_path.iterdir() if not path.name.startswith("old"))
    path.write_bytes(content.replace(b"FOMC", b"\xff" * 4))
    assert name_in(load_or_train("key", lambda: EXAMPLES, {}, tmp_path, ignore)) == "zoltan"
    assert "damaged" in caplog.text
    assert path.read_bytes() == content


def test_a_cache_that_cannot_be_written_still_gives_a_parser(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert name_in(load_or_train("key", lambda: EXAMPLES, {}, tmp_path / "file/cache", ignore)) == "zoltan"
    assert "Cannot keep" in caplog.text


def test_only_changed_taggers_are_trained_again(tmp_path, content):
    (tmp_path / "old.model").write_bytes(content)
    (tmp_path / "junk.model").write_bytes(b"junk")
    more = [*EXAMPLES, Example("buy pens", "buy", (Span(4, 8, "item"),))]
    lines = []
    rebuilt = build(more, sorted(tmp_path.iterdir()), lines.append)
    assert [line for line in lines if "tagger" in line] == ["Training tagger 1 of 1"]
    assert rebuilt == build(more, [], ignore)


def test_damage_anywhere_is_noticed_or_harmless(content):
    intact = Model(content)
    name = intact.profiles["greet"].taggers[""]
    noticed = 0
    # Every byte of the zip file's directory, and a spread of the others.
    for at in [*range(0, len(content), 499), *range(len(content) - 700, len(content))]:
        for broken in (content[:at], content[:at] + bytes([content[at] ^ 0x0C]) + content[at + 1 :]):
            try:
                model = Model(broken)
            except DAMAGE:
                noticed += 1
            else:
                assert model.profiles == intact.profiles
                assert model.tagger(name) is not None
    assert noticed > 700


def test_damage_after_opening_costs_only_the_tagger(tmp_path, content):
    path = tmp_path / "a.model"
    path.write_bytes(content)
    model = Model(path)
    path.write_bytes(bytes(len(content)))
    assert model.tagger(model.profiles["greet"].taggers[""]) is None


def test_a_failed_training_is_an_error_and_caches_nothing(tmp_path):
    with pytest.raises(TrainingError, match="failed"):
        load_or_train("key", lambda: [Example(None, "a")], {}, tmp_path, ignore)
    assert not list(tmp_path.iterdir())
