"""The steps from text to reading."""


class Parser:
    """Reads sentences with one trained model."""
