"""From the skills' grammars to a trained, cached parser."""

from cqd.understanding.language import Language

__all__ = ["Language"]
