import pytest

from audio.kit import TIME, ListedHints, noise, silence, streamed
from cqd.audio.engines.base import BatchStream, Guess
from cqd.audio.engines.repair import Repairs
from cqd.audio.engines.sphinx_files import primed_files
from cqd.audio.engines.tokens import Tokens


def test_a_question_is_heard_by_both_passes(whisper, clips):
    assert streamed(whisper.first, clips.time)[0].text == TIME
    assert whisper.first.decode(clips.time)[0].text == TIME


@pytest.mark.parametrize("pcm", [silence(1), noise(1, 30), noise(3, 3000)], ids=["silence", "faint", "loud"])
def test_inventions_are_dropped(whisper, pcm):
    assert streamed(whisper.first, pcm) == []


def test_the_decode_at_the_pause_is_the_final_one_unless_speech_follows():
    decoded = []
    stream = BatchStream(lambda pcm: decoded.append(pcm) or [Guess(pcm.decode(), 1)])
    stream.feed(b"one")
    assert stream.partial() == "one"
    stream.feed(b" two")
    assert stream.partial() == stream.finish()[0].text == "one two"
    assert decoded == [b"one", b"one two"]


def test_tokens_are_those_of_the_models_own_tokenizer(models):
    reference = pytest.importorskip("tokenizers").Tokenizer.from_file(str(models / "whisper/tokenizer.json"))
    tokens, text = Tokens(models / "whisper"), " What's Ouagadougou's twenty-second café? Define syzygy."
    assert tokens.of(text) == reference.encode(text, add_special_tokens=False).tokens
    assert tokens.text(tokens.of(text)) == text


@pytest.mark.parametrize(
    ("misheard", "meant"),
    [("How old is John Kleese", "How old is John cleese"), ("Who is Erik Idol", "Who is Eric Idle")],
)
def test_a_name_is_repaired_by_its_sound(warm_paths, misheard, meant):
    hints = ListedHints()
    with primed_files(hints, warm_paths.cache / "pocketsphinx") as folder:
        assert meant.split() in Repairs(folder, hints.known_names).by_sound(misheard.split(), 4)
