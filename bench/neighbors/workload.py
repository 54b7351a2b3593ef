"""The vectors, queries and right answers that every index is measured on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TOP = 100
QUERIES = 2000  # the first half are words, the rest means of two words
Floats = NDArray[np.float32]
Rows = NDArray[np.int64]


@dataclass
class Workload:
    vectors: Path
    folder: Path
    base: Floats
    queries: Floats
    truth: Rows

    def recall(self, found: Rows) -> tuple[float, float]:
        """Recall@100 against float32: on the words, and on the means."""
        hits = [len(set(got) & set(want)) / TOP for got, want in zip(found.tolist(), self.truth.tolist(), strict=True)]
        return float(np.mean(hits[: QUERIES // 2])), float(np.mean(hits[QUERIES // 2 :]))


def unit(vectors: Floats) -> Floats:
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def read_word2vec(path: Path) -> tuple[list[str], Floats]:
    data = path.read_bytes()
    at = data.index(b"\n") + 1
    count, dim = map(int, data[:at].split())
    words, base = [], np.empty((count, dim), np.float32)
    for row in range(count):
        space = data.index(b" ", at)
        words.append(data[at:space].decode().lstrip("\n"))
        base[row], at = np.frombuffer(data, "<f4", dim, space + 1), space + 1 + 4 * dim
    return words, unit(base)


def prepare(vectors: Path, folder: Path) -> Workload:
    """Draw the queries, and write to folder what the Go contenders read."""
    words, base = read_word2vec(vectors)
    first, second = np.random.default_rng(7).integers(len(words), size=(2, QUERIES))
    phrases, queries = [words[row] for row in first], base[first]
    for i in range(QUERIES // 2, QUERIES):
        phrases[i] += " " + words[second[i]]
        queries[i] += base[second[i]]
    queries = unit(queries)
    truth = [np.argpartition(-part @ base.T, TOP)[:, :TOP].copy() for part in np.split(queries, QUERIES // 100)]
    (folder / "phrases.txt").write_text("\n".join(phrases), encoding="utf-8")
    queries.tofile(folder / "queries.f32")
    base.tofile(folder / "base.f32")
    return Workload(vectors, folder, base, queries, np.concatenate(truth))
