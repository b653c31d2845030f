"""Generate labelled sentences from grammars in the Grammatik language."""

from cqd.grammar.builder import GraphBuilder
from cqd.grammar.graph import Graph
from cqd.grammar.result import Sample, Span

__all__ = ["Graph", "GraphBuilder", "Sample", "Span"]
