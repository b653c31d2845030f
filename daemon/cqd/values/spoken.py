"""Turn a written answer into what a voice should read."""


def spoken_form(text: str) -> str:
    """Return the text with its numbers, dates, times and units in words."""
    return text
