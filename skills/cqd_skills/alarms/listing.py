"""Saying which alarms and reminders there are."""

from datetime import timedelta

from cqd.skill import Answer, Entity, answers
from cqd_skills._shared.time_wording import length_words, short_time

from . import wording
from .choosing import Choice
from .slots import Slots


class Listing(Slots):
    @answers("alarm.status")
    def alarm_status(
        self,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        purpose: str = "",
        wakes: list[str] | None = None,
        left: str = "",
    ) -> Answer:
        return self._status("alarm", self.choice(when, pick, name, purpose), bool(left))

    @answers("reminder.status")
    def reminder_status(
        self,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        subject: str = "",
    ) -> Answer:
        return self._status("reminder", self.choice(when, pick, name, subject), left=False)

    def _status(self, kind: str, choice: Choice, left: bool) -> Answer:
        found = choice.among(self.of_kind(kind))
        if not found:
            return self.none_such(kind)
        first = found[0]
        if len(found) > 1 and not left:
            return Answer(f"You have {len(found)} {kind}s: {wording.several(found, self.today)}.")
        described = wording.described(first, self.today)
        text = f"You have {'an alarm' if kind == 'alarm' else 'a reminder'} {described}."
        if first.ringing:
            text += " It's ringing now."
        elif left:
            minutes = timedelta(minutes=round(first.left / timedelta(minutes=1)))
            text += f" That's in {length_words(minutes or first.left)}."
        value = first.left if left else wording.local(first.due)
        return Answer(text, mouth=short_time(wording.due(first)), value=value, data=first.id)
