"""Speech models and knowledge files. None is loaded whole, as a daemon may be using the memory."""

import importlib.util
from collections.abc import Callable, Iterator
from pathlib import Path

from cqd.doctor.finding import Finding, Patient, verdict
from cqd.errors import InputError
from cqd.files import read_text
from cqd.hearing.engines.choice import check_named
from cqd.models.catalogue import Installable, catalogue
from cqd.models.folders import find_model, missing_file, own_folder
from cqd.models.needs import machine_memory, why_unused
from cqd.programs import pip_install
from cqd.speaking.voices import choose_voices
from cqd.terminal import counted


def speech_models(patient: Patient) -> Iterator[Finding]:
    for model in catalogue().values():
        yield _model(model, patient)
    try:
        check_named(patient.settings, patient.paths)
        voices = choose_voices(patient.settings, patient.paths)
    except InputError as error:
        fix = 'Install it, or set the engine to "auto": cqd does not start until then.'
        yield Finding("models", "fault", error.cause, fix)
        return
    if not voices:
        yield Finding("models", "fault", "there is no voice", "Run `sudo apt install espeak-ng`.")


def _model(model: Installable, patient: Patient) -> Finding:
    name, own = model.name, own_folder(model.name, patient.settings)
    if own and (lacking := missing_file(name, own)):
        fix = f"Correct models.{name} in the settings, or remove it."
        return Finding("models", "fault", f"{name}: {own} has no {lacking}", fix)
    if reason := why_unused(name, patient.settings, patient.paths, machine_memory()):
        return Finding("models", "skipped", f"{name} is not needed: {reason}")
    fix = f"Run {patient.command(f'setup {name}')} and restart cqd."
    if not all(map(importlib.util.find_spec, model.modules)):
        detail = f"{name} is not installed, so {model.without}"
        return Finding("models", "warning", detail, f"Run `{pip_install(model.package)}`. {fix}")
    folder = find_model(name, patient.settings, patient.paths)
    detail = f"{name}: {folder}" if folder else f"{name} has no model, so {model.without}"
    return verdict("models", folder is not None, detail, fix, "warning")


def knowledge(patient: Patient) -> Iterator[Finding]:
    files = patient.settings.knowledge
    if not files.archives() and "wikipedia" not in patient.settings.skills.disabled:
        yield _no_archive(patient)
    for archive in files.archives():
        yield _wikipedia(archive, patient)
    for calendar in files.calendars:
        yield _file(calendar, _calendar, "Export it again as an .ics file, or correct knowledge.calendars.")
    if files.notes and (files.notes != patient.paths.config / "notes.txt" or _exists(files.notes)):
        yield _file(files.notes, _notes, "Save it as UTF-8 text, or correct knowledge.notes.")
    if "dictionary" not in patient.settings.skills.disabled:
        yield _wordnet(files.wordnet)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _file(path: Path, describe: Callable[[Path], str], fix: str) -> Finding:
    try:
        return Finding("knowledge", "ok", f"{path}: {describe(path)}")
    except OSError as error:
        return Finding("knowledge", "fault", f"{path}: {error.strerror}", fix)
    except InputError as error:
        place = f"{path}:{error.line}" if error.line else path
        return Finding("knowledge", "fault", f"{place}: {error.cause}", fix)


def _get_libzim() -> str:
    return f"Run `{pip_install('cqd[wikipedia]')}`, which brings libzim, under the GPL."


def _no_archive(patient: Patient) -> Finding:
    fix = f"Run {patient.command('setup wikipedia')}."
    if importlib.util.find_spec("libzim") is None:
        fix = f"{_get_libzim()} {fix}"
    return Finding("knowledge", "warning", "there is no Wikipedia archive, so cqd knows few people", fix)


def _wikipedia(path: Path, patient: Patient) -> Finding:
    from cqd_skills.wikipedia.checkup import check

    fix = f"Run {patient.command('setup wikipedia')}."
    if path in patient.settings.knowledge.wikipedia:
        fix = "Download the archive again, or correct knowledge.wikipedia."
    try:
        # A large archive may be split into .zimaa, .zimab and so on.
        if not path.with_name(f"{path.name}aa").exists():
            path.open("rb").close()
        checkup = check(path)
    except OSError as error:
        return Finding("knowledge", "fault", f"{path}: {error.strerror}", fix)
    except RuntimeError as error:
        return Finding("knowledge", "fault", f"{path}: not a whole Kiwix archive ({error})", fix)
    except ImportError:
        return Finding("knowledge", "fault", f"{path}: libzim is missing", _get_libzim())
    fix = (
        "Use one of Kiwix's English archives. If this is one, its markup may be newer than cqd: upgrade cqd."
    )
    return verdict("knowledge", not checkup.failed, f"{path}: {checkup}", fix, "warning")


def _calendar(path: Path) -> str:
    from cqd_skills.calendar.folders import find_calendars
    from cqd_skills.calendar.ics import calendar_text

    files = [Path(name) for name in find_calendars([path]).files]
    for file in files:
        try:
            calendar_text(file)
        except InputError as error:
            raise InputError(error.cause if file == path else f"{file.name}: {error.cause}") from None
    return counted(len(files), "iCalendar file")


def _notes(path: Path) -> str:
    return f"{len(read_text(path).splitlines()):,} lines"


def _wordnet(setting: Path | None) -> Finding:
    from cqd_skills.dictionary.wordnet import find_folder

    try:
        return Finding("knowledge", "ok", f"WordNet: {find_folder(setting)}")
    except InputError as error:
        fix = "Run `sudo apt install wordnet-base`, or set knowledge.wordnet to WordNet's dict folder."
        return Finding("knowledge", "fault" if setting else "warning", str(error), fix)
