"""Each index behind one interface. Each builds on entry and frees its memory on exit."""

import ctypes
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import faiss  # type: ignore[import-not-found,import-untyped,unused-ignore]
import numpy as np
from workload import QUERIES, TOP, Floats, Rows, Workload


@dataclass
class Index:
    build_seconds: float
    search: Callable[[str, float], tuple[float, Rows]]  # from a mode and width to seconds and rows
    memory: Callable[[], int]


def padded(vectors: Floats) -> Floats:
    """Both libraries have their fastest kernels for multiples of 16 dimensions."""
    return np.pad(vectors, ((0, 0), (0, -vectors.shape[1] % 16)))


@contextmanager
def faiss_index(work: Workload, kind: str, effort: int = 0) -> Iterator[Index]:
    if "AVX" not in faiss.get_compile_options() and "NEON" not in faiss.get_compile_options():
        raise SystemExit("this FAISS is built without SIMD, which would be unfair to it")
    is_graph = kind.startswith("HNSW")
    base, queries = (padded(work.base), padded(work.queries)) if is_graph else (work.base, work.queries)
    start = time.perf_counter()
    # Between unit vectors both measures give one order. FAISS's graphs are made for L2.
    index = faiss.index_factory(base.shape[1], kind, faiss.METRIC_L2 if is_graph else faiss.METRIC_INNER_PRODUCT)
    if is_graph:
        index.hnsw.efConstruction = effort
    index.train(base)
    index.add(base)

    def search(_: str, width: float) -> tuple[float, Rows]:
        if is_graph:
            index.hnsw.efSearch = int(width)
        began = time.perf_counter()
        found: Rows = index.search(queries, TOP)[1]
        return time.perf_counter() - began, found

    yield Index(time.perf_counter() - start, search, lambda: len(faiss.serialize_index(index)))


@contextmanager
def hnswlib_index(work: Workload, library: Path, links: int, effort: int) -> Iterator[Index]:
    shim, base, queries = ctypes.CDLL(str(library.resolve())), padded(work.base), padded(work.queries)
    shim.build.restype, shim.size.restype = ctypes.c_void_p, ctypes.c_size_t
    start = time.perf_counter()
    index = ctypes.c_void_p(shim.build(base.ctypes, *base.shape, links, effort))

    def search(_: str, width: float) -> tuple[float, Rows]:
        found = np.full((QUERIES, TOP), -1, np.int64)
        began = time.perf_counter()
        shim.search(index, queries.ctypes, QUERIES, TOP, int(width), found.ctypes)
        return time.perf_counter() - began, found

    yield Index(time.perf_counter() - start, search, lambda: int(shim.size(index)))
    shim.release(index)


@contextmanager
def go_index(work: Workload, contender: Path, name: str) -> Iterator[Index]:
    words, dim = work.base.shape
    flags = {"index": name, "folder": work.folder, "vectors": work.vectors, "words": words, "dim": dim}
    command = [str(contender), *(f"-{flag}={value}" for flag, value in flags.items())]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        requests, answers = process.stdin, process.stdout
        assert requests and answers

        def search(mode: str, width: float) -> tuple[float, Rows]:
            print(mode, width, file=requests, flush=True)
            seconds = float(answers.readline())
            return seconds, np.fromfile(work.folder / "found.u32", "<u4").astype(np.int64).reshape(QUERIES, TOP)

        def resident() -> int:
            status = Path(f"/proc/{process.pid}/status").read_text()
            return 1024 * int(re.findall(r"VmRSS:\s*(\d+)", status)[0])

        yield Index(float(answers.readline()), search, resident)
