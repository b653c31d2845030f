"""Reloading settings and skills while the daemon goes on answering."""

import logging
import os
import re
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from cqd.answering.assistant import Plan
from cqd.errors import InputError
from cqd.service.daemon import Daemon
from cqd.settings import Settings, load_settings
from cqd.system.memory import release_memory

log = logging.getLogger(__name__)

# No notice of changed files works everywhere, so the simulator polls. A device does not watch at all.
_WATCH_SECONDS = 0.5
_WATCHED = re.compile(r"\.(py|grammar|dictionary|dialog|voc|intent|entity|rx|list|value)\Z")

T = TypeVar("T")


def wait_for(submit: Callable[[Callable[[], object]], None], work: Callable[[], T]) -> T:
    """Have another thread run `work`, and return its result or raise its error here."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    submit(run)
    return future.result()


class Reloader:
    """All but `reload_in_background` block, and so may not be called on the main loop's thread."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._lock = threading.RLock()
        self._queued = threading.Lock()
        self._stamps: dict[Path, tuple[int, int]] | None = None

    def reload(self) -> None:
        """Read the settings again, and reload every skill. InputError leaves all as it was."""
        daemon = self._daemon
        with self._lock:
            try:
                settings = load_settings(daemon.options.config, daemon.paths)
                plan = daemon.parts.assistant.prepare(settings)
                self._reopen(daemon.settings, settings)
            except InputError as error:
                log.error("%s; keeping the old settings", error)
                raise
            self._adopt(plan, [source.skill_id for source in plan.sources])
            log.info("reloaded the settings and the skills")

    def reload_in_background(self) -> None:
        """Requests that come while a reload waits for its turn are served by that one."""

        def quietly() -> None:
            try:
                with self._lock:
                    self._queued.release()
                    self.reload()
            except InputError:
                pass  # It has been logged.
            except Exception:
                log.exception("the reload failed")

        if self._queued.acquire(blocking=False):
            threading.Thread(target=quietly, name="reload", daemon=True).start()

    def watch(self, until: threading.Event) -> None:
        """Reload a skill of the user's whenever its files change."""
        self.reload_edited()

        def look() -> None:
            while not until.wait(_WATCH_SECONDS):
                try:
                    self.reload_edited()
                except Exception:
                    log.exception("an edited skill could not be reloaded")

        threading.Thread(target=look, name="watcher", daemon=True).start()

    def reload_edited(self) -> None:
        """Reload the skills whose files have changed since the last call."""
        daemon = self._daemon
        with self._lock:
            folders = [*daemon.options.skills, daemon.paths.skills]
            stamps = _stamps(folders)
            before, self._stamps = self._stamps, stamps
            if before is None or before == stamps:
                return
            edited = [path for path in before.keys() | stamps if before.get(path) != stamps.get(path)]
            try:
                plan = daemon.parts.assistant.prepare(daemon.settings)
            except InputError as error:
                log.error("%s", error)
                return
            touched = {folder for path in edited for folder in path.parents}
            names = [source.skill_id for source in plan.sources if source.folder.resolve() in touched]
            self._adopt(plan, names)
            for hosted in daemon.parts.assistant.skills:
                if hosted.skill_id in names and hosted.skill:
                    log.info("reloaded skill %s", hosted.skill_id)

    def _adopt(self, plan: Plan, names: Collection[str]) -> None:
        parts = self._daemon.parts
        wait_for(parts.thinker.submit, lambda: parts.assistant.adopt(plan, names))
        release_memory()
        parts.listener.reprime()

    def _reopen(self, old: Settings, new: Settings) -> None:
        """Replace the devices whose settings have changed. A sound file keeps the device that has it."""
        daemon, parts = self._daemon, self._daemon.parts
        listener = speaker = None
        if (old.listen, old.models) != (new.listen, new.models) and not daemon.options.audio:
            listener = daemon.open_listener(new)
        if (old.speak, old.models) != (new.speak, new.models) and not daemon.options.audio_out:
            try:
                speaker = daemon.open_speaker(new)
            except InputError:
                if listener:
                    listener.close()
                raise

        def swap() -> None:
            daemon.settings = new
            parts.speaker.set_country(new.location.country_code)
            if listener or speaker:
                daemon.conversation.stop()
            if speaker:
                parts.speaker.close()
                parts.speaker = speaker
            if listener:
                parts.listener.close()
                parts.listener = listener
            if _wiring(old) != _wiring(new):
                parts.replace_face(daemon.open_face)
            parts.face.set_colour(daemon.eye_colour)
            daemon.apply_mute()

        wait_for(daemon.loop.post, swap)
        if listener:
            listener.start()
        if speaker:
            daemon.warn_if_silent()


def _wiring(settings: Settings) -> object:
    return settings.faceplate.mark1, settings.faceplate.port, settings.gpio


def _stamps(folders: list[Path]) -> dict[Path, tuple[int, int]]:
    """The time and size of each file that makes up a skill, in the skills under `folders`."""
    found = {}
    for skill in {path.resolve() for folder in folders for path in _skill_folders(folder)}:
        for parent, inner, names in os.walk(skill):
            inner[:] = [name for name in inner if not name.startswith((".", "__")) and name != "venv"]
            for path in (Path(parent, name) for name in names if _WATCHED.search(name)):
                try:
                    status = path.stat()
                except OSError:
                    continue
                found[path] = (status.st_mtime_ns, status.st_size)
    return found


def _skill_folders(folder: Path) -> list[Path]:
    return [
        path.parent
        for pattern in ("__init__.py", "*/__init__.py", "grammar", "*/grammar")
        for path in folder.glob(pattern)
    ]
