"""Asking a skill its own grammar's questions, with every other skill loaded."""

import contextlib
import difflib
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cqd.answering.assistant import Assistant
from cqd.answering.result import Outcome, Result
from cqd.authoring import files, methods, vocabulary
from cqd.authoring.report import Loss, Report
from cqd.errors import InputError
from cqd.hosting.discovery import Source, discover, is_skill
from cqd.hosting.hosted import HostedSkill
from cqd.hosting.skill_host import collecting_failures
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.skill import GrammarSkill
from cqd.skill.answer import Meaning

# A slow skill must not make its own check endless.
_MOST_SECONDS = 30.0
_RETIMED = 5
_UNMATCHED = (
    '"{}" is a sample of {}, but does not match it: a declared function needs a label with a resolver, '
    "and a slot of a value or a dictionary must hold one"
)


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
        # A folder of wordings has no hosted skill.
        hosted = next((each for each in assistant.skills if each.source == source), None)
        questions = _questions(assistant, source, hosted, trial, report)
        report.mistakes = methods.mistakes(assistant, source)
        with collecting_failures(source.skill_id, report.errors):
            _ask_all(assistant, hosted, questions, report)
            phrases = assistant.skills.listed("cqd_phrases", only=source.skill_id).get(source.skill_id) or []
        words = vocabulary.words_of(source, assistant.plan.language, [*phrases, *trial.questions])
        _add_notes(assistant, hosted, report)
    report.errors += [fault for fault in files.unreadable_files(source.folder) if fault not in report.errors]
    unrendered = getattr(getattr(hosted and hosted.skill, "dialog_renderer", None), "missing", ())
    report.missing_dialogs = {key: "asked for while answering" for key in unrendered if " " not in key}
    report.missing_dialogs |= files.missing_dialogs(source.folder)
    report.unknown_words = vocabulary.unknown_words(words, settings, paths)
    return report


def _locate(target: str, paths: Paths, skill_dirs: Sequence[Path]) -> tuple[Source, Sequence[Path]]:
    """A skill that would be loaded anyway keeps its place in the order, which settles ties."""
    known = discover(skill_dirs, paths.skills)
    folder = Path(os.path.realpath(target))
    if is_skill(folder):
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
        raise InputError("this is not a skill's folder, as it has no __init__.py and no grammar", target)
    near = difflib.get_close_matches(target, by_name, 1)
    raise InputError(
        "there is no such folder or skill" + (f"; did you mean {near[0]}?" if near else ""), target
    )


def _questions(
    assistant: Assistant, source: Source, hosted: HostedSkill | None, trial: Trial, report: Report
) -> dict[str, str | None]:
    """Each distinct question, with the intent that the grammar gives it."""
    language = assistant.plan.language
    sampled = language.samples(source.skill_id, trial.samples, trial.seed)
    if problem := (hosted and hosted.problem) or language.problems.get(source.skill_id):
        raise InputError(problem)
    if hosted and hosted.skill is None:
        raise InputError("the skill had not finished loading by the deadline", source.folder)
    # A reply is no question, and nothing would answer it.
    replies = hosted.handlers.replies if hosted and hosted.handlers else {}
    sampled = [example for example in sampled if example.intent not in replies]
    others = [*trial.questions, *files.intent_questions(source.folder, trial.samples, trial.seed)]
    if not sampled and not others:
        report.notes.append("there is no grammar or .intent file to sample; give questions with --question")
    return dict.fromkeys(others) | {example.text: example.intent for example in sampled}


def _ask_all(
    assistant: Assistant, hosted: HostedSkill | None, questions: dict[str, str | None], report: Report
) -> None:
    give_up = time.monotonic() + _MOST_SECONDS
    unmatched: dict[str, str] = {}
    for question, intent in questions.items():
        if (hosted and hosted.state == "stuck") or time.monotonic() > give_up:
            report.notes.append(f"stopped after {report.samples} of {len(questions)} questions, for time")
            break
        # Only an intent that has a method is matched; the others are the parser's business.
        by_grammar = intent if intent and methods.has_method(assistant, intent) else None
        meanings = [each for each in assistant.understand(question).as_said if each.intent == intent]
        if by_grammar and not meanings:
            unmatched.setdefault(by_grammar, question)
        result = _ask(assistant, question, report)
        report.samples += 1
        if not _won(result, hosted, intent):
            why = _why_lost(result, report.skill) or _why_declined(
                assistant, result, hosted, intent, meanings
            )
            report.lost.append(Loss(question, result.skill, why))
    report.mistakes += [_UNMATCHED.format(question, intent) for intent, question in unmatched.items()]
    # A first look-up that loads data, or a busy moment, does not make a slow skill.
    for question, _ in report.slow[:_RETIMED]:
        if hosted and hosted.state == "ready" and time.monotonic() < give_up:
            _ask(assistant, question, report)


def _ask(assistant: Assistant, question: str, report: Report) -> Result:
    """Ask, but carry out no built-in command and no skill's action."""
    # The flags are set before each question, since a slow skill may have loaded meanwhile.
    for hosted in assistant.skills:
        if isinstance(hosted.skill, GrammarSkill):
            hosted.skill._cqd_rehearsing = True
    assistant.commands.rehearsing = True
    result = assistant.ask(question)
    if waiting := assistant.skills.awaiting_reply():
        # A skill that waits for a reply would take the next sample for it.
        asker, call = waiting
        asker.interrupt()
        assistant.skills.await_calls([call], assistant.skills.stage.patience)
    for mine in (each for each in result.candidates if each.skill == report.skill):
        if mine.outcome is Outcome.TIMEOUT:
            report.errors.append(f'it missed the deadline on "{question}"')
        if mine.outcome is not Outcome.SKIPPED:
            report.match_ms[question] = min(report.match_ms.get(question, mine.ms), mine.ms)
    return result


def _won(result: Result, hosted: HostedSkill | None, intent: str | None) -> bool:
    """A wording for another skill's intent has won if that intent answers it."""
    if hosted and hosted.skill_id in (result.skill, result.refused_by):
        return True
    own = hosted and (
        hosted.asks_itself or not intent or (hosted.handlers and intent in hosted.handlers.intents)
    )
    return not own and result.answer is not None and intent in (None, result.intent)


def _why_lost(result: Result, skill: str) -> str | None:
    """None if the skill declined, or had no part."""
    mine = next((each for each in result.candidates if each.skill == skill), None)
    if mine is None:
        return result.why if result.skill else None
    if mine.bid:
        return result.why
    return None if mine.outcome is Outcome.DECLINED else f"it did not bid ({mine.outcome.value})"


def _why_declined(
    assistant: Assistant,
    result: Result,
    hosted: HostedSkill | None,
    intent: str | None,
    meanings: list[Meaning],
) -> str:
    if intent is None:
        return "declined"
    if methods.has_method(assistant, intent):
        return methods.why_declined(assistant, meanings[0]) if meanings else "it does not match its grammar"
    if hosted is None or not hosted.asks_itself:
        return f"{intent} has no method"
    if result.reading and result.reading.intent != intent:
        return f"declined; the parser read {result.reading.intent}, not {intent}"
    if result.reading and result.reading.unexplained:
        return f"declined; unexplained words: {' '.join(result.reading.unexplained)}"
    return "declined"


def _add_notes(assistant: Assistant, hosted: HostedSkill | None, report: Report) -> None:
    language = assistant.plan.language
    if hosted and hosted.topic == "":
        report.least_share = 0.0
        report.notes.append("the skill says that it has no data yet, so its share is not judged")
    methods_of = hosted.handlers.intents.values() if hosted and hosted.handlers else ()
    if any(handler.acts for handlers in methods_of for handler in handlers):
        report.notes.append("its @acts methods were not run; test them with the `ask` fixture")
    own = set(language.intents(report.skill))
    others = [each.skill_id for each in assistant.skills if each is not hosted]
    if sharing := [name for name in others if own.intersection(language.intents(name))]:
        report.notes.append(f"it shares intents with {', '.join(sharing)}")
    if absent := [each.skill_id for each in assistant.skills if each.skill is None]:
        report.notes.append(f"not loaded, so not competing: {', '.join(absent)}; see `cqd skill list`")
