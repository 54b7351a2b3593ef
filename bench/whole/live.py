"""Times a daemon's answers while 1,000 utterances a second arrive."""

import json
import math
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path

from driver import PATIENCE, Slotd, repeating, seconds, slots_of

RATE = 1000
FILES_A_SECOND = 20
ADDITIONS = 21
# Each file has one mention of this value, so its count in `slots` says which files are in.
PROBE = "italian"


@dataclass
class Live:
    utterances: int
    latency: float  # from a file's close to its counts, p99
    queries: dict[str, float]  # whole processes, p95
    regroupings: int  # that ended meanwhile


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[math.ceil(share * len(times)) - 1]


def probe_count(slotd: Slotd) -> int:
    slots = slots_of(slotd.ask("slots?values=3"))
    return sum(value["count"] for slot in slots for value in slot["values"] if value["value"] == PROBE)


def lines_of(folder: Path) -> list[bytes]:
    return [line for path in sorted(folder.iterdir()) for line in path.read_bytes().splitlines(keepends=True)]


def additions(slotd: Slotd, folder: Path, contents: list[bytes]) -> list[float]:
    """Writes files one at a time, and gives how long each takes to be stored and counted."""
    waits = list[float]()
    for number, content in enumerate(contents):
        time.sleep(0.05)
        wanted = slotd.stored() + content.count(b"\n")
        (folder / f"added-{number}.jsonl").write_bytes(content)
        waits.append(seconds(partial(slotd.await_stored, wanted, pause=0.0005)))
    return waits


def files(traffic: Path) -> Iterator[bytes]:
    lines = lines_of(traffic)
    others, size = [line for line in lines if PROBE not in json.loads(line)["text"]], RATE // FILES_A_SECOND - 1
    for number in range(len(others) // size):
        batch = others[number * size : (number + 1) * size]
        probe = {"call": f"probe-{number}", "prompt": "What kind of food would you like?", "text": PROBE}
        yield b"".join(batch) + json.dumps(json.loads(batch[-1]) | probe).encode() + b"\n"


def feed(slotd: Slotd, folder: Path, contents: list[bytes]) -> list[float]:
    """Writes the files on time, whatever the daemon does, and gives each one's wait."""
    before, start = probe_count(slotd), time.perf_counter()
    closed, waits = deque[float](), list[float]()
    while len(waits) < len(contents):
        written = len(waits) + len(closed)
        if written < len(contents) and time.perf_counter() >= start + written / FILES_A_SECOND:
            (folder / f"live-{written:05d}.jsonl").write_bytes(contents[written])
            closed.append(time.perf_counter())
            continue
        time.sleep(0.002)
        if closed:
            counted = probe_count(slotd) - before
            if not len(waits) <= counted <= written or time.perf_counter() > closed[0] + PATIENCE:
                raise RuntimeError(f"after {written} files, `slots` has {counted} more of {PROBE}")
            waits += [time.perf_counter() - closed.popleft() for _ in range(counted - len(waits))]
    return waits


def measure(slotd: Slotd, folder: Path, traffic: Path, duration: int) -> Live:
    # The slot with the most values is the slowest to show.
    slot = max(slots_of(slotd.ask("slots")), key=lambda slot: len(slot["values"]))["name"]
    commands = [["status"], ["slots"], ["show", slot], ["gaps"], ["fill", "a cheap thai place in the north"]]
    times: dict[str, list[float]] = {command[0]: [] for command in commands}
    turns, regroupings = cycle(commands), set[str]()

    def query() -> None:
        command = next(turns)
        times[command[0]].append(slotd.seconds(*command))
        regroupings.add(json.loads(slotd.ask("status"))["regrouped"]["time"])

    contents = list(files(traffic))[: duration * FILES_A_SECOND]
    with repeating(0.04, query):
        waits = feed(slotd, folder, contents)
    queries = {name: percentile(each, 0.95) for name, each in times.items()}
    return Live(duration * RATE, percentile(waits, 0.99), queries, len(regroupings) - 1)
