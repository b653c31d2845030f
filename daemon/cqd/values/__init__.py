"""Numbers, dates, times, durations, quantities and dictionary entries in English text."""

from cqd.values import countries
from cqd.values.detection import detect, evaluate
from cqd.values.dictionary import Dictionary, Match, fold, read_dictionary
from cqd.values.pronunciation import homophones
from cqd.values.quantities import measure_named
from cqd.values.sound import sound_key
from cqd.values.units import Measure, Unit, all_units, convert, unit_named
from cqd.values.value import TYPES, Amount, Value

__all__ = [
    "TYPES", "Amount", "Dictionary", "Match", "Measure", "Unit", "Value", "all_units", "convert", "countries",
    "detect", "evaluate", "fold", "homophones", "measure_named", "read_dictionary", "sound_key", "unit_named",
]  # fmt: skip
