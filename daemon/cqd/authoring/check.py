"""Asking a skill its own grammar's questions, with every other skill loaded."""

import contextlib
import difflib
import logging
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cqd.answering.assistant import Assistant
from cqd.answering.result import Outcome, Result
from cqd.authoring import files, vocabulary
from cqd.authoring.report import Loss, Report
from cqd.errors import InputError
from cqd.hosting.call import Call
from cqd.hosting.discovery import Source, discover
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.skill_host import SkillHost
from cqd.paths import Paths
from cqd.settings import Settings

# A slow skill must not make its own check endless.
_MOST_SECONDS = 30.0
_RETIMED = 5


@dataclass(frozen=True)
class Trial:
    """What to ask. `questions` come on top of the samples."""

    samples: int = 200
    seed: int = 0
    questions: Sequence[str] = ()
    least_share: float = 0.0
    now: datetime | None = None


def check(target: str, settings: Settings, paths: Paths, skill_dirs: Sequence[Path], trial: Trial) -> Report:
    """`target` is a skill's folder or name. Raises InputError if the skill or its grammar does not load."""
    source, skill_dirs = _locate(target, paths, skill_dirs)
    disabled = tuple(
        name for name in settings.skills.disabled if name.casefold() != source.skill_id.casefold()
    )
    settings = replace(settings, skills=replace(settings.skills, disabled=disabled))
    report = Report(source.skill_id, str(source.folder), least_share=trial.least_share)
    with contextlib.closing(Assistant(settings, paths, skill_dirs, now=trial.now, logged=False)) as assistant:
        hosted = next(each for each in assistant.skills if each.skill_id == source.skill_id)
        questions = _questions(assistant, hosted, trial, report)
        with _failures(source.skill_id, report.errors):
            _ask_all(assistant, hosted, questions, report)
            phrases = assistant.skills.phrases(only=hosted.skill_id).get(hosted.skill_id, [])
        words = vocabulary.words_of(source, assistant.plan.language, [*phrases, *trial.questions])
        _add_notes(assistant, hosted, report)
    report.errors += [fault for fault in files.unreadable_files(source.folder) if fault not in report.errors]
    unrendered = getattr(getattr(hosted.skill, "dialog_renderer", None), "missing", ())
    report.missing_dialogs = {key: "asked for while answering" for key in unrendered if " " not in key}
    report.missing_dialogs |= files.missing_dialogs(source.folder)
    report.unknown_words = vocabulary.unknown_words(words, settings, paths)
    return report


def _locate(target: str, paths: Paths, skill_dirs: Sequence[Path]) -> tuple[Source, Sequence[Path]]:
    """A skill that would be loaded anyway keeps its place in the order, which settles ties."""
    known = discover(skill_dirs, paths.skills)
    folder = Path(os.path.realpath(target))
    if os.path.isfile(folder / "__init__.py"):  # noqa: PTH113 (Path.is_file raises if forbidden)
        for source in known:
            if source.folder.resolve() == folder:
                return source, skill_dirs
        for source in discover([folder], paths.skills):
            if source.folder == folder:
                return source, [folder, *skill_dirs]
        raise InputError("this holds skills, and is not one; name one of them", target)
    by_name = {source.skill_id: source for source in known}
    if target in by_name:
        return by_name[target], skill_dirs
    if os.path.exists(folder):  # noqa: PTH110
        raise InputError("this is not a skill's folder, as it has no __init__.py", target)
    near = difflib.get_close_matches(target, by_name, 1)
    raise InputError(
        "there is no such folder or skill" + (f"; did you mean {near[0]}?" if near else ""), target
    )


def _questions(
    assistant: Assistant, hosted: HostedSkill, trial: Trial, report: Report
) -> dict[str, str | None]:
    """Each distinct question, with the intent that the grammar gives it."""
    language = assistant.plan.language
    sampled = language.samples(hosted.skill_id, trial.samples, trial.seed)
    if problem := hosted.problem or language.problems.get(hosted.skill_id):
        raise InputError(problem)
    if hosted.skill is None:
        raise InputError("the skill had not finished loading by the deadline", hosted.folder)
    others = [*trial.questions, *files.intent_questions(hosted.folder, trial.samples, trial.seed)]
    if not sampled and not others:
        report.notes.append("there is no grammar or .intent file to sample; give questions with --question")
    return dict.fromkeys(others) | {example.text: example.intent for example in sampled}


def _ask_all(
    assistant: Assistant, hosted: HostedSkill, questions: dict[str, str | None], report: Report
) -> None:
    give_up = time.monotonic() + _MOST_SECONDS
    for question, intent in questions.items():
        if hosted.state == "stuck" or time.monotonic() > give_up:
            report.notes.append(f"stopped after {report.samples} of {len(questions)} questions, for time")
            return
        result = _ask(assistant, hosted.skill_id, question, report)
        report.samples += 1
        if result.skill != hosted.skill_id:
            report.lost.append(Loss(question, result.skill, _why_lost(result, hosted.skill_id, intent)))
    # A first look-up that loads data, or a busy moment, does not make a slow skill.
    for question, _ in report.slow[:_RETIMED]:
        if hosted.state == "ready" and time.monotonic() < give_up:
            _ask(assistant, hosted.skill_id, question, report)


def _ask(assistant: Assistant, skill: str, question: str, report: Report) -> Result:
    result = assistant.ask(question)
    if waiting := assistant.skills.awaiting_reply():
        # Or it would take the next sample for its reply.
        waiting[0].interrupt()
        _await(assistant, waiting[1])
    for mine in (each for each in result.candidates if each.skill == skill):
        if mine.outcome is Outcome.TIMEOUT:
            report.errors.append(f'it missed the deadline on "{question}"')
        if mine.outcome is not Outcome.SKIPPED:
            report.match_ms[question] = min(report.match_ms.get(question, mine.ms), mine.ms)
    return result


def _why_lost(result: Result, skill: str, intent: str | None) -> str:
    mine = next((each for each in result.candidates if each.skill == skill), None)
    if mine is None or mine.bid:
        return result.why
    if mine.outcome is not Outcome.DECLINED:
        return f"it did not bid ({mine.outcome.value})"
    if intent and (reading := result.reading):
        if reading.intent != intent:
            return f"declined; the parser read {reading.intent}, not {intent}"
        if reading.unexplained:
            return f"declined; unexplained words: {' '.join(reading.unexplained)}"
    return "declined"


def _add_notes(assistant: Assistant, hosted: HostedSkill, report: Report) -> None:
    language = assistant.plan.language
    if hosted.topic == "":
        report.least_share = 0.0
        report.notes.append("the skill says that it has no data yet, so its share is not judged")
    own = set(language.intents(hosted.skill_id))
    others = [each.skill_id for each in assistant.skills if each is not hosted]
    if sharing := [name for name in others if own.intersection(language.intents(name))]:
        report.notes.append(f"it shares intents with {', '.join(sharing)}")
    if absent := [each.skill_id for each in assistant.skills if each.skill is None]:
        report.notes.append(f"not loaded, so not competing: {', '.join(absent)}; see `cqd skill list`")


def _await(assistant: Assistant, call: Call) -> None:
    stage = assistant.skills.stage
    with stage.changed:
        stage.changed.wait_for(lambda: call.finished, stage.patience)


@contextlib.contextmanager
def _failures(skill: str, found: list[str]) -> Iterator[None]:
    """Collect what the host logs about this skill: a failure in CQS_action shows nowhere else."""

    def collect(record: logging.LogRecord) -> bool:
        before, mine, cause = record.getMessage().partition(f"skill {skill} failed ")
        if mine and not before and cause not in found:
            found.append(cause)
        return not mine

    logger = logging.getLogger(SkillHost.__module__)
    logger.filters.insert(0, collect)
    try:
        yield
    finally:
        logger.removeFilter(collect)
