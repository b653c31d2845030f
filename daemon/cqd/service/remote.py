"""The daemon's side of `cqd ctl`."""

import os
import queue
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

from cqd.answering.assistant import QUESTION_LIMIT
from cqd.answering.moments import describe_moment, read_moment
from cqd.conversation.machine import TypedQuestion
from cqd.conversation.speech import LONGEST, tidy
from cqd.errors import InputError
from cqd.health import Health
from cqd.service.alert_list import to_json
from cqd.service.daemon import Daemon
from cqd.service.reloading import Reloader, wait_for
from cqd.skill import AlertError
from cqd.store.preferences import volume_level
from cqd.system.control import Message


class Remote:
    """Carries out requests, each on its client's thread."""

    def __init__(self, daemon: Daemon, reloader: Reloader) -> None:
        self._daemon = daemon
        self._reloader = reloader

    def handle(self, request: Message) -> Message:
        daemon, command, text = self._daemon, request.get("command"), request.get("text", "")
        if not isinstance(command, str) or not isinstance(text, str):
            raise InputError('a request has a "command" and may have a "text", both strings')
        if command == "ask":
            return self._ask(text)
        if command == "level":
            return self._level()
        if command == "reload":
            self._reloader.reload()
            return {"ok": True}
        actions: dict[str, Callable[[], Message | None]] = {
            "status": self._status,
            "alerts": self._alerts,
            "cancel": lambda: self._cancel(text),
            "say": lambda: self._say(text),
            "listen": self._listen,
            "stop": daemon.stop,
            "mute": lambda: daemon.set_muted(True),
            "unmute": self._unmute,
            "volume": lambda: self._volume(text),
            "time": lambda: self._set_time(text),
        }
        if command not in actions:
            raise InputError(f"there is no command {command[:40]!r}")
        reply = wait_for(daemon.loop.post, actions[command]) or {"ok": True}
        if command in ("mute", "unmute", "volume") and (problem := daemon.preferences.problem):
            return {**reply, "warning": f"this change lasts until cqd restarts: {problem}"}
        return reply

    def _level(self) -> Message:
        """The microphone's loudest moment in two seconds, for `cqd doctor`. -60 stands for any less."""
        levels = []
        for _ in range(20):
            time.sleep(0.1)
            levels.append(self._daemon.parts.listener.level)
        return {"decibels": round(60 * max(levels) - 60, 1)}

    def _ask(self, text: str) -> Message:
        if len(text) > QUESTION_LIMIT:
            raise InputError(f"the question is longer than the limit of {QUESTION_LIMIT:,} characters")
        if self._daemon.options.simulate:
            self._reloader.reload_edited()
        answers: queue.Queue[Message | None] = queue.Queue(1)
        self._daemon.loop.post(self._daemon.conversation.ask, TypedQuestion(text, answers.put))
        if (answer := answers.get()) is None:
            raise InputError("there is no answer: the turn was stopped, or too many questions are waiting")
        return answer

    def _alerts(self) -> Message:
        """`cqd ask` sends this too, so that an alert which it has set is seen at once."""
        self._daemon.ringer.look()
        assistant = self._daemon.parts.assistant
        return {"alerts": [to_json(alert, assistant.clock.now()) for alert in assistant.alerts.all()]}

    def _cancel(self, text: str) -> Message:
        chosen = [alert for alert in self._alerts()["alerts"] if text in ("all", str(alert["id"]))]
        if not chosen and text != "all":
            raise InputError(f"there is no alert with the number {text[:40]!r}; `cqd ctl alerts` lists them")
        try:
            self._daemon.parts.assistant.alerts.cancel([alert["id"] for alert in chosen])
        except AlertError as error:
            raise InputError(str(error)) from None
        return {"cancelled": chosen}

    def _say(self, text: str) -> None:
        if len(text) > LONGEST:
            raise InputError(f"the text is longer than the limit of {LONGEST:,} characters")
        self._daemon.say(tidy(text))

    def _listen(self) -> None:
        daemon = self._daemon
        if daemon.muted:
            raise InputError("the microphone is muted; `cqd ctl unmute` turns it on")
        if not daemon.parts.listener.available:
            raise InputError(daemon.parts.listener.health().detail)
        daemon.listen()

    def _unmute(self) -> None:
        self._daemon.set_muted(False)
        if self._daemon.muted:
            raise InputError("the mute switch is closed, so the microphone stays muted")

    def _volume(self, text: str) -> Message:
        try:
            level = volume_level(float(text.removesuffix("%")), text.endswith("%"))
        except ValueError:
            level = None
        if level is None:
            raise InputError(f"the volume is a level from 0 to 10 or a percentage, not {text[:40]!r}")
        self._daemon.set_volume(level)
        return {"volume": level}

    def _set_time(self, text: str) -> Message:
        assistant = self._daemon.parts.assistant
        clock = assistant.clock
        moment = read_moment(text[:200], clock.now(), assistant.plan.settings.location.country_code)
        if moment is None:
            raise InputError(f"{text[:40]!r} is not a time such as 2026-03-14T15:09 or 3:09 PM")
        if not clock.set(moment):
            raise InputError("the clock is synchronised, so it is left as it is")
        return {"time": describe_moment(moment)}

    def _status(self) -> Message:
        daemon, parts = self._daemon, self._daemon.parts
        clock, problems = parts.assistant.clock, parts.assistant.plan.language.problems
        skills = {hosted.skill_id: hosted.state for hosted in parts.assistant.skills}
        unwell = [f"{name} ({state})" for name, state in skills.items() if state != "ready"]
        unwell += [f"{name} (broken grammar)" for name in problems]
        if failure := parts.assistant.plan.understanding.training.failure:
            unwell.append(failure)
        ready = f"{sum(state == 'ready' for state in skills.values())} ready"
        health = {
            "microphone": parts.listener.health(),
            "speaker": parts.speaker.health(),
            **parts.face.health(),
            "skills": Health(not unwell, "; ".join([ready, *unwell])),
            "clock": Health(clock.is_set(), f"{describe_moment(clock.now())}, {clock.trust().value}"),
        }
        alerts, problem = self._alerts()["alerts"], parts.assistant.alerts.problem
        soonest = f"{len(alerts)} set; {alerts[0]['summary']}" if alerts else "none set"
        health["alerts"] = Health(not problem, problem or soonest)
        if question_log := parts.assistant.question_log:
            health["log"] = question_log.health()
        return {
            "state": daemon.conversation.phase.value,
            "muted": daemon.muted,
            "volume": daemon.preferences.volume,
            "uptime_s": round(time.monotonic() - daemon.started),
            "parts": {name: {"ok": part.ok, "detail": part.detail} for name, part in health.items()},
            "devices": {"microphone": parts.listener.device, "speaker": parts.speaker.device},
            "skills": skills,
            "alerts": alerts,
            "firmware": parts.face.plate.firmware if parts.face.plate else None,
            "port": parts.face.plate.port if parts.face.plate else None,
            "pid": os.getpid(),
            "latency_ms": {"answer": _summary(parts.answer_ms), "reply": _summary(parts.reply_ms)},
        }


def _summary(times: Sequence[float]) -> dict[str, Any]:
    if not times:
        return {"turns": 0, "median": None, "worst": None}
    return {"turns": len(times), "median": round(statistics.median(times), 1), "worst": round(max(times), 1)}
