"""From a human voice to the speaker and the faceplate, with real parts all the way."""

import numpy as np
import pytest
import soundfile
import soxr

from support.process import Running, cqd, json_lines
from support.pulse import PulseAudio

NOW = ("--now", "2026-03-14T15:09:00")
TURN = ["wake", "heard", "answer", "speaking", "idle"]

pytestmark = pytest.mark.usefixtures("warm")


@pytest.fixture
def clips(shared):
    return shared / "data/speech"


def wake_and_ask(clips, path, rate, channels, pause):
    wake, _ = soundfile.read(clips / "wake/voice2json.flac")
    question, _ = soundfile.read(clips / "question/voice2json-what-time-is-it.flac")
    sound = np.concatenate([np.zeros(16000), wake, np.zeros(int(pause * 16000)), question, np.zeros(16000)])
    soundfile.write(path, np.tile(soxr.resample(sound, 16000, rate)[:, None], channels), rate)
    return path


def loud_seconds(path):
    sound, rate = soundfile.read(path)
    return np.count_nonzero(np.abs(sound) > 0.02) / rate


def test_through_a_sound_server(clips, emulator, tmp_path):
    question = wake_and_ask(clips, tmp_path / "question.wav", 16000, 1, pause=0.3)
    with PulseAudio() as pulse, Running("--port", emulator.port, *NOW, env=pulse.environment()) as daemon:
        daemon.until("ready")
        with pulse.record(tmp_path / "reply.wav"):
            pulse.play(question)
            events = daemon.until("idle")
        assert [event["event"] for event in events] == TURN
        assert "3:09 PM" in events[2]["answer"]
    shown = [line for line in emulator.lines if line.startswith("mouth.")]
    assert shown.index("mouth.listen") < shown.index(f"mouth.text={events[2]['mouth']}")
    assert "3:09" in events[2]["mouth"]
    assert loud_seconds(tmp_path / "reply.wav") > 0.3, "more than the chime"


@pytest.mark.parametrize(("rate", "channels", "downloaded"), [(16000, 1, False), (48000, 2, True)])
def test_from_a_file_with_no_sound_server(
    clips, models, private_folders, tmp_path, rate, channels, downloaded
):
    if downloaded:
        (private_folders / "data/cqd").mkdir(parents=True)
        (private_folders / "data/cqd/models").symlink_to(models)
    question = wake_and_ask(clips, tmp_path / "question.wav", rate, channels, pause=0)
    done = cqd("--simulate", "--json", *NOW, "--audio", question, "--audio-out", tmp_path / "reply.wav")
    events = json_lines(done)
    assert [event["event"] for event in events] == ["ready", *TURN]
    assert "3:09" in events[3]["mouth"]
    assert ("whisper" if downloaded else "pocketsphinx") in done.stderr.lower()
    assert loud_seconds(tmp_path / "reply.wav") > 0.3


def test_ask_transcribes_each_file(clips, tmp_path):
    soundfile.write(tmp_path / "silence.wav", np.zeros(16000), 16000)
    files = [clips / "question/voice2json-what-time-is-it.flac", tmp_path / "silence.wav"]
    spoken, silent = json_lines(cqd("ask", "--json", *NOW, "--audio", *files))
    assert (spoken["skill"], silent["question"], silent["answer"]) == ("clock", "", None)
