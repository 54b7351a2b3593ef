"""Times slotd and the two Python programs on the same folder of calls."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from driver import Memory, Slot, Slotd, folder_bytes, seconds

HERE = Path(__file__).parent
# slotd keeps vectors in eight bits, and the baseline in 32.
SCORE_TOLERANCE = 0.01


@dataclass
class Ingestion:
    """One program's costs. Its times run from the start of its process."""

    stored: float  # with the frames counted
    counted: float  # by the default model's slots too, which the baseline lacks
    ranked: float
    memory: int  # the peak
    disk: int


@dataclass
class Distance:
    """How two `neisim` rankings differ."""

    mentions: int  # in all frames' counts together
    score: float  # the most for any frame

    @property
    def small(self) -> bool:
        return self.mentions == 0 and self.score <= SCORE_TOLERANCE


@contextmanager
def of_slotd(slotd: Slotd, utterances: int, *folders: Path) -> Iterator[tuple[Ingestion, Memory]]:
    """Keeps the daemon running, for what is to be measured next."""
    start = time.perf_counter()
    with slotd.serving(*folders) as memory:
        slotd.await_stored(utterances)
        stored = time.perf_counter() - start
        slotd.run("sync", "--stored")
        counted = time.perf_counter() - start
        slotd.run("sync")
        ranked = time.perf_counter() - start
        yield Ingestion(stored, counted, ranked, memory.peak, folder_bytes(slotd.state)), memory


def of_baseline(calls: Path, state: Path, wanted: list[Slot]) -> tuple[Ingestion, Distance]:
    """Also gives how far its ranking is from slotd's."""
    start = time.perf_counter()
    command = [sys.executable, str(HERE / "baseline.py"), str(calls), str(state / "state.db")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, Memory.watch(process.pid) as memory:
        assert process.stdout
        process.stdout.readline()
        stored = time.perf_counter() - start
        ranking = process.stdout.readline()
        ranked = time.perf_counter() - start
    return Ingestion(stored, stored, ranked, memory.peak, folder_bytes(state)), distance(json.loads(ranking), wanted)


def distance(ranking: list[tuple[str, int, float]], wanted: list[Slot]) -> Distance:
    theirs = {name: (count, score) for name, count, score in ranking}
    ours = {slot["name"]: (slot["count"], slot["score"]) for slot in wanted}
    pairs = [(ours.get(name, (0, 0)), theirs.get(name, (0, 0))) for name in ours.keys() | theirs.keys()]
    return Distance(sum(abs(a[0] - b[0]) for a, b in pairs), max(abs(a[1] - b[1]) for a, b in pairs))


def of_insertion(calls: Path, state: Path) -> float:
    command = [sys.executable, str(HERE / "insert.py"), str(calls), str(state / "state.db")]
    return seconds(lambda: subprocess.run(command, check=True))
