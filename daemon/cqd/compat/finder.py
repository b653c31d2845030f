"""Making the frameworks' modules importable, each only when a skill asks for it."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from cqd.compat.names import MODULES

_KNOWN = {name.rsplit(".", depth)[0] for name in MODULES for depth in range(name.count(".") + 1)}


class _Finder:
    """Finds and loads every module under the frameworks' top-level names, or says that cqd lacks it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in _KNOWN:
            return ModuleSpec(name, self, origin="cqd", is_package=True)  # type: ignore[arg-type]
        if name.partition(".")[0] in _KNOWN:
            # With no `name=`, which would let `from package import name` swap in a vaguer message.
            raise ModuleNotFoundError(f"cqd does not provide {name}")
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = MODULES.get(module.__name__, {})

        def look_up(name: str) -> object:
            if name in names:
                source, _, attribute = names[name].partition(":")
                return getattr(importlib.import_module(source), attribute)
            if f"{module.__name__}.{name}" in _KNOWN:
                return importlib.import_module(f"{module.__name__}.{name}")
            raise AttributeError(f"cqd does not provide {module.__name__}.{name}")

        vars(module).update(__getattr__=look_up, __all__=list(names))


_FINDER = _Finder()


def install() -> None:
    """Take over the frameworks' names. A real one, if installed, would look for a message bus."""
    if _FINDER not in sys.meta_path:
        for name in list(sys.modules):
            if name.partition(".")[0] in _KNOWN:
                del sys.modules[name]
        sys.meta_path.insert(0, _FINDER)
