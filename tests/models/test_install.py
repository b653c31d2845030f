"""Downloads come from a server that each test starts; no test runs the real Vosk entry."""

import dataclasses
import hashlib
import io
import json
import os
import random
import socket
import stat
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cqd.cli.setup import Meter, set_up
from cqd.models.archive import unzip
from cqd.models.catalogue import catalogue
from cqd.models.download import Download, SetupError
from cqd.models.folders import find_model
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.sections import ModelSettings

WEIGHTS = random.Random(1).randbytes(600_000)
ARCHIVE = "vosk-model-small-en-us-0.15.zip"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.headers.get("Range"))
        data = server.files.get(self.path.rpartition("/")[2])
        if data is None:
            return self.send_error(404)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.resumes else 0
        if start >= len(data):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        self.wfile.write(data[start : server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut_at, server.resumes = {}, [], None, True
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def paths():
    return Paths.find()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def offer(server, files=None):
    """Serve a made-up Vosk archive, and return the model that points to it."""
    data = server.files[ARCHIVE] = zipped(files or {"top/am/final.mdl": WEIGHTS, "top/README": "text"})
    download = Download(f"{server.url}/{ARCHIVE}", hashlib.sha256(data).hexdigest(), len(data))
    return dataclasses.replace(catalogue()["vosk"], downloads=(download,))


def test_installs_once_and_shows_progress(server, paths, capsys):
    model = offer(server)
    assert find_model("vosk", Settings(), paths) is None
    assert set_up(model, Settings(), paths).status == "installed"
    assert "100%" in capsys.readouterr().err
    assert (find_model("vosk", Settings(), paths) / "am/final.mdl").read_bytes() == WEIGHTS
    assert sorted(path.name for path in paths.models.iterdir()) == [".lock", "vosk"]
    assert set_up(model, Settings(), paths).status == "present"
    assert len(server.requests) == 1


def test_a_damaged_model_is_replaced(server, paths):
    model = offer(server)
    set_up(model, Settings(), paths)
    (paths.models / "vosk/am/final.mdl").write_bytes(b"short")
    assert set_up(model, Settings(), paths).status == "installed"
    assert (paths.models / "vosk/am/final.mdl").read_bytes() == WEIGHTS


def test_a_wrong_checksum_keeps_the_old_model(server, paths):
    set_up(offer(server), Settings(), paths)
    newer = offer(server, {"am/final.mdl": b"newer", "README": "text"})
    server.files[ARCHIVE] = b"<html>Please log in</html>"
    outcome = set_up(newer, Settings(), paths)
    assert outcome.status == "failed" and "checksum" in outcome.detail
    assert (paths.models / "vosk/am/final.mdl").read_bytes() == WEIGHTS


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_transfer_installs_nothing_and_is_taken_up_again(server, paths, resumes):
    model = offer(server)
    server.cut_at, server.resumes = 250_000, resumes
    assert "broke off" in set_up(model, Settings(), paths).detail
    assert find_model("vosk", Settings(), paths) is None
    server.cut_at = None
    assert set_up(model, Settings(), paths).status == "installed"
    assert server.requests == [None, "bytes=250000-"]


@pytest.mark.parametrize("size", [100, 700_000])
def test_a_damaged_partial_download_is_started_again(server, paths, size):
    downloads = paths.models / ".vosk.partial/downloads"
    downloads.mkdir(parents=True)
    (downloads / ARCHIVE).write_bytes(bytes(size))
    assert set_up(offer(server), Settings(), paths).status == "installed"


def test_an_unreachable_server_is_explained(server, paths):
    model = offer(server)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/{ARCHIVE}"
        model = dataclasses.replace(model, downloads=(dataclasses.replace(model.downloads[0], url=url),))
        outcome = set_up(model, Settings(), paths)
    assert "cannot reach 127.0.0.1" in outcome.detail and "PocketSphinx" in outcome.detail


def test_two_at_once_download_once(server, paths):
    model = offer(server)
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(lambda _: set_up(model, Settings(), paths), range(2)))
    assert "failed" not in [outcome.status for outcome in outcomes]
    assert len(server.requests) == 1


def test_an_unwritable_folder_is_named(server, paths):
    paths.data.mkdir(parents=True)
    paths.models.write_text("a file in the way")
    assert f"cannot write in {paths.models}" in set_up(offer(server), Settings(), paths).detail


def test_a_missing_extra_is_named_and_nothing_is_fetched(server, paths):
    model = dataclasses.replace(offer(server), modules=("not_installed_here",), package="cqd[example]")
    outcome = set_up(model, Settings(), paths)
    assert outcome.status == "skipped" and "pip install 'cqd[example]'" in outcome.detail
    assert not server.requests


def test_a_folder_of_the_users_own(server, paths, tmp_path, caplog):
    model, settings = offer(server), Settings(models=ModelSettings(vosk=tmp_path))
    assert "has no am/final.mdl" in set_up(model, settings, paths).detail
    assert find_model("vosk", settings, paths) is None and "models.vosk" in caplog.text
    (tmp_path / "am").mkdir()
    (tmp_path / "am/final.mdl").touch()
    assert set_up(model, settings, paths).status == "present"
    assert find_model("vosk", settings, paths) == tmp_path
    assert not server.requests


def test_an_archive_of_something_else_is_not_installed(server, paths):
    assert set_up(offer(server, {"README": "text"}), Settings(), paths).status == "failed"
    assert not (paths.models / "vosk").exists()


@pytest.mark.parametrize("kind", ["parent", "absolute", "link", "large"])
def test_unsafe_archives_write_nothing(tmp_path, kind):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    name = {"parent": "a/../../out", "absolute": str(tmp_path / "out"), "link": link, "large": "big"}[kind]
    archive = tmp_path / "model.zip"
    archive.write_bytes(zipped({"fine": "text", name: "x" * (2000 if kind == "large" else 1)}))
    with pytest.raises(SetupError):
        unzip(archive, tmp_path / "target", limit=1000)
    assert list(tmp_path.iterdir()) == [archive]


def test_progress_in_a_log_is_a_few_plain_lines():
    stream = io.StringIO()
    meter = Meter("piper", stream)
    for step in range(1001):
        meter.show("downloading", step / 1000)
    meter.clear()
    assert stream.getvalue().splitlines() == [f"piper: downloading {n}%" for n in range(0, 101, 20)]


def cqd_setup(server, *words):
    command = [sys.executable, "-c", "from cqd.cli.main import main; main()", "setup", *words]
    environment = os.environ | {"HF_ENDPOINT": server.url}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_command_goes_on_after_a_failure(server, paths, models):
    server.files = {path.name: path.read_bytes() for path in (models / "piper").iterdir()}
    done = cqd_setup(server, "whisper", "piper", "--json")
    whisper, piper = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, whisper["status"], piper["status"]) == (1, "failed", "installed")
    assert "404" in whisper["detail"]
    assert find_model("piper", Settings(), paths) == paths.models / "piper"
    assert cqd_setup(server, "piper").returncode == 0


def test_the_command_refuses_an_unknown_name(server):
    done = cqd_setup(server, "piper", "pipre")
    assert done.returncode == 2 and "whisper, vosk, piper, tiny.en, base.en" in done.stderr
    assert not server.requests
