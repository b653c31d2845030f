"""Running one Common Query round."""

import functools
import logging
from collections.abc import Mapping, Sequence
from typing import Any

from cqd.answering.bids import Bid, read_bid
from cqd.answering.patience import Awaited, round_end
from cqd.answering.result import Candidate, Outcome
from cqd.hosting.call import Call, Kind
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.stage import Stage
from cqd.hosting.turn import Turn
from cqd.skill import Answer, CQSMatchLevel
from cqd.skill.answer import Meaning

log = logging.getLogger(__name__)

_MATCH = "CQS_match_query_phrase"


def ask_all(
    offers: Mapping[HostedSkill, Sequence[Meaning]], question: str, turn: Turn, stage: Stage
) -> list[tuple[Candidate, Call | None]]:
    """Ask these skills at once, each with its meanings. Returns each one's part, and any call."""
    with stage.changed:
        start = stage.clock()
        deadline = start + stage.patience
        calls = {}
        for hosted, meanings in offers.items():
            lingers = _lingers(hosted)
            if hosted.available or lingers:
                work = functools.partial(_match, hosted, question)
                call = Call(work, _MATCH, Kind.MATCH, turn=turn, deadline=deadline, meanings=meanings)
                calls[hosted] = hosted.worker.post(call)
                if lingers:
                    hosted.worker.overtake(call)
        while not turn.cancelled and (left := _end(calls, start, deadline) - stage.clock()) > 0:
            stage.changed.wait(left)
        now = stage.clock()
        parts = [
            (_candidate(hosted, calls.get(hosted), now, stage.patience), calls.get(hosted))
            for hosted in offers
        ]
        for call in calls.values():
            call.abandon()
    return parts


def busy(skill: str) -> Candidate:
    return Candidate(skill, Outcome.SKIPPED, 0.0, error="it is still busy with an earlier call")


def _lingers(hosted: HostedSkill) -> bool:
    """Whether a Mycroft skill is still in the handler of an earlier request."""
    call = hosted.worker.current
    return call is not None and call.kind is Kind.HANDLER and hosted.may_overtake


def _match(hosted: HostedSkill, question: str) -> Bid | None:
    skill: Any = hosted.skill
    return read_bid(hosted.skill_id, question, skill.CQS_match_query_phrase(question))


def _end(calls: dict[HostedSkill, Call], start: float, deadline: float) -> float:
    awaited, exact = [], []
    for hosted, call in calls.items():
        if call.abandoned:
            continue
        if call.finished_at is None:
            awaited.append(_awaited(hosted, call, start))
        elif call.result and not call.lacked_parser and _is_decisive(call.result):
            exact.append(call.finished_at)
    return round_end(awaited, start, deadline, min(exact, default=None))


def _is_decisive(bid: Bid) -> bool:
    """A refusal or a modest answer gives way to others, so it must not cut a slower skill short."""
    gives_way = isinstance(bid.data, Answer) and (bid.data.refusal or bid.data.modest)
    return bid.level is CQSMatchLevel.EXACT and not gives_way


def _awaited(hosted: HostedSkill, call: Call, start: float) -> Awaited:
    ahead, on_probation = hosted.worker.current, _MATCH in hosted.worker.on_probation
    if ahead is None or ahead is call:
        return Awaited(None, on_probation)
    return Awaited(ahead.deadline if hosted.available else start, on_probation, ahead.abandoned)


def _candidate(hosted: HostedSkill, call: Call | None, now: float, patience: float) -> Candidate:
    name = hosted.skill_id
    if call is None:
        return busy(name)
    if call.error or call.abandoned:
        return Candidate(name, Outcome.ERROR, call.ms(now), error=call.error or "it talked without end")
    # A late call can be finished by now, if it kept the interpreter to itself meanwhile.
    late = call.ms(now) > patience * 1000
    if call.finished and not late:
        outcome = Outcome.ANSWERED if call.result else Outcome.DECLINED
        return Candidate(name, outcome, call.ms(now), call.result)
    if late or hosted.state == "stuck" or call.overdue(now):
        hosted.name_late(call)
        return Candidate(name, Outcome.TIMEOUT, call.ms(now), error="it missed the deadline")
    log.debug("skill %s had not replied when the round ended", name)
    return Candidate(name, Outcome.UNFINISHED, call.ms(now), error="the round ended first")
