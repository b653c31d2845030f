"""Vosk, and the phrase list that primes it."""
