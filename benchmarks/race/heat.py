"""Races the contenders on one benchmark."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from race.contenders import Workshop, build
from race.measure import Program, count_exits, time_once
from race.results import BASELINE, SUBJECT, ContenderError, Row
from race.suite import Benchmark


def run_heat(
    benchmark: Benchmark, contenders: Sequence[str], workshop: Workshop, scale: int, repeat: int
) -> Row:
    row = Row(benchmark.name, benchmark.set_name)
    programs = build_all(benchmark, [BASELINE, *contenders], workshop, row)
    python = workshop.baseline.executable
    # Taking turns spreads any drift in the machine's speed over all contenders.
    for _ in range(repeat):
        for contender, program in programs.items():
            if contender not in row.failures and BASELINE not in row.failures:
                with disqualifying(row, contender):
                    row.record(contender, time_once(program, python, scale))
    if SUBJECT in row.seconds:
        with disqualifying(row, SUBJECT):
            row.exits = count_exits(programs[SUBJECT], python, scale)
    return row


def build_all(
    benchmark: Benchmark, contenders: Sequence[str], workshop: Workshop, row: Row
) -> dict[str, Program]:
    programs = {}
    for contender in contenders:
        with disqualifying(row, contender):
            if program := build(contender, benchmark, workshop):
                programs[contender] = program
    return programs


@contextmanager
def disqualifying(row: Row, contender: str) -> Iterator[None]:
    """Turn a contender's failure into an entry in the table, and let the race go on."""
    try:
        yield
    except ContenderError as error:
        print(f"{row.name}: {contender}: {error}", file=sys.stderr)
        row.disqualify(contender, error.summary)
