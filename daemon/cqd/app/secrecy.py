"""Telling which answers the question log may not keep: a note's, and those that pass one on."""

import re
from collections.abc import Callable

from cqd.query.result import BUILT_IN, Result
from cqd.store import PRIVATE_SKILLS


class Secrecy:
    """`looks_back` tells whether a question is a command such as "repeat that"."""

    def __init__(self, looks_back: Callable[[str], bool]) -> None:
        self._looks_back = looks_back
        # The last answer that a skill gave, if it was private.
        self._secret = ""

    def is_private(self, result: Result) -> bool:
        """Call it with every result, in order."""
        if not result.answer:
            return False
        if result.skill == BUILT_IN:
            return bool(self._secret) and self._looks_back(result.question)
        private = result.skill in PRIVATE_SKILLS or self._quotes_secret(result.question, result.answer)
        self._secret = result.answer if private else ""
        return private

    def _quotes_secret(self, question: str, answer: str) -> bool:
        """A follow-up may restate it, or a number in it: "and in celsius"."""
        secret, said = _words(self._secret), _words(answer)
        if secret and set(secret) <= set(said):
            return True
        numbers = {word for word in secret if re.search(r"\d", word)} - set(_words(question))
        return not numbers.isdisjoint(said)


def _words(text: str) -> list[str]:
    # "4,821" is the same number as "4821".
    return re.findall(r"\d+|[^\W\d]+", text.casefold().replace(",", ""))
