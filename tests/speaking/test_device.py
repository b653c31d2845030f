"""Speaking through PortAudio into a real PulseAudio, from a process of its own."""

import contextlib
import subprocess
import sys
import time

import numpy as np
import soundfile

from cqd.speaking.espeak import Espeak
from cqd.speaking.player import RETRY
from cqd.speaking.voices import Voices
from support.pulse import PulseAudio

TEXT = "One, two, three."
SPEAKER = """
import queue, sys
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.sections import SpeakSettings
from cqd.speaking.player import SpeechEnded, SpeechStarted
from cqd.speaking.speaker import open_speaker

events = queue.SimpleQueue()
speaker = open_speaker(Settings(speak=SpeakSettings(device="pulse")), Paths.find(), events.put, None)
print(speaker.available, flush=True)
for line in sys.stdin:
    speaker.say(0, line)
    while not isinstance(event := events.get(), SpeechEnded):
        if isinstance(event, SpeechStarted):
            print("started", flush=True)
    print(speaker.available, flush=True)
"""


@contextlib.contextmanager
def speaking(pulse):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", SPEAKER], env=pulse.environment(), **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def begin(process, text):
    process.stdin.write(f"{text}\n")
    assert process.stdout.readline() == "started\n"


def available(process):
    return {"True\n": True, "False\n": False}[process.stdout.readline()]


def assert_heard_whole(pulse, process, path):
    with pulse.record(path):
        begin(process, TEXT)
        assert available(process)
        time.sleep(0.4)
    samples, rate = soundfile.read(path)
    expected = sum(np.sum(sound.samples**2) / sound.rate for sound in Voices([Espeak.find()]).speak(TEXT))
    assert 0.8 < np.sum(samples**2) / rate / expected < 1.1


def test_a_speaker_that_is_absent_appears_vanishes_and_returns(tmp_path):
    with PulseAudio() as pulse:
        pulse.stop()
        with speaking(pulse) as process:
            assert not available(process)
            begin(process, TEXT)
            assert not available(process)

            pulse.start()
            time.sleep(RETRY)
            assert_heard_whole(pulse, process, tmp_path / "appeared.wav")

            begin(process, "This is cut off long before its end. " * 100)
            pulse.stop()
            assert not available(process)

            pulse.start()
            assert_heard_whole(pulse, process, tmp_path / "returned.wav")
