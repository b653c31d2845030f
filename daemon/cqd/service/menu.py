"""What the items of the faceplate's menu do."""

import logging
import threading
from collections.abc import Callable

from cqd.conversation.speech import Speech
from cqd.system import power
from cqd_enclosure import Event

log = logging.getLogger(__name__)

_NOT_OFFERED = {
    Event.WIFI: "I don't offer Wi-Fi set-up. I need no network.",
    Event.SSH_ON: "I don't offer SSH settings. Nothing has changed.",
    Event.SSH_OFF: "I don't offer SSH settings. Nothing has changed.",
    Event.FACTORY_RESET: "I don't offer a factory reset. Nothing has been wiped.",
    Event.TEST_BEGIN: "Testing the faceplate. Press the button four times.",
    Event.TEST_END: "The test is over.",
}
_POWER: dict[Event, tuple[power.Action, str, str]] = {
    Event.REBOOT: ("reboot", "reboot", "Rebooting."),
    Event.SHUTDOWN: ("poweroff", "shut down", "Shutting down."),
}


class MenuActions:
    """`announce` may be called from any thread. In simulation, `request` is never called."""

    def __init__(
        self,
        simulate: bool,
        announce: Callable[[Speech], None],
        abilities: Callable[[], str],
        hears: Callable[[], bool],
        request: Callable[[power.Action], str | None] = power.request,
    ) -> None:
        self._simulate = simulate
        self._announce = announce
        self._abilities = abilities
        self._hears = hears
        self._request = request

    def choose(self, item: Event) -> None:
        speech = self._speech(item)
        log.info("menu: %s", speech.text)
        self._announce(speech)

    def _speech(self, item: Event) -> Speech:
        if item is Event.DEMO:
            return Speech(self._abilities())
        if item is Event.MIC_TEST:
            return Speech("The microphone is on." if self._hears() else "The microphone is not working.")
        if item not in _POWER:
            return Speech(_NOT_OFFERED[item])
        action, verb, notice = _POWER[item]
        if self._simulate:
            return Speech(f"A device would {verb} now. This is a simulation.")
        worker = threading.Thread(target=self._switch, args=(action, verb), name="power", daemon=True)
        return Speech(notice, on_finish=worker.start)

    def _switch(self, action: power.Action, verb: str) -> None:
        if refusal := self._request(action):
            log.error("cannot %s: %s; scripts/install adds the polkit rule that allows it", verb, refusal)
            self._announce(Speech(f"I am not allowed to {verb}."))
