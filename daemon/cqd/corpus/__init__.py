"""From the skills' grammars to a trained, cached parser."""

from cqd.corpus.language import Language

__all__ = ["Language"]
