"""The one normaliser: the wordings that a question may be understood by, as people really say it."""

from cqd.text.normaliser import GRAMMAR, Normaliser, Slip
from cqd.text.wording import Wording

__all__ = ["GRAMMAR", "Normaliser", "Slip", "Wording"]
