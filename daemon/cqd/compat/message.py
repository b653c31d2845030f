"""The message that handlers are given, and that the bus carries."""

import functools
import re
from contextvars import ContextVar
from typing import Any

from cqd.compat.parse import normalize

Data = dict[str, Any]


class Message:
    def __init__(self, msg_type: str, data: Data | None = None, context: Data | None = None) -> None:
        self.msg_type = self.type = msg_type
        self.data = data or {}
        self.context = context or {}

    def __repr__(self) -> str:
        return f"Message({self.msg_type!r}, {self.data!r})"

    def forward(self, msg_type: str, data: Data | None = None) -> "Message":
        return Message(msg_type, data, dict(self.context))

    def reply(self, msg_type: str, data: Data | None = None, context: Data | None = None) -> "Message":
        return Message(msg_type, data, self.context | (context or {}))

    def response(self, data: Data | None = None, context: Data | None = None) -> "Message":
        return self.reply(f"{self.msg_type}.response", data, context)

    def utterance_remainder(self) -> str:
        """The utterance without the keywords that its intent matched, normalised."""
        text = str(self.data.get("utterance") or "").lower().rstrip("?!. ")
        for form in (str, functools.partial(normalize, remove_articles=False)):
            text = form(text)
            for tag in self.data.get("__tags__", ()):
                text = re.sub(rf"(?<!\w){re.escape(tag['match'])}(?!\w)", "", text)
        return normalize(re.sub(r",(?!\d)", " ", text))


# The message that the handler on this thread was given.
current_message: ContextVar[Message | None] = ContextVar("current_message", default=None)


def dig_for_message(max_records: int = 10) -> Message | None:
    return current_message.get()


def heard(question: str, msg_type: str = "recognizer_loop:utterance", **more: object) -> Message:
    return Message(msg_type, {"utterance": question, "utterances": [question], "lang": "en-us", **more})


def said(text: str, skill: str) -> Message:
    return Message(
        "speak", {"utterance": text, "lang": "en-us", "meta": {"skill": skill}}, {"skill_id": skill}
    )
