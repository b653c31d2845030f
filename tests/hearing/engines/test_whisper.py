import shutil

import pytest

from cqd.hearing.engines.base import BatchStream, Guess
from cqd.hearing.engines.sphinx.files import primed_files
from cqd.hearing.engines.sphinx.recogniser import Sphinx
from cqd.hearing.engines.whisper.recogniser import Whisper, echoes
from cqd.hearing.engines.whisper.repair import Repairs
from cqd.hearing.engines.whisper.rivals import rivals_of
from cqd.hearing.engines.whisper.tokens import Tokens
from hearing.kit import TIME, ListedHints, noise, silence, streamed, synthetic


def test_a_question_is_heard_by_both_passes(whisper, clips):
    (own,) = streamed(whisper.first, clips.time)
    assert (own.text, own.primed) == (TIME, False)
    assert whisper.first.decode(clips.time, [own])[0].text == TIME
    assert whisper.first.decode(clips.time, [Guess("what dime is it", 0.5, primed=True)])[0].text == TIME


@pytest.mark.parametrize("pcm", [silence(1), noise(1, 30), noise(3, 3000)], ids=["silence", "faint", "loud"])
def test_inventions_are_dropped(whisper, pcm):
    assert streamed(whisper.first, pcm) == []


@pytest.mark.parametrize(
    ("written", "echo"),
    [
        ("Define modest.", True),
        ("What's sixty two plus nine?", True),
        ("What's sixty two plus nineteen?", False),
    ],
)
def test_the_prompt_read_back_is_noticed(written, echo):
    assert echoes(written) is echo


def test_a_user_may_say_a_sentence_of_the_prompt(whisper):
    (heard,) = streamed(whisper.first, synthetic("How do you spell gravel?"))
    assert heard.text.startswith("how do you spell") and heard.confidence > 0


def test_a_damaged_cache_is_built_again(whisper, warm_paths, models, clips, tmp_path):
    shutil.copytree(warm_paths.cache, tmp_path / "cache")
    for model in (tmp_path / "cache").rglob("primed.lm.bin"):
        model.write_bytes(b"")
    engine = Whisper(models / "whisper", tmp_path / "cache")
    engine.prime(ListedHints())
    assert all(model.stat().st_size for model in (tmp_path / "cache").rglob("primed.lm.bin"))
    best = engine.decode(clips.time)[0]
    assert (best.text, best.weighed) == (TIME, True), "only a primed Whisper weighs its transcripts"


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
    assert tokens.of(text) == reference.encode(text, add_special_tokens=False).tokens
    assert tokens.text(tokens.of(text)) == text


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
def test_a_word_is_repaired_by_its_sound(warm_paths, misheard, meant):
    hints = ListedHints()
    sphinx = Sphinx(warm_paths.cache)
    with primed_files(hints, warm_paths.cache / "pocketsphinx") as folder:
        sphinx.load(folder)
        repairs = Repairs(folder, sphinx.language, hints.known_names)
    assert meant in map(" ".join, rivals_of([misheard], "", repairs))
