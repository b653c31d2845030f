"""Rebuild the table of elements for the facts skill. Its other tables are edited as they are.

Needs the data file of `pip install mendeleev`: python scripts/data/build_facts.py [elements.db]
"""

import argparse
import importlib.util
import sqlite3
from contextlib import closing
from pathlib import Path

TABLE = Path(__file__).parents[2] / "skills/cqd_skills/facts/tables/elements.txt"
HEADER = """\
# Built by scripts/data/build_facts.py from mendeleev (Lukasz Mentel, MIT licence), which takes atomic
# weights from IUPAC and temperatures from the CRC Handbook. Predicted values are left out.
source: the mendeleev periodic table
name | kind | symbol | atomic number | atomic mass | melting point: degree Celsius \
| boiling point: degree Celsius | density: gram per cubic centimeter | group | period
"""
NAMES = {"Aluminum": "aluminum; aluminium", "Cesium": "cesium; caesium", "Sulfur": "sulfur; sulphur"}
ALLOTROPES = {"P": "white", "S": "monoclinic", "Se": "gray", "Sn": "white"}
# Carbon and arsenic turn straight to vapour, and too little of the others has been made to measure.
NO_TEMPERATURES = {"C", "As", "At", "Fr"}
LAST_MEASURED = 99


def celsius(kelvin: float | None) -> str:
    return "" if kelvin is None else f"{round(kelvin - 273.15, 2):g}"


def rows(database: sqlite3.Connection) -> list[str]:
    lines = []
    elements = "SELECT atomic_number, name, symbol, atomic_weight, density, group_id, period FROM elements"
    points = (
        "SELECT melting_point, boiling_point FROM phasetransitions"
        " WHERE atomic_number = ?1 AND is_transition IS NOT 1 AND (?2 IS NULL OR allotrope = ?2)"
    )
    for number, name, symbol, mass, density, group, period in sorted(database.execute(elements)):
        measured = number <= LAST_MEASURED and symbol not in NO_TEMPERATURES
        found = database.execute(points, (number, ALLOTROPES.get(symbol))).fetchall()
        if density and density < 0.01:
            # The source gives gases at 25 °C, and they are usually quoted at 0 °C.
            density = float(f"{density * 298.15 / 273.15:.4g}")
        melting, boiling = found[0] if found and measured else (None, None)
        cells = (
            *(NAMES.get(name, name.lower()), "element", symbol, number, f"{mass:.5g}"),
            *(celsius(melting), celsius(boiling), f"{density:g}" if measured and density else ""),
            *(group or "", period),
        )
        lines.append(" | ".join(map(str, cells)))
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", nargs="?", type=Path, help="elements.db; by default the installed one")
    path = parser.parse_args().database
    if path is None and (package := importlib.util.find_spec("mendeleev")) and package.origin:
        path = Path(package.origin).with_name("elements.db")
    if path is None or not path.is_file():
        parser.error("there is no elements.db: run `pip install mendeleev`")
    with closing(sqlite3.connect(path)) as database:
        TABLE.write_text(HEADER + "\n".join(rows(database)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
