import os
import socket
import subprocess
import sys
import threading
import time
from dataclasses import replace
from importlib.util import find_spec

import pytest

from cqd.hearing.engines.choice import Engines
from cqd.hearing.engines.wyoming.recogniser import REST, WyomingRecogniser
from cqd.hearing.text import question_in
from cqd.settings import load_settings
from hearing.kit import TIME, ListedHints, ScriptedEngine, settings_with, streamed, texts


def wait_for(port, server):
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail("wyoming-faster-whisper did not start")


def test_the_real_server_hears_until_it_dies_and_the_local_engine_takes_over(
    clips, models, warm_paths, tmp_path
):
    if not find_spec("wyoming_faster_whisper"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("wyoming-faster-whisper is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    options = f"--uri {address} --stt-library faster-whisper --local-files-only --language en --beam-size 1"
    command = [sys.executable, "-m", "wyoming_faster_whisper", *options.split(), "--cpu-threads", "1"]
    command += ["--model", models / "whisper", "--data-dir", tmp_path]
    with subprocess.Popen(command, env=os.environ | {"HF_HUB_OFFLINE": "1"}) as server:
        try:
            settings = settings_with(engine="wyoming", wyoming=address, wyoming_timeout=60)
            engines = Engines(settings, warm_paths, ListedHints())
            wait_for(port, server)
            (remote,) = streamed(engines.first, clips.time)
        finally:
            server.kill()
    assert (remote.text, remote.primed, engines.problem) == (TIME, False, None)
    asked = texts(engines.utterance(clips.time, [replace(remote, text="what dime is it")]))
    assert asked[:2] == ["what dime is it", TIME], "a transcript with no answer gets a second opinion"
    local = streamed(engines.first, clips.time)[0]
    assert (question_in(local.text, False), local.primed) == (TIME, True)
    assert "pocketsphinx listens instead" in engines.problem


@pytest.mark.parametrize(
    "reply",
    [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b'{"type": "transcript", "data": {"text": 7}}\n'],
    ids=["slow", "another-service", "nonsense"],
)
def test_a_bad_server_is_replaced_in_the_same_turn_and_tried_again_later(reply):
    calls, now = [], [0.0]
    with socket.create_server(("127.0.0.1", 0)) as server:

        def serve():
            for _ in range(2):
                calls.append(server.accept()[0])
                calls[-1].sendall(reply)

        serving = threading.Thread(target=serve, daemon=True)
        serving.start()
        local = ScriptedEngine(TIME)
        engine = WyomingRecogniser(f"tcp://127.0.0.1:{server.getsockname()[1]}", 0.2, local, lambda: now[0])
        assert streamed(engine, bytes(2048))[0].text == TIME
        assert local.pcm == bytes(2048)
        assert engine.stream() is local
        now[0] += REST
        assert streamed(engine, bytes(2048))[0].text == TIME
        serving.join(60)
    assert len(calls) == 2
    for call in calls:
        call.close()


@pytest.mark.parametrize(("section", "port"), [("listen", 10300), ("speak", 10200)])
def test_a_bare_host_gets_the_usual_port(tmp_path, warm_paths, section, port):
    (tmp_path / "cqd.toml").write_text(f'[{section}]\nwyoming = "localhost"')
    settings = load_settings(tmp_path / "cqd.toml", warm_paths)
    assert getattr(settings, section).wyoming == f"tcp://localhost:{port}"
