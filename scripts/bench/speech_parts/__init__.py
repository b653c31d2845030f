"""The parts of speech.py."""
