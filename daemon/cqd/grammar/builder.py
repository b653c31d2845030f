"""Read a grammar, bind its functions and dictionaries, and build the graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from cqd.errors import InputError
from cqd.grammar.analysis import analyse
from cqd.grammar.bindings import Function, bind
from cqd.grammar.expansion import Producer
from cqd.grammar.generators import GENERATORS, BadArgumentsError, Generate, entry_generator
from cqd.grammar.graph import Graph
from cqd.grammar.linker import Linker, is_file, read_source, suggestion
from cqd.grammar.nodes import Call, Part, Source
from cqd.values import read_dictionary

Entries = Mapping[str, Iterable[str]]


class GraphBuilder:
    """A grammar that has been read and checked. Every fault is an InputError with its place."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._linker = Linker(sources)
        files = self._linker.files
        self._analysis = analyse([g for f in files for g in (*f.groups.values(), *f.inline)])
        self._declared = {name: item for f in files for name, item in f.declarations.items()}
        self._functions: dict[str, Function] = {}
        self._dictionaries: dict[str, Entries] = {}

    @classmethod
    def read(cls, path: str | os.PathLike[str], *more: str | os.PathLike[str]) -> Self:
        """Read one or more files, and all that they import."""
        return cls([read_source(Path(each)) for each in (path, *more)])

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a grammar from a string. Its imports start at the working directory."""
        return cls([Source(Path("<grammar>"), text)])

    @property
    def declares(self) -> list[str]:
        """The names of the functions that need binding."""
        return list(self._declared)

    def register(self, name: str, function: Function) -> Self:
        """Bind a declared function. It returns a string, a `(text, label)` pair or None."""
        if name not in self._declared:
            raise InputError(
                f"function '{name}' is not declared{suggestion(name, self._declared)}",
                path=self._linker.roots[0].source.path,
            )
        self._functions[name] = function
        return self

    def register_all(self, functions: Mapping[str, Function]) -> Self:
        """Bind those of the functions that are declared, and ignore the rest."""
        self._functions |= {name: functions[name] for name in self._declared if name in functions}
        return self

    def register_dictionary(self, name: str, entries: Entries) -> Self:
        """Give `entry(name)` its canonical values, each with its synonyms."""
        self._dictionaries[name] = entries
        return self

    def build(self, find_dictionary: Callable[[str], Entries | None] | None = None) -> Graph:
        """Check the bindings. `NAME.dictionary` beside a grammar needs no registering.

        `find_dictionary` is asked for any dictionary that is neither registered nor there.
        """
        for name, declaration in self._declared.items():
            if name not in self._functions:
                hint = ", or drop the declaration to use the built-in" if name in GENERATORS else ""
                raise declaration.position.error(
                    f"function '{name}' is declared but not bound: "
                    f"define it in the Python file of functions{hint}"
                )
        calls: dict[Part, Producer] = {}
        lists: dict[tuple[Path, str], Producer] = {}
        for part in (part for file in self._linker.files for part in file.parts()):
            call = part.target
            if not isinstance(call, Call):
                continue
            try:
                if call.declared:
                    calls[part] = bind(self._functions[call.name], call, part.position)
                elif call.name == "entry":
                    key = part.position.source.path.parent, str(call.arguments[0])
                    if key not in lists:
                        entries = self._dictionary(*key, find_dictionary)
                        lists[key] = _unlabelled(entry_generator(entries))
                    calls[part] = lists[key]
                else:
                    calls[part] = _unlabelled(GENERATORS[call.name].make(*call.arguments))
            except BadArgumentsError as error:
                raise part.position.error(f"{call.name}(): {error}") from None
        return Graph(self._linker, self._analysis, calls)

    def _dictionary(self, folder: Path, name: str, find: Callable[[str], Entries | None] | None) -> Entries:
        path = folder / f"{name}.dictionary"
        if name in self._dictionaries:
            return self._dictionaries[name]
        if is_file(path):
            return read_dictionary(path)
        if find and (entries := find(name)) is not None:
            return entries
        hint = suggestion(name, (each.stem for each in folder.glob("*.dictionary")))
        raise BadArgumentsError(f"there is no {path.name!r} beside the grammar{hint}")


def _unlabelled(generate: Generate) -> Producer:
    return lambda random: (generate(random), None)
