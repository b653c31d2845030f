"""`cqd grammar sample`: print sentences that a grammar generates."""

import argparse
import contextlib
import glob
import importlib.resources
import random
import sys
from functools import partial
from pathlib import Path

from cqd.cli.common import write_json, write_line
from cqd.corpus.sources import merged_entries
from cqd.errors import InputError
from cqd.grammar import GraphBuilder
from cqd.grammar.bindings import load_functions
from cqd.paths import Paths


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("verb", choices=["sample"], help="print samples, one a line")
    parser.add_argument("file", type=Path, metavar="FILE", help="the grammar")
    parser.add_argument("root", metavar="ROOT", help="the group to sample")
    parser.add_argument("-n", type=int, default=10, metavar="N", help="how many samples (10)")
    parser.add_argument("--seed", metavar="S", help="the same seed gives the same samples")
    parser.add_argument(
        "--functions",
        type=Path,
        metavar="FILE.py",
        help="binds the declared functions (default, in a skill: its functions.py)",
    )
    parser.add_argument(
        "--cover", action="store_true", help="in place of N samples, enough to use every entry once"
    )


def run(args: argparse.Namespace) -> int:
    if args.n < 0:
        raise InputError("-n must be 0 or more")
    seed = _seed(args.seed)
    builder = GraphBuilder.read(args.file)
    folder, functions = args.file.resolve().parent, args.functions
    in_skill = folder.name == "grammar"
    if in_skill and not functions and builder.declares and (folder / "functions.py").is_file():
        functions = folder / "functions.py"
    if functions:
        random.seed(seed)  # For what the file draws as it loads.
        sys.path.append(str(functions.parent.absolute()))
        sys.dont_write_bytecode = True
        with contextlib.redirect_stdout(sys.stderr):
            builder.register_all(load_functions(functions))
    graph = builder.build(partial(_other_skills_dictionary, folder, args.skills) if in_skill else None)
    samples = graph.cover(args.root, seed=seed) if args.cover else graph.samples(args.root, args.n, seed=seed)
    while True:
        with contextlib.redirect_stdout(sys.stderr):  # What a function prints is no sample.
            sample = next(samples, None)
        if sample is None:
            return 0
        if args.json:
            write_json(sample.to_json())
        else:
            write_line(str(sample).replace("\n", " "))


def _other_skills_dictionary(folder: Path, more: list[Path], name: str) -> dict[str, list[str]] | None:
    """In a skill, `entry(name)` may name the dictionary of any other skill."""
    bundled = Path(str(importlib.resources.files("cqd_skills")))
    homes = dict.fromkeys([bundled, Paths.find().skills, *more, folder.parent.parent])
    pattern = f"*/grammar/{glob.escape(name)}.dictionary"
    return merged_entries(path for home in homes for path in sorted(home.glob(pattern))) or None


def _seed(text: str | None) -> int | str | None:
    """A whole number seeds as it does in the library; any other text is a seed too."""
    if text is None:
        return None
    return int(text) if text.isdecimal() and len(text) < 100 else ascii(text)
