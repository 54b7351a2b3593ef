"""The benchmark's tables and plot."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from backlog import Distance, Ingestion
from live import Live
from matplotlib.figure import Figure  # type: ignore[import-not-found,unused-ignore]

MILLION = 1_000_000
MB = 1e6


@dataclass
class Size:
    """All that was measured with one number of utterances. Times are in seconds."""

    utterances: int
    input_bytes: int
    slotd: Ingestion
    baseline: Ingestion
    insertion: float
    distance: Distance
    live: Live
    memory: int  # slotd's peak, in a backlog or under load
    restart: float
    addition: float  # of 1,000 utterances
    commands: dict[str, float]
    formats: dict[str, tuple[float, int]]  # the time to store, and the input's bytes

    @property
    def rate(self) -> float:
        return self.utterances / self.slotd.stored


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def megabytes(size: int) -> str:
    return f"{size / MB:,.{int(size < 10 * MB)}f} MB"


def markdown(headings: list[str], rows: Iterable[Iterable[str]], align: str = "---:") -> str:
    rule = ["---", *[align] * (len(headings) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, rule, *rows])


def targets(sizes: dict[int, Size]) -> Iterator[tuple[str, str, str, bool]]:
    """Each target whose sizes were measured: what it is, its bound, the figure, and whether that is within it."""
    if m := sizes.get(MILLION):
        for until, ours, theirs in [
            ("stored", m.slotd.stored, m.baseline.stored),
            ("`sync` returns", m.slotd.ranked, m.baseline.ranked),
        ]:
            name, rate = f"Backlog, until {until}", MILLION / ours
            yield f"{name}: against the baseline", "5×", f"{theirs / ours:.2f}×", theirs >= 5 * ours
            yield f"{name}: against mere insertion", "1×", f"{m.insertion / ours:.2f}×", m.insertion >= ours
            yield f"{name}: utterances a second", "100,000", f"{round(rate, -3):,.0f}", rate >= 100_000
        bounds = [("From a file's close to its counts, p99", 0.1, m.live.latency)]
        bounds += [(f"`{name}` while ingesting, p95", 0.025, p95) for name, p95 in m.live.queries.items()]
        bounds += [("Restart to the first right answer", 1, m.restart)]
        slow = ("export", "report", "forget")
        bounds += [(f"`{line.split()[0]}`", 2, took) for line, took in m.commands.items() if line.startswith(slow)]
        for name, bound, took in bounds:
            yield name, duration(bound), duration(took), took <= bound
        share = m.slotd.disk / m.input_bytes
        yield "State on disk, against the JSON Lines", "100%", f"{share:.0%}", share <= 1
        yield "Peak RssAnon", "300 MB", megabytes(m.memory), m.memory <= 300 * MB
    if most := sizes.get(10 * MILLION):
        yield "Peak RssAnon with ten million", "600 MB", megabytes(most.memory), most.memory <= 600 * MB
        if few := sizes.get(100_000):
            kept = most.rate / few.rate
            yield "Rate with ten million, against that with 100,000", "70%", f"{kept:.0%}", kept >= 0.7


COSTS: dict[str, Callable[[Size], str]] = {
    "slotd, until stored": lambda s: duration(s.slotd.stored),
    "Baseline, until stored": lambda s: duration(s.baseline.stored),
    "Mere insertion": lambda s: duration(s.insertion),
    "slotd, until `sync --stored` returns": lambda s: duration(s.slotd.counted),
    "slotd, until `sync` returns": lambda s: duration(s.slotd.ranked),
    "Baseline, until ranked": lambda s: duration(s.baseline.ranked),
    "slotd's speed against the baseline's, until stored": lambda s: f"{s.baseline.stored / s.slotd.stored:.2f}×",
    "The same, until ranked": lambda s: f"{s.baseline.ranked / s.slotd.ranked:.2f}×",
    "Mentions that they count differently": lambda s: str(s.distance.mentions),
    "Greatest difference of their `neisim` scores": lambda s: f"{s.distance.score:.4f}",
    "slotd's peak RssAnon": lambda s: megabytes(s.memory),
    "The baseline's": lambda s: megabytes(s.baseline.memory),
    "JSON Lines": lambda s: megabytes(s.input_bytes),
    "slotd's state": lambda s: megabytes(s.slotd.disk),
    "The baseline's state": lambda s: megabytes(s.baseline.disk),
    "Adding 1,000 utterances": lambda s: duration(s.addition),
    "From a file's close to its counts, p99": lambda s: duration(s.live.latency),
    "The slowest query while ingesting, p95": lambda s: duration(max(s.live.queries.values())),
    "Regroupings meanwhile": lambda s: str(s.live.regroupings),
    "Restart to the first right answer": lambda s: duration(s.restart),
}


def tables(sizes: list[Size]) -> dict[str, str]:
    counts, formatted = [f"{s.utterances:,}" for s in sizes], [s for s in sizes if s.formats]
    judged = [(*row, "yes" if met else "**no**") for *row, met in targets({s.utterances: s for s in sizes})]
    commands = [
        [f"`{line}`", *(duration(s.commands[line]) if line in s.commands else "" for s in sizes)]
        for line in sizes[0].commands
    ]

    def format_row(name: str) -> list[str]:
        (took, size), utterances = formatted[-1].formats[name], formatted[-1].utterances
        rates = [f"{round(utterances / took, -3):,.0f}", f"{size / took / MB:.0f}"]
        return [name, *(duration(s.formats[name][0]) for s in formatted), *rates]

    return {
        "targets": markdown(["Measure", "Target", "Measured", "Reached"], judged),
        "costs": markdown(["Utterances", *counts], ([name, *map(cost, sizes)] for name, cost in COSTS.items())),
        "commands": markdown(["Command", *counts], commands),
        "formats": markdown(
            ["Format", *counts[: len(formatted)], "Utterances a second", "MB a second"],
            map(format_row, sizes[0].formats),
        ),
    }


PANELS: dict[str, list[tuple[str, str, Callable[[Size], float]]]] = {
    "Backlog, seconds": [
        ("slotd, until sync returns", "C0o-", lambda s: s.slotd.ranked),
        ("slotd, until stored", "C0o--", lambda s: s.slotd.stored),
        ("baseline, until ranked", "C1s-", lambda s: s.baseline.ranked),
        ("baseline, until stored", "C1s--", lambda s: s.baseline.stored),
        ("mere insertion", "C7^:", lambda s: s.insertion),
    ],
    "Waits, milliseconds": [
        ("restart", "C2o-", lambda s: 1000 * s.restart),
        ("file to counts, p99", "C3o-", lambda s: 1000 * s.live.latency),
        ("gaps, p95", "C4o-", lambda s: 1000 * s.live.queries["gaps"]),
        ("slots, p95", "C9o-", lambda s: 1000 * s.live.queries["slots"]),
    ],
    "Peak RssAnon, MB": [
        ("slotd", "C0o-", lambda s: s.memory / MB),
        ("baseline", "C1s-", lambda s: s.baseline.memory / MB),
    ],
}


def plot(sizes: list[Size], out: Path) -> None:
    figure = Figure(figsize=(12, 4), layout="constrained")
    for title, curves in PANELS.items():
        axes = figure.add_subplot(1, len(PANELS), len(figure.axes) + 1)
        for label, style, cost in curves:
            axes.loglog([s.utterances for s in sizes], [cost(s) for s in sizes], style, label=label, markersize=4)
        axes.set(title=title, xlabel="Utterances stored")
        if title.startswith("Peak"):
            axes.set(yscale="linear", ylim=(0, None))
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
    figure.savefig(out, dpi=100)


def show(made: dict[str, str], page: Path | None) -> None:
    """Prints tables, and puts each between its marks in the page."""
    print(*made.values(), sep="\n", flush=True)
    if page:
        marked = re.compile(r"(<!-- (\w+) -->\n)(.*?)(<!-- end -->)", re.DOTALL)
        page.write_text(marked.sub(lambda m: m[1] + made.get(m[2], m[3]) + m[4], page.read_text()))


def publish(sizes: list[Size], picture: Path, page: Path | None) -> None:
    plot(sizes, picture)
    show(tables(sizes), page)
    print(f"The plot is {picture}")
    if page:
        shutil.copy(picture, page.with_suffix(".png"))
