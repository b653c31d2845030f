"""Speech models: where they are on this machine, and how `cqd setup` gets them."""

from cqd.models.folders import NAMES, find

__all__ = ["NAMES", "find"]
