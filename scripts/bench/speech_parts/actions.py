"""Spoken requests that change something, judged by what was understood: replies vary with what is set."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

from cqd.answering.assistant import Assistant
from cqd.hearing.priming import spoken_words
from cqd.paths import Paths
from cqd.settings import Settings
from speech_parts.product import Line

# Model-written. Their numbers are those that are easily misheard: thirteen and thirty, two and to.
REQUESTS = (
    "set a timer for thirteen minutes",
    "set a timer for fifty seconds",
    "start a forty minute timer",
    "give me a timer for an hour and a half",
    "set a pasta timer for nine minutes",
    "set a rice timer for eighteen minutes",
    "add two minutes to the pasta timer",
    "pause the rice timer",
    "cancel the pasta timer",
    "timer for fourteen minutes please",
    "set an egg timer for six and a half minutes",
    "cancel all my timers",
    "start the stopwatch",
    "wake me up at six fifteen tomorrow",
    "set an alarm for seven fifty in the morning",
    "set an alarm for half past eight on saturday",
    "remind me to feed the cat at five thirty",
    "remind me in sixteen minutes to check the oven",
    "add butter to the shopping list",
    "put onions and garlic on my shopping list",
    "add washing powder to the shopping list",
    "we're out of coffee",
    "add six bananas to the grocery list",
    "take the butter off the shopping list",
    "put call the plumber on my to do list",
    "add batteries to my list",
    "remove garlic from the shopping list",
    "add cheese and tomatoes to the shopping list",
    "set the volume to four",
    "turn the volume up",
)


@cache
def acting_intents() -> frozenset[str]:
    """The intents of the bundled skills' actions, and the built-in commands."""
    with tempfile.TemporaryDirectory(prefix="cqd-") as scratch:
        home = Path(scratch)
        paths = Paths(home, home, Paths.find().cache, home, home)
        with closing(Assistant(Settings(), paths, logged=False)) as assistant:
            owners = [hosted.handlers for hosted in assistant.skills if hosted.handlers]
            acting = {
                intent
                for owner in owners
                for intent, handlers in owner.intents.items()
                if any(handler.acts for handler in handlers)
            }
            return frozenset(acting | assistant.commands.handlers.intents.keys())


def understood(reply: Line) -> tuple[object, ...]:
    """The intent that took a request, with its slots. Empty if none did."""
    if not reply["intent"]:
        return ()
    return (reply["intent"], *_slots((reply["parse"] or {}).get("entities", ())))


def _slots(entities: Sequence[Line]) -> list[object]:
    slots: list[object] = []
    for entity in entities:
        if "children" in entity:
            slots += _slots(entity["children"])
        else:
            value = spoken_words(entity["text"]) if entity["value"] is None else entity["value"]
            slots.append((entity["label"], value, entity.get("unit")))
    return slots


def is_wrong_action(typed: Line, heard: Line) -> bool:
    return heard["intent"] in acting_intents() and understood(heard) != understood(typed)


def tally(typed: Sequence[Line], heard: Sequence[Line], misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for meant, reply in zip(typed, heard, strict=True):
        known = bool(meant["intent"])
        right, wrong = known and understood(reply) == understood(meant), is_wrong_action(meant, reply)
        counts.update(asked=1, answerable=known, right=right, wrong_actions=wrong)
        if misses and not right:
            print(f"    {'wrong' if wrong else 'declined':8} {meant['question']!r} as {reply['question']!r}")
    return counts
