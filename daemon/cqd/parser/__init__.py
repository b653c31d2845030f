"""Read a sentence as an intent with entities and values.

Importing this package loads neither NumPy nor crfsuite: `cqd.parser.cache` does, when a model is opened.
"""

from cqd.parser.examples import UNKNOWN, Example, Span
from cqd.parser.pipeline import Parser
from cqd.parser.reading import Entity, Reading

__all__ = ["UNKNOWN", "Entity", "Example", "Parser", "Reading", "Span"]
