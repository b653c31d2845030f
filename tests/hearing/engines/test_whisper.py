import shutil

import ctranslate2
import numpy as np
import pytest

from cqd.audio.pcm import RATE, to_samples
from cqd.hearing.engines.base import BatchStream, EngineError, Guess
from cqd.hearing.engines.sphinx.build import DICTIONARY, MODEL, STOCK_MODEL, stock
from cqd.hearing.engines.sphinx.files import load_primed
from cqd.hearing.engines.sphinx.language_model import LanguageModel, read_model
from cqd.hearing.engines.whisper.expectation import Expectation
from cqd.hearing.engines.whisper.lexicon import Lexicon
from cqd.hearing.engines.whisper.mel import log_mel, mel_filters
from cqd.hearing.engines.whisper.network import Network, Tree
from cqd.hearing.engines.whisper.recogniser import Whisper, echoes
from cqd.hearing.engines.whisper.repair import Repairs
from cqd.hearing.engines.whisper.search import Hypothesis
from cqd.hearing.engines.whisper.tokens import Tokens
from cqd.hearing.engines.whisper.weighing import weighed
from hearing.kit import TIME, ListedHints, noise, silence, streamed, synthetic


@pytest.fixture(scope="module")
def expectation(warm_paths):
    made = []

    def take_up(folder):
        language = LanguageModel(read_model(folder / MODEL), read_model(stock(STOCK_MODEL)))
        made.append(Expectation(language, Lexicon((folder / DICTIONARY).read_text().splitlines(), language)))

    load_primed(ListedHints(), warm_paths.cache, take_up)
    return made[0]


def test_a_question_is_heard_by_both_passes(whisper, clips):
    first = streamed(whisper.first, clips.time)
    assert (first[0].text, first[0].primed) == (TIME, False)
    assert whisper.first.decode(clips.time, first)[0].text == TIME
    assert whisper.first.decode(clips.time, [Guess("what dime is it", 0.5, primed=True)])[0].text == TIME


def test_the_graphs_write_what_ctranslate2_writes(whisper, warm_paths, models, clips):
    """Two sentences grow side by side, and the wrong one must not disturb the right one."""
    samples = np.resize(to_samples(clips.time + silence(30)), 30 * RATE)
    tokens, network = Tokens(models / "whisper"), Network(models / "whisper/model.bin", warm_paths.cache)
    mel = ctranslate2.StorageView.from_array(log_mel(samples, mel_filters(80), 30)[None])
    reference = ctranslate2.models.Whisper(str(models / "whisper"), intra_threads=1)
    (written,) = reference.generate(mel, [tokens.opening()], beam_size=1)[0].sequences_ids
    tree = Tree(network, network.encode(samples), tokens.bias)
    (right, wrong), chances = tree.grow([((), tokens.opening()), ((), tokens.opening(" Bananas."))])
    chosen = []
    for token in written:
        chosen.append(chances[0].argmax())
        (right, wrong), chances = tree.grow([(right, [token]), (wrong, [1000])])
    assert len(written) >= 4
    assert [*chosen, chances[0].argmax()] == [*written, tokens.end]


def test_it_hears_before_it_is_primed(whisper, warm_paths, models, clips):
    assert Whisper(models / "whisper", warm_paths.cache).decode(clips.time)[0].text == TIME


@pytest.mark.parametrize("kept", [0, 3, 1000, 20_000_000])
def test_a_model_that_is_cut_short_says_how_to_get_another(models, tmp_path, kept):
    shutil.copy(models / "whisper/vocabulary.json", tmp_path)
    (tmp_path / "model.bin").write_bytes((models / "whisper/model.bin").read_bytes()[:kept])
    with pytest.raises(EngineError, match=r"model.bin is damaged.*run `cqd setup whisper`"):
        Whisper(tmp_path, tmp_path / "cache")


@pytest.mark.parametrize("pcm", [silence(1), noise(1, 30), noise(3, 3000)], ids=["silence", "faint", "loud"])
def test_inventions_are_dropped(whisper, pcm):
    assert streamed(whisper.first, pcm) == []


@pytest.mark.parametrize(
    ("written", "echo"),
    [
        ("define modest", True),
        ("what's sixty two plus nine", True),
        ("what's sixty two plus nineteen", False),
    ],
)
def test_the_prompt_read_back_is_noticed(written, echo):
    assert echoes(written) is echo


def test_a_user_may_say_a_sentence_of_the_prompt(whisper):
    heard = streamed(whisper.first, synthetic("Set a timer for nine minutes."))
    assert heard[0].text == "set a timer for nine minutes"


@pytest.mark.parametrize("text", ["ten minutes", "seven thirty", "twenty twenty", "tomorrow"])
def test_a_short_reply_is_written_once(whisper, text):
    assert streamed(whisper.first, synthetic(text))[0].text == text


def test_a_damaged_cache_is_built_again(whisper, warm_paths, models, clips, tmp_path):
    shutil.copytree(warm_paths.cache, tmp_path / "cache")
    damaged = [*tmp_path.rglob("primed.lm.bin"), *tmp_path.rglob("decoder.weights")]
    for file in damaged:
        file.write_bytes(b"")
    engine = Whisper(models / "whisper", tmp_path / "cache")
    engine.prime(ListedHints())
    assert {file.name for file in damaged if file.stat().st_size} == {"primed.lm.bin", "decoder.weights"}
    assert engine.decode(clips.time)[0].text == TIME


def test_the_decode_at_the_pause_is_the_final_one_unless_speech_follows():
    decoded = []
    stream = BatchStream(lambda pcm: decoded.append(pcm) or [Guess(pcm.decode(), 1)])
    stream.feed(b"one")
    assert stream.guesses()[0].text == "one"
    stream.feed(b" two")
    assert stream.guesses() == stream.guesses() == [Guess("one two", 1)]
    assert decoded == [b"one", b"one two"]


def test_tokens_are_those_of_the_models_own_tokenizer(models):
    reference = pytest.importorskip("tokenizers").Tokenizer.from_file(str(models / "whisper/tokenizer.json"))
    tokens, text = Tokens(models / "whisper"), " What's Ouagadougou's twenty-second café? Define syzygy."
    assert tokens.of(text) == [tuple(reference.encode(text, add_special_tokens=False).ids)]


@pytest.mark.parametrize(
    ("misheard", "meant"),
    [
        ("How old is John Kleese", "how old is john cleese"),
        ("Who is Erik Idol", "who is Eric Idle"),
        ("What tie is it", "what time is it"),
        ("How hold his John Cleese", "how old is john cleese"),
        ("What is twelve time seven", "what is twelve times seven"),
    ],
)
def test_a_word_is_repaired_by_its_sound(expectation, misheard, meant):
    repairs = Repairs(expectation, ListedHints().known_names)
    assert meant in (
        " ".join(repairs.written(each)) for each in repairs.of([tuple(misheard.lower().split())])
    )


def test_the_first_letters_of_a_name_are_expected_as_the_name_is(expectation):
    def score(text, spelt=False):
        return expectation.of_beginning(tuple(text.split()), spelt)

    assert score("how old is john cle") == score("how old is john cleese")
    assert score("how old is john cle") > score("how old is john cle", spelt=True) + 5
    assert score("how old is john cle") > score("how old is john kle") + 5


def test_a_poor_fit_leaves_doubt_though_it_has_no_rival():
    def chance(fit):
        return weighed([Hypothesis((), words=tuple(TIME.split()), fit=fit, likelihood=-8)])[0].confidence

    assert chance(-0.2) > 0.8
    assert chance(-6) < 0.2
