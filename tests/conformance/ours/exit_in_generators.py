"""A generator or coroutine that has exited can still be resumed, thrown into and closed."""

import sys
from collections.abc import Generator, Iterator
from typing import Any


def powers(base: int) -> Generator[int, int | None, int]:
    value = 1
    try:
        for i in range(4):
            try:
                value = value * base + ((yield value) or i)
            except KeyError:
                yield value * base * base
                print("still handling", repr(sys.exception()))
    finally:
        print("finally", value * base)
    return value


def delegating(base: int) -> Generator[int, int | None, int]:
    return base * base + (yield from powers(base)) * base


def doubled(items: list[int]) -> Iterator[int]:
    return (item * 2 for item in items)


class Pause:
    def __await__(self) -> Generator[None, int, int]:
        return (yield)


async def accumulate(base: int) -> int:
    total = 1
    for _ in range(3):
        total = total * base + await Pause()
    return total


def drive(generator: Any, steps: list[object]) -> None:
    try:
        for step in steps:
            if step == "close":
                generator.close()
            elif step == "throw":
                print(generator.throw(KeyError("thrown")), sys.exception())
            else:
                print(generator.send(step))
    except (StopIteration, KeyError) as error:
        print(repr(error))


def main() -> None:
    for base in 3, 2**22, 2**40:
        for make in powers, delegating:
            drive(make(base), [None, 1, None, 2.5, None])
            drive(make(base), [None, 1, "throw", None, None, "close", None])
            drive(make(base), [None, 1, "throw", "throw"])
            drive(make(base), [None, 1, 2])
        drive(accumulate(base), [None, 1, 2, 3])
    items: list[Any] = [1, 2**62, 0.5]
    values = doubled(items)
    print(next(values), next(values))
    items.append("ab")
    print(list(values))
