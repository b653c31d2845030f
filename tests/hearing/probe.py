"""Listens on the real microphone and prints what happens, for test_microphone.py to read."""

import queue
import sys
import threading

from cqd.audio import devices
from cqd.hearing.events import Captured, Paused, Resumed
from cqd.hearing.listener import open_listener
from cqd.paths import Paths
from hearing.kit import ListedHints, first_text, settings_with


def obey(listener):
    for line in sys.stdin:
        if line.strip() == "refresh":
            print("refreshed", devices.refresh(10), flush=True)
        else:
            index = [device.index for device in devices.matching(devices.list_devices("input"), sys.argv[1])]
            print(listener.available, index[:1], listener.health().detail, flush=True)


def main():
    events = queue.Queue()
    listener = open_listener(settings_with(device=sys.argv[1]), Paths.find(), events.put, ListedHints())
    listener.start()
    threading.Thread(target=obey, args=[listener], daemon=True).start()
    while event := events.get():
        if isinstance(event, Paused | Resumed):
            continue
        heard = isinstance(event, Captured) and event.utterance
        print(first_text(heard) if heard else type(event).__name__, flush=True)


if __name__ == "__main__":
    main()
