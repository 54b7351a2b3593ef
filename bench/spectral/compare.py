"""Time slotd's spectral model beside scikit-learn's SpectralClustering.

usage: compare.py SPECTRAL CALLS [CLUSTERS...]

SPECTRAL is the program built from this folder. Both sides get the same words, clusters,
neighbours and k-means starts. scikit-learn is handed its matrix ready made, and is given
its best eigensolver, form of the matrix and number of threads.
"""

# mypy: disable-error-code="import-not-found,import-untyped"

import itertools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import timeit
import warnings
from collections import Counter
from functools import partial
from pathlib import Path

import sklearn
from scipy import sparse
from sklearn.cluster import SpectralClustering
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

RUNS = 15
SOLVERS = ("arpack", "lobpcg")
THREADS = {1, os.cpu_count()}

Forms = dict[str, sparse.csr_matrix]


def matrices(lines: list[str]) -> Forms:
    """The paper's matrix, and slotd's smaller one with the same distances."""
    vectoriser = CountVectorizer(analyzer=str.split, binary=True, dtype=float)
    groups = Counter(lines)
    roots = sparse.diags([math.sqrt(count) for count in groups.values()])
    return {
        "full": vectoriser.fit_transform(lines).T.tocsr(),
        "grouped": (roots @ vectoriser.fit_transform(groups)).T.tocsr(),
    }


def peer_times(forms: Forms, ours: dict[str, float]) -> dict[str, float]:
    times = {}
    for form, solver, threads in itertools.product(forms, SOLVERS, THREADS):
        peer = SpectralClustering(
            n_clusters=ours["clusters"],
            affinity="nearest_neighbors",
            n_neighbors=ours["links"] + 1,  # it counts the word itself
            n_init=ours["starts"],
            eigen_solver=solver,
            random_state=1,
        )
        with threadpool_limits(threads):
            runs = timeit.repeat(partial(peer.fit, forms[form]), number=1, repeat=RUNS)
        times[f"{form} matrix, {solver}, threads: {threads}"] = statistics.median(runs)
    return times


def compare(program: str, calls: str, clusters: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder, "words.txt")
        flags = ["-runs", str(RUNS), "-clusters", clusters, "-dump", str(words)]
        ours = json.loads(subprocess.check_output([program, *flags, calls]))
        forms = matrices(words.read_text(encoding="utf-8").splitlines())
    if forms["full"].shape != (ours["words"], ours["utterances"]):
        sys.exit(f"the matrices differ: {forms['full'].shape} against {ours}")
    times = peer_times(forms, ours)
    peer = f"scikit-learn {sklearn.__version__}"
    lead = min(times.values()) / ours["seconds"]
    print(f"{ours['words']} words, K = {clusters}; median of {RUNS} runs")
    print(f"  {1000 * ours['seconds']:7.1f} ms  slotd")
    for name in sorted(times, key=times.__getitem__):
        print(f"  {1000 * times[name]:7.1f} ms  {peer}, {name}")
    print(f"  slotd is {lead:.1f} times as fast as the best of those")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")  # scikit-learn warns of a graph in several pieces
    for k in sys.argv[3:] or ["10"]:
        compare(sys.argv[1], sys.argv[2], k)
