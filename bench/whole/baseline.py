#!/usr/bin/env python3
"""The baseline: slotd's `neisim` ranking as a day's work in Python, SQLite and NumPy.

usage: baseline.py FOLDER DATABASE

It prints a line once all is stored and counted, and then the ranking as JSON.
"""

import re
import sqlite3
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from orjson import dumps, loads  # type: ignore[import-not-found,unused-ignore]

LEXICON = Path(__file__).parents[2] / "frame/lexicon.tsv"
BATCH_BYTES = 16 << 20
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA cache_size = -262144;
PRAGMA wal_autocheckpoint = 65536;
CREATE TABLE IF NOT EXISTS turns (call, id, time, prompt, text, UNIQUE (call, id));
CREATE TABLE IF NOT EXISTS counts (frame, filler, count, PRIMARY KEY (frame, filler)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS files (name PRIMARY KEY, offset);
"""
DIGIT = r"(?:\d|zero|one|two|three|four|five|six|seven|eight|nine)"
PRIVATE = re.compile(rf"\S+@\S+|\b{DIGIT}(?: ?{DIGIT}){{6,}}")
TOKEN = re.compile(r"\w+(?:[':]\w+)*|\S")

Target = tuple[str, str]  # a frame and its filler


class Tagger:
    """Gives each longest phrase of the lexicon its frame."""

    def __init__(self) -> None:
        # A form's target, if it has one, and how many words it uses up.
        self.forms: dict[str, tuple[Target | None, int]] = {}
        self.beginnings: set[str] = set()
        for line in LEXICON.read_text().splitlines():
            if not line.startswith("#"):
                form, frame, *_ = [*line.split("\t"), ""]
                filler, words = form.partition(" +")[0], form.lstrip("~").replace("+", "").split()
                self.forms[" ".join(words)] = None if form[0] == "~" else (frame, filler), len(filler.split())
                self.beginnings.update(" ".join(words[:length]) for length in range(1, len(words)))
        self.tag = lru_cache(maxsize=1 << 16)(self.scan)  # callers often say the very same words

    def scan(self, text: str) -> list[Target]:
        words, targets, at = TOKEN.findall(PRIVATE.sub("#", text.lower())), [], 0
        while at < len(words):
            phrase, end = words[at], at + 1
            target, length = self.forms.get(phrase, (None, 1))
            while phrase in self.beginnings and end < len(words):
                phrase, end = f"{phrase} {words[end]}", end + 1
                target, length = self.forms.get(phrase, (target, length))
            if target:
                targets.append(target)
            at += length
        return targets


def store(db: sqlite3.Connection, tagger: Tagger, lines: list[bytes]) -> None:
    """Inserts the turns that are new, and counts their frames."""
    rows = [(turn["call"], turn["id"], turn["time"], turn["prompt"], turn["text"]) for turn in map(loads, lines)]
    new = db.executemany("INSERT OR IGNORE INTO turns VALUES (?, ?, ?, ?, ?)", rows).rowcount
    if new < len(rows):
        rows = db.execute("SELECT * FROM turns ORDER BY rowid DESC LIMIT ?", (new,)).fetchall()
    counts: dict[Target, int] = {}
    for text, times in Counter(row[4] for row in rows).items():
        for target in tagger.tag(text):
            counts[target] = counts.get(target, 0) + times
    db.executemany(
        "INSERT INTO counts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
        ((*target, count) for target, count in counts.items()),
    )


def ingest(db: sqlite3.Connection, folder: Path) -> None:
    """Reads each file on from where it was left. A batch and its file's offset commit together."""
    tagger, offsets = Tagger(), dict(db.execute("SELECT name, offset FROM files"))
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            file.seek(offsets.get(path.name, 0))
            while lines := file.readlines(BATCH_BYTES):
                with db:
                    store(db, tagger, lines)
                    db.execute("REPLACE INTO files VALUES (?, ?)", (path.name, file.tell()))


def main(folder: Path, database: Path) -> None:
    db = sqlite3.connect(database)
    db.executescript(SCHEMA)
    ingest(db, folder)
    print("stored", flush=True)

    from neisim import rank  # only now, so that loading NumPy is no part of storing

    print(dumps(rank(db.execute("SELECT frame, filler, count FROM counts").fetchall())).decode(), flush=True)
    db.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
