"""Taking one question down the chain: commands, a waiting skill, then fallbacks by priority."""

import dataclasses
import functools
import logging
from collections.abc import Callable, Iterator
from typing import Any

from cqd.answering.bids import Bid, rank, why_first
from cqd.answering.commands import Commands
from cqd.answering.common_query import ask_all, busy
from cqd.answering.result import BUILT_IN, Candidate, Outcome, Result
from cqd.answering.round import PROBATION_GRACE
from cqd.conversation.speech import Speech
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.importing import describe
from cqd.hosting.skills import Skills
from cqd.hosting.turn import Turn
from cqd.hosting.worker import Call
from cqd.skill import Exchange
from cqd.skill.host import COMMON_QUERY_PRIORITY, Asked, Route

log = logging.getLogger(__name__)

# CQS_action gets this long to fill the mouth before the answer is reported and spoken.
_ACTION_HEAD_START = 0.05
# And this much more if a busy processor has not yet run its thread at all.
_ACTION_WAKING = 0.25
# A handler's first words wait this long for it to return, in case it then declines.
_HOLD = 0.2


class Routing:
    """One question's trip. `run` blocks until the winner has finished, or is waiting for the user."""

    def __init__(self, skills: Skills, question: str, turn: Turn, start: float) -> None:
        self._skills = skills
        self._stage = skills.stage
        self._question = question
        self._turn = turn
        self._start = start
        self._candidates: list[Candidate] = []
        self._chosen_at: float | None = None

    def run(self, command: Callable[[str], str | None]) -> Result:
        """`command` carries out a built-in one and returns what to say, or returns None."""
        stage = self._stage
        stage.announce(Asked(self._question))
        with stage.changed:
            stage.answering = True
        try:
            is_reply = self._skills.awaiting_reply() and not Commands().interrupts(self._question)
            if not is_reply and (reply := command(self._question)) is not None:
                self._turn.put(Speech(reply, expect_response=self._skills.awaiting_reply() is not None))
                return self._report(self._result(reply, BUILT_IN, "it is a built-in command"))
            return self._reply() or self._chain() or self._result(None, None, "every skill declined")
        finally:
            with stage.changed:
                stage.answering = False
                deferred, stage.deferred = stage.deferred, []
                for worker, call in deferred:
                    worker.post(call)

    def _chain(self) -> Result | None:
        routes = [(hosted, route) for hosted in self._skills if hosted.skill for route in hosted.routes]
        for priority in sorted({route.priority for _, route in routes} | {COMMON_QUERY_PRIORITY}):
            if priority == COMMON_QUERY_PRIORITY and (result := self._common_query()):
                return result
            for hosted, route in self._takers([pair for pair in routes if pair[1].priority == priority]):
                if self._turn.cancelled:
                    return None
                if result := self._handle(hosted, route):
                    return result
        return None

    def _takers(self, routes: list[tuple[HostedSkill, Route]]) -> Iterator[tuple[HostedSkill, Route]]:
        scored = []
        for hosted, route in routes:
            try:
                score = route.score(self._question) if route.score else 0.0
            except Exception as error:
                log.error("skill %s failed to match: %s", hosted.skill_id, describe(error, hosted.folder))
                continue
            if score is not None:
                scored.append((score, hosted, route))
        return ((hosted, route) for _, hosted, route in sorted(scored, key=lambda row: -row[0]))

    def _common_query(self) -> Result | None:
        bidders = {hosted.skill_id: hosted for hosted in self._skills if hosted.skill and hosted.bids}
        candidates, calls = ask_all(list(bidders.values()), self._question, self._turn, self._stage)
        self._candidates += candidates
        display = self._stage.outlet.has_display()
        ranked = rank([candidate.bid for candidate in candidates if candidate.bid], display)
        if not ranked or self._turn.cancelled:
            return None
        self._chosen_at = self._stage.clock()
        best = ranked[0]
        with self._stage.changed:
            for item in (*(calls[best.skill].held or ()), Speech(best.answer)):
                self._turn.put(item)
            result = self._result(best.answer, best.skill, why_first(ranked, display), best)
            hosted = bidders[best.skill]
            work = functools.partial(_act, hosted.skill, self._question, best.data)
            action = hosted.worker.post(self._call(work, "CQS_action"))
            self._stage.changed.wait_for(lambda: action.finished or action.waiting, _ACTION_HEAD_START)
            if action.started is None and hosted.worker.current is None:
                self._stage.changed.wait_for(lambda: action.finished or action.waiting, _ACTION_WAKING)
            self._report(dataclasses.replace(result, mouth=self._turn.mouth))
            self._follow(hosted, action)
        return dataclasses.replace(result, mouth=self._turn.mouth)

    def _handle(self, hosted: HostedSkill, route: Route) -> Result | None:
        call = self._call(lambda: bool(route.handle(self._question)), route.name)
        call.held, call.tentative = [], route.tentative
        with self._stage.changed:
            if not hosted.available:
                if all(candidate.skill != hosted.skill_id for candidate in self._candidates):
                    self._candidates.append(busy(hosted))
                return None
            said_before = len(self._turn.said)
            hosted.worker.post(call)
            if not self._worth_waiting(hosted, call):
                call.abandoned = True
            late = not self._follow(hosted, call)
            declined = call.result is False and not call.abandoned
            if not declined and (call.result or call.held is None):
                self._commit(call)
                return self._handled(hosted, call, f"its {route.name} took the question", said_before)
            self._chosen_at = None
            outcome = Outcome.DECLINED if declined else Outcome.TIMEOUT if late else Outcome.UNFINISHED
        outcome = Outcome.ERROR if call.error else outcome
        ms = call.ms(self._stage.clock())
        self._candidates.append(Candidate(hosted.skill_id, outcome, ms, error=call.error))
        return None

    def _worth_waiting(self, hosted: HostedSkill, call: Call) -> bool:
        """A route that was late the last time has had its one delayed question, and must be prompt."""
        if call.what not in hosted.worker.on_probation:
            return True
        return bool(self._stage.changed.wait_for(lambda: call.finished or call.last_speech, PROBATION_GRACE))

    def _reply(self) -> Result | None:
        """Hand the words to a skill that has asked the user something."""
        with self._stage.changed:
            if not (waiting := self._skills.awaiting_reply()):
                return None
            hosted, call = waiting
            call.turn = self._turn
            call.replies.append(self._question)
            self._stage.changed.notify_all()
            self._follow(hosted, call)
            return self._handled(hosted, call, "it was waiting for a reply")

    def _call(self, work: Callable[[], object], what: str) -> Call:
        return Call(work, what, self._turn, deadline=self._stage.clock() + self._stage.patience)

    def _follow(self, hosted: HostedSkill, call: Call) -> bool:
        """Wait, holding the lock, until `call` ends or asks the user something. False if it ran late."""
        stage, heard, release_at = self._stage, 0, float("inf")
        while call.finished is None and not call.abandoned and not self._turn.cancelled:
            now = stage.clock()
            if call.speeches != heard:
                # A skill that is still talking is not stuck.
                heard, call.deadline = call.speeches, now + stage.patience
                release_at = min(release_at, now + _HOLD)
            if call.wants_reply and not call.replies:
                self._commit(call)
                # The wait outlives this turn, and is not ended by the next one's interruption.
                call.turn = None
                return True
            if (call.waiting and not call.replies) or now >= release_at:
                self._commit(call)
                self._turn.release()
                release_at = float("inf")
            if call.overdue(now):
                hosted.name_late(call)
                call.abandoned = True
                return False
            wake_at = min(release_at, now + 3600 if call.waiting else call.deadline or now)
            stage.changed.wait(wake_at - now)
        return True

    def _commit(self, call: Call) -> None:
        """Let a handler be heard."""
        self._chosen_at = self._chosen_at or self._stage.clock()
        held, call.held = call.held or [], None
        for item in held:
            self._turn.put(item)

    def _handled(self, hosted: HostedSkill, call: Call, why: str, said_before: int = 0) -> Result:
        self._candidates.append(Candidate(hosted.skill_id, Outcome.ANSWERED, call.ms(self._stage.clock())))
        return self._report(self._result(" ".join(self._turn.said[said_before:]), hosted.skill_id, why))

    def _result(self, answer: str | None, skill: str | None, why: str, bid: Bid | None = None) -> Result:
        stage, turn = self._stage, self._turn
        now = stage.clock()
        if answer and skill and skill != BUILT_IN:
            stage.exchange = Exchange(self._question, answer, skill, bid.data if bid else None)
            stage.exchange_at = now
            stage.announce(stage.exchange)
        level = bid.level.name if bid else None
        ms = ((self._chosen_at or now) - self._start) * 1000
        candidates = tuple(self._candidates)
        return Result(self._question, answer, skill, level, turn.mouth, ms, candidates, turn.reading, why)

    def _report(self, result: Result) -> Result:
        with self._stage.changed:
            result = self._turn.with_speech(result, self._stage.settings.location.country_code)
            self._stage.outlet.answered(self._turn.number, result)
            self._turn.release()
        return result


def _act(skill: Any, question: str, data: Any) -> None:
    if action := getattr(skill, "CQS_action", None):
        action(question, data)
