import shutil

import numpy as np
import pytest

from cqd.hearing.engines.sphinx.pronounce import pronounce
from cqd.hearing.engines.sphinx.recogniser import Sphinx
from cqd.hearing.priming import Expected
from cqd.hearing.text import question_in
from hearing.kit import TIME, ListedHints, streamed, texts


def test_a_primed_question_is_heard(sphinx, clips):
    best = streamed(sphinx.first, clips.time)[0]
    assert (best.text, best.primed) == (TIME, True)


def test_speech_may_go_on_after_the_guesses_were_read(sphinx, clips):
    stream = sphinx.first.stream()
    stream.feed(clips.time[:32000])
    assert TIME not in [guess.text for guess in stream.guesses()[:1]]
    stream.feed(clips.time[32000:])
    assert stream.guesses()[0].text == TIME
    assert sum(guess.confidence for guess in stream.guesses()) == pytest.approx(1)


def test_the_best_reading_stands_alone_where_the_lattice_cannot_be_had(sphinx, clips, monkeypatch, caplog):
    def fail(decoder):
        raise OSError("no file")

    monkeypatch.setattr("cqd.hearing.engines.sphinx.recogniser.lattice_of", fail)
    assert [guess.text for guess in streamed(sphinx.first, clips.time)] == [TIME]
    assert "no alternatives: no file" in caplog.text


def test_other_speech_is_not_forced_into_a_known_question(sphinx, clips):
    exact = 0
    for said, pcm in clips.named("question/sirius-when-was-the"):
        asked = texts(sphinx.utterance(pcm, streamed(sphinx.first, pcm)))
        assert not set(asked) & set(ListedHints().listed)
        exact += said in asked
    assert exact, "what no grammar covers can still be heard"


def test_the_cache_is_used_and_mended(sphinx, warm_paths, clips, tmp_path):
    cache = shutil.copytree(warm_paths.cache, tmp_path / "cache")
    hints = ListedHints()
    Sphinx(cache).prime(hints)
    assert not hints.reads
    for model in cache.rglob("*.lm.bin"):
        model.write_bytes(b"damaged")
    engine = Sphinx(cache)
    engine.prime(hints)
    assert hints.reads
    assert streamed(engine, clips.time)[0].primed


def test_new_words_are_heard_even_when_the_cache_cannot_be_written(clips, tmp_path):
    ((_, pcm),) = clips.named("question/voice2json")
    (tmp_path / "cache").write_text("a file, where the folder should be")
    engine = Sphinx(tmp_path / "cache")
    engine.prime(ListedHints(("what tyme izz it",), ("Ouagadougou",), ("ajar",)))
    assert streamed(engine, pcm)[0].text == "what tyme izz it"
    assert engine._primed.lookup_word("ajar"), "a skill's word is expected, though short and rare"
    assert not engine._primed.lookup_word("circumvents"), "and then other rare words are not"


def test_a_model_that_lacks_a_skills_words_is_used_but_not_cached(clips, tmp_path):
    engine = Sphinx(tmp_path)
    engine.prime(ListedHints(known_words=("ajar",), is_complete=False))
    assert streamed(engine, clips.time)[0].primed
    assert not list(tmp_path.iterdir())


def test_pronunciations_use_the_dictionary_phones():
    assert pronounce(["cleese", "zorbing"]) == {"cleese": "K L IY S", "zorbing": "Z AO R B IH NG"}
    assert pronounce(["north", "go"], "en-gb") == {"north": "N AO TH", "go": "G OW"}


def test_hints_become_spoken_words():
    expected = Expected.of([("What’s 12 in São {people}?", 1), ("?", 1)], {"people": ("Zoë", "the zoe", "")})
    assert expected == Expected({("what's", "twelve", "in", "sao", "{people}"): 1}, {"{people}": [("zoe",)]})


def test_a_huge_dictionary_leaves_room_for_the_other_names():
    hints = ListedHints()
    hints.names = lambda: {"huge": ["first", *["filler"] * 50_000, "last"], "events": ["dentist"]}
    assert Expected.of((), hints.names()).names == {
        "{huge}": [("first",), ("filler",)],
        "{events}": [("dentist",)],
    }


def test_a_muffled_question_is_heard_in_noise(sphinx, clips):
    muffled = np.convolve(np.frombuffer(clips.time, np.int16), [0.1, 0.06], "same")
    heard = []
    for seed in range(5):
        noisy = muffled + np.random.default_rng(seed).normal(0, muffled.std() / 10 ** (15 / 20), len(muffled))
        heard.append(question_in(streamed(sphinx.first, noisy.astype(np.int16).tobytes())[0].text, False))
    assert heard.count(TIME) >= 4


@pytest.mark.parametrize("size", [0, 2, 1024, 64000])
def test_digital_silence_of_any_length_holds_no_question(sphinx, size):
    assert not texts(sphinx.utterance(bytes(size), streamed(sphinx.first, bytes(size))))
