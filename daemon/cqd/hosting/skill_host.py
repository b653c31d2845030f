"""The daemon, as one skill sees it: the other side of `cqd.skill.host.Host`."""

import contextlib
import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from cqd.conversation.speech import Speech, tidy
from cqd.grammar.matcher import Wanted
from cqd.hosting.call import Call, Kind, State
from cqd.hosting.discovery import Source
from cqd.hosting.importing import describe
from cqd.hosting.stage import Stage
from cqd.hosting.turn import OUTPUT_LIMIT, Announcements, PendingReading
from cqd.hosting.worker import Worker
from cqd.parser import Reading
from cqd.skill import Exchange, Spoken
from cqd.skill.alerts import Alerts
from cqd.skill.answer import Meaning
from cqd.skill.host import Announced, Route, Sound
from cqd.skill.outcome import SpeechOutcome
from cqd.skill.reply import Reply
from cqd_enclosure import Enclosure, Wish

log = logging.getLogger(__name__)

# Longer than any training, and short enough to wait on.
_TRAINING_SECONDS = 3600.0


class SkillHost:
    """`parse` belongs to the last question that the skill was called for."""

    def __init__(self, source: Source, stage: Stage, worker: Worker) -> None:
        self.skill_id = source.skill_id
        self.folder = source.folder
        self.settings = stage.settings
        self.paths = stage.paths
        self.random = stage.random
        self.normaliser = stage.normaliser
        self.history = stage.history
        self.enclosure = Enclosure(self._put)
        self.alerts = Alerts(stage.alerts, self.skill_id)
        self.controls = stage.controls
        self.routes: list[Route] = []
        self.parse: PendingReading | None = None
        self.stop_wanted = False
        self._stage = stage
        self._worker = worker
        self._silenced = False
        self._releases: list[Callable[[], None]] | None = []
        self._announcements = Announcements(self.skill_id)

    # For the daemon

    def want_stop(self) -> None:
        self.stop_wanted = True

    def silence(self) -> None:
        self._silenced = True

    def release(self) -> None:
        """Run what was given to `on_close`, and take no more work."""
        with self._stage.changed:
            releases, self._releases = self._releases, None
        for release in releases or ():
            release()

    # The Host protocol

    def now(self) -> datetime:
        return self._stage.time_of_day.now()

    def clock_is_set(self) -> bool:
        return self._stage.time_of_day.is_set()

    def monotonic(self) -> float:
        return self._stage.clock() + self._stage.time_of_day.skipped

    def on_advance(self, listener: Callable[[], object]) -> None:
        self._stage.time_of_day.listeners.append(listener)
        self.on_close(lambda: self._stage.time_of_day.listeners.remove(listener))

    def reading(self) -> Reading:
        parse, call = self.parse, self._worker.current
        if parse is None:
            return Reading.empty("")
        if call is None:
            return parse.get()
        if parse.ready:
            call.note_parse_read(lacked_parser=False)
            return parse.get()
        call.note_parse_read(lacked_parser=call.kind is Kind.MATCH)
        if call.kind is Kind.MATCH:
            # The round may not need this skill at all. If it does, it asks again after the training.
            return parse.without_parser()
        call.move_deadline(self._stage.clock() + _TRAINING_SECONDS)
        reading = parse.get()
        call.move_deadline(self._stage.clock() + self._stage.patience)
        self._stage.notify()
        return reading

    def meanings(self) -> Sequence[Meaning]:
        call = self._call()
        return call.meanings if call else ()

    def spoken(self) -> Spoken | None:
        call = self._call()
        return call.turn.spoken if call and call.turn else None

    def previous(self) -> Exchange | None:
        return self._stage.previous

    def speak(self, text: str, expect_response: bool = False, wait: bool = False) -> SpeechOutcome | None:
        speech = Speech(tidy(text), bool(expect_response), on_finish=self._stage.notify)
        with self._stage.changed:
            self._put(speech)
            return self._await(speech) if wait else None

    def play(self, file: Path) -> Sound:
        speech = Speech("", sound=self.folder / file, on_finish=self._stage.notify)
        self._put(speech)
        return Sound(lambda: speech.outcome, lambda: self._await(speech), lambda: self._withdraw(speech))

    def _withdraw(self, speech: Speech) -> None:
        if not speech.finished:
            speech.cut_short()
            self._stage.outlet.withdraw(speech)

    def _await(self, speech: Speech) -> SpeechOutcome | None:
        with self._stage.changed:
            call = self._owner()
            if call and not call.may_wait:
                return None
            if call is None or not self._call():
                self._stage.changed.wait_for(
                    lambda: speech.finished or self._silenced or (call and (call.finished or call.unwanted))
                )
            elif self.stop_wanted and call.turn is None:
                # The stop came just before this wait, and is queued behind it.
                call.abandon()
            elif not self.abandoned():
                assert call.deadline is not None
                # Only what is heard earns a new deadline, or a loop of empty waits would never be late.
                time_left = self._stage.patience if speech.audible else call.deadline - self._stage.clock()
                call.pause()
                with self._waiting(call, time_left):
                    self._wait_until(lambda: speech.finished)
        # A stop ends the wait a moment before it ends the speech.
        return speech.outcome or speech.outcome_if_stopped

    def await_reply(self, timeout: float, wanted: Wanted | None = None) -> Reply | None:
        with self._stage.changed:
            call = self._call()
            if call is None or call is not self._worker.current or not call.may_wait or self.abandoned():
                return None
            self._put(Speech("", expect_response=True, on_finish=self._stage.notify))
            prompt = call.last_speech
            call.ask(wanted)
            with self._waiting(call, self._stage.patience):
                # The user's time starts when the prompt has been spoken.
                self._wait_until(lambda: call.state is State.REPLIED or (prompt and prompt.finished))
                self._wait_until(lambda: call.state is State.REPLIED, timeout)
            return call.take_reply()

    def pass_on(self) -> None:
        with self._stage.changed:
            if call := self._call():
                call.pass_on()
                self._stage.changed.notify_all()

    def abandoned(self) -> bool:
        call = self._owner()
        return self._releases is None or self._silenced or bool(call and call.unwanted)

    def add_route(self, route: Route) -> None:
        self.routes = [*self.routes, route]

    def remove_route(self, route: Route) -> None:
        self.routes = [known for known in self.routes if known is not route]

    def submit(self, work: Callable[[], object], what: str) -> None:
        with self._stage.changed:
            if self._releases is None:
                return
            if not self._stage.answering:
                self._worker.post(Call(work, what))
            elif len(self._stage.deferred) < OUTPUT_LIMIT:
                self._stage.deferred.append((self._worker, Call(work, what)))

    def report(self, error: BaseException, what: str) -> str:
        cause = describe(error, self.folder)
        log.error("skill %s failed in %s: %s", self.skill_id, what, cause)
        log.debug("the traceback of %s", self.skill_id, exc_info=error)
        return cause

    def take_stop(self) -> bool:
        with self._stage.changed:
            if not (self.stop_wanted and self._call()):
                return False
            self.stop_wanted = False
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

    # Where output goes

    def _call(self) -> Call | None:
        """The call that this thread is running, unless the skill started the thread itself."""
        return self._worker.own_call()

    def _owner(self) -> Call | None:
        """The call that output belongs to. A skill's other threads speak for the question that it is on."""
        current = self._worker.current
        return self._call() or (current if current and current.turn else None)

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
                if item.text:
                    self._stage.announce(Announced(item.text, self.skill_id))
            else:
                item.finish()

    def _admit(self, call: Call, item: Speech | Wish) -> bool:
        """Count the speech of a call, and give up on one that never stops."""
        if isinstance(item, Speech):
            call.note_speech(item)
            self._stage.changed.notify_all()
            if call.speeches >= OUTPUT_LIMIT:
                log.warning("skill %s talks without end in %s; the rest is dropped", self.skill_id, call.what)
                call.abandon()
        return not call.abandoned and len(call.held or ()) < OUTPUT_LIMIT

    @contextlib.contextmanager
    def _waiting(self, call: Call, time_left: float) -> Iterator[None]:
        """Tell the daemon that `call` waits. Afterwards it wakes, with `time_left` to its deadline."""
        self._stage.changed.notify_all()
        try:
            yield
        finally:
            call.wake(self._stage.clock() + time_left)
            self._stage.changed.notify_all()
            self._stage.activity.set()

    def _wait_until(self, over: Callable[[], object], timeout: float | None = None) -> None:
        self._stage.changed.wait_for(lambda: over() or self.abandoned(), timeout)


@contextlib.contextmanager
def collecting_failures(skill_id: str, found: list[str]) -> Iterator[None]:
    """Put this skill's failures in `found`, and not in the log. One in CQS_action shows nowhere else."""

    def collect(record: logging.LogRecord) -> bool:
        before, mine, cause = record.getMessage().partition(f"skill {skill_id} failed ")
        if mine and not before and cause not in found:
            found.append(cause)
        return not mine

    log.filters.insert(0, collect)
    try:
        yield
    finally:
        log.removeFilter(collect)
