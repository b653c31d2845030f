"""Small helpers of the frameworks, and stand-ins for what a box with no screen does not have."""

import logging
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from cqd.compat.environment import any_host
from cqd.compat.storage import make_folder
from cqd.skill.host import current_host


def do_nothing(*args: object, **kwargs: object) -> None:
    pass


def get_logger(name: str = "") -> logging.Logger:
    host = current_host.get(None)
    return logging.getLogger(f"skill.{host.skill_id}" if host else "skill")


class _Log:
    """`LOG.info(...)` and `LOG(name).info(...)` both reach the calling skill's logger."""

    def __call__(self, name: str = "") -> logging.Logger:
        return get_logger()

    def __getattr__(self, name: str) -> Any:
        return do_nothing if name in ("init", "set_level") else getattr(get_logger(), name)


LOG = _Log()


def get_cache_directory(domain: str | None = None) -> str:
    folder = any_host().paths.cache / "skills" / (domain or "").lstrip("/")
    make_folder(folder)
    return str(folder)


def get_temp_path(*parts: str) -> str:
    return str(Path(get_cache_directory(), *parts))


def ensure_directory_exists(directory: str, domain: str | None = None) -> str:
    folder = Path(directory, domain or "").expanduser()
    make_folder(folder)
    return str(folder)


def resolve_resource_file(res_name: str, *args: object, **kwargs: object) -> str | None:
    """A file of the skill's. cqd has none of the frameworks' own sounds and pictures."""
    folder = any_host().folder
    paths = (folder / res_name, folder / "res" / res_name)
    return next((str(path) for path in paths if path.is_file()), None)


def camel_case_split(identifier: str) -> str:
    """TVGuideSkill becomes TV Guide Skill."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", identifier)


def has_screen(*args: object, **kwargs: object) -> bool:
    return False


def wait_while_speaking() -> None:
    any_host().speak("", wait=True)


def create_daemon(
    target: Callable[..., object], args: Iterable[Any] = (), kwargs: Mapping[str, Any] | None = None
) -> threading.Thread:
    thread = threading.Thread(target=target, args=args, kwargs=kwargs, daemon=True)
    thread.start()
    return thread


class classproperty(property):
    def __get__(self, instance: object, owner: type | None = None) -> Any:
        assert self.fget
        return self.fget(owner)


class RuntimeRequirements(SimpleNamespace):
    """Only a declaration: cqd loads a skill whatever it says."""


class Gui(dict[str, Any]):
    """Holds values, and shows nothing."""

    connected = False

    def __bool__(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith(("show_", "remove_", "register_", "set_on_", "send_", "release", "shutdown")):
            return do_nothing
        raise AttributeError(f"cqd does not provide gui.{name}")

    def clear(self, *args: object, **kwargs: object) -> None:
        super().clear()
