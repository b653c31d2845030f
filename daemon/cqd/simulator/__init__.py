"""`cqd --simulate` in a terminal: the faceplate, the conversation and the bids."""

from cqd.simulator.run import run_simulator

__all__ = ["run_simulator"]
