"""The real Piper voice."""

import json
import queue
import time

import numpy as np
import pytest
import soundfile
import soxr

from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.sections import ModelSettings, SpeakSettings
from cqd.speaking.onnx_graph import OnnxGraph
from cqd.speaking.piper import Piper
from cqd.speaking.player import SpeechEnded
from cqd.speaking.sound import to_pcm
from cqd.speaking.speaker import open_speaker
from cqd.speaking.voices import choose_voices

TEXT = "Maybe, five people came home before the storm."


@pytest.fixture(scope="module")
def steady(models, tmp_path_factory):
    """The voice with its randomness turned off, and its file."""
    folder = tmp_path_factory.mktemp("voice")
    (model,) = (models / "piper").glob("*.onnx")
    config = json.loads(model.with_suffix(".onnx.json").read_text())
    config["inference"] |= {"noise_scale": 0, "noise_w": 0}
    (folder / "steady.onnx").symlink_to(model)
    (folder / "steady.onnx.json").write_text(json.dumps(config))
    return Piper(folder), folder / "steady.onnx"


def test_windows_give_the_samples_of_the_uncut_model(steady):
    from piper import PiperVoice

    voice, path = steady
    stock = PiperVoice.load(path)
    whole = stock.phoneme_ids_to_audio(stock.phonemes_to_ids(stock.phonemize(TEXT)[0])) * 1.25
    sounds = list(voice.speak(TEXT))
    ours = np.concatenate([sound.samples for sound in sounds])
    assert len(sounds) >= 3 and sounds[0].seconds < 0.4
    cut = np.argmax(abs(whole) > 0.008) - np.argmax(abs(ours) > 0.008)
    assert abs(whole[cut : cut + len(ours)] - ours).max() < 1e-3
    assert abs(whole[cut + len(ours) :]).max(initial=0) < 0.01


def test_the_mouth_is_open_when_the_sound_is_loud(steady):
    samples, starts = [], []
    for sound in steady[0].speak("Papa, papa, pop a pack back."):
        starts += [(len(samples) + int(at * sound.rate), shape) for at, shape in sound.shapes]
        samples += sound.samples.tolist()
    shown = np.zeros(len(samples))
    for start, shape in starts:
        shown[start:] = shape
    level = np.abs(samples)
    assert level[shown == 0].mean() > 2 * level[shown == 4].mean()


def test_a_recogniser_understands_the_reply(steady, tmp_path):
    from pocketsphinx import Decoder

    settings = Settings(speak=SpeakSettings(engine="piper"), models=ModelSettings(piper=steady[1].parent))
    events, wav = queue.SimpleQueue(), tmp_path / "out.wav"
    speaker = open_speaker(settings, Paths.find(), events.put, wav)
    speaker.say(1, "She is 86 years old.")
    while events.get(timeout=120) != SpeechEnded(1):
        pass
    assert speaker.health().ok and "Piper (steady)" in speaker.health().detail
    speaker.close(10)
    samples, rate = soundfile.read(wav, dtype="float32")
    decoder = Decoder(loglevel="FATAL")
    decoder.start_utt()
    decoder.process_raw(to_pcm(np.pad(soxr.resample(samples, rate, 16000), 4000)), full_utt=True)
    decoder.end_utt()
    assert "eighty six years" in decoder.hyp().hypstr


@pytest.mark.parametrize("content", [b"", b"<html>not found</html>", b"\x3a\x02\x0a\x00", b"\x3a\xff"])
def test_a_damaged_voice_gives_way_to_espeak(steady, tmp_path, content):
    (tmp_path / "bad.onnx").write_bytes(content)
    (tmp_path / "bad.onnx.json").write_bytes(steady[1].with_suffix(".onnx.json").read_bytes())
    voices = choose_voices(Settings(models=ModelSettings(piper=tmp_path)), Paths.find())
    voices.start()
    assert sum(sound.seconds for sound in voices.speak("Hello.")) > 0.2
    while voices.health().ok:
        time.sleep(0.01)
    assert "bad.onnx" in voices.health().detail and voices.health().detail.endswith("with espeak-ng")


def test_a_model_cut_short_is_refused(steady, tmp_path):
    with steady[1].open("rb") as file:
        (tmp_path / "half.onnx").write_bytes(file.read(2_000_000))
    with pytest.raises(ValueError, match="cut short"):
        OnnxGraph(tmp_path / "half.onnx")
