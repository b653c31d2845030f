"""The Mark-1's changes to config.txt and cmdline.txt, and their undoing."""

import re
from collections.abc import Callable

from installer.machine import Machine, RefusedError

BACKUP = ".before-cqd"
_BEGIN = "# cqd: begin (scripts/install --uninstall removes this block)"
_END = "# cqd: end"
# A stray first marker must not swallow the user's lines up to a later block's end.
_BLOCK = re.compile(rf"^{re.escape(_BEGIN)}(?:(?!# cqd: begin).)*?^{_END}(?:\r?\n|\Z)", re.M | re.S)
_SWITCHES = ("enable_uart=1", "dtparam=i2c_arm=on", "dtparam=i2s=on")
# Each overlay, and the names under which it, or one that does its job, may be there already.
_OVERLAYS = {
    "miniuart-bt": {"miniuart-bt", "disable-bt", "pi3-miniuart-bt", "pi3-disable-bt"},
    "proto-codec": {"proto-codec", "rpi-proto"},
}
_CONSOLE = re.compile(r"(?<!\S)(?:console|kgdboc)=(?:serial[01]|ttyAMA0|ttyS0)(?:,\S*)?(?!\S)")


def boot_folder(machine: Machine) -> str | None:
    """Since Bookworm, /boot holds only notes that point to /boot/firmware."""
    folders = ("/boot/firmware", "/boot")
    return next((folder for folder in folders if machine.exists(f"{folder}/config.txt")), None)


def with_mark1(config: str) -> str:
    """config.txt with a marked block that applies to every model. An earlier block is replaced in place."""
    block = _BLOCK.search(config)
    before, after = (config[: block.start()], config[block.end() :]) if block else (config, "")
    present = _unconditional(before) + _unconditional(after)
    loaded = {re.split("[=,:]", line)[1] for line in present if line.startswith("dtoverlay=")}
    lines = [line for line in _SWITCHES if line not in present or _contradicted(line, before)]
    lines += [f"dtoverlay={name}" for name, kin in _OVERLAYS.items() if not kin & loaded]
    if not lines and not block:
        return config
    newline = "\r\n" if "\r\n" in config else "\n"
    gap = newline if before and not before.endswith("\n") else ""
    return before + gap + newline.join([_BEGIN, "[all]", *lines, _END, ""]) + after


def without_mark1(config: str) -> str:
    # Lines that the user has added after the block rely on its [all].
    newline = "\r\n" if "\r\n" in config else "\n"
    return _BLOCK.sub(lambda block: f"[all]{newline}" if config[block.end() :].strip() else "", config)


def _unconditional(config: str) -> list[str]:
    lines, applies = [], True
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            applies = line.lower().startswith("[all]")
        elif applies:
            lines.append(line)
    return lines


def _contradicted(switch: str, config: str) -> bool:
    name = switch.split("=")[-2]
    return bool(re.search(rf"^[^#\n]*\b{name}=(?:off|0|false|no)\b", config, re.M))


def without_console(cmdline: str) -> str:
    """The kernel reads only the first line, so the words stay on it."""
    first, end, rest = _first_line(cmdline)
    return " ".join(_CONSOLE.sub("", first).split()) + end + rest if _CONSOLE.search(first) else cmdline


def with_console(cmdline: str, original: str) -> str:
    first, end, rest = _first_line(cmdline)
    lost = [] if _CONSOLE.search(first) else _CONSOLE.findall(_first_line(original)[0])
    return " ".join([*lost, first]) + end + rest


def _first_line(text: str) -> tuple[str, str, str]:
    return text.partition("\r\n" if "\r\n" in text else "\n")


_CHANGES: dict[str, tuple[Callable[[str], str], Callable[[str, str], str]]] = {
    "config.txt": (with_mark1, lambda text, original: without_mark1(text)),
    "cmdline.txt": (without_console, with_console),
}


def check(machine: Machine) -> None:
    folder = boot_folder(machine)
    if folder is None or any(machine.read(f"{folder}/{name}") is None for name in _CHANGES):
        where = " or ".join(str(machine.root / folder) for folder in ("boot/firmware", "boot"))
        raise RefusedError(f"--mark1 needs a Raspberry Pi's config.txt and cmdline.txt, in {where}")


def apply(machine: Machine) -> bool:
    """Returns whether a boot file changed. A backup is made once, and never overwritten."""
    changed = False
    for name, (change, _) in _CHANGES.items():
        file = f"{boot_folder(machine)}/{name}"
        text = machine.read(file) or ""
        if not machine.exists(file + BACKUP):
            machine.write(file + BACKUP, text)
        changed |= change(text) != text
        machine.write(file, change(text))
    return changed


def undo(machine: Machine) -> bool:
    """Take out cqd's changes and keep any made since. Returns whether a boot file changed."""
    changed = False
    folder = boot_folder(machine)
    for name, (change, revert) in _CHANGES.items():
        file = f"{folder}/{name}"
        if folder is None or (text := machine.read(file)) is None:
            continue
        original = machine.read(file + BACKUP)
        untouched = original is not None and change(original) == text
        restored = original or "" if untouched else revert(text, original or "")
        changed |= restored != text
        machine.write(file, restored)
        if restored == original:
            machine.remove(file + BACKUP)
    return changed
