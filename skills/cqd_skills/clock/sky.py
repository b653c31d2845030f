"""Sunrise, sunset and the moon."""

import math
from datetime import date, datetime, time, timedelta, tzinfo

from cqd_skills._shared.gazetteer import GAZETTEER
from cqd_skills._shared.time_wording import clock_time, counted, short_date, short_time, span

from .almanac import SYNODIC_DAYS, lit_share, moon_phase, next_phase
from .asking import Asking, Reply
from .dates import day_of

_EVENTS = {
    "sunrise": r"sunrise|sunup|sun (?:\w+ ){0,2}(?:rises?|rising|rose|up)",
    "sunset": r"sunset|sundown|sun (?:\w+ ){0,2}(?:sets?|setting|down)",
    "dawn": r"dawn|(?:gets?|be) light|first light",
    "dusk": r"dusk|twilight|(?:gets?|be|until|it) dark",
}
_QUARTERS = {"new moon": 0.0, "first quarter": 0.25, "full moon": 0.5, "last quarter": 0.75}
_BETWEEN = ("waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent")
_RING = 12


def sun(ask: Asking) -> Reply | None:
    sketch, where = ask.sketch, ask.where.nearer or ask.where
    events = [event for event, pattern in _EVENTS.items() if sketch.has(pattern)]
    length = sketch.has("(?:hours|much) (?:of )?daylight|daylight hours|day length|how long is the day")
    timed = sketch.has("when|times?|until|DATE|WHERE|^(?:is|has)") or len(sketch.items) == 1
    if not (length or (events and timed)) or not sketch.only(WHERE=1, DATE=1, HOLIDAY=1, YEAR=1):
        return None
    if where.name and not where.place:
        return None
    spot = ask.home()
    if place := where.place:
        city = (
            place if place.kind == "city" else next(iter(GAZETTEER.cities(place, zone=place.zones[0])), place)
        )
        spot = where.name if city is place else city.name, city.latitude, city.longitude
    if spot is None:
        return Reply(ask.say("sun.nowhere"), "", needs_clock=False, sure=False)
    now, given = ask.now.astimezone(where.zone), sketch.all("DATE", "HOLIDAY")
    day = day_of(ask, given[0]) if given and given[0].value != ask.today else now.date()
    if day is None:
        return None
    name = f" in {spot[0]}" if spot[0] else ""
    events = ["sunrise", "sunset"] if length else events
    times = [_sun_time(event, day, spot, where.zone) for event in events]
    onward = not given and len(events) == 1 and not sketch.has("was|did|rose|went|came|^is|^has")
    if onward and times[0] and times[0] < now:
        day += timedelta(1)
        times = [_sun_time(events[0], day, spot, where.zone)]
    moments = [moment for moment in times if moment]
    when = ask.on(day) if now.date() == ask.today else f"on {ask.dated(day)}"
    if len(moments) < len(times):
        return Reply(
            ask.say("sun.none", event=events[times.index(None)], where=name, when=when), "None", "sky"
        )
    first = moments[0]
    if length and sketch.has("left"):
        text = ask.say(
            "sun.left",
            span=span(max(moments[1] - max(now, first), timedelta())),
            time=clock_time(moments[1]),
            where=name,
        )
    elif length:
        text = ask.say(
            "sun.length",
            span=span((moments[1] - first) % timedelta(1)),
            where=name,
            when=when,
            rise=clock_time(first),
            set=clock_time(moments[1]),
        )
    else:
        text = " ".join(
            ask.say(
                "sun",
                event=event,
                where=name,
                verb="was" if at < now else "is",
                time=clock_time(at),
                when=when,
            )
            for event, at in zip(events[:2], moments, strict=False)
        )
        if sketch.has("until") and first > now:
            text += " " + ask.say("from.now", span=span(first - now))
    return Reply(text, short_time(first), "sky", where.name or None, day)


def _sun_time(event: str, day: date, spot: tuple[str, float, float], zone: tzinfo) -> datetime | None:
    from astral import Observer, sun

    try:
        moment: datetime = getattr(sun, event)(Observer(spot[1], spot[2]), day, tzinfo=zone)
    except ValueError:  # polar day or night
        return None
    return (moment + timedelta(seconds=30)).replace(second=0, microsecond=0)


def moon(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if not sketch.has("moon|lunar") or not sketch.only(DATE=1, HOLIDAY=1, MONTH=1, YEAR=1, WHERE=1):
        return None
    now = ask.now.astimezone(ask.where.zone)
    named = {
        "full moon": "full",
        "new moon": "new",
        "first quarter": "first quarter",
        "last quarter": "(?:last|third) quarter",
    }
    wanted = next((name for name, pattern in named.items() if sketch.has(pattern)), None)
    given = sketch.all("DATE", "HOLIDAY")
    if wanted and not given and sketch.has("when|next|last|date|day|until|MONTH"):
        return _next_moon(ask, now, wanted)
    if not (
        sketch.has("phase|stage|kind|waxing|waning|looks? like|DATE")
        or (wanted and sketch.has("^(?:is|will)"))
    ):
        return None
    if sketch.has("when|how (?:many|long)|^what is a|next|first|MONTH") or (sketch.all("YEAR") and not given):
        return None
    day = day_of(ask, given[0]) if given else now.date()
    if day is None:
        return None
    midnight = datetime.combine(day, time(), now.tzinfo)
    phase = moon_phase(now if day == now.date() else midnight + timedelta(hours=21))
    exact = (name for name, at in _QUARTERS.items() if next_phase(midnight, at).date() == day)
    name = next(exact, _BETWEEN[int(phase * 4)])
    text = ask.say(
        "moon", when=ask.on(day), verb=ask.tense(day), phase=name, percent=round(100 * lit_share(phase))
    )
    if wanted and wanted != name:
        then = next_phase(midnight, _QUARTERS[wanted]).date()
        text = f"{ask.say('no')} {text} {ask.say('moon.next', phase=wanted, when=ask.on(then))}"
    elif wanted:
        text = f"{ask.say('yes')} {text}"
    return Reply(text, f"{round(100 * lit_share(phase))}%", "sky", "the Moon", day, phase)


def _next_moon(ask: Asking, now: datetime, wanted: str) -> Reply | None:
    sketch, month = ask.sketch, ask.sketch.value("MONTH")
    start = datetime.combine(now, time(), now.tzinfo)
    past = sketch.has("last(?! quarter)|was") and not month
    if month:
        start = start.replace(year=sketch.value("YEAR") or month.year, month=month.month, day=1)
    elif sketch.all("YEAR"):
        return None
    moment = next_phase(start, _QUARTERS[wanted])
    if past:
        moment = next_phase(moment - timedelta(SYNODIC_DAYS + 2), _QUARTERS[wanted])
    day = moment.date()
    dialog = "moon.month" if month else "moon.last" if past else "moon.next"
    text = ask.say(dialog, phase=wanted, when=ask.on(day), verb=ask.tense(day))
    if sketch.has("until"):
        text += " " + ask.say("from.now", span=counted((day - now.date()).days, "day"))
    return Reply(text, short_date(day), "sky", "the Moon", day, _QUARTERS[wanted])


def lit_pixels(phase: float, south: bool) -> list[bool]:
    """Return which of an eye's pixels, clockwise from the top, lie on the moon's bright side."""
    side = 1 if (phase < 0.5) != south else -1
    across = [side * math.sin(2 * math.pi * (pixel + 0.5) / _RING) for pixel in range(_RING)]
    return [x > 1 - 2 * lit_share(phase) for x in across]
