"""What states.txt adds to the gazetteer about the states of the US."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cqd.skill import InputError, read_text

log = logging.getLogger(__name__)

TABLE = Path(__file__).with_name("states.txt")


@dataclass(frozen=True)
class State:
    name: str
    abbreviation: str
    admitted: str
    nickname: str
    bird: str
    flower: str
    borders: str

    @property
    def neighbors(self) -> list[str]:
        return [state.name for state in states().values() if state.abbreviation in self.borders.split()]


@cache
def states() -> dict[str, State]:
    try:
        rows = [line.split(" | ") for line in read_text(TABLE).splitlines() if line and line[0] != "#"]
        return {row[0]: State(*row) for row in rows}
    except (InputError, OSError, TypeError):
        log.error("%s is missing or damaged. Reinstall cqd.", TABLE)
        return {}
