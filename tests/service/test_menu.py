import queue

import pytest

from cqd.service.menu import MenuActions
from cqd_enclosure import Event

ITEMS = [event for event in Event if event not in (Event.BUTTON, Event.VOLUME_UP, Event.VOLUME_DOWN)]


def choose(item, simulate, refusal=None):
    said, requests = queue.Queue(), queue.Queue()

    def request(action):
        requests.put(action)
        return refusal

    MenuActions(simulate, said.put, lambda: "Abilities.", lambda: True, request).choose(item)
    return said, requests


@pytest.mark.parametrize("item", ITEMS)
def test_in_simulation_every_item_is_only_announced(item):
    said, requests = choose(item, simulate=True)
    speech = said.get_nowait()
    assert speech.text
    assert speech.on_finish() is None
    assert requests.empty()


@pytest.mark.parametrize(("item", "action"), [(Event.REBOOT, "reboot"), (Event.SHUTDOWN, "poweroff")])
def test_a_device_speaks_then_acts_and_says_if_it_may_not(item, action):
    said, requests = choose(item, simulate=False, refusal="Access denied")
    speech = said.get_nowait()
    assert requests.empty()
    speech.finish()
    assert requests.get(timeout=60) == action
    assert "not allowed" in said.get(timeout=60).text
