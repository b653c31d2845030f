import numpy as np
import pytest

from cqd.audio.engines.mel import without_noise


@pytest.mark.parametrize("silent", [0, 60])
def test_steady_noise_is_turned_down_and_speech_is_kept(silent):
    bands = np.random.default_rng(0).gamma(4, 0.25, (80, 200)).astype(np.float32)
    bands[:, :silent] = 0
    bands[20:30, 100:150] += 100
    gain = without_noise(bands)[:, 70:] / bands[:, 70:]
    assert gain[50:].mean() < 0.25
    assert gain[21:29, 32:78].min() > 0.97


def test_digital_silence_stays_silent():
    assert not without_noise(np.zeros((80, 10), np.float32)).any()
