"""Messages between skills, inside the process."""

import functools
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass

from cqd.compat.decorators import call_with
from cqd.compat.environment import any_host
from cqd.compat.message import Message, heard, said
from cqd.compat.services import Services
from cqd.skill.answer import Exchange
from cqd.skill.host import Announced, Asked, current_host

Handler = Callable[..., object]

_RESPONSE_WAIT = 3.0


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
    """One skill's end of the bus. A handler runs on its own skill's thread, unless the sender is waiting.

    Skills know it as MessageBusClient, and may make one with the address of a server.
    """

    def __init__(self, *address: object, **options: object) -> None:
        self._host = host = any_host()
        self._lock = threading.Lock()
        self._subscriptions: list[_Subscription] = []
        self._services = Services(host, self.emit)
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
            self._services.handle(message)

    def run_in_thread(self) -> None:
        """There is no connection to open, or to close."""

    run_forever = close = run_in_thread

    def wait_for_response(
        self, message: Message, reply_type: str | None = None, timeout: float | None = _RESPONSE_WAIT
    ) -> Message | None:
        """None at once if nobody handles `message`, as for the services that cqd lacks."""
        replies: queue.Queue[Message] = queue.Queue(1)
        waiter = _Subscription(reply_type or f"{message.msg_type}.response", replies.put_nowait, True, True)
        self._add(waiter)
        try:
            request = _Request(message)
            self._host.announce(request)
            self._services.handle(message)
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
                self._deliver(said(notice.answer, notice.skill), at_once=False)
            case Announced():
                self._deliver(said(notice.text, notice.skill), at_once=False)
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
