"""`cqd` and `cqd --simulate`: run the daemon."""

import argparse
import contextlib
import importlib.metadata
import logging
import os
import signal
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cqd.cli.common import input_lines, reserve_stdout, settings_of, write_json, write_line
from cqd.conversation.machine import TypedQuestion
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.service.options import Options
from cqd.system.lock import claim
from cqd.system.memory import pin_leaky_libraries, share_one_heap
from cqd.system.power import exit_soon

if TYPE_CHECKING:
    from cqd.service.daemon import Daemon
    from cqd.service.reloading import Reloader

log = logging.getLogger(__name__)


class _Terminated(BaseException):
    """A signal came before the main loop was running."""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--version", action="version", version=f"cqd {importlib.metadata.version('cqd')}")
    add("--simulate", action="store_true", help="emulate the faceplate, and take typed questions too")
    add("--port", metavar="PATH", help="use this serial port, also with --simulate")
    add("--audio", type=Path, metavar="FILE", help="play this file as the microphone, then exit")
    add("--audio-out", type=Path, metavar="FILE", help="write speech to this WAV file, not the speaker")


def run(args: argparse.Namespace) -> int:
    share_one_heap()
    pin_leaky_libraries()
    paths = Paths.find()
    settings = settings_of(args, paths)
    options = Options(
        args.config, tuple(args.skills), args.now, args.simulate, args.port, args.audio, args.audio_out
    )
    if args.audio and args.audio_out and args.audio.resolve() == args.audio_out.resolve():
        raise InputError("--audio-out would overwrite the file that --audio plays", args.audio)
    claim(paths.state)
    if args.simulate and not args.json and os.isatty(0) and os.isatty(1):
        from cqd.simulator.run import run_simulator

        return run_simulator(settings, paths, options)
    reserve_stdout()
    # A start can take minutes. A SIGHUP in that time is noted, and the settings are reloaded afterwards.
    hangups: set[int] = set()
    signal.signal(signal.SIGHUP, lambda number, _: hangups.add(number))
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, _terminate)
    with contextlib.suppress(_Terminated):
        from cqd.service.daemon import Daemon
        from cqd.service.serving import serving

        if args.json:
            observer = _write_event
        elif args.simulate:
            observer = _write_speech
        else:
            observer = _log_readiness
        daemon = Daemon(settings, paths, options, observer)
        with serving(daemon) as reloader:
            _handle_signals(daemon, reloader)
            if hangups:
                daemon.loop.post(reloader.reload_in_background)
            if args.simulate:
                threading.Thread(target=_type, args=(daemon, reloader), name="input", daemon=True).start()
            daemon.run()
    return 0


def _terminate(*_: object) -> None:
    exit_soon()
    raise _Terminated


def _handle_signals(daemon: "Daemon", reloader: "Reloader") -> None:
    def leave(*_: object) -> None:
        daemon.loop.quit()
        exit_soon()

    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGINT, leave)
    signal.signal(signal.SIGHUP, lambda *_: daemon.loop.post(reloader.reload_in_background))


def _type(daemon: "Daemon", reloader: "Reloader") -> None:
    """Ask each line of standard input when the turn before has ended."""
    try:
        for line in input_lines():
            reloader.reload_edited()
            ended = threading.Event()
            daemon.loop.post(daemon.conversation.ask, TypedQuestion(line, on_end=ended.set))
            ended.wait()
    except Exception as error:
        log.error("no more questions are read: %s", error)
    # With --audio, it is the file's end that ends the run.
    if not daemon.options.audio:
        daemon.loop.post(daemon.end_when_idle)


def _write_event(event: Mapping[str, Any]) -> None:
    if event["event"] != "say":
        write_json(event)


def _write_speech(event: Mapping[str, Any]) -> None:
    if event["event"] == "heard":
        write_line(f"> {event['text'][:200]}")
    elif event["event"] == "say":
        write_line(event["text"])


def _log_readiness(event: Mapping[str, Any]) -> None:
    """A device's output goes to the journal, which is to hold no transcripts."""
    if event["event"] == "ready":
        log.info("ready")
