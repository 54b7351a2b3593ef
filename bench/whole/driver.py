"""Runs the real binary and the Python programs, and watches their time and memory. Linux only."""

import json
import os
import re
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, cast

PATIENCE = 30  # seconds without progress


class Value(TypedDict):
    value: str
    count: int


class Slot(TypedDict):
    name: str
    count: int
    score: float
    values: list[Value]


def slots_of(ranking: bytes) -> list[Slot]:
    return cast(list[Slot], json.loads(ranking)["slots"])


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@contextmanager
def repeating(period: float, work: Callable[[], object]) -> Iterator[None]:
    """Does work in another thread, with a pause after each time, and raises its failure at the end."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(period):
            work()

    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(repeat)
        try:
            yield
        finally:
            done.set()
    outcome.result()


@dataclass
class Memory:
    """A process's anonymous resident memory, in bytes."""

    pid: int
    peak: int = 0

    def now(self) -> int:
        found = re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        resident = 1024 * int(found[1]) if found else 0  # one that has ended has none
        self.peak = max(self.peak, resident)
        return resident

    @classmethod
    @contextmanager
    def watch(cls, pid: int) -> Iterator["Memory"]:
        memory = cls(pid)
        with repeating(0.02, memory.now):
            yield memory


@dataclass
class Slotd:
    """The binary, on one state folder."""

    binary: Path
    state: Path

    @property
    def env(self) -> dict[str, str]:
        return {**os.environ, "SLOTD_DIR": str(self.state), "SLOTD_CONFIG": os.devnull}

    @property
    def log(self) -> Path:
        return self.state.with_suffix(".log")

    def run(self, *args: str | Path, stdout: int = subprocess.PIPE) -> bytes:
        outcome = subprocess.run([self.binary, *args], env=self.env, stdout=stdout, stderr=subprocess.PIPE, check=False)
        if outcome.returncode:
            raise RuntimeError(f"slotd {' '.join(map(str, args))}: {outcome.stderr.decode()}")
        return outcome.stdout

    def seconds(self, *args: str | Path) -> float:
        return seconds(lambda: self.run(*args, stdout=subprocess.DEVNULL))

    def ask(self, route: str) -> bytes:
        """Asks over the socket, which costs less than a process."""
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(self.state / "slotd.sock"))
            connection.sendall(f"GET /v1/{route} HTTP/1.0\r\n\r\n".encode())
            with connection.makefile("rb") as response:
                return response.read().partition(b"\r\n\r\n")[2]

    def stored(self) -> int:
        return cast(int, json.loads(self.ask("status"))["utterances"])

    def await_stored(self, utterances: int, pause: float = 0.005) -> None:
        """Returns once `status` has so many, which are then durable and counted in the papers' models."""
        last, since = 0, time.monotonic()
        while (stored := self.stored()) != utterances:
            if stored != last:
                last, since = stored, time.monotonic()
            elif time.monotonic() > since + PATIENCE:
                raise RuntimeError(f"not {utterances} utterances: {self.run('status').decode()}")
            time.sleep(pause)

    @contextmanager
    def serving(self, *args: str | Path, **env: str) -> Iterator[Memory]:
        """Runs a daemon, from the moment that it listens."""
        with (
            self.log.open("ab") as stderr,
            subprocess.Popen([self.binary, "serve", *args], env=self.env | env, stderr=stderr) as daemon,
        ):
            try:
                while not (self.state / "slotd.sock").exists():
                    if daemon.poll() is not None:
                        raise RuntimeError(self.log.read_text())
                    time.sleep(0.001)
                with Memory.watch(daemon.pid) as memory:
                    yield memory
            finally:
                daemon.terminate()
