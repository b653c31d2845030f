"""`cqd setup`: downloads and prepares speech models and Wikipedia."""

import argparse
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TextIO

from cqd.cli.common import settings_of, write_json, write_line
from cqd.cli.setup_wikipedia import Status, set_up_wikipedia, why_unwanted
from cqd.errors import InputError
from cqd.models.catalogue import Installable, catalogue, whisper_sizes
from cqd.models.download import SetupError
from cqd.models.folders import missing_file, own_folder
from cqd.models.install import install, is_installed
from cqd.models.needs import machine_memory, why_unused
from cqd.models.wikipedia import SIZES
from cqd.paths import Paths
from cqd.programs import pip_install
from cqd.settings import Settings
from cqd.terminal import printable

_OFFER = "On a Pi 5 or a laptop, `cqd setup base.en` hears better in noise, and is slower."


@dataclass(frozen=True)
class SetupResult:
    model: str
    status: Status
    detail: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"{', '.join(_names())}; by default, those of use here",
    )
    add = parser.add_argument
    add(
        "--size",
        choices=SIZES,
        help="of Wikipedia: the top 50,000 articles (0.3 GB), 1 million (3 GB) or all (14 GB)",
    )
    add("--update", action="store_true", help="replace the Wikipedia archive if the mirror has a newer one")
    add("--no-wikipedia", action="store_true", help="leave Wikipedia out of the defaults")
    parser.epilog = f"tiny.en and base.en are sizes of Whisper. {_OFFER}"


def run(args: argparse.Namespace) -> int:
    """Set up each model in turn. The status is 1 if any failed; the others are then ready."""
    for name in args.names:
        if name not in _names():
            raise InputError(f"there is no model {name!r}; the models are {', '.join(_names())}")
    if (args.size or args.update) and not _includes_wikipedia(args):
        raise InputError("--size and --update are for Wikipedia, as in `cqd setup wikipedia --update`")
    paths = Paths.find()
    settings = settings_of(args, paths)
    status = 0
    for outcome in _all_outcomes(args, settings, paths):
        if args.json:
            write_json(asdict(outcome))
        else:
            write_line(f"{outcome.model}: {outcome.status}: {outcome.detail}")
            if (outcome.model, outcome.status) == ("whisper", "installed"):
                write_line(_OFFER)
        if outcome.status == "failed" or (outcome.status == "skipped" and args.names):
            status = 1
    return status


def _includes_wikipedia(args: argparse.Namespace) -> bool:
    return "wikipedia" in args.names or not (args.names or args.no_wikipedia)


def _all_outcomes(args: argparse.Namespace, settings: Settings, paths: Paths) -> Iterator[SetupResult]:
    """Wikipedia comes last, as it is the largest and cqd can listen and speak without it."""
    models = [name for name in args.names if name != "wikipedia"]
    if models or not args.names:
        yield from outcomes(models, settings, paths, machine_memory())
    if _includes_wikipedia(args):
        yield _wikipedia(args, settings)


def _wikipedia(args: argparse.Namespace, settings: Settings) -> SetupResult:
    if not (args.names or args.size or args.update) and (reason := why_unwanted(settings)):
        return SetupResult("wikipedia", "skipped", f"{reason}. `cqd setup wikipedia` gets it anyway.")
    meter = Meter("wikipedia", sys.stderr)
    try:
        return SetupResult("wikipedia", *set_up_wikipedia(settings, args.size, args.update, meter.show))
    finally:
        meter.clear()


def outcomes(names: Sequence[str], settings: Settings, paths: Paths, memory: int) -> Iterator[SetupResult]:
    """Set up the named models, or with no names, those that a machine with this memory would use."""
    for name in dict.fromkeys(names or catalogue()):
        if not names and (reason := why_unused(name, settings, paths, memory)):
            yield SetupResult(name, "skipped", f"{reason}. `cqd setup {name}` gets it anyway.")
        elif name in whisper_sizes() and (own := own_folder("whisper", settings)):
            yield SetupResult(name, "failed", f"the setting models.whisper names {own}. Remove it first.")
        else:
            yield set_up(_model(name, paths), settings, paths, name)


def _names() -> list[str]:
    return [*catalogue(), *whisper_sizes(), "wikipedia"]


def _model(name: str, paths: Paths) -> Installable:
    sizes = whisper_sizes()
    # The installer runs setup at each upgrade, which must not take a chosen base.en away.
    if name == "whisper" and is_installed(sizes["base.en"], paths.models):
        return sizes["base.en"]
    return (catalogue() | sizes)[name]


def set_up(model: Installable, settings: Settings, paths: Paths, asked_as: str = "") -> SetupResult:
    """Install one model if it is needed and usable, and say what came of it."""
    name, folder = asked_as or model.name, paths.models / model.name
    if not all(map(importlib.util.find_spec, model.modules)):
        fix = f"Run `{pip_install(model.package)}`, then `cqd setup {name}`"
        return SetupResult(name, "skipped", f"{model.package} is not installed, so {model.without}. {fix}.")
    if own := own_folder(model.name, settings):
        if lacking := missing_file(name, own):
            fault = f"the setting models.{name} names {own}, which has no {lacking}"
            return SetupResult(name, "failed", f"{fault}. Correct it, or remove it to get {model.title}.")
        return SetupResult(name, "present", f"{own} (from the setting models.{name})")
    if is_installed(model, paths.models):
        return SetupResult(name, "present", str(folder))
    meter = Meter(name, sys.stderr)
    try:
        install(model, paths.models, meter.show)
    except SetupError as error:
        meanwhile = model.without if missing_file(model.name, folder) else "cqd keeps the model that it has"
        return SetupResult(name, "failed", f"{error}. Until `cqd setup {name}` succeeds, {meanwhile}.")
    finally:
        meter.clear()
    return SetupResult(name, "installed", str(folder))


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
