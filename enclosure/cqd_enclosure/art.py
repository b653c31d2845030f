"""Pictures that cqd draws itself: the smile and the weather."""

from cqd_enclosure import font
from cqd_enclosure.pictures import BLANK, WIDTH, Columns, Picture, centred, draw, paste

_SMILE = """
    #..................#
    .##..............##.
    ...###........###...
    ......########......
"""
_DEGREE = "### #.# ###"
# In the order of Mycroft's codes: sun, partly cloudy, cloud, light rain, rain, storm, snow, wind.
_WEATHER = (
    "...#.... .#...#.. ..###... #.###.#. ..###... .#...#.. ...#.... ........",
    ".....#.# ......#. ..##.### .####.#. #######. #######. .#####.. ........",
    "........ ...##... ..####.. .######. ######## ######## .######. ........",
    "...##... .######. ######## .######. ........ ..#..#.. ........ ...#....",
    "...##... .######. ######## .######. ........ .#.#.#.# #.#.#.#. .#.#.#.#",
    "...##... .######. ######## ....#... ...#.... ..####.. ....#... ...#....",
    "...#.... .#.#.#.. ..###... #######. ..###... .#.#.#.. ...#.... ........",
    ".....#.. ......#. ######.. ........ #######. .......# ####..#. ........",
)
WEATHER_CODES = range(len(_WEATHER))
_ICON_WIDTH = 8


def smile() -> Picture:
    """A whole smiling mouth; the firmware's own `mouth.smile` draws nothing."""
    return Picture(centred(draw(_SMILE)))


def with_temperature(canvas: Columns, temperature: str) -> Columns:
    """The canvas with a temperature and a degree sign to the right of an icon."""
    digits, degree = font.render(temperature), draw(_DEGREE)
    width = len(digits.columns) + 1 + len(degree.columns)
    x = max(_ICON_WIDTH + 3, (WIDTH + _ICON_WIDTH + 2 - width) // 2)
    canvas = paste(canvas, digits, x, font.TOP)
    return paste(canvas, degree, x + len(digits.columns) + 1, font.TOP - 1)


def weather(code: int, temperature: str) -> Picture:
    """A whole mouth of weather. The board's own command for this is an unsafe 41 bytes."""
    return Picture(with_temperature(paste(BLANK, draw(_WEATHER[code]), 2), temperature))
