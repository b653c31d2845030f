"""One skill, as the daemon sees it: loading it, running its calls, stopping and closing it."""

import logging
import math
import sys
import traceback
from itertools import islice
from typing import Any

from cqd.hosting.call import Call, Kind, State
from cqd.hosting.discovery import Source
from cqd.hosting.importing import import_skill, place
from cqd.hosting.skill_host import SkillHost
from cqd.hosting.stage import Stage
from cqd.hosting.worker import Worker
from cqd.skill import GrammarSkill, Skill
from cqd.skill.handlers import Handlers
from cqd.skill.host import Route, current_host

log = logging.getLogger(__name__)

_MOST_EXAMPLES = 5


class HostedSkill:
    """Starts loading at once. `skill` is set when that has worked, and `problem` when it has failed.

    A grammar skill has `handlers`. One that `asks_itself` whether a question is its own gets them all.
    """

    def __init__(self, source: Source, stage: Stage) -> None:
        self.source = source
        self.skill_id = source.skill_id
        self.folder = source.folder
        self.skill: Skill | None = None
        self.topic: str | None = None
        self.examples: list[str] = []
        self.bids = False
        self.asks_itself = True
        self.handlers: Handlers | None = None
        self.worker = Worker(
            self.skill_id, stage.changed, stage.clock, stage.patience, self._run, stage.activity
        )
        self._stage = stage
        self._host = SkillHost(source, stage, self.worker)
        self.loading = self.worker.post(Call(self._load, "loading", Kind.LOADING, deadline=math.inf))

    @property
    def routes(self) -> list[Route]:
        return self._host.routes

    @property
    def problem(self) -> str | None:
        return self.loading.error

    @property
    def state(self) -> str:
        if self.skill is None:
            return "failed" if self.problem else "loading"
        call = self.worker.current
        return "stuck" if call and call.overdue(self._stage.clock()) else "ready"

    @property
    def available(self) -> bool:
        """Whether a call posted now can expect to be run."""
        call = self.worker.current
        return self.state == "ready" and not (call and call.waiting and not call.unwanted)

    @property
    def may_overtake(self) -> bool:
        """Whether an intent need not wait for the call in hand, as it must for a bid or a prompt."""
        call = self.worker.current
        if not (self.skill and self.skill._cqd_overlaps and self.worker.can_overtake):
            return False
        return call is None or not (call.tentative or call.state is State.ASKING)

    def name_late(self, call: Call) -> None:
        """Log, once, that `call` has overrun; or the call that it is queued behind, if that is the cause."""
        culprit = self.worker.current if call.started_at is None else call
        if culprit and not culprit.logged_late:
            culprit.note_logged_late()
            result = (
                "the rest of that is not waited for"
                if self.may_overtake
                else "it is skipped until that returns"
            )
            log.warning(
                "skill %s missed the deadline in %s%s; %s",
                self.skill_id,
                culprit.what,
                self.whereabouts(),
                result,
            )

    def whereabouts(self) -> str:
        """The line of the skill's own that its thread is at, to finish a sentence with."""
        frame = sys._current_frames().get(self.worker.thread.ident or 0)
        line = frame and place(traceback.walk_stack(frame), self.folder)
        return f", at {line}" if line else ""

    def close(self) -> Call:
        """Silence the skill, and let it shut down if its thread is free."""
        with self._stage.changed:
            self._host.silence()
            self.interrupt()
            call = self.worker.post(Call(self._end, "shutdown"))
            self.worker.close()
        self._host.release()
        return call

    def stop(self) -> None:
        """End a wait, and call the skill's stop() as soon as its thread allows."""
        with self._stage.changed:
            self.interrupt()
            if self.skill and not self._host.stop_wanted:
                call = self.worker.post(Call(self._stop, "stop"))
                if not call.abandoned:
                    self._host.want_stop()

    def interrupt(self) -> None:
        """End a wait for the user or for speech, from outside the mailbox."""
        with self._stage.changed:
            for call in self.worker.running:
                if call.waiting:
                    call.abandon()
                    self._stage.changed.notify_all()

    def _load(self) -> None:
        try:
            skill = self._stage.create(import_skill(self.source))
            skill._cqd_start()
            topic = skill.cqd_topic()
            self.topic = None if topic is None else str(topic)
            self.examples = [str(example) for example in islice(skill.cqd_examples(), _MOST_EXAMPLES)]
            self.bids = callable(getattr(skill, "CQS_match_query_phrase", None))
            if isinstance(skill, GrammarSkill):
                self.handlers = skill._cqd_handlers if skill.cqd_has_data() else None
                self.asks_itself = (
                    type(skill).CQS_match_query_phrase is not GrammarSkill.CQS_match_query_phrase
                )
            self.skill = skill
        finally:
            if self.skill is None:
                self._host.release()

    def _stop(self) -> None:
        if self.skill and self._host.take_stop():
            self.skill._cqd_stop()

    def _end(self) -> None:
        if self.skill:
            self.skill._cqd_end()

    def _run(self, call: Call) -> tuple[Any, str | None]:
        current_host.set(self._host)
        if call.turn:
            self._host.parse = call.turn.parse
        try:
            try:
                if self.skill:
                    self.skill._cqd_before_call()
                return call.work(), None
            finally:
                if self.skill:
                    self.skill._cqd_after_call()
        except BaseException as error:  # sys.exit() in a skill ends only this call
            return None, self._host.report(error, call.what)
