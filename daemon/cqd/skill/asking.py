"""Asking the user something, and waiting on the skill's thread for the reply."""

import contextlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from cqd.grammar.matcher import Wanted
from cqd.skill.host import Host
from cqd.skill.reply import Reply, choice, yes_or_no
from cqd.skill.resources import Resources, fold

T = TypeVar("T")

REPLY_SECONDS = 15.0
_AGAIN = "Sorry, I didn't get that. "
# "No thank you" may be a request to some skill, but is a reply here. "Is it ok to eat rhubarb" is not.
LONGEST_YES_OR_NO = 3


class Asker:
    """Each wait is made inside `waiting()`. `gave_up` is set when a question has had no usable reply."""

    def __init__(self, host: Host, resources: Resources) -> None:
        self.waiting: Callable[[], AbstractContextManager[None]] = contextlib.nullcontext
        self.gave_up = False
        self._host = host
        self._resources = resources

    def ask(self, prompt: str, understand: Callable[[Reply], T | None], wanted: Wanted) -> T | None:
        """Ask, at most twice, until `understand` makes something of a reply."""
        for words in (prompt, _AGAIN + prompt):
            with self.waiting():
                self._host.speak(words)
                reply = self._host.await_reply(REPLY_SECONDS, wanted)
            if reply is None or reply.cancels:
                break
            if reply.firm and (understood := understand(reply)) is not None:
                return understood
            if reply.is_request:
                self._host.pass_on()
                break
        self.gave_up = True
        return None

    def words(self, prompt: str, validator: Callable[[str], object] | None) -> str | None:
        def understand(reply: Reply) -> str | None:
            is_valid = validator(reply.text) if validator else not reply.is_request
            return reply.text if is_valid else None

        return self.ask(prompt, understand, {})

    def yes_or_no(self, prompt: str) -> str | None:
        def understand(reply: Reply) -> str | None:
            if reply.is_request and len(reply.text.split()) > LONGEST_YES_OR_NO:
                return None
            return yes_or_no(reply.text, self._resources)

        return self.ask(prompt, understand, {})

    def selection(self, prompt: str, options: Sequence[str]) -> str | None:
        if len(options) < 2:
            return options[0] if options else None

        def understand(reply: Reply) -> str | None:
            # "How long is left on the pasta timer" names an option, but does not choose it.
            openings = {"the", "my"} | {fold(option).partition(" ")[0] for option in options}
            if reply.is_request and fold(reply.text).partition(" ")[0] not in openings:
                return None
            return choice(reply.text, options, self._host.now())

        listed = f"{', '.join(options[:-1])} or {options[-1]}?"
        return self.ask(f"{prompt.rstrip('?')}: {listed}" if prompt else listed, understand, {})
