"""The iterator that compiled code makes for a range is the one that iter() would give."""

import operator
from collections.abc import Iterator
from typing import Any

EDGES: list[Any] = [-(2**63), -(2**60), -7, 0, 5, 2**60 - 1, 2**63 - 1, 2**63]
STEPS: list[Any] = [1, 3, -1, -4, 2**59, -(2**63)]


def across_yields(start: int, stop: int, step: int) -> Iterator[int]:
    for n in range(start, stop, step):
        yield n + 0


def in_expressions(start: int, stop: int, step: int) -> list[Any]:
    return [(n for n in range(start, stop, step)), (n for n in range(start, stop))]


def exits_midway(start: int, stop: int, step: int) -> list[int]:
    seen = []
    for n in range(start, stop, step):
        seen.append(n * 2**61)
        if len(seen) == 9:
            break
    return seen


def first_few(iterator: Iterator[int]) -> list[object]:
    return [next(iterator, None) for _ in range(4)]


def main() -> None:
    for start in EDGES:
        for stop in EDGES:
            for step in STEPS:
                generators = [across_yields(start, stop, step), *in_expressions(start, stop, step)]
                source = generators[1].gi_frame.f_locals[".0"]
                print(type(source).__name__, source.__reduce__()[1:], end=" ")
                print([first_few(each) for each in generators], exits_midway(start, stop, step))
    print(operator.length_hint(in_expressions(1, 9, 3)[0].gi_frame.f_locals[".0"]))
    for odd in 0, 1.5, None:
        try:
            in_expressions(0, 5, odd)  # type: ignore[arg-type]
        except (TypeError, ValueError) as error:
            print(error)
