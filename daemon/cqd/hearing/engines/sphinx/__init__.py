"""PocketSphinx, and the language model that primes it. Whisper uses that model too."""
