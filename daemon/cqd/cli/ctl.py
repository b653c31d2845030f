"""`cqd ctl`: talk to the running daemon."""

import argparse
import logging
from collections.abc import Iterator, Mapping
from typing import Any

from cqd.cli.common import write_json, write_line
from cqd.cli.lists import show_list
from cqd.conversation.speech import DONT_KNOW
from cqd.errors import InputError
from cqd.system.control import SOCKET_NAME, send
from cqd.system.locate import locate

log = logging.getLogger(__name__)

# The operand that each command takes, and the seconds to wait for the daemon.
_COMMANDS = {
    "status": ("", 10),
    "ask": ("TEXT", 900),
    "say": ("TEXT", 10),
    "listen": ("", 10),
    "stop": ("", 10),
    "mute": ("", 10),
    "unmute": ("", 10),
    "volume": ("N", 10),
    "time": ("TIME", 10),
    "alerts": ("", 10),
    "cancel": ("ID|all", 10),
    "reload": ("", 1800),
    "list": ("[NAME]", 0),
}


def configure(parser: argparse.ArgumentParser) -> None:
    forms = " | ".join(f"{name} {operand}".strip() for name, (operand, _) in _COMMANDS.items())
    parser.usage = f"cqd ctl {forms}"
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help="one of the above")
    parser.add_argument(
        "text",
        nargs="*",
        metavar="TEXT",
        help="a question; words to say; 0 to 10; 2026-03-14T15:09; or an ID",
    )


def run(args: argparse.Namespace) -> int:
    operand, timeout = _COMMANDS[args.command]
    text = " ".join(args.text).strip()
    if args.command == "list":
        show_list(locate(), text, args.json)
        return 0
    if bool(text) != bool(operand):
        raise InputError(f"usage: cqd ctl {args.command} {operand}".strip())
    reply = send(locate().runtime / SOCKET_NAME, {"command": args.command, "text": text}, timeout)
    if "warning" in reply:
        log.warning("%s", reply["warning"])
    if args.json:
        write_json(reply)
    else:
        for line in _lines(args.command, reply):
            write_line(line)
    return 0


def _lines(command: str, reply: Mapping[str, Any]) -> Iterator[str]:
    if command == "status":
        yield from _status(reply)
    elif command == "ask":
        yield DONT_KNOW if reply["answer"] is None else reply["answer"]
    elif command == "volume":
        yield f"Volume {reply['volume']} out of 10."
    elif command == "alerts":
        for alert in reply["alerts"]:
            yield f"{alert['id']:>3}  {alert['summary']}: {alert['text']}"
        if not reply["alerts"]:
            yield "No timers, alarms or reminders are set."
    elif command == "cancel":
        for alert in reply["cancelled"]:
            yield f"Cancelled {alert['id']}: {alert['summary']}"
        if not reply["cancelled"]:
            yield "There was nothing to cancel."
    elif command == "time":
        yield f"It is now {reply['time']}."


def _status(status: Mapping[str, Any]) -> Iterator[str]:
    days, minutes = divmod(status["uptime_s"] // 60, 24 * 60)
    state = f"{status['state']}, muted" if status["muted"] else status["state"]
    yield f"{state}, volume {status['volume']}, up {days} d {minutes // 60}:{minutes % 60:02}"
    for name, part in status["parts"].items():
        yield f"{name:12}{'ok' if part['ok'] else 'FAULT':7}{part['detail']}"
    for name, until in (("answer", "an answer"), ("reply", "the reply's first sound")):
        times = status["latency_ms"][name]
        figures = "median {median} ms, worst {worst} ms, in the last {turns} turns".format(**times)
        yield f"{'latency':19}to {until}: {figures if times['turns'] else 'no turns yet'}"
