"""scripts/install, always under --root or --dry-run."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.paths import Paths
from cqd.settings import load_settings
from installer import boot, steps
from installer.machine import Machine, StepError

PROJECT = Path(__file__).resolve().parents[2]
CONFIG = "dtparam=audio=on\n#dtparam=i2s=on\ndtoverlay=vc4-kms-v3d\n\n[pi5]\ndtoverlay=proto-codec\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait"


@pytest.fixture
def install(tmp_path):
    """Runs the script with the commands that change a machine replaced by ones that leave a trace."""
    traps = tmp_path / "traps"
    traps.mkdir()
    for name in ("apt-get", "systemctl", "usermod", "runuser", "systemd-sysusers", "systemd-tmpfiles"):
        (traps / name).write_text(f"#!/bin/sh\necho {name} >> {tmp_path}/ran\nexit 1\n")
        (traps / name).chmod(0o755)

    def run(*words, status=0):
        assert {"--root", "--dry-run"} & set(words)
        environment = os.environ | {"PATH": f"{traps}:{os.environ['PATH']}", "SUDO_USER": "pat"}
        command = [PROJECT / "scripts/install", *words]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        assert not (tmp_path / "ran").exists()
        return done.stdout + done.stderr

    return run


def card(tmp_path, folder="boot/firmware"):
    root = tmp_path / "my card"
    (root / folder).mkdir(parents=True)
    (root / folder / "config.txt").write_text(CONFIG)
    (root / folder / "cmdline.txt").write_text(CMDLINE)
    return root


def contents(root):
    files = [path for path in root.rglob("*") if path.is_symlink() or path.is_file()]
    return {str(p.relative_to(root)): str(p.readlink()) if p.is_symlink() else p.read_text() for p in files}


@pytest.mark.parametrize("folder", ["boot/firmware", "boot"])
def test_a_mark1_is_set_up_twice_and_undone(install, tmp_path, folder):
    root = card(tmp_path, folder)
    before = contents(root)
    said = install("--root", root, "--mark1")
    assert "skipped (--root): usermod --append --groups cqd -- pat" in said
    after = contents(root)
    added = after[f"{folder}/config.txt"].removeprefix(CONFIG).splitlines()
    assert added[1] == "[all]"
    assert {"dtoverlay=miniuart-bt", "dtoverlay=proto-codec", "dtparam=i2s=on"} < set(added)
    assert after[f"{folder}/cmdline.txt"] == "console=tty1 root=PARTUUID=1234-02 rootwait"
    assert all(after[name + boot.BACKUP] == text for name, text in before.items())
    assert after["etc/systemd/system/serial-getty@ttyAMA0.service"] == "/dev/null"
    assert load_settings(root / "etc/cqd/cqd.toml", Paths.find()).faceplate.mark1

    assert "write:" not in install("--root", root, "--mark1")
    install("--root", root)
    assert contents(root) == after

    (root / "var/lib/cqd/validated.sqlite").write_text("mine")
    install("--root", root, "--uninstall")
    kept = {"etc/cqd/cqd.toml": after["etc/cqd/cqd.toml"], "var/lib/cqd/validated.sqlite": "mine"}
    assert contents(root) == before | kept


def test_the_users_edits_outlive_an_upgrade_and_an_uninstall(install, tmp_path):
    root = card(tmp_path)
    install("--root", root)
    assert (root / "boot/firmware/config.txt").read_text() == CONFIG
    (root / "etc/cqd/cqd.toml").write_text("# mine\n")
    assert "mark1 = true" in install("--root", root, "--mark1")
    for name, more in (("config.txt", "dtoverlay=i2c-rtc,ds3231\n"), ("cmdline.txt", " quiet")):
        with (root / "boot/firmware" / name).open("a") as file:
            file.write(more)
    install("--root", root, "--mark1")
    install("--root", root, "--uninstall")
    found = contents(root)
    assert found["etc/cqd/cqd.toml"] == "# mine\n"
    assert found["boot/firmware/config.txt"] == CONFIG + "[all]\ndtoverlay=i2c-rtc,ds3231\n"
    assert found["boot/firmware/cmdline.txt"] == CMDLINE + " quiet"
    assert found["boot/firmware/config.txt.before-cqd"] == CONFIG


def test_a_dry_run_shows_each_step_and_changes_nothing(install, tmp_path):
    root = card(tmp_path)
    before = sorted(root.rglob("*")), contents(root)
    assert "would write: /boot/firmware/cmdline.txt" in install("--root", root, "--mark1", "--dry-run")
    assert (sorted(root.rglob("*")), contents(root)) == before
    assert "would run: systemctl restart cqd.service" in install("--dry-run")


def test_a_dry_run_copes_with_folders_that_only_root_may_open(tmp_path, capsys):
    rules = "/etc/polkit-1/rules.d/50-cqd.rules"
    machine = Machine(tmp_path, dry_run=True)
    closed = machine.path(rules).parent
    closed.mkdir(0, parents=True)
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        assert (machine.read(rules), machine.target(rules)) == (None, None)
        machine.write(rules, "")
    finally:
        os.seteuid(user)
        closed.chmod(0o700)
    assert "only sudo can tell" in capsys.readouterr().out


def test_refusals_change_nothing(install, tmp_path):
    assert "config.txt" in install("--root", tmp_path / "empty", "--mark1", status=2)
    assert not (tmp_path / "empty").exists()
    assert "other than /" in install("--dry-run", "--root", "", status=2)
    root = card(tmp_path)
    (tmp_path / "outside").mkdir()
    (root / "etc").symlink_to(tmp_path / "outside")
    assert "leads out of" in install("--root", root, status=2)
    assert not any((tmp_path / "outside").iterdir())
    (root / "usr/bin").mkdir(parents=True)
    (root / "usr/bin/env").write_bytes(b"\x7fELF\x01")
    assert "32-bit" in install("--root", root, status=2)


def test_a_32_bit_system_is_refused_though_its_kernel_is_64_bit(install, tmp_path):
    (tmp_path / "traps/getconf").write_text("#!/bin/sh\necho 32\n")
    (tmp_path / "traps/getconf").chmod(0o755)
    assert "32-bit" in install("--dry-run", status=2)


class Rehearsal(Machine):
    """Acts as on a real machine, but only notes its commands. The first that holds `failing` fails."""

    def __init__(self, root, failing=None):
        super().__init__(root)
        self.live, self.failing, self.commands = True, failing, []

    def execute(self, command):
        self.commands.append(" ".join(command))
        if self.failing and self.failing in self.commands[-1]:
            self.failing = None
            return False
        return True


@pytest.mark.parametrize("failing", ["pip_install", "cqd parse", "systemctl restart"])
def test_a_failed_upgrade_leaves_the_old_version_running(tmp_path, failing):
    source, root = tmp_path / "source", card(tmp_path)
    shutil.copytree(PROJECT / "systemd", source / "systemd")
    (source / "pyproject.toml").write_text("one")
    (root / "usr/lib/python3/dist-packages").mkdir(parents=True)
    (root / "usr/lib/python3/dist-packages/lgpio.py").touch()
    steps.install(Rehearsal(root, failing="cqd setup"), source, False, "")
    old = contents(root)
    assert "/usr/lib/python3/dist-packages/lgpio.py" in old.values()

    (source / "pyproject.toml").write_text("two")
    (source / "systemd/cqd.service").write_text("new unit")
    machine = Rehearsal(root, failing)
    with pytest.raises(StepError):
        steps.install(machine, source, False, "")
    assert old.items() <= contents(root).items()
    stopped = "systemctl stop cqd.service" in machine.commands
    assert not stopped or machine.commands[-1] == "systemctl restart cqd.service"

    steps.install(Rehearsal(root), source, False, "")
    (release,) = (root / "opt/cqd/releases").iterdir()
    assert contents(root)["opt/cqd/current"] == f"/opt/cqd/releases/{release.name}" != old["opt/cqd/current"]


LINES = ["[all]", "[pi4]", "[none]", "dtparam=i2s=on", "dtparam=i2s=off", "enable_uart=0", "enable_uart=1"]
LINES += ["dtoverlay=disable-bt", "dtoverlay=proto-codec", "#dtoverlay=miniuart-bt", "dtparam=i2c_arm=on", ""]


@given(st.lists(st.sampled_from(LINES)), st.sampled_from(["\n", "\r\n"]))
def test_any_config_ends_up_right_on_a_pi_3(lines, newline):
    config = newline.join(lines)
    changed = boot.with_mark1(config)
    assert boot.with_mark1(changed) == changed
    assert boot.without_mark1(changed).split() == config.split()
    applies, values, overlays = True, {}, set()
    for line in changed.splitlines():
        name, _, value = line.rpartition("=")
        if line.startswith("["):
            applies = line == "[all]"
        elif applies and name == "dtoverlay":
            overlays.add(value)
        elif applies:
            values[name] = value
    assert (values["enable_uart"], values["dtparam=i2s"], values["dtparam=i2c_arm"]) == ("1", "on", "on")
    assert overlays in ({"proto-codec", "miniuart-bt"}, {"proto-codec", "disable-bt"})


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_the_kernels_command_line_stays_one_line(end):
    original = f"console=tty1 console=ttyAMA0,115200 root=/dev/x{end}"
    assert boot.without_console(original) == f"console=tty1 root=/dev/x{end}"
    assert boot.with_console(f"quiet{end}", original) == f"console=ttyAMA0,115200 quiet{end}"
