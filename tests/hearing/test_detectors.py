import pytest

from cqd.hearing import detectors


@pytest.mark.parametrize(
    ("cpu", "runs"),
    [
        ("flags\t: fpu sse4_2 popcnt", False),
        ("flags\t: fpu sse4_2 avx f16c", False),
        ("flags\t: fpu avx f16c fma avx2", True),
        ("Features\t: fp asimd crc32", True),
    ],
    ids=["Nehalem", "Ivy Bridge", "Haswell", "Pi 3"],
)
def test_silero_is_not_loaded_on_a_processor_that_it_would_crash(cpu, runs, tmp_path, monkeypatch):
    monkeypatch.setattr(detectors, "SileroVoice", lambda: "silero")
    (tmp_path / "cpuinfo").write_text(f"processor\t: 0\n{cpu}\n")
    assert (detectors.open_voice_detector(tmp_path / "cpuinfo") == "silero") == runs
