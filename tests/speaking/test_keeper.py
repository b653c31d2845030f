import time

import pytest

from cqd.speaking.keeper import STRIKES, Keeper
from cqd.speaking.sound import silence
from cqd.speaking.voices import Voices


class Machine:
    """A voice with its own clock: each second of speech takes `pace` seconds."""

    def __init__(self, name, pace):
        self.name, self.pace, self.now, self.asked = name, pace, 0.0, []

    def speak(self, text, pace=1.0):
        self.asked.append(text)
        self.now += 2 * self.pace
        yield silence(2, 100)


@pytest.fixture
def start():
    made = []

    def start(pace, fallback="espeak-ng", rest=1000):
        piper, espeak = Machine("Piper", pace), Machine("espeak-ng", 0)
        keeper = Keeper(lambda: piper, fallback, lambda: piper.now, rest)
        voices = Voices([keeper, espeak])
        made.append(voices)
        voices.start()
        keeper.ready()
        return piper, espeak, voices

    yield start
    for voices in made:
        voices.close(10)


def wait_until(condition):
    while not condition():
        time.sleep(0.005)


def test_a_slow_machine_gets_espeak_and_one_line_in_the_log(start, caplog):
    piper, espeak, voices = start(1.2, rest=0.001)
    wait_until(lambda: len(piper.asked) > 2 * STRIKES)
    list(voices.speak("Hello."))
    assert espeak.asked == ["Hello."]
    assert caplog.text.count("too slow for Piper") == 1
    assert voices.health().ok and "too slow" in voices.health().detail


def test_a_busy_moment_costs_nothing(start):
    piper, espeak, voices = start(0.2)
    for pace in [3] * (STRIKES - 1) + [0.2] + [3] * (STRIKES - 1) + [0.2]:
        piper.pace = pace
        list(voices.speak("Hello."))
    assert not espeak.asked


def test_time_spent_playing_is_not_counted(start):
    piper, espeak, voices = start(0.2)
    for _ in voices.speak("One. Two. Three. Four. Five."):
        piper.now += 10
    assert not espeak.asked


def test_piper_goes_under_lasting_load_and_comes_back(start):
    piper, espeak, voices = start(0.2, rest=0.01)
    piper.pace = 3
    list(voices.speak("One. Two. Three. Four."))
    assert espeak.asked == ["Four."]
    piper.pace = 0.2
    wait_until(lambda: voices.health().detail == "speaking with Piper")
    list(voices.speak("Back."))
    assert piper.asked[-1] == "Back."


def test_with_nothing_to_change_to_piper_stays(start):
    _, espeak, voices = start(5, fallback="")
    list(voices.speak("One. Two. Three. Four. Five."))
    assert not espeak.asked
