"""Lays out a race's results as Markdown tables."""

import statistics
from collections.abc import Sequence

from race.results import BASELINE, SUBJECT, Row, by_set, mean_speed_up, speed_ups

TITLES = {BASELINE: "CPython", "cython": "Cython", "cpp": "C++"}
ABSENT = "-"


def render_speed(rows: Sequence[Row], contenders: Sequence[str]) -> str:
    """`contenders` are the columns of speed-ups, so they leave out the baseline."""
    lines = [["Benchmark", "CPython (s)", *(TITLES.get(c, c) for c in contenders), "py2cpp exits"]]
    for set_name, members in by_set(rows).items():
        lines += [benchmark_cells(row, contenders) for row in members]
        means = [mean_cell(members, contender) for contender in contenders]
        lines.append([f"**{set_name}, geometric mean**", "", *means, ""])
    if SUBJECT not in contenders:
        lines = [cells[:-1] for cells in lines]
    return align(lines)


def render_memory(rows: Sequence[Row], contenders: Sequence[str]) -> str:
    columns = [BASELINE, *contenders]
    lines = [["Benchmark", *(TITLES.get(name, name) for name in columns)]]
    for row in rows:
        lines.append([row.name, *(format_mebibytes(row.peak_bytes.get(name)) for name in columns)])
    return align(lines)


def render_compile_times(rows: Sequence[Row]) -> str:
    columns = {
        name: [row.compile_seconds.get(name) for row in rows] for name in (SUBJECT, "cython")
    }
    lines = [["Benchmark", *(TITLES.get(name, name) for name in columns)]]
    for row, *times in zip(rows, *columns.values(), strict=True):
        lines.append([row.name, *map(format_seconds, times)])
    known = [[each for each in times if each is not None] for times in columns.values()]
    medians = [statistics.median(times) if times else None for times in known]
    return align([*lines, ["**median**", *map(format_seconds, medians)]])


def benchmark_cells(row: Row, contenders: Sequence[str]) -> list[str]:
    baseline = row.failures.get(BASELINE) or f"{row.mean_seconds(BASELINE):.3f}"
    ratios = [row.failures.get(name) or format_ratio(row.speed_up(name)) for name in contenders]
    return [row.name, baseline, *ratios, ABSENT if row.exits is None else str(row.exits)]


def mean_cell(rows: Sequence[Row], contender: str) -> str:
    """A mean over part of a set says so, since it does not compare with the others."""
    counted = len(speed_ups(rows, contender))
    if counted == 0:
        return ABSENT
    mean = f"**{format_ratio(mean_speed_up(rows, contender))}**"
    return mean if counted == len(rows) else f"{mean} ({counted} of {len(rows)})"


def format_ratio(ratio: float | None) -> str:
    if ratio is None:
        return ABSENT
    return f"{ratio:.2f}" if ratio < 10 else f"{ratio:.1f}"


def format_mebibytes(size: int | None) -> str:
    return ABSENT if size is None else f"{size / 2**20:.1f}"


def format_seconds(seconds: float | None) -> str:
    return ABSENT if seconds is None else f"{seconds:.1f}"


def align(lines: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    padded = [[cells[0].ljust(first), *map(str.rjust, cells[1:], others)] for cells in lines]
    padded.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in others)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in padded)
