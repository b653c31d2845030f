import threading

from cqd.audio.devices import Device, claim, matching, refresh
from cqd.hearing.sources import formats


def device(index, name, default=False, channels=2, rate=44100):
    return Device(index, name, channels, rate, default)


def test_a_name_is_found_whatever_its_card_number():
    found = [
        device(0, "USB Audio Pro: - (hw:0,0)"),
        device(1, "USB Audio (hw:2,0)"),
        device(2, "pulse", True),
    ]
    assert [d.index for d in matching(found, "usb audio (hw:1,0)")] == [1, 0]
    assert [d.index for d in matching(found, "")] == [2, 0, 1]
    assert matching(found, "headset") == []


def test_every_format_that_a_device_may_insist_on_is_tried():
    tried = formats(device(0, "array", channels=6, rate=22050))
    assert tried[0] == (48000, 2)
    assert {(44100, 1), (22050, 2), (16000, 6)} <= set(tried)


def test_the_list_is_not_read_again_under_an_open_stream():
    asked, results = threading.Event(), []
    with claim(asked.set), claim():
        other = threading.Thread(target=lambda: results.append(refresh(0.05)))
        other.start()
        other.join()
    assert asked.is_set()
    assert results == [False]
