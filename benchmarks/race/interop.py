"""Races py2cpp against the C++ twins in interop/. Started by benchmarks/run-interop.

A benchmark is a NAME.py with `run(scale)`, its twin NAME.cpp, and any headers beside it that it
imports. One in interop/memory/ has no twin, and holds `scale` million items.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from race import table
from race.baseline import describe
from race.contenders import Workshop, build
from race.measure import Program, count_exits, time_once
from race.options import positive
from race.results import BASELINE, SUBJECT, ContenderError, Lap
from race.suite import BUILD_DIR, ROOT, Benchmark

TYPES = ROOT.parent / "python" / "py2cpp-types"
TWIN = "cpp"
BENCHMARKS = {path.stem: Benchmark(path) for path in sorted((ROOT / "interop").rglob("*.py"))}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run-interop", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(BENCHMARKS)}")
    add("--python", default="/usr/bin/python3", metavar="EXE", help="the target (%(default)s)")
    add("--scale", type=positive, default=100, metavar="N", help="amount of work (%(default)s)")
    add("--repeat", type=positive, default=10, metavar="N", help="best of N runs (%(default)s)")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"unknown benchmark {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
    return options


def build_all(benchmark: Benchmark, workshop: Workshop) -> dict[str, Program]:
    """The modules of any headers are left in the scratch folder."""
    return {
        contender: replace(program, import_path=(TYPES, workshop.scratch))
        for contender in (BASELINE, SUBJECT, TWIN)
        if (program := build(contender, benchmark, workshop))
    }


def take_turns(programs: dict[str, Program], python: str, scale: int) -> dict[str, Lap]:
    laps = {contender: time_once(each, python, scale) for contender, each in programs.items()}
    checksums = {contender: lap.checksum for contender, lap in laps.items()}
    if len(set(checksums.values())) != 1:
        raise ContenderError("wrong checksum", str(checksums))
    return laps


def speed_cells(programs: dict[str, Program], options: argparse.Namespace) -> list[str]:
    """The interpreter would take minutes, so it runs only at scale 1."""
    interpreted = take_turns(programs, options.python, 1)[BASELINE].seconds
    pair = {contender: programs[contender] for contender in (SUBJECT, TWIN)}
    turns = [take_turns(pair, options.python, options.scale) for _ in range(options.repeat)]
    ours, twin = (min(laps[each].seconds for laps in turns) / options.scale for each in pair)
    exits = count_exits(programs[SUBJECT], options.python, options.scale)
    times = [f"{interpreted * 1e3:.0f}", f"{ours * 1e3:.2f}", f"{twin * 1e3:.2f}"]
    return [*times, f"{ours / twin:.2f}", str(exits)]


def memory_cells(programs: dict[str, Program], options: argparse.Namespace) -> list[str]:
    """A difference, so that the interpreter's own memory and that of starting up cancel."""
    fewer, more = (take_turns(programs, options.python, scale) for scale in (1, 5))
    return [f"{(more[each].peak_bytes - fewer[each].peak_bytes) / 4e6:.2f}" for each in programs]


def main() -> None:
    options = parse_options()
    speeds = [["Benchmark", "CPython", "py2cpp", "C++", "py2cpp / C++", "py2cpp exits"]]
    sizes = [["Benchmark", "CPython", "py2cpp"]]
    with tempfile.TemporaryDirectory(prefix="py2cpp-race-") as scratch:
        workshop = Workshop(describe(options.python), BUILD_DIR, Path(scratch))
        for name in options.names or BENCHMARKS:
            is_timed = BENCHMARKS[name].set_name != "memory"
            lines, measure = (speeds, speed_cells) if is_timed else (sizes, memory_cells)
            try:
                lines.append([name, *measure(build_all(BENCHMARKS[name], workshop), options)])
            except ContenderError as error:
                sys.exit(f"{name}: {error}")
    for title, lines in (
        (f"Milliseconds of processor time at scale 1, best of {options.repeat}", speeds),
        ("Peak resident memory that a million items add, in MB", sizes),
    ):
        if len(lines) > 1:
            print(f"{title}:\n\n{table.align(lines)}\n")


if __name__ == "__main__":
    main()
