"""What is on the user's calendars. The .ics files are only read, and read again when they change."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from functools import wraps
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, Entity, GrammarSkill, answers, slot
from cqd.values import evaluate
from cqd_skills._shared.gazetteer import GAZETTEER
from cqd_skills._shared.regions import home_place, region_of

from . import by_title, listing
from .agenda import Agenda, OutOfReach
from .calendars import Calendars, StillReading
from .events import Occurrence
from .periods import NoPeriod, period_of
from .replies import Asked, Detail, Diary, Reply, describe
from .titles import GENERIC, terms
from .wording import spoken

_CLOSE = timedelta(hours=1)
_IMMINENT = timedelta(minutes=15)
_AMBER, _RED, _DARK = (255, 140, 0), (255, 0, 0), (0, 0, 0)
_RING = 12
_PATIENCE = 0.6  # the share of the deadline for which a question waits for the files
_LONGEST_TITLE = 12  # words

# A period's slots come as `date`, `time` and `period`. The grammar explains `hint` and `detail`.
Slots = list[Entity] | tuple[()]
Hints = list[str] | tuple[()]

Handler = Callable[..., Answer | None]


def _with_diary(handler: Handler) -> Handler:
    """Bring `_diary` up to date with the files before the handler runs."""

    @wraps(handler)
    def consult(self: "Calendar", **slots: object) -> Answer | None:
        try:
            agenda = self._agenda()
            if agenda is None:
                return None
            self._diary = Diary(agenda, self.now(), self.dialog_renderer.render)
            return handler(self, **slots)
        except StillReading:
            # The lowest level, as "when is Easter" is better answered by another skill.
            return Answer(self.render("reading"), mouth="Wait", level=CQSMatchLevel.GENERAL)
        except (OutOfReach, OverflowError):
            return None

    return consult


class Calendar(GrammarSkill):
    _diary: Diary  # as it stands for the question in hand

    def initialize(self) -> None:
        self._calendars = Calendars(self.config.knowledge.calendars, self.config.location.zone, self.log)
        if self.config.knowledge.calendars:
            self._calendars.watch(self.now)

    def shutdown(self) -> None:
        self._calendars.close()

    @slot("event", pronouns=False)
    def event(self, words: str) -> str | None:
        """Any few words may be a title: "is fencing on my calendar" has an answer if none is."""
        said = terms(words)
        return words.lower() if 0 < len(said) <= _LONGEST_TITLE and said != ["it"] else None

    @slot("holiday", pronouns=False)
    def holiday(self, words: str) -> date | None:
        """A holiday that has a date only in the home's own region. The others are dates."""
        country = self.config.location.country_code
        region = region_of(None, home_place(GAZETTEER.near(self.config.location)), country)
        found = evaluate("date", words, self.now(), country=country, region=region)
        if found is None or found.end - found.start < len(words) or not isinstance(found.value, date):
            return None
        return None if evaluate("date", words, self.now(), country=country) else found.value

    @answers("calendar.agenda")
    @_with_diary
    def agenda(
        self, hint: Hints = (), date: Slots = (), time: Slots = (), period: Slots = ()
    ) -> Answer | None:
        asked = self._asked(hint, [*date, *time, *period])
        if asked is None:
            return None
        # "What's happening today" may be better answered by a skill that knows the news.
        return self._answer(listing.list_events(self._diary, asked), "mine" in hint, surveys=True)

    @answers("calendar.next")
    @_with_diary
    def next(
        self,
        which: Literal["first", "next", "last"] = "next",
        detail: str = "when",
        hint: Hints = (),
        date: Slots = (),
        time: Slots = (),
        period: Slots = (),
    ) -> Answer | None:
        # "What's next week" does not ask what is next in the week.
        if any(each.text.lower() in ("week", "weekend", "month") for each in period):
            return None
        asked = self._asked(hint, [*date, *time, *period], detail)
        return self._answer(listing.in_turn(self._diary, which, asked), surveys=True) if asked else None

    @answers("calendar.next")
    @_with_diary
    def after(
        self, event: list[str], hint: Hints = (), date: Slots = (), time: Slots = (), period: Slots = ()
    ) -> Answer | None:
        asked = self._asked(hint, [*date, *time, *period], event=event)
        title = asked and by_title.meant(self._diary, asked)
        return self._answer(by_title.what_follows(self._diary, title, asked)) if asked and title else None

    @answers("calendar.when")
    @_with_diary
    def when(
        self,
        event: list[str],
        detail: str,  # a paraphrase has none, and "what's for lunch" does not ask when it is
        hint: Hints = (),
        date: Slots = (),
        time: Slots = (),
        period: Slots = (),
    ) -> Answer | None:
        asked = self._asked(hint, [*date, *time, *period], detail, event)
        title = asked and by_title.meant(self._diary, asked)
        if not (asked and title):
            return None
        sure = asked.personal or (title.whole and detail in ("when", "until", "end"))
        return self._answer(by_title.tell_of(self._diary, title, asked), sure)

    @answers("calendar.whether")
    @_with_diary
    def whether(
        self, event: list[str], hint: Hints = (), date: Slots = (), time: Slots = (), period: Slots = ()
    ) -> Answer | None:
        asked = self._asked(hint, [*date, *time, *period], "whether", event)
        if asked is None:
            return None
        title = by_title.meant(self._diary, asked)
        if title and (reply := by_title.whether(self._diary, title, asked.period)):
            return self._answer(reply, sure=asked.personal)
        return self._answer(by_title.not_found(self._diary, asked), sure=False, surveys=True)

    @answers("calendar.when", "calendar.whether")
    @_with_diary
    def about_the_last(self, earlier: str, detail: str = "when", hint: Hints = ()) -> Answer | None:
        event = self._last_event()
        # After "when does it end", "how long until then" is about the end.
        if event is None or (earlier == "then" and self.previous and self.previous.value != event.moment):
            return None
        return self._answer(describe(self._diary, event, Detail(detail)))

    @answers("calendar.next")
    @_with_diary
    def after_the_last(self, earlier: str, hint: Hints = ()) -> Answer | None:
        event = self._last_event()
        return self._answer(listing.event_after(self._diary, event), surveys=True) if event else None

    @answers("calendar.next", "calendar.when")
    @_with_diary
    def another_day(
        self, earlier: str, date: Slots, detail: str = "when", hint: Hints = (), period: Slots = ()
    ) -> Answer | None:
        """After "where is it", "what about Friday" goes back to the calendar as a whole."""
        return self.agenda(hint=["mine"], date=date, period=period) if self._last_event() else None

    def CQS_action(self, phrase: str, answer: Answer, /) -> None:
        """Within the last hour before an event, each eye counts down: a pixel for five minutes."""
        super().CQS_action(phrase, answer)
        event = answer.data
        if event is None or event.all_day:
            return
        left = event.start - self.now()
        if timedelta() <= left <= _CLOSE:
            colour = _RED if left <= _IMMINENT else _AMBER
            for pixel in range(2 * _RING):
                lit = pixel % _RING < max(1, left / _CLOSE * _RING)
                self.enclosure.eyes_setpixel(pixel, *(colour if lit else _DARK))

    def cqd_has_data(self) -> bool:
        return bool(self.config.knowledge.calendars)

    def cqd_await_data(self) -> None:
        if self.config.knowledge.calendars:
            self._calendars.agenda(self.now())

    def cqd_topic(self) -> str:
        return "your calendar" if self.config.knowledge.calendars else ""

    def cqd_phrases(self) -> Iterable[str]:
        try:
            agenda, now = self._agenda(), self.now()
        except StillReading:
            return []
        events = agenda.between(now, now + timedelta(90)) if agenda else []
        titles = dict.fromkeys(spoken(title).lower() for title in dict.fromkeys(e.title for e in events))
        return [f"when is {title}" for title in titles if title][:300]

    def _agenda(self) -> Agenda | None:
        if not self.config.knowledge.calendars:
            return None
        return self._calendars.agenda(self.now(), self.config.query.deadline * _PATIENCE)

    def _asked(
        self, hints: Hints, slots: list[Entity], detail: str = "when", event: Sequence[str] = ()
    ) -> Asked | None:
        """None if the slots make no period, or are part of the title, as in "Friday drinks"."""
        title = " with ".join(event)
        days = [term for each in slots if each.type == "date" for term in terms(each.text)]
        if title and days and self._diary.agenda.titles.named(terms(title) + days):
            return None
        try:
            period = period_of(slots, self.now(), past="past" in hints)
        except NoPeriod:
            return None
        personal = "mine" in hints or "anyones" in hints or not GENERIC.isdisjoint(terms(title))
        return Asked(Detail(detail), period, frozenset(hints), personal, title)

    def _last_event(self) -> Occurrence | None:
        previous = self.previous
        event = previous.data.data if previous and previous.skill == self.skill_id else None
        return event if isinstance(event, Occurrence) else None

    def _answer(self, reply: Reply | None, sure: bool = True, surveys: bool = False) -> Answer | None:
        """An answer that `surveys` the calendar says if some is missing. An event found by title stands."""
        if reply is None:
            return None
        text, event = reply.text, reply.event
        if surveys and not self._diary.agenda.whole:
            text += " " + self.render("incomplete")
        if not self.clock_is_set:
            text += " " + self.render("unset")
        return Answer(
            text,
            mouth=reply.mouth,
            subject=self._diary.title(event) if event else None,
            value=reply.value or (event.moment if event else None),
            source=self.render("source"),
            level=CQSMatchLevel.EXACT if sure else CQSMatchLevel.CATEGORY,
            data=event,
        )


def create_skill() -> Calendar:
    return Calendar()
