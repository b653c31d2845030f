"""Noticing calls that overrun, whether or not a question is still waiting for them."""

import sys
import threading
from collections.abc import Callable, Iterable

from cqd.hosting.hosted import HostedSkill
from cqd.hosting.stage import Stage

# Python's switch interval while a skill is stuck. Other threads give up the interpreter lock for every
# read and database row, and a spinning skill then keeps it this long: 5 ms would slow down all answers.
_SHORT_SWITCH = 0.0002
_USUAL_SWITCH = 0.005


class Overseer:
    """Its thread sleeps until the next deadline, or until a call starts if there is none."""

    def __init__(self, stage: Stage, skills: Callable[[], Iterable[HostedSkill]]) -> None:
        self._stage = stage
        self._skills = skills
        self._closed = threading.Event()
        self._hurried = False
        threading.Thread(target=self._watch, name="overseer", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._stage.activity.set()

    def _watch(self) -> None:
        while not self._closed.is_set():
            if (left := self._look()) is not None:
                self._closed.wait(left)
            elif not self._closed.is_set():
                self._stage.activity.wait()
        self._hurry(False)

    def _look(self) -> float | None:
        """Name what has overrun, and return the time to the next deadline."""
        stage = self._stage
        with stage.changed:
            stage.activity.clear()
            now, deadlines, stuck = stage.clock(), [], False
            for hosted in self._skills():
                call = hosted.worker.current
                if call is None or call.waiting or call.deadline is None:
                    continue
                if call is hosted.loading:
                    # Loading has no deadline. Skills logs it when it has waited long enough.
                    stuck |= call.logged_late
                elif call.overdue(now):
                    hosted.name_late(call)
                    stuck = True
                else:
                    deadlines.append(call.deadline - now)
        self._hurry(stuck)
        return min(deadlines, default=None)

    def _hurry(self, wanted: bool) -> None:
        if wanted != self._hurried:
            self._hurried = wanted
            sys.setswitchinterval(_SHORT_SWITCH if wanted else _USUAL_SWITCH)
