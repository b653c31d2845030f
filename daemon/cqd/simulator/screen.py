"""The Textual app."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Static

from cqd.simulator import wording
from cqd.simulator.feed import News, Note, Progress
from cqd.simulator.runner import Runner
from cqd.simulator.widgets import FaceView, History, QuestionBox
from cqd.terminal import printable

_FRAME_SECONDS = 0.05
_METER_SECONDS = 0.125
# A microphone that comes or goes, and `cqd ctl mute`, bring no event.
_QUIET_SECONDS = 2.0
_LONG_PRESS_MS = 2300
_MOST_ANSWERS = 200


class Simulator(App[None]):
    """Starts the runner, and exits when that is over or told to stop. `on_up` runs just before the start."""

    TITLE = "cqd"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "#question"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2,ctrl+t", "button", priority=True),
        Binding("f3,ctrl+o", "hold", priority=True),
        Binding("pageup", "wheel(1)", priority=True),
        Binding("pagedown", "wheel(-1)", priority=True),
        Binding("ctrl+c", "quit", priority=True),
    ]
    CSS = """
    Screen { background: #151820; color: #dfe3ec; }
    #face, #no-face { background: #0c0d11; content-align: center middle; }
    #face, #status, #keys { text-wrap: nowrap; text-overflow: clip; }
    #no-face { height: 3; text-align: center; }
    #status { height: 1; background: #0c0d11; text-align: center; }
    #alerts {
        display: none; height: 1; background: #0c0d11; text-align: center;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    #panes { height: 1fr; }
    #history, #bids {
        height: 100%; padding: 0 0 0 1; background: #151820; overflow: hidden scroll;
        border: round #3a4152; border-title-color: #8b93a5; border-subtitle-color: #8b93a5;
        scrollbar-size-vertical: 1; scrollbar-background: #151820; scrollbar-color: #3a4152;
    }
    #history:focus, #bids:focus { border: round #4db5ff; }
    #history { width: 1fr; }
    #bids { width: 35%; min-width: 35; max-width: 50%; padding: 0; }
    #prompt { height: 1; background: #222736; }
    #arrow { width: 3; padding-left: 1; color: #4db5ff; text-style: bold; }
    #question { width: 1fr; height: 1; padding: 0; border: none; background: #222736; }
    #question:focus { background-tint: transparent; }
    #keys { height: 1; padding-left: 1; }
    """

    def __init__(self, runner: Runner, on_up: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.history = History()
        self._runner = runner
        self._on_up = on_up
        self._face = FaceView()
        self._status = Static(id="status")
        self._alerts = Static(id="alerts")
        self._alerts_shown: tuple[str, ...] = ()
        self._bids = Static(Text(" Each skill's bid shows here.", wording.GREY))
        self._bids_pane = VerticalScroll(self._bids, id="bids")
        self._box = QuestionBox()
        self._answers: deque[Mapping[str, Any]] = deque(maxlen=_MOST_ANSWERS)
        self._recalled = 0
        self._progress: str | None = "Starting"
        self._started = time.monotonic()
        self._status_text = Text()

    def compose(self) -> ComposeResult:
        if port := self._runner.options.port:
            where = f"The faceplate is the one on {printable(port)}, so none is drawn here."
            yield Static(Text(where, wording.GREY), id="no-face")
        else:
            yield self._face
        yield self._status
        yield self._alerts
        yield Horizontal(self.history, self._bids_pane, id="panes")
        yield Horizontal(Static(">", id="arrow"), self._box, id="prompt")
        yield Static(wording.keys(emulated=not port), id="keys")

    def on_mount(self) -> None:
        self.history.border_title, self._bids_pane.border_title = "Conversation", "Bids"
        self._face.fit(*self.size)
        self.history.add([wording.welcome()], follow=True)
        self._on_up()
        self.run_worker(self._follow())
        self._runner.start()

    def on_resize(self, event: events.Resize) -> None:
        self._face.fit(*event.size)

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the question box, whichever pane was clicked last."""
        if event.is_printable and event.character and not self._box.has_focus:
            self.set_focus(self._box)
            self._box.insert_text_at_cursor(event.character)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._box.clear()
        if text := event.value.strip():
            self._runner.ask(text)
            if self._runner.status() is None:
                self.history.add([wording.note(Note(f'"{text[:80]}" waits for the start.'))], follow=True)

    def on_question_box_recall(self, event: QuestionBox.Recall) -> None:
        """Bring back an earlier question, and its bids."""
        if self._answers:
            self._recalled = min(max(self._recalled + event.step, -len(self._answers)), 0)
            self._box.fill(self._answers[self._recalled]["question"] if self._recalled else "")
            self._show_bids(self._answers[self._recalled or -1])

    def action_button(self) -> None:
        if emulator := self._runner.emulator:
            emulator.press()

    def action_hold(self) -> None:
        if emulator := self._runner.emulator:
            emulator.press(_LONG_PRESS_MS)
            self.notify("Holding the button for two seconds", timeout=_LONG_PRESS_MS / 1000)

    def action_wheel(self, steps: int) -> None:
        if emulator := self._runner.emulator:
            emulator.turn(steps)

    async def _follow(self) -> None:
        """Redraw when there is news, and in between only as often as something moves."""
        loop, news, runner = asyncio.get_running_loop(), asyncio.Event(), self._runner

        def wake() -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(news.set)

        runner.feed.on_news = wake
        while True:
            news.clear()
            self._take(runner.feed.take())
            if runner.over or runner.stopping:
                return self.exit()
            pause = self._redraw()
            await asyncio.sleep(_FRAME_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause - _FRAME_SECONDS):
                    await news.wait()

    def _redraw(self) -> float:
        """Returns how long the screen may stand if no news comes."""
        frame = self._runner.emulator.snapshot() if self._runner.emulator else None
        if frame:
            self._face.show(frame)
        status = self._runner.status()
        if self._progress or status is None:
            text = wording.progress(self._progress or "Starting", time.monotonic() - self._started)
        else:
            text = wording.status(status, menu_open=bool(frame and frame.menu_open))
        if text != self._status_text:
            self._status_text = text
            self._status.update(text, layout=False)
        if status and status.alerts != self._alerts_shown:
            self._alerts_shown = status.alerts
            self._alerts.display = bool(status.alerts)
            self._alerts.update(wording.alerts(status.alerts), layout=False)
        if frame and frame.moving:
            return _FRAME_SECONDS
        still = status and not self._progress and (status.level is None or status.muted)
        return _QUIET_SECONDS if still else _METER_SECONDS

    def _take(self, news: list[News]) -> None:
        entries: list[Text] = []
        for item in news:
            if isinstance(item, Progress) and self._progress:
                self._progress = item.step
            elif isinstance(item, Progress):
                entries.append(wording.note(Note(item.step)))
            elif isinstance(item, Note):
                entries.append(wording.note(item))
            else:
                entries += self._on_event(item)
        self.history.add(entries, follow=any(isinstance(item, Mapping) for item in news))

    def _on_event(self, event: Mapping[str, Any]) -> list[Text]:
        match event["event"]:
            case "ready":
                self._progress = None
            case "heard":
                return [Text(), wording.question(event["text"])]
            case "say":
                return [wording.speech(event["text"])]
            case "answer":
                self._answers.append(event)
                self._recalled = 0
                self._show_bids(event)
                return [wording.verdict(event)]
        return []

    def _show_bids(self, answer: Mapping[str, Any]) -> None:
        self._bids.update(wording.bids(answer))
        self._bids_pane.scroll_home(animate=False)
