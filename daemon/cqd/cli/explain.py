"""The text of `cqd ask --explain`."""

from collections.abc import Sequence
from typing import Any

from cqd.answering.assistant import Assistant
from cqd.answering.result import Candidate, Result
from cqd.authoring.methods import why_declined
from cqd.parser import Entity, Reading
from cqd.terminal import titled

_MOST_OFFERS = 8


def offers(result: Result, assistant: Assistant) -> list[dict[str, Any]]:
    """The distinct meanings that an unanswered question was offered with, and why each was declined."""
    if result.answer is not None:
        return []
    errors = [f"{each.skill}: {each.error}" for each in result.candidates if each.error]
    found = []
    for meanings in assistant.understand(result.question).rounds():
        for meaning in meanings:
            slots = [_slot(entity) for entity in meaning.entities]
            why = "see the bids" if errors else why_declined(assistant, meaning)
            offer = {"intent": meaning.intent, "slots": slots, "why": why}
            if offer not in found:
                found.append(offer)
    return found


def explain(result: Result, offered: Sequence[dict[str, Any]]) -> str:
    width = max((len(candidate.skill) for candidate in result.candidates), default=0)
    in_order = sorted(result.candidates, key=lambda each: (each.skill != result.skill, each.bid is None))
    sections = [("question", [result.question])]
    if result.answer is None:
        sections.append(("offered", _offered(offered)))
    if result.reading:
        rows = _reading(result.reading, won=result.intent == result.reading.intent)
        sections += [(title, [text]) for title, text in rows]
    sections += [
        ("bids", [_bid(each, width) for each in in_order]),
        ("winner", [f"{result.skill or 'none'}: {result.why}"]),
        ("answer", [result.answer] if result.answer else []),
        ("mouth", [] if result.mouth is None else [result.mouth]),
        ("time", [f"{result.ms:.1f} ms"]),
    ]
    return "".join(f"{line}\n" for title, rows in sections for line in titled(title, rows, 12))


def _offered(offered: Sequence[dict[str, Any]]) -> list[str]:
    lines = [f"{each['intent']}({', '.join(each['slots'])}): {each['why']}" for each in offered]
    if len(lines) > _MOST_OFFERS:
        return [*lines[:_MOST_OFFERS], f"and {len(lines) - _MOST_OFFERS} more"]
    return lines or ["nothing: no wording fits, of any intent that has a method"]


def _reading(reading: Reading, won: bool) -> list[tuple[str, str]]:
    """The intent that won; or else the parser's guess, which nothing was taken from."""
    if won:
        rows = [("intent", reading.intent)]
    else:
        others = ", ".join(f"{name} {chance:.2f}" for name, chance in reading.other_intents.items())
        guess = f"{reading.intent} {reading.probability:.2f}"
        rows = [("parser", f"{guess} (then {others})" if others else guess)]
    rows += [("slot" if won else "entity", _slot(entity)) for entity in reading.entities]
    for found in reading.values:
        words = reading.text[found.start : found.end]
        rows.append(("value", f'{found.type} "{words}" = {found.json_value()}'))
    if reading.unexplained:
        rows.append(("unexplained", " ".join(reading.unexplained)))
    return rows


def _slot(entity: Entity) -> str:
    """As `place "paris"`, `number "two" = 2` or, for a constant, `level = high`."""
    shown = f'{entity.label} "{entity.text}"' if entity.text else entity.label
    if entity.value is not None:
        shown += f" = {entity.to_json()['value']}" + (f" {entity.unit}" if entity.unit else "")
    if entity.children:
        shown += f" [{', '.join(map(_slot, entity.children))}]"
    return shown


def _bid(candidate: Candidate, width: int) -> str:
    if bid := candidate.bid:
        level = f"{bid.level.name} visual" if bid.visual else bid.level.name
        verdict = f"{level}, matched {bid.coverage:.0%}: {bid.answer or '(an action)'}"
    else:
        verdict = candidate.outcome.value + (f": {candidate.error}" if candidate.error else "")
    return f"{candidate.skill:{width}} {candidate.ms:6.1f} ms  {verdict}"
