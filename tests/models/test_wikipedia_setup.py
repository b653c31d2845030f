"""`cqd setup wikipedia`, against a mirror that each test starts."""

import hashlib
import json
import shutil
import sys
import threading
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from libzim.writer import Creator

from cqd.cli import setup
from cqd.cli.main import run as cqd
from cqd.doctor.contents import knowledge
from cqd.doctor.finding import Patient
from cqd.paths import Paths
from cqd.settings import load_settings
from wikipedia import Page

TOP = "wikipedia_en_top_mini.zim"
BORN = '<table class="infobox"><tr><th>Born</th><td>January 8, 1935</td></tr></table>'


class Mirror(BaseHTTPRequestHandler):
    """As Kiwix's: a permalink redirects to a dated file."""

    def do_GET(self):
        folder, _, name = self.path.rpartition("/")
        if folder == "/zim":
            self.send_response(302)
            self.send_header("Location", f"/dated/{name}")
            return self.end_headers()
        self.server.requests.append((name, self.headers.get("Range")))
        data = self.server.files.get(name)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if data is None or start >= len(data):
            return self.send_error(404 if data is None else 416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        self.wfile.write(data[start : self.server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(private_folders):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files, server.requests, server.cut_at = {}, [], None
        settings = Paths.find().settings
        settings.parent.mkdir(parents=True)
        settings.write_text(f'[knowledge]\nmirror = "http://127.0.0.1:{server.server_port}/zim/"\n')
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """Two good archives, and one whose infobox cqd cannot read."""
    made = []
    for number, box in enumerate((BORN, BORN, "<dl><dt>Born<dd>January 8, 1935</dl>")):
        path = tmp_path_factory.mktemp("zim") / "made.zim"
        with Creator(path) as creator:
            creator.add_item(Page("Elvis Presley", f"{box}<p>Elvis Presley was singer number {number}.</p>"))
        made.append(path.read_bytes())
    return made


@pytest.fixture
def target():
    return Paths.find().data / "wikipedia/wikipedia.zim"


@pytest.fixture
def run(capsys):
    def run(*words):
        return cqd(["setup", *words]), *capsys.readouterr()

    return run


def publish(mirror, data, name=TOP, checksum_of=None):
    checksum = hashlib.sha256(checksum_of or data).hexdigest()
    mirror.files |= {name: data, f"{name}.sha256": f"{checksum}  dated_{name}\n".encode()}


def doctor():
    paths = Paths.find()
    return next(knowledge(Patient(load_settings(None, paths), paths)))


def test_installs_once_and_updates_when_asked(mirror, editions, run, target):
    assert doctor().status == "warning" and "cqd setup wikipedia" in doctor().fix
    publish(mirror, editions[0])
    status, out, err = run("wikipedia")
    assert (status, target.read_bytes()) == (0, editions[0])
    assert "answered 1 of 5 known questions, and has no page for 4" in out and "100%" in err
    assert doctor().status == "ok" and "answered 1 of 5" in doctor().detail
    assert "no newer" in run("wikipedia", "--update")[1]
    publish(mirror, editions[1])
    mirror.requests.clear()
    assert "present" in run("wikipedia")[1] and not mirror.requests
    assert run("wikipedia", "--update")[0] == 0
    assert target.read_bytes() == editions[1]
    assert not list(target.parent.glob("*.partial"))


def test_a_larger_archive_is_kept_at_later_runs(mirror, editions, run, target):
    publish(mirror, editions[0])
    publish(mirror, editions[1], "wikipedia_en_all_mini.zim")
    for words in ((), ("--size", "all"), (), ("--update",)):
        assert run("wikipedia", *words)[0] == 0
    assert target.read_bytes() == editions[1]
    assert run("piper", "--update")[0] == 2


@pytest.mark.parametrize(("then", "asked_for"), [(0, "bytes=5000-"), (1, None)])
def test_a_broken_transfer_resumes_unless_the_file_has_changed(
    mirror, editions, run, target, then, asked_for
):
    publish(mirror, editions[0])
    mirror.cut_at = 5000
    status, out, _ = run("wikipedia")
    assert status == 1 and "broke off" in out and not target.exists()
    mirror.cut_at = None
    publish(mirror, editions[then])
    assert run("wikipedia")[0] == 0
    assert (mirror.requests[-1], target.read_bytes()) == ((TOP, asked_for), editions[then])


@pytest.mark.parametrize("cause", ["its checksum", "does not open", "holds no checksum", "404", "free space"])
def test_a_failed_update_keeps_the_older_archive(mirror, editions, run, target, monkeypatch, cause):
    publish(mirror, editions[0])
    run("wikipedia")
    publish(mirror, editions[1])
    if cause == "its checksum":
        publish(mirror, editions[1], checksum_of=b"another file")
    elif cause == "does not open":
        publish(mirror, editions[1][:5000])
    elif cause == "holds no checksum":
        mirror.files[f"{TOP}.sha256"] = b"<html>Please log in</html>"
    elif cause == "404":
        del mirror.files[TOP]
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(1000))
    status, out, _ = run("wikipedia", "--update")
    assert status == 1 and cause in out and "keeps the archive" in out
    assert target.read_bytes() == editions[0]
    assert not any(path.stat().st_size for path in target.parent.rglob(TOP))


def test_a_damaged_archive_is_fetched_again(mirror, editions, run, target):
    publish(mirror, editions[0])
    run("wikipedia")
    target.write_bytes(editions[0][:5000])
    assert doctor().status == "fault"
    assert "installed" in run("wikipedia")[1] and target.read_bytes() == editions[0]


def test_markup_that_cannot_be_read_is_reported(mirror, editions, run):
    publish(mirror, editions[2])
    assert 'no right answer to "when was Elvis Presley born"' in run("wikipedia")[1]
    assert doctor().status == "warning"


def test_a_plain_setup_includes_it(mirror, editions, run, monkeypatch):
    monkeypatch.setattr(setup, "catalogue", dict)  # the speech models have other servers
    publish(mirror, editions[0])
    assert run("--no-wikipedia")[:2] == (0, "") and not mirror.requests
    result = json.loads(run("--json")[1])
    assert (result["model"], result["status"]) == ("wikipedia", "installed")


def test_without_libzim_nothing_is_fetched(mirror, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "libzim", None)
    status, out, _ = run("wikipedia")
    assert status == 1 and "cqd[wikipedia]" in out and "GPL" in out and not mirror.requests
