#!/usr/bin/env python3
"""Time a daemon that is given bare vector files, from its start to its searches. Linux only.

usage: scale.py SLOTD CALLS VECTORS.bin...

Searches use the first set, and `fusion` votes over all of them.
"""

import json
import mmap
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

QUERIES = 2000
TOP = 100


def sample_words(path: Path, count: int) -> list[str]:
    """Random words of a word2vec binary file."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
        rows, dim = map(int, data.readline().split())
        wanted, at, words = set(random.sample(range(rows), count)), data.tell(), []
        for row in range(rows):
            space = data.find(b" ", at)
            if row in wanted:
                words.append(data[at:space].decode().strip())
            at = space + 1 + 4 * dim
    random.shuffle(words)
    return words


class Slotd:
    def __init__(self, binary: str, state: Path) -> None:
        self.binary, self.env = binary, {**os.environ, "SLOTD_DIR": str(state)}

    def run(self, *args: str, check: bool = True) -> str:
        return subprocess.run([self.binary, *args], env=self.env, check=check, capture_output=True, text=True).stdout

    def seconds(self, *args: str, runs: int) -> float:
        times = []
        for _ in range(runs):
            start = time.perf_counter()
            self.run(*args)
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    def graphs(self) -> list[bool]:
        """Whether each set has its graph. It is empty until the daemon is ready."""
        status = json.loads(self.run("status", "--json", check=False) or '{"vectors": [], "tasks": []}')
        for task in status["tasks"]:
            if "error" in task:
                sys.exit(task["error"])
        return [vectors["graph"] for vectors in status["vectors"]]

    def neighbors(self, phrases: list[str], *flags: str) -> list[set[str]]:
        lines = self.run("neighbors", "--json", f"-n={TOP}", *flags, "--", *phrases).splitlines()
        return [{neighbor["word"] for neighbor in json.loads(line)["neighbors"]} for line in lines]


def memory(pid: int, field: str) -> str:
    kilobytes = int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
    return f"{kilobytes * 1024 / 1e6:,.0f} MB"


def measure_searches(slotd: Slotd, vectors: Path) -> None:
    words = sample_words(vectors, 2 * QUERIES)
    pairs = [f"{a} {b}" for a, b in zip(words[:QUERIES], words[QUERIES:], strict=True)]
    for kind, phrases in (("words", words[:QUERIES]), ("means of two words", pairs)):
        lists = zip(slotd.neighbors(phrases), slotd.neighbors(phrases, "--exact"), strict=True)
        recall = statistics.mean(len(found & exact) / len(exact) for found, exact in lists if exact)
        # A search for one word does the work of a search for 100, and prints less.
        graph, scan = (
            QUERIES / slotd.seconds("neighbors", "-n=1", flag, "--", *phrases, runs=3)
            for flag in ("--exact=false", "--exact")
        )
        print(f"{kind}: recall {recall:.4f}; {graph:,.0f} queries/s by graph, {scan:,.0f} by scan")
    whole = slotd.seconds("neighbors", f"--vectors={vectors}", "--", words[0], runs=21)
    print(f"one word, as a whole process: {1000 * whole:.1f} ms")


def measure(slotd: Slotd, daemon: subprocess.Popen[bytes], vectors: Path) -> None:
    start = time.perf_counter()

    def await_event(event: str, happened: Callable[[], bool]) -> None:
        while not happened():
            if daemon.poll() is not None:
                sys.exit("the daemon stopped")
            time.sleep(max(0.05, (time.perf_counter() - start) / 200))
        print(f"{event} after {time.perf_counter() - start:.1f} s")

    await_event("usable", lambda: bool(slotd.graphs()))
    await_event("calls ranked", lambda: bool(slotd.run("sync", "--json")))
    await_event("graphs built", lambda: all(slotd.graphs()))
    measure_searches(slotd, vectors)
    slotd.run("slots", "--json")
    print(f"resident while serving: {memory(daemon.pid, 'VmRSS')}; at most: {memory(daemon.pid, 'VmHWM')}")
    for command in (["vectors", "list"], ["status"], ["slots", "--model=fusion"]):
        print(slotd.run(*command))


def main(binary: str, calls: Path, vectors: list[Path]) -> None:
    random.seed(3)
    with tempfile.TemporaryDirectory(dir=".cache") as folder:
        watched, slotd = Path(folder, "calls"), Slotd(binary, Path(folder, "state"))
        watched.mkdir()
        shutil.copy(calls, watched)
        command = [binary, "serve", *(f"--vectors={path}" for path in vectors), str(watched)]
        with subprocess.Popen(command, env=slotd.env) as daemon:
            try:
                measure(slotd, daemon, vectors[0])
            finally:
                daemon.terminate()


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), [Path(path) for path in sys.argv[3:]])
