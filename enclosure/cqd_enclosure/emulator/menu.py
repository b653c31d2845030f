"""The menu that a long press opens. The board reports neither its opening nor its closing."""

from cqd_enclosure import font
from cqd_enclosure.pictures import BLANK, WIDTH, Columns, paste
from cqd_enclosure.protocol import FULL_LEVEL, MENU_TIMEOUT, Event

_ITEMS = ("ILLUM", "WI-FI", "REBOOT", "OFF", "TEST", "SSH", "RESET", "DEMO", "EXIT")
_PAGES = {"SSH": ("BLOCK", "ALLOW"), "RESET": ("NO", "WIPE")}
EVENTS = {
    "WI-FI": Event.WIFI,
    "REBOOT": Event.REBOOT,
    "OFF": Event.SHUTDOWN,
    "BLOCK": Event.SSH_OFF,
    "ALLOW": Event.SSH_ON,
    "WIPE": Event.FACTORY_RESET,
    "DEMO": Event.DEMO,
}


class Menu:
    """Which item is showing, and when the menu closes by itself."""

    def __init__(self) -> None:
        self.is_open = False
        self.closes_at = 0.0
        self.page: str | None = None  # the item whose own page is showing
        self._item = 0
        self._choice = 0

    def open(self, now: float) -> None:
        """Open the menu, or keep it open for longer."""
        self.is_open, self.closes_at = True, now + MENU_TIMEOUT

    def close(self) -> None:
        """Close the menu; the position in the list is remembered."""
        self.is_open, self.page = False, None

    def scroll(self, direction: int) -> None:
        """Move by a wheel step; the `volume.down` direction, -1, leads towards EXIT."""
        if self.page is None:
            self._item = min(max(self._item - direction, 0), len(_ITEMS) - 1)
        else:
            self._choice = int(direction < 0)

    def select(self) -> str | None:
        """Press the button. Returns the label chosen, if it is one that ends the menu."""
        label = self._label()
        if self.page == "ILLUM" or label == "NO":
            self.page = None
        elif self.page is None and (label == "ILLUM" or label in _PAGES):
            self.page, self._choice = label, 0
        else:
            return label
        return None

    def frame(self, level: int) -> Columns:
        """The label, between arrows that show where the wheel leads."""
        label, before, after = self._label(), self._item > 0, self._item < len(_ITEMS) - 1
        if self.page == "ILLUM":
            label, before, after = "AUTO" if level >= FULL_LEVEL else str(level), False, False
        elif self.page:
            before, after = self._choice == 1, self._choice == 0
        canvas = paste(BLANK, font.render(label), (WIDTH - font.text_width(label)) // 2, font.TOP)
        canvas = paste(canvas, font.render("<" * before), 0, font.TOP)
        return paste(canvas, font.render(">" * after), WIDTH - 2, font.TOP)

    def _label(self) -> str:
        return _PAGES[self.page][self._choice] if self.page in _PAGES else _ITEMS[self._item]
