import shutil

import pytest

from cqd.hearing.engines.base import BatchStream, Guess
from cqd.hearing.engines.sphinx.files import primed_files
from cqd.hearing.engines.sphinx.recogniser import Sphinx
from cqd.hearing.engines.whisper.recogniser import Whisper, WhisperStream, echoes
from cqd.hearing.engines.whisper.repair import Repairs, splices
from cqd.hearing.engines.whisper.rivals import rivals_of
from cqd.hearing.engines.whisper.tokens import Tokens
from hearing.kit import TIME, ListedHints, ScriptedEngine, noise, silence, streamed


def test_a_question_is_heard_by_both_passes(whisper, clips):
    own, witnessed = streamed(whisper.first, clips.time)
    assert (own.text, own.primed, witnessed.primed) == (TIME, False, True)
    assert whisper.first.decode(clips.time, [own, witnessed])[0].text == TIME
    assert whisper.first.decode(clips.time)[0].text == TIME, "a primed transcript is not needed"


@pytest.mark.parametrize(("pace", "witnessed"), [(0.9, TIME), (2, "")])
def test_a_witness_that_falls_behind_the_speaker_is_left_out(pace, witnessed):
    witness = ScriptedEngine()
    witness.words_so_far = lambda: TIME
    stream = WhisperStream(
        lambda pcm, words: [Guess(words(), len(pcm))], witness, lambda: pace * len(witness.pcm) / 32000
    )
    for _ in range(20):
        stream.feed(silence(0.1))
    assert stream.guesses() == [Guess(witnessed, len(silence(2)))]
    assert (len(witness.pcm) < len(silence(1))) == (not witnessed)


@pytest.mark.parametrize("pcm", [silence(1), noise(1, 30), noise(3, 3000)], ids=["silence", "faint", "loud"])
def test_inventions_are_dropped(whisper, pcm):
    assert streamed(whisper.first, pcm) == []


@pytest.mark.parametrize(
    ("written", "witness", "echo"),
    [
        ("Define modest.", "if the", True),
        ("What's sixty two plus nine?", "", True),
        ("What's sixty two plus nine?", "what sixty two plus nine", False),
        ("What's sixty two plus nineteen?", "", False),
    ],
)
def test_the_prompt_read_back_is_no_question_unless_the_witness_heard_it(written, witness, echo):
    assert echoes(written, witness) is echo


def test_a_damaged_cache_is_built_again(whisper, warm_paths, models, clips, tmp_path):
    shutil.copytree(warm_paths.cache, tmp_path / "cache")
    for model in (tmp_path / "cache").rglob("primed.lm.bin"):
        model.write_bytes(b"")
    engine = Whisper(models / "whisper", tmp_path / "cache")
    engine.prime(ListedHints())
    assert streamed(engine, clips.time)[-1] == Guess(TIME, 0, primed=True)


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
        ("How old is John Kleese", "How old is John cleese"),
        ("Who is Erik Idol", "Who is Eric Idle"),
        ("What tie is it", "What time is it"),
    ],
)
def test_a_word_is_repaired_by_its_sound(warm_paths, misheard, meant):
    hints = ListedHints()
    sphinx = Sphinx(warm_paths.cache)
    with primed_files(hints, warm_paths.cache / "pocketsphinx") as folder:
        sphinx.load(folder)
        repairs = Repairs(folder, sphinx.language, hints.known_names)
    assert meant in map(" ".join, rivals_of([misheard], "", repairs))


def test_half_of_a_difference_can_be_taken_from_the_other_engine():
    mixed = splices(("from", "Lake", "us", "to", "Rome"), ("from", "Lagos", "two", "Rome"))
    assert ("from", "Lagos", "to", "Rome") in mixed
