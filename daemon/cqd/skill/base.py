"""The base class of every skill."""

import functools
import logging
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from cqd.parser import Reading
from cqd.settings import Settings
from cqd.skill.alerts import Alerts
from cqd.skill.answer import Exchange
from cqd.skill.asking import Asker
from cqd.skill.dialogs import DialogRenderer
from cqd.skill.host import Host, current_host
from cqd.skill.outcome import SpeechOutcome
from cqd.skill.resources import Resources
from cqd.skill.saved import SavedFile
from cqd.skill.schedule import Scheduler, When
from cqd_enclosure import Enclosure

T = TypeVar("T")


class provided(Generic[T]):
    """Like a property, but a skill that already uses the name for something else may assign to it."""

    def __init__(self, get: Callable[[Any], T]) -> None:
        self._get = get
        self.__doc__ = get.__doc__

    def __get__(self, skill: object, owner: type | None = None) -> T:
        return self if skill is None else self._get(skill)  # type: ignore[return-value]


class Skill:
    """A skill runs on a thread of its own, and can use all of this from its first line of __init__.

    cqd's own names start with `_cqd`, to keep clear of the names that existing skills use.
    """

    _cqd: Host
    _cqd_resources: Resources
    # Whether an intent may start while an earlier call has not returned.
    _cqd_overlaps = False
    skill_id: str
    name: str
    root_dir: str
    log: logging.Logger
    enclosure: Enclosure
    dialog_renderer: DialogRenderer

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        host = current_host.get(None)
        if host is None:
            raise RuntimeError("only cqd can create a skill: try it with `cqd ask`, or the `ask` fixture")
        self = super().__new__(cls)
        resources = Resources(host.folder)
        # Not in __init__, which a subclass may call late or never.
        vars(self).update(
            _cqd=host,
            _cqd_resources=resources,
            skill_id=host.skill_id,
            name=cls.__name__,
            root_dir=str(host.folder),
            log=logging.getLogger(f"skill.{host.skill_id}"),
            enclosure=host.enclosure,
            dialog_renderer=DialogRenderer(resources, host.random),
        )
        return self

    def __init__(self, name: str | None = None) -> None:
        if name:
            self.name = name

    @provided
    def parse(self) -> Reading:
        """The parser's reading of the question in hand, shared by all skills."""
        return self._cqd.reading()

    @provided
    def previous(self) -> Exchange | None:
        """The last answered question, whichever skill took it, if it is recent."""
        return self._cqd.previous()

    @provided
    def config(self) -> Settings:
        """The user's settings."""
        return self._cqd.settings

    @provided
    def alerts(self) -> Alerts:
        """This skill's timers, alarms and reminders."""
        return self._cqd.alerts

    @provided
    def clock_is_set(self) -> bool:
        """False on a Pi whose time has been neither synchronised nor set since it booted."""
        return self._cqd.clock_is_set()

    @provided
    def saved(self) -> dict[str, Any]:
        """JSON values that outlast a restart. Changes are written as the call ends."""
        return self._cqd_saved.values

    def now(self) -> datetime:
        """The present, in the user's time zone. Unlike datetime.now() it obeys --now."""
        return self._cqd.now()

    def speak(
        self, utterance: str, expect_response: bool = False, wait: bool = False
    ) -> SpeechOutcome | None:
        """Queue speech. `wait` blocks, and returns what became of it; `expect_response` then listens."""
        return self._cqd.speak(str(utterance), expect_response, wait)

    def play(self, path: str | Path, wait: bool = False) -> SpeechOutcome | None:
        """Queue a sound file, as `speak` does words. A relative path starts at the skill's folder."""
        sound = self._cqd.play(Path(path))
        return sound.wait() if wait else None

    def speak_dialog(
        self,
        key: str,
        data: Mapping[str, Any] | None = None,
        expect_response: bool = False,
        wait: bool = False,
    ) -> None:
        self.speak(self.dialog_renderer.render(key, data), expect_response, wait)

    def get_response(
        self,
        dialog: str = "",
        data: Mapping[str, Any] | None = None,
        validator: Callable[[str], object] | None = None,
    ) -> str | None:
        """Ask, and return the user's words. Like each way of asking, it gives None if none will do."""
        return self._cqd_asker.words(self._cqd_render(dialog, data), validator)

    def ask_yesno(self, prompt: str, data: Mapping[str, Any] | None = None) -> str | None:
        """Ask, and return "yes" or "no"."""
        return self._cqd_asker.yes_or_no(self._cqd_render(prompt, data))

    def ask_selection(
        self, options: Sequence[str], dialog: str = "", data: Mapping[str, Any] | None = None
    ) -> str | None:
        """Read out the options, and return the one that is chosen by its words or by its place."""
        return self._cqd_asker.selection(self._cqd_render(dialog, data), options)

    def schedule(
        self,
        handler: Callable[[], object],
        when: When,
        every: float | timedelta | None = None,
        name: str | None = None,
    ) -> None:
        """Call `handler` after a time or at a moment, in place of whatever has the same `name`."""
        if name:
            self._cqd_events.cancel(name)
        period = every.total_seconds() if isinstance(every, timedelta) else every
        # The name is for the log too. The id keeps two unnamed events apart.
        name = name or f"{getattr(handler, '__name__', 'handler')} {uuid.uuid4().hex[:8]}"
        self._cqd_events.add(lambda data: handler(), when, None, name, period)

    def cancel_scheduled(self, name: str) -> None:
        self._cqd_events.cancel(name)

    def voc_match(
        self, utt: str | None, voc_filename: str, lang: str | None = None, exact: bool = False
    ) -> bool:
        """Whether an entry of the .voc file occurs in `utt` as whole words or, with `exact`, is `utt`."""
        return self._cqd_resources.voc_match(utt, voc_filename, exact)

    def initialize(self) -> None:
        """Called once, after construction."""

    def stop(self) -> object:
        """Called when the user says "stop" or presses the button."""
        return None

    def shutdown(self) -> None:
        """Called before the skill is unloaded."""

    def cqd_topic(self) -> str | None:
        """A few words that finish "I can answer questions about", or "" while the skill has no data."""
        return None

    def cqd_examples(self) -> Iterable[str]:
        """A few short requests, the best first, for the answer to "what can you do"."""
        return ()

    def cqd_await_data(self) -> None:
        """Return when what the skill reads in the background is ready. Only `cqd ask` waits for this."""

    def cqd_phrases(self) -> Iterable[str]:
        """Names and questions from the user's own files, which the recogniser should expect."""
        return ()

    def cqd_words(self) -> Iterable[str]:
        """The single words that the skill knows, if its questions may hold any word of the language."""
        return ()

    @functools.cached_property
    def _cqd_saved(self) -> SavedFile:
        return SavedFile(self._cqd)

    @functools.cached_property
    def _cqd_events(self) -> Scheduler:
        return Scheduler(self._cqd)

    @functools.cached_property
    def _cqd_asker(self) -> Asker:
        return Asker(self._cqd, self._cqd_resources)

    def _cqd_render(self, key: str, data: Mapping[str, Any] | None) -> str:
        # Skills also pass a whole sentence for a key, and its full stops must stay.
        is_text = not key or ((" " in key or key.endswith("?")) and not self.dialog_renderer.wordings(key))
        return key if is_text else self.dialog_renderer.render(key, data)

    def _cqd_start(self) -> None:
        self.initialize()

    def _cqd_stop(self) -> None:
        self.stop()

    def _cqd_before_call(self) -> None:
        """Runs on the skill's thread before each call into the skill."""
        if "_cqd_saved" in vars(self):
            self._cqd_saved.refresh()

    def _cqd_after_call(self) -> None:
        """Runs on the skill's thread after each call into the skill."""
        if "_cqd_saved" in vars(self) and self._cqd_saved.unsaved:
            with self._cqd_saved.locked():
                self._cqd_saved.refresh()
                self._cqd_saved.save()

    def _cqd_end(self) -> None:
        self.shutdown()
