"""The time here and elsewhere, zones, and the changing of the clocks."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cqd.values.words import WEEKDAYS
from cqd_skills._shared.time_wording import clock_time, listed, long_date, short_date, short_time, span

from .asking import Asking, Reply
from .zones import Where, next_change, offset_name, spoken_name

# "What time is Hamilton" asks about a show: a place needs a word that makes it one.
_PLACED = r"(?:in|at|for|of|on|and|time) (?:the )?WHERE|WHERE (?:\w+ )?(?:time|timezone)|^WHERE"
_NOT_THE_TIME = (
    r"^(?:what (?:is|are) )?(?:hours|minutes?)$|^what is (?:time|hour|clock)$|^(?:is|was) it (?:about )?time"
    r"|time (?:is )?(?:up|out|over$|to|for(?! (?:the )?(?:WHERE|DATE)))"
    r"|(?:is|are|do|will|would) (?:we|they|i)(?! have)"
    r"|^(?:what )?time (?:is|was) this|^(?:up|down|over|in|on) time|have time|was it$|^(?:do|are|am) "
    r"|^(?:what )?set|your time"
)
_MINUTE = timedelta(minutes=1)


def tell_time(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    zoned = len(sketch.slots) == 1 and ask.where.name and not ask.where.place and sketch.has("what|now")
    if not (sketch.has("time|hour|clock|how late") or (zoned and not sketch.has("^what is WHERE$"))):
        return None
    if sketch.has(_NOT_THE_TIME) and not sketch.has("time (?:do|would) (?:we|they) have"):
        return None
    if not sketch.only(WHERE=3, DATE=1, MOMENT=1) or sketch.value("DATE") not in (None, ask.today):
        return None
    places = [where for where in ask.wheres if where.name]
    if any(where.place for where in places) and not sketch.has(_PLACED):
        return None
    if any(where.ordinary for where in places) and not sketch.has("(?:in|of) (?:the )?WHERE|WHERE time"):
        return None
    if sketch.has("how late") and not sketch.has("it"):
        return None
    if moments := sketch.all("MOMENT"):
        return _time_then(ask, moments[0].text, moments[0].value)
    if sketch.has("date|day and|and (?:the )?day"):
        there = ask.now.astimezone(ask.where.zone)
        dialog = "time.and.date.there" if places else "time.and.date"
        text = ask.say(dialog, time=clock_time(there), date=long_date(there), where=ask.where.phrase)
        return Reply(text, short_time(there), subject=subject_of(ask.where))
    if sketch.has("h24"):
        digits = f"{ask.now.astimezone(ask.where.zone):%H:%M}"
        text = ask.say("time.there", times=f"{digits} {ask.where.phrase}")
        return Reply(text, digits, subject=subject_of(ask.where)) if len(places) < 2 else None
    if not places:
        return Reply(ask.say("time", time=clock_time(ask.now)), short_time(ask.now))
    parts = places[0].parts() if len(places) == 1 else places
    times = listed([_time_in(ask.now, where, ask.now) for where in parts])
    dialog = "time.wide" if len(parts) > len(places) else "time.there"
    first = ask.now.astimezone(parts[0].zone)
    text = ask.say(dialog, times=times, place=places[0].name)
    return Reply(text, short_time(first), "zones", subject_of(places[0]))


def _time_then(ask: Asking, said: str, wall: datetime) -> Reply | None:
    if not re.search(r"\b(?:hours?|minutes?|seconds?)\b", said):
        return None
    # Hours pass evenly, even on the night that the clocks change.
    moment = ask.now.astimezone(UTC) + (wall - ask.now.replace(tzinfo=None))
    dialog = "time.was" if moment < ask.now else "time.will"
    text = ask.say(dialog, when=said, time=_time_in(moment, ask.where, ask.now))
    return Reply(text, short_time(moment.astimezone(ask.where.zone)), subject=subject_of(ask.where))


def _time_in(moment: datetime, where: Where, reference: datetime) -> str:
    there = moment.astimezone(where.zone)
    day = f" on {WEEKDAYS[there.weekday()]}" if there.date() != reference.date() else ""
    return f"{clock_time(there)}{day} {where.phrase}"


def subject_of(where: Where) -> str | None:
    return where.name or None


def convert(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    given = sketch.all("TIME", "MOMENT")
    if len(given) != 1 or not ask.wheres or not sketch.only(WHERE=2, TIME=1, MOMENT=1, DATE=1):
        return None
    if re.search(r"\b(?:hours?|minutes?)\b", given[0].text) or sketch.has("^is it (?:TIME|MOMENT)"):
        return None
    source, target = _direction(ask)
    if source == target:
        return None
    wall = given[0].value
    if not isinstance(wall, datetime):
        wall = datetime.combine(sketch.value("DATE") or ask.today, wall)
    moment = wall.replace(tzinfo=source.zone)
    there = moment.astimezone(target.zone)
    shift = {1: " the next day", -1: " the day before"}.get((there.date() - wall.date()).days, "")
    source, target = source.parts()[0], target.parts()[0]
    text = ask.say(
        "convert",
        time=clock_time(moment),
        source=source.phrase,
        result=clock_time(there) + shift,
        target=target.phrase,
    )
    return Reply(text, short_time(there), "zones", subject_of(target) or subject_of(source))


def _direction(ask: Asking) -> tuple[Where, Where]:
    """Return whose time is given and whose is wanted."""
    shape, wheres = ask.sketch.shape.replace("MOMENT", "TIME"), ask.wheres
    attached = re.search(r"TIME (?:DATE |on DATE )?(in |from |at |on )?(?:the )?WHERE", shape)
    if len(wheres) == 2:
        first_given = (
            shape.count("WHERE", 0, attached.end()) == 1
            if attached
            else not re.search(r"\b(?:what|time)\b.*WHERE.*\b(?:when|if|at)\b.*TIME", shape)
        )
        return (wheres[0], wheres[1]) if first_given else (wheres[1], wheres[0])
    # "What is 5 PM in Tokyo" wants Tokyo's time; "when it is 5 PM in Tokyo" and "5 PM Tokyo time" give it.
    stated = re.search(r"\b(?:when|if|while) (?:it is|its) TIME|^when is|from WHERE", shape)
    return (wheres[0], ask.here) if attached and (stated or not attached[1]) else (ask.here, wheres[0])


def difference(ask: Asking) -> Reply | None:
    sketch, wheres = ask.sketch, ask.wheres
    about_time = sketch.has("times?|timezones?|hours?|later|earlier") or not any(
        where.place for where in wheres
    )
    compares = sketch.has(
        "differences?|different|apart|gap|same|earlier|later|compared|versus|vs|convert|between"
    )
    compares |= sketch.has(r"WHERE (?:time |timezone )?(?:to|into) WHERE") and not sketch.has("how")
    if not (sketch.has("ahead|behind") or (about_time and compares)):
        return None
    if not any(where.name for where in wheres) or not sketch.only(WHERE=2, DATE=1):
        return None
    first, second = (where.parts()[0] for where in [*wheres, ask.here][:2])
    if not first.name or (len(wheres) == 2 and second.name and sketch.has("convert|WHERE to WHERE")):
        first, second = second, first
    moment = datetime.combine(sketch.value("DATE") or ask.today, ask.now.timetz())
    gap = _offset(moment, first) - _offset(moment, second)
    dialog = "same" if not gap else "ahead" if gap > timedelta() else "behind"
    names = [where.phrase.removeprefix("in ") if where.name else "us" for where in (first, second)]
    text = ask.say(f"difference.{dialog}", first=names[0], second=names[1], span=span(gap))
    if moment.date() == ask.today:
        text += " " + ask.say("time.there", times=_time_in(ask.now, first, ask.now))
    return Reply(text, f"{gap.total_seconds() / 3600:+g} h", "zones", subject_of(first))


def _offset(moment: datetime, where: Where) -> timedelta:
    return moment.astimezone(where.zone).utcoffset() or timedelta()


def name_zone(ask: Asking) -> Reply | None:
    sketch, where = ask.sketch, ask.where
    named = sketch.has("timezones?|offset") or any("timezone" in item.text for item in sketch.slots)
    if not named or sketch.has("^what (?:is a|are) timezones?$|^set"):
        return None
    # In "is Denver in the Mountain time zone" and "Denver's UTC offset", the place is what matters.
    if places := [each for each in ask.wheres if each.place]:
        where = places[0]
    elif where.name and not sketch.has("timezones?|offset"):
        return None
    if len(places) > 1 or not sketch.only(WHERE=2) or (sketch.has("how many") and not where.name):
        return None
    zones = [ZoneInfo(key) for key in where.place.zones] if where.place else [where.zone]
    moments = [ask.now.astimezone(zone) for zone in zones]
    offsets = [offset_name(moment.utcoffset() or timedelta()) for moment in moments]
    names = [f"{spoken_name(m)}, {offset}".lstrip(", ") for m, offset in zip(moments, offsets, strict=True)]
    if len(where.parts()) > 1:
        ordered = sorted(moment.utcoffset() or timedelta() for moment in moments)
        main = listed(
            list(dict.fromkeys(spoken_name(m) or o for m, o in zip(moments[:4], offsets, strict=False)))
        )
        text = ask.say(
            "zone.wide",
            place=where.name,
            low=offset_name(ordered[0]),
            high=offset_name(ordered[-1]),
            main=main,
        )
    elif len(zones) > 1:
        text = ask.say("zone.most", place=where.name, zone=names[0], other=names[1])
    else:
        text = ask.say("zone" if where.name else "zone.here", place=where.name, zone=names[0])
    return Reply(text, offsets[0], "zones", subject_of(where))


def clock_change(ask: Asking) -> Reply | None:
    sketch, where = ask.sketch, ask.where.parts()[0]
    moves = (
        r"(?:clocks?|time) (?:\w+ )?(?:changes?|forwards?|back)|change the clocks?|spring forward|fall back"
    )
    asked = sketch.has("when|date|day") or sketch.has("^(?:is|are|does|do) .*(?:dst|clocks)")
    if not (asked and sketch.has(f"dst|{moves}")) or not sketch.only(WHERE=1, YEAR=1, DATE=1):
        return None
    start, year = ask.now.astimezone(where.zone), sketch.value("YEAR")
    if year:
        start = start.replace(year=year, month=1, day=1)
    step = -1 if sketch.has("last|did|was") and not year else 1
    wanted = (
        "forward"
        if sketch.has("forwards?|ahead|starts?|begins?")
        else "back"
        if sketch.has("back|ends?")
        else ""
    )
    if year == ask.today.year and not wanted:
        start = ask.now.astimezone(where.zone)
    change = next_change(start, step)
    if change and wanted not in ("", _way(change, where)):
        change = next_change((change + timedelta(days=step)).astimezone(where.zone), step)
    if change is None:
        return Reply(ask.say("change.none", where=where.phrase), "No DST", "zones", subject_of(where))
    before, after, way = _offset(change - _MINUTE, where), _offset(change, where), _way(change, where)
    wall = change + before
    dialog = "change.past" if change < ask.now else "change"
    text = ask.say(
        dialog,
        where=where.phrase,
        way=way,
        span=span(after - before),
        time=clock_time(wall),
        date=ask.dated(wall.date()),
    )
    if sketch.has("^(?:is|are) .*dst") and not wanted:
        text = f"{ask.say('yes' if way == 'back' else 'no')} {text}"
    return Reply(text, short_date(wall), "zones", subject_of(where), wall.date())


def _way(change: datetime, where: Where) -> str:
    return "forward" if _offset(change, where) > _offset(change - _MINUTE, where) else "back"
