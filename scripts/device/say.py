"""Write one sentence in cqd's Piper voice to a WAV file: say.py TEXT FILE."""

import sys

import numpy as np
import soundfile

from cqd.paths import Paths
from cqd.speaking.piper import Piper


def main(text: str, file: str) -> None:
    sounds = list(Piper(Paths.find().models / "piper").speak(text))
    samples, rate = np.concatenate([sound.samples for sound in sounds]), sounds[0].rate
    if len(samples) < rate / 2 or not samples.any():
        sys.exit("Piper made no speech")
    soundfile.write(file, samples, rate)


if __name__ == "__main__":
    main(*sys.argv[1:])
