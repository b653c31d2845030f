"""gpiozero's real lgpio factory, over a made-up lgpio and /dev."""

import sys
from unittest import mock

import pytest
from gpiozero import Device
from gpiozero.pins.local import LocalPiFactory

from cqd_enclosure import gpio

PI_5 = 0xC04170


@pytest.mark.parametrize(
    ("labels", "chosen"),
    [
        ({11: "gpio-brcmstb@107d508500", 12: None, 15: "pinctrl-rp1"}, 15),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "a USB adapter"}, 0),
    ],
)
def test_the_headers_chip_is_found_by_its_label(labels, chosen, tmp_path, monkeypatch):
    def open_chip(number):
        if not labels.get(number):
            raise OSError("can not open gpiochip")
        return number

    lgpio = mock.MagicMock(error=OSError, gpiochip_open=open_chip)
    lgpio.gpio_get_chip_info = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setattr(gpio, "_DEVICES", tmp_path)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda self: PI_5)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with mock.patch.dict(sys.modules, lgpio=lgpio):
        controls = gpio.Controls(None, None, 17, lambda: None, lambda muted: None)
    assert controls.pins.chip == chosen
    controls.close()
