"""Deciding who answers a question. Nothing here does I/O, reads a clock or starts a thread."""
