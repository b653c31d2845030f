"""What scripts/install runs. It uses only the standard library, as nothing else is there yet."""
