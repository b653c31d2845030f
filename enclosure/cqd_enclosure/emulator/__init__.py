"""Firmware 1.4.2 as a state machine: bytes and times in, bytes and snapshots out, no I/O."""
