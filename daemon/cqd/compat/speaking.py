"""The part of MycroftSkill that speaks and asks, with Mycroft's own rules for retries and matching."""

from collections.abc import Callable, Sequence
from typing import Any

from cqd.compat.format import join_list, pronounce_number
from cqd.compat.parse import extract_number, match_one
from cqd.compat.resources import Values
from cqd.compat.sound import sound_path
from cqd.skill import Skill
from cqd.skill.asking import REPLY_SECONDS
from cqd.skill.reply import yes_or_no
from cqd.skill.resources import fold

_UNHEARD_LIMIT = 200


class Unheard(BaseException):
    """Ends a call that goes on talking or asking after it was stopped. `except Exception` lets it by."""


class Speaking(Skill):
    _cqd_unheard = 0
    _cqd_speeches = 0

    def speak(
        self, utterance: str, expect_response: bool = False, wait: bool = False, meta: object = None
    ) -> None:
        super().speak(utterance, expect_response, wait)
        self._cqd_speeches += 1
        self._cqd_heed_stop()

    def speak_dialog(
        self,
        key: str,
        data: Values = None,
        expect_response: bool = False,
        wait: bool = False,
        render_callback: Callable[[str, str], str] | None = None,
    ) -> None:
        text = self._cqd_render(key, data)
        self.speak(render_callback(text, "en-US") if render_callback else text, expect_response, wait)

    def play_audio(self, filename: str, instant: bool = False, wait: float = False) -> None:
        self.play(sound_path(filename), bool(wait))

    def get_response(
        self,
        dialog: str = "",
        data: Values = None,
        validator: Callable[[str], object] | None = None,
        on_fail: str | Callable[[str], str] | None = None,
        num_retries: int = -1,
        message: object = None,
        wait: object = True,
    ) -> str | None:
        """Ask, and return the first valid reply; None on a cancel, a stop, or when retries run out."""
        prompt, failures, silences = self._cqd_render(dialog, data), 0, 0
        while True:
            self.speak(prompt)
            heard = self._cqd.await_reply(REPLY_SECONDS)
            reply = heard.text if heard else None
            self._cqd_heed_stop()
            if reply is None:
                silences += 1
                if self._cqd.abandoned() or (num_retries < 0 and silences > 1):
                    return None
            else:
                # Skills expect what a recogniser gives, which has no final stop.
                reply = reply.rstrip("?!. ") or reply
                if validator and validator(reply):
                    return reply
                if self._cqd_resources.voc_match(reply, "cancel"):
                    return None
                if not validator:
                    return reply
            if 0 <= num_retries < (failures := failures + 1):
                return None
            if callable(on_fail):
                prompt = on_fail(reply or "") or ""
            elif on_fail:
                prompt = self._cqd_render(on_fail, {**(data or {}), "utterance": reply or ""})

    def ask_yesno(self, prompt: str, data: Values = None) -> str | None:
        """Returns "yes", "no", a reply that is neither or both, or None."""
        reply = self.get_response(prompt, data)
        return yes_or_no(reply, self._cqd_resources) or reply

    def ask_selection(
        self,
        options: Sequence[str],
        dialog: str = "",
        data: Values = None,
        min_conf: float = 0.65,
        numeric: bool = False,
        num_retries: int = -1,
    ) -> Any:
        """Read out the options, and return the one chosen by name, as "the last one", or by number."""
        if len(options) < 2:
            return options[0] if options else None
        if numeric:
            for number, option in enumerate(options, 1):
                self.speak(f"{pronounce_number(number)}, {option}")
        else:
            self.speak(join_list(options, "or") + "?")
        if not (reply := self.get_response(dialog, data, num_retries=num_retries)):
            return None
        names = {fold(str(option)): option for option in options}
        best, score = match_one(fold(reply), names)
        if score >= min_conf:
            return best
        if len(named := [names[name] for name in names if f" {name} " in f" {fold(reply)} "]) == 1:
            return named[0]
        if self._cqd_resources.voc_match(reply, "last"):
            return options[-1]
        place = extract_number(reply, ordinals=True)
        return options[int(place) - 1] if place in range(1, len(options) + 1) else None

    def _cqd_heed_stop(self) -> None:
        """Mycroft calls stop() beside a running handler, and loops that talk rely on it to end them."""
        if self._cqd.take_stop():
            self._cqd_stop()
        self._cqd_unheard = self._cqd_unheard + 1 if self._cqd.abandoned() else 0
        if self._cqd_unheard > _UNHEARD_LIMIT:
            raise Unheard("it went on talking after it was stopped")
