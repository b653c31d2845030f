"""Measure the faceplate's figures in docs/working/figures.md, in real time on a pseudo-terminal."""

import argparse
import json
import os
import select
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cqd_enclosure.faceplate import Faceplate
from cqd_enclosure.server import EmulatorServer

TRACES = Path(__file__).parents[2] / "tests/enclosure/mark1-traces.json"


class Client:
    """Plays the steps of a trace through the port."""

    def __init__(self, server: EmulatorServer, start: str = "idle") -> None:
        self.server, self.output = server, b""
        self.port = os.open(server.port, os.O_RDWR | os.O_NOCTTY)
        self.wait_ms(200)
        if start == "idle":
            self.send("eyes.reset")
            self.wait_ms(1000)
            self.output = b""

    def wait_ms(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        end = time.monotonic() + ms / 1000
        while (left := end - time.monotonic()) > 0 and not (until and until()):
            if select.select([self.port], [], [], left)[0]:
                self.output += os.read(self.port, 4096)

    def raw(self, text: str) -> None:
        os.write(self.port, text.encode("latin-1"))

    def send(self, line: str) -> None:
        seen = len(self.output)
        self.raw(line + "\n")
        self.wait_ms(3000, lambda: f"Command: {line}\r\n".encode("latin-1") in self.output[seen:])
        self.wait_ms(100)

    def press_ms(self, ms: int) -> None:
        self.server.press(ms)
        self.wait_ms(ms + 150)

    def turn(self, steps: int) -> None:
        self.server.turn(steps)
        self.wait_ms(150 * abs(steps))

    def finish(self) -> list[str]:
        os.close(self.port)
        return self.output.decode("latin-1").split("\r\n")[:-1]


def reproduces(trace: dict[str, Any]) -> bool:
    with EmulatorServer() as server:
        client = Client(server, trace["start"])
        for step in trace["steps"]:
            ((name, value),) = step.items()
            getattr(client, name)(value)
        state = server.snapshot().to_json() | {"emitted": client.finish()}
    return bool(trace["expect"].items() <= state.items())


def burst_loss(lines: list[str]) -> float:
    with EmulatorServer() as server:
        client = Client(server)
        client.raw("".join(line + "\n" for line in lines))
        client.wait_ms(3000)
        return 1 - sum(echo.removeprefix("Command: ") in lines for echo in client.finish()) / len(lines)


def idle(seconds: float) -> tuple[int, float]:
    with EmulatorServer() as server:
        faceplate = Faceplate(server.port, print)
        faceplate.start()
        time.sleep(2)
        lines, cpu = len(server.lines), time.process_time()
        time.sleep(seconds)
        lines, cpu = len(server.lines) - lines, time.process_time() - cpu
        faceplate.close()
    return lines, cpu


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    traces = json.loads(TRACES.read_text())["cases"]
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(reproduces, traces))
    failed = [trace["name"] for trace, good in zip(traces, results, strict=True) if not good]
    print(f"traces reproduced: {sum(results)} of {len(traces)}", *failed)
    print(f"lost of 45 visemes: {burst_loss([f'mouth.viseme={n % 7}' for n in range(45)]):.0%}")
    print(f"lost of 24 pixels: {burst_loss([f'eyes.set={n},16744448' for n in range(24)]):.0%}")
    lines, cpu = idle(60)
    print(f"idle for 60 s: {lines} lines, {cpu * 1000:.0f} ms of CPU for driver and emulator")


if __name__ == "__main__":
    main()
