"""Snoozing, stopping and cancelling."""

from datetime import date, timedelta
from fractions import Fraction

from cqd.skill import Alert, Answer, Entity, acts, answers
from cqd_skills._shared.time_wording import clock_time, length_words

from . import wording
from .choosing import Choice, next_after
from .planning import plans
from .slots import LEFT_ALONE, Slots

_SNOOZE = timedelta(minutes=9)


class Cancelling(Slots):
    @answers("alarm.snooze")
    def nothing_to_snooze(
        self, duration: timedelta | None = None, number: Fraction | None = None, time: Entity | None = None
    ) -> Answer | None:
        """This is modest, as "snooze" may be meant for a timer that is ringing."""
        if self._snoozable():
            return None
        return Answer("No alarm is ringing, so there's nothing to snooze.", modest=True)

    def _snoozable(self) -> list[Alert]:
        snoozed = [] if self.alerts.all_ringing() else [each for each in self.alerts.all() if each.snoozed]
        return self.alerts.just_rang() or snoozed

    @acts("alarm.snooze")
    def snooze(
        self,
        duration: timedelta | None = None,
        number: Fraction | None = None,
        time: Entity | None = None,
        ringing: list[Alert] | None = None,
    ) -> Answer:
        if time:
            duration = plans(self.read([time]), "alarm", self.local_now)[0].at - self.local_now
        elif number and number > 0:
            duration = timedelta(minutes=float(number))
        delay = duration or _SNOOZE
        due = self.local_now + delay
        for alert in self._snoozable():
            self.alerts.snooze(alert, delay)
        how_long = "" if time else f" for {length_words(delay)},"
        return Answer(f"Snoozed{how_long} until {clock_time(due)}.", value=delay)

    @acts("alarm.cancel")
    def cancel_alarm(
        self,
        alarm: Alert | None = None,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        purpose: str = "",
        wakes: list[str] | None = None,
        ringing: list[Alert] | None = None,
        spared: Entity | None = None,
    ) -> Answer:
        if ringing:
            return self._stop(ringing)
        if alarm:
            return self._remove([alarm])
        return self._cancel("alarm", self.choice(when, pick, name, purpose), spared)

    @acts("reminder.cancel")
    def cancel_reminder(
        self,
        reminder: Alert | None = None,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        subject: str = "",
        statement: str = "",
        spared: Entity | None = None,
    ) -> Answer:
        if reminder:
            return self._remove([reminder])
        return self._cancel("reminder", self.choice(when, pick, name, subject, statement), spared)

    def _all_but(self, kind: str, spared: Entity) -> list[Alert]:
        """None at all if the exception fits nothing, as it may have been misheard."""
        slots = spared.children
        when = [slot for slot in slots if "when" in (slot.type, slot.role)]
        picks = [slot.value for slot in slots if slot.type == "pick"]
        names = [slot.text for slot in slots if slot.type in ("name", "subject")]
        own = self.of_kind(kind)
        kept = self.choice(when, picks, *names).among(own)
        return [alert for alert in own if alert not in kept] if kept else []

    def _cancel(self, kind: str, choice: Choice, spared: Entity | None) -> Answer:
        # Someone who has just been woken means that ring, and not tomorrow's alarm.
        if choice.is_open and not choice.picks:
            rang = self._snoozable() or self.alerts.all_ringing()
            if rang := [alert for alert in rang if alert.kind == kind or alert.ringing]:
                return self._stop(rang)
        found = choice.among(self._all_but(kind, spared) if spared else self.of_kind(kind))
        if not found:
            return self.none_such(kind)
        if (
            len(found) > 1
            and "all" not in choice.picks
            and not (found := self.ask_which(found, offer_all=True))
        ):
            return LEFT_ALONE
        when = choice.when
        days = when.stretch or when.days
        if days and not when.repeat and any(alert.repeat for alert in found):
            return self._skip(found, min(days), max(days))
        return self._remove(found)

    def _stop(self, alerts: list[Alert]) -> Answer:
        for alert in alerts:
            self.alerts.dismiss(alert)
        numbers = {alert.id for alert in alerts}
        again = [alert for alert in self.alerts.all() if alert.id in numbers]
        later = (
            f" It will ring again {wording.on(wording.moment(again[0].due, self.today))}." if again else ""
        )
        return Answer(f"The {alerts[0].kind} is off.{later}")

    def _remove(self, alerts: list[Alert]) -> Answer:
        self.alerts.cancel(*alerts)
        kind = alerts[0].kind
        what = f"your {kind}" if len(alerts) == 1 else f"{len(alerts)} {kind}s:"
        return Answer(f"I've cancelled {what} {wording.several(alerts, self.today)}.")

    def _skip(self, alerts: list[Alert], first: date, last: date) -> Answer:
        """Cancelling tomorrow's alarm leaves the later days of one that repeats."""
        sentences, ended = [], []
        for alert in alerts:
            resumes, described = next_after(alert, last), wording.described(alert, self.today)
            if resumes is None:
                ended.append(alert)
            elif alert.due.date() >= first:
                self.alerts.change(alert, at=resumes, repeat=alert.repeat)
                back = wording.on(wording.moment(resumes, self.today))
                sentences.append(f"I'll skip your {alert.kind} {described}. It will next ring {back}.")
            # A rule has no gaps, so only its next times can be left out.
            elif self.ask_yesno(f"Your {alert.kind} {described} repeats. Cancel it for good?") == "yes":
                ended.append(alert)
        if ended:
            sentences.append(self._remove(ended).text)
        return Answer(" ".join(sentences)) if sentences else LEFT_ALONE
