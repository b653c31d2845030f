"""Kitchen timers, several at once, and a stopwatch. The daemon keeps the timers and rings them."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from cqd.skill import Alert, Answer, Entity, acts, answers, replies, slot
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import clock_time, length_words, span
from cqd_skills.timers import wording
from cqd_skills.timers.picking import Mentioned, Name, Pick, asked_length, narrowed
from cqd_skills.timers.stopwatch import Stopwatch
from cqd_skills.timers.wording import UNIT_SECONDS, as_asked, digits, ring_text

SHORTEST = timedelta(seconds=1)
LONGEST = timedelta(days=7)
_OUT_OF_RANGE = "A timer can run for 1 second to 7 days."
_MOST_NAME_WORDS = 4
_SNOOZE = timedelta(minutes=5)


class Asked(NamedTuple):
    """A length, and the unit that it was said in, if there was only one."""

    length: timedelta
    unit: str | None


class Timers(Stopwatch):
    # The timers that "which one" last asked about.
    _offered: Sequence[Alert] = ()

    @slot("name", pronouns=False)
    def any_name(self, words: str) -> Name | None:
        parts = words.lower().split()
        if len(parts) > _MOST_NAME_WORDS or "and" in (parts[0], parts[-1]):
            return None
        if not all(part[0].isalpha() for part in parts) or self.voc_match(words, "not_name"):
            return None
        return Name(" ".join(parts))

    @slot("existing", pronouns=False)
    def existing_name(self, words: str) -> Name | None:
        name = self.any_name(words)
        return name if name and narrowed(self._timers(or_just_rang=True), [name]) else None

    @slot("pick", pronouns=False)
    def unsaid(self, _: str) -> Mentioned | None:
        """A bare "pause" or "add a minute" is about a timer only while there is one."""
        return Mentioned(self._last_id()) if self._timers(or_just_rang=True) else None

    @slot("held", pronouns=False)
    def paused_timer(self, _: str) -> Alert | None:
        return next((timer for timer in self._timers() if timer.paused), None)

    @slot("rung", pronouns=False)
    def rung_timer(self, _: str) -> Alert | None:
        return next(iter(self.alerts.just_rang()), None)

    @replies("timer.length")
    def given_length(self, duration: Entity | None = None, number: Fraction | None = None) -> Asked | None:
        if number is not None:
            return Asked(_length(number, "minute"), "minute")
        return _asked(duration) if duration else None

    @replies("timer.which")
    def given_picks(self, pick: list[Pick]) -> list[Pick] | None:
        return pick if narrowed(self._offered, pick) else None

    @acts("timer.resume")
    def resume(self, pick: list[Pick] | None = None, held: Alert | None = None) -> Answer:
        def resume_each(chosen: list[Alert]) -> Answer:
            if not any(timer.paused for timer in chosen):
                return self._states(chosen, "It isn't paused. " if len(chosen) == 1 else "None is paused. ")
            return self._states([self.alerts.resume(each) for each in chosen if each.paused], "Resumed. ")

        return self._with_chosen(pick, resume_each, likelier=lambda timer: timer.paused)

    @answers("timer.status")
    def status(self, pick: list[Pick] | None = None) -> Answer:
        timers = self._timers()
        found = narrowed(timers, pick or [], self._last_id())
        if not found:
            return Answer(wording.missing(pick or [], timers))
        count = f"You have {len(timers)} timers. " if len(found) == len(timers) > 1 else ""
        return _about(found, count + wording.states(found, timers))

    @acts("timer.pause")
    def pause(self, pick: list[Pick] | None = None) -> Answer:
        def pause_each(chosen: list[Alert]) -> Answer:
            return self._states([each if each.ringing else self.alerts.pause(each) for each in chosen])

        return self._with_chosen(pick, pause_each, likelier=lambda timer: not (timer.paused or timer.ringing))

    @acts("timer.cancel")
    def cancel(self, pick: list[Pick] | None = None) -> Answer:
        def cancel_each(chosen: list[Alert]) -> Answer:
            text = f"Cancelled {wording.labels(chosen, self._timers())}."
            self.alerts.cancel(*(timer for timer in chosen if not timer.ringing))
            for timer in chosen:
                if timer.ringing:  # Unlike cancelling, this works on a full disk.
                    self.alerts.dismiss(timer)
            return Answer(text)

        # "Stop the timer" is said to a ringing alarm too.
        if not pick and not self.alerts.ringing() and (others := self.alerts.all_ringing()):
            for alert in others:
                self.alerts.dismiss(alert)
            return Answer(f"The {others[0].kind} is off.")
        return self._with_chosen(pick, cancel_each)

    @acts("timer.change")
    def change(
        self,
        how: str,
        pick: list[Pick] | None = None,
        duration: timedelta | None = None,
        number: Fraction | None = None,
        unit: str = "",
        rung: Alert | None = None,
    ) -> Answer:
        """`how` is "add", "snooze", "take", "to" or "restart". "Another minute" has only a `unit`."""
        if number is not None or unit:
            duration = _length(Fraction(1) if number is None else number, unit or "minute")
        if how == "snooze":
            how, duration = "add", duration or _SNOOZE

        def change_each(chosen: list[Alert]) -> Answer:
            if how == "restart":
                return self._states(
                    [self._run_for(each, asked_length(each)) for each in chosen], "Restarted. "
                )
            amount = duration
            if amount is None:
                reply = self.ask_back("For how long?" if how == "to" else "By how much?", self.given_length)
                if reply is None:
                    return Answer("I haven't changed anything.")
                amount = reply.length
            if not SHORTEST <= amount <= LONGEST:
                return Answer(_OUT_OF_RANGE)
            if how == "to":
                return self._states([self._run_for(each, amount) for each in chosen], "Changed. ")
            return self._shift(chosen, amount if how == "add" else -amount)

        return change_each([rung]) if rung else self._with_chosen(pick, change_each, or_just_rang=True)

    @acts("timer.change")
    def rename(self, name: Name, pick: list[Pick] | None = None) -> Answer:
        def rename_each(chosen: list[Alert]) -> Answer:
            text = ring_text(name.words, asked_length(chosen[0]))
            return self._states([self.alerts.change(each, name=name.words, text=text) for each in chosen])

        return self._with_chosen(pick, rename_each)

    # Of two meanings that fit equally, the earlier method's is taken. So this comes last: "start the timer"
    # resumes a paused one if there is one, and "put ten more minutes on the timer" starts none.
    @acts("timer.set")
    def set(
        self,
        duration: list[Entity] | None = None,
        number: Fraction | None = None,
        name: Name | None = None,
    ) -> Answer:
        asked = [_asked(each) for each in duration or ()]
        if not asked:
            given = self.given_length(number=number) or self.ask_back("For how long?", self.given_length)
            if given is None:
                return Answer("I haven't set a timer.")
            asked = [given]
        if not all(SHORTEST <= each.length <= LONGEST for each in asked):
            return Answer(_OUT_OF_RANGE)
        called = name.words if name else ""
        timers = [self._add(called, each.length) for each in asked]
        heading = f"{called} timer" if called else "timer" if len(timers) == 1 else "timers"
        lengths = listed([as_asked(each.length, each.unit) for each in asked])
        return _about(timers, wording.sentence(f"{heading}, {lengths}."))

    @acts("timer.set")
    def set_until(self, time: Entity, name: Name | None = None, doubtful: str = "") -> Answer:
        """A time after "for" is `doubtful`: with no AM or PM, "for 5:30" may be minutes and seconds."""
        if not self.clock_is_set:
            return Answer("My clock isn't set, so tell me how long the timer should run.")
        now = self.now()
        others: Sequence[Any] = time.detail.alternatives if time.detail else ()
        days = (now.date(), now.date() + timedelta(1))
        moments = [datetime.combine(day, each, now.tzinfo) for day in days for each in (time.value, *others)]
        end = min(moment for moment in moments if moment > now)
        if doubtful and others and self.ask_yesno(f"Do you mean until {clock_time(end)}?") != "yes":
            return self.set(name=name)
        # Timestamps count the hour that summer time adds or drops.
        length = timedelta(seconds=max(1, round(end.timestamp() - self.now().timestamp())))
        timer = self._add(name.words if name else clock_time(end), length)
        heading = f"{name.words} timer" if name else "timer"
        text = f"{heading} until {clock_time(end)}, {span(length)} from now."
        return _about([timer], wording.sentence(text))

    def _with_chosen(
        self,
        picks: list[Pick] | None,
        act: Callable[[list[Alert]], Answer],
        likelier: Callable[[Alert], bool] = lambda timer: timer.ringing,
        or_just_rang: bool = False,
    ) -> Answer:
        """Act on the timers that are meant. If several fit, take the `likelier` ones, and then ask."""
        picks = picks or []
        timers = self._timers(or_just_rang)
        found = narrowed(timers, picks, self._last_id())
        if not found:
            return Answer(wording.missing(picks, self._timers()))
        if "all" in picks:
            return act(found)
        found = [timer for timer in found if likelier(timer)] or found
        if len(found) == 1 or all(timer.ringing for timer in found):
            return act(found)
        return self._with_answer(found, act, or_just_rang)

    def _with_answer(
        self, offered: list[Alert], act: Callable[[list[Alert]], Answer], or_just_rang: bool
    ) -> Answer:
        self._offered = offered
        picks = self.ask_back(wording.which(offered), self.given_picks)
        if picks is None:
            return Answer("I haven't changed anything.")
        # They are read again, as they have run on while the user thought.
        ids = {timer.id for timer in narrowed(offered, picks)}
        found = [timer for timer in self._timers(or_just_rang) if timer.id in ids]
        if not found:
            return Answer("That timer has finished.")
        if len(found) > 1 and "all" not in picks:
            return self._with_answer(narrowed(found, []), act, or_just_rang)
        return act(found)

    def _shift(self, timers: list[Alert], change: timedelta) -> Answer:
        """Add time to each timer, or take it away if `change` is negative."""
        amount = length_words(abs(change))
        if any(timer.left + change < SHORTEST for timer in timers):
            return self._states(timers, f"I can't take off {amount}. ")
        if any(timer.left + change > LONGEST for timer in timers):
            return Answer(_OUT_OF_RANGE)
        shifted = []
        for timer in timers:
            whole = (timer.length or timer.left) + change if timer.left else change
            shifted.append(self.alerts.change(timer, after=timer.left + change, length=whole))
        return self._states(shifted, f"Added {amount}. " if change > timedelta() else f"Took off {amount}. ")

    def _add(self, name: str, length: timedelta) -> Alert:
        data = {"seconds": length.total_seconds()}
        return self.alerts.add(ring_text(name, length), after=length, name=name, data=data, countdown=True)

    def _run_for(self, timer: Alert, length: timedelta) -> Alert:
        text, data = ring_text(timer.name, length), {"seconds": length.total_seconds()}
        changed = self.alerts.change(timer, text=text, after=length, data=data)
        return self.alerts.resume(changed) if changed.paused else changed

    def _timers(self, or_just_rang: bool = False) -> list[Alert]:
        """One that has just rung can still be given more time: "stop", and then "two more minutes"."""
        timers = self.alerts.all()
        if or_just_rang and not self.alerts.ringing():
            timers += self.alerts.just_rang()
        return timers

    def _last_id(self) -> int | None:
        """The timer that the last answer was about."""
        previous = self.previous
        if previous is None or previous.skill != self.skill_id:
            return None
        return previous.data.data.id if isinstance(previous.data.data, Alert) else None

    def _states(self, timers: list[Alert], opening: str = "") -> Answer:
        return _about(timers, opening + wording.states(timers, self._timers()))

    def cqd_examples(self) -> list[str]:
        return ["set a pasta timer for 9 minutes"]


def _asked(duration: Entity) -> Asked:
    return Asked(duration.value, duration.detail.unit if duration.detail else None)


def _length(number: Fraction, unit: str) -> timedelta:
    """Kept within what a timedelta can hold; the caller turns down what is out of range."""
    seconds = float(number * UNIT_SECONDS[unit])
    return timedelta(seconds=max(0, min(seconds, 2 * LONGEST.total_seconds())))


def _about(timers: list[Alert], text: str) -> Answer:
    """An answer about one timer shows its time, and makes it the next request's "it"."""
    if len(timers) > 1:
        return Answer(text)
    left = timedelta(seconds=round(timers[0].left.total_seconds()))
    return Answer(text, mouth=digits(left), value=left, data=timers[0])


def create_skill() -> Timers:
    return Timers()
