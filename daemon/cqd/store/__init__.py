"""What cqd remembers between runs: the question log and the validated sentences."""

from cqd.store.entry import Entry, Record
from cqd.store.questions import LOG_FILE, QuestionLog
from cqd.store.validated import VALIDATED_FILE, Validated

__all__ = ["LOG_FILE", "VALIDATED_FILE", "Entry", "QuestionLog", "Record", "Validated"]
