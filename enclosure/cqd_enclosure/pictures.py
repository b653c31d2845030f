"""One-bit pictures for the 32 x 8 mouth, and the board's letter code for them.

A column is an integer whose lowest bit is the top row.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

WIDTH = 32
HEIGHT = 8

Columns = tuple[int, ...]
BLANK: Columns = (0,) * WIDTH

_LARGEST_FILE_IMAGE = 4_000_000  # pixels; decoding more would strain a Pi for a 32 x 8 corner


@dataclass(frozen=True)
class Picture:
    """A rectangle of pixels. Its dark pixels cover what lies beneath."""

    columns: Columns
    height: int = HEIGHT


def draw(art: str) -> Picture:
    """The picture in rows of `#` (lit) and `.`, separated by white space."""
    lines = art.split()
    columns = (_column(pixel == "#" for pixel in pixels) for pixels in zip(*lines, strict=True))
    return Picture(tuple(columns), len(lines))


def _column(lit: Iterable[bool]) -> int:
    return sum(1 << y for y, is_lit in enumerate(lit) if is_lit)


def rows(columns: Sequence[int]) -> tuple[str, ...]:
    """Eight rows of `#` and `.`, top first."""
    return tuple("".join("#" if column >> y & 1 else "." for column in columns) for y in range(HEIGHT))


def paste(canvas: Columns, picture: Picture, x: int, y: int = 0) -> Columns:
    """The canvas with the picture's top left corner at (x, y), clipped at every edge."""
    if not -HEIGHT < y < HEIGHT:
        return canvas
    mask = (1 << min(picture.height, HEIGHT)) - 1

    def shift(bits: int) -> int:
        return (bits << y if y >= 0 else bits >> -y) & 0xFF

    result = list(canvas)
    for place in range(max(x, 0), min(x + len(picture.columns), WIDTH)):
        result[place] = result[place] & ~shift(mask) | shift(picture.columns[place - x] & mask)
    return tuple(result)


def centred(picture: Picture) -> Columns:
    """A whole mouth with the picture in its middle."""
    x, y = (WIDTH - len(picture.columns)) // 2, (HEIGHT - picture.height) // 2
    return paste(BLANK, picture, x, y)


def encode(columns: Iterable[int]) -> str:
    """The board's code for columns of full height."""
    letters = [chr(65 + (column & 15)) + chr(65 + (column >> 4)) for column in columns]
    return chr(65 + len(letters)) + chr(65 + HEIGHT) + "".join(letters)


def decode(code: str) -> Picture | None:
    """Read width, height and data as the board does; None when the data is too short."""
    if len(code) < 2:
        return None
    width, height = ((ord(letter) - 65) % 256 for letter in code[:2])
    if len(code) - 2 < 2 * width:
        return None
    # The board steps over anything below "A", and keeps four bits of the rest.
    halves = [(ord(letter) - 65) & 15 for letter in code[2:] if "A" <= letter < "\x80"]
    pairs = zip(halves[0 : 2 * width : 2], halves[1::2], strict=False)
    return Picture(tuple(top | bottom << 4 for top, bottom in pairs), height)


def read_image(path: str | PathLike[str], *, invert: bool, threshold: int) -> Picture:
    """The top left 32 x 8 of an image file, lit where it is darker than `threshold`.

    Transparent pixels count as white. Raises OSError or ValueError for an unusable file.
    """
    from PIL import Image

    try:
        with Image.open(path) as image:
            if image.width * image.height > _LARGEST_FILE_IMAGE:
                raise ValueError(f"{image.width} x {image.height} pixels is too large")
            box = (0, 0, min(image.width, WIDTH), min(image.height, HEIGHT))
            corner = image.crop(box).convert("RGBA")
    except (Image.DecompressionBombError, SyntaxError) as error:
        raise ValueError(str(error)) from error
    white = Image.new("RGBA", corner.size, "white")
    grey = Image.alpha_composite(white, corner).convert("L").tobytes()
    lit = [value >= threshold if invert else value < threshold for value in grey]
    columns = (_column(lit[x :: corner.width]) for x in range(corner.width))
    return Picture(tuple(columns), corner.height)
