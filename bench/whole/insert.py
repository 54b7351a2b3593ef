#!/usr/bin/env python3
"""The second yardstick: parse the lines and insert them in one transaction, with no index and no counting.

usage: insert.py FOLDER DATABASE
"""

import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path

from orjson import loads  # type: ignore[import-not-found,unused-ignore]


def rows(folder: Path) -> Iterator[tuple[str, str, str, str, str]]:
    for path in sorted(folder.iterdir()):
        with path.open("rb") as lines:
            for turn in map(loads, lines):
                yield turn["call"], turn["id"], turn["time"], turn["prompt"], turn["text"]


def main(folder: Path, database: Path) -> None:
    db = sqlite3.connect(database)
    db.execute("CREATE TABLE turns (call, id, time, prompt, text)")
    with db:
        db.executemany("INSERT INTO turns VALUES (?, ?, ?, ?, ?)", rows(folder))
    db.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
