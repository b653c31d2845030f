"""`cqd skill install`, with the real pip, a folder of wheels as its index, and another to install into."""

import os
import zipfile

import pytest

from cqd.authoring.requirements import own_requirements
from support.process import cqd


@pytest.fixture
def install(tmp_path):
    (tmp_path / "index").mkdir()
    for name, version, needs in [
        ("astral", "1.4", []),
        ("tides", "1.0", []),
        ("old_sun", "1.0", ["tides", "astral==1.4"]),
        ("sea_skill", "1.0", ["ovos-workshop<8", "tides"]),
    ]:
        with zipfile.ZipFile(tmp_path / f"index/{name}-{version}-py3-none-any.whl", "w") as wheel:
            about = f"{name}-{version}.dist-info"
            lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
            wheel.writestr(
                f"{about}/METADATA", "\n".join(lines + [f"Requires-Dist: {each}" for each in needs])
            )
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")
            wheel.writestr(f"{about}/RECORD", "")
            wheel.writestr(f"{name}.py", "")
    pip = {"NO_INDEX": 1, "FIND_LINKS": tmp_path / "index", "TARGET": tmp_path / "site"}
    env = os.environ | {f"PIP_{name}": str(value) for name, value in pip.items()}

    def run(wanted):
        done = cqd("skill", "install", wanted, env=env)
        return done, sorted(path.stem for path in tmp_path.glob("site/*.py"))

    return run


def test_a_package_comes_with_its_libraries_and_without_the_framework(install):
    done, installed = install("sea-skill")
    assert (done.returncode, installed) == (0, ["sea_skill", "tides"]), done.stderr


def test_a_conflict_in_a_package_is_refused_and_named(install):
    done, installed = install("old-sun")
    assert (done.returncode, installed) == (2, [])
    assert "astral==1.4; cqd needs astral>=3.2" in done.stderr


def test_a_conflict_in_a_folder_is_refused_and_named(install, write):
    folder = write("sunny")
    (folder / "requirements.txt").write_text("pyalsaaudio\ntides\nastral==1.4  # old\n")
    done, installed = install(folder)
    assert (done.returncode, installed) == (2, [])
    assert "the skill needs astral==1.4; cqd needs astral>=3.2" in done.stderr


def test_the_needs_of_cqds_own_libraries_count_too():
    assert any(line.startswith("joblib>=") for line in own_requirements())
