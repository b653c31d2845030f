"""What cqd remembers between runs: the question log and the validated sentences."""
