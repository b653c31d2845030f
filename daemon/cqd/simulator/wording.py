"""The daemon's news as styled text. Other people's words only ever enter as plain text."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from rich.table import Table
from rich.text import Text

from cqd.conversation.ports import Phase
from cqd.simulator.feed import Note
from cqd.simulator.runner import Status
from cqd.terminal import printable

BLUE, VIOLET, GREEN, AMBER, RED, GREY = "#4db5ff", "#be8cff", "#62d98b", "#f0b44c", "#ff7b72", "#8b93a5"

_LONGEST_QUESTION = 300
_METER = 12
_PHASES = {Phase.LISTENING: BLUE, Phase.THINKING: VIOLET, Phase.SPEAKING: GREEN, Phase.RINGING: AMBER}
_LEVELS = ("EXACT", "CATEGORY", "GENERAL")
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_FIRST_QUESTIONS = ("what time is it in Tokyo", "set a timer for ten seconds", "what can you do")


def welcome() -> Text:
    examples = [(f"\n  {example}", BLUE) for example in _FIRST_QUESTIONS]
    return Text.assemble("Three things to try:", *examples)


def question(text: str) -> Text:
    cut = text if len(text) <= _LONGEST_QUESTION else text[:_LONGEST_QUESTION] + "…"
    return Text(f"> {printable(cut)}", f"bold {BLUE}")


def speech(text: str) -> Text:
    return Text(printable(text))


def verdict(answer: Mapping[str, Any]) -> Text:
    parts = (answer["skill"] or "no answer", answer["level"], _time(answer["ms"]))
    return Text(printable(" · ".join(filter(None, parts))), GREY)


def note(item: Note) -> Text:
    colour = {logging.WARNING: AMBER, logging.ERROR: RED, logging.CRITICAL: RED}.get(item.level, GREY)
    return Text(printable(item.text), f"italic {colour}")


def bids(answer: Mapping[str, Any]) -> Table | Text:
    """The winner, the other bids by level, skills in trouble, and those that declined."""

    def place(row: Mapping[str, Any]) -> tuple[bool, int, bool]:
        won = row["skill"] == answer["skill"] and row["outcome"] == "answered"
        level = _LEVELS.index(row["level"]) if row["level"] else len(_LEVELS)
        return not won, level, row["outcome"] == "declined"

    if not answer["candidates"]:
        return Text("A built-in command." if answer["skill"] else "No skill was asked.", GREY)
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    for row in sorted(answer["candidates"], key=place):
        won = not place(row)[0]
        style = f"bold {GREEN}" if won else {"answered": "", "declined": GREY}.get(row["outcome"], AMBER)
        cells = (("* " if won else "  ") + row["skill"], row["level"] or row["outcome"], _time(row["ms"]))
        table.add_row(*(Text(printable(cell)) for cell in cells), style=style)
    return table


def progress(step: str, seconds: float) -> Text:
    spinner = _SPINNER[int(seconds * 8) % len(_SPINNER)]
    return Text.assemble((f"{spinner} ", VIOLET), printable(step), (f"  {seconds:.0f} s", GREY))


def status(now: Status, menu_open: bool) -> Text:
    colour = _PHASES.get(now.phase)
    doing = (f"{now.phase.value:9}", f"bold {colour}") if colour else (f"{'ready':9}", "")
    if menu_open:
        doing = (f"{'menu':9}", f"bold {AMBER}")
    if now.level is None or now.muted:
        microphone = Text(f"{'muted' if now.muted else 'none':{_METER}}", AMBER if now.muted else GREY)
    else:
        bars = round(min(now.level, 1) * _METER)
        microphone = Text.assemble(("━" * bars, GREEN), ("·" * (_METER - bars), GREY))
    volume = f"{now.volume:<2}" + ("" if now.audible else " (no sound)")
    return Text.assemble(doing, ("    microphone ", GREY), microphone, ("    volume ", GREY), volume)


def alerts(summaries: Sequence[str]) -> Text:
    return Text(printable(" · ".join(summaries)), AMBER)


def keys(emulated: bool) -> Text:
    controls = {"F2": "button", "F3": "hold for menu", "PgUp PgDn": "wheel"} if emulated else {}
    rows = controls | {"↑↓": "history", "Ctrl-C": "quit"}
    return Text("   ").join(Text.assemble((key, f"bold {AMBER}"), f" {use}") for key, use in rows.items())


def _time(ms: float) -> str:
    if ms >= 1000:
        return f"{ms / 1000:.1f} s"
    return f"{ms:.1f} ms" if ms < 100 else f"{ms:.0f} ms"
