#!/usr/bin/env python3
"""Measure slotd and its peers on one set of vectors. `make bench-neighbors` runs this."""

import argparse
import json
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from peers import Index, faiss_index, go_index, hnswlib_index
from report import Curve, Point, plot, table
from workload import QUERIES, Workload, prepare

BEAMS = (100, 140, 200, 280, 400, 560, 800, 1100, 1600, 2200, 3200, 4500)
SLOTD_WIDTHS = (0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.11, 0.12, 0.14, 0.17, 0.2)
FAISS_GRAPHS = (("Flat", 40), ("Flat", 200), ("SQ8", 200))  # 40 is its default effort
ENOUGH_RECALL = 0.982
LEAST_SECONDS = 1.0  # a pass over the queries is repeated until it has run this long


def sweep(work: Workload, index: Index, name: str, widths: Sequence[float], mode: str = "vector") -> Curve:
    points = []
    for width in widths:
        seconds, found = index.search(mode, width)
        passes = [seconds]
        while sum(passes) < LEAST_SECONDS:
            passes.append(index.search(mode, width)[0])
        points.append(Point(width, QUERIES / statistics.median(passes), *work.recall(found)))
        print(name, points[-1], file=sys.stderr)
        if points[-1].recall >= ENOUGH_RECALL:
            break
    return Curve(name, index.build_seconds, index.memory(), points)


def measure(work: Workload, contender: Path, hnswlib: Path, quick: bool) -> Iterator[Curve]:
    with go_index(work, contender, "slotd") as index:
        yield sweep(work, index, "slotd", SLOTD_WIDTHS, "phrase")
        yield sweep(work, index, "slotd, bare vectors", SLOTD_WIDTHS)
        yield sweep(work, index, "slotd, exact scan", [0], "exact")
    with faiss_index(work, "Flat") as index:
        yield sweep(work, index, "FAISS flat", [0])
    for links in (16, 32) if quick else (16, 32, 64):
        with hnswlib_index(work, hnswlib, links, 200) as index:
            yield sweep(work, index, f"hnswlib, M={links}, efC=200", BEAMS)
    for kind, effort in FAISS_GRAPHS[: 1 if quick else None]:
        with faiss_index(work, f"HNSW32,{kind}", effort) as index:
            yield sweep(work, index, f"FAISS HNSW {kind.replace('Flat', 'flat')}, M=32, efC={effort}", BEAMS)
    if not quick:
        with go_index(work, contender, "coder") as index:
            yield sweep(work, index, "coder/hnsw, M=32, ef=200", (100, 1000, 5000))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", type=Path, help="word2vec binary")
    parser.add_argument("out", type=Path, help="writes OUT.md, OUT.svg and OUT.json")
    parser.add_argument("--contender", type=Path, required=True, help="the program built from contender/")
    parser.add_argument("--hnswlib", type=Path, required=True, help="the library built from hnswlib.cpp")
    parser.add_argument("--quick", action="store_true", help="leave out the four peers that are slowest to build")
    args = parser.parse_args()
    curves = []
    with tempfile.TemporaryDirectory(dir=args.out.parent) as folder:
        work = prepare(args.vectors, Path(folder))
        for curve in measure(work, args.contender, args.hnswlib, args.quick):
            curves.append(curve)
            args.out.with_suffix(".json").write_text(json.dumps([asdict(curve) for curve in curves], indent=1))
    args.out.with_suffix(".md").write_text(table(curves))
    plot(curves, f"{len(work.base):,} words, {work.base.shape[1]} dimensions", args.out.with_suffix(".svg"))
    print(table(curves))


if __name__ == "__main__":
    main()
