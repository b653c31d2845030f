"""One turn's trip: proposals, which have no effects, for each transcript; then one commit."""

import dataclasses
import logging
from collections.abc import Iterable, Iterator

from cqd.answering.bids import Bid, why_first
from cqd.answering.commands import BEFORE_A_REPLY, FORGET, LEFT_TO_SKILLS, UNDO, Commands
from cqd.answering.common_query import CommonQuery
from cqd.answering.follow_ups import Recall
from cqd.answering.performance import Performance, Taken
from cqd.answering.question import Question
from cqd.answering.replying import as_reply
from cqd.answering.result import Result
from cqd.conversation.speech import Speech
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.importing import describe
from cqd.hosting.skills import Skills
from cqd.hosting.turn import Turn
from cqd.parser import Reading
from cqd.skill import CQSMatchLevel, GrammarSkill
from cqd.skill.answer import Action, Answer, Exchange, Meaning
from cqd.skill.history import Deed
from cqd.skill.host import BUILT_IN, COMMON_QUERY_PRIORITY, Asked, Route

log = logging.getLogger(__name__)

DOUBTFUL = "it may be a command or an action, but was not heard clearly enough for one"


class Routing:
    """`run` blocks until the winner has finished, or is waiting for the user.

    Only the likeliest transcript may lead to an effect, and only if it was heard `firmly`. The
    others are there in case it is a misheard question, and can do no more than be answered.
    """

    def __init__(self, skills: Skills, commands: Commands, recall: Recall, turn: Turn, start: float) -> None:
        self._skills = skills
        self._stage = skills.stage
        self._commands = commands
        self._recall = recall
        self._turn = turn
        self._start = start
        self._performance = Performance(self._stage, turn)
        self._announced = False
        self._doubtful = False
        self._refusal: Bid | None = None

    def run(self, likeliest: Question, firmly: bool, others: Iterable[Question]) -> Result:
        with self._stage.answering_a_question():
            result = (
                self._command(likeliest, firmly)
                or self._reply(likeliest, firmly)
                or self._routes(likeliest, firmly, before_query=True)
                or self._query(likeliest, may_act=firmly)
                or self._first_answer(others)
                or self._routes(likeliest, firmly, before_query=False)
                or self._refuse(likeliest)
            )
            return result or self._unanswered(
                likeliest, DOUBTFUL if self._doubtful else "every skill declined"
            )

    def _command(self, question: Question, firmly: bool) -> Result | None:
        action = self._commands.propose(question.as_said)
        if action is None or (self._skills.awaiting_reply() and action.meaning.intent not in BEFORE_A_REPLY):
            return None
        if not firmly:
            # A waiting skill must not get a doubtful "stop" for its reply either.
            return self._unanswered(question, DOUBTFUL)
        if action.meaning.intent in LEFT_TO_SKILLS and not self._skills.awaiting_reply():
            taken = self._routes(question, firmly, before_query=True, only_intents=True)
            return taken or self._carry_out(question, action)
        return self._carry_out(question, action)

    def _carry_out(self, question: Question, action: Action) -> Result:
        self._settle(question)
        if action.meaning.intent == UNDO and (undone := self._undo(question, action)):
            return undone
        said: list[str] = []
        if action.meaning.intent == FORGET and self._stage.history.just_done and (doer := self._last_doer()):
            taken = self._performance.undo(*doer)
            if taken is None:
                return self._unanswered(question, f"{doer[0].skill_id} did not finish undoing its action")
            said.append(taken.said)
        reply = action.run() or Answer("")
        self._turn.put(Speech(reply.text, expect_response=self._skills.awaiting_reply() is not None))
        if action.meaning.entities:
            self._recall.answered(action.meaning, self._stage.clock())
        text = " ".join([*said, reply.text])
        return self._report(
            self._result(question, text, BUILT_IN, "it is a built-in command", action.meaning)
        )

    def _last_doer(self) -> tuple[HostedSkill, Deed] | None:
        """The last deed and its skill, if that can still undo it."""
        deed = self._stage.history.last
        for hosted in self._skills:
            if deed and hosted.skill_id == deed.skill and isinstance(hosted.skill, GrammarSkill):
                return hosted, deed
        return None

    def _undo(self, question: Question, command: Action) -> Result | None:
        """None if there is nothing to undo."""
        if (doer := self._last_doer()) is None:
            return None
        hosted, deed = doer
        taken = self._performance.undo(hosted, deed)
        if taken is None:
            return self._unanswered(question, f"{deed.skill} did not finish undoing its action")
        return self._acted(question, dataclasses.replace(taken, action=command), "it undid its last action")

    def _reply(self, question: Question, firmly: bool) -> Result | None:
        """Hand the words to a skill that has asked the user something."""
        if not (waiting := self._skills.awaiting_reply()):
            return None
        self._settle(question)
        hosted, call = waiting
        taken = self._performance.reply(self._skills, as_reply(question, call.wanted, firmly))
        if taken:
            why = "it was waiting for a reply"
            return (
                self._acted(question, taken, why, is_reply=True)
                if taken.action
                else self._taken(question, taken, why)
            )
        if self._performance.acted:
            return self._unanswered(question, f"{hosted.skill_id} took the reply, and did not finish")
        # A command that could have been a reply has been held back until now.
        return self._command(question, firmly)

    def _routes(
        self, question: Question, firmly: bool, before_query: bool, only_intents: bool = False
    ) -> Result | None:
        """Offer the question to intents and fallbacks. These cannot propose, so running one is a commit."""
        routes = [
            (hosted, route)
            for hosted in self._skills
            if hosted.skill
            for route in hosted.routes
            if (route.priority < COMMON_QUERY_PRIORITY) == before_query
            if not (only_intents and route.tentative)
        ]
        for priority in sorted({route.priority for _, route in routes}):
            for hosted, route in _takers(
                [pair for pair in routes if pair[1].priority == priority], question.text
            ):
                if self._turn.cancelled:
                    return None
                if not (firmly or route.tentative):
                    self._doubtful = True
                    continue
                self._settle(question)
                if taken := self._performance.handle(hosted, route, question.text):
                    return self._taken(question, taken, f"its {route.name} took the question")
                if self._performance.acted:
                    return self._unanswered(
                        question, f"{hosted.skill_id} took the question, and did not finish"
                    )
        return None

    def _first_answer(self, others: Iterable[Question]) -> Result | None:
        # A hint does not show that the question was heard rightly.
        understood = self._refusal is not None and not self._refusal.data.hint
        for question in () if self._turn.cancelled or understood else others:
            if result := self._query(question, may_act=False, doubts=False):
                return result
            if self._turn.cancelled:
                break
        return None

    def _query(self, question: Question, may_act: bool, doubts: bool = True) -> Result | None:
        query = CommonQuery(self._skills, self._commands, self._turn, may_act)
        won = query.run(question)
        self._performance.note(query.candidates)
        self._doubtful |= doubts and query.refused_action
        if doubts:
            self._refusal = query.refusal
        if won is None or self._turn.cancelled:
            return None
        if isinstance(won, Action):
            return self._carry_out(question, won)
        best = won.ranked[0]
        if self._turn.pause and not (isinstance(best.data, Action) or won.held):
            self._turn.pause.foresee(best.answer)
        self._settle(question)
        why = why_first(won.ranked, self._stage.outlet.has_display())
        if isinstance(best.data, Action):
            taken = self._performance.act(won.hosted, won.question.text, best.data)
            if taken is None:
                return self._unanswered(question, f"{best.skill} took the question, and did not finish")
            return self._acted(question, taken, why, is_reply=bool(best.data.replies))
        with self._stage.changed:
            self._performance.answer(won.held, best.answer)
            result = self._answered(question, best.answer, best.skill, why, best, won.intent)
            reported = self._performance.show(
                won.hosted, won.question.text, best.data, lambda: self._report(result)
            )
        return dataclasses.replace(reported, mouth=self._turn.mouth)

    def _settle(self, question: Question) -> None:
        """Tell the skills what was asked: once a turn, when its transcript is settled.

        Every effect comes after this, so here an early turn waits to learn that the question was whole.
        """
        waited_from = self._stage.clock()
        self._turn.await_whole()
        self._start += self._stage.clock() - waited_from
        self._turn.parse = question.parse
        if not self._announced:
            self._announced = True
            self._stage.announce(Asked(question.text))

    def _taken(self, question: Question, taken: Taken, why: str) -> Result:
        return self._report(self._answered(question, taken.said, taken.skill, why, None))

    def _acted(self, question: Question, taken: Taken, why: str, is_reply: bool = False) -> Result:
        """The result of an action that has ended, or is asking something."""
        assert taken.action
        meaning = taken.action.meaning
        answer = taken.answer or Answer(taken.said, meaning=meaning)
        if answer.refusal:
            refused = self._refused(question, taken.skill, taken.said)
            return dataclasses.replace(refused, intent=meaning.intent)
        bid = Bid(taken.skill, CQSMatchLevel.EXACT, False, 1.0, taken.said, answer)
        result = self._answered(question, taken.said, taken.skill, why, bid)
        if is_reply:
            # The request's slots are in another sentence, and the log would mask the wrong words.
            reading = self._result(question, None, None, why, answer.reply).reading
            result = dataclasses.replace(result, reading=reading)
        return self._report(dataclasses.replace(result, intent=meaning.intent))

    def _refuse(self, question: Question) -> Result | None:
        if self._refusal is None or self._doubtful or self._turn.cancelled:
            return None
        if self._refusal.data.hint:
            if self._refusal.answer in self._stage.hints_given:
                return None
        elif self._turn.pause:
            self._turn.pause.foresee(self._refusal.answer)
        self._settle(question)
        if self._refusal.data.hint:
            self._stage.hints_given.add(self._refusal.answer)
        self._performance.answer((), self._refusal.answer)
        return self._refused(question, self._refusal.skill, self._refusal.answer)

    def _refused(self, question: Question, skill: str, refusal: str) -> Result:
        result = self._unanswered(question, f"{skill} refused")
        return dataclasses.replace(result, refusal=refusal, refused_by=skill)

    def _answered(
        self,
        question: Question,
        answer: str,
        skill: str,
        why: str,
        bid: Bid | None,
        intent: str | None = None,
    ) -> Result:
        data = bid.data if bid else None
        meaning, reply = (data.meaning, data.reply) if isinstance(data, Answer) else (None, None)
        if answer:
            # A meaning holds the exchange before it, so to keep it here would keep them all.
            if isinstance(data, Answer):
                data = dataclasses.replace(data, meaning=None, reply=None)
            self._stage.remember(Exchange(question.text, answer, skill, data))
            self._recall.answered(meaning, self._stage.clock(), reply)
        result = self._result(question, answer, skill, why, meaning)
        return dataclasses.replace(
            result, level=bid.level.name if bid else None, intent=result.intent or intent
        )

    def _unanswered(self, question: Question, why: str) -> Result:
        self._settle(question)
        if not question.may_correct:
            self._stage.history.correctable = False
        if why != DOUBTFUL:
            self._recall.unanswered(question.likeliest, self._stage.clock())
        return self._result(question, None, None, why)

    def _result(
        self,
        question: Question,
        answer: str | None,
        skill: str | None,
        why: str,
        meaning: Meaning | None = None,
    ) -> Result:
        chosen_at = self._performance.chosen_at or self._stage.clock()
        reading = None
        if meaning:
            reading = Reading(question.text, meaning.intent, 1.0, entities=meaning.entities)
        elif question.parse.ready:
            reading = question.parse.get()
        return Result(
            question.text,
            answer,
            skill,
            ms=(chosen_at - self._start) * 1000,
            candidates=tuple(self._performance.candidates),
            reading=reading,
            why=why,
            intent=meaning.intent if meaning else None,
        )

    def _report(self, result: Result) -> Result:
        with self._stage.changed:
            country = self._stage.settings.location.country_code
            result = dataclasses.replace(
                result, mouth=self._turn.mouth, said=tuple(self._turn.said), country=country
            )
            self._turn.report(result.to_json)
        return result


def _takers(routes: list[tuple[HostedSkill, Route]], text: str) -> Iterator[tuple[HostedSkill, Route]]:
    """The routes of one priority that want the question, the highest score first."""
    scored = []
    for hosted, route in routes:
        try:
            score = route.score(text) if route.score else 0.0
        except Exception as error:
            log.error("skill %s failed to match: %s", hosted.skill_id, describe(error, hosted.folder))
            continue
        if score is not None:
            scored.append((score, hosted, route))
    return ((hosted, route) for _, hosted, route in sorted(scored, key=lambda row: -row[0]))
