"""Messages between skills, inside the process."""

import functools
import queue
import re
import threading
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from cqd.compat.decorators import call_with
from cqd.compat.parse import normalize
from cqd.skill.answer import Exchange
from cqd.skill.host import Asked, Host, current_host

Handler = Callable[..., object]
Data = dict[str, Any]

_RESPONSE_WAIT = 3.0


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


@dataclass(eq=False)
class _Subscription:
    msg_type: str
    handler: Handler
    once: bool = False
    anywhere: bool = False  # safe on any thread


@dataclass
class _Request:
    """A message whose sender is blocked until the response. `takers` counts the handlers that got it."""

    message: Message
    takers: int = 0


class Bus:
    """One skill's end of the bus. A handler runs on its own skill's thread, unless the sender is waiting."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._lock = threading.Lock()
        self._subscriptions: list[_Subscription] = []
        host.listen(self._hear)

    def on(self, msg_type: str, handler: Handler) -> None:
        self._add(_Subscription(msg_type, handler))

    def once(self, msg_type: str, handler: Handler) -> None:
        self._add(_Subscription(msg_type, handler, once=True))

    def remove(self, msg_type: str, handler: Handler) -> None:
        self._drop(lambda known: known.msg_type == msg_type and known.handler == handler)

    def remove_all_listeners(self, msg_type: str) -> bool:
        return self._drop(lambda known: known.msg_type == msg_type)

    def emit(self, message: Message) -> None:
        if message.msg_type == "speak":
            self._host.speak(
                str(message.data.get("utterance", "")), bool(message.data.get("expect_response"))
            )
        else:
            self._host.announce(message)

    def wait_for_response(
        self, message: Message, reply_type: str | None = None, timeout: float | None = _RESPONSE_WAIT
    ) -> Message | None:
        """None at once if nobody handles `message`, as for all of the services that cqd lacks."""
        replies: queue.Queue[Message] = queue.Queue(1)
        waiter = _Subscription(reply_type or f"{message.msg_type}.response", replies.put_nowait, True, True)
        self._add(waiter)
        try:
            request = _Request(message)
            self._host.announce(request)
            return replies.get(timeout=(timeout or _RESPONSE_WAIT) if request.takers else 0)
        except queue.Empty:
            return None
        finally:
            self._drop(lambda known: known is waiter)

    def _add(self, subscription: _Subscription) -> None:
        with self._lock:
            self._subscriptions.append(subscription)

    def _drop(self, unwanted: Callable[[_Subscription], bool]) -> bool:
        with self._lock:
            before = self._subscriptions
            self._subscriptions = [known for known in before if not unwanted(known)]
            return len(self._subscriptions) < len(before)

    def _hear(self, notice: object) -> None:
        match notice:
            case Asked():
                self._deliver(heard(notice.question), at_once=False)
            case Exchange():
                said = {"utterance": notice.answer, "lang": "en-us", "meta": {"skill": notice.skill}}
                self._deliver(Message("speak", said, {"skill_id": notice.skill}), at_once=False)
            case Message():
                self._deliver(notice, at_once=current_host.get(None) is self._host)
            case _Request():
                notice.takers += self._deliver(notice.message, at_once=True)

    def _deliver(self, message: Message, at_once: bool) -> int:
        with self._lock:
            takers = [known for known in self._subscriptions if known.msg_type == message.msg_type]
            self._subscriptions = [each for each in self._subscriptions if not (each.once and each in takers)]
        what = f"its handler of {message.msg_type}"
        for taker in takers:
            if taker.anywhere:
                taker.handler(message)
            elif not at_once:
                self._host.submit(functools.partial(call_with, taker.handler, message), what)
            else:
                try:
                    call_with(taker.handler, message)
                except Exception as error:
                    self._host.report(error, what)
        return len(takers)
