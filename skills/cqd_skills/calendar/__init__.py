"""What is on the user's calendars. The .ics files are only read, and read again when they change."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel

from . import dispatch
from .agenda import Agenda, OutOfReach
from .calendars import Calendars, StillReading
from .events import Occurrence
from .periods import take_period
from .questions import Question, about_an_event, about_the_agenda, asks_if_listed, tidy
from .replies import Diary, Reply
from .titles import terms
from .wording import spoken

_MAX_QUESTION = 200
_CUES = re.compile(
    r"\b(?:wh(?:en|ere)|time|day|date|long|until|i|we|my|our|next|on|there|and|about|after|up|happening|calendar"
    r"|schedule\w*|agenda|planned|(?:appointment|meeting|event)s?|any|anything|whose|look\w*|left|details|plans?"
    r"|today|tomorrow|tonight|\w+day)\b"
)
_AFTER = re.compile(
    r"(?:and )?(?:what is |what comes |what do i have )?(?:after that|then what)|and then|what else"
)
_OTHER_DAY = re.compile(r"(?:(?:and )?(?:what|how) about|and) (?:on |for )?(?:the )?DAY")
_CLOSE = timedelta(hours=1)
_IMMINENT = timedelta(minutes=15)
_AMBER, _RED, _DARK = (255, 140, 0), (255, 0, 0), (0, 0, 0)
_RING = 12
_PATIENCE = 0.6  # the share of the deadline for which a question waits for the files


class Calendar(CommonQuerySkill):
    def initialize(self) -> None:
        self._calendars = Calendars(self.config.knowledge.calendars, self.config.location.zone, self.log)
        if self.config.knowledge.calendars:
            self._calendars.watch(self.now)

    def shutdown(self) -> None:
        self._calendars.close()

    def cqd_await_data(self) -> None:
        if self.config.knowledge.calendars:
            self._calendars.agenda(self.now())

    def _agenda(self) -> Agenda | None:
        return self._calendars.agenda(self.now(), self.config.query.deadline * _PATIENCE)

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        if not self.config.knowledge.calendars or len(phrase) > _MAX_QUESTION:
            return None
        if self.parse.validated and not self.parse.intent.startswith("calendar."):
            return None
        try:
            found = self._answer(tidy(phrase))
        except (OutOfReach, OverflowError):
            return None
        except StillReading:
            # The lowest level, as "when is Easter" is better answered by another skill.
            text = self.dialog_renderer.render("reading")
            return phrase, CQSMatchLevel.GENERAL, text, {"mouth": "Wait", "event": None}
        if found is None:
            return None
        question, reply, sure, whole = found
        # An event that was found by its title stands, whatever else is missing.
        partial = not (whole or question.event)
        notes = [key for key, due in (("incomplete", partial), ("unset", not self.clock_is_set)) if due]
        text = " ".join([reply.text, *(self.dialog_renderer.render(key) for key in notes)])
        data = {
            "mouth": reply.mouth,
            "source": self.dialog_renderer.render("source"),
            "question": question,
            "event": reply.event,
        }
        # "What's happening today" may be better answered by a skill that knows the news.
        sure = sure and (bool(question.event) or question.has("my|our|i|we|calendar|next|after|about|and"))
        return phrase, CQSMatchLevel.EXACT if sure else CQSMatchLevel.CATEGORY, text, data

    def CQS_action(self, phrase: str, data: Any, /) -> None:
        """Within the last hour before an event, each eye counts down: a pixel for five minutes."""
        self.enclosure.mouth_text(data["mouth"])
        event = data["event"]
        if event and not event.all_day and timedelta() <= (left := event.start - self.now()) <= _CLOSE:
            colour = _RED if left <= _IMMINENT else _AMBER
            for pixel in range(2 * _RING):
                lit = pixel % _RING < max(1, left / _CLOSE * _RING)
                self.enclosure.eyes_setpixel(pixel, *(colour if lit else _DARK))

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

    def _answer(self, text: str) -> tuple[Question, Reply, bool, bool] | None:
        """Return the reading that was answered, the reply, whether it is sure, and whether all was read."""
        if not (_CUES.search(text) or self.parse.intent.startswith("calendar.")):
            return None
        previous = self.previous
        before = previous.data if previous and previous.skill == self.skill_id else {}
        questions = self._questions(text, before.get("question"), before.get("event"))
        agenda = self._agenda() if questions else None
        if agenda is None:
            return None
        diary = Diary(agenda, self.now(), self.dialog_renderer.render)
        for question in questions:
            reply, sure = dispatch.answer(diary, question, before.get("event"))
            if reply:
                return question, reply, sure, agenda.whole
        # The last readings are those with the day taken out.
        missing = next(filter(asks_if_listed, reversed(questions)), None)
        if missing and (reply := dispatch.missing(diary, missing)):
            return replace(missing, event=()), reply, False, agenda.whole
        return None

    def _questions(self, text: str, asked: Question | None, event: Occurrence | None) -> list[Question]:
        """Return the readings to try, in order. A title may hold a day, as "Friday drinks" does."""
        if event and _AFTER.fullmatch(text):
            return [Question("after", text)]
        words, period = take_period(text, self.now(), self.config.location.country_code)
        if asked and _OTHER_DAY.fullmatch(words):
            return [replace(asked, period=period) if asked.event else Question("agenda", words, period)]
        named = (about_an_event(text, None) if period else []) + about_an_event(words, period)
        # "What time is it" never means the last event, and a bare "when is Friday" is the clock's.
        named = [q for q in named if q.event and not (q.event == ("it",) and (period or q.has("what|which")))]
        if general := about_the_agenda(words, period):
            return [general] if general.has("next|first|last|any|anything") else [*named, general]
        reading = self.parse
        if reading.validated and reading.intent in ("calendar.agenda", "calendar.next"):
            return [Question(reading.intent.partition(".")[2], words, period)]
        # The parser knows wordings that the frames lack.
        titles = reading.all("event") if reading.intent == "calendar.when" and not reading.unexplained else []
        if len(titles) == 1 and (reading.validated or (not named and re.search("when|time|day|date", text))):
            named.append(Question("when", words, period, tuple(terms(titles[0].text))))
        return named


def create_skill() -> Calendar:
    return Calendar()
