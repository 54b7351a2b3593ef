#!/usr/bin/env python3
"""Measure a daemon that is left alone with a huge folder, and one that hears only new words."""

import argparse
import os
import re
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase

import formats
import live
import tables
from driver import Slotd, emptied

OLD_FILES = 500_000
IDLE_SECONDS = 30
STEPS = (250_000, 500_000, 1_000_000, 2_000_000)


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def call(name: str, turns: int) -> bytes:
    return formats.lines({"call": name, "id": turn, "text": "a cheap restaurant"} for turn in range(turns)).encode()


def idle(binary: Path, work: Path) -> str:
    slotd, folder = Slotd(binary, work / "state"), emptied(work / "calls")
    for number in range(OLD_FILES):
        (folder / f"{number:07d}.jsonl").write_bytes(call(f"old-{number:x}", 1))
    os.sync()
    with slotd.serving(folder) as memory:
        slotd.run("sync")
        before = processor_seconds(memory.pid)
        time.sleep(IDLE_SECONDS)
        share = (processor_seconds(memory.pid) - before) / IDLE_SECONDS
        waits = live.additions(slotd, folder, [call(f"new-{number}", 8) for number in range(live.ADDITIONS)])
        figures = [f"{share:.1%}", tables.duration(statistics.median(waits)), tables.megabytes(memory.now())]
    return tables.markdown(["Old files", "Of a core", "A new call", "RssAnon"], [[f"{OLD_FILES:,}", *figures]])


def spoken(number: int, word: str) -> formats.Json:
    return {"prompt": "What kind of food would you like?", "text": f"i would like {word} food"}


def parsed(number: int, word: str) -> formats.Json:
    return spoken(number, word) | {"call": f"call-{number // 4:x}", "frames": [{"frame": "Food", "filler": word}]}


def ever_new(binary: Path, work: Path, turn: Callable[[int, str], formats.Json]) -> Iterator[str]:
    """Yields the most that the collector has found alive, and the peak RssAnon, after each step and its regrouping."""
    slotd, folder, random = Slotd(binary, work / "state"), emptied(work / "calls"), Random(1)
    with slotd.serving(folder, GODEBUG="gctrace=1") as memory:
        for start, end in zip((0, *STEPS), STEPS, strict=False):
            turns = (turn(number, "".join(random.choices(ascii_lowercase, k=9))) for number in range(start, end))
            (work / "next").write_text(formats.lines(turns))
            (work / "next").rename(folder / f"{end}.jsonl")
            slotd.run("sync")
            alive = max(int(size) for size in re.findall(r"->(\d+) MB,", slotd.log.read_text())) << 20
            yield f"{tables.megabytes(alive)}, {tables.megabytes(memory.peak)}"


def words(binary: Path, work: Path) -> str:
    kinds = {"As text, with no calls": spoken, "As a parser's fillers": parsed}
    rows = [[name, *ever_new(binary, emptied(work), turn)] for name, turn in kinds.items()]
    return tables.markdown(["New words", *(f"{step:,}" for step in STEPS)], rows)


def main() -> None:
    parts = {"idle": idle, "words": words}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="for the inputs and the states")
    parser.add_argument("--page", type=Path, help="a page whose tables are to be renewed")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    for name in [args.only] if args.only else parts:
        tables.show({name: parts[name](args.binary.resolve(), emptied(args.work.resolve()))}, args.page)
    emptied(args.work)


if __name__ == "__main__":
    main()
