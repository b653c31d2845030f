"""What a new user meets: the package install, and the commands in cqd's hints."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pip_install
from cqd import programs


def test_pips_settings_reach_uv_in_pips_order(tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = http://127.0.0.1/global\ncert = /my certs/ca.pem\n"
        "extra-index-url =\n  http://127.0.0.1/a\n  http://127.0.0.1/b\nfind-links = /file\n"
        "[install]\nindex-url = http://127.0.0.1/install\n[download]\nindex-url = http://127.0.0.1/download\n"
    )
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_FIND_LINKS", "/one /two")
    variables = pip_install.uv_variables(pip_install.pip_settings())
    assert variables["UV_INDEX_URL"] == "http://127.0.0.1/install"
    assert variables["UV_EXTRA_INDEX_URL"] == "http://127.0.0.1/a http://127.0.0.1/b"
    assert variables["UV_FIND_LINKS"] == "/one,/two"
    assert variables["SSL_CERT_FILE"] == "/my certs/ca.pem"


def test_pip_takes_over_where_uv_is_not_to_be_had(tmp_path):
    with zipfile.ZipFile(tmp_path / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    command = [sys.executable, pip_install.__file__, "--target", tmp_path / "site", "tiny"]
    subprocess.run(command, env=offline, check=True)
    assert (tmp_path / "site/tiny.py").exists()


def test_a_hint_runs_whether_or_not_the_environment_is_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    said = subprocess.check_output(f"{programs.program('cqd')} --help", shell=True, text=True)
    assert "--simulate" in said
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    assert programs.program("cqd") == "cqd"
