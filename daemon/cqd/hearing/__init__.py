"""Listening: capture, wake word, end of speech and the recognisers."""
