"""The equinoxes and solstices, and the seasons that they begin."""

from datetime import date, tzinfo

from .almanac import season_start

_SEASONS = ("spring", "summer", "fall", "winter")
# In the order of the seasons, each with the other ways to say it.
_TURNS = {
    "the spring equinox": "vernal equinox|first day of spring|start of spring|spring",
    "the summer solstice": "longest day of the year|first day of summer|start of summer|summer",
    "the fall equinox": "autumn equinox|autumnal equinox|first day of fall|first day of autumn|autumn|fall",
    "the winter solstice": "shortest day of the year|first day of winter|start of winter|winter",
}
TURNS = {name: ways.split("|") for name, ways in _TURNS.items()}


def turn_date(name: str, year: int, zone: tzinfo, south: bool) -> date:
    """Return the day of one of the TURNS. South of the equator, spring begins in September."""
    season = list(TURNS).index(name)
    return season_start(year, (season + 2) % 4 if south else season).astimezone(zone).date()


def season_on(day: date, zone: tzinfo, south: bool, country: str) -> str:
    starts = [
        (turn_date(turn, year, zone, south), season)
        for turn, season in zip(TURNS, _SEASONS, strict=True)
        for year in (day.year - 1, day.year)
    ]
    _, name = max(start for start in starts if start[0] <= day)
    return "autumn" if name == "fall" and country != "US" else name
