"""Make docs/running/simulator.png from a real run of `cqd --simulate`. Needs tmux and DejaVu Sans Mono.

The run uses default settings and empty folders, apart from your cache and models. A made-up sound
file stands in for the microphone, and speech goes to a file.
"""

import argparse
import array
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.text import Text

from cqd.paths import Paths

TIMER = "set a pasta timer for nine minutes"
QUESTIONS = ("what is the capital of Peru", "how many miles is 42 km", "how old is John Cleese")
NOW = "2026-03-14T15:09:00"
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 11, 22, 18, 10
INK, PAPER = (223, 227, 236), (12, 13, 17)
# A font leaves seams between these, so they are drawn as the top and bottom of a rectangle.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def write_hiss(path: Path, seconds: int = 300) -> None:
    rng = random.Random(0)
    second = array.array("h", (rng.randint(-500, 500) for _ in range(16_000))).tobytes()
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(second * seconds)


def capture(home: Path, columns: int, rows: int) -> str:
    """The screen, with its colours, while the last answer is being spoken."""
    folders = {f"XDG_{name}_HOME": str(home) for name in ("CONFIG", "DATA", "STATE")}
    environment = os.environ | folders | {"XDG_RUNTIME_DIR": str(home), "COLORTERM": "truecolor"}
    environment.pop("NO_COLOR", None)
    (home / "cqd").mkdir()
    (home / "cqd/models").symlink_to(Paths.find().models)
    write_hiss(home / "in.wav")

    def tmux(*words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(home / "tmux"), *words]
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout

    def wait_until(wanted: Callable[[str], bool]) -> None:
        give_up = time.monotonic() + 280
        while not wanted(screen := tmux("capture-pane", "-p")):
            if time.monotonic() > give_up:
                sys.exit(f"the simulator stayed at:\n{screen}")
            time.sleep(0.1)

    sounds = ["--audio", str(home / "in.wav"), "--audio-out", str(home / "out.wav")]
    cqd = shlex.join([sys.executable, "-m", "cqd", "--simulate", "--now", NOW, *sounds])
    tmux("new-session", "-d", "-x", str(columns), "-y", str(rows), cqd)
    try:
        # The questions come twice, as skills load their tables when they are first asked.
        for question in (*QUESTIONS, TIMER, *QUESTIONS):
            wait_until(lambda screen: "ready        microphone" in screen)
            tmux("send-keys", question, "Enter")
            wait_until(lambda screen: "speaking     microphone" in screen)
        time.sleep(1.2)  # the blink
        return tmux("capture-pane", "-p", "-e", "-N")
    finally:
        tmux("kill-server")


def paint(screen: str, columns: int, rows: int) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{kind}.ttf", FONT_SIZE) for kind in ("", "-Bold")]
    image = Image.new("RGB", (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN), PAPER)
    pen, console = ImageDraw.Draw(image), Console()
    for row, line in enumerate(Text.from_ansi(screen).split("\n")):
        for column, character in enumerate(line.plain):
            style = line.get_style_at_offset(console, column)
            ink = style.color.get_truecolor() if style.color else INK
            paper = style.bgcolor.get_truecolor() if style.bgcolor else PAPER
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), tuple(paper))
            if character in BLOCKS:
                top, bottom = (y + share * CELL_HEIGHT for share in BLOCKS[character])
                pen.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), tuple(ink))
            else:
                pen.text((x, y), character, tuple(ink), fonts[bool(style.bold)])
    return image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "picture", nargs="?", type=Path, default=Path(__file__).parents[2] / "docs/running/simulator.png"
    )
    parser.add_argument("--size", nargs=2, type=int, default=(80, 24), metavar=("COLUMNS", "ROWS"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="cqd-", ignore_cleanup_errors=True) as home:
        screen = capture(Path(home), *args.size)
    paint(screen, *args.size).save(args.picture, optimize=True)


if __name__ == "__main__":
    main()
