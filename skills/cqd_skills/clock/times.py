"""The time here and elsewhere, zones, and the changing of the clocks."""

from datetime import UTC, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from cqd.skill import Answer, Entity, answers
from cqd.values import detect
from cqd.values.words import WEEKDAYS
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import clock_time, long_date, short_date, short_time, span

from .slots import Slots
from .zones import Where, next_change, offset_name, spoken_name

_MINUTE = timedelta(minutes=1)


class Times(Slots):
    @answers("clock.time")
    def time_now(self, place: list[Where] | None = None, zone_only: str = "") -> Answer | None:
        now = self.now()
        if not place:
            return self.answer(self.render("time", time=clock_time(now)), short_time(now), now)
        if zone_only and place[0].place:
            return None
        parts = place[0].parts() if len(place) == 1 else place
        times = listed([self._time_in(now, where) for where in parts])
        text = self.render(
            "time.wide" if len(parts) > len(place) else "time.there", times=times, place=place[0].name
        )
        there = now.astimezone(parts[0].zone)
        return self.answer(text, short_time(there), there, place[0].name, "zones")

    @answers("clock.time")
    def time_in_form(self, form: Literal["24 hours", "with date"], place: Where | None = None) -> Answer:
        where = place or self.here
        now = self.now().astimezone(where.zone)
        if form == "24 hours":
            text = self.render("time.there", times=f"{now:%H:%M} {where.phrase}")
            return self.answer(text, f"{now:%H:%M}", now, where.name)
        dialog = "time.and.date.there" if place else "time.and.date"
        text = self.render(dialog, time=clock_time(now), date=long_date(now), where=where.phrase)
        return self.answer(text, short_time(now), now, where.name)

    @answers("clock.time")
    def time_then(self, duration: Entity, shift: str = "in", place: Where | None = None) -> Answer | None:
        where, length = place or self.here, duration.value
        if not isinstance(length, timedelta) or length > timedelta(365):
            return None
        # Hours pass evenly, even on the night that the clocks change.
        then = (self.now().astimezone(UTC) + (-length if shift == "ago" else length)).astimezone(where.zone)
        text = self.render(
            f"time.{shift.replace(' ', '.')}", duration=duration.text, time=self._time_in(then, where)
        )
        return self.answer(text, short_time(then), then, where.name)

    @answers("clock.check")
    def is_it_time(self, time: Entity, place: Where | None = None) -> Answer | None:
        """Answer "is it noon yet" with the time. "Is it 365" is about something else."""
        if not detect(f"at {time.text}", self.now(), ["time"]):
            return None
        return self.time_now([place] if place else None)

    @answers("clock.convert")
    def convert(
        self, time: Entity, place: list[Where], given: str = "first", date: Entity | None = None
    ) -> Answer | None:
        places = [self.here, *place] if given == "here" else [*place, self.here]
        source, target = (places[1], places[0]) if given == "last" and len(place) > 1 else places[:2]
        day = self.day_of(date) if date else self.today
        if source == target or day is None or not self.has_a_time(time):
            return None
        moment = _wall(time, datetime.combine(day, self.now().time())).replace(tzinfo=source.zone)
        last = self.previous.value if self.previous and time.detail is None else None
        if isinstance(last, datetime) and last.tzinfo:  # "what is that in Paris", of a time in another zone
            moment = last.astimezone(source.zone)
        there = moment.astimezone(target.zone)
        shift = {1: " the next day", -1: " the day before"}.get((there.date() - moment.date()).days, "")
        source, target = source.parts()[0], target.parts()[0]
        result = clock_time(there) + shift
        text = self.render(
            "convert", time=clock_time(moment), source=source.phrase, result=result, target=target.phrase
        )
        return self.answer(text, short_time(there), there, target.name or source.name, "zones")

    @answers("clock.difference")
    def difference(self, place: list[Where], order: str = "", date: Entity | None = None) -> Answer | None:
        day = self.day_of(date) if date else self.today
        if day is None or len(place) > 2:
            return None
        places = [*(reversed(place) if order == "swapped" else place), self.here]
        first, second = (where.parts()[0] for where in places[:2])
        moment = datetime.combine(day, self.now().timetz())
        gap = _offset(moment, first) - _offset(moment, second)
        dialog = "same" if not gap else "ahead" if gap > timedelta() else "behind"
        names = [where.phrase.removeprefix("in ") if where.name else "us" for where in (first, second)]
        text = self.render(f"difference.{dialog}", first=names[0], second=names[1], span=span(gap))
        if day == self.today:
            text += " " + self.render("time.there", times=self._time_in(moment, first))
        return self.answer(text, f"{gap.total_seconds() / 3600:+g} h", abs(gap), first.name, "zones")

    @answers("clock.zone")
    def zone(self, place: Where | None = None, claim: Where | None = None) -> Answer | None:
        """`claim` is the zone of "is Denver in Mountain Time"; the answer names the true one."""
        where = place or self.here
        if claim and claim.place:
            return None
        zones = [ZoneInfo(key) for key in where.place.zones] if where.place else [where.zone]
        moments = [self.now().astimezone(zone) for zone in zones]
        offsets = [moment.utcoffset() or timedelta() for moment in moments]
        pairs = [(spoken_name(each), offset_name(each.utcoffset() or timedelta())) for each in moments]
        names = [f"{name}, {offset}" if name else offset for name, offset in pairs]
        if len(where.parts()) > 1:
            main = listed(list(dict.fromkeys(name or offset for name, offset in pairs[:4])))
            low, high = offset_name(min(offsets)), offset_name(max(offsets))
            text = self.render("zone.wide", place=where.name, low=low, high=high, main=main)
        elif len(zones) > 1:
            text = self.render("zone.most", place=where.name, zone=names[0], other=names[1])
        else:
            text = self.render("zone" if place else "zone.here", place=where.name, zone=names[0])
        return self.answer(text, offset_name(offsets[0]), None, where.name, "zones")

    @answers("clock.change")
    def change(
        self, place: Where | None = None, way: str = "", year: int | str = 0, past: str = "", check: str = ""
    ) -> Answer:
        where, number = (place or self.here).parts()[0], self.year_of(year)
        start, step = self.now().astimezone(where.zone), -1 if past else 1
        if number and (way or number != self.today.year):
            start, step = datetime(number, 1, 1, tzinfo=where.zone), 1
        change = next_change(start, step)
        if change and way not in ("", _way(change, where)):
            change = next_change((change + timedelta(days=step)).astimezone(where.zone), step)
        if change is None:
            return self.answer(
                self.render("change.none", where=where.phrase), "No DST", None, where.name, "zones"
            )
        before, way = _offset(change - _MINUTE, where), _way(change, where)
        wall = change + before
        dialog, jump = (
            "change.past" if change < self.now() else "change",
            span(_offset(change, where) - before),
        )
        text = self.render(
            dialog, where=where.phrase, way=way, span=jump, time=clock_time(wall), date=self.dated(wall)
        )
        if check:
            text = f"{self.render('yes' if way == 'back' else 'no')} {text}"
        return self.answer(text, short_date(wall), wall.date(), where.name, "zones")

    def _time_in(self, moment: datetime, where: Where) -> str:
        there = moment.astimezone(where.zone)
        day = f" on {WEEKDAYS[there.weekday()]}" if there.date() != self.today else ""
        return f"{clock_time(there)}{day} {where.phrase}"


def _wall(said: Entity, day: datetime) -> datetime:
    """Return the moment of a slot that may hold only a time of day."""
    assert isinstance(said.value, time | datetime)
    return datetime.combine(day, said.value) if isinstance(said.value, time) else said.value


def _offset(moment: datetime, where: Where) -> timedelta:
    return moment.astimezone(where.zone).utcoffset() or timedelta()


def _way(change: datetime, where: Where) -> str:
    return "forward" if _offset(change, where) > _offset(change - _MINUTE, where) else "back"
