"""The installer's command line."""

import argparse
import os
import signal
import sys
from pathlib import Path

from installer.machine import Machine, RefusedError, StepError
from installer.steps import install, uninstall


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/install", description="Install cqd as a service, or upgrade it. User data is never changed."
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--mark1", action="store_true", help="also set up a Mark-1's serial port and sound")
    what.add_argument("--uninstall", action="store_true", help="remove cqd and undo its boot changes")
    parser.add_argument("--dry-run", action="store_true", help="show each step, and change nothing")
    parser.add_argument("--root", metavar="DIR", help="write files under DIR only, and run no command")
    args = parser.parse_args()
    # An empty DIR is an unset variable in somebody's script.
    if args.root is not None and (not args.root or Path(args.root).resolve() == Path("/")):
        parser.error("--root needs a folder other than /; leave it out to install on this machine")
    return args


def main() -> int:
    args = parse()
    os.umask(0o022)
    # A dropped SSH connection must undo a half-made upgrade, as Ctrl-C does.
    for number in (signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    machine = Machine(Path(args.root or "/").resolve(), args.dry_run)
    try:
        if machine.live and os.geteuid() != 0:
            raise RefusedError("run it with sudo, or look first with --dry-run")
        if machine.live and not Path("/run/systemd/system").is_dir():
            raise RefusedError("systemd is not running here; scripts/run starts cqd without it")
        if args.uninstall:
            uninstall(machine)
        else:
            install(machine, Path(__file__).resolve().parents[2], args.mark1, os.environ.get("SUDO_USER", ""))
    except (RefusedError, StepError, OSError) as error:
        print(f"install: {error}", file=sys.stderr)
        return 2 if isinstance(error, RefusedError) else 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
