"""The baseline's ranking: equations 1, 2, 4 and 5 of the 2014 paper in NumPy, on slotd's embedded vectors."""

import math
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

VECTORS = Path(__file__).parents[2] / "index/builtin/english.q4"
ALPHA, NEIGHBORS, LEAST_COHERENCE = 0.2, 100, 1e-3
QUERIES_AT_ONCE = 256

Floats = NDArray[np.float32]


def unit(vectors: Floats) -> Floats:
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors


def load() -> tuple[dict[str, int], Floats]:
    """Each word's row, and the unit vectors. index/builtin describes the file."""
    data = VECTORS.read_bytes()
    count, dim = map(int, np.frombuffer(data, "<u4", 2))
    levels = np.frombuffer(data, "<f4", 16 * dim, 8).reshape(dim, 16)
    codes = np.frombuffer(data, np.uint8, count * dim // 2, 8 + levels.nbytes).reshape(count, -1)
    columns = np.empty((dim, count), np.float32)
    for at, pair in enumerate(np.ascontiguousarray(codes.T)):
        columns[2 * at], columns[2 * at + 1] = levels[2 * at].take(pair & 15), levels[2 * at + 1].take(pair >> 4)
    words = data[8 + levels.nbytes + codes.nbytes :].decode().lower().splitlines()
    return {word: row for row, word in enumerate(words)}, unit(columns.T)


def describe(fillers: set[str]) -> dict[str, tuple[NDArray[np.intp], Floats]]:
    """The nearest rows of each filler that has a vector, and their cosines at unit length."""
    rows, vectors = load()
    known = [(text, parts) for text in sorted(fillers) if (parts := [rows[w] for w in text.split() if w in rows])]
    described = {}
    for first in range(0, len(known), QUERIES_AT_ONCE):
        batch = known[first : first + QUERIES_AT_ONCE]
        queries = unit(np.stack([vectors[parts].sum(axis=0) for _, parts in batch]))
        for (text, _), cosines in zip(batch, queries @ vectors.T, strict=True):
            # A partition of values is several times as fast as one of indices.
            nearest = np.flatnonzero(cosines >= np.partition(cosines, -NEIGHBORS)[-NEIGHBORS])
            described[text] = nearest, cosines[nearest] / np.linalg.norm(cosines[nearest])
    return described


def rank(counts: list[tuple[str, str, int]]) -> list[tuple[str, int, float]]:
    """Each frame with its count and score, best first."""
    described = describe({filler for _, filler, _ in counts})
    mentions, fillers = Counter[str](), defaultdict(list)
    for frame, filler, count in counts:
        mentions[frame] += count
        if filler in described:
            fillers[frame].append(described[filler])
    total, ranking = mentions.total(), []
    for frame, count in mentions.items():
        coherence = LEAST_COHERENCE
        if fillers[frame]:
            rows, cosines = map(np.concatenate, zip(*fillers[frame], strict=True))
            sums = np.bincount(np.unique(rows, return_inverse=True)[1], cosines)
            coherence = max(coherence, float(sums @ sums) / len(fillers[frame]) ** 2)
        ranking.append((frame, count, (1 - ALPHA) * math.log(count / total) + ALPHA * math.log(coherence)))
    return sorted(ranking, key=lambda slot: (-slot[2], slot[0]))
