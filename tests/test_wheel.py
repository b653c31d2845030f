"""The wheel, installed and used away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from support.skills import BUNDLED

ROOT = Path(__file__).parent.parent
PACKAGES = ("cqd", "cqd_enclosure", "cqd_skills")


def test_a_new_user_with_the_wheel(tmp_path, warm, private_folders):
    site = tmp_path / "site"
    environment = os.environ | {"PYTHONPATH": str(site)}

    def run(*words, stdin=""):
        command = [sys.executable, *map(str, words)]
        done = subprocess.run(
            command, input=stdin, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def cqd(*words, stdin=""):
        return [
            json.loads(line) for line in run(site / "bin/cqd", *words, "--json", stdin=stdin).splitlines()
        ]

    run("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
        assert any(name.endswith("/data/lib/systemd/system/cqd.service") for name in archive.namelist())
    assert {top for top in tops if not top.startswith("cqd-")} == set(PACKAGES)
    run("-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel)
    places = run("-c", f"for name in {PACKAGES}: print(__import__(name).__file__)").splitlines()
    assert places == [str(site / name / "__init__.py") for name in PACKAGES]

    settings = private_folders / "config/cqd/cqd.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("[query]\ndeadline = 60\n")
    events = cqd("--simulate", "--now", "2026-03-14T15:09:00", stdin="how old is John Cleese\n")
    assert [event["mouth"] for event in events if event["event"] == "answer"] == ["86"]
    assert not (private_folders / "data/cqd/models").exists()

    # A cache of its own from here on: the shared one keeps few models, and other tests need theirs.
    environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    others = [name for name in BUNDLED if name != "python_age"]
    settings.write_text(f"[query]\ndeadline = 60\n[skills]\ndisabled = {json.dumps(others)}\n")
    [made] = cqd("skill", "new", "Tide Times")
    assert "3 passed" in run("-m", "pytest", made["path"])
    [report] = cqd("skill", "check", made["path"])
    assert report["ok"] and report["share"] == 1 and report["samples"] > 50
    [answer] = cqd("ask", made["question"])
    assert (answer["skill"], answer["mouth"]) == ("tide_times", "Hello")
