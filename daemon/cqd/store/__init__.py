"""What cqd remembers between runs: the question log and the validated sentences."""

from cqd.store.entry import PRIVATE_SKILLS, Entry, Record
from cqd.store.questions import LOG_FILE, QuestionLog, open_log
from cqd.store.validated import VALIDATED_FILE, Validated

__all__ = [
    "LOG_FILE",
    "PRIVATE_SKILLS",
    "VALIDATED_FILE",
    "Entry",
    "QuestionLog",
    "Record",
    "Validated",
    "open_log",
]
