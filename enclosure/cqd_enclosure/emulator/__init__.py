"""Firmware 1.4.2 as a state machine: bytes and times in, bytes and snapshots out, no I/O."""

from cqd_enclosure.emulator.board import Board
from cqd_enclosure.emulator.snapshot import Snapshot

__all__ = ["Board", "Snapshot"]
