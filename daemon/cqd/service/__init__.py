"""Wiring: the only place that picks real or fake devices."""
