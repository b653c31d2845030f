"""The set of loaded skills."""

import logging
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import islice

from cqd.hosting.call import Call, State
from cqd.hosting.discovery import Source
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.importing import forget_bytecode
from cqd.hosting.overseer import Overseer
from cqd.hosting.stage import Stage
from cqd.skill import Skill

log = logging.getLogger(__name__)

# Imports are slow on a Pi, however short the user has made the deadline for questions.
_LEAST_LOAD_WAIT = 3.0
_DATA_WAIT = 300.0
# For what a skill expects to hear. No user waits for that, so the deadline for questions does not apply.
_LIST_WAIT = 30.0
_SHUTDOWN_WAIT = 0.4

Lists = dict[str, list[str] | None]


class Skills:
    """Skills start to load, side by side, as they are added."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._hosted: dict[str, HostedSkill] = {}
        self._loading_began = stage.clock()
        self._overseer = Overseer(stage, self.__iter__)

    def __iter__(self) -> Iterator[HostedSkill]:
        return iter(self._hosted.values())

    def load(self, sources: Sequence[Source], again: Collection[str] = ()) -> set[str]:
        """Make `sources` the loaded skills, and reload those named in `again`. Returns those now loading."""
        wanted = {source.skill_id: source for source in sources if source.has_code}
        for name in set(again) & set(wanted):
            forget_bytecode(wanted[name])
        kept = {h.skill_id: h for h in self if wanted.get(h.skill_id) == h.source and h.skill_id not in again}
        self._unload([hosted for hosted in self if hosted.skill_id not in kept])
        self._loading_began = self.stage.clock()
        self._hosted = {name: kept.get(name) or HostedSkill(wanted[name], self.stage) for name in wanted}
        return set(wanted) - set(kept)

    def await_loading(self, names: Collection[str] | None = None) -> None:
        """Wait a bounded time. A skill that takes longer joins in when it has loaded."""
        awaited = [hosted for hosted in self if names is None or hosted.skill_id in names]
        self.await_calls([hosted.loading for hosted in awaited], max(self.stage.patience, _LEAST_LOAD_WAIT))
        for hosted in awaited:
            if hosted.state == "loading":
                message = "skill %s has not finished loading%s; going on without it"
                log.warning(message, hosted.skill_id, hosted.whereabouts())
                hosted.loading.note_logged_late()
                self.stage.activity.set()

    def await_slow_loading(self) -> None:
        """Wait for the skills that missed the start, to learn whether they work."""
        self.await_calls([hosted.loading for hosted in self], self._left_to_load())

    def await_data(self) -> None:
        """Let the skills finish what they read in the background, for a caller that asks only once."""
        deadline = self.stage.clock() + _DATA_WAIT
        calls = [
            hosted.worker.post(Call(hosted.skill.cqd_await_data, "cqd_await_data", deadline=deadline))
            for hosted in self
            if hosted.skill and hosted.state == "ready"
            if type(hosted.skill).cqd_await_data is not Skill.cqd_await_data
        ]
        self.await_calls(calls, _DATA_WAIT)

    def awaiting_reply(self) -> tuple[HostedSkill, Call] | None:
        for hosted in self:
            call = hosted.worker.current
            if call and call.state is State.ASKING:
                return hosted, call
        return None

    def no_reply(self) -> None:
        """Tell a waiting skill that the user said nothing."""
        with self.stage.changed:
            if waiting := self.awaiting_reply():
                _, call = waiting
                call.give_reply(None)
                self.stage.changed.notify_all()

    def stop(self) -> None:
        """End every wait, and call each skill's stop()."""
        for hosted in self:
            hosted.stop()

    def listed(self, method: str, limit: int | None = None, only: str | None = None) -> Lists:
        """Call `cqd_phrases` or `cqd_words` of each skill, on its own thread.

        A skill that is stuck, busy or still loading has None for its list.
        """
        asked = [hosted for hosted in self if only in (None, hosted.skill_id)]
        self.await_calls([hosted.loading for hosted in asked], self._left_to_load())
        deadline = self.stage.clock() + _LIST_WAIT
        calls = {
            hosted.skill_id: hosted.worker.post(
                Call(partial(_list, hosted.skill, method, limit), method, deadline=deadline)
            )
            for hosted in asked
            if hosted.skill and hosted.available
        }
        self.await_calls(list(calls.values()), _LIST_WAIT)
        lists: Lists = {hosted.skill_id: None for hosted in asked if hosted.state != "failed"}
        return lists | {name: call.result or [] for name, call in calls.items() if call.finished}

    def _left_to_load(self) -> float:
        """A skill that never finishes loading is waited for once, and not at every priming."""
        return max(0.0, self._loading_began + _LIST_WAIT - self.stage.clock())

    def close(self) -> None:
        self._unload(list(self))
        self._overseer.close()

    def _unload(self, skills: Sequence[HostedSkill]) -> None:
        """Give the skills a moment to shut down, and name those that do not."""
        free = [hosted for hosted in skills if hosted.state == "ready"]
        calls = {hosted: hosted.close() for hosted in skills}
        self.await_calls([calls[hosted] for hosted in free], _SHUTDOWN_WAIT)
        for hosted in skills:
            call = hosted.worker.current
            if call and not call.logged_late:
                # A bundled skill is most likely still reading its data, which is no cause for a warning.
                level = logging.DEBUG if hosted.source.origin == "bundled" else logging.WARNING
                message = "skill %s was unloaded while still in %s%s"
                log.log(level, message, hosted.skill_id, call.what, hosted.whereabouts())

    def await_calls(self, calls: Sequence[Call], timeout: float) -> None:
        with self.stage.changed:
            self.stage.changed.wait_for(lambda: all(call.finished for call in calls), timeout)


def _list(skill: Skill, method: str, limit: int | None) -> list[str]:
    return list(map(str, islice(getattr(skill, method)(), limit)))
