"""MycroftSkill. Each method hands over to the module that does the work."""

import functools
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, Self

from cqd.compat import environment
from cqd.compat.bus import Bus, Handler
from cqd.compat.decorators import call_with, marked
from cqd.compat.display import SharedEnclosure
from cqd.compat.intents import Intents
from cqd.compat.message import Data, Message, current_message
from cqd.compat.resources import SkillResources, Values
from cqd.compat.speaking import Speaking
from cqd.compat.storage import FileSystem
from cqd.compat.util import Gui
from cqd.skill.base import provided
from cqd.skill.saved import Saved, SavedFile
from cqd.skill.schedule import When

_FIRST_RUN = "__mycroft_skill_firstrun"


def lacking(name: str) -> "provided[NoReturn]":
    def refuse(skill: object) -> NoReturn:
        raise AttributeError(f"cqd does not provide self.{name}")

    return provided(refuse)


class MycroftSkill(Speaking):
    lang = "en-us"
    reload_skill = True
    settings_change_callback: Handler | None = None
    bus: Bus
    gui: Gui
    resources: SkillResources
    _cqd_bus: Bus
    _cqd_files: SkillResources
    _cqd_intents: Intents
    _cqd_saving: threading.RLock
    _cqd_started = False
    _cqd_overlaps = True

    send_email = lacking("send_email")
    set_cross_skill_context = lacking("set_cross_skill_context")

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        host = self._cqd
        environment.remember(host)
        bus, files = Bus(), SkillResources(self._cqd_resources, self.dialog_renderer)
        # Each is also kept under a private name, because a skill may reuse the public one.
        vars(self).update(bus=bus, _cqd_bus=bus, resources=files, _cqd_files=files, gui=Gui())
        self._cqd_intents = Intents(host, files, lambda: self.name)
        self._cqd_saved = SavedFile(host)
        self._cqd_saving = threading.RLock()
        vars(self)["enclosure"] = SharedEnclosure(host.enclosure, lambda: self.name)
        return self

    def __init__(self, name: str | None = None, bus: object = None, use_settings: bool = True) -> None:
        super().__init__(name)

    # State

    @property
    def settings(self) -> Saved:
        return self._cqd_saved.values

    @settings.setter
    def settings(self, values: Mapping[str, Any]) -> None:
        values = dict(values)
        self._cqd_saved.values.clear()
        self._cqd_saved.values.update(values)

    @provided
    def settings_path(self) -> str:
        return str(self._cqd_saved.path)

    @functools.cached_property
    def file_system(self) -> FileSystem:
        return FileSystem(self._cqd, self.name)

    @functools.cached_property
    def config_core(self) -> dict[str, Any]:
        return environment.configuration(self._cqd)

    @provided
    def location(self) -> Any:
        return self.config_core["location"]

    @provided
    def location_pretty(self) -> str | None:
        return self._cqd.settings.location.city or None

    @provided
    def location_timezone(self) -> str:
        return self._cqd.settings.location.zone.key

    # Resource files

    def find_resource(self, res_name: str, res_dirname: str | None = None, lang: object = None) -> str | None:
        path = self._cqd_resources.find(res_name, res_dirname)
        return str(path) if path else None

    def load_data_files(self, root_directory: object = None) -> None:
        """Older skills call this first. cqd reads each file when it is needed."""

    def translate(self, text: str, data: Values = None) -> str:
        return self.dialog_renderer.render(text, data)

    def translate_list(self, list_name: str, data: Values = None) -> list[str] | None:
        return self._cqd_files.load_list_file(list_name, data)

    def translate_template(self, template_name: str, data: Values = None) -> list[str] | None:
        return self._cqd_files.load_template_file(template_name, data)

    def translate_namedvalues(self, name: str, delim: str = ",") -> dict[str, str]:
        return self._cqd_files.load_named_value_file(name, delim)

    # Intents and context

    def register_intent(
        self, intent_parser: object, handler: Handler, voc_blacklist: Sequence[str] | None = None
    ) -> None:
        self._cqd_intents.add(intent_parser, handler, voc_blacklist)

    def register_intent_file(
        self, intent_file: str, handler: Handler, voc_blacklist: Sequence[str] | None = None
    ) -> None:
        self._cqd_intents.add(intent_file, handler, voc_blacklist)

    def register_entity_file(self, entity_file: str) -> None:
        self._cqd_intents.add_entity(entity_file)

    def register_vocabulary(self, entity: str, entity_type: str, lang: object = None) -> None:
        self._cqd_intents.keywords.add_phrase(entity_type, entity, entity)

    def register_regex(self, regex_str: str, lang: object = None) -> None:
        self._cqd_intents.keywords.add_pattern(regex_str)

    def enable_intent(self, intent_name: str) -> bool:
        return self._cqd_intents.enable(intent_name, True)

    def disable_intent(self, intent_name: str) -> bool:
        return self._cqd_intents.enable(intent_name, False)

    def set_context(self, context: str, word: str = "", origin: str = "") -> None:
        self._cqd_intents.keywords.set_context(context, word)

    def remove_context(self, context: str) -> None:
        self._cqd_intents.keywords.remove_context(context)

    def make_active(self) -> None:
        self._cqd_intents.activate()

    def converse(self, *args: Any, **kwargs: Any) -> object:
        return False

    # Events

    def add_event(
        self, name: str, handler: Handler, handler_info: object = None, once: bool = False, **options: object
    ) -> None:
        (self._cqd_bus.once if once else self._cqd_bus.on)(name, handler)

    def remove_event(self, name: str) -> bool:
        return self._cqd_bus.remove_all_listeners(name)

    def schedule_event(
        self,
        handler: Handler,
        when: When,
        data: Data | None = None,
        name: str | None = None,
        context: object = None,
    ) -> None:
        self._cqd_add_event(handler, when, data, name, None)

    def schedule_repeating_event(
        self,
        handler: Handler,
        when: When | None,
        frequency: float,
        data: Data | None = None,
        name: str | None = None,
        context: object = None,
    ) -> None:
        self._cqd_add_event(handler, when or frequency, data, name, frequency)

    def update_scheduled_event(self, name: str, data: Data | None = None) -> None:
        self._cqd_events.update(name, data)

    def cancel_scheduled_event(self, name: str) -> None:
        self._cqd_events.cancel(str(name))

    def cancel_all_repeating_events(self) -> None:
        self._cqd_events.cancel()

    def get_scheduled_event_status(self, name: str) -> int | None:
        return self._cqd_events.seconds_left(name)

    # Life cycle

    def get_intro_message(self) -> str | None:
        return None

    def acknowledge(self) -> None:
        """Mycroft's beep for "done", which cqd leaves out."""

    def report_metric(self, name: str, data: object) -> None:
        """Nothing leaves the device."""

    @classmethod
    def _cqd_construct(cls) -> Self:
        return cls()

    def _cqd_add_event(
        self, handler: Handler, when: When, data: Data | None, name: str | None, period: float | None
    ) -> None:
        name = name or f"{self.name}{getattr(handler, '__name__', repr(handler))}"
        kind = f"{self._cqd.skill_id}:{name}"
        self._cqd_events.add(lambda data: call_with(handler, Message(kind, data)), when, data, name, period)

    def _cqd_wants(self, hook: str, message: Message) -> object:
        """Whether a message should be offered to converse()."""
        return True

    def _cqd_offer(self, fallback: Handler, message: Message) -> bool:
        return bool(call_with(fallback, message))

    def _cqd_register(self) -> None:
        for handler, parser, blacklist in marked(self, "intent"):
            self._cqd_intents.add(parser, handler, blacklist)
        for handler, priority in marked(self, "fallback"):
            self._cqd_intents.add_fallback(handler, priority, self._cqd_offer)

    def _cqd_start(self) -> None:
        if self._cqd_started:
            return
        self._cqd_started = True
        self._cqd_register()
        self.initialize()
        # Looked up at each call, because skills swap their converse() as they go.
        self._cqd_intents.add_converse(self._cqd_converse, functools.partial(self._cqd_wants, "can_converse"))
        if self.settings.get(_FIRST_RUN, True):
            self.settings[_FIRST_RUN] = False
            if introduction := self.get_intro_message():
                self.speak(introduction)

    def _cqd_converse(self) -> Handler | None:
        method = self.converse
        return None if getattr(method, "__func__", None) is MycroftSkill.converse else method

    def _cqd_before_call(self) -> None:
        current_message.set(None)
        with self._cqd_saving:
            changed = self._cqd_saved.refresh()
        if changed and self.settings_change_callback:
            self._cqd_attempt(self.settings_change_callback, "settings_change_callback")

    def _cqd_after_call(self) -> None:
        with self._cqd_saving:
            self._cqd_saved.save()

    def _cqd_end(self) -> None:
        self._cqd_attempt(self.shutdown, "shutdown")
        self._cqd_after_call()
        self._cqd_stop()

    def _cqd_attempt(self, hook: Handler, what: str) -> None:
        try:
            hook()
        except Exception as error:
            self._cqd.report(error, what)
