"""School geometry: sides, faces and angles here, and areas and volumes in measuring.py."""

from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, answers
from cqd_skills._shared.figures import listed, with_article
from cqd_skills._shared.rounding import figure

from .figures import ALWAYS_REGULAR, CURVED, POLYGONS, REGULAR_SOLIDS, SIDES, SOLIDS, SYMMETRIES
from .measuring import Measuring

_TURNS = {"right angle": 90, "straight line": 180, "quarter turn": 90, "half turn": 180, "full turn": 360}
# The degrees that each kind of angle lies between.
_ANGLES = {"acute": (0, 90), "obtuse": (90, 180), "reflex": (180, 360)}
_EXACT_ANGLES = {90: "right", 180: "straight", 360: "full"}


class Shapes(Measuring):
    @answers("shapes.count")
    def count(self, counted: list[str], shape: str, claimed: Fraction | None = None) -> Answer | None:
        """`counted` has one or more of "sides", "corners", "faces" and the like.

        "Does a pentagon have 6 sides" is answered with how many it has, whatever is `claimed`.
        """
        if shape in CURVED:
            if counted == ["lines of symmetry"]:
                return self._symmetry(shape)
            return self._say(f"curved.{shape}", shape) if "diagonals" not in counted else None
        if counted == ["lines of symmetry"]:
            return self._symmetry(shape)
        counts = [_count(shape, each) for each in counted]
        found = [each for each in counts if each]
        if len(found) < len(counts):
            return None
        parts = listed([f"{number or 'no'} {noun}" for number, noun in found])
        return self._say("has", shape, Fraction(found[0][0]), parts=parts)

    @answers("shapes.name")
    def name_by_count(
        self, counted: Literal["sides", "corners", "vertices", "angles", "faces"], number: Fraction
    ) -> Answer | None:
        solids = {solid.faces: name for name, solid in REGULAR_SOLIDS.items()}
        name = (solids if counted == "faces" else POLYGONS).get(int(number))
        if name is None or number.denominator > 1:
            return None
        kind = "regular solid" if counted == "faces" else "shape"
        text = self.render("named", kind=kind, number=number, counted=counted, shape=with_article(name))
        return Answer(text, mouth=name, subject=name, value=number, source=self.render("source"))

    @answers("shapes.angles")
    def polygon_angles(
        self,
        asked: Literal["sum", "each", "exterior", "exterior sum"],
        shape: str = "",
        sides: Fraction = Fraction(0),
    ) -> Answer | None:
        if shape == "circle" and asked == "sum":
            return self._say("turn", shape, Fraction(360))
        count = SIDES.get(shape, sides)
        if count < 3 or count.denominator > 1:
            return None
        shape = shape or POLYGONS.get(int(count), f"polygon with {count} sides")
        total = Fraction(180 * (count - 2))
        if asked in ("sum", "exterior sum"):
            return self._say(
                f"angles.{asked.replace(' ', '.')}", shape, total if asked == "sum" else Fraction(360)
            )
        if shape not in (*ALWAYS_REGULAR, "rectangle"):
            if shape in SIDES and shape not in POLYGONS.values():
                return (
                    self._say("angles.sum", shape, total) if asked == "each" else None
                )  # A kite's angles differ.
            shape = f"regular {shape}"
        return self._say(f"angles.{asked}", shape, (total if asked == "each" else Fraction(360)) / count)

    @answers("shapes.angles")
    def turn(self, turn: str) -> Answer:
        if turn in _TURNS:
            return self._say("turn", turn, Fraction(_TURNS[turn]))
        low, high = _ANGLES[turn]
        return self._say("angle.range", f"{turn} angle", low=low, high=high)

    @answers("shapes.angles")
    def kind_of_angle(self, asked: Literal["kind"], angle: Fraction) -> Answer | None:
        kinds = [kind for kind, (low, high) in _ANGLES.items() if low < angle < high]
        kinds += [kind for degrees, kind in _EXACT_ANGLES.items() if angle == degrees]
        return self._say("angle.kind", f"{kinds[0]} angle", angle) if kinds else None

    @answers("shapes.angles")
    def missing_angle(
        self, asked: Literal["missing"], angle: list[Fraction], shape: str = "triangle"
    ) -> Answer | None:
        if shape == "right triangle" and len(angle) == 1:
            angle = [Fraction(90), *angle]
        if SIDES.get(shape) != len(angle) + 1:
            return None
        missing = 180 * (len(angle) - 1) - sum(angle, Fraction(0))
        if missing <= 0:
            return Answer(self.render("impossible", shape=shape), source=self.render("source"))
        return self._say("angle.missing", shape, missing, given=listed([_written(each) for each in angle]))

    @answers("shapes.angles")
    def partner(self, asked: Literal["complement", "supplement"], angle: Fraction) -> Answer | None:
        rest = (90 if asked == "complement" else 180) - angle
        return (
            self._say("angle.partner", asked, rest, partner=asked, given=_written(angle))
            if rest > 0
            else None
        )

    def cqd_topic(self) -> str:
        return "shapes"

    def _symmetry(self, shape: str) -> Answer | None:
        if shape == "circle":
            return self._say("has", shape, parts="infinitely many lines of symmetry")
        if shape in SYMMETRIES:
            lines = SYMMETRIES[shape]
        elif shape in ALWAYS_REGULAR:
            lines = SIDES[shape]
        elif shape in POLYGONS.values():
            lines, shape = SIDES[shape], f"regular {shape}"
        else:
            return None
        parts = "1 line of symmetry" if lines == 1 else f"{lines or 'no'} lines of symmetry"
        return self._say("has", shape, Fraction(lines), parts=parts)

    def _say(self, dialog: str, shape: str, value: Fraction | None = None, **fields: object) -> Answer:
        """The dialog gets `shape` with its article, and `value` in written form."""
        written = "" if value is None else _written(value)
        name = {"regular triangle": "equilateral triangle", "regular quadrilateral": "square"}.get(
            shape, shape
        )
        text = self.render(dialog, shape=with_article(name), value=written, **fields)
        mouth = written.removeprefix("about ")
        return Answer(
            text, mouth, subject=name.removeprefix("regular "), value=value, source=self.render("source")
        )


def _count(shape: str, counted: str) -> tuple[int, str] | None:
    """How many there are, and the right word for them: the "sides" of a cube are its faces."""
    if solid := SOLIDS.get(shape):
        noun = "faces" if counted == "sides" else counted
        counts = {
            "faces": solid.faces,
            "edges": solid.edges,
            "vertices": solid.vertices,
            "corners": solid.vertices,
        }
        return (counts[noun], noun) if noun in counts else None
    sides = SIDES[shape]
    if counted == "right angles":
        return (4, counted) if shape in ("square", "rectangle") else None
    if counted == "diagonals":
        return sides * (sides - 3) // 2, counted
    return (sides, counted) if counted in ("sides", "edges", "corners", "vertices", "angles") else None


def _written(value: Fraction) -> str:
    shown = figure(value, digits=4)
    return shown.text if shown.exact else f"about {shown.text}"


def create_skill() -> Shapes:
    return Shapes()
