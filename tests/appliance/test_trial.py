import pytest

from cqd.doctor import trial
from cqd.doctor.finding import Patient
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.sections import ListenSettings, ModelSettings
from hearing.kit import TIME, ScriptedEngine, frames, silence, utterance


def test_whisper_hears_pipers_questions_and_leaves_no_cache(models):
    own = ModelSettings(whisper=models / "whisper", piper=models / "piper")
    paths = Paths.find()
    (found,) = trial.hearing(Patient(Settings(listen=ListenSettings(engine="whisper"), models=own), paths))
    assert found.detail.startswith(("whisper heard 4 of 5", "whisper heard 5 of 5"))
    assert not paths.cache.exists()


def test_a_recogniser_is_not_loaded_into_memory_that_a_daemon_needs(monkeypatch):
    monkeypatch.setattr(trial, "free_memory", lambda: 200 * 2**20)
    (found,) = trial.hearing(Patient(Settings(), Paths.find()))
    assert (found.status, "systemctl stop" in found.detail) == ("skipped", True)


@pytest.mark.parametrize(("fed_by", "done_by", "wait"), [(1.0, 1.5, 0.5), (5.2, 5.7, 2.5)])
def test_only_what_is_left_when_the_speech_ends_is_a_wait(fed_by, done_by, wait):
    class Engines:
        first = ScriptedEngine(TIME)
        utterance = staticmethod(utterance)

    clock = iter([0.0, fed_by, done_by]).__next__
    result = trial.attempt(Engines(), TIME, frames(silence(3.2)), clock)
    assert (result.heard, result.wait) == (TIME, pytest.approx(wait))


@pytest.mark.parametrize(
    ("engine", "voice", "right", "wait", "fix"),
    [
        ("vosk", "Piper", 4, 1.0, None),
        ("pocketsphinx", "Piper", 3, 1.0, "better recogniser"),
        ("whisper", "Piper", 3, 1.0, "cqd setup base.en"),
        ("vosk", "espeak-ng", 1, 1.0, "Piper"),
        ("whisper", "Piper", 5, 3.0, "cqd setup vosk"),
        ("vosk", "Piper", 5, 3.0, "get_throttled"),
    ],
)
def test_a_poor_result_has_a_fix_that_suits_the_engine(engine, voice, right, wait, fix):
    attempts = [trial.Attempt(TIME, TIME if n < right else "what dime is it", wait) for n in range(5)]
    found = trial.judge_hearing(attempts, engine, voice, Patient(Settings(), Paths.find()))
    assert f"heard {right} of 5" in found.detail
    assert found.status == ("warning" if fix else "ok")
    assert not fix or fix in found.fix
