"""A five-row font with the same glyph widths as the board's, for ASCII 32 to 95."""

from functools import cache

from cqd_enclosure.pictures import Columns, Picture, draw

TOP = 2  # the row on which the board starts its glyphs
_HEIGHT = 5

_ART = {
    " ": ". . . . .",
    "!": "# # # . #",
    '"': "#.# #.# ... ... ...",
    "#": ".#.#. ##### .#.#. ##### .#.#.",
    "$": ".... .... .... .... ....",  # blank on the board too
    "%": "##..# ##.#. ..#.. .#.## #..##",
    "&": ".#.. #.#. .#.. #.#. .#.#",
    "'": "# # . . .",
    "(": ".# #. #. #. .#",
    ")": "#. .# .# .# #.",
    "*": "#.# .#. #.# ... ...",
    "+": "..#.. ..#.. ##### ..#.. ..#..",
    ",": ".. .. .. .# #.",
    "-": "... ... ### ... ...",
    ".": ". . . . #",
    "/": "...# ..#. .##. .#.. #...",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "###. ...# .##. #... ####",
    "3": "##. ..# .#. ..# ##.",
    "4": "#..# #..# #### ...# ...#",
    "5": "### #.. ##. ..# ##.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    ":": ". # . # .",
    ";": ".. .# .. .# #.",
    "<": ".. .# #. .# ..",
    "=": "... ### ... ### ...",
    ">": ".. #. .# #. ..",
    "?": "###. ...# .##. .... .#..",
    "@": ".###. #...# #.### #.##. .#...",
    "A": ".##. #..# #### #..# #..#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".### #... #... #... .###",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".###. #...# #.#.# #..#. .##.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".### #... .##. ...# ###.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "#### ...# .##. #... ####",
    "[": "## #. #. #. ##",
    "\\": "#... .#.. .##. ..#. ...#",
    "]": "## .# .# .# ##",
    "^": ".#. #.# ... ... ...",
    "_": "... ... ... ... ###",
}


@cache
def _glyphs() -> dict[str, Columns]:
    glyphs = {character: draw(art).columns for character, art in _ART.items()}
    return glyphs | {character.lower(): columns for character, columns in glyphs.items()}


def text_width(text: str) -> int:
    """Pixels that the board needs for the text; -1 when it can draw none of it."""
    glyphs = _glyphs()
    return sum(len(glyphs[character]) + 1 for character in text if character in glyphs) - 1


def render(text: str) -> Picture:
    """The text in one row. Characters outside the font take no space."""
    glyphs = _glyphs()
    columns = [bits for character in text if character in glyphs for bits in (*glyphs[character], 0)]
    return Picture(tuple(columns[:-1]), _HEIGHT)
