"""Text in, answer out: the skills, the parser and the question log, with no devices."""

import dataclasses
import functools
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cqd import boot, compat
from cqd.answering.abilities import Abilities
from cqd.answering.bids import Bid
from cqd.answering.commands import FORGET, Commands
from cqd.answering.common_query import CommonQuery
from cqd.answering.confirming import AGAIN, Confirmation, confirmed, denies
from cqd.answering.device import Change, DeviceControls
from cqd.answering.follow_ups import Recall
from cqd.answering.masked import check_masked
from cqd.answering.question import Context, Question
from cqd.answering.result import Result
from cqd.answering.routing import DOUBTFUL, Routing
from cqd.answering.secrecy import Secrecy
from cqd.answering.sources import find_skills, language_of, open_validated
from cqd.answering.understanding import Understanding
from cqd.conversation.speech import DONT_KNOW, Speech
from cqd.conversation.utterance import Transcript, Utterance
from cqd.corpus import Language
from cqd.hosting.discovery import Source
from cqd.hosting.skills import Skills
from cqd.hosting.stage import Stage
from cqd.hosting.turn import Outlet, Silence, Turn
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.skill import Spoken
from cqd.skill.handlers import intents_and_replies
from cqd.store.alerts import AlertStore
from cqd.store.entry import Entry
from cqd.store.preferences import Preferences
from cqd.store.questions import QuestionLog, open_log
from cqd.system.clock import WallClock

log = logging.getLogger(__name__)

QUESTION_LIMIT = 2000
UNCLEAR = "Sorry, I didn't catch that."
_SAMPLES = 8
_UNCLEAR_SPEECH = "the speech was unclear"
_DENIED = "the user said that the request had been misheard"


@dataclass(frozen=True)
class Plan:
    """Settings, the skills that they lead to, and their grammars and parser: all that is slow in a reload."""

    settings: Settings
    sources: list[Source]
    understanding: Understanding

    @property
    def language(self) -> Language:
        return self.understanding.language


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
        on_command: Callable[[Change], None] = lambda change: None,
        logged: bool = True,
        uptime: Callable[[], float] = boot.uptime,
    ) -> None:
        self.clock = WallClock(settings.location.zone, paths.state / "clock.json", now, uptime=uptime)
        self.alerts = AlertStore(paths.state, self.clock)
        self.validated = open_validated(paths)
        self._paths = paths
        self._config = config or paths.settings
        self._skill_dirs = skill_dirs
        self._logged = logged
        compat.install()
        self.plan = self._plan(settings, None)
        normaliser = self.plan.understanding.normaliser
        preferences = preferences or Preferences(None)
        controls = DeviceControls(preferences, on_command)
        self._stage = Stage(
            settings, paths, self.clock, outlet or Silence(), compat.create, normaliser, self.alerts, controls
        )
        self.skills = Skills(self._stage)
        abilities = Abilities(self._sample)
        self.commands = Commands(self.skills, self.clock, preferences, on_command, abilities, self._forget)
        self._intents = functools.lru_cache(maxsize=1)(intents_and_replies)
        self._recall = Recall()
        self._confirmation = Confirmation()
        self._secrecy = Secrecy()
        self.skills.await_loading(self.skills.load(self.plan.sources))
        self.question_log = self._open_log(settings)

    def prepare(self, settings: Settings) -> Plan:
        """Find the skills and train their parser, changing nothing. Raises InputError."""
        plan = self._plan(settings, self.plan.understanding)
        plan.understanding.training.finish()
        return plan

    def adopt(self, plan: Plan, reload: Iterable[str]) -> None:
        """Switch to `plan`, loading its new skills and those named in `reload`."""
        if plan.settings.log != self.plan.settings.log:
            # No late write may bring back a log that is about to be erased.
            self._close_log(timeout=None)
            self.question_log = self._open_log(plan.settings)
        self.plan = plan
        self._stage.settings = plan.settings
        self.clock.zone = plan.settings.location.zone
        plan.understanding.set_validated(self.validated.all())
        self.skills.await_loading(self.skills.load(plan.sources, set(reload)))

    def new_turn(self, number: int = 0) -> Turn:
        return Turn(number, self._stage.outlet)

    def cancel(self, turn: Turn) -> None:
        turn.cancelled = True
        self._stage.notify()

    def ask(self, question: str, turn: Turn | None = None) -> Result:
        """Answer typed text. Returns when the winner has finished, or is waiting for the user's reply."""
        turn = turn or self.new_turn()
        return self._conclude(self._route(Transcript(question), (), turn), turn)

    def hear(
        self, utterance: Utterance, turn: Turn, on_heard: Callable[[str, bool], None] = lambda *_: None
    ) -> Result | None:
        """Answer the likeliest transcript, or else another. None if there were no words. Raises Withdrawn."""
        transcripts = utterance.transcripts()
        likeliest = next(transcripts, None)
        if likeliest is None or turn.cancelled:
            return None
        if likeliest.unclear:
            turn.await_whole()
            # A skill that waits for a reply is told that there was none, and may ask again.
            if self.skills.awaiting_reply():
                return None
            on_heard(likeliest.text, True)
            return self._conclude(Result(likeliest.text, why=_UNCLEAR_SPEECH), turn)

        def take_up(transcript: Transcript) -> None:
            turn.spoken = Spoken(transcript.text, transcript.rivals)
            on_heard(transcript.text, False)

        def others() -> Iterator[str]:
            for transcript in transcripts:
                take_up(transcript)
                yield transcript.text
            take_up(likeliest)

        take_up(likeliest)
        result = self._route(likeliest, others(), turn)
        if result.answer is None:
            if turn.cancelled:
                return None
            on_heard(likeliest.text, True)
        return self._conclude(result, turn)

    def understand(self, text: str) -> Question:
        """The text as a question to the skills that are loaded now. Nothing is asked yet."""
        handlers = [hosted.handlers for hosted in self.skills if hosted.handlers]
        wanted, replies = self._intents(self.commands.handlers, *handlers)
        country = self.plan.settings.location.country_code
        recent = self._recall.recent(self._stage.clock())
        context = Context(self.clock.now(), country, wanted, self._stage.previous, recent, replies)
        return Question(" ".join(text.split()), self.plan.understanding, context)

    def probe(self, question: Question) -> Bid | None:
        """What a grammar skill would make of a transcript. Nothing is said or done. For any thread."""
        turn = Turn(0, Silence(), spoken=Spoken(question.text))
        return CommonQuery(self.skills, self.commands, turn, may_act=True).probe(question)

    def close(self) -> None:
        self.skills.close()
        self._close_log(timeout=1)

    def _sample(self, skill: str) -> list[str]:
        """Some requests from the skill's grammar."""
        handlers = next(hosted.handlers for hosted in self.skills if hosted.skill_id == skill)
        intents = handlers.intents if handlers else self.plan.language.intents(skill)
        return [each.text for each in self.plan.language.samples(skill, _SAMPLES) if each.intent in intents]

    def _open_log(self, settings: Settings) -> QuestionLog | None:
        return open_log(self._paths.state, settings.log) if self._logged else None

    def _close_log(self, timeout: float | None) -> None:
        if self.question_log:
            self.question_log.close(timeout)

    def _plan(self, settings: Settings, older: Understanding | None) -> Plan:
        check_masked(settings, self._config, self._paths, self._skill_dirs)
        sources = find_skills(settings, self._paths, self._skill_dirs)
        language = language_of(sources, self._paths, older.language if older else None)
        return Plan(settings, sources, Understanding(language, self.validated.all(), older))

    def _route(self, likeliest: Transcript, others: Iterable[str], turn: Turn) -> Result:
        start, text = self._stage.clock(), likeliest.text
        if len(text) > QUESTION_LIMIT:
            why = f"the question is longer than the limit of {QUESTION_LIMIT:,} characters"
            log.warning("%s", why)
            return Result(text[:QUESTION_LIMIT], why=why)
        if not text.strip():
            return Result(text, why="the question is empty")
        if self.validated.changed():
            self.plan.understanding.set_validated(self.validated.all())
        question = self.understand(text)
        if waiting := self._confirmation.waiting(start):
            request = self.understand(waiting)
            if transcript := confirmed(request, question, likeliest.firm):
                return self._take_up(transcript, turn)
            if denies(request, question):
                return Result(text, why=_DENIED)
            # Or "and eggs" would go on from whatever was asked before the request.
            question = question.after(())
        routing = Routing(self.skills, self.commands, self._recall, turn, start)
        history = self._stage.history
        earlier = history.last
        result = routing.run(question, likeliest.firm, map(self.understand, others))
        history.just_done = history.last is not earlier
        return dataclasses.replace(result, question=text) if result.question == question.text else result

    def _take_up(self, request: Transcript, turn: Turn) -> Result:
        turn.await_whole()
        self._confirmation.drop()
        turn.spoken = Spoken(request.text)
        return self._route(request, (), turn)

    def _conclude(self, result: Result, turn: Turn) -> Result:
        turn.await_whole()
        self._confirmation.drop()
        if turn.cancelled and result.answer is None:
            return result
        unclear = result.why in (_UNCLEAR_SPEECH, DOUBTFUL, _DENIED)
        if result.answer is None and not result.refusal:
            turn.put(self._apology(result))
        result = dataclasses.replace(
            result, said=tuple(turn.said), country=self.plan.settings.location.country_code
        )
        if result.answer is None:
            turn.report(result.to_json)
        if result.intent == FORGET:
            # Its reply may tell of what it undid.
            return result
        log.debug("%r: %r (%s)", result.question, result.answer, result.why)
        # Unclear speech may be talk that was never meant for cqd, so it is not logged.
        if not unclear:
            self.commands.last_said = " ".join(turn.said) or self.commands.last_said
            self._record(result, turn)
        elif result.why == DOUBTFUL:
            # If it was a note, what comes next may be that note again.
            self._secrecy.is_confided(result, lambda: self.understand(result.question))
        return result

    def _apology(self, result: Result) -> Speech:
        """What to say in place of an answer."""
        if result.why == _DENIED:
            return Speech(AGAIN, expect_response=True)
        # A skill that waits for a reply would take the yes for its own.
        if result.why == DOUBTFUL and not self.skills.awaiting_reply():
            return self._confirmation.ask(result.question, self._stage.clock())
        return Speech(UNCLEAR if result.why in (_UNCLEAR_SPEECH, DOUBTFUL) else DONT_KNOW)

    def _forget(self) -> None:
        self._stage.exchange = None
        self._recall.clear()
        self._secrecy = Secrecy()
        if self.question_log:
            self.question_log.erase_last()

    def _record(self, result: Result, turn: Turn) -> None:
        private = self._secrecy.is_private(result)
        if self.question_log is None:
            return
        confided = self._secrecy.is_confided(result, lambda: self.understand(result.question))
        reading = result.reading
        if reading is None and turn.parse and self.plan.settings.log.masked:
            # Only the parser can find what to mask, so here it is worth waiting for.
            reading = turn.parse.get()
        fields = (result.question, result.answer, result.skill, result.level, result.ms, reading)
        entry = Entry(*fields, at=self.clock.now(), private=private or confided, confided=confided)
        self.question_log.record(entry)
