"""The base class of a skill whose grammar says what it understands."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, cast

from cqd.skill.acting import Actor
from cqd.skill.answer import Action, Answer, Exchange, Meaning
from cqd.skill.base import provided
from cqd.skill.common_query import CommonQuerySkill
from cqd.skill.handlers import Handlers
from cqd.skill.history import Deed
from cqd.skill.levels import CQSMatchLevel
from cqd.skill.spoken import Spoken
from cqd.skill.transaction import Transaction

T = TypeVar("T")


class GrammarSkill(CommonQuerySkill):
    """A Common Query skill with a method for each intent of its grammar.

        class Legs(GrammarSkill):
            @answers("legs.count")
            def count(self, animal: str) -> Answer:
                return Answer(f"The {animal} has {LEGS[animal]} legs.", mouth=str(LEGS[animal]))

    Politeness, typos, corrections and follow-ups are dealt with before a method is called.
    """

    _cqd_handlers: Handlers
    _cqd_actor: Actor
    _cqd_meaning: Meaning | None = None
    # Set by `cqd skill check`: an action may win, but is not carried out.
    _cqd_rehearsing = False

    @provided
    def previous(self) -> Exchange | None:
        """The answer before this question. For a correction, that is the one before what it corrects."""
        return self._cqd_meaning.previous if self._cqd_meaning else self._cqd.previous()

    @provided
    def spoken(self) -> Spoken | None:
        """The transcript in hand and its rivals, or None if the question was typed."""
        return self._cqd.spoken()

    def render(self, key: str, /, **values: object) -> str:
        """Fill in a dialog as a sentence: with a capital, and with one full stop after "D.C."."""
        text = self.dialog_renderer.render(key, values)
        if text.endswith("..") and not text.endswith("..."):
            text = text[:-1]
        return text[:1].upper() + text[1:].replace(".. ", ". ")

    def ask_back(self, prompt: str, *methods: Callable[..., T | None]) -> T | None:
        """Ask, and return what one of these @replies methods makes of the reply, or None."""
        return cast(T | None, self._cqd_actor.ask_back(self._cqd_render(prompt, None), methods))

    def after_asking(self, answer: Callable[[], Answer | None]) -> Answer:
        """For an @answers method that has to ask back: `answer` is called if it wins, and may ask."""
        return Answer("", deferred=answer)

    def cqd_restored(self) -> None:
        """Called when an undo or a failed action has put `saved` back, for a skill that mirrors it."""

    def cqd_has_data(self) -> bool:
        """Called once, after loading. False spares the skill every question until the next reload."""
        return True

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        """Bid the answer to the likeliest meaning of the question in hand that a method accepts."""
        refusal = None
        try:
            for meaning in self._cqd.meanings():
                self._cqd_meaning = meaning
                if again := self._cqd_actor.again_with(meaning):
                    return phrase, CQSMatchLevel.EXACT, "", again
                for handle, handler in self._cqd_handlers.bind(meaning):
                    if handler.acts:
                        return phrase, CQSMatchLevel.EXACT, "", Action(meaning, handle, handler.undoable)
                    answer = handle()
                    if answer and answer.deferred:
                        asking = Action(meaning, answer.deferred, undoable=False, only_asks=True)
                        return phrase, answer.level, "", asking
                    if answer and answer.refusal:
                        refusal = refusal or (phrase, answer.level, answer.text, answer)
                    elif answer:
                        answer = replace(answer, meaning=meaning)
                        return "" if answer.modest else phrase, answer.level, answer.text, answer
            return refusal
        finally:
            self._cqd_meaning = None
            self._cqd_handlers.resolved.clear()

    def CQS_action(self, phrase: str, answer: Answer, /) -> None:
        """Show the answer's `mouth`. Extend this to show more."""
        if answer.mouth:
            self.enclosure.mouth_text(answer.mouth)

    def _cqd_act(self, phrase: str, action: Action) -> Answer:
        """Carry out the action that won, and say how it went."""
        if self._cqd_rehearsing:
            return Answer("", meaning=action.meaning)
        self._cqd_meaning = action.meaning
        try:
            answer = self._cqd_actor.perform(action)
        finally:
            self._cqd_meaning = None
        self.speak(answer.text)
        self.CQS_action(phrase, answer)
        return answer

    def _cqd_undo(self, deed: Deed) -> Answer:
        answer = self._cqd_actor.undo(deed)
        self.speak(answer.text)
        return answer

    def _cqd_transaction(self) -> Transaction:
        return Transaction(self._cqd_saved, self.alerts)

    def _cqd_start(self) -> None:
        self._cqd_handlers = Handlers(self)
        self._cqd_actor = Actor(
            self._cqd, self._cqd_handlers, self._cqd_asker, self._cqd_transaction, self.cqd_restored
        )
        super()._cqd_start()
