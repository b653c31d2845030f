"""What a shape's name says about it: its sides, or its faces, edges and vertices."""

from typing import NamedTuple

POLYGONS = {
    3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon", 7: "heptagon", 8: "octagon", 9: "nonagon",
    10: "decagon", 11: "hendecagon", 12: "dodecagon", 15: "pentadecagon", 20: "icosagon",
}  # fmt: skip
TRIANGLES = ("triangle", "equilateral triangle", "isosceles triangle", "scalene triangle", "right triangle")
_QUADRILATERALS = ("square", "rectangle", "rhombus", "parallelogram", "trapezoid", "trapezium", "kite")
SIDES = (
    {name: sides for sides, name in POLYGONS.items()}
    | dict.fromkeys(TRIANGLES, 3)
    | dict.fromkeys(_QUADRILATERALS, 4)
)
ALWAYS_REGULAR = ("square", "equilateral triangle")
# A regular polygon has as many lines of symmetry as sides. These are the others whose name settles it.
SYMMETRIES = {
    "rectangle": 2, "rhombus": 2, "ellipse": 2, "kite": 1, "isosceles triangle": 1, "semicircle": 1,
    "parallelogram": 0, "scalene triangle": 0,
}  # fmt: skip
# These have a dialog each, since schools differ on whether a curved surface is a face.
CURVED = ("circle", "ellipse", "semicircle", "sphere", "cylinder", "cone")


class Solid(NamedTuple):
    faces: int
    edges: int

    @property
    def vertices(self) -> int:
        return 2 + self.edges - self.faces  # Euler's formula


def _prism(sides: int) -> Solid:
    return Solid(faces=sides + 2, edges=3 * sides)


def _pyramid(sides: int) -> Solid:
    return Solid(faces=sides + 1, edges=2 * sides)


def _regular(faces: int, sides: int) -> Solid:
    """Each edge is shared by two faces."""
    return Solid(faces, faces * sides // 2)


_BASES = {"triangular": 3, "square": 4, "rectangular": 4, "pentagonal": 5, "hexagonal": 6, "octagonal": 8}
REGULAR_SOLIDS = {
    "tetrahedron": _regular(4, 3),
    "cube": _regular(6, 4),
    "octahedron": _regular(8, 3),
    "dodecahedron": _regular(12, 5),
    "icosahedron": _regular(20, 3),
}
SOLIDS = (
    REGULAR_SOLIDS
    | {"cuboid": _prism(4)}
    | {f"{base} prism": _prism(sides) for base, sides in _BASES.items()}
    | {f"{base} pyramid": _pyramid(sides) for base, sides in _BASES.items()}
)
