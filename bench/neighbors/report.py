"""The benchmark's table and plot."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from matplotlib import rc_context  # type: ignore[import-not-found,unused-ignore]
from matplotlib.figure import Figure  # type: ignore[import-not-found,unused-ignore]

RECALLS = (0.95, 0.98)


@dataclass
class Point:
    width: float
    speed: float  # queries a second
    word_recall: float
    mean_recall: float

    @property
    def recall(self) -> float:
        return (self.word_recall + self.mean_recall) / 2


@dataclass
class Curve:
    name: str
    build_seconds: float
    memory: int
    points: list[Point]

    @property
    def is_scan(self) -> bool:
        return self.points[0].width == 0

    def speed_at(self, recall: float) -> float | None:
        """Queries a second at a recall, between the two widths that lie around it."""
        if self.points[0].recall >= recall:
            return self.points[0].speed
        for low, high in pairwise(self.points):
            if low.recall < recall <= high.recall:
                share = (recall - low.recall) / (high.recall - low.recall)
                return low.speed * math.pow(high.speed / low.speed, share)
        return None


def table(curves: list[Curve]) -> str:
    lines = [
        "| Index | Build | Memory | Queries/s at 0.95 | at 0.98 | Highest recall measured: words, means |",
        "| --- | ---: | ---: | ---: | ---: | ---: |",
    ]
    for curve in curves:
        speeds = [f"{speed:,.0f}" if speed else "not reached" for speed in map(curve.speed_at, RECALLS)]
        build, last = "" if curve.is_scan else f"{curve.build_seconds:.1f} s", curve.points[-1]
        recall = f"{last.word_recall:.3f}, {last.mean_recall:.3f}"
        lines.append(f"| {curve.name} | {build} | {curve.memory / 1e6:,.0f} MB | {' | '.join(speeds)} | {recall} |")
    return "\n".join(lines) + "\n"


def plot(curves: list[Curve], title: str, out: Path) -> None:
    lowest = 0.85
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "slotd"}):
        figure = Figure(figsize=(9, 4.8), layout="constrained")
        axes = figure.subplots()
        for curve in curves:
            shown = [point for point in curve.points if point.recall >= lowest]
            axes.plot(
                [point.recall for point in shown],
                [point.speed for point in shown],
                marker="*" if curve.is_scan else "." if shown else "",
                markersize=12 if curve.is_scan else 6,
                linestyle="-" if shown and not curve.is_scan else "",
                linewidth=2.5 if curve.name == "slotd" else 1.2,
                label=curve.name if shown else f"{curve.name} (below {lowest})",
            )
        for recall in RECALLS:
            axes.axvline(recall, color="0.6", linestyle=":")
        axes.set(title=title, xlabel="recall@100 against float32", ylabel="queries a second", yscale="log")
        axes.set_xlim(lowest, 1.005)
        axes.grid(axis="y", which="both", color="0.92")
        figure.legend(loc="outside right center", frameon=False)
        figure.savefig(out, metadata={"Date": None})
