"""Running the skill that a turn is committed to, and letting it be heard."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from cqd.answering.patience import PROBATION_GRACE
from cqd.answering.result import Candidate, Outcome
from cqd.answering.round import busy
from cqd.conversation.speech import Speech
from cqd.hosting.call import Call, Kind, State
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.skills import Skills
from cqd.hosting.stage import Stage
from cqd.hosting.turn import Turn
from cqd.skill import Answer, GrammarSkill
from cqd.skill.answer import Action
from cqd.skill.history import Deed
from cqd.skill.host import Route
from cqd.skill.reply import Reply
from cqd_enclosure import Wish

T = TypeVar("T")

# CQS_action gets this long to fill the mouth before the answer is reported and spoken.
_ACTION_HEAD_START = 0.05
# And this much more if a busy processor has not yet run its thread at all.
_ACTION_WAKING = 0.25
# A handler's first words wait this long for it to return, in case it then declines.
_HOLD = 0.2
# A Mycroft skill's earlier call gets this long to return, before a new question overtakes it.
_OVERTAKING_WAIT = 0.15


@dataclass(frozen=True)
class Taken:
    """A skill has dealt with the question, and `said` this. An `action` that ended has an `answer`."""

    skill: str
    said: str
    answer: Answer | None = None
    action: Action | None = None


class Performance:
    """`acted` is true once a handler that was sure of the question has started, however it ended."""

    def __init__(self, stage: Stage, turn: Turn) -> None:
        self.candidates: list[Candidate] = []
        self.chosen_at: float | None = None
        self.acted = False
        self._stage = stage
        self._turn = turn
        self._noted: list[Candidate] = []

    def note(self, candidates: Iterable[Candidate]) -> None:
        """Take the skills' parts in a Common Query, in place of those for an earlier transcript."""
        self.candidates = [each for each in self.candidates if each not in self._noted]
        self._noted = list(candidates)
        self.candidates += self._noted

    def answer(self, held: Iterable[Speech | Wish], text: str) -> None:
        """Say the winning bid, after what its skill said and showed while matching."""
        self.chosen_at = self._stage.clock()
        for item in (*held, Speech(text)):
            self._turn.put(item)

    def show(self, hosted: HostedSkill, phrase: str, data: object, report: Callable[[], T]) -> T:
        """Run the winner's CQS_action, holding the lock, and `report` when it has had its head start."""
        action = hosted.worker.post(
            self._call(functools.partial(_show, hosted.skill, phrase, data), "CQS_action", Kind.OTHER)
        )
        self._stage.changed.wait_for(lambda: action.finished or action.waiting, _ACTION_HEAD_START)
        if action.started_at is None and hosted.worker.current is None:
            self._stage.changed.wait_for(lambda: action.finished or action.waiting, _ACTION_WAKING)
        reported = report()
        self._follow(hosted, action)
        return reported

    def act(self, hosted: HostedSkill, phrase: str, action: Action) -> Taken | None:
        """Carry out a grammar skill's action. None if it failed or ran late before it said anything."""
        skill = hosted.skill
        assert isinstance(skill, GrammarSkill)
        work = functools.partial(skill._cqd_act, phrase, action)
        what = f"the action for {action.meaning.intent}"
        return self._run(hosted, self._call(work, what, Kind.HANDLER, action))

    def undo(self, hosted: HostedSkill, deed: Deed) -> Taken | None:
        skill = hosted.skill
        assert isinstance(skill, GrammarSkill)
        return self._run(hosted, self._call(lambda: skill._cqd_undo(deed), "undo", Kind.HANDLER))

    def handle(self, hosted: HostedSkill, route: Route, text: str) -> Taken | None:
        """Run an intent or a fallback. None if it declined, failed or ran late."""
        kind = Kind.OFFER if route.tentative else Kind.HANDLER
        return self._run(hosted, self._call(lambda: bool(route.handle(text)), route.name, kind))

    def reply(self, skills: Skills, reply: Reply) -> Taken | None:
        """Hand the words to the skill that has asked the user something. None if they were not for it."""
        with self._stage.changed:
            if not (waiting := skills.awaiting_reply()):
                return None
            hosted, call = waiting
            call.move_to(self._turn)
            call.give_reply(reply)
            self._stage.changed.notify_all()
            self._follow(hosted, call)
            if call.passed_on:
                # The new question may be for the same skill.
                self._stage.changed.wait_for(lambda: call.finished, self._stage.patience)
                return None
            if call.action and (call.error or call.abandoned) and not self._turn.said:
                self.acted = True
                return None
            return self._taken(hosted, call, said_before=0)

    def _run(self, hosted: HostedSkill, call: Call) -> Taken | None:
        with self._stage.changed:
            if not (hosted.available or hosted.may_overtake):
                if all(candidate.skill != hosted.skill_id for candidate in self.candidates):
                    self.candidates.append(busy(hosted.skill_id))
                return None
            said_before = len(self._turn.said)
            hosted.worker.post(call)
            self._get_ahead(hosted, call)
            if not self._worth_waiting(hosted, call):
                call.abandon()
            late = not self._follow(hosted, call)
            declined = call.result is False and not call.abandoned
            if not declined and (call.result or call.held is None):
                self._let_speak(call)
                return self._taken(hosted, call, said_before)
            self.chosen_at = None
            self.acted = not (declined or call.tentative or call.started_at is None)
            outcome = Outcome.DECLINED if declined else Outcome.TIMEOUT if late else Outcome.UNFINISHED
        outcome = Outcome.ERROR if call.error else outcome
        self._add(Candidate(hosted.skill_id, outcome, call.ms(self._stage.clock()), error=call.error))
        return None

    def _get_ahead(self, hosted: HostedSkill, call: Call) -> None:
        """Mycroft's handlers sleep while they show things, as it runs them side by side."""
        while call.state is State.QUEUED and hosted.may_overtake and not self._turn.cancelled:
            if not self._stage.changed.wait_for(lambda: call.state is not State.QUEUED, _OVERTAKING_WAIT):
                hosted.worker.overtake(call)

    def _worth_waiting(self, hosted: HostedSkill, call: Call) -> bool:
        """A route that was late the last time has had its one delayed question, and must be prompt."""
        if call.what not in hosted.worker.on_probation:
            return True
        return bool(self._stage.changed.wait_for(lambda: call.finished or call.last_speech, PROBATION_GRACE))

    def _call(self, work: Callable[[], object], what: str, kind: Kind, action: Action | None = None) -> Call:
        deadline = self._stage.clock() + self._stage.patience
        return Call(work, what, kind, turn=self._turn, deadline=deadline, action=action)

    def _follow(self, hosted: HostedSkill, call: Call) -> bool:
        """Wait, holding the lock, until `call` ends or asks the user something. False if it ran late."""
        stage, heard, release_at = self._stage, 0, float("inf")
        while not (call.finished or call.abandoned or self._turn.cancelled):
            now = stage.clock()
            if call.speeches != heard:
                # A skill that is still talking is not stuck.
                heard = call.speeches
                call.move_deadline(now + stage.patience)
                release_at = min(release_at, now + _HOLD)
            if call.state is State.ASKING:
                self._let_speak(call)
                # The wait outlives this turn, and is not ended by the next one's interruption.
                call.move_to(None)
                return True
            if call.state is State.PAUSED or now >= release_at:
                self._let_speak(call)
                self._turn.release()
                release_at = float("inf")
            if call.overdue(now):
                hosted.name_late(call)
                call.abandon()
                return False
            wake_at = min(release_at, now + 3600 if call.waiting else call.deadline or now)
            stage.changed.wait(wake_at - now)
        return True

    def _let_speak(self, call: Call) -> None:
        self.chosen_at = self.chosen_at or self._stage.clock()
        for item in call.release_held():
            self._turn.put(item)

    def _taken(self, hosted: HostedSkill, call: Call, said_before: int) -> Taken:
        answer = call.result if isinstance(call.result, Answer) else None
        self._add(Candidate(hosted.skill_id, Outcome.ANSWERED, call.ms(self._stage.clock())))
        return Taken(hosted.skill_id, " ".join(self._turn.said[said_before:]), answer, call.action)

    def _add(self, candidate: Candidate) -> None:
        """A skill whose bid was an action is listed already, and that stands unless the action failed."""
        bids = [each for each in self.candidates if each.skill == candidate.skill and each.bid]
        if not bids:
            self.candidates.append(candidate)
        elif candidate.outcome is not Outcome.ANSWERED:
            self.candidates[self.candidates.index(bids[0])] = candidate


def _show(skill: Any, phrase: str, data: object) -> None:
    if action := getattr(skill, "CQS_action", None):
        action(phrase, data)
