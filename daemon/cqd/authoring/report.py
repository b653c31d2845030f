"""What `cqd skill check` found, as text and as JSON."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from cqd.terminal import titled

SLOW_MS = 50.0
_SHOWN = 3
_SHOWN_WORDS = 30
_CONSEQUENCES = {
    "vosk": "it cannot hear them, so they need a second opinion from Whisper",
    "pocketsphinx": "cqd has espeak-ng guess how they sound",
}


@dataclass(frozen=True)
class Loss:
    """A question that the skill did not win. `winner` is None if no skill answered."""

    question: str
    winner: str | None
    why: str


@dataclass
class Report:
    skill: str
    folder: str
    samples: int = 0
    lost: list[Loss] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    missing_dialogs: dict[str, str] = field(default_factory=dict)
    match_ms: dict[str, float] = field(default_factory=dict)
    unknown_words: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    least_share: float = 0.0

    @property
    def won(self) -> int:
        return self.samples - len(self.lost)

    @property
    def share(self) -> float | None:
        return self.won / self.samples if self.samples else None

    @property
    def slow(self) -> list[tuple[str, float]]:
        return sorted((row for row in self.match_ms.items() if row[1] > SLOW_MS), key=lambda row: -row[1])

    @property
    def faults(self) -> list[str]:
        """Why the check fails, if it does. Slow matches and unknown words are only advice."""
        found = {
            "mistakes": self.mistakes,
            "errors": self.errors,
            "missing dialogs": self.missing_dialogs,
            f"won less than {self.least_share:.0%}": self.share is not None and self.share < self.least_share,
        }
        return [fault for fault, present in found.items() if present]

    def to_json(self) -> dict[str, Any]:
        return {
            "skill": self.skill,
            "folder": self.folder,
            "ok": not self.faults,
            "samples": self.samples,
            "won": self.won,
            "share": self.share,
            "taken_by": Counter(loss.winner for loss in self.lost if loss.winner),
            "unanswered": sum(loss.winner is None for loss in self.lost),
            "lost": [asdict(loss) for loss in self.lost],
            "mistakes": self.mistakes,
            "errors": self.errors,
            "missing_dialogs": sorted(self.missing_dialogs),
            "slow_matches": [{"question": question, "ms": round(ms, 1)} for question, ms in self.slow],
            "unknown_words": self.unknown_words,
            "notes": self.notes,
        }

    def __str__(self) -> str:
        won = f"{self.won} of {self.samples} ({self.won * 100 // self.samples}%)" if self.samples else None
        missing = [f"{key}.dialog ({where})" for key, where in sorted(self.missing_dialogs.items())]
        sections = {
            "skill": [f"{self.skill} ({self.folder})"],
            "mistakes": self.mistakes,
            "won": [won or "nothing was asked"],
            "lost": list(self._losses()),
            "errors": _first(self.errors),
            "missing dialogs": missing or ["none"],
            "slow matches": self._times(),
            "unknown words": list(self._words()),
            "notes": self.notes,
            "result": [f"failed: {', '.join(self.faults)}" if self.faults else "ok"],
        }
        return "\n".join(line for title, rows in sections.items() for line in titled(title, rows, 17))

    def _losses(self) -> Iterator[str]:
        for winner, count in Counter(loss.winner for loss in self.lost).most_common():
            yield f"{count} to {winner}" if winner else f"{count} unanswered"
            examples = [loss for loss in self.lost if loss.winner == winner][:_SHOWN]
            yield from (f'  "{loss.question}": {loss.why}' for loss in examples)

    def _times(self) -> list[str]:
        if not self.match_ms:
            return []
        count = len(self.slow) or "none"
        summary = f"{count} over {SLOW_MS:.0f} ms; median {statistics.median(self.match_ms.values()):.1f} ms"
        return [summary, *(f'  "{question}": {ms:.0f} ms' for question, ms in self.slow[:_SHOWN])]

    def _words(self) -> Iterator[str]:
        for engine, words in self.unknown_words.items():
            if words:
                yield f"{engine} lacks {len(words):,}; {_CONSEQUENCES[engine]}"
                yield "  " + ", ".join(_first(words, _SHOWN_WORDS))
            else:
                yield f"none for {engine}"


def _first(items: Sequence[str], count: int = _SHOWN) -> list[str]:
    return [*items[:count], f"and {len(items) - count:,} more"] if len(items) > count else list(items)
