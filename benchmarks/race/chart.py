"""Draws a race's results, with one line of dots for each benchmark."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from race.results import SUBJECT, Row
from race.table import TITLES

MARKS = {
    "cpp": {"color": "#000000", "marker": "|", "s": 90},
    "cython": {"color": "#e69f00", "marker": "s", "s": 18},
    "mypyc": {"color": "#009e73", "marker": "^", "s": 24},
    SUBJECT: {"color": "#0072b2", "marker": "o", "s": 40},
}


def draw(rows: Sequence[Row], path: Path) -> None:
    figure = Figure(figsize=(8, 1.2 + 0.22 * len(rows)), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row.set_name}/{row.name}" for row in rows]
    for contender, mark in MARKS.items():
        ratios = [row.speed_up(contender) for row in rows]
        if any(ratios):
            axes.scatter(ratios, range(len(rows)), label=TITLES.get(contender, contender), **mark)
    axes.set_yticks(range(len(rows)), labels)
    axes.set(xscale="log", xlabel="Speed-up over CPython", ylim=(len(rows), -1), axisbelow=True)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.axvline(1, color="gray")
    axes.grid(color="#e8e8e8")
    figure.legend(loc="outside upper right", ncols=len(MARKS), frameon=False, reverse=True)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
