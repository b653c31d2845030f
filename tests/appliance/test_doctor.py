import contextlib
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cqd.doctor import permissions
from cqd.doctor.finding import Patient
from cqd.doctor.machine import MIB, judge_memory
from cqd.doctor.sound import judge_level
from cqd.paths import Paths
from cqd.settings import load_settings
from support.process import Running, cqd, eventually, json_lines
from support.pulse import PulseAudio

CHECKS = {"settings", "daemon", "microphone", "level", "speaker", "serial port", "firmware", "gpio"}
CHECKS |= {"echo", "models", "knowledge", "clock", "permissions", "memory", "disk", "hearing"}


def doctor(*words, quick=True, **options):
    """The worst finding of each check."""
    words += ("--quick",) if quick else ()
    findings = json_lines(cqd("doctor", "--json", *words, **options))
    assert all(bool(each["fix"]) == (each["status"] in ("warning", "fault")) for each in findings)
    order = ["skipped", "ok", "warning", "fault"]
    return {each["check"]: each for each in sorted(findings, key=lambda each: order.index(each["status"]))}


def statuses(found, *checks):
    return [found[check]["status"] for check in checks]


def test_bad_settings_are_a_finding_and_nothing_is_touched(bare, private_folders):
    bare(more="[faceplate]\nmark = true")
    before = sorted(private_folders.rglob("*"))
    found = doctor(quick=False)
    assert set(found) == CHECKS
    assert found["hearing"]["detail"].startswith("pocketsphinx heard")
    assert statuses(found, "settings", "serial port", "gpio") == ["fault", "skipped", "skipped"]
    assert "did you mean mark1?" in found["settings"]["detail"]
    assert sorted(private_folders.rglob("*")) == before


def test_each_fault_comes_with_its_fix(bare, tmp_path):
    (tmp_path / "cut.zim").write_bytes(b"ZIM\x04")
    (tmp_path / "page.ics").write_text("<html>")
    knowledge = f'wikipedia = ["{tmp_path}/cut.zim", "lost.zim"]\ncalendars = ["{tmp_path}/page.ics"]'
    devices = f'[faceplate]\nport = "{tmp_path}/tty"\n[listen]\ndevice = "gone"\n[speak]\ndevice = "gone"'
    bare(more=f'{devices}\n[knowledge]\n{knowledge}\n[models]\nvosk = "nowhere"\n[gpio]\nled = 4')
    done = cqd("doctor", "--quick", env=os.environ | {"GPIOZERO_PIN_FACTORY": "absent"})
    faults = [line.split()[0] for line in done.stdout.splitlines() if " FAULT " in line]
    assert faults == ["microphone", "speaker", "serial", "gpio", "models", *["knowledge"] * 3]
    assert all(word in done.stdout for word in ("miniuart-bt", "lgpio", "cqd devices", "8 faults"))
    assert (done.returncode, done.stderr) == (0, "")


def test_devices_are_tried_directly_or_through_the_daemon_that_holds_them(bare, warm, emulator):
    bare(more=f'[faceplate]\nport = "{emulator.port}"\n[gpio]\nled = 4')
    working = ("microphone", "speaker", "serial port", "firmware", "gpio")
    with PulseAudio() as pulse:
        environment = pulse.environment() | {"GPIOZERO_PIN_FACTORY": "mock"}
        found = doctor(env=environment)
        assert statuses(found, *working) == ["ok"] * 5
        assert "silent" in found["level"]["detail"]
        with Running(env=environment) as daemon:
            daemon.until("ready")
            eventually(lambda: json_lines(cqd("ctl", "--json", "status"))[0]["firmware"])
            # With no sound server in its own environment, only the daemon can have told it.
            found = doctor()
            # To this process the daemon's devices are as good as busy: PortAudio does not list them.
            listed = cqd("devices", "--json")
    chosen = [(row["direction"], row["rate"]) for row in json_lines(listed) if row["chosen"]]
    assert (chosen, listed.stderr) == ([("input", None), ("output", None)], "")
    assert statuses(found, "daemon", "skills", *working) == ["ok"] * 7
    assert "silent" in found["level"]["detail"]


def test_a_daemon_that_does_not_reply_keeps_its_devices(bare, emulator):
    bare(more=f'[faceplate]\nport = "{emulator.port}"')
    Paths.find().runtime.mkdir()
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(Paths.find().runtime / "control.sock"))
        server.listen()
        with ThreadPoolExecutor() as pool:
            examined = pool.submit(doctor)
            server.settimeout(0.1)
            while not examined.done():
                with contextlib.suppress(TimeoutError):
                    server.accept()[0].close()
    found = examined.result()
    assert statuses(found, "daemon", "microphone", "speaker", "serial port") == ["fault", *["skipped"] * 3]
    assert not emulator.lines


def test_what_the_services_user_cannot_reach(bare, tmp_path):
    (tmp_path / "tty").touch(0o600)
    bare(more=f'[knowledge]\nwikipedia = ["/home/pat/top.zim"]\n[faceplate]\nport = "{tmp_path}/tty"')
    paths = Paths.find()
    patient = Patient(load_settings(None, paths), paths, is_service=True)
    paths.state.mkdir(parents=True)
    stranger = permissions.Account("cqd", os.geteuid() + 1, frozenset())
    found = dict(permissions.obstacles(patient, stranger))
    assert "Move it" in found["the service's sandbox hides /home/pat/top.zim"]
    assert "usermod -aG" in found[f"cqd cannot open {tmp_path}/tty"]
    assert f"chown -R cqd: {paths.state}" in found[f"cqd cannot write to {paths.state}"]
    assert "chown" not in found[f"cqd cannot create {paths.cache}"], "the folder above is not cqd's to take"
    assert stranger.may(Path(os.devnull), os.R_OK | os.W_OK)


def test_a_file_in_place_of_a_folder_is_named(private_folders):
    paths = Paths.find()
    paths.data.mkdir(parents=True)
    files = [paths.skills, private_folders / "state"]
    for file in files:
        file.touch()
    found = permissions.permissions(Patient(load_settings(None, paths), paths))
    assert [each.detail for each in found] == [f"{file} should be a folder, and is not" for file in files]


@pytest.mark.parametrize(("peak", "status"), [(-100, "warning"), (-30, "ok"), (-2, "warning")])
def test_levels(peak, status):
    assert judge_level(peak).status == status


def test_memory():
    cases = [(905, 700, False), (905, 200, True), (905, 200, False), (416, 300, True)]
    found = [judge_memory(total * MIB, free * MIB, running).status for total, free, running in cases]
    assert found == ["ok", "ok", "warning", "warning"]
