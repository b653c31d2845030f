"""The tables in tables/: a line that names the source, a line of columns, and a line for each thing."""

import logging
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cqd.skill import InputError, read_text
from cqd.values import Dictionary, all_units
from cqd_skills._shared.names import resolve, spellings

log = logging.getLogger(__name__)

FOLDER = Path(__file__).with_name("tables")
# Where two tables have a name, the first that knows the attribute answers: Mercury's mass is the planet's.
TABLES = ("constants", "sky", "elements", "substances", "structures", "peaks", "rivers", "waters", "lands")


@dataclass(frozen=True, eq=False)
class Thing:
    """`name` is as it stands in a sentence. `cells` has no empty ones, and `units` is by column."""

    name: str
    kind: str
    aliases: tuple[str, ...]
    cells: dict[str, str]
    units: dict[str, str]
    source: str

    def number(self, column: str) -> float:
        return float(self.cells[column].removeprefix("at least "))

    @property
    def spoken(self) -> str:
        return f"{self.name} River" if self.kind == "river" and "River" not in self.name else self.name

    def labels(self) -> list[str]:
        names = [re.sub(r"^(?:the|a) ", "", name) for name in (self.name, *self.aliases)]
        if self.kind in ("river", "element"):
            return [form for name in names for form in (name, f"{name} {self.kind}", f"{self.kind} {name}")]
        if self.kind == "mountain":
            bare = names[0].removeprefix("Mount ")
            return [*names, f"mount {bare}", f"{bare} mountain"]
        return names


class Tables:
    """Read on first use. A table that is missing or damaged is logged, and the others carry on."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder

    @cached_property
    def things(self) -> list[Thing]:
        things: list[Thing] = []
        for name in TABLES:
            try:
                things += read_table(self._folder / f"{name}.txt")
            except (InputError, OSError) as error:
                log.error("%s. Reinstall cqd to restore this table of facts.", error)
        return things

    @cached_property
    def columns(self) -> frozenset[str]:
        return frozenset(column for thing in self.things for column in thing.cells)

    def named(self, name: str, *, guess: bool = True) -> list[Thing]:
        """The things that these folded words name."""
        for spelling in spellings(name) if len(name) < 60 else ():
            if matches := [
                match for match in self._names.find(spelling) if match.end - match.start == len(spelling)
            ]:
                return [self._by_key[key] for key, _ in matches[0].candidates]
        key = resolve(self._names, name) if guess and len(name) < 60 else None
        return [self._by_key[key]] if key else []

    def of_kind(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.things if thing.kind in kinds]

    @cached_property
    def _by_key(self) -> dict[str, Thing]:
        return {f"{thing.kind}: {thing.name}": thing for thing in self.things}

    @cached_property
    def _names(self) -> Dictionary:
        return Dictionary({key: thing.labels() for key, thing in self._by_key.items()})


def read_table(path: Path) -> list[Thing]:
    lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), 1) if line and line[0] != "#"]
    if len(lines) < 3 or not lines[0][1].startswith("source: "):
        raise InputError("a table starts with its source and its columns", path)
    source = lines[0][1].removeprefix("source: ")
    units = dict(cell.strip().partition(": ")[::2] for cell in lines[1][1].split("|"))
    things = []
    for number, line in lines[2:]:
        try:
            cells = {
                key: cell.strip() for key, cell in zip(units, line.split("|"), strict=True) if cell.strip()
            }
            name, *aliases = cells.pop("name").split("; ")
            thing = Thing(name, cells.pop("kind"), tuple(aliases), cells, units, source)
            for column in filter(units.get, cells):
                all_units()[units[column]], thing.number(column)
        except (ValueError, KeyError):
            raise InputError("this row does not fit the table's columns", path, number) from None
        things.append(thing)
    return things
