"""Where OpenVoiceOS's skills differ from Mycroft's."""

import inspect
import numbers
import re
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, Self

from cqd.compat import kinds
from cqd.compat.bus import Bus, Handler
from cqd.compat.decorators import call_with, marked
from cqd.compat.environment import Session, any_host
from cqd.compat.message import Message, current_message, heard
from cqd.compat.skill import MycroftSkill, lacking
from cqd.skill.base import provided


class OVOSSkill(MycroftSkill):
    lang = core_lang = "en-US"
    is_fully_initialized = True

    translator = lacking("translator")
    lang_detector = lacking("lang_detector")
    intent_service = lacking("intent_service")

    def __init__(
        self,
        name: str | None = None,
        bus: object = None,
        resources_dir: object = None,
        settings: Mapping[str, Any] | None = None,
        gui: object = None,
        skill_id: str = "",
        **options: object,
    ) -> None:
        super().__init__(name)
        self.settings.merge(settings or {}, new_only=True)
        # Skills count on initialize() having run when this returns, if they passed these two on.
        if bus is not None and skill_id:
            self._cqd_start()

    @provided
    def native_langs(self) -> list[str]:
        return ["en-US"]

    @provided
    def res_dir(self) -> str:
        return self.root_dir

    @provided
    def system_unit(self) -> Any:
        return self.config_core["system_unit"]

    @provided
    def date_format(self) -> Any:
        return self.config_core["date_format"]

    @provided
    def time_format(self) -> Any:
        return self.config_core["time_format"]

    def voc_match(
        self,
        utt: str | None,
        voc_filename: str,
        lang: str | None = None,
        exact: bool = False,
        ensure_ascii: bool = True,
    ) -> bool:
        return self._cqd_files.voc_match(utt, voc_filename, exact)

    def voc_list(self, voc_filename: str, lang: str | None = None) -> list[str]:
        return [entry for line in self._cqd_files.load_vocabulary_file(voc_filename) for entry in line]

    def remove_voc(self, utt: str, voc_filename: str, lang: str | None = None) -> str:
        for entry in sorted(filter(None, self.voc_list(voc_filename)), key=len, reverse=True):
            utt = re.sub(rf"(?i)(?<!\w){re.escape(entry)}(?!\w)", "", utt)
        return " ".join(utt.split())

    def activate(self, duration_minutes: object = None) -> None:
        self._cqd_intents.activate()

    def deactivate(self) -> None:
        self._cqd_intents.activate(False)

    def stop_session(self, session: Session) -> object:
        return False

    @classmethod
    def _cqd_construct(cls) -> Self:
        host = any_host()
        arguments: dict[str, Any] = {"bus": Bus(), "skill_id": host.skill_id}
        try:
            inspect.signature(cls.__init__).bind(None, **arguments)
        except TypeError:
            return cls()
        return cls(**arguments)

    def _cqd_wants(self, hook: str, message: Message) -> object:
        method = getattr(self, hook, None)
        if method and "utterances" in inspect.signature(method).parameters:
            return call_with(method, message.data["utterances"], self.lang)
        return call_with(method, message) if method else True

    def _cqd_offer(self, fallback: Handler, message: Message) -> bool:
        if not self._cqd_wants("can_answer", message):
            return False
        before = self._cqd_speeches
        result = call_with(fallback, message)
        if result is None and hasattr(self, "can_answer"):
            # The decision was can_answer()'s, so the handler need only speak.
            return self._cqd_speeches > before
        return bool(result)

    def _cqd_converse(self) -> Handler | None:
        method = super()._cqd_converse()
        if method and hasattr(self, "can_converse"):
            # In OpenVoiceOS the decision is can_converse()'s, and converse() need not return anything.
            return lambda message: call_with(method, message) is not False
        return method

    def _cqd_stop(self) -> None:
        has_own = type(self).stop_session is not OVOSSkill.stop_session
        if not (has_own and self.stop_session(Session())):
            self.stop()

    def _cqd_register(self) -> None:
        super()._cqd_register()
        if any(marked(self, "query")):
            vars(self).update(CQS_match_query_phrase=self._cqd_bid, CQS_action=self._cqd_act)

    def _cqd_bid(self, question: str) -> tuple[Any, ...] | None:
        """The most confident answer of the @common_query methods, as a match."""
        current_message.set(heard(question))
        phrase, offers = question.rstrip("?!. "), []
        for method, callback in marked(self, "query"):
            match call_with(method, phrase, self.lang):
                case None | False | (None | "", _):
                    pass
                case (answer, confidence) if isinstance(confidence, numbers.Real):
                    offers.append((float(confidence), str(answer), callback))
                case other:
                    raise TypeError(
                        f"{method.__name__} returned {reprlib.repr(other)}, not (answer, confidence)"
                    )
        confidence, answer, callback = max(offers, key=lambda offer: offer[0], default=(0, "", None))
        level = next((level for level, least in kinds.LEVELS.items() if confidence >= least), None)
        data = {"phrase": phrase, "answer": answer, "callback": callback}
        return (question, level, answer, data) if level else None

    def _cqd_act(self, question: str, data: dict[str, Any]) -> None:
        callback: Callable[..., object] | None = data["callback"]
        if callback:
            unbound = list(inspect.signature(callback).parameters)[:1] == ["self"]
            call_with(callback, *([self] if unbound else []), data["phrase"], data["answer"], self.lang)


class FallbackSkill(OVOSSkill, kinds.FallbackSkill):
    pass


class CommonQuerySkill(OVOSSkill, kinds.CommonQuerySkill):
    """Its CQS_action always gets a dict with the answer in it."""

    def _cqd_register(self) -> None:
        match = self.CQS_match_query_phrase

        def with_answer(phrase: str) -> object:
            current_message.set(heard(phrase))
            found = match(phrase)
            if isinstance(found, tuple | list) and len(found) in (3, 4):
                data = found[3] if len(found) == 4 and found[3] else {}
                if isinstance(data, dict):
                    data = {"answer": found[2]} | data
                return *found[:3], data
            return found

        vars(self)["CQS_match_query_phrase"] = with_answer
        super()._cqd_register()
