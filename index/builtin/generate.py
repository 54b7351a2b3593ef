#!/usr/bin/env python3
"""Write english.q4, the vectors that slotd embeds.

usage: generate.py VECTORS.bin OUT.q4

VECTORS.bin is word2vec binary: the CC0 vectors of spaCy's en_core_web_lg 3.8.
The words kept are the commonest by wordfreq's general English list, as many as
fit. builtin.go describes the layout. Needs NumPy and wordfreq.
"""

import struct
import sys
from pathlib import Path

import numpy as np
import wordfreq  # type: ignore[import-not-found,unused-ignore]
from numpy.typing import NDArray

BUDGET = 20_000_000
LEVELS = 16
LLOYD_ROUNDS = 60
Floats = NDArray[np.float32]


def read_vectors(path: Path) -> dict[str, Floats]:
    data = path.read_bytes()
    at = data.index(b"\n") + 1
    count, dim = map(int, data[:at].split())
    vectors = {}
    for _ in range(count):
        space = data.index(b" ", at)
        vectors[data[at:space].decode()] = np.frombuffer(data, "<f4", dim, space + 1)
        at = space + 1 + 4 * dim
    return vectors


def commonest_first(words: list[str]) -> list[str]:
    """One spelling of each single word, the one that slotd's look-up would pick."""
    spellings: dict[str, str] = {}
    for word in words:
        if word == word.lower() or word.lower() not in spellings:
            spellings[word.lower()] = word
    frequency = {
        word: wordfreq.word_frequency(lower, "en", "large")
        for lower, word in spellings.items()
        if wordfreq.tokenize(lower, "en") == [lower]
    }
    return sorted((word for word in frequency if frequency[word]), key=lambda word: (-frequency[word], word))


def quantise(values: Floats) -> tuple[Floats, NDArray[np.uint8]]:
    """Lloyd's algorithm on one dimension: the levels, and each value's nearest."""
    ordered = np.sort(values).astype(np.float64)
    sums = np.concatenate([[0], np.cumsum(ordered)])
    low, high = np.quantile(ordered, [0.003, 0.997])
    levels = np.linspace(low, high, LEVELS)
    for _ in range(LLOYD_ROUNDS):
        cuts = np.concatenate([[0], np.searchsorted(ordered, (levels[1:] + levels[:-1]) / 2), [len(ordered)]])
        levels = np.diff(sums[cuts]) / np.diff(cuts)
    codes = np.searchsorted((levels[1:] + levels[:-1]) / 2, values)
    return levels.astype("<f4"), codes.astype(np.uint8)


def main(source: Path, out: Path) -> None:
    vectors = read_vectors(source)
    dim = len(next(iter(vectors.values())))
    words, size = [], 8 + dim * LEVELS * 4
    for word in commonest_first(list(vectors)):
        size += dim // 2 + len(word.encode()) + 1
        if size > BUDGET:
            break
        words.append(word)
    unit = np.stack([vectors[word] for word in words])
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    columns = [quantise(column) for column in np.ascontiguousarray(unit.T)]
    levels = np.stack([column[0] for column in columns])
    codes = np.stack([column[1] for column in columns], axis=1)
    packed = codes[:, 0::2] | codes[:, 1::2] << 4
    text = "".join(word + "\n" for word in words).encode()
    out.write_bytes(struct.pack("<II", len(words), dim) + levels.tobytes() + packed.tobytes() + text)

    decoded = levels[np.arange(dim), codes]
    cosines = (decoded * unit).sum(axis=1) / np.linalg.norm(decoded, axis=1)
    print(f"{len(words)} words; cosine with the original: mean {cosines.mean():.4f}, least {cosines.min():.4f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
