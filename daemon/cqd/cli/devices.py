"""`cqd devices`: lists sound devices, and marks those that the settings pick."""

import argparse
import sys

from cqd.audio.devices import Direction, NoDeviceError, candidates, list_devices, stable_name
from cqd.cli.common import settings_of, write_json, write_line
from cqd.terminal import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A * marks the device that cqd would use. Any part of a name will do as a setting."


def run(args: argparse.Namespace) -> int:
    settings = settings_of(args)
    problems = [
        _show("input", "Microphones (listen.device)", settings.listen.device, args.json),
        _show("output", "Speakers (speak.device)", settings.speak.device, args.json),
    ]
    for problem in dict.fromkeys(filter(None, problems)):
        print(printable(problem), file=sys.stderr)
    return 0


def _show(direction: Direction, heading: str, wanted: str, as_json: bool) -> str | None:
    """List one direction, and return what is wrong with it, if anything."""
    found, chosen, problem = [], None, None
    try:
        found = list_devices(direction)
        chosen = candidates(direction, wanted)[0]
    except NoDeviceError as error:
        problem = str(error)
    if not as_json:
        write_line(heading if found else f"{heading}: none")
    for device in found:
        name = stable_name(device.name)
        if as_json:
            fields = {"name": name, "direction": direction, "channels": device.channels, "rate": device.rate}
            write_json(fields | {"default": device.default, "chosen": device == chosen})
        else:
            mark = "*" if device == chosen else " "
            write_line(f'{mark} "{name}"  {device.rate} Hz, channels: {device.channels}')
    return problem
