"""`cqd setup`: downloads and prepares speech models. Nothing else in cqd downloads."""

import argparse
import importlib.util
import sys
from dataclasses import asdict, dataclass
from typing import Literal, TextIO

from cqd.cli.common import settings_of, write_json, write_line
from cqd.errors import InputError
from cqd.models.catalogue import Installable, catalogue
from cqd.models.download import SetupError
from cqd.models.folders import NAMES, missing_file, own_folder
from cqd.models.install import install, is_installed
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.terminal import printable


@dataclass(frozen=True)
class SetupResult:
    model: str
    status: Literal["installed", "present", "skipped", "failed"]
    detail: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; by default, each that can run here"
    )


def run(args: argparse.Namespace) -> int:
    """Set up each model in turn. The status is 1 if any failed; the others are then ready."""
    for name in args.names:
        if name not in NAMES:
            raise InputError(f"there is no model {name!r}; the models are {', '.join(NAMES)}")
    paths = Paths.find()
    settings = settings_of(args, paths)
    models = catalogue()
    status = 0
    for name in dict.fromkeys(args.names or NAMES):
        outcome = set_up(models[name], settings, paths)
        if args.json:
            write_json(asdict(outcome))
        else:
            write_line(f"{name}: {outcome.status}: {outcome.detail}")
        if outcome.status == "failed" or (outcome.status == "skipped" and args.names):
            status = 1
    return status


def set_up(model: Installable, settings: Settings, paths: Paths) -> SetupResult:
    """Install one model if it is needed and usable, and say what came of it."""
    name = model.name
    if importlib.util.find_spec(model.module) is None:
        fix = f"Install {model.package} with pip, then run `cqd setup {name}`"
        return SetupResult(name, "skipped", f"{model.package} is not installed, so {model.without}. {fix}.")
    if own := own_folder(name, settings):
        if lacking := missing_file(name, own):
            fault = f"the setting models.{name} names {own}, which has no {lacking}"
            return SetupResult(name, "failed", f"{fault}. Correct it, or remove it to get {model.title}.")
        return SetupResult(name, "present", f"{own} (from the setting models.{name})")
    if is_installed(model, paths.models):
        return SetupResult(name, "present", str(paths.models / name))
    meter = Meter(name, sys.stderr)
    try:
        install(model, paths.models, meter.show)
    except SetupError as error:
        return SetupResult(name, "failed", f"{error}. Until `cqd setup {name}` succeeds, {model.without}.")
    finally:
        meter.clear()
    return SetupResult(name, "installed", str(paths.models / name))


class Meter:
    """Progress: one line that is redrawn on a terminal, and a line for each fifth elsewhere."""

    def __init__(self, name: str, stream: TextIO) -> None:
        self._name = name
        self._stream = stream
        self._redraw = stream.isatty()
        self._shown = ""

    def show(self, stage: str, share: float | None) -> None:
        line = printable(f"{self._name}: {stage}")
        if share is not None:
            step = 1 if self._redraw else 20
            line += f" {int(share * 100) // step * step}%"
        if line != self._shown:
            self._shown = line
            self._write(f"\r{line}\x1b[K" if self._redraw else f"{line}\n")

    def clear(self) -> None:
        if self._redraw:
            self._write("\r\x1b[K")

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
