from pathlib import Path

from cqd_skills import shapes
from cqd_skills.shapes.figures import CURVED, SIDES, SOLIDS
from cqd_skills.shapes.formulas import FORMULAS

ANSWERS = {
    "how many sides does a hexagon have": "A hexagon has 6 sides.",
    "does a pentagon have 6 sides": "A pentagon has 5 sides.",
    "how many faces, edges and vertices has a cube got": "A cube has 6 faces, 12 edges and 8 vertices.",
    "how many corners on a dodecahedron": "A dodecahedron has 20 corners.",
    "how many edges does a square based pyramid have": "A square pyramid has 8 edges.",
    "how many corners does a circle have": (
        "A circle has no straight sides and no corners, only 1 curved edge."
    ),
    "how many lines of symmetry does a rectangle have": "A rectangle has 2 lines of symmetry.",
    "what's a nine sided shape called": "A shape with 9 sides is a nonagon.",
    "what do the angles in a pentagon add up to": "The angles inside a pentagon add up to 540 degrees.",
    "what is each exterior angle of an octagon": "Each exterior angle of a regular octagon is 45 degrees.",
    "what kind of angle is 200 degrees": "200 degrees is a reflex angle.",
    "two angles of a triangle are 50 and 60, what's the third": (
        "In a triangle with angles of 50 and 60 degrees, the last one is 70 degrees."
    ),
    "the area of 6 feet by 18 inches": "The area of a rectangle of 6 feet by 18 inches is 9 square feet.",
    "area of a triangle with sides 3, 4 and 5": "The area of a triangle with sides 3, 4 and 5 is 6.",
    "area of a triangle with sides 1, 2 and 9": "No triangle has those measurements.",
    "what's the perimeter of a circle with diameter 10 cm": (
        "The circumference of a circle with diameter 10 centimeters is about 31.42 centimeters."
    ),
    "volume of a cone with height 4 and radius 3": (
        "The volume of a cone with height 4 and radius 3 is about 37.7."
    ),
    "volume of a cube with sides of 10 cm in liters": (
        "The volume of a cube with side 10 centimeters is 1 liter."
    ),
    "what's the hypotenuse if the sides are 5 and 12": (
        "The hypotenuse of a right triangle with sides 5 and 12 is 13."
    ),
    "how do you find the area of a circle": "The area of a circle is pi times the radius squared.",
}
DECLINED = [
    "what's the area of a 12 inch circle",
    "what's the area of a triangle with sides 3 and 4",
    "what's the area of a rectangle 3 kilograms by 4 meters",
    "what's the area of a circle with radius 0",
    "what's the volume of a square with side 3",
    "what's the area of a circle with radius 2 meters in liters",
    "how many lines of symmetry does a trapezoid have",
    "what's the area of Peru",
    "what's the volume",
]


def test_answers(bundled):
    ask = bundled()
    assert {question: ask(question).answer for question in ANSWERS} == ANSWERS


def test_declines(bundled):
    ask = bundled()
    assert [question for question in DECLINED if ask(question).skill == "shapes"] == []


def test_follow_ups(bundled):
    ask = bundled()
    ask("how many sides does a hexagon have")
    assert ask("what about an octagon").answer == "An octagon has 8 sides."
    assert ask("how many diagonals does it have").answer == "An octagon has 20 diagonals."
    ask("what's the area of a room 2 by 3 yards")
    assert ask("what's that in square feet").mouth == "54ft2"


def test_the_dictionary_names_just_the_shapes_that_are_known():
    lines = (Path(shapes.__file__).parent / "grammar/shape.dictionary").read_text().splitlines()
    names = {line.split(" | ")[0] for line in lines if not line.startswith("#")}
    assert names == {*SIDES, *SOLIDS, *CURVED}
    assert {shape for shape, _ in FORMULAS} <= names
