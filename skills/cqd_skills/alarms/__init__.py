"""Alarms and reminders: setting, moving, listing, snoozing and cancelling them."""

from .cancelling import Cancelling
from .listing import Listing
from .setting import Setting


class Alarms(Setting, Listing, Cancelling):
    def cqd_examples(self) -> list[str]:
        return ["wake me at seven", "remind me to call Mom at six"]


def create_skill() -> Alarms:
    return Alarms()
