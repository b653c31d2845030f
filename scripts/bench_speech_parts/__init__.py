"""The parts of bench_speech.py."""
