"""One loaded skill, and the daemon's side of the Host protocol."""

import logging
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from cqd.conversation.speech import Speech, tidy
from cqd.hosting.discovery import Source
from cqd.hosting.importing import describe, import_skill, place
from cqd.hosting.stage import Stage
from cqd.hosting.turn import OUTPUT_LIMIT, Announcements, Parse
from cqd.hosting.worker import Call, Worker
from cqd.parser import Reading
from cqd.skill import Exchange, GrammarSkill, Skill
from cqd.skill.answer import Meaning
from cqd.skill.handlers import Handlers
from cqd.skill.host import Route, current_host
from cqd_enclosure import Enclosure, Wish

log = logging.getLogger(__name__)

# Longer than any training, and short enough to wait on.
_TRAINING_SECONDS = 3600.0


class HostedSkill:
    """Starts loading at once. `skill` is set when that has worked, and `problem` when it has failed.

    A grammar skill has `handlers`. One that `asks_itself` whether a question is its own gets them all.
    """

    def __init__(self, source: Source, stage: Stage) -> None:
        self.source = source
        self.skill_id = source.skill_id
        self.folder = source.folder
        self.settings = stage.settings
        self.paths = stage.paths
        self.random = stage.random
        self.enclosure = Enclosure(self._put)
        self.skill: Skill | None = None
        self.topic: str | None = None
        self.bids = False
        self.asks_itself = True
        self.handlers: Handlers | None = None
        self.normaliser = stage.normaliser
        self.routes: list[Route] = []
        self._stage = stage
        self._closed = False
        self._stop_wanted = False
        self._releases: list[Callable[[], None]] | None = []
        self._parse: Parse | None = None
        self._announcements = Announcements(self.skill_id)
        self.worker = Worker(
            self.skill_id, stage.changed, stage.clock, stage.patience, self._run, stage.activity
        )
        self.loading = self.worker.post(Call(self._load, "loading", deadline=float("inf")))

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

    def name_late(self, call: Call) -> None:
        """Log, once, that `call` has overrun; or the call that it is queued behind, if that is the cause."""
        culprit = self.worker.current if call.started is None else call
        if culprit and not culprit.named:
            culprit.named = True
            message = "skill %s missed the deadline in %s%s; it is skipped until that returns"
            log.warning(message, self.skill_id, culprit.what, self.whereabouts())

    def whereabouts(self) -> str:
        """The line of the skill's own that its thread is at, to finish a sentence with."""
        frame = sys._current_frames().get(self.worker.thread.ident or 0)
        line = frame and place(traceback.walk_stack(frame), self.folder)
        return f", at {line}" if line else ""

    def close(self) -> Call:
        """Silence the skill, and let it shut down if its thread is free."""
        with self._stage.changed:
            self._closed = True
            self.interrupt()
            call = self.worker.post(Call(self._end, "shutdown"))
            self.worker.close()
        self._release()
        return call

    def stop(self) -> None:
        """End a wait, and call the skill's stop() as soon as its thread allows."""
        with self._stage.changed:
            self.interrupt()
            if self.skill and not self._stop_wanted:
                call = self.worker.post(Call(self._stop, "stop"))
                self._stop_wanted = not call.abandoned

    def interrupt(self) -> None:
        """End a wait for the user or for speech, from outside the mailbox."""
        with self._stage.changed:
            if (call := self.worker.current) and call.waiting:
                call.abandoned = True
                self._stage.changed.notify_all()

    def _load(self) -> None:
        current_host.set(self)
        try:
            skill = self._stage.create(import_skill(self.source))
            skill._cqd_start()
            topic = skill.cqd_topic()
            self.topic = None if topic is None else str(topic)
            self.bids = callable(getattr(skill, "CQS_match_query_phrase", None))
            if isinstance(skill, GrammarSkill):
                self.handlers = skill._cqd_handlers
                self.asks_itself = (
                    type(skill).CQS_match_query_phrase is not GrammarSkill.CQS_match_query_phrase
                )
            self.skill = skill
        finally:
            if self.skill is None:
                self._release()

    def _stop(self) -> None:
        if self.skill and self.take_stop():
            self.skill._cqd_stop()

    def _end(self) -> None:
        if self.skill:
            self.skill._cqd_end()

    def _release(self) -> None:
        with self._stage.changed:
            releases, self._releases = self._releases, None
        for release in releases or ():
            release()

    def _run(self, call: Call) -> tuple[Any, str | None]:
        if call.turn:
            self._parse = call.turn.parse
        try:
            try:
                if self.skill:
                    self.skill._cqd_before_call()
                return call.work(), None
            finally:
                if self.skill:
                    self.skill._cqd_after_call()
        except BaseException as error:  # sys.exit() in a skill ends only this call
            return None, self.report(error, call.what)

    def _call(self) -> Call | None:
        return self.worker.current if threading.current_thread() is self.worker.thread else None

    def _owner(self) -> Call | None:
        """The call that output belongs to. A skill's other threads speak for the question that it is on."""
        call = self.worker.current
        return call if call and (call.turn or self._call()) else None

    def _put(self, item: Speech | Wish) -> None:
        with self._stage.changed:
            call = self._owner()
            if self.abandoned() or (call and not self._admit(call, item)):
                if isinstance(item, Speech):
                    item.finish()
            elif call and call.held is not None and (call.tentative or isinstance(item, Speech)):
                call.held.append(item)
            elif call and call.turn:
                call.turn.put(item)
            elif not isinstance(item, Speech):
                self._stage.outlet.wish(item)
            elif self._announcements.admit(item, self._stage.clock()):
                self._stage.outlet.say(None, item)
            else:
                item.finish()

    def _admit(self, call: Call, item: Speech | Wish) -> bool:
        """Count the speech of a call, and give up on one that never stops."""
        if isinstance(item, Speech):
            call.last_speech, call.speeches = item, call.speeches + bool(item.text)
            self._stage.changed.notify_all()
            if call.speeches >= OUTPUT_LIMIT:
                log.warning("skill %s talks without end in %s; the rest is dropped", self.skill_id, call.what)
                call.abandoned = True
        return not call.abandoned and len(call.held or ()) < OUTPUT_LIMIT

    def _wait(
        self, call: Call, over: Callable[[], object], timeout: float | None = None, renew: bool = True
    ) -> None:
        """Wait with the deadline paused. With `renew`, the call then has its full time again."""
        stage, start = self._stage, self._stage.clock()
        if self.abandoned():
            return
        call.waiting = True
        stage.changed.notify_all()
        stage.changed.wait_for(lambda: over() or self.abandoned(), timeout)
        call.waiting = False
        assert call.deadline is not None
        call.deadline = stage.clock() + (stage.patience if renew else call.deadline - start)
        stage.changed.notify_all()
        stage.activity.set()

    # The Host protocol

    def now(self) -> datetime:
        return self._stage.time_of_day.now()

    def clock_is_set(self) -> bool:
        return self._stage.time_of_day.is_set()

    def reading(self) -> Reading:
        parse, call = self._parse, self.worker.current
        if parse is None:
            return Reading.empty("")
        if call is None:
            return parse.get()
        call.read_parse = True
        if parse.ready:
            return parse.get()
        if call.matching:
            # The round may not need this skill at all. If it does, it asks again after the training.
            call.lacked_parser = True
            return parse.without_parser()
        call.deadline = self._stage.clock() + _TRAINING_SECONDS
        reading = parse.get()
        call.deadline = self._stage.clock() + self._stage.patience
        self._stage.notify()
        return reading

    def meanings(self) -> Sequence[Meaning]:
        call = self._call()
        return call.meanings if call else ()

    def previous(self) -> Exchange | None:
        return self._stage.previous

    def speak(self, text: str, expect_response: bool = False, wait: bool = False) -> None:
        speech = Speech(tidy(text), bool(expect_response), on_finish=self._stage.notify)
        with self._stage.changed:
            self._put(speech)
            call = self._owner()
            # Speech is held until a match has won, and none is played before loading is over.
            if not wait or (call and (call.matching or call is self.loading)):
                return
            if call and self._call():
                self._wait(call, lambda: speech.finished, renew=bool(speech.text))
            else:
                self._stage.changed.wait_for(
                    lambda: speech.finished or self._closed or (call and (call.finished or call.unwanted))
                )

    def await_reply(self, timeout: float) -> str | None:
        with self._stage.changed:
            call = self._call()
            if call is None or call.matching or call is self.loading or self.abandoned():
                return None
            self._put(Speech("", expect_response=True, on_finish=self._stage.notify))
            prompt = call.last_speech
            call.wants_reply = True
            # The user's time starts when the prompt has been spoken.
            self._wait(call, lambda: call.replies or (prompt and prompt.finished))
            self._wait(call, lambda: call.replies, timeout)
            call.wants_reply, call.speeches = False, 0
            return call.replies.pop() if call.replies else None

    def abandoned(self) -> bool:
        call = self._owner()
        return self._releases is None or self._closed or bool(call and call.unwanted)

    def add_route(self, route: Route) -> None:
        self.routes = [*self.routes, route]

    def remove_route(self, route: Route) -> None:
        self.routes = [known for known in self.routes if known is not route]

    def submit(self, work: Callable[[], object], what: str) -> None:
        with self._stage.changed:
            if self._releases is None:
                return
            if not self._stage.answering:
                self.worker.post(Call(work, what))
            elif len(self._stage.deferred) < OUTPUT_LIMIT:
                self._stage.deferred.append((self.worker, Call(work, what)))

    def report(self, error: BaseException, what: str) -> str:
        cause = describe(error, self.folder)
        log.error("skill %s failed in %s: %s", self.skill_id, what, cause)
        log.debug("the traceback of %s", self.skill_id, exc_info=error)
        return cause

    def take_stop(self) -> bool:
        with self._stage.changed:
            if not (self._stop_wanted and self._call()):
                return False
            self._stop_wanted = False
            return True

    def announce(self, notice: object) -> None:
        self._stage.announce(notice)

    def listen(self, listener: Callable[[object], None]) -> None:
        self._stage.listeners.append(listener)
        self.on_close(lambda: self._stage.listeners.remove(listener))

    def on_close(self, release: Callable[[], None]) -> None:
        with self._stage.changed:
            if self._releases is not None:
                self._releases.append(release)
                return
        release()
