"""Text in, answer out: the skills, the parser and the question log, with no devices."""

import dataclasses
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from cqd import compat
from cqd.answering.built_ins import BuiltIns
from cqd.answering.commands import Verb
from cqd.answering.masked import check_masked
from cqd.answering.parsing import NoParser, find_skills, language_of, open_validated, parser_for
from cqd.answering.result import Result
from cqd.answering.routing import Routing
from cqd.answering.secrecy import Secrecy
from cqd.conversation.speech import Speech
from cqd.corpus import Language
from cqd.hosting.discovery import Source
from cqd.hosting.hosted import Stage
from cqd.hosting.skills import Skills
from cqd.hosting.turn import Outlet, Silence, Turn
from cqd.parser import Parser
from cqd.parser.cache import TrainingError
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.store import Entry, QuestionLog, open_log
from cqd.store.preferences import Preferences
from cqd.system.clock import WallClock

if TYPE_CHECKING:
    from cqd.hearing.events import Utterance

log = logging.getLogger(__name__)

QUESTION_LIMIT = 2000
DONT_KNOW = "Sorry, I don't know."
UNCLEAR = "Sorry, I didn't catch that."


@dataclass(frozen=True)
class Plan:
    """Settings, the skills that they lead to, and a parser for those: all that is slow in a reload."""

    settings: Settings
    sources: list[Source]
    language: Language
    parser: Parser | NoParser
    training_failure: str | None = None


class Assistant:
    """Answers one question at a time. `cancel`, `prepare` and the skills' `stop` may come from any thread."""

    def __init__(
        self,
        settings: Settings,
        paths: Paths,
        skill_dirs: Sequence[Path] = (),
        *,
        config: Path | None = None,
        now: datetime | None = None,
        outlet: Outlet | None = None,
        preferences: Preferences | None = None,
        on_command: Callable[[Verb], None] = lambda verb: None,
        logged: bool = True,
    ) -> None:
        self.clock = WallClock(settings.location.zone, paths.state / "clock.json", now)
        self.validated = open_validated(paths)
        self._paths = paths
        self._config = config or paths.settings
        self._skill_dirs = skill_dirs
        self._logged = logged
        self._stage = Stage(settings, paths, self.clock, outlet or Silence(), compat.create)
        self.skills = Skills(self._stage)
        self.built_ins = BuiltIns(self.skills, self.clock, preferences, on_command)
        self._secrecy = Secrecy(self.built_ins.looks_back)
        compat.install()
        sources = self._find_skills(settings)
        self.skills.load(sources)
        self.plan = self._plan(settings, sources, NoParser())
        self.skills.await_loading()
        self.question_log = self._open_log(settings)

    def prepare(self, settings: Settings) -> Plan:
        """Find the skills and train their parser, changing nothing. Raises InputError."""
        return self._plan(settings, self._find_skills(settings), self.plan.parser)

    def adopt(self, plan: Plan, reload: Iterable[str]) -> None:
        """Switch to `plan`, loading its new skills and those named in `reload`."""
        if plan.settings.log != self.plan.settings.log:
            # No late write may bring back a log that is about to be erased.
            self._close_log(timeout=None)
            self.question_log = self._open_log(plan.settings)
        self.plan = plan
        self._stage.settings = plan.settings
        self.clock.zone = plan.settings.location.zone
        plan.parser.set_validated(self.validated.all())
        self.skills.await_loading(self.skills.load(plan.sources, set(reload)))

    def new_turn(self, number: int = 0) -> Turn:
        return Turn(number, self._stage.outlet)

    def cancel(self, turn: Turn) -> None:
        turn.cancelled = True
        self._stage.notify()

    def ask(self, question: str, turn: Turn | None = None) -> Result:
        """Answer typed text. Returns when the winner has finished, or is waiting for the user's reply."""
        turn = turn or self.new_turn()
        return self._conclude(self._route(question, turn), turn)

    def hear(
        self, utterance: "Utterance", turn: Turn, on_heard: Callable[[str, bool], None] = lambda *_: None
    ) -> Result | None:
        """Try each transcript until one is answered. None if there were no words."""
        likeliest = None
        for transcript in utterance.readings():
            if turn.cancelled:
                return None
            if transcript.unclear:
                # A skill that waits for a reply is told that there was none, and may ask again.
                if self.skills.awaiting_reply():
                    return None
                on_heard(transcript.text, True)
                # It may be talk that was never meant for cqd, so it is not logged.
                return self._finish(Result(transcript.text, why="the speech was unclear"), turn, UNCLEAR)
            on_heard(transcript.text, False)
            result = self._route(transcript.text, turn)
            if result.answer is not None:
                return self._conclude(result, turn)
            likeliest = likeliest or result
        if likeliest is None:
            return None
        on_heard(likeliest.question, True)
        return self._conclude(likeliest, turn)

    def close(self) -> None:
        self.skills.close()
        self._close_log(timeout=1)

    def _find_skills(self, settings: Settings) -> list[Source]:
        check_masked(settings, self._config, self._paths, self._skill_dirs)
        return find_skills(settings, self._paths, self._skill_dirs)

    def _open_log(self, settings: Settings) -> QuestionLog | None:
        return open_log(self._paths.state, settings.log) if self._logged else None

    def _close_log(self, timeout: float | None) -> None:
        if self.question_log:
            self.question_log.close(timeout)

    def _plan(self, settings: Settings, sources: list[Source], fallback: Parser | NoParser) -> Plan:
        """A training can run out of memory beside a daemon on a Pi. That must not cost the working parser."""
        language = language_of(sources, self._paths)
        try:
            return Plan(settings, sources, language, parser_for(language, sources, self.validated))
        except TrainingError as error:
            kept = isinstance(fallback, Parser)
            result = "the old parser stays" if kept else "skills with a grammar cannot answer"
            failure = f"{error}; {result} until a reload or restart succeeds"
            log.error("%s", failure)
            return Plan(settings, sources, language, fallback, failure)

    def _route(self, question: str, turn: Turn) -> Result:
        start = self._stage.clock()
        if len(question) > QUESTION_LIMIT:
            why = f"the question is longer than the limit of {QUESTION_LIMIT:,} characters"
            log.warning("%s", why)
            return Result(question[:QUESTION_LIMIT], why=why)
        text = " ".join(question.split())
        if not text:
            return Result(question, why="the question is empty")
        if self.validated.changed():
            self.plan.parser.set_validated(self.validated.all())
        country = self.plan.settings.location.country_code
        turn.reading = self.plan.parser.parse(text, self.clock.now(), country=country)
        result = Routing(self.skills, text, turn, start).run(self.built_ins.run)
        return dataclasses.replace(result, question=question)

    def _conclude(self, result: Result, turn: Turn) -> Result:
        result = self._finish(result, turn, DONT_KNOW)
        if result.answer is not None or not turn.cancelled:
            self._record(result)
        return result

    def _finish(self, result: Result, turn: Turn, apology: str) -> Result:
        if turn.cancelled and result.answer is None:
            return result
        if result.answer is None:
            turn.outlet.answered(turn.number, dataclasses.replace(result, said=(*turn.said, apology)))
            turn.put(Speech(apology))
            turn.release()
        result = turn.with_speech(result, self.plan.settings.location.country_code)
        self.built_ins.last_said = " ".join(turn.said) or self.built_ins.last_said
        log.debug("%r: %r (%s)", result.question, result.answer, result.why)
        return result

    def _record(self, result: Result) -> None:
        private = self._secrecy.is_private(result)
        if self.question_log:
            fields = (result.question, result.answer, result.skill, result.level, result.ms, result.reading)
            self.question_log.record(Entry(*fields, at=self.clock.now(), private=private))
