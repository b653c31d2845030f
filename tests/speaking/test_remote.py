"""Wyoming speech: the real wyoming-piper, and servers that misbehave, all on loopback."""

import contextlib
import os
import socket
import subprocess
import sys
import threading
import time

import pytest

from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import Settings, load_settings
from cqd.settings.sections import SpeakSettings
from cqd.speaking.espeak import Espeak
from cqd.speaking.remote import WyomingVoice
from cqd.speaking.voices import REST, Voices, choose_voices

CHUNK = b'{"type":"audio-chunk","data":{"rate":%d,"width":2,"channels":1},"payload_length":3200}\n'
STOP = b'{"type":"audio-stop"}\n'
LOUD = b"\x00\x40" * 1600


def seconds(voices, text):
    return sum(sound.seconds for sound in voices.speak(text))


@contextlib.contextmanager
def serving(answer):
    """Yield an address, and the requests made to it. `answer` yields what to send to each."""
    requests = []

    def serve():
        while True:
            try:
                link, _ = listener.accept()
            except OSError:
                return
            with link, contextlib.suppress(OSError):
                requests.append(link.recv(4096))
                for data in answer():
                    link.sendall(data)
                link.shutdown(socket.SHUT_WR)
                while link.recv(4096):
                    pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"tcp://127.0.0.1:{listener.getsockname()[1]}", requests
        with contextlib.suppress(OSError):
            listener.shutdown(socket.SHUT_RDWR)


def test_the_real_server_speaks_and_espeak_takes_over_in_mid_reply(models, tmp_path):
    pytest.importorskip("wyoming_piper")
    (model,) = (models / "piper").glob("*.onnx")
    # Under a name of its own, the server has nothing to download.
    (tmp_path / "own.onnx").symlink_to(model)
    (tmp_path / "own.onnx.json").symlink_to(f"{model}.json")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    command = [
        sys.executable,
        "-m",
        "wyoming_piper",
        "--voice=own",
        f"--data-dir={tmp_path}",
        f"--uri={address}",
    ]
    with subprocess.Popen(command, env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"}) as server:
        try:
            while True:
                assert server.poll() is None
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            speak = SpeakSettings(engine="wyoming", wyoming=address, wyoming_timeout=120)
            voices = choose_voices(Settings(speak=speak), Paths.find())
            reply = voices.speak("This comes from the server. And this does not.")
            first = next(reply)
            assert first.seconds > 0.8 and first.shapes
            assert voices.health().detail == f"speaking with the Wyoming server at 127.0.0.1:{port}"
        finally:
            server.kill()
    assert sum(sound.seconds for sound in reply) > 0.8
    assert not voices.health().ok and voices.health().detail.endswith("speaking with espeak-ng")


def trickle():
    for _ in range(10_000):
        yield b" "
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (trickle, "no answer within"),
        (lambda: [b"HTTP/1.1 400 Bad Request\r\n"], "not Wyoming"),
        (lambda: [CHUNK % 16000, LOUD[:100]], "broke off"),
        (lambda: [b'{"type":"error","data":{"text":"no such voice"}}\n'], "no such voice"),
        (lambda: [STOP], "no usable sound"),
        (lambda: [CHUNK % 0, LOUD, STOP], "no usable sound"),
        (lambda: [(CHUNK % 16000 + LOUD) * 3000], "too long"),
    ],
)
def test_a_bad_server_loses_no_words_and_is_not_asked_again_at_once(answer, cause, caplog):
    text, espeak = "First part. Second part.", Espeak.find()
    with serving(answer) as (address, requests):
        voices = Voices([WyomingVoice(address, "", 0.3 if answer is trickle else 60), espeak], lambda: 0)
        assert seconds(voices, text) == pytest.approx(seconds(Voices([espeak]), text), abs=0.05)
    assert len(requests) <= 1 and cause in caplog.text


def test_the_server_is_used_again_after_a_rest():
    answers, now = [[], [CHUNK % 16000, LOUD, STOP]], [0]
    with serving(lambda: answers.pop(0)) as (address, _):
        voices = Voices([WyomingVoice(address, "", 60), Espeak.find()], lambda: now[0])
        assert seconds(voices, "Hello there.") > 0.3
        now[0] += REST
        assert seconds(voices, "Hello there.") == pytest.approx(0.1)
    assert voices.health().ok


def speak_settings(tmp_path, line):
    (tmp_path / "cqd.toml").write_text(f"[speak]\n{line}\n")
    return load_settings(tmp_path / "cqd.toml", Paths.find()).speak


@pytest.mark.parametrize(
    ("written", "meant"), [("nas", "nas:10200"), ("nas:7", "nas:7"), ("tcp://[::1]:7/", "[::1]:7")]
)
def test_addresses(tmp_path, written, meant):
    assert speak_settings(tmp_path, f'wyoming = "{written}"').wyoming == f"tcp://{meant}"


@pytest.mark.parametrize(
    "line", ['wyoming = "http://nas"', 'wyoming = "nas:port"', 'wyoming = "nas:0"', 'engine = "wyoming"']
)
def test_bad_addresses(tmp_path, line):
    with pytest.raises(InputError, match="tcp://"):
        speak_settings(tmp_path, line)
