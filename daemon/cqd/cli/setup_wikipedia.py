"""`cqd setup wikipedia`: whether to download an archive, and what to say of it."""

import importlib.util
from pathlib import Path
from typing import Literal

from cqd.models.download import SetupError
from cqd.models.install import Progress
from cqd.models.wikipedia import install_archive, published, receipt_of
from cqd.programs import pip_install
from cqd.settings import Settings

Status = Literal["installed", "present", "skipped", "failed"]

_NO_LIBZIM = (
    "libzim is not installed, so cqd cannot read Wikipedia. It is under the GPL, and so is an extra: "
    "run `{}`, and then `cqd setup wikipedia`."
)


def why_unwanted(settings: Settings) -> str | None:
    """Why a plain `cqd setup` leaves Wikipedia out."""
    if "wikipedia" in settings.skills.disabled:
        return "the skill is disabled"
    if settings.knowledge.wikipedia:
        return "knowledge.wikipedia names archives of your own"
    return None


def set_up_wikipedia(
    settings: Settings, size: str | None, update: bool, progress: Progress
) -> tuple[Status, str]:
    """With no `size`, an archive that is there keeps its own. The mirror is asked only if one is needed."""
    if importlib.util.find_spec("libzim") is None:
        return "skipped", _NO_LIBZIM.format(pip_install("cqd[wikipedia]"))
    target = settings.knowledge.download
    assert target, "load_settings gives it a default"
    receipt, present = receipt_of(target), _report(target)
    size = size or receipt.size
    if present and size == receipt.size and not update:
        return "present", f"{present}. `cqd setup wikipedia --update` looks for a newer one."
    try:
        download = published(settings.knowledge.mirror, size)
        if present and download.sha256 == receipt.sha256:
            return "present", f"{present}. The mirror has no newer one."
        install_archive(download, size, target, lambda path: _prepare(path, target), progress)
    except SetupError as error:
        meanwhile = (
            "cqd keeps the archive that it has" if present else "cqd knows little of people and history"
        )
        return "failed", f"{error}. Until this succeeds, {meanwhile}."
    return "installed", f"{_report(target)}."


def _report(path: Path) -> str | None:
    """How the archive did on the known questions, or None if there is none that opens."""
    from cqd_skills.wikipedia.checkup import check

    try:
        return f"{path}: {check(path)}"
    except (RuntimeError, OSError):
        return None


def _prepare(path: Path, target: Path) -> None:
    from cqd_skills.wikipedia.archive import Archive

    try:
        archive = Archive(path)
        if not archive.article_count:
            raise SetupError(f"{path.name} holds no articles, and was discarded")
        archive.save_titles(target)
    except RuntimeError as error:
        cause = " ".join(str(error).split())
        raise SetupError(
            f"{path.name} matches its checksum but does not open, and was discarded ({cause})"
        ) from None
