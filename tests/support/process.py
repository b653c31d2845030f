"""Driving the real `cqd` command."""

import json
import queue
import subprocess
import sys
import tempfile
import threading
import time

CQD = [sys.executable, "-m", "cqd"]
PATIENCE = 120


def cqd(*words, stdin="", **options):
    command = [*CQD, *map(str, words)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=200, **options)


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Running:
    """A daemon run with --json, whose standard input stays open."""

    def __init__(self, *words, **options):
        self._log = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115
        command = [*CQD, "--json", *map(str, words)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log}
        self.process = subprocess.Popen(command, text=True, **pipes, **options)
        self._events = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._log.close()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._events.put(json.loads(line))
        self._events.put(None)

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def until(self, name):
        """The events up to and including the next one of this name."""
        events = []
        while not events or events[-1]["event"] != name:
            events.append(self._events.get(timeout=PATIENCE))
            assert events[-1], f"cqd ended after {events[:-1]}:\n{self.log}"
        return events

    def type(self, text):
        print(text, file=self.process.stdin, flush=True)

    def ask(self, text):
        """Type a question, wait for its turn to end, and return the answer event."""
        self.type(text)
        answer = self.until("answer")[-1]
        self.until("idle")
        return answer
