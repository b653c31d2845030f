"""Setting alarms and reminders, and moving them."""

from dataclasses import replace
from datetime import date, time, timedelta
from typing import Literal

from cqd.skill import Alert, Answer, Entity, acts, replies
from cqd.values import detect
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import clock_time, length_words, short_time

from . import wording
from .planning import END_OF_NIGHT, NoDay, NoTime, Passed, Plan, plans
from .repeats import Repeat
from .slots import LEFT_ALONE, Slots
from .when import When
from .wording import Text

_MOST_QUESTIONS = 3
_LINKS = {"to": "to", "not": "not to", "about": "about", "that": "that"}
_CLOCK_NOT_SET = Answer(
    "My clock isn't set, so I can't ring at a time of day. Tell me the time first, or say how long from now."
)


class Setting(Slots):
    @acts("alarm.set")
    def set_alarm(
        self,
        when: list[Entity] | None = None,
        name: str = "",
        purpose: str = "",
        wakes: list[str] | None = None,
    ) -> Answer:
        text = Text(name or purpose)
        return self._set("alarm", text, self._with_day_in(text.words, self.read(when)), wakes=bool(wakes))

    @acts("reminder.set")
    def set_reminder(
        self,
        when: list[Entity] | None = None,
        subject: Entity | None = None,
        event: Entity | None = None,
        statement: Entity | None = None,
        kept: str = "",
        name: str = "",
        tail: Entity | None = None,
        rest: str = "",
        meal: str = "",
        hint: str | None = None,
    ) -> Answer:
        text, before = _text(subject or event or statement), self.read(when)
        after = self.read(tail.children if tail else None)
        words = [meal, name, "for" if name and text.words else "", text.words, kept]
        if tail and text.words and before.clashes(after):
            words.append(tail.text)
            after = When()
        elif text.link == "about" and not before:
            after = self._with_day_in(text.words, after)
        if after.times and not (after.part or before.part):
            after.part = hint  # "movie night at seven"
        link = "" if name else "about" if meal or not text.words else text.link
        text = Text(" ".join(filter(None, [*words, rest])), link)
        # "Remind me again in ten minutes."
        if not text.words and (rang := [each for each in self.alerts.just_rang() if each.kind == "reminder"]):
            text = Text.of(rang[0])
            self.alerts.dismiss(rang[0])
        return self._set("reminder", text, before.updated(after))

    @acts("alarm.set")
    def move_alarm(
        self,
        move: Literal["yes"],
        alarm: Alert | None = None,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        purpose: str = "",
        wakes: list[str] | None = None,
        new: Entity | None = None,
        later: timedelta | None = None,
        sooner: timedelta | None = None,
    ) -> Answer:
        if new and not self.of_kind("alarm"):
            return self._set("alarm", Text(name or purpose), self.read(new.children))
        found = [alarm] if alarm else self.choice(when, pick, name, purpose).among(self.of_kind("alarm"))
        return self._move("alarm", found, new, -sooner if sooner else later)

    @acts("reminder.set")
    def move_reminder(
        self,
        move: Literal["yes"],
        reminder: Alert | None = None,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        subject: str = "",
        new: Entity | None = None,
        later: timedelta | None = None,
        sooner: timedelta | None = None,
    ) -> Answer:
        choice = self.choice(when, pick, name, subject)
        found = [reminder] if reminder else choice.among(self.of_kind("reminder"))
        return self._move("reminder", found, new, -sooner if sooner else later)

    @replies("alarm.when")
    def when_reply(self, when: list[Entity]) -> When:
        return self.read(when)

    @replies("reminder.text")
    def text_reply(
        self,
        subject: Entity,
        when: list[Entity] | None = None,
        kept: str = "",
        tail: Entity | None = None,
        hint: str | None = None,
    ) -> tuple[Text, When, str]:
        """The text, the time that came with it, and that time's words."""
        text = _text(subject)
        said = self.read([*(when or ()), *(tail.children if tail else ())])
        if said.times:
            said.part = said.part or hint
        return replace(text, words=f"{text.words} {kept}".strip()), said, tail.text if tail else ""

    def _set(self, kind: str, text: Text, when: When, wakes: bool = False) -> Answer:
        if not (self.clock_is_set or when.delay or not when):
            return _CLOCK_NOT_SET
        if kind == "reminder" and not text.words:
            reply = self.ask_back(f"What should I remind you about{self._so_far(when)}?", self.text_reply)
            if reply is None:
                return LEFT_ALONE
            text, said, its_words = reply
            if when.clashes(said):
                text = replace(text, words=f"{text.words} {its_words}".strip())
            else:
                when = when.updated(said)
        if kind == "reminder" and not (when.times or when.delay):
            text, when = self._with_time_at_end(text, when)
        question = "should the alarm ring" if kind == "alarm" else f"should I remind you{text.linked}"
        planned = self._plan(kind, when, question, wakes)
        if not planned:
            return LEFT_ALONE
        return self._confirm([self._add(kind, text, plan) for plan in planned], "set")

    def _so_far(self, when: When) -> str:
        """The time that has been understood, to be said back with a question."""
        if when.delay and not when.repeat:
            return f" in {length_words(when.delay)}"
        try:
            first = plans(when, "reminder", self.local_now)[0]
        except (NoTime, NoDay, Passed):
            return ""
        return (
            f" at {clock_time(first.at)}"
            if first.repeat
            else f" {wording.on(wording.moment(first.at, self.today))}"
        )

    def _with_day_in(self, words: str, when: When) -> When:
        """The day of "tomorrow's meeting at ten" is in its text."""
        found = detect(
            words.replace("'s", ""), self.local_now, ["date"], country=self.config.location.country_code
        )
        if when.days or when.repeat or not when.times or len(found) != 1:
            return when
        day = found[0].value
        return replace(when, days=[day]) if isinstance(day, date) else when

    def _with_time_at_end(self, text: Text, when: When) -> tuple[Text, When]:
        """ "Call mom 5pm" ends in its time. "Read John 3:16", with no AM or PM, may not."""
        for found in detect(text.words, self.local_now, ["time"]):
            rest = text.words[: found.start].rstrip(" ,")
            is_plain = found.end == len(text.words) and not found.alternatives
            if is_plain and isinstance(found.value, time) and self.subject(rest):
                return replace(text, words=rest), replace(when, times=[(found.value,)])
        return text, when

    def _plan(self, kind: str, when: When, question: str, wakes: bool = False) -> list[Plan]:
        """Ask for whatever is missing. Empty if the user gives up."""
        for _ in range(_MOST_QUESTIONS):
            try:
                return self._this_morning(plans(when, kind, self.local_now, wakes), when, kind)
            except NoTime:
                prompt = f"{self._what_time(when)} {question}?"
                when = replace(when, early=None)
            except NoDay:
                prompt = f"On which day {question}?"
            except Passed as passed:
                gone = wording.moment(passed.at, self.today)
                prompt = f"{gone[0].upper()}{gone[1:]} has already passed. When {question}?"
                when = replace(when, days=[], part=None, stretch=None, clauses=[])
            reply = self.ask_back(prompt, self.when_reply)
            if reply is None:
                break
            when = when.updated(reply)
        return []

    def _what_time(self, when: When) -> str:
        """The opening of a question that asks only for what is missing."""
        if len(when.days) == 1:
            return f"At what time {wording.on(wording.day_name(when.days[0], self.today))}"
        return "At what time" if when.days or when.repeat else "When"

    def _this_morning(self, planned: list[Plan], when: When, kind: str) -> list[Plan]:
        """Someone who goes to bed after midnight says "tomorrow" for today."""
        now, first = self.local_now, planned[0]
        if kind != "alarm" or when.repeat or when.days != [self.today + timedelta(1)] or len(planned) > 1:
            return planned
        sooner = first.at - timedelta(1)
        if now.hour >= END_OF_NIGHT or first.at.hour >= 12 or sooner <= now:
            return planned
        reply = self.ask_yesno(f"It's past midnight. Do you mean this morning at {clock_time(sooner)}?")
        return {"yes": [Plan(sooner)], "no": planned}.get(reply or "", [])

    def _add(self, kind: str, text: Text, plan: Plan) -> Alert:
        """Asking twice sets one, or cancelling it would leave the other to ring."""
        rule = plan.repeat.rule if plan.repeat else None
        for alert in self.of_kind(kind):
            if (wording.local(alert.due), alert.repeat, Text.of(alert)) == (plan.at, rule, text):
                return alert
        return self.alerts.add(
            text.announcement(kind),
            after=plan.delay,
            at=None if plan.delay else plan.at,
            repeat=rule,
            kind=kind,
            name=text.words,
            data={"link": text.link},
        )

    def _move(self, kind: str, found: list[Alert], new: Entity | None, shift: timedelta | None) -> Answer:
        if not found:
            return self.none_such(kind)
        if len(found) > 1 and not (found := self.ask_which(found, offer_all=False)):
            return LEFT_ALONE
        alert, question = found[0], "should it ring instead"
        if shift:
            at = wording.local(alert.due) + shift
            wanted: When | None = When(times=[(at.time(),)], days=[] if alert.repeat else [at.date()])
        else:
            wanted = self.read(new.children) if new else self.ask_back(f"When {question}?", self.when_reply)
        planned = self._plan(kind, self._moved(alert, wanted), question) if wanted is not None else []
        if not planned:
            return LEFT_ALONE
        self.alerts.cancel(alert)
        return self._confirm([self._add(kind, Text.of(alert), plan) for plan in planned], "moved")

    def _moved(self, alert: Alert, wanted: When) -> When:
        """What is not said stays: its day, its repeat, and the half of the day that is nearer."""
        due = wording.due(alert)
        if wanted.delay:
            return wanted
        repeat = Repeat.from_rule(alert.repeat) if alert.repeat else None
        times: list[tuple[time, ...]] = [] if wanted.part else [(due.time(),)]
        keeps_day = not (wanted.repeat or wanted.stretch) and (repeat is None or repeat.frequency == "YEARLY")
        moved = When(times, [due.date()] if keeps_day else [], repeat=repeat).updated(wanted)
        if repeat and repeat.frequency in ("WEEKLY", "MONTHLY") and wanted.days and not wanted.repeat:
            moved.repeat = replace(repeat, weekdays=frozenset(), nth=None)
        if not wanted.part:
            moved.times = [
                (min(readings, key=lambda each: abs(each.hour - due.hour)),) for readings in moved.times
            ]
        return moved

    def _confirm(self, alerts: list[Alert], done: str) -> Answer:
        first = alerts[0]
        text, said = Text.of(first), [self._timing(alert) for alert in alerts]
        if first.kind == "reminder":
            sentence = f"I'll remind you {listed([wording.on(each) for each in said])}{text.after_a_time}."
        else:
            label = f", labelled {text.read_back}" if text.words else ""
            verb = "set for" if done == "set" else "moved to"
            whens = listed(said)
            sentence = f"{'Alarm' if len(alerts) == 1 else 'Alarms'} {verb} {whens}{label}."
        return Answer(
            sentence,
            mouth=short_time(wording.due(first)) if self.clock_is_set else None,
            value=wording.local(first.due),
            data=first.id,
        )

    def _timing(self, alert: Alert) -> str:
        if alert.length is None:
            return wording.schedule(alert, self.today)
        delay = f"{length_words(alert.length)} from now"
        if not self.clock_is_set:
            return delay
        due = wording.due(alert)
        at = f"at {clock_time(due)}" if due.date() == self.today else wording.moment(due, self.today)
        return f"{delay} ({at})"


def _text(slot: Entity | None) -> Text:
    return Text(slot.text.strip(), _LINKS.get(slot.role, "")) if slot else Text()
