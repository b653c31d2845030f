"""Mycroft's FallbackSkill and CommonQuerySkill."""

import functools

import cqd.skill
from cqd.compat.bus import Handler
from cqd.compat.skill import MycroftSkill
from cqd.skill import CQSMatchLevel

# Mycroft's base confidences, which are also where OpenVoiceOS's scale is cut into levels.
LEVELS = {CQSMatchLevel.EXACT: 0.9, CQSMatchLevel.CATEGORY: 0.6, CQSMatchLevel.GENERAL: 0.5}
_NOISE = (
    "a also and but did do for from how is it of or that the them they to too what what's when where which "
    "who why will"
)


class FallbackSkill(MycroftSkill):
    def register_fallback(self, handler: Handler, priority: float) -> None:
        self._cqd_intents.add_fallback(handler, priority, self._cqd_offer)

    def remove_fallback(self, handler_to_del: Handler) -> bool:
        return self._cqd_intents.remove_fallback(handler_to_del)


class CommonQuerySkill(MycroftSkill, cqd.skill.CommonQuerySkill):
    @functools.cached_property
    def level_confidence(self) -> dict[CQSMatchLevel, float]:
        """Skills may change it, to no effect: cqd ranks by level."""
        return dict(LEVELS)

    def remove_noise(self, phrase: str, lang: object = None) -> str:
        noise = _NOISE.split()
        return " ".join(word for word in phrase.split() if word not in noise)
