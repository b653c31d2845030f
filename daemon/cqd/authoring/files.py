"""What a skill's files say, without running it."""

import ast
import contextlib
import os
import random
import re
from collections.abc import Iterator
from pathlib import Path

from cqd.errors import InputError
from cqd.skill.resources import Resources, expanded_lines, read_vocabulary

_RENDERS = r"\.(speak_dialog|dialog_renderer\.render|render_dialog|translate)$"
_SLOT = re.compile(r"\{+ *([^{}]*?) *\}+")
_KINDS = {".dialog": "dialog", ".voc": "vocab", ".intent": "vocab", ".entity": "vocab"}


def missing_dialogs(folder: Path) -> dict[str, str]:
    """Each dialog that the code names outright and that has no lines, with the file and line naming it."""
    dialogs = Resources(folder).all(".dialog", "dialog")
    missing: dict[str, str] = {}
    for path in _python_files(folder):
        for key, line in _dialog_keys(path):
            with contextlib.suppress(InputError):
                if key not in dialogs or not any(expanded_lines(dialogs[key])):
                    missing.setdefault(key, f"{path.relative_to(folder)}:{line}")
    return missing


def unreadable_files(folder: Path) -> list[str]:
    """The message for each resource file that would fail when it is first used."""
    faults = []
    for suffix in _KINDS:
        for path in _files(folder, suffix):
            try:
                list(expanded_lines(path))
            except InputError as error:
                faults.append(str(error))
    return faults


def entries(folder: Path, suffix: str) -> list[str]:
    """Every expansion of every line in the files of one kind."""
    return [entry for path in _files(folder, suffix) for entry in _entries(path)]


def intent_questions(folder: Path, count: int, seed: int) -> list[str]:
    """Sentences from the .intent files. One with a slot that no .entity file fills is left out."""
    rng = random.Random(seed)
    values = {name: _entries(path) for name, path in Resources(folder).all(".entity", "vocab").items()}
    lines = [line for line in entries(folder, ".intent") if all(map(values.get, _SLOT.findall(line)))]
    chosen = rng.sample(lines, min(count, len(lines)))
    return [_SLOT.sub(lambda slot: rng.choice(values[slot[1]]), line) for line in chosen if line]


def _files(folder: Path, suffix: str) -> list[Path]:
    return sorted(set(Resources(folder).all(suffix, _KINDS[suffix]).values()))


def _entries(path: Path) -> list[str]:
    try:
        return [entry for line in read_vocabulary(path) for entry in line]
    except InputError:
        return []


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, inner, names in os.walk(folder):
        inner[:] = sorted(name for name in inner if not re.fullmatch(r"\..*|venv|tests?", name))
        yield from (Path(parent, name) for name in sorted(names) if re.fullmatch(r"(?!test_).*\.py", name))


def _dialog_keys(path: Path) -> Iterator[tuple[str, int]]:
    try:
        source = path.read_bytes()
        tree = ast.parse(source)
    except (OSError, SyntaxError, ValueError):
        return
    # In any other skill, a method called "render" is the author's own.
    renders = re.compile(_RENDERS + (r"|^self\.render$" if b"GrammarSkill" in source else ""))
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node.args and renders.search(ast.unparse(node.func)):
            first = node.args[0]
            for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                # A key with a space is a sentence, meant to be said as it is.
                if isinstance(key, ast.Constant) and isinstance(key.value, str) and " " not in key.value:
                    yield key.value, node.lineno
