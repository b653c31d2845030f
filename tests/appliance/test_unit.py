"""The files in systemd/, as systemd's own tools read them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from cqd.paths import SERVICE, Paths
from support.process import CQD
from support.pulse import PulseAudio
from support.skills import write_skill

UNITS = Path(__file__).resolve().parents[2] / "systemd"


def tool(*command, **options):
    if not shutil.which(command[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{command[0]} is not installed")
    return subprocess.run(command, capture_output=True, text=True, **options)


def values(key):
    return re.findall(rf"^{key}=(.*)$", (UNITS / "cqd.service").read_text(), re.M)


@pytest.mark.parametrize("networked", [False, True])
def test_the_units_verify_and_the_sandbox_scores_3_or_less(tmp_path, networked):
    units = [shutil.copy(unit, tmp_path) for unit in UNITS.glob("*.service")]
    if networked:
        (tmp_path / "cqd.service.d").mkdir()
        shutil.copy(UNITS / "network.conf", tmp_path / "cqd.service.d")
    verified = tool("systemd-analyze", "verify", *units)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    score = ["systemd-analyze", "security", "--offline=true", "--threshold=30", "--json=short"]
    scored = tool(*score, tmp_path / "cqd.service")
    assert scored.returncode == 0, scored.stdout
    closed = {row["json_field"]: row["set"] for row in json.loads(scored.stdout)}
    locks = ("PrivateNetwork", "IPAddressDeny", "RestrictAddressFamilies_AF_INET_INET6")
    assert [closed[lock] for lock in locks] == [not networked] * 3
    assert closed["RestrictAddressFamilies_AF_UNIX"] is False


def system_calls(names):
    """The calls that a list of names and @groups stands for."""
    calls = {name for name in names if not name.startswith("@")}
    if groups := [name for name in names if name.startswith("@")]:
        listed = tool("systemd-analyze", "syscall-filter", *groups).stdout
        calls |= system_calls(re.findall(r"^ +([@\w-]+)$", listed, re.M))
    return calls


def test_the_sandbox_allows_all_that_a_real_run_does(bare, warm, user_skills, emulator, tmp_path):
    allowed = set()
    for line in values("SystemCallFilter"):
        calls = system_calls(line.lstrip("~").split())
        allowed = allowed - calls if line.startswith("~") else allowed | calls
    write_skill(user_skills, "timely", "return utt, Level.EXACT, str(self.clock_is_set)")
    command = ["strace", "-f", "-qq", "-o", tmp_path / "trace", *CQD, "--simulate", "--port", emulator.port]
    bare(more="[speak]\nspeed = 2")
    with PulseAudio() as pulse:
        done = tool(*command, input="is it set\nvolume 3\n", env=pulse.environment())
    assert done.returncode == 0, done.stderr
    assert "listening with" in done.stderr
    trace = (tmp_path / "trace").read_text(errors="replace")
    made = set(re.findall(r"^\d+ +(\w+)\(", trace, re.M))
    assert {"execve", "fsync", "fchown"} <= made
    assert made <= allowed
    assert {"adjtimex", "clock_adjtime"} <= allowed and not values("ProtectClock")
    assert set(re.findall(r"socket(?:pair)?\((AF_\w+)", trace)) <= set(values("RestrictAddressFamilies"))


def test_the_unit_the_installer_and_the_commands_agree_on_the_folders():
    bases = {"Configuration": "/etc", "State": "/var/lib", "Cache": "/var/cache", "Runtime": "/run"}
    given = {f"{k.upper()}_DIRECTORY": f"{base}/{values(f'{k}Directory')[0]}" for k, base in bases.items()}
    assert Paths.find(given | {"HOME": "/"}) == SERVICE
    home = (UNITS / "sysusers.conf").read_text().splitlines()[0].split()[-1]
    assert Paths.find({"HOME": home}) == SERVICE
    made = dict(re.findall(r"^d (\S+) +(\d+)", (UNITS / "tmpfiles.conf").read_text(), re.M))
    for kind in ("Configuration", "State", "Cache"):
        assert [made[given[f"{kind.upper()}_DIRECTORY"]]] == values(f"{kind}DirectoryMode")


def test_the_polkit_rule_names_only_rebooting_and_powering_off():
    rule = (UNITS / "cqd.rules").read_text()
    actions = {f"{verb}{more}" for verb in ("reboot", "power-off") for more in ("", "-multiple-sessions")}
    assert set(re.findall(r'"org\.freedesktop\.(.*?)"', rule)) == {f"login1.{name}" for name in actions}
    assert f'subject.user === "{values("User")[0]}"' in rule
