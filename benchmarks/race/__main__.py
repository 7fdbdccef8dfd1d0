"""Runs the race and reports it. Started by benchmarks/run, which provides the rival compilers."""

import argparse
import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from race import compile_times, options, suite, table
from race.baseline import Baseline, describe
from race.contenders import Workshop
from race.heat import run_heat
from race.results import Row, by_set, mean_speed_up, succeeded


def run_race(arguments: argparse.Namespace, baseline: Baseline) -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory(prefix="py2cpp-race-") as scratch:
        workshop = Workshop(baseline, suite.BUILD_DIR, Path(scratch))
        for number, benchmark in enumerate(arguments.only, start=1):
            print(f"[{number}/{len(arguments.only)}] {benchmark.name}", file=sys.stderr)
            rows.append(
                run_heat(
                    benchmark, arguments.contenders, workshop, arguments.scale, arguments.repeat
                )
            )
        if arguments.compile_times:
            print("Timing the compilers", file=sys.stderr)
            workshop = compile_times.warm_up(workshop)
            for benchmark, row in zip(arguments.only, rows, strict=True):
                row.compile_seconds = compile_times.time_compilers(benchmark, workshop)
    return rows


def write_json(arguments: argparse.Namespace, baseline: Baseline, rows: list[Row]) -> None:
    means = {
        set_name: {name: mean_speed_up(members, name) for name in arguments.contenders}
        for set_name, members in by_set(rows).items()
    }
    report = {
        "baseline": asdict(baseline),
        "scale": arguments.scale,
        "repeat": arguments.repeat,
        "benchmarks": [asdict(row) for row in rows],
        "geometric_means": means,
    }
    arguments.json.write_text(json.dumps(report, indent=2) + "\n")


def main() -> int:
    arguments = options.parse()
    baseline = describe(arguments.python)
    if not baseline.profile_optimised:
        warning = "is not profile-optimised, which flatters every compiler"
        print(f"warning: {baseline.executable} {warning}", file=sys.stderr)
    rows = run_race(arguments, baseline)
    method = f"scale {arguments.scale}, mean of {arguments.repeat}"
    print(f"Speed-up over CPython {baseline.version.split()[0]} ({method}):\n")
    print(table.render_speed(rows, arguments.contenders))
    print("\nPeak resident memory of the process, in MiB:\n")
    print(table.render_memory(rows, arguments.contenders))
    if arguments.compile_times:
        print("\nProcessor time to compile, in seconds:\n")
        print(table.render_compile_times(rows))
    if arguments.json:
        write_json(arguments, baseline, rows)
    if arguments.chart:
        from race import chart  # Only this needs Matplotlib.

        chart.draw(rows, arguments.chart)
    return 0 if succeeded(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
