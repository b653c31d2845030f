"""Every change that the installer makes goes through here, so --dry-run and --root hold for all."""

import contextlib
import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path


class RefusedError(Exception):
    """This machine, or the way the installer was called, will not do."""


class StepError(Exception):
    """A command failed."""


class Machine:
    """Names are absolute paths as the installed system sees them. Commands run only when `live`."""

    def __init__(self, root: Path, dry_run: bool = False) -> None:
        self.root = root
        self.dry_run = dry_run
        self.live = root == Path("/") and not dry_run

    def say(self, text: str) -> None:
        # The terminal may be gone, and a roll-back must go on.
        with contextlib.suppress(OSError):
            print(text, flush=True)

    def path(self, name: str, *, follow: bool = True) -> Path:
        """Where `name` is. A link that leads out of the root is refused."""
        path = self.root / name.lstrip("/")
        real = path.resolve() if follow else path.parent.resolve() / path.name
        if not real.is_relative_to(self.root):
            raise RefusedError(f"{path} leads out of {self.root}, to {real}")
        return real

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.path(name, follow=False))

    def read(self, name: str) -> str | None:
        """The text exactly as stored, whatever its encoding and line ends."""
        if self._hidden(name):
            return None
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return None

    def target(self, name: str) -> str | None:
        path = self.path(name, follow=False)
        return str(path.readlink()) if os.path.islink(path) else None  # noqa: PTH114 (never raises)

    def write(self, name: str, text: str) -> None:
        """Replace a file in one step: a half-written boot file would stop the Pi from starting."""
        if self._hidden(name):
            self._may("write, if need be (only sudo can tell)", name)
            return
        path = self.path(name)
        if path.exists() and not path.is_file():
            raise RefusedError(f"{name} is not a plain file; if it is a masked unit, unmask it")
        if self.read(name) == text or not self._may("write", name):
            return
        draft = _draft(path)
        with draft.open("xb") as file:
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # There may be no old file, and FAT has no modes.
            shutil.copymode(path, draft)
        _replace(draft, path)

    def link(self, name: str, target: str) -> None:
        if self.target(name) != target and self._may("link", f"{name} -> {target}"):
            path = self.path(name, follow=False)
            draft = _draft(path)
            draft.symlink_to(target)
            _replace(draft, path)

    def folder(self, name: str) -> None:
        if not self.path(name).is_dir() and self._may("create", name):
            self.path(name).mkdir(parents=True)

    def remove(self, name: str) -> None:
        if self.exists(name) and self._may("remove", name):
            path = self.path(name, follow=False)
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def run(self, *command: str) -> None:
        """Raises StepError."""
        if not self.attempt(*command):
            raise StepError(f"this failed: {shlex.join(command)}")

    def attempt(self, *command: str) -> bool:
        verb = "run" if self.live else "would run" if self.root == Path("/") else "skipped (--root)"
        self.say(f"{verb}: {shlex.join(command)}")
        return not self.live or self.execute(command)

    def execute(self, command: Sequence[str]) -> bool:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        environment.pop("PYTHONPATH", None)
        try:
            return not subprocess.run(command, stdin=subprocess.DEVNULL, cwd="/", env=environment).returncode
        except OSError as error:
            self.say(str(error))
            return False

    def _hidden(self, name: str) -> bool:
        """A dry run needs no sudo, and so may not look into polkit's folder or cqd's own."""
        if not self.dry_run:
            return False
        try:
            self.path(name).open("rb").close()
        except OSError as error:
            return isinstance(error, PermissionError)
        return False

    def _may(self, verb: str, what: str) -> bool:
        self.say(f"{'would ' * self.dry_run}{verb}: {what}")
        return not self.dry_run


def _draft(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.cqd-new")
    draft.unlink(missing_ok=True)
    return draft


def _replace(draft: Path, path: Path) -> None:
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
