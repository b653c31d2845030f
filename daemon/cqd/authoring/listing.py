"""Every skill's state."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cqd.answering.assistant import Assistant
from cqd.hosting.discovery import discover
from cqd.hosting.hosted import HostedSkill
from cqd.paths import Paths
from cqd.settings import Settings


@dataclass(frozen=True)
class Listed:
    """`state` is ready, loading, stuck, failed or disabled.

    It is impaired if the skill's grammar is broken, and wordings if the skill is only a grammar.
    """

    skill: str
    state: str
    origin: str
    folder: str
    topic: str | None = None
    problem: str | None = None


def list_skills(settings: Settings, paths: Paths, skill_dirs: Sequence[Path]) -> list[Listed]:
    """Load the skills as the daemon would. They come in the order that settles ties."""
    with contextlib.closing(Assistant(settings, paths, skill_dirs, logged=False)) as assistant:
        assistant.skills.await_slow_loading()
        language = assistant.plan.language
        loaded = {each.skill_id: _listed(each, language.problem(each.skill_id)) for each in assistant.skills}
        for source in assistant.plan.sources:
            if not source.has_code:
                problem = language.problem(source.skill_id)
                state = "impaired" if problem else "wordings"
                loaded[source.skill_id] = Listed(
                    source.skill_id, state, source.origin, str(source.folder), None, problem
                )
    if not settings.skills.disabled:
        return [loaded[source.skill_id] for source in assistant.plan.sources]
    return [
        loaded.get(source.skill_id) or Listed(source.skill_id, "disabled", source.origin, str(source.folder))
        for source in discover(skill_dirs, paths.skills)
    ]


def _listed(hosted: HostedSkill, grammar_problem: str | None) -> Listed:
    state = "impaired" if hosted.state == "ready" and grammar_problem else hosted.state
    problem = hosted.problem or grammar_problem
    if state == "loading":
        problem = f"it had not finished loading{hosted.whereabouts()}"
    return Listed(hosted.skill_id, state, hosted.source.origin, str(hosted.folder), hosted.topic, problem)
