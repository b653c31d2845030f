"""Generate labelled sentences from grammars in the Grammatik language.

Beside its additions to the language, cqd differs from Grammatik in these ways:

- A label on several fragments spans them all, and is not lost.
- A syntax error stops the loading, and argument types are checked on reading.
- Comments and `declare` may stand anywhere, and `declare` is the only reserved word.
- A group may name itself, within the limits.
- A part's probability is exact, and sampling can be seeded.
"""

from cqd.grammar.builder import GraphBuilder
from cqd.grammar.graph import Graph
from cqd.grammar.result import Sample, Span

__all__ = ["Graph", "GraphBuilder", "Sample", "Span"]
