"""Common Query for one transcript: rounds of bids, until one is good enough. Nothing here has an effect."""

from collections.abc import Sequence
from dataclasses import dataclass

from cqd.answering.bids import Bid, rank
from cqd.answering.commands import Commands
from cqd.answering.question import Question
from cqd.answering.result import Candidate, Outcome
from cqd.answering.round import ask_all
from cqd.conversation.speech import Speech
from cqd.hosting.call import Call
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.skills import Skills
from cqd.hosting.turn import Turn
from cqd.skill import CQSMatchLevel
from cqd.skill.answer import Action, Answer, Meaning
from cqd_enclosure import Wish


@dataclass(frozen=True)
class Won:
    """The bids, the best first. The winner was asked `question`, and said and showed `held` meanwhile.

    `intent` is the one of its own grammar that a hand-written winner had from the parser.
    """

    ranked: list[Bid]
    hosted: HostedSkill
    question: Question
    held: Sequence[Speech | Wish]
    intent: str | None


class CommonQuery:
    """Hand-written skills get the question as it came. A grammar skill gets each round's meanings that
    it has a method for, and is not woken if there are none.

    Unless it `may_act`, a command or an action is passed over, and `refused_action` says so. A refusal
    is no bid: the first is kept in `refusal`, in case nothing else takes the question.
    """

    def __init__(self, skills: Skills, commands: Commands, turn: Turn, may_act: bool) -> None:
        self.refused_action = False
        self.refusal: Bid | None = None
        self._stage = skills.stage
        self._commands = commands
        self._turn = turn
        self._may_act = may_act
        self._bidders = {hosted.skill_id: hosted for hosted in skills if hosted.skill and hosted.bids}
        self._candidates = {name: Candidate(name, Outcome.DECLINED, 0.0) for name in self._bidders}
        self._asked: dict[str, tuple[Question, Call]] = {}

    @property
    def candidates(self) -> list[Candidate]:
        return list(self._candidates.values())

    def run(self, question: Question) -> Won | Action | None:
        """The winner; or a built-in command, where it took a follow-up or a rephrasing to see one."""
        by_hand = [hosted for hosted in self._bidders.values() if hosted.asks_itself]
        if any(hosted.handlers is None for hosted in by_hand):
            # It may read `parse`, and loading the parser must not count against its deadline.
            question.training.open()
        also = by_hand
        for meanings in question.rounds():
            if command := self._commands.propose(meanings):
                self.refused_action |= not self._may_act
                return command if self._may_act else None
            self._ask(question, meanings, also)
            also = []
            if self._settled or self._turn.cancelled:
                break
        else:
            if question.may_be_paraphrase and self._has_grammar_skills and self._trained(question):
                self._ask(question, question.paraphrases(), [])
        self._ask_again_with_parser(question, by_hand)
        if not self._bids and question.bare and not self.refused_action:
            declined = [
                each for each in by_hand if self._candidates[each.skill_id].outcome is Outcome.DECLINED
            ]
            self._ask(question.bare, [], declined)
        return self._winner()

    def probe(self, question: Question) -> Bid | None:
        """The best bid of the grammar skills for the question as it was said, with no bolder meaning."""
        self._ask(question, question.as_said, [])
        return next(iter(rank(self._bids, self._stage.outlet.has_display())), None)

    @property
    def _bids(self) -> list[Bid]:
        return [candidate.bid for candidate in self._candidates.values() if candidate.bid]

    @property
    def _has_grammar_skills(self) -> bool:
        return any(hosted.handlers for hosted in self._bidders.values())

    @property
    def _settled(self) -> bool:
        """Whether no bolder meaning is needed. A hand-written skill may bid low for anything at all."""
        return self.refused_action or any(
            bid.level is CQSMatchLevel.EXACT or self._bidders[bid.skill].handlers for bid in self._bids
        )

    def _trained(self, question: Question) -> bool:
        return question.training.finish(lambda: self._turn.cancelled)

    def _ask_again_with_parser(self, question: Question, by_hand: list[HostedSkill]) -> None:
        """A skill that reads `parse` needs the parser trained. Wait for that if the skill could win."""
        waiting = [
            each
            for each in by_hand
            if each.skill_id in self._asked and self._asked[each.skill_id][1].lacked_parser
        ]
        if not waiting:
            return
        intents = [intent for hosted in waiting for intent in question.intents_of(hosted.skill_id)]
        has_exact = any(bid.level is CQSMatchLevel.EXACT for bid in self._bids)
        if (not has_exact or question.fits_any(intents)) and self._trained(question):
            self._ask(question, [], waiting)

    def _ask(self, question: Question, meanings: Sequence[Meaning], also: Sequence[HostedSkill]) -> None:
        """Hold one round: of the skills that handle any of the meanings, and `also` these."""
        offers = {}
        for name, hosted in self._bidders.items():
            handlers = hosted.handlers
            own = tuple(each for each in meanings if handlers.handles(each.intent)) if handlers else ()
            in_play = self._candidates[name].outcome is Outcome.DECLINED
            if (own and in_play) or hosted in also:
                offers[hosted] = own
        if not offers or self._turn.cancelled:
            return
        self._turn.parse = question.parse
        for candidate, call in ask_all(offers, question.text, self._turn, self._stage):
            name = candidate.skill
            ms = self._candidates[name].ms + candidate.ms
            data = candidate.bid.data if candidate.bid else None
            refused = isinstance(data, Action) and not (self._may_act or data.only_asks)
            self.refused_action |= refused
            if isinstance(data, Answer) and data.refusal:
                self.refusal, refused = self.refusal or candidate.bid, True
            if refused or (call and call.lacked_parser):
                self._candidates[name] = Candidate(name, Outcome.DECLINED, ms)
            else:
                self._candidates[name] = Candidate(
                    name, candidate.outcome, ms, candidate.bid, candidate.error
                )
            if call:
                self._asked[name] = question, call

    def _winner(self) -> Won | None:
        ranked = rank(self._bids, self._stage.outlet.has_display())
        if not ranked:
            return None
        hosted = self._bidders[ranked[0].skill]
        question, call = self._asked[hosted.skill_id]
        intent = question.parse.get().intent if call.read_parse else None
        own = intent in question.intents_of(hosted.skill_id)
        return Won(ranked, hosted, question, call.held or (), intent if own else None)
