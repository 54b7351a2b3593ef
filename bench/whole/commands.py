"""Times every command as a whole process."""

import fcntl
import json
import os
import pty
import re
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from shlex import split
from typing import NamedTuple

import formats
from driver import Slotd, slots_of

MILLION = 1_000_000
BOT = {"food": "italian thai chinese", "price": "cheap expensive moderate", "area": "centre north south east west"}
SLOT_OF = {value: slot for slot, values in BOT.items() for value in values.split()}


class Command(NamedTuple):
    line: str  # words in capitals stand for what `measure` fills in
    most: int  # utterances; with more it would say nothing new
    repeatable: bool


def repeated(*lines: str, most: int = sys.maxsize) -> list[Command]:
    return [Command(line, most, repeatable=True) for line in lines]


def once(*lines: str, most: int) -> list[Command]:
    return [Command(line, most, repeatable=False) for line in lines]


COMMANDS = [
    *repeated("version", "config", "completion bash", "man", "vectors list", "neighbors cheap", "demo", most=1000),
    *once("vectors import --name small VECTORS", "vectors remove small", most=1000),
    *repeated("inspect FILE", "eval LABELLED", most=100_000),
    *repeated("induce CALLS", "induce --model neisim CALLS", most=MILLION),
    *repeated("status", "sync", "slots", "slots --json", "slots --model neisim", "slots --model fusion"),
    *once("slots --model kmeans", "slots --model spectral", most=100_000),
    *repeated("show SLOT", "fill 'cheap thai food'", "gaps", "gaps --json", "changes", "top", "review"),
    *repeated("export --proposed", "report --examples -o OUT.html"),
    *repeated("dump", most=MILLION),
    *once("ontology import ONTOLOGY", "ontology show", "accept food indian", "reject food polish", most=MILLION),
    *once("mark area sensitive", "decisions", most=MILLION),
    *once("synonym price cheap budget", "add --new seat indoors terrace garden", "rename seat seating", most=100_000),
    *once("split seating open terrace", "move seating open garden", "merge open seating", "undo", most=100_000),
    *once("check", "backup OUT.db", "compact", "rebuild", "forget --call CALL", most=MILLION),
]
# What each screen shows once it has its answer.
SCREENS = {"top": b"price", "review": b"accept"}


def untimed(slotd: Slotd) -> set[str]:
    """The commands that `slotd --help` lists and the benchmark lacks."""
    listed = set(re.findall(r"^  ([a-z]+) ", slotd.run("--help").decode(), re.MULTILINE))
    return listed - {"slotd", "serve", "stop"} - {command.line.split()[0] for command in COMMANDS}


def first_screen(slotd: Slotd, command: str) -> float:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    start, shown, env = time.perf_counter(), b"", slotd.env | {"TERM": "xterm"}
    with subprocess.Popen([slotd.binary, command], env=env, stdin=theirs, stdout=theirs) as screen:
        os.close(theirs)
        while SCREENS[command] not in shown:
            shown += os.read(ours, 1 << 16)
        took = time.perf_counter() - start
        screen.kill()
    os.close(ours)
    return took


def labelled(calls: Path) -> Iterator[formats.Json]:
    """The calls, labelled wherever they have a value of the bot's."""
    for path in sorted(calls.iterdir()):
        for turn in formats.read(path):
            labels = [{"slot": SLOT_OF[word], "value": word} for word in turn.text.split() if word in SLOT_OF]
            yield turn._asdict() | {"slots": labels, "requests": []}


def prepare(slotd: Slotd, calls: Path, utterances: int, scratch: Path) -> dict[str, str]:
    """Writes the files that the commands read, and says what each word in capitals stands for."""
    (scratch / "ontology.csv").write_text("slot,value\n" + "".join(f"{s},{v}\n" for v, s in SLOT_OF.items()))
    random = Random(1)
    vectors = (" ".join(f"{random.random() - 0.5:.3f}" for _ in range(50)) for _ in range(5000))
    (scratch / "vectors.txt").write_text("".join(f"word{row} {vector}\n" for row, vector in enumerate(vectors)))
    if utterances <= 100_000:
        (scratch / "labelled.jsonl").write_text(formats.lines(labelled(calls)))
    first = min(calls.iterdir())
    with first.open() as file:
        call = json.loads(file.readline())["call"]
    files = {"ONTOLOGY": "ontology.csv", "VECTORS": "vectors.txt", "LABELLED": "labelled.jsonl"}
    files |= {"OUT.html": "report.html", "OUT.db": "backup.db"}
    slot = slots_of(slotd.ask("slots?values=1"))[0]["name"]
    return {"CALLS": str(calls), "FILE": str(first), "CALL": call, "SLOT": slot} | {
        word: str(scratch / name) for word, name in files.items()
    }


def measure(slotd: Slotd, calls: Path, utterances: int, scratch: Path) -> dict[str, float]:
    """Gives each command's median time, of up to five runs in about half a second."""
    words, medians = prepare(slotd, calls, utterances, scratch), {}
    for command in COMMANDS:
        if utterances <= command.most:
            args, times = [words.get(word, word) for word in split(command.line)], list[float]()
            while not times or command.repeatable and len(times) < 5 and sum(times) < 0.5:
                times.append(first_screen(slotd, args[0]) if args[0] in SCREENS else slotd.seconds(*args))
            medians[command.line] = statistics.median(times)
    return medians
