"""Choose which of a skill's sentences the parser trains on."""

from collections.abc import Sequence

from cqd.parser.examples import UNKNOWN, Example

# The intents of a skill share this many sentences, so only a skill with many intents loses any. Training
# takes time in proportion to all the sentences times all the intents, and ten times as long on a Pi.
_FOR_A_SKILL = 500
_FEWEST_FOR_AN_INTENT = 30


def thinned(examples: Sequence[Example]) -> list[Example]:
    """Some of one skill's examples, in their order. Every word of a wording, and every label, stays."""
    by_intent: dict[str, list[Example]] = {}
    for example in examples:
        by_intent.setdefault(example.intent, []).append(example)
    kept = set(by_intent.pop(UNKNOWN, ()))
    for own in by_intent.values():
        kept |= _chosen(own, max(_FOR_A_SKILL // len(by_intent), _FEWEST_FOR_AN_INTENT))
    return [example for example in examples if example in kept]


def _chosen(examples: Sequence[Example], share: int) -> set[Example]:
    """An even spread of about `share` examples, and each other one that shows something new."""
    chosen = set(examples[:: max(round(len(examples) / share), 1)])
    shown = {term for example in chosen for term in _terms(example)}
    for example in examples:
        if not (terms := _terms(example)) <= shown:
            chosen.add(example)
            shown |= terms
    return chosen


def _terms(example: Example) -> set[str]:
    """The labels, and the words outside them."""
    text = example.text
    for span in sorted(example.entities, key=lambda span: -span.start):
        text = f"{text[: span.start]} <{span.label}> {text[span.end :]}"
    return set(text.lower().split())
