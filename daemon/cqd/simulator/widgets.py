"""The simulator's panes."""

from collections import deque
from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Input, RichLog, Static

from cqd.simulator.drawing import MOUTH_HEIGHT, MOUTH_WIDTH, Scale, draw, scale_for
from cqd.terminal import printable
from cqd_enclosure.emulator.snapshot import Snapshot
from cqd_enclosure.protocol import DARK, PIXELS, Colour

_MOST_ENTRIES = 300
_MOST_LINES = 2000
# The status line, the question box, the keys, and panes with room for ten bids.
_OTHER_ROWS = 18


class FaceView(Static):
    """A click presses the button, and the mouse's wheel turns the wheel."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(id="face")
        self._eyes: Sequence[Colour] = (DARK,) * PIXELS
        self._bitmap: Sequence[str] = ("." * MOUTH_WIDTH,) * MOUTH_HEIGHT
        self._scale: Scale | None = None
        self._picture = Text()

    def fit(self, columns: int, rows: int) -> None:
        self._scale = scale_for(columns - 2, min(rows - _OTHER_ROWS, rows // 3))
        self.styles.height = self._scale.rows + 2
        self._draw()

    def show(self, frame: Snapshot) -> None:
        if (frame.screen_eyes, frame.bitmap) != (self._eyes, self._bitmap):
            self._eyes, self._bitmap = frame.screen_eyes, frame.bitmap
            self._draw()

    def _draw(self) -> None:
        if self._scale:
            self._picture = draw(self._eyes, self._bitmap, self._scale)
            self.refresh()

    def render(self) -> Text:
        return self._picture

    async def on_click(self) -> None:
        await self.app.run_action("button")

    async def on_mouse_scroll_up(self) -> None:
        await self.app.run_action("wheel(1)")

    async def on_mouse_scroll_down(self) -> None:
        await self.app.run_action("wheel(-1)")


class History(RichLog):
    """Questions, speech and log lines. It follows the end, unless the user has scrolled away from it."""

    def __init__(self) -> None:
        super().__init__(id="history", wrap=True, min_width=1, max_lines=_MOST_LINES)
        self.entries: deque[Text] = deque(maxlen=_MOST_ENTRIES)
        self._wrapped_at = 0

    def add(self, entries: Sequence[Text], follow: bool) -> None:
        self.entries += entries
        if self._wrapped_at:
            self._write(entries, follow or not self.has_focus or self.is_vertical_scroll_end)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._wrap)

    def _wrap(self) -> None:
        if (width := self.scrollable_content_region.width) and width != self._wrapped_at:
            self._wrapped_at = width
            self.clear()
            self._write(self.entries, follow=True)

    def _write(self, entries: Sequence[Text], follow: bool) -> None:
        if entries:
            self.write(Text("\n").join(entries), width=self._wrapped_at, scroll_end=follow)


class QuestionBox(Input):
    """Up and down ask for an earlier or a later question."""

    class Recall(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def __init__(self) -> None:
        super().__init__(placeholder="Type a question", id="question", select_on_focus=False)
        self.cursor_blink = False  # an idle screen draws nothing

    def on_key(self, event: events.Key) -> None:
        if step := {"up": -1, "down": 1}.get(event.key):
            event.stop()
            self.post_message(self.Recall(step))

    def fill(self, text: str) -> None:
        self.value = printable(text)
        self.cursor_position = len(self.value)

    def validate_value(self, value: str) -> str:
        """A paste may hold control characters."""
        return printable(value)
