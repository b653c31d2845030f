"""One skill, the real faceplate driver and an emulated board, with no sound."""

import functools
import threading
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import NoReturn

import pytest

from cqd.answering.assistant import Assistant
from cqd.answering.result import Outcome, Result
from cqd.conversation.speech import Speech
from cqd.errors import InputError
from cqd.hosting.call import Call
from cqd.hosting.discovery import discover, is_skill
from cqd.hosting.skill_host import collecting_failures
from cqd.parser import Reading
from cqd.paths import Paths
from cqd.settings import Settings, load_settings
from cqd.skill import SpeechOutcome
from cqd.skill.asking import REPLY_SECONDS
from cqd_enclosure import Mood, Wish
from cqd_enclosure.emulator.snapshot import Snapshot
from cqd_enclosure.faceplate import Faceplate
from cqd_enclosure.server import EmulatorServer
from cqd_enclosure.wishes import Mute

# Tests must pass on a busy machine.
_DEADLINE = 30.0
_LEAST_STEP = 0.001


@dataclass(frozen=True)
class Reply:
    """What became of a question. `faceplate` is the board once it has caught up with the skill."""

    answer: str | None
    skill: str | None
    level: str | None
    mouth: str | None
    why: str
    intent: str | None
    said: list[str] = field(repr=False)
    parse: Reading | None = field(repr=False)
    faceplate: Snapshot = field(repr=False)
    lines: list[str] = field(repr=False)


class EmulatedOutlet:
    """The skills' Outlet. Speech ends at once, and wishes go down a serial line to the emulator."""

    def __init__(self) -> None:
        self._emulator = EmulatorServer()
        self._emulator.start()
        self._plate = Faceplate(self._emulator.port, lambda event: None)
        self._plate.start()
        self._said: list[str] = []
        self._earlier_lines: list[str] = []

    @property
    def said(self) -> list[str]:
        return list(self._said)

    def say(self, turn: int | None, speech: Speech) -> None:
        if speech.text:
            self._said.append(speech.text)
        speech.finish(SpeechOutcome.SAID)

    def withdraw(self, speech: Speech) -> None:
        pass

    def wish(self, wish: Wish) -> None:
        self._plate.wish(wish)

    def answered(self, turn: int, fields: object) -> None:
        pass

    def has_display(self) -> bool:
        return True

    def begin(self) -> None:
        """Clear the board. The mood stays SPEAKING, so that no wish expires under a slow test."""
        self._plate.set_mood(Mood.SPEAKING)
        self._plate.wish(Mute(False))
        self._plate.end_wishes()
        self._emulator.wait_for(lambda _: self._plate.connected, _DEADLINE)
        self._flush()
        self._said, self._earlier_lines = [], self._emulator.lines

    def reply(self, result: Result) -> Reply:
        self._flush()
        lines, earlier = self._emulator.lines, self._earlier_lines
        # The board keeps only its last lines, so the oldest of the earlier ones may be gone.
        while lines[: len(earlier)] != earlier:
            earlier = earlier[1:]
        fields = (result.answer, result.skill, result.level, result.mouth, result.why, result.intent)
        return Reply(
            *fields, list(self._said), result.reading, self._emulator.snapshot(), lines[len(earlier) :]
        )

    def close(self) -> None:
        self._plate.close(timeout=0)
        self._emulator.close()

    def _flush(self) -> None:
        flushed = threading.Event()
        self._plate.when_flushed(flushed.set)
        flushed.wait(_DEADLINE)


class Ask:
    """Call it with a question. The test fails if the skill does not load, raises or runs late."""

    def __init__(
        self,
        folder: Path,
        home: Path,
        cache: Path,
        face: EmulatedOutlet,
        *,
        settings: str = "",
        now: str | datetime | None = None,
        others: bool = False,
    ) -> None:
        folder = folder.resolve()
        paths = Paths(home / "config", home / "data", cache, home / "state", home / "run")
        moment = datetime.fromisoformat(now) if isinstance(now, str) else now
        self._face, self._name = face, folder.name
        try:
            if not is_skill(folder):
                raise InputError(
                    "this is not a skill's folder, as it has no __init__.py and no grammar", folder
                )
            skill_dirs = _install(folder, paths)
            chosen = _read_settings(settings, paths)
            # A folder of wordings has no answers of its own, so it always needs the others.
            if not others and (folder / "__init__.py").is_file():
                names = {source.skill_id for source in discover(skill_dirs, paths.skills)} - {folder.name}
                chosen = replace(chosen, skills=replace(chosen.skills, disabled=tuple(names)))
            # Elapsed time passes only in `advance`, so that "9 minutes left" holds on a slow machine.
            self._start = functools.partial(
                Assistant,
                chosen,
                paths,
                skill_dirs,
                now=moment,
                outlet=face,
                logged=False,
                uptime=lambda: 0.0,
            )
            self._assistant = self._start()
        except InputError as error:
            _fail(str(error))
        hosted = next((each for each in self._assistant.skills if each.skill_id == self._name), None)
        problem = (hosted and hosted.problem) or self._assistant.plan.language.problem(self._name)
        if problem or (hosted and hosted.skill is None):
            self.close()
            _fail(f"skill {self._name} did not load: {problem or 'it was still loading at the deadline'}")

    def __call__(self, question: str) -> Reply:
        __tracebackhide__ = True
        self._face.begin()
        # The daemon shrugs off a skill's exception; a test that expects no answer must not.
        failures: list[str] = []
        with collecting_failures(self._name, failures):
            result = self._assistant.ask(question)
        if failures:
            _fail(f"skill {self._name} failed {failures[0]}")
        if any(each.skill == self._name and each.outcome is Outcome.TIMEOUT for each in result.candidates):
            _fail(f"skill {self._name} missed the deadline")
        return self._face.reply(result)

    def advance(self, time: float | timedelta) -> list[str]:
        """Let this much time pass at once, and return what was said meanwhile."""
        __tracebackhide__ = True
        left = time.total_seconds() if isinstance(time, timedelta) else time
        assistant = self._assistant
        self._face.begin()
        failures: list[str] = []
        with collecting_failures(self._name, failures):
            if left >= REPLY_SECONDS:
                assistant.skills.no_reply()
                self._await_idle()
            # Time stops at each alert, so that none is late and a repeating one rings every time.
            while left > 0:
                to_next = assistant.alerts.seconds_to_next()
                step = left if to_next is None else min(left, max(to_next, _LEAST_STEP))
                left -= step
                assistant.clock.advance(step)
                self._await_idle()
                for text in assistant.alerts.ring_silently():
                    self._face.say(None, Speech(text))
        if failures:
            _fail(f"skill {self._name} failed {failures[0]}")
        return self._face.said

    def restart(self) -> None:
        """Start cqd afresh, at the same time and with the same files."""
        skipped = self._assistant.clock.skipped
        self._assistant.close()
        self._assistant = self._start()
        self._assistant.clock.advance(skipped)

    def close(self) -> None:
        self._assistant.close()

    def _await_idle(self) -> None:
        """Wait until each skill has done the work that it has been given, or is asking something."""
        skills = self._assistant.skills
        if skills.awaiting_reply():
            return
        calls = [hosted.worker.post(Call(lambda: None, "nothing")) for hosted in skills if hosted.skill]
        with skills.stage.changed:
            skills.stage.changed.wait_for(
                lambda: all(call.finished for call in calls) or skills.awaiting_reply(), _DEADLINE
            )


def _install(folder: Path, paths: Paths) -> list[Path]:
    """The --skills folders that load this skill. One that holds packages would be taken for many skills."""
    if not any(folder.glob("*/__init__.py")):
        return [folder]
    paths.skills.mkdir(parents=True)
    (paths.skills / folder.name).symlink_to(folder)
    return []


def _read_settings(toml: str, paths: Paths) -> Settings:
    """The same on every machine, unless the test says otherwise."""
    paths.config.mkdir(parents=True)
    paths.settings.write_text(toml, "utf-8")
    settings = load_settings(paths.settings, paths)
    if not settings.location.timezone:
        location = replace(settings.location, timezone="UTC", country=settings.location.country or "GB")
        settings = replace(settings, location=location)
    if "deadline" not in toml:
        settings = replace(settings, query=replace(settings.query, deadline=_DEADLINE))
    return settings


def _fail(message: str) -> NoReturn:
    raise pytest.fail.Exception(message, pytrace=False) from None
