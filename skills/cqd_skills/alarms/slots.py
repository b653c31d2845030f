"""What every part of the skill needs: the resolvers, and finding the alerts that a request means."""

from collections.abc import Sequence
from datetime import date, datetime

from cqd.skill import Alert, Answer, Entity, GrammarSkill, replies, slot
from cqd.values import detect, fold

from . import wording
from .choosing import Choice
from .when import When, read

_LONGEST_NAME = 3  # words
_LONGEST_PURPOSE = 10
_TIMES = ("date", "time", "datetime")
LEFT_ALONE = Answer("Okay, I've changed nothing.")


class Slots(GrammarSkill):
    @slot("subject", pronouns=False)
    def subject(self, words: str) -> str | None:
        """A reminder's text."""
        last = fold(words).rpartition(" ")[2]
        return None if not last or self.voc_match(last, "unfinished", exact=True) else words

    @slot("statement", pronouns=False)
    def statement(self, words: str) -> str | None:
        """A text with no "to" or "about" before it."""
        first = fold(words).partition(" ")[0]
        return None if self.voc_match(first, "not_a_statement", exact=True) else self.subject(words)

    @slot("rest", pronouns=False)
    def rest(self, words: str) -> str | None:
        """What follows a time in the middle of a text."""
        goes_on = self.voc_match(fold(words).partition(" ")[0], "going_on", exact=True)
        return self.subject(words) if goes_on and not detect(words, self.now(), _TIMES) else None

    @slot("event", pronouns=False)
    def event(self, words: str) -> str | None:
        is_event = self.voc_match(fold(words).rpartition(" ")[2], "event", exact=True)
        return words if is_event else None

    @slot("name", pronouns=False)
    def label(self, words: str) -> str | None:
        """The "gym" of "my gym alarm"."""
        if len(words.split()) > _LONGEST_NAME or self.voc_match(words, "not_a_name"):
            return None
        return None if self.voc_match(words, "security") else self.purpose(words)

    @slot("purpose", pronouns=False)
    def purpose(self, words: str) -> str | None:
        """The "the gym" of "an alarm for the gym". A time that was not understood must not pass for one."""
        if len(words.split()) > _LONGEST_PURPOSE or any(letter.isdigit() for letter in words):
            return None
        return None if detect(words, self.now(), ["time", "datetime", "duration"]) else self.subject(words)

    @slot("ringing", pronouns=False)
    def ringing(self, words: str) -> list[Alert] | None:
        """So that "five more minutes" is ours only while something of ours rings."""
        return self.alerts.just_rang() or None

    @slot("alarm", pronouns=False)
    def last_alarm(self, words: str) -> Alert | None:
        return self._spoken_of("alarm")

    @slot("reminder", pronouns=False)
    def last_reminder(self, words: str) -> Alert | None:
        return self._spoken_of("reminder")

    @replies("alarm.which")
    def which_reply(
        self,
        when: list[Entity] | None = None,
        pick: list[str] | None = None,
        name: str = "",
        subject: str = "",
    ) -> Choice:
        return self.choice(when, pick, name, subject)

    @property
    def local_now(self) -> datetime:
        return wording.local(self.now())

    @property
    def today(self) -> date:
        return self.now().date()

    def read(self, slots: Sequence[Entity] | None) -> When:
        return read(slots or (), self.local_now)

    def of_kind(self, kind: str) -> list[Alert]:
        return [alert for alert in self.alerts.all() if alert.kind == kind]

    def choice(self, when: list[Entity] | None, picks: list[str] | None, *texts: str) -> Choice:
        words = fold(" ".join(texts)).split()
        telling = tuple(word for word in words if not self.voc_match(word, "filler", exact=True))
        return Choice(self.read(when), telling, tuple(picks or ()))

    def none_such(self, kind: str) -> Answer:
        """Say what there is instead, in case the day or the name was misheard."""
        others = self.of_kind(kind)
        if not others:
            return Answer(f"You have no {kind}s.")
        own = f"Your {'only' if len(others) == 1 else 'next'} {kind} is"
        return Answer(f"You have no such {kind}. {own} {wording.described(others[0], self.today)}.")

    def ask_which(self, alerts: list[Alert], offer_all: bool) -> list[Alert]:
        """Those that the reply picks; none if the user gives up, or it picks several without "all"."""
        choices = wording.several(alerts, self.today)
        question = "Which one, or all of them?" if offer_all else "Which one?"
        prompt = f"You have {len(alerts)} {alerts[0].kind}s: {choices}. {question}"
        choice = self.ask_back(prompt, self.which_reply)
        if choice is None:
            return []
        found = choice.among(alerts)
        if len(found) == 1 or (offer_all and "all" in choice.picks):
            return found
        return self.ask_which(found, offer_all) if 1 < len(found) < len(alerts) else []

    def _spoken_of(self, kind: str) -> Alert | None:
        """The one that the last answer was about: what "it" means."""
        if self.previous is None or self.previous.skill != self.skill_id:
            return None
        number = getattr(self.previous.data, "data", None)
        return next((alert for alert in self.of_kind(kind) if alert.id == number), None)
