"""The base class of a skill whose grammar says what it understands."""

from dataclasses import replace
from typing import Any

from cqd.skill.answer import Action, Answer, Exchange, Meaning
from cqd.skill.base import provided
from cqd.skill.common_query import CommonQuerySkill
from cqd.skill.handlers import Handlers
from cqd.skill.levels import CQSMatchLevel


class GrammarSkill(CommonQuerySkill):
    """A Common Query skill with a method for each intent of its grammar.

        class Legs(GrammarSkill):
            @answers("legs.count")
            def count(self, animal: str) -> Answer:
                return Answer(f"The {animal} has {LEGS[animal]} legs.", mouth=str(LEGS[animal]))

    Politeness, typos, corrections and follow-ups are dealt with before a method is called.
    """

    _cqd_handlers: Handlers
    _cqd_meaning: Meaning | None = None
    # Set by `cqd skill check`: an action may win, but is not carried out.
    _cqd_rehearsing = False

    @provided
    def previous(self) -> Exchange | None:
        """The answer before this question. For a correction, that is the one before what it corrects."""
        return self._cqd_meaning.previous if self._cqd_meaning else self._cqd.previous()

    def render(self, key: str, /, **values: object) -> str:
        """Fill in a dialog as a sentence: with a capital, and with one full stop after "D.C."."""
        text = self.dialog_renderer.render(key, values)
        if text.endswith("..") and not text.endswith("..."):
            text = text[:-1]
        return text[:1].upper() + text[1:].replace(".. ", ". ")

    def cqd_has_data(self) -> bool:
        """Called once, after loading. False spares the skill every question until the next reload."""
        return True

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        """Bid the answer to the likeliest meaning of the question in hand that a method accepts."""
        try:
            for meaning in self._cqd.meanings():
                self._cqd_meaning = meaning
                for handle, acts in self._cqd_handlers.bind(meaning):
                    if acts:
                        return phrase, CQSMatchLevel.EXACT, "", Action(meaning, handle)
                    if answer := handle():
                        answer = replace(answer, meaning=meaning)
                        return "" if answer.modest else phrase, answer.level, answer.text, answer
            return None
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
            answer = replace(action.run() or Answer(""), meaning=action.meaning)
        finally:
            self._cqd_meaning = None
        self.speak(answer.text)
        self.CQS_action(phrase, answer)
        return answer

    def _cqd_start(self) -> None:
        self._cqd_handlers = Handlers(self)
        super()._cqd_start()
