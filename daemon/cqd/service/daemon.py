"""The daemon: opens the parts, runs the main loop, and acts on the user's controls."""

import contextlib
import logging
import time
from collections.abc import Mapping
from typing import Any

from cqd.answering.assistant import UNCLEAR, Assistant
from cqd.answering.device import Change
from cqd.audio.devices import NoDeviceError, portaudio
from cqd.audio.playback import Playback
from cqd.conversation.ports import Phase
from cqd.conversation.speech import DONT_KNOW, Speech
from cqd.hearing.events import SourceEnded
from cqd.hearing.hints import SkillHints
from cqd.hearing.listener import Listener, open_listener
from cqd.paths import Paths
from cqd.service.face import Face
from cqd.service.loop import Loop
from cqd.service.menu import MenuActions
from cqd.service.options import Options
from cqd.service.parts import Observer, Parts
from cqd.service.ringer import Ringer
from cqd.settings import Settings
from cqd.speaking.speaker import Speaker, open_speaker
from cqd.store.preferences import MAX_VOLUME, Preferences
from cqd.system.notify import Notifier
from cqd_enclosure import Event, Mood
from cqd_enclosure.server import EmulatorServer

log = logging.getLogger(__name__)

_SWITCHED_OFF = "The microphone is muted by its switch."
_UNMUTED = "The microphone is on."
# Calendars and notes change; the recogniser is told after a turn, at most this often.
_REPRIME_SECONDS = 600.0
_PAGE_CHECK_SECONDS = 0.5


class Daemon:
    """`open`, then `run` on the thread that is to own the state, then `close`.

    The other methods belong to that thread: from elsewhere, hand them to `loop.post`. `observer`
    gets each event there: those of --json, and "say" with the text of everything that is spoken.
    """

    def __init__(self, settings: Settings, paths: Paths, options: Options, observer: Observer) -> None:
        self.settings = settings
        self.paths = paths
        self.options = options
        self.notifier = Notifier()
        self.loop = Loop(self.notifier)
        self.preferences = Preferences(paths.state / "preferences.json")
        self.parts = Parts(self.loop, self._observe, self._resting_mood, options.simulate)
        self.ringer = Ringer(self.loop, self.parts)
        self.conversation = self.parts.conversation
        self.emulator = EmulatorServer() if options.simulate and not options.port else None
        self.started = self._primed_at = time.monotonic()
        self._observer = observer
        # A file has no echo, whether it stands in for the microphone or for the speaker.
        self._playback = None if options.audio or options.audio_out else Playback()
        self._switch_muted = False
        self._ending = False
        self._menu = MenuActions(
            options.simulate,
            announce=lambda speech: self.parts.outlet.say(None, speech),
            abilities=lambda: self.parts.assistant.commands.abilities().text,
            hears=lambda: self.parts.listener.available,
        )
        self._opened = contextlib.ExitStack()

    def open(self) -> None:
        """Open every part. Missing hardware is no error; bad options and settings raise InputError."""
        parts, options, later = self.parts, self.options, self._opened.callback
        later(parts.thinker.close)
        if not (options.audio and options.audio_out):
            # Loading PortAudio shuts standard error for a moment, so do it before another thread can log.
            with contextlib.suppress(NoDeviceError):
                portaudio()
        if self.emulator:
            self._opened.enter_context(self.emulator)
        parts.face = self.open_face()
        later(lambda: parts.face.close())
        parts.assistant = Assistant(
            self.settings,
            self.paths,
            options.skills,
            config=options.config,
            now=options.now,
            outlet=parts.outlet,
            preferences=self.preferences,
            on_command=lambda change: self.loop.post(self._on_command, change),
        )
        later(parts.assistant.close)
        parts.speaker = self.open_speaker(self.settings)
        later(lambda: parts.speaker.close())
        parts.listener = self.open_listener(self.settings)
        later(lambda: parts.listener.close())
        # Only now, or priming the recogniser would wait for the parser, and the start with it.
        parts.assistant.plan.understanding.training.start()

    def open_face(self) -> Face:
        self._switch_muted = False
        face = Face(
            self.settings,
            self.options,
            self.emulator.port if self.emulator else self.options.port,
            on_event=lambda event: self.loop.post(self._on_control, event),
            on_mute=lambda closed: self.loop.post(self._on_switch, closed),
        )
        face.start(self.eye_colour, self.preferences.eye_level)
        return face

    def open_speaker(self, settings: Settings) -> Speaker:
        speaker = open_speaker(
            settings, self.paths, self._post_device_event, self.options.audio_out, self._playback
        )
        speaker.set_volume(self.preferences.volume)
        speaker.set_pace(self.preferences.pace)
        speaker.prepare([DONT_KNOW, UNCLEAR])
        return speaker

    def open_listener(self, settings: Settings) -> Listener:
        hints = SkillHints(self.parts.assistant)
        return open_listener(
            settings, self.paths, self._post_device_event, hints, self.options.audio, self._playback
        )

    def run(self) -> None:
        self.parts.listener.set_muted(self.muted)
        self.parts.listener.start()
        self.warn_if_silent()
        self.parts.report("ready", {})
        self.notifier.send("READY=1")
        self.ringer.start()
        self.loop.run(self._tick)

    def warn_if_silent(self) -> None:
        """Log what the speaker lacks, unless the listener has just given the same advice."""
        if not self.parts.speaker.available:
            problem = self.parts.speaker.health().detail
            if problem.replace("speaker", "microphone") != self.parts.listener.health().detail:
                log.warning("%s", problem)

    def close(self) -> None:
        self.notifier.send("STOPPING=1")
        self._opened.close()

    @property
    def muted(self) -> bool:
        return self._switch_muted or self.preferences.muted

    @property
    def eye_colour(self) -> str:
        """Dark eyes are only a colour, so that they still show when cqd listens, rings or is muted."""
        if self.preferences.eyes_dark:
            return "#000000"
        return self.preferences.eye_colour(self.settings.faceplate.eye_colour)

    def say(self, text: str) -> None:
        self.parts.assistant.commands.last_said = text
        self.conversation.speak(None, Speech(text))

    def listen(self) -> None:
        """Begin a turn or, if the microphone is muted, unmute it and say so."""
        if self._switch_muted:
            self.say(_SWITCHED_OFF)
        elif self.muted:
            self.set_muted(False)
            self.say(_UNMUTED)
        else:
            self.conversation.listen()

    def stop(self) -> None:
        # The skills first: one whose speech is cut short must not take that for its cue to go on.
        self.parts.assistant.skills.stop()
        self.conversation.stop()
        self._on_command(Change.STOP)

    def set_volume(self, level: int) -> None:
        self.preferences.set(volume=min(max(level, 0), MAX_VOLUME))
        self._on_command(Change.VOLUME)

    def set_muted(self, muted: bool) -> None:
        self.preferences.set(muted=muted)
        self.apply_mute()

    def apply_mute(self) -> None:
        self.parts.listener.set_muted(self.muted)
        if self.muted and self.conversation.phase is Phase.LISTENING:
            self.conversation.stop()
        self._refresh_mood()

    def end_when_idle(self) -> None:
        """There will be no more input: leave the loop once the last turn is over."""
        self._ending = True
        self.ringer.look()
        self.conversation.wind_down()
        if not self.conversation.at_rest:
            return
        plate = self.parts.face.plate
        # Someone may be reading a long text on a board that is not the built-in emulator.
        if plate and not self.emulator and plate.has_unread_pages():
            self.loop.later(_PAGE_CHECK_SECONDS, self.end_when_idle)
        else:
            self.loop.quit()

    def _observe(self, event: Mapping[str, Any]) -> None:
        self._observer(event)
        if event["event"] != "idle":
            return
        if self._ending:
            self.loop.post(self.end_when_idle)
        elif event["t"] - self._primed_at > _REPRIME_SECONDS:
            self._primed_at = event["t"]
            self.parts.listener.reprime()

    def _post_device_event(self, event: object) -> None:
        if isinstance(event, SourceEnded):
            self.loop.post(self.end_when_idle)
        else:
            self.loop.post(self.parts.on_device_event, event)

    def _on_control(self, event: Event) -> None:
        if event is Event.BUTTON:
            idle = self.conversation.phase in (Phase.IDLE, Phase.FINISHING) and not self.conversation.ringing
            if idle and not self.parts.assistant.skills.awaiting_reply():
                self.listen()
            else:
                self.stop()
        elif event in (Event.VOLUME_UP, Event.VOLUME_DOWN):
            self.set_volume(self.preferences.volume + (1 if event is Event.VOLUME_UP else -1))
        else:
            self._menu.choose(event)

    def _on_switch(self, closed: bool) -> None:
        self._switch_muted = closed
        self.apply_mute()

    def _on_command(self, change: Change) -> None:
        plate = self.parts.face.plate
        if change is Change.EYES:
            self.parts.face.set_colour(self.eye_colour)
            self.parts.face.set_level(self.preferences.eye_level)
        elif change is Change.PACE:
            self.parts.speaker.set_pace(self.preferences.pace)
        elif change is Change.MUTE:
            self.apply_mute()
        elif change is Change.VOLUME:
            self.parts.speaker.set_volume(self.preferences.volume)
            if plate:
                plate.show_volume(self.preferences.volume)
        elif change is Change.STOP:
            self.conversation.dismiss()
            if plate:
                plate.end_wishes()

    def _resting_mood(self) -> Mood:
        if self.muted:
            return Mood.MUTED
        # A laptop that only takes typed questions is not at fault.
        working = self.options.simulate or (self.parts.listener.available and self.parts.speaker.available)
        return Mood.IDLE if working else Mood.FAULT

    def _refresh_mood(self) -> None:
        if self.conversation.phase is Phase.IDLE:
            self.parts.show(Phase.IDLE)

    def _tick(self) -> bool:
        self._refresh_mood()
        if level := self.parts.face.level_from_menu():
            self.preferences.set(eye_level=level)
        # The clock may have jumped, or `cqd ask` may have set an alert and failed to say so.
        self.loop.post(self.ringer.look)
        if stuck := self.parts.thinker.stuck:
            log.error("answering is stuck; the watchdog is no longer fed")
        return not stuck
