"""Taking notes' answers and unclear speech out of a question log that an earlier release wrote."""

import json
import re
import sqlite3
from dataclasses import asdict

from cqd.skill.host import BUILT_IN
from cqd.store.database import DamagedError
from cqd.store.entry import PRIVATE_SKILLS, Record
from cqd.store.masking import restates, without_answer

# An empty table marks a clean log. A new format number would make the earlier release refuse the file.
MARK = "CREATE TABLE IF NOT EXISTS scrubbed (id INTEGER PRIMARY KEY)"

# Each of that release's wordings of "repeat that" has one of these.
_REPEAT = re.compile(r"repeat|say|again|pardon|more time|what was|hear|catch", re.IGNORECASE)


def is_needed(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master WHERE name = 'scrubbed'").fetchone() is None


def scrub(db: sqlite3.Connection) -> None:
    harmless: set[str | None] = set()
    secret = ""
    for number, text in db.execute("SELECT id, record FROM questions ORDER BY id").fetchall():
        try:
            record = Record(**json.loads(text))
        except (ValueError, TypeError) as error:
            raise DamagedError(f"a question cannot be read: {error}") from None
        private = False
        if record.skill == BUILT_IN:
            # The row that was repeated may have expired, so only a known repetition is safe.
            private = bool(_REPEAT.search(record.question)) and record.answer not in harmless
        elif record.answer:
            private = record.skill in PRIVATE_SKILLS or restates(secret, record.question, record.answer)
            secret = record.answer if private else ""
        if private:
            clean = json.dumps(asdict(without_answer(record)))
            db.execute("UPDATE questions SET record = ? WHERE id = ?", (clean, number))
        elif record.answer is None and record.intent is None:
            # Unclear speech never reached the parser.
            db.execute("DELETE FROM questions WHERE id = ?", (number,))
        else:
            harmless.add(record.answer)
