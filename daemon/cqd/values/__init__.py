"""Numbers, dates, times, durations, quantities and dictionary entries in English text."""

from cqd.values.detection import detect, evaluate
from cqd.values.dictionary import Dictionary, Match, read_dictionary
from cqd.values.value import TYPES, Amount, Value

__all__ = ["TYPES", "Amount", "Dictionary", "Match", "Value", "detect", "evaluate", "read_dictionary"]
