"""The moon's phase and the seasons, from the main terms of the series in Meeus's Astronomical Algorithms.

Both are good to about half an hour. The phase in astral can be a day out.
"""

import math
from datetime import UTC, datetime, timedelta

SYNODIC_DAYS = 29.530588853
_J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)
# Days from J2000 to each equinox or solstice of 2000, days per millennium, and per millennium squared.
_SEASONS = (
    (78.80984, 365242.37404, 0.05169),
    (171.56767, 365241.62603, 0.00325),
    (265.21715, 365242.01767, -0.11575),
    (355.05952, 365242.74049, -0.06223),
)


def moon_phase(moment: datetime) -> float:
    """Return how far the moon is through its cycle: 0 is new and 0.5 is full."""
    days = (moment - _J2000) / timedelta(days=1)
    apart = math.radians(297.8501921 + 12.19074911 * days)
    sun = math.radians(357.5291092 + 0.98560028 * days)
    moon = math.radians(134.9633964 + 13.06499295 * days)
    terms = (
        (6.289, moon), (-2.100, sun), (1.274, 2 * apart - moon), (0.658, 2 * apart), (0.214, 2 * moon),
        (0.059, 2 * apart - 2 * moon), (0.057, 2 * apart - sun - moon), (0.053, 2 * apart + moon),
        (0.046, 2 * apart - sun), (-0.041, sun - moon), (-0.035, apart), (-0.030, sun + moon),
    )  # fmt: skip
    return (math.degrees(apart) + sum(size * math.sin(angle) for size, angle in terms)) / 360 % 1


def next_phase(moment: datetime, phase: float) -> datetime:
    """Return the first instant after a moment at which the moon has this phase."""
    found = moment.astimezone(UTC) + timedelta(SYNODIC_DAYS * ((phase - moon_phase(moment)) % 1))
    for _ in range(5):
        found += timedelta(SYNODIC_DAYS * ((phase - moon_phase(found) + 0.5) % 1 - 0.5))
    return found.astimezone(moment.tzinfo)


def lit_share(phase: float) -> float:
    return (1 - math.cos(2 * math.pi * phase)) / 2


def season_start(year: int, quarter: int) -> datetime:
    """Return the March equinox (0), the June solstice (1) and so on."""
    start, rate, bend = _SEASONS[quarter]
    millennia = (year - 2000) / 1000
    return _J2000 + timedelta(start + rate * millennia + bend * millennia**2)
