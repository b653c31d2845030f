"""Making the frameworks' modules importable, each only when a skill asks for it.

A name that cqd lacks comes from the real library, if that is installed. The real `ovos_utils.log` is
then imported as `ovos_utils.log._real`, behind cqd's. A module that cqd lacks is imported as usual.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from cqd.compat.names import FRAMEWORKS, MODULES, STAND_INS

_KNOWN = {name.rsplit(".", depth)[0] for name in MODULES for depth in range(name.count(".") + 1)}
_REAL = "._real"


class _Finder:
    """Finds every module under the frameworks' top-level names, or says that cqd lacks it."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top not in _KNOWN:
            return None
        if name.endswith(_REAL):
            return ModuleSpec(name, _RealLoader())  # type: ignore[arg-type]
        real = None if top in FRAMEWORKS else PathFinder.find_spec(name, path)
        if name in _KNOWN and not (real and name in STAND_INS):
            spec = ModuleSpec(name, _Loader(), origin="cqd", loader_state=real)  # type: ignore[arg-type]
            spec.submodule_search_locations = list(real.submodule_search_locations or ()) if real else []
            return spec
        if real is None:
            # With no `name=`, which would let `from package import name` swap in a vaguer message.
            raise ModuleNotFoundError(f"cqd does not provide {name}")
        return real


class _Loader:
    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = MODULES.get(module.__name__, {})

        def look_up(name: str) -> object:
            if name in names:
                source, _, attribute = names[name].partition(":")
                return getattr(importlib.import_module(source), attribute)
            child = f"{module.__name__}.{name}"
            if child in _KNOWN or PathFinder.find_spec(child, module.__path__):
                return importlib.import_module(child)
            # Tools probe every module for names such as __file__, which is no reason to run a library.
            if _real_spec(module.__name__) and not name.startswith("__"):
                real = importlib.import_module(module.__name__ + _REAL)
                if hasattr(real, name):
                    return getattr(real, name)
            raise AttributeError(f"cqd does not provide {module.__name__}.{name}")

        vars(module).update(__getattr__=look_up, __all__=list(names))


class _RealLoader(_Loader):
    def exec_module(self, module: ModuleType) -> None:
        """Run it under its own name, by which it finds its neighbours and its data."""
        real = _real_spec(module.__name__.removesuffix(_REAL))
        assert real and isinstance(real.loader, SourceFileLoader)
        vars(module).update(__name__=real.name, __package__=real.parent, __file__=real.origin, __spec__=real)
        real.loader.exec_module(module)
        if real.name.startswith("lingua_franca."):
            # Its functions fail with no language loaded, and skills leave that to Mycroft.
            importlib.import_module("lingua_franca.internal").load_language("en")


def _real_spec(name: str) -> ModuleSpec | None:
    """The installed module behind one of cqd's, if it has code to run."""
    own = sys.modules[name].__spec__
    real: ModuleSpec | None = own.loader_state if own else None
    return real if real and isinstance(real.loader, SourceFileLoader) else None


_FINDER = _Finder()


def install() -> None:
    """Take over the frameworks' names. A real one, if installed, would look for a message bus."""
    if _FINDER not in sys.meta_path:
        for name in list(sys.modules):
            if name.partition(".")[0] in _KNOWN:
                del sys.modules[name]
        sys.meta_path.insert(0, _FINDER)
