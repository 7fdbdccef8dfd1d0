"""The command line of benchmarks/run."""

import argparse
from pathlib import Path

from race import suite
from race.contenders import BUILDERS
from race.results import BASELINE


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmarks/run",
        description="Race py2cpp against its rivals, and print speed-ups over CPython.",
        # The launcher looks for --python and --contenders by their full names.
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--python", default="/usr/bin/python3", metavar="EXE", help="baseline (%(default)s)")
    add("--scale", type=positive, default=10, metavar="N", help="amount of work (%(default)s)")
    add("--repeat", type=positive, default=3, metavar="N", help="mean of N runs (%(default)s)")
    add(
        "--only",
        type=benchmarks,
        default=",".join(suite.SETS),
        metavar="NAMES",
        help="benchmarks or sets, separated by commas (%(default)s)",
    )
    add(
        "--contenders",
        type=contenders,
        default=",".join(BUILDERS),
        metavar="NAMES",
        help=f"separated by commas; {BASELINE} always runs (%(default)s)",
    )
    add("--json", type=output_file, metavar="FILE", help="also write every timing to FILE")
    add("--chart", type=output_file, metavar="FILE", help="also draw the speed-ups in FILE")
    add("--compile-times", action="store_true", help="also time py2cpp and Cython as they compile")
    return parser.parse_args()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a positive integer, not {text!r}")
    return int(text)


def benchmarks(text: str) -> list[suite.Benchmark]:
    try:
        return suite.select(text.split(","))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def contenders(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in BUILDERS:
            known = ", ".join(BUILDERS)
            raise argparse.ArgumentTypeError(f"unknown contender {name!r}; choose from {known}")
    return [name for name in BUILDERS if name in names and name != BASELINE]


def output_file(text: str) -> Path:
    """Checked now, since the race takes minutes."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"cannot write a file at {text!r}")
    return path
