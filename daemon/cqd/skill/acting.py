"""Carrying out a grammar skill's actions, so that each can be corrected and undone."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from cqd.errors import SaveError
from cqd.skill.alerts import AlertError
from cqd.skill.answer import Action, Answer, Meaning, Understood
from cqd.skill.asking import Asker
from cqd.skill.changes import Effects
from cqd.skill.handlers import Handlers
from cqd.skill.history import Deed
from cqd.skill.host import Host
from cqd.skill.reply import Reply
from cqd.skill.transaction import Transaction


class Actor:
    """`restored` tells the skill that its state has been put back."""

    def __init__(
        self,
        host: Host,
        handlers: Handlers,
        asker: Asker,
        new_transaction: Callable[[], Transaction],
        restored: Callable[[], None],
    ) -> None:
        self._host = host
        self._handlers = handlers
        self._asker = asker
        self._new_transaction = new_transaction
        self._restored = restored
        # The last action that asked back, with its replies.
        self._asked: Action | None = None
        # Replies that the action in hand will get without asking, and those that it has had.
        self._to_replay: list[Understood] = []
        self._replies: list[Understood] = []

    def again_with(self, meaning: Meaning) -> Action | None:
        """The last action over again, if `meaning` stands in for its last reply: "no, nineteen"."""
        if self._asked is None:
            return None
        *earlier, last = self._asked.replies
        if meaning.follows is not last.meaning:
            return None
        understood = self._understand([meaning], last.methods)
        return replace(self._asked, replies=(*earlier, understood)) if understood else None

    def ask_back(self, prompt: str, methods: Sequence[Callable[..., object]]) -> object:
        def understand(reply: Reply) -> Understood | None:
            # A free slot takes any words, even "what time is it".
            meanings = [each for each in reply.meanings if not (reply.is_request and 0 in each.guessed)]
            return self._understand(meanings, methods)

        understood: Understood | None
        if self._to_replay and self._to_replay[0].methods == tuple(methods):
            understood = self._to_replay.pop(0)
        else:
            understood = self._asker.ask(prompt, understand, self._handlers.wanted_by(methods))
        if understood is None:
            return None
        self._replies.append(understood)
        return understood.value

    def perform(self, action: Action) -> Answer:
        """Run the action. Its changes are on disk when this returns, or else none was made."""
        request = action.replies[-1].meaning if action.replies else action.meaning
        corrected = self._host.history.corrected_by(request)
        own = corrected is not None and corrected.skill == self._host.skill_id
        self._to_replay, self._replies = list(action.replies), []
        answer, effects = self._attempt(action.run, corrected.effects if corrected and own else None)
        reply = self._replies[-1].meaning if self._replies else None
        answer = replace(answer, meaning=action.meaning, reply=reply)
        self._to_replay = []
        if effects is None:
            return answer
        self._asked = replace(action, replies=tuple(self._replies)) if self._replies else None
        if corrected and not own:
            corrected.undo_later()
        if action.undoable and effects.matter:
            self._host.history.record(self._deed(answer, effects))
        elif corrected:
            self._host.history.record(None)
        return answer

    def undo(self, deed: Deed) -> Answer:
        answer, effects = self._attempt(lambda: Answer(deed.undone), deed.effects)
        if effects is not None:
            self._host.history.record(None)
        return answer

    def _attempt(
        self, run: Callable[[], Answer | None], undoing: Effects | None
    ) -> tuple[Answer, Effects | None]:
        """Take back `undoing`, and then run. Returns the effects of the run, or None if it failed."""
        kept = None
        with self._new_transaction() as transaction:
            self._asker.waiting, self._asker.gave_up = transaction.pause, False
            try:
                if undoing:
                    transaction.take_back(undoing)
                    self._restored()
                answer = run() or Answer("")
                # What nobody hears confirmed must not be done.
                if not (answer.refusal or self._host.abandoned()):
                    transaction.commit()
                    # A correction that is cancelled halfway must not cost what it was to correct.
                    if transaction.effects.matter or not self._asker.gave_up:
                        kept = transaction.effects
            except SaveError as error:
                answer = Answer(f"I couldn't save that: {error}.", refusal=True)
            except AlertError as error:
                answer = Answer(str(error), refusal=True)
            finally:
                self._asker.waiting = contextlib.nullcontext
                if kept is None:
                    self._roll_back(transaction)
        return answer, kept

    def _roll_back(self, transaction: Transaction) -> None:
        try:
            if transaction.roll_back():
                self._restored()
        except AlertError as error:
            self._host.report(error, "taking back an action that failed")

    def _deed(self, answer: Answer, effects: Effects) -> Deed:
        meanings = tuple(meaning for meaning in (answer.meaning, answer.reply) if meaning)
        undone = answer.undone or (f"I've undone this: {answer.text}" if answer.text else "I've undone that.")
        undo = functools.partial(self._attempt, lambda: None, effects)
        later = functools.partial(self._host.submit, undo, "undoing a corrected action")
        return Deed(self._host.skill_id, meanings, effects, undone, later)

    def _understand(
        self, meanings: Sequence[Meaning], methods: Sequence[Callable[..., object]]
    ) -> Understood | None:
        self._handlers.resolved.clear()
        for meaning in meanings:
            if (value := self._handlers.read_reply(meaning, methods)) is not None:
                return Understood(meaning, tuple(methods), value)
        return None
