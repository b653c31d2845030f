"""`cqd devices`: lists sound devices, and marks those that the settings pick."""

import argparse
import os
import sys
from typing import Any

from cqd.audio.devices import Direction, NoDeviceError, candidates, list_devices, stable_name
from cqd.cli.common import settings_of, write_json, write_line
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.system.control import SOCKET_NAME, send
from cqd.system.locate import locate
from cqd.terminal import printable

_STATUS_SECONDS = 5
_HEADINGS = {"input": "Microphones (listen.device)", "output": "Speakers (speak.device)"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A * marks the device that cqd would use. Any part of a name will do as a setting."


def run(args: argparse.Namespace) -> int:
    paths = locate()
    # Someone outside the service's group may not read its settings, but can still list devices.
    settings = settings_of(args, paths if os.access(paths.config, os.X_OK) else Paths.find())
    held = _held_by_daemon(paths)
    problems = [
        _show("input", settings.listen.device, held.get("microphone"), args.json),
        _show("output", settings.speak.device, held.get("speaker"), args.json),
    ]
    for problem in dict.fromkeys(filter(None, problems)):
        print(printable(problem), file=sys.stderr)
    return 0


def _held_by_daemon(paths: Paths) -> dict[str, str]:
    """Name what a running cqd has open. PortAudio leaves a busy ALSA device out of its list."""
    try:
        status = send(paths.runtime / SOCKET_NAME, {"command": "status"}, _STATUS_SECONDS)
    except InputError:
        return {}
    return {part: stable_name(name) for part, name in status.get("devices", {}).items() if name}


def _show(direction: Direction, wanted: str, held: str | None, as_json: bool) -> str | None:
    """List one direction, and return what is wrong with it, if anything."""
    found, chosen, problem = [], None, None
    try:
        found = list_devices(direction)
        chosen = candidates(direction, wanted)[0]
    except NoDeviceError as error:
        problem = str(error)
    rows = [
        _row(stable_name(each.name), direction, each.channels, each.rate, each.default, each == chosen)
        for each in found
    ]
    if held and all(row["name"] != held for row in rows):
        rows.append(_row(held, direction))
    # The daemon's choice outranks a guess from the settings, unless they now name another device.
    if held and stable_name(wanted).casefold() in held.casefold():
        rows, problem = [row | {"chosen": row["name"] == held} for row in rows], None
    if as_json:
        for row in rows:
            write_json(row)
    else:
        write_line("\n".join([_HEADINGS[direction] + ("" if rows else ": none"), *map(_text, rows)]))
    return problem


def _row(
    name: str,
    direction: Direction,
    channels: int | None = None,
    rate: int | None = None,
    default: bool = False,
    chosen: bool = False,
) -> dict[str, Any]:
    fields = {"name": name, "direction": direction, "channels": channels, "rate": rate}
    return fields | {"default": default, "chosen": chosen}


def _text(row: dict[str, Any]) -> str:
    detail = f"{row['rate']} Hz, channels: {row['channels']}" if row["rate"] else "held by the running cqd"
    return f'{"*" if row["chosen"] else " "} "{row["name"]}"  {detail}'
