"""Oven temperatures: gas marks and fan ovens."""

from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, GrammarSkill, answers
from cqd.values import Amount, Measure, Unit, all_units, convert

from .conversion import table
from .wording import said_back

_CELSIUS, _FAHRENHEIT = "degree Celsius", "degree Fahrenheit"
# Half the step between two gas marks, in degrees Fahrenheit.
_OFF_THE_MARK = 13
# How much lower recipes set a fan oven, and the steps and range of the temperatures that they use.
_FAN_DROP = {_CELSIUS: 20, _FAHRENHEIT: 25}
_DIAL_STEP = {_CELSIUS: 10, _FAHRENHEIT: 25}
_BAKING = {_CELSIUS: (80, 260), _FAHRENHEIT: (200, 550)}


class Oven(GrammarSkill):
    @answers("units.convert")
    def gas_mark(
        self, mark: Fraction, unit: Unit | None = None, fan: Literal["", "to"] = ""
    ) -> Answer | None:
        scale = unit or all_units()[_CELSIUS]
        if (degrees := table("gas_marks").get(scale.name, {}).get(str(mark))) is None:
            return None
        degrees -= _FAN_DROP[scale.name] if fan else 0
        result = _in_oven(Fraction(degrees), scale.name, bool(fan))
        return self._about(f"gas mark {mark}", result, str(degrees), Amount(Fraction(degrees), scale.name))

    @answers("units.convert")
    def to_gas_mark(
        self, oven: Fraction, scale: Unit | None = None, fan: Literal["", "from"] = ""
    ) -> Answer | None:
        """The two scales' gas marks do not overlap, so the number shows which is meant."""
        for name, marks in table("gas_marks").items():
            heat = oven + _FAN_DROP[name] if fan else oven
            mark = min(marks, key=lambda mark: abs(marks[mark] - heat))
            if abs(marks[mark] - heat) <= _OFF_THE_MARK and (scale is None or scale.name in (name, "degree")):
                given = _in_oven(oven, name, bool(fan))
                return self._about(given, f"gas mark {mark}", f"gas {mark}", Amount(oven, name))
        return None

    @answers("units.convert")
    def fan_oven(
        self, heat: Fraction, fan: Literal["to", "from"], scale: Unit | None = None, unit: Unit | None = None
    ) -> Answer | None:
        """`fan` says whether the temperature is turned to a fan oven's, or from one."""
        source = scale.name if scale and scale.name != "degree" else self._likely_scale(heat)
        target = unit.name if unit else source
        if (
            source not in _BAKING
            or target not in _BAKING
            or not _BAKING[source][0] <= heat <= _BAKING[source][1]
        ):
            return None
        ordinary = heat + _FAN_DROP[source] if fan == "from" else heat
        if target != source:
            exactly = convert(ordinary, all_units()[source], all_units()[target])
            ordinary = Fraction(round(exactly / _DIAL_STEP[target]) * _DIAL_STEP[target])
        degrees = ordinary - _FAN_DROP[target] if fan == "to" else ordinary
        result = _in_oven(degrees, target, fan == "to") + (" in an ordinary oven" if fan == "from" else "")
        return self._about(
            _in_oven(heat, source, fan == "from"), result, f"{float(degrees):g}", Amount(degrees, target)
        )

    def _likely_scale(self, heat: Fraction) -> str:
        """From 200 to 260 either scale is possible."""
        in_fahrenheit = heat > _BAKING[_CELSIUS][1] or (heat >= 250 and not self.config.location.metric)
        return _FAHRENHEIT if in_fahrenheit else _CELSIUS

    def _about(self, given: str, result: str, mouth: str, value: Amount) -> Answer:
        text = self.render("about", given=given, result=result)
        return Answer(text, mouth=mouth, value=value, source=self.render("source.oven"))


def _in_oven(degrees: Fraction, scale: str, fan: bool) -> str:
    return said_back(Measure(degrees, all_units()[scale])) + (" in a fan oven" if fan else "")
