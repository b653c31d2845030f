"""While an alert rings, "stop" and "snooze" need no wake word. All else that is said then is dropped here."""

import re

from cqd.conversation.utterance import Utterance
from cqd.hearing.text import likeness

_ORDERS = ("stop", "snooze")
# As in "stop", "okay stop it" and "snooze please".
_BARE = re.compile(r"((ok|okay|please) )*(?P<order>stop|snooze)( (it|that|now|please|(?P=order)))*")
# A word that sounds this much like an order could be heard as one.
_ALIKE = 0.8


def order_in(utterance: Utterance) -> str | None:
    """Return "stop" or "snooze" if that is all that was said, and it was heard clearly enough to act on."""
    likeliest = next(utterance.transcripts(), None)
    if likeliest is None or likeliest.unclear or not likeliest.firm:
        return None
    bare = _BARE.fullmatch(likeliest.text)
    return bare["order"] if bare else None


def may_order(text: str) -> bool:
    """Say whether the device could end a ring itself by saying `text`, as with "stop the oven"."""
    words = re.findall(r"[a-z]+", text.lower())
    return any(order in word or likeness(word, order) >= _ALIKE for word in words for order in _ORDERS)
