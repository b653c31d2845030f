"""The emulator against recordings of the firmware, and against its documented behaviour."""

import json
import math
import statistics
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd_enclosure import font
from cqd_enclosure.emulator.board import Board
from cqd_enclosure.protocol import BANNER, BYTE_TIME

TRACES = json.loads(Path(__file__).with_name("mark1-traces.json").read_text())["cases"]
QUESTION = [
    *("mouth.listen", "mouth.think", "mouth.text=TWENTY CHARACTERS OK", "eyes.color=16744448"),
    *(f"mouth.viseme={n % 7}" for n in range(40)),
    "mouth.reset",
]
PIXEL_LINES = [f"eyes.set={n},16744448" for n in range(24)]


class Client:
    """Plays the steps that the traces are written in."""

    def __init__(self, start="idle"):
        self.board = Board()
        self.output = b""
        self.wait_ms(200)
        if start == "idle":
            self.send("eyes.reset")
            self.wait_ms(1000)
            self.output = b""

    @property
    def emitted(self):
        return self.output.decode("latin-1").split("\r\n")[:-1]

    @property
    def state(self):
        return self.board.snapshot()

    @property
    def lit(self):
        return [index for index, pixel in enumerate(self.state.eyes) if any(pixel)]

    def wait_ms(self, ms):
        self.board.advance(self.board.now + ms / 1000)
        self.output += self.board.read()

    def raw(self, text):
        self.board.write(text.encode("latin-1"))

    def echo_ms(self, line):
        began, seen = self.board.now, len(self.output)
        self.raw(line + "\n")
        while f"Command: {line}\r\n".encode("latin-1") not in self.output[seen:]:
            assert self.board.due < math.inf, f"no echo of {line!r}"
            self.board.advance(self.board.due)
            self.output += self.board.read()
        return (self.board.now - began) * 1000

    def send(self, *lines):
        for line in lines:
            self.echo_ms(line)
            self.wait_ms(100)

    def press_ms(self, ms):
        self.board.press(ms)
        self.wait_ms(ms + 150)

    def turn(self, steps):
        self.board.turn(steps)
        self.wait_ms(150 * abs(steps))


@pytest.fixture
def client():
    return Client()


@pytest.mark.parametrize("trace", TRACES, ids=lambda trace: trace["name"])
def test_trace(trace):
    client = Client(trace["start"])
    for step in trace["steps"]:
        ((name, value),) = step.items()
        getattr(client, name)(value)
    state = client.state.to_json()
    del state["unsafe_lines"], state["lost_bytes"]
    assert state | {"emitted": client.emitted} == trace["expect"]


@pytest.mark.parametrize("lines", [QUESTION, PIXEL_LINES], ids=["question", "pixels"])
@pytest.mark.parametrize("eyes", ["eyes.reset", "eyes.look=u"])
@pytest.mark.parametrize("phase_ms", [0, 15, 30])
def test_an_unpaced_burst_loses_40_to_70_percent(client, lines, eyes, phase_ms):
    client.send(eyes)
    client.wait_ms(600 + phase_ms)
    client.raw("".join(line + "\n" for line in lines))
    client.wait_ms(4000)
    intact = sum(echo.removeprefix("Command: ") in lines for echo in client.emitted)
    assert 0.40 <= 1 - intact / len(lines) <= 0.70
    assert client.state.lost_bytes > 60


@pytest.mark.parametrize("lines", [QUESTION, PIXEL_LINES], ids=["question", "pixels"])
@pytest.mark.parametrize(("gap_ms", "survives"), [(20, False), (30, True), (50, True)])
def test_a_fixed_pace_works_from_30_ms(client, lines, gap_ms, survives):
    for line in lines:
        client.raw(line + "\n")
        client.wait_ms(gap_ms)
    client.wait_ms(3000)
    assert (client.emitted == [f"Command: {line}" for line in lines]) == survives


def test_echo_times_match_the_board(client):
    visemes = [client.echo_ms(f"mouth.viseme={n % 7}") for n in range(40)]
    pixels = [client.echo_ms(line) for line in PIXEL_LINES]
    assert statistics.median(visemes) == pytest.approx(52, abs=2)
    assert statistics.median(pixels) == pytest.approx(54, abs=2)
    assert client.echo_ms("mouth.viseme=0") == pytest.approx(40 * BYTE_TIME * 1000)


def test_a_restart_takes_2130_ms_and_loses_what_is_sent_meanwhile(client):
    client.send("eyes.off")
    client.output = b""
    client.raw("system.reset\neyes.color=255\n")
    client.wait_ms(13 * 1.04 + 2120)
    assert client.emitted == ["Command: system.reset"]
    client.wait_ms(1500)
    assert client.emitted == ["Command: system.reset", BANNER]


@pytest.mark.parametrize(("length", "unsafe"), [(39, 0), (40, 1)])
def test_long_lines_are_reported(client, length, unsafe):
    client.send("mouth.text=".ljust(length, "I"))
    assert client.state.unsafe_lines == unsafe


@pytest.mark.parametrize(
    ("lines", "lit"),
    [
        (["eyes.look=d"], [4, 5, 6, 7, 16, 17, 18, 19]),
        (["eyes.look=l"], [1, 2, 3, 13, 14, 15]),
        (["eyes.look=c"], [8, 9, 10, 14, 15, 16]),
        (["eyes.look=u", "eyes.look=r"], [8, 9, 10, 20, 21, 22]),
        (["eyes.look=u", "eyes.unlook=u"], range(24)),
        (["eyes.look=u", "eyes.narrow"], [2, 3, 8, 9, 14, 15, 20, 21]),
        (["eyes.narrow=r", "eyes.widen"], range(24)),
        (["eyes.narrow=b", "eyes.blink=l"], range(24)),
        (["eyes.off", "eyes.color=255"], range(24)),
        (["eyes.off", "eyes.set=5,255"], [5]),
        (["eyes.off", "eyes.fill=23"], range(24)),
        (["eyes.off", "eyes.volume=1"], [0, 1, 12, 13]),
        (["eyes.level=256"], []),
        (["eyes.color=0xFF0000"], []),
        (["eyes.spin=0"], []),
        (["mouth.talk", "eyes.spin"], range(24)),
    ],
)
def test_where_the_eyes_end(client, lines, lit):
    for line in lines:
        client.send(line)
        client.wait_ms(3500)
    assert client.lit == list(lit)
    assert client.state.eyes_animation == "none"


def test_a_timed_spin_ignores_the_mouth(client):
    client.send("mouth.talk", "eyes.spin=3000")
    client.wait_ms(1500)
    assert (client.state.eyes_animation, len(client.lit)) == ("spin", 2)


def test_glyph_widths():
    widths = {1: " !'.:", 2: "(),;<>[]", 3: 'BDEFIJLPRTXY0135"*-=^_', 4: "ACGHKOSUZ246789$&/?\\"}
    widths |= {5: "MNQVW#%+@", -1: "`{|}~\x7f\r\t\xe9"}
    for width, characters in widths.items():
        assert {font.text_width(character) for character in characters} == {width}


def test_short_text_is_blank_for_a_step_and_then_centred(client):
    client.send("mouth.text=I\0X")
    assert "#" not in "".join(client.state.bitmap)
    client.wait_ms(200)
    assert client.state.bitmap[2] == client.state.bitmap[6] == "." * 14 + "###" + "." * 15
    assert not client.state.moving


def test_long_text_scrolls_a_pixel_every_176_ms_without_end(client):
    client.send("mouth.text=IIIIIIII.")
    client.wait_ms(10 * 176)
    first = client.state.bitmap
    assert first[2].index("#") == 22
    client.wait_ms((33 + 32) * 176)
    assert client.state.bitmap == first


def test_viseme_sizes(client):
    for shape, size in enumerate([(16, 6), (6, 5), (8, 5), (12, 4), (22, 1), (10, 3), (6, 3), (6, 3)]):
        client.send(f"mouth.viseme={shape}")
        rows = [row for row in client.state.bitmap if "#" in row]
        assert (max(len(row.strip(".")) for row in rows), len(rows)) == size


@pytest.mark.parametrize("line", ["mouth.listen", "mouth.think", "mouth.text=HELLO WORLD"])
def test_looping_modes_move_without_waking_the_board(client, line):
    client.send(line)
    before = client.state
    client.wait_ms(300)
    assert before.moving
    assert client.state.bitmap != before.bitmap
    assert client.board.due == math.inf


@pytest.mark.parametrize("icon", ["CIPPP", "$PPPP", "y=1,x=1,BIPP", ""])
def test_bad_icons_are_ignored(client, icon):
    client.send(f"mouth.icon={icon}")
    assert client.state.mouth_mode == "none"


def test_icons_are_clipped_at_the_right_and_the_bottom(client):
    client.send("mouth.icon=x=31,y=6,CIPPPP")
    assert [row.count("#") for row in client.state.bitmap] == [0] * 6 + [1, 1]


@pytest.mark.parametrize(("gap_ms", "lines"), [(80, 1), (150, 2)])
def test_close_presses_merge(client, gap_ms, lines):
    for _ in range(2):
        client.board.press(120)
        client.wait_ms(120 + gap_ms)
    client.wait_ms(200)
    assert client.emitted == ["mycroft.stop"] * lines


@pytest.mark.parametrize(("line", "seen"), [("mouth.viseme=1", True), ("eyes.color=255", False)])
def test_a_press_is_lost_behind_slow_commands(client, line, seen):
    client.echo_ms(line)
    client.board.press(120)
    for _ in range(20):
        client.echo_ms(line)
    client.wait_ms(300)
    assert ("mycroft.stop" in client.emitted) == seen


@pytest.mark.parametrize(("step_ms", "lines"), [(50, [10]), (20, [5, 6])])
def test_fast_wheel_steps_merge(client, step_ms, lines):
    client.board.turn(10, step_ms)
    client.wait_ms(1000)
    assert len(client.emitted) in lines


def test_the_menu_is_drawn_and_leaves_a_blank_icon_that_blocks_visemes(client):
    client.send("mouth.icon=BIPP")
    client.press_ms(2300)
    illum = client.state.bitmap
    client.turn(-1)
    assert "#" in "".join(illum)
    assert client.state.bitmap != illum
    client.wait_ms(5000)
    client.send("mouth.viseme=0")
    assert (client.state.mouth_mode, client.state.bitmap) == ("icon", ("." * 32,) * 8)
    client.press_ms(2300)
    client.press_ms(120)
    assert client.emitted[-1] == "unit.setwifi"


def test_presses_do_not_keep_the_menu_open(client):
    client.press_ms(2300)
    client.wait_ms(4000)
    client.press_ms(120)
    assert client.state.menu_open
    client.wait_ms(700)
    assert not client.state.menu_open


def test_the_self_test_reads_nothing_until_it_ends(client):
    client.send("test.begin")
    client.raw("system.mute\n")
    colours = []
    for _ in range(4):
        client.press_ms(120)
        colours.append(client.state.eyes[0])
    assert colours == [(30, 0, 0), (0, 30, 0), (0, 0, 30), (30, 30, 30)]
    client.wait_ms(13000)
    assert client.emitted[1:] == ["system.test.begin", "mic.test"]
    client.wait_ms(500)
    assert client.emitted[3:] == ["system.test.end", "Command: system.mute"]


NAMES = ["color", "level", "fill", "volume", "spin", "set", "look", "unlook", "blink", "narrow", "widen"]
COMMANDS = [f"eyes.{name}=" for name in NAMES] + ["", "mouth.icon=", "mouth.icon=x=", "mouth.text="]
COMMANDS += ["mouth.viseme=", "weather.display=", "system.blink=-"]
ARGUMENTS = st.binary(max_size=80) | st.text("0123456789,-$APIulb", max_size=30).map(str.encode)


@given(st.lists(st.tuples(st.sampled_from(COMMANDS), ARGUMENTS), max_size=12))
def test_any_bytes_leave_a_board_that_answers(lines):
    client = Client()
    for command, argument in lines:
        client.board.write(command.encode() + argument + b"\n")
        client.wait_ms(300)
        assert [len(row) for row in client.state.bitmap] == [32] * 8
    client.wait_ms(3000)
    client.send("system.version")
    assert client.emitted[-1] == "Mycroft Mark 1 v1.4.2"
