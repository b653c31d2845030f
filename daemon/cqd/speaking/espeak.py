"""The espeak-ng program as a voice: robotic, but instant on any machine."""

import io
import shutil
import subprocess
import wave
from collections.abc import Iterator

from cqd.speaking.sound import Sound, VoiceError, from_pcm
from cqd.speaking.visemes import with_estimated_shapes

INSTALL_ESPEAK = "run `sudo apt install espeak-ng` (macOS: `brew install espeak-ng`)"
_TIMEOUT = 15.0


class Espeak:
    name = "espeak-ng"

    def __init__(self, program: str, speed: float = 1.0) -> None:
        self._program = program
        self._speed = speed

    @classmethod
    def find(cls, speed: float = 1.0) -> "Espeak | None":
        program = shutil.which("espeak-ng")
        return cls(program, speed) if program else None

    def speak(self, text: str, pace: float = 1.0) -> Iterator[Sound]:
        words_a_minute = str(round(165 * self._speed * pace))
        command = [self._program, "-v", "en-us", "-s", words_a_minute, "-b", "1", "--stdin", "--stdout"]
        try:
            # On standard input, no text can be taken for an option.
            done = subprocess.run(
                command, input=text.encode(), capture_output=True, timeout=_TIMEOUT, check=True
            )
            with wave.open(io.BytesIO(done.stdout)) as file:
                sound = from_pcm(file.readframes(len(done.stdout)), file.getframerate())
        except (OSError, subprocess.SubprocessError, wave.Error, EOFError) as error:
            raise VoiceError(f"espeak-ng failed: {str(error) or 'it wrote no sound'}") from error
        yield with_estimated_shapes(sound.trimmed(), text)
