import numpy as np
import pytest
import soundfile

from cqd.audio.pcm import read_frames
from cqd.errors import InputError
from cqd.hearing.transcribe import Transcriber
from hearing.kit import TIME, ListedHints, first_text, noise, settings_with, silence, synthetic, texts, write


@pytest.fixture(scope="module")
def transcriber(warm_paths):
    return Transcriber(settings_with(longest=4), warm_paths, ListedHints())


@pytest.mark.parametrize(
    ("name", "rate", "channels"), [("a.wav", 48000, 2), ("a.flac", 44100, 1), ("a.ogg", 22050, 2)]
)
def test_any_rate_gives_the_same_transcript(transcriber, clips, tmp_path, name, rate, channels):
    assert first_text(transcriber.open(write(tmp_path / name, clips.time, rate, channels))) == TIME


@pytest.mark.parametrize("pcm", [b"", silence(2), noise(2, 2000)], ids=["empty", "silence", "noise"])
def test_no_speech_gives_no_reading(transcriber, tmp_path, pcm):
    assert texts(transcriber.open(write(tmp_path / "a.wav", pcm))) == []


def test_samples_that_are_not_numbers_are_no_speech(transcriber, tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, np.inf] * 8000), 48000, "FLOAT")
    assert texts(transcriber.open(tmp_path / "a.wav")) == []


def test_limits_and_missing_files_are_named(transcriber, tmp_path):
    with pytest.raises(InputError, match="limit of 120 s"):
        transcriber.open(write(tmp_path / "a.flac", silence(125)))
    with pytest.raises(InputError, match=r"listen\.longest"):
        transcriber.open(write(tmp_path / "a.wav", synthetic("on and on and on it goes " * 4)))
    with pytest.raises(InputError, match="No such file"):
        transcriber.open(tmp_path / "absent.wav")


def test_faint_speech_keeps_its_first_word(transcriber, clips, tmp_path):
    faint = (np.frombuffer(clips.time, np.int16) // 40).tobytes()
    assert first_text(transcriber.open(write(tmp_path / "a.wav", faint))) == TIME


def test_an_mp3_is_read_whole_and_quietly(clips, tmp_path, capfd):
    path = write(tmp_path / "a.mp3", clips.time)
    read = np.frombuffer(b"".join(read_frames(path)), np.int16) / 32768
    whole, _ = soundfile.read(path)
    assert read[: len(whole)] == pytest.approx(whole, abs=1e-3)
    assert capfd.readouterr().err == ""
