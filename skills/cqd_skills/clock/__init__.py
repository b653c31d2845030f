"""Times, dates, zones, holidays, the sun and the moon.

The parser ranks the intents and marks likely places. A handler then answers only if every other
word of the question is one that its intent may use.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel
from cqd.values import Dictionary
from cqd.values.holiday_lists import Region
from cqd.values.holidays import COMMON_NAMES, local_names
from cqd_skills._shared.gazetteer import GAZETTEER, Place
from cqd_skills._shared.regions import home_place, region_of

from . import counting, dates, festivals, sky, times
from .asking import Asking, Reply
from .seasons import TURNS
from .sketch import Sketch, Sketcher
from .tidying import has_cue, tidy
from .words import FILLER, KNOWN, WORDS

HANDLERS: dict[str, Callable[[Asking], Reply | None]] = {
    "clock.sun": sky.sun,
    "clock.moon": sky.moon,
    "clock.change": times.clock_change,
    "clock.difference": times.difference,
    "clock.zone": times.name_zone,
    "clock.convert": times.convert,
    "clock.until": counting.until,
    "clock.holidays": festivals.upcoming,
    "clock.holiday": festivals.when_is,
    "clock.check": dates.check,
    "clock.time": times.tell_time,
    "clock.date": dates.tell_date,
}
_LONGEST_FOLLOW_UP = 8
_MAX_QUESTION = 200
_MOST_STRANGE_WORDS = 10
_FOLLOW_UP = re.compile(r"(?:(?:and )?(?:what|how) about |and |(?=in ))(.+)")
_THERE = re.compile(
    r"(?<!\bis )(?<!\bare )(?<!\bwill )\b(?:over )?there\b(?! is| are)|(?<=zone is )(?:it|that)(?= in$)"
)
_THEN = re.compile(
    r"(?<=until )then$|(?:(?<=day is )|(?<=date is )|(?<=week is )|(?<=away is ))that(?= on$|$)"
)
_ASKS_FOR_A_DAY = {"when", "date", "day", "days", "until", "since", "holiday"}
_SWAPS = ({"WHERE"}, {"DATE", "HOLIDAY"}, {"TIME", "MOMENT"}, {"YEAR"}, {"MONTH"})
_MOONLIGHT, _SHADOW = (255, 244, 214), (0, 0, 12)


class Clock(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        if len(phrase) > _MAX_QUESTION or (self.parse.validated and self.parse.intent not in HANDLERS):
            return None
        try:
            sketch = self._sketch(phrase)
            reply = sketch and self._reply(sketch)
            if sketch and not reply:
                sketch = self._with_local_holidays(sketch)
                reply = sketch and self._reply(sketch)
        except (OverflowError, ValueError):  # no such date: February 29 of a common year, or past 9999
            return None
        if not sketch or not reply:
            return None
        text = reply.text
        if reply.needs_clock and not self.clock_is_set:
            text += " " + self.dialog_renderer.render("unset")
        data = {
            "mouth": reply.mouth,
            "subject": reply.subject,
            "source": self.dialog_renderer.render(f"source.{reply.source}"),
            "asked": " ".join(item.text for item in sketch.items),
            "day": reply.day and reply.day.isoformat(),
            "moon": reply.moon,
        }
        return phrase, CQSMatchLevel.EXACT if reply.sure else CQSMatchLevel.CATEGORY, text, data

    def CQS_action(self, phrase: str, data: Any, /) -> None:
        if data["mouth"]:
            self.enclosure.mouth_text(data["mouth"])
        if data["moon"] is not None:
            ring = sky.lit_pixels(data["moon"], south=self._home is not None and self._home[1] < 0)
            for pixel, lit in enumerate(ring * 2):
                self.enclosure.eyes_setpixel(pixel, *(_MOONLIGHT if lit else _SHADOW))

    def cqd_topic(self) -> str:
        return "times, dates and holidays"

    def cqd_phrases(self) -> Iterable[str]:
        return GAZETTEER.names(600)

    def _sketch(self, phrase: str) -> Sketch | None:
        previous = self.previous
        mine = previous.data if previous and previous.skill == self.skill_id else None
        followed = mine and len(phrase.split()) <= _LONGEST_FOLLOW_UP
        if not (self.parse.intent in HANDLERS or followed or has_cue(phrase)):
            return None
        text = " ".join(tidy(phrase))
        follow_up = mine and _FOLLOW_UP.fullmatch(text)
        if previous and previous.subject and not follow_up:
            place = " ".join(tidy(previous.subject))
            text = _THERE.sub(lambda found: f"in {place}" if "there" in found[0] else place, text)
        if mine and mine["day"]:
            text = _THEN.sub(mine["day"], text)
        words = text.split()
        if sum(word not in KNOWN for word in words) > _MOST_STRANGE_WORDS:
            return None
        tagged = tuple(entity.text.lower() for entity in self.parse.all("place"))
        country = self.config.location.country_code
        region = region_of(None, self._city, country)
        near = GAZETTEER.near(self.config.location)
        sketcher = Sketcher(self.now(), country, _holiday_names(), tagged, region, near)
        if mine and follow_up:
            change = sketcher.sketch(follow_up[1].split())
            if len(change.slots) == 1 and change.words <= {"in", "the", "on", "for", "at", "time", "please"}:
                return sketcher.sketch(_swapped(sketcher.sketch(mine["asked"].split()), change))
        if words[:1] == ["and"]:
            words = words[1:]
        sketch = sketcher.sketch(words)
        if sketch.all("DATE") and (where := sketch.value("WHERE")) and where.place:
            # "The Friday before Mother's Day in Ireland" counts from Ireland's.
            return replace(sketcher, region=region_of(where.place, self._city, country)).sketch(words)
        return sketch

    def _with_local_holidays(self, sketch: Sketch) -> Sketch | None:
        """Read the question again with the names of its region's own holidays, if it may hold one."""
        # The lists are slow to load, and "my sports day" is in none.
        if not sketch.words & _ASKS_FOR_A_DAY or sketch.words & {"my", "our"}:
            return None
        if sketch.words <= KNOWN and not sketch.all("HOLIDAY", "WHERE") and "holiday" not in sketch.words:
            return None
        country, now = self.config.location.country_code, self.now()
        words = " ".join(item.text for item in sketch.items).split()
        # The place may be part of the name, as in "when is Corpus Christi".
        for place in dict.fromkeys([*(item.value.place for item in sketch.all("WHERE")[-1:]), None]):
            names = _holiday_names(region_of(place, self._city, country), now.year)
            again = Sketcher(now, country, names, near=GAZETTEER.near(self.config.location)).sketch(words)
            if again.all("HOLIDAY") != sketch.all("HOLIDAY"):
                return again
        return None

    def _reply(self, sketch: Sketch) -> Reply | None:
        reading, country = self.parse, self.config.location.country_code
        ask = Asking(self.now(), self.dialog_renderer.render, sketch, country, lambda: self._home, self._city)
        ranked = [intent for intent in (reading.intent, *reading.other_intents) if intent in HANDLERS]
        for intent in dict.fromkeys([*ranked, *HANDLERS]):
            vouched = reading.validated and intent == reading.intent
            if (vouched or sketch.words - FILLER <= WORDS[intent]) and (reply := HANDLERS[intent](ask)):
                return reply
        if reading.validated and reading.intent in ("clock.time", "clock.date"):
            # The user's own wording may have none of the words that the handlers look for.
            plain = Sketcher(ask.now, country, _holiday_names()).sketch(
                [reading.intent.partition(".")[2], "in"]
            )
            return HANDLERS[reading.intent](replace(ask, sketch=Sketch((*plain.items, *sketch.slots))))
        return None

    @cached_property
    def _city(self) -> Place | None:
        return home_place(GAZETTEER.near(self.config.location))

    @cached_property
    def _home(self) -> tuple[str, float, float] | None:
        """The device's place and position: as set, else those of its zone's largest city."""
        location = self.config.location
        if location.latitude is not None and location.longitude is not None:
            return location.city, location.latitude, location.longitude
        city = GAZETTEER.near(location).city
        if location.city and city is None:
            self.log.warning(
                "%r is not a known city: set latitude and longitude under [location]", location.city
            )
        city = city or next(iter(GAZETTEER.cities(zone=location.zone.key)), None)
        return (city.name, city.latitude, city.longitude) if city else None


@lru_cache(maxsize=8)
def _holiday_names(region: Region | None = None, year: int = 0) -> Dictionary:
    """Return the names that are known everywhere, and with a region those of its own holidays too."""
    turns = {name: [name, *ways.split("|")] for name, ways in TURNS.items()}
    local = local_names(region, year) if region else {}
    return Dictionary({**turns, **COMMON_NAMES, **local})


def _swapped(before: Sketch, change: Sketch) -> list[str]:
    """Return the words of the last question with one slot replaced, or added: "and in Paris"."""
    (new,) = change.slots
    kinds = next(kinds for kinds in _SWAPS if new.symbol in kinds)
    old = [item for item in before.all(*kinds) if item.text != "here"]
    texts = [new.text if old and item is old[-1] else item.text for item in before.items]
    return " ".join(texts if old else [*texts, "in" if new.symbol == "WHERE" else "", new.text]).split()


def create_skill() -> Clock:
    return Clock()
