"""The text of `cqd ask --explain`."""

from cqd.answering.result import Candidate, Result
from cqd.parser import Reading


def explain(result: Result) -> str:
    rows = [("question", result.question)]
    if result.reading:
        rows += _parse(result.reading)
    width = max((len(candidate.skill) for candidate in result.candidates), default=0)
    in_order = sorted(result.candidates, key=lambda each: (each.skill != result.skill, each.bid is None))
    rows += [("" if index else "bids", _bid(each, width)) for index, each in enumerate(in_order)]
    rows.append(("winner", f"{result.skill or 'none'}: {result.why}"))
    if result.answer:
        rows.append(("answer", result.answer))
    if result.mouth is not None:
        rows.append(("mouth", result.mouth))
    rows.append(("time", f"{result.ms:.1f} ms"))
    return "\n".join(f"{title:12}{text}" for title, text in rows) + "\n"


def _parse(reading: Reading) -> list[tuple[str, str]]:
    others = ", ".join(f"{name} {probability:.2f}" for name, probability in reading.other_intents.items())
    rows = [
        ("intent", f"{reading.intent} {reading.probability:.2f}" + (f" (then {others})" if others else ""))
    ]
    for entity in reading.entities:
        value = "" if entity.value is None else f" = {entity.to_json()['value']}"
        rows.append(("entity", f'{entity.label} "{entity.text}"{value}'))
    for found in reading.values:
        rows.append(
            ("value", f'{found.type} "{reading.text[found.start : found.end]}" = {found.json_value()}')
        )
    if reading.unexplained:
        rows.append(("unexplained", " ".join(reading.unexplained)))
    return rows


def _bid(candidate: Candidate, width: int) -> str:
    if bid := candidate.bid:
        level = bid.level.name + " visual" * bid.visual
        verdict = f"{level}, matched {bid.coverage:.0%}: {bid.answer}"
    else:
        verdict = candidate.outcome.value + (f": {candidate.error}" if candidate.error else "")
    return f"{candidate.skill:{width}} {candidate.ms:6.1f} ms  {verdict}"
