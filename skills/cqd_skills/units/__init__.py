"""Conversions between units of measure."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel
from cqd.values import countries, detect
from cqd.values.units import Unit, all_units, convert
from cqd_skills._shared.rounding import Figure, figure
from cqd_skills._shared.small_talk import explained_words

from .conversion import Request, converted, settle, understand, usual_target
from .measures import SECOND_UNITS, Measure, Wording, read_wording

_NEW_TARGET = re.compile(
    r"\b(in|into|to|as|about|and) (U|metric|imperial)\b|\bmany U (is|are|would) (that|it)\b"
)
_NEW_AMOUNT = re.compile(r"(and |(what|how) about )+(for )?[QN]( please)?")
_COMPARISON = re.compile(
    r"(?:.* )?(?:which is|whats|what is|which weighs|is [QU]) "
    r"(?:bigger|larger|longer|heavier|faster|more|greater|smaller|shorter|lighter|less) (?:[QU] or|than) [QU]"
)
_BINARY_STEPS = ("byte", "kilobyte", "megabyte", "gigabyte", "terabyte", "petabyte")
_FORMULAS = {
    ("degree Celsius", "degree Fahrenheit"): "to.fahrenheit",
    ("degree Fahrenheit", "degree Celsius"): "to.celsius",
    ("degree Celsius", "kelvin"): "to.kelvin",
    ("kelvin", "degree Celsius"): "from.kelvin",
}


class Units(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase: str) -> tuple[Any, ...] | None:
        location = self.config.location
        imperial = location.country_code in countries.IMPERIAL and location.measures != "us"
        wording = read_wording(phrase, imperial, explained_words(self.parse, "units.convert"))
        if wording is None:
            return None
        if _COMPARISON.fullmatch(wording.shape):
            return self._compare(phrase, *wording.measures[-2:])
        level = CQSMatchLevel.EXACT
        request = self._follow_up(wording) or understand(wording, location.metric)
        if request is None:
            # The skill that gave a figure may have a more exact one.
            request, level = self._from_last_answer(wording), CQSMatchLevel.CATEGORY
        if request is None or (request := settle(request, imperial)) is None:
            return None
        if len(wording.measures) == 1 and not _NEW_TARGET.search(wording.shape):
            level = CQSMatchLevel.CATEGORY
        return phrase, level, *self._answer(request, imperial)

    def CQS_action(self, phrase: str, data: Any) -> None:
        if "mouth" in data:
            self.enclosure.mouth_text(data["mouth"])

    def cqd_topic(self) -> str:
        return "units of measure"

    def _answer(self, request: Request, imperial: bool) -> tuple[str, dict[str, Any]]:
        render = self.dialog_renderer.render
        source, target = request.source, request.target
        by_weight = source.dimension != target.dimension
        data: dict[str, Any] = {"source": render("source.kitchen" if by_weight else "source")}
        if request.by_hand and (formula := _FORMULAS.get((source.name, target.name))):
            return render(formula), data
        value = converted(request)
        # Months, years and centuries are exact among themselves, and a year has its 365 days.
        sure = request.exact and (
            source.exact == target.exact or (source.name, target.name) == ("year", "day")
        )
        places = 1 if target.dimension == "temperature" else 0
        shown = figure(value, digits=3, places=places, in_full=6 if request.exact else 0)
        if imperial:
            source, target = _called_us(source), _called_us(target)
        result = _in_two_units(value, target, request.smaller) or Figure(_named(shown, target), shown.exact)
        given = _given(request.amount, source)
        fields = {
            "given": f"{given} of {request.substance}" if request.substance else given,
            "result": result.text,
        }
        answer = render("equal" if sure and result.exact else "about", fields)
        if source.name in _BINARY_STEPS and target.name in _BINARY_STEPS:
            steps = _BINARY_STEPS.index(source.name) - _BINARY_STEPS.index(target.name)
            binary = figure(request.amount * Fraction(1024) ** steps, digits=3, in_full=6)
            answer += " " + render(
                "binary", {"result": binary.text if binary.exact else f"about {binary.text}"}
            )
        symbol = next((s for s in target.symbols if s.isascii() and len(s + shown.short) <= 7), "")
        return answer, data | {
            "mouth": shown.short + symbol,
            "number": value,
            "exact": sure,
            "request": request,
        }

    def _compare(self, phrase: str, first: Measure, second: Measure) -> tuple[Any, ...] | None:
        if first.unit.dimension != second.unit.dimension:
            return None
        amounts = [Fraction(1) if measure.amount is None else measure.amount for measure in (first, second)]
        lead = convert(amounts[0], first.unit, second.unit) - amounts[1]
        names = [_named(_amount(amounts[0]), first.unit), _named(_amount(amounts[1]), second.unit)]
        more, less = names if lead >= 0 else reversed(names)
        render = self.dialog_renderer.render
        answer = (
            render("more", {"more": more, "less": less})
            if lead
            else render("equal", {"given": more, "result": less})
        )
        return (
            phrase,
            CQSMatchLevel.EXACT,
            answer,
            {"source": render("source"), "mouth": more if lead else "same"},
        )

    def _follow_up(self, wording: Wording) -> Request | None:
        """Read "and in inches" or "what about 10 miles" after a conversion."""
        data = self.previous.data if self.previous else None
        last = data.get("request") if isinstance(data, dict) else None
        if not isinstance(last, Request) or len(wording.measures) > 1:
            return None
        last = replace(last, by_hand=False, by_weight=False, substance=wording.substance or last.substance)
        if _NEW_AMOUNT.fullmatch(wording.shape):
            if wording.number is not None:
                return replace(last, amount=wording.number)
            return replace(
                last, amount=wording.measures[0].amount or Fraction(0), source=wording.measures[0].unit
            )
        if target := _new_target(wording, last.source):
            return replace(last, target=target.unit, smaller=target.smaller)
        return None

    def _from_last_answer(self, wording: Wording) -> Request | None:
        """Convert the one measurement of the right kind in another skill's answer."""
        if self.previous is None or len(wording.measures) > 1 or not _NEW_TARGET.search(wording.shape):
            return None
        requests = []
        for value in detect(self.previous.answer, self.now().replace(tzinfo=None), ["quantity"]):
            unit = all_units().get(value.unit or "")
            target = unit and _new_target(wording, unit)
            if (
                unit
                and target
                and target.unit.dimension == unit.dimension
                and isinstance(value.value, Fraction)
            ):
                requests.append(Request(value.value, unit, target.unit, target.smaller, exact=False))
        return requests[0] if len(requests) == 1 else None


def _new_target(wording: Wording, source: Unit) -> Measure | None:
    if wording.number is not None or not _NEW_TARGET.search(wording.shape):
        return None
    if wording.measures:
        (measure,) = wording.measures
        # "In an hour" names a time, and "how long is it in days" a new question.
        return measure if measure.amount is None and not measure.singular else None
    unit = usual_target(source, wording)
    return Measure(unit) if unit else None


def _called_us(unit: Unit) -> Unit:
    """Name the American pint as such, for a listener whose own pint is another."""
    if f"imperial {unit.name}" not in all_units():
        return unit
    return replace(unit, name=f"US {unit.name}", plural=f"US {unit.plural}")


def _given(amount: Fraction, unit: Unit) -> str:
    """Say "5 feet 10 inches" back as that, not as 5.833 feet."""
    shown = _amount(amount)
    smaller = None if shown.exact else all_units().get(SECOND_UNITS.get(unit.name, ""))
    both = _in_two_units(amount, unit, smaller)
    return both.text if both and both.exact else _named(shown, unit)


def _amount(value: Fraction) -> Figure:
    """Keep a cook's thirds and quarters as fractions."""
    if value > 0 and value.denominator in (2, 3, 4, 8, 16) and value < 1:
        return Figure(str(value), True)
    return figure(value, digits=4)


def _named(shown: Figure, unit: Unit) -> str:
    one = shown.text in ("1", "-1") or "/" in shown.text
    return f"{shown.text} {unit.name if one else unit.plural}"


def _in_two_units(value: Fraction, unit: Unit, smaller: Unit | None) -> Figure | None:
    if smaller is None or not 1 <= value < 10**9:
        return None
    total = convert(value, unit, smaller)
    whole, rest = divmod(round(total, 1), unit.factor / smaller.factor)
    parts = [_named(figure(Fraction(whole), digits=3), unit)]
    if rest:
        parts.append(_named(figure(rest, digits=3), smaller))
    return Figure(" ".join(parts), round(total, 1) == total)


def create_skill() -> Units:
    return Units()
