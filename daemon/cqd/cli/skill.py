"""`cqd skill new | list | check | install`."""

import argparse
import dataclasses
import importlib.util
import logging
import shlex
import sys
import textwrap
from pathlib import Path

from cqd.cli.common import reserve_stdout, settings_of, write_json, write_line
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.programs import pip_install, program
from cqd.terminal import printable

_MOST_SAMPLES = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "\n       ".join(
        f"cqd skill {verb} [options]"
        for verb in ("new NAME", "list", "check DIR", "install PACKAGE | DIR | FILE")
    )
    add = parser.add_argument
    add(
        "verb",
        choices=("new", "list", "check", "install"),
        help="write a skill, show each one's state, try one, or install a package or a folder's requirements",
    )
    add("operand", nargs="*", metavar="NAME | DIR", help="the new skill's name; a skill's folder or name")
    add = parser.add_argument_group("options of check").add_argument
    add("-n", type=int, default=200, help="how many samples to draw; 200 by default")
    add("--seed", type=int, default=0, metavar="S", help="draw other samples")
    add("--question", action="append", default=[], metavar="TEXT", help="ask this too; may repeat")
    add("--strict", action="store_true", help="exit with 1 if there is a fault")
    add(
        "--min-won",
        type=float,
        default=80,
        metavar="PERCENT",
        help="winning less is a fault; 80 by default",
    )


def run(args: argparse.Namespace) -> int:
    verbs = {"new": _new, "list": _list, "check": _check, "install": _install}
    return verbs[args.verb](args, Paths.find())


def _new(args: argparse.Namespace, paths: Paths) -> int:
    from cqd.authoring.scaffold import create
    from cqd.hosting.discovery import discover

    if not args.operand:
        raise InputError('give the skill a name: cqd skill new "tide times"')
    text = " ".join(args.operand)
    parent: Path = args.skills[0] if args.skills else paths.skills
    if "/" in text:
        parent, text = Path(text).parent, Path(text).name
    holders = [folder for folder in (parent, *args.skills) if any(folder.glob("*/__init__.py"))]
    folder, name = create(text, parent, discover(holders, paths.skills))
    if args.json:
        write_json({"skill": name.folder, "path": str(folder), "question": name.question})
        return 0
    write_line(str(folder))
    found = folder.parent.resolve() == paths.skills.resolve()
    option = "" if found else f" --skills {shlex.quote(str(folder.parent))}"
    cqd = program("cqd")
    steps = [
        f'{cqd} ask{option} "{name.question}"',
        f"{cqd} --simulate{option}    # reloads the skill as you edit it",
        f"{cqd} skill check {shlex.quote(str(folder))}",
        *([] if importlib.util.find_spec("pytest") else [pip_install("pytest")]),
        f"{program('pytest')} {shlex.quote(str(folder))}",
    ]
    print(printable("\n  ".join(["The skill works as it is. Try:", *steps])), file=sys.stderr)
    return 0


def _list(args: argparse.Namespace, paths: Paths) -> int:
    from cqd.authoring.listing import list_skills

    if args.operand:
        raise InputError("cqd skill list takes no name; add a folder with --skills DIR")
    settings = settings_of(args, paths)
    _prepare_to_load(args)
    skills = list_skills(settings, paths, args.skills)
    width = max((len(each.skill) for each in skills), default=0)
    for each in skills:
        if args.json:
            write_json(dataclasses.asdict(each))
            continue
        about = "has no data yet" if each.topic == "" else each.topic or ""
        write_line(f"{each.skill:{width}}  {each.state:8}  {each.origin:9}  {about}".rstrip())
        if each.problem:
            write_line(textwrap.indent(each.problem, "    "))
    return 0


def _check(args: argparse.Namespace, paths: Paths) -> int:
    from cqd.authoring.check import Trial, check

    if len(args.operand) != 1:
        raise InputError("name one skill's folder: cqd skill check DIR")
    if not 1 <= args.n <= _MOST_SAMPLES:
        raise InputError(f"-n takes a number from 1 to {_MOST_SAMPLES:,}")
    if not 0 <= args.min_won <= 100:
        raise InputError("--min-won takes a number from 0 to 100")
    settings = settings_of(args, paths)
    _prepare_to_load(args)
    trial = Trial(args.n, args.seed, args.question, args.min_won / 100, args.now)
    report = check(args.operand[0], settings, paths, args.skills, trial)
    if args.json:
        write_json(report.to_json())
    else:
        write_line(str(report))
    return 1 if args.strict and report.faults else 0


def _install(args: argparse.Namespace, paths: Paths) -> int:
    from cqd.authoring.requirements import PipError, install

    if not args.operand:
        raise InputError("name a package, a skill's folder or a requirements.txt: cqd skill install NAME")
    print(printable(f"Installing what is needed for {', '.join(args.operand)}."), file=sys.stderr)
    try:
        install(args.operand)
    except PipError as error:
        print(printable(f"cqd: pip failed:\n{error}"), file=sys.stderr)
        return 1
    print("Done. `cqd skill list` shows whether each skill loads.", file=sys.stderr)
    return 0


def _prepare_to_load(args: argparse.Namespace) -> None:
    reserve_stdout()
    if not args.verbose:
        # The result names each skill's failure, so the log need not.
        for name in (
            "cqd.hosting.hosted",
            "cqd.hosting.skill_host",
            "cqd.answering.common_query",
            "cqd.hosting.skills",
            "cqd.corpus.language",
        ):
            logging.getLogger(name).addFilter(lambda record: False)
