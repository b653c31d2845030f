"""The skills' API, colour names and the GPIO controls."""

import subprocess
import sys
import threading

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from PIL import Image

from cqd_enclosure import Enclosure, Mood, MouthText, wishes
from cqd_enclosure.colours import parse_colour
from cqd_enclosure.gpio import Controls, reset_board


@pytest.fixture
def wished():
    return []


@pytest.fixture
def api(wished):
    return Enclosure(wished.append)


def test_importing_the_api_loads_no_device_library():
    heavy = {"serial", "PIL", "gpiozero", "anyascii", "cqd"}
    code = f"import sys, cqd_enclosure.testing; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_mouth_text_keeps_the_skills_text(api, wished):
    api.mouth_text("Zoë")
    api.mouth_text(86)
    assert wished == [MouthText("Zoë"), MouthText("86")]


@pytest.mark.parametrize(
    ("name", "value"),
    [("eyes_setpixel", 24), ("eyes_setpixel", -1), ("eyes_fill", 101), ("eyes_volume", 12)],
)
def test_out_of_range_raises(api, wished, name, value):
    with pytest.raises(ValueError, match="must be from 0 to"):
        getattr(api, name)(value)
    assert wished == []


def test_other_numbers_are_clamped(api, wished):
    api.eyes_color(300, -5, 7.9)
    api.eyes_brightness(float("inf"))
    api.eyes_timed_spin(10**9)
    assert wished == [wishes.EyesColour((255, 0, 7)), wishes.EyesLevel(30), wishes.EyesTimedSpin(32.767)]


def test_senseless_decoration_is_logged_and_skipped(api, wished, caplog, tmp_path):
    (tmp_path / "text.png").write_text("no image")
    api.mouth_display("IIAB")
    api.mouth_display_png(tmp_path / "text.png")
    api.mouth_display_png(tmp_path / "absent.png")
    api.eyes_look("\nsystem.reset")
    api.weather_display(8, 20)
    assert (wished, len(caplog.records)) == ([], 5)


@pytest.mark.parametrize(("invert", "top_row"), [(False, "..#" + "." * 29), (True, ".#." + "#" * 29)])
def test_a_png_is_cropped_and_lit_where_dark(rig, tmp_path, invert, top_row):
    image = Image.new("RGBA", (50, 20), (0, 0, 0, 0))
    image.putpixel((1, 0), (0, 0, 0, 255))
    image.save(tmp_path / "dot.png")
    rig.enclosure.mouth_display_png(str(tmp_path / "dot.png"), invert=invert, x=1)
    assert rig.run(1).bitmap[0] == top_row


@pytest.mark.parametrize(
    ("text", "colour"),
    [
        ("green", (0, 255, 0)),
        (" Light  Blue ", (100, 180, 255)),
        ("sky-blue", (135, 206, 235)),
        ("light red", (255, 102, 102)),
        ("bright red", (255, 0, 0)),
        ("#FF8000", (255, 128, 0)),
        ("#f80", (255, 136, 0)),
        *((text, None) for text in ("", "light", "#12345", "rgb(1,2,3)", "sausage")),
    ],
)
def test_colours(text, colour):
    assert parse_colour(text) == colour


def test_button_switch_and_led():
    pressed, mutes = threading.Event(), []
    controls = Controls(5, 6, 16, pressed.set, mutes.append, mock=True)
    pin = controls.pins.pin
    pin(5).drive_low()
    pin(6).drive_low()
    pin(6).drive_high()
    assert (pressed.is_set(), mutes, controls.problem) == (True, [True, False], None)
    controls.set_mood(Mood.THINKING)
    controls.set_mood(Mood.LISTENING)
    led = pin(16)
    assert led.state
    controls.close()
    assert not led.state


def test_one_bad_pin_costs_only_its_own_part():
    controls = Controls(99, None, 16, print, print, mock=True)
    controls.set_mood(Mood.SPEAKING)
    assert "button on GPIO 99" in controls.problem
    assert controls.pins.pin(16).state
    controls.close()


def test_without_a_pin_factory_it_runs_and_names_lgpio(monkeypatch, caplog):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    assert Device.pin_factory is None
    controls = Controls(5, 6, 16, print, print, mock=False)
    controls.set_mood(Mood.LISTENING)
    controls.close()
    reset_board(mock=False)
    assert "lgpio" in controls.problem
    assert ["lgpio" in record.message for record in caplog.records] == [True, True]


def test_the_reset_line_is_pulsed_low_and_released():
    pins = MockFactory()
    pin = pins.pin(22)
    reset_board(pins=pins)
    assert [change.state for change in pin.states][-3:] == [True, False, True]
    assert pin.function == "input"
