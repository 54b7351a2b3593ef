#!/usr/bin/env python3
"""Time the whole of slotd beside its baseline. docs/speed.md has the method."""

import argparse
import os
import pickle
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import backlog
import commands
import formats
import live
import tables
from driver import Slotd, emptied, folder_bytes, slots_of

MILLION = 1_000_000
FORMATS_UP_TO = 100_000
# With a million stored, the longer feed takes in a regrouping at its usual pace.
SHORT_FEED, LONG_FEED = 5, 120
FIRST_CALL = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())


@dataclass
class Inputs:
    """Folders of calls, each made once."""

    traffic: Path  # the program that makes them
    root: Path
    utterances: int

    def folder(self, name: str, make: Callable[[Path], object]) -> Path:
        folder = self.root / str(self.utterances) / re.sub(r"\W+", "-", name.lower())
        if not folder.exists():
            make(emptied(folder.with_suffix(".part")))
            folder.with_suffix(".part").rename(folder)
        return folder

    def crowd(self, name: str, seed: int, start: int, utterances: int) -> Path:
        flags = [f"-seed={seed}", f"-start={start}", f"-utterances={utterances}"]
        return self.folder(name, lambda to: subprocess.run([self.traffic, *flags, f"-folder={to}"], check=True))

    def calls(self) -> Path:
        return self.crowd("calls", 1, FIRST_CALL, self.utterances)

    def later_calls(self) -> Path:
        return self.crowd("later", 2, FIRST_CALL + self.utterances, (LONG_FEED + 1) * live.RATE)

    def additions(self) -> list[bytes]:
        folder = self.crowd("additions", 3, FIRST_CALL + 2 * self.utterances, live.ADDITIONS * live.RATE)
        lines = live.lines_of(folder)
        return [b"".join(lines[start : start + live.RATE]) for start in range(0, len(lines), live.RATE)]

    def formats(self) -> dict[str, Path]:
        def convert(name: str) -> Path:
            return self.folder(name, lambda to: formats.write(name, self.calls(), to))

        return {name: convert(name) for name in formats.NAMES if self.utterances <= FORMATS_UP_TO}


def time_format(binary: Path, folder: Path, utterances: int, work: Path) -> float:
    slotd, start = Slotd(binary, emptied(work) / "state"), time.perf_counter()
    with slotd.serving(folder):
        slotd.await_stored(utterances)
        return time.perf_counter() - start


def measure(binary: Path, inputs: Inputs, work: Path) -> tables.Size:
    n, calls, slotd, feed = inputs.utterances, inputs.calls(), Slotd(binary, work / "state"), emptied(work) / "feed"
    with backlog.of_slotd(slotd, n, calls, emptied(feed)) as (ingestion, memory):
        ranking = slots_of(slotd.ask("slots?model=neisim&values=1"))
        under_load = live.measure(slotd, feed, inputs.later_calls(), LONG_FEED if n == MILLION else SHORT_FEED)
        regrouping, peak = slotd.seconds("sync"), memory.peak
        times = commands.measure(slotd, calls, n, emptied(work / "files"))
        slotd.run("sync")
        answer, stop = slotd.run("slots"), slotd.seconds("stop")
    start = time.perf_counter()
    with slotd.serving(calls, feed):
        if slotd.run("slots") != answer:
            raise RuntimeError("the first answer after a restart is not the last before it")
        restart = time.perf_counter() - start
        slotd.run("sync")
        addition = statistics.median(live.additions(slotd, feed, inputs.additions()))
    baseline, distance = backlog.of_baseline(calls, emptied(work), ranking)
    return tables.Size(
        utterances=n,
        input_bytes=folder_bytes(calls),
        slotd=ingestion,
        baseline=baseline,
        insertion=backlog.of_insertion(calls, emptied(work)),
        distance=distance,
        live=under_load,
        memory=peak,
        restart=restart,
        addition=addition,
        commands=times | {"sync (after more calls)": regrouping, "stop": stop},
        formats={name: (time_format(binary, at, n, work), folder_bytes(at)) for name, at in inputs.formats().items()},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--traffic", type=Path, required=True, help="bench/whole/traffic, built")
    parser.add_argument("--work", type=Path, required=True, help="for the inputs, which are kept, and the results")
    parser.add_argument("--page", type=Path, help="a page whose tables and plot are to be renewed")
    parser.add_argument("--only", choices=["inputs", "tables"], help="make these, and time nothing")
    parser.add_argument("sizes", type=int, nargs="+")
    args = parser.parse_args()
    binary, work, sizes = args.binary.resolve(), args.work.resolve(), []
    if lacking := commands.untimed(Slotd(binary, work)):
        sys.exit(f"commands.py does not time {', '.join(sorted(lacking))}")
    for utterances in sorted(args.sizes):
        inputs, result = Inputs(args.traffic.resolve(), work / "input", utterances), work / f"{utterances}.pickle"
        if args.only != "tables":
            inputs.calls(), inputs.later_calls(), inputs.additions(), inputs.formats()
        if args.only is None:
            os.sync()  # or the first commits would wait for the inputs to reach the disk
            result.write_bytes(pickle.dumps(measure(binary, inputs, work / "run")))
            shutil.rmtree(work / "run")
            print(f"measured {utterances:,}", file=sys.stderr)
        if args.only != "inputs":
            sizes.append(pickle.loads(result.read_bytes()))
    if sizes:
        tables.publish(sizes, work / "speed.png", args.page)
    if not all(size.distance.small for size in sizes):
        sys.exit("the baseline's ranking is not slotd's")


if __name__ == "__main__":
    main()
