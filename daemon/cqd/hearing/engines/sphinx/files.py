"""Has the skills' language model and dictionaries built, in the form that PocketSphinx reads."""

import shutil
from functools import partial
from pathlib import Path

from cqd.children import LARGE_CHILD
from cqd.hearing.engines.built import Step, in_child, load_built
from cqd.hearing.engines.sphinx.build import compile_text, write_dictionaries, write_job, write_text
from cqd.hearing.expectations import Hints
from cqd.system.memory import release_memory

FORMAT = 7


def load_primed(hints: Hints, cache: Path, load: Step) -> None:
    """Call `load` with the folder of files for `hints`. Raises EngineError."""
    key = f"{FORMAT} {bool(shutil.which('espeak-ng'))} {hints.key()}"
    load_built(cache / "pocketsphinx", key if hints.complete() else None, partial(_build, hints), load)


def _build(hints: Hints, folder: Path) -> None:
    with LARGE_CHILD:
        write_job(hints, folder)
        # The samples behind the job took tens of megabytes, which the child now needs.
        release_memory()
        # Each in a child of its own, or its memory would come on top of what the step before leaves behind.
        for step in (write_dictionaries, write_text, compile_text):
            in_child(step, folder)
