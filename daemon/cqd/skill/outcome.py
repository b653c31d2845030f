"""What became of something that was to be said or played."""

from enum import StrEnum


class SpeechOutcome(StrEnum):
    SAID = "said"
    CUT = "cut"  # It began, and was stopped or failed.
    DROPPED = "dropped"  # None of it was heard.
