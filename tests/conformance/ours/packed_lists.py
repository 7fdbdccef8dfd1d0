"""Lists of narrow numbers: values that do not fit, and each way that such a list can be seen."""

import gc
import math
import sys
from collections.abc import Callable, Iterator
from typing import Any

from py2cpp_types import float32, int8, int16, uint8, uint32

VALUES = [0, 127, -128, 128, -129, 255, 2**32 - 1, 2**32, 2**70, True, 0.5, None]
kept: list[object] = []


def stored(n: int, at: int, value: int) -> object:
    items: list[int8] = [1] * n
    wide: list[uint32] = [7] * n
    for i in range(n):
        items[i] += i % 100
    items[at] = wide[at] = value
    items[0] = items[-1] + 1
    return items[at], wide[at], len(items), items, wide


def stored_object(value: Any) -> object:
    items: list[uint8] = [0, 1, 2]
    try:
        items[1] = value
        items[3] = value
    except IndexError as error:
        print(error)
    return items


def started_with(value: Any, n: int) -> object:
    repeated: list[int8] = [value] * n
    listed: list[int16] = [1, value]
    return len(repeated), listed[1], repeated, listed


def grown(n: int, value: int) -> object:
    items: list[int16] = []
    for i in range(n):
        items.append(i * 3)
    items.append(value)
    print(sum(items), min(items), max(items))
    popped = []
    while items:
        popped.append(items.pop())
    print(sum(items), popped[:3])
    return items.pop() if n else max(items)


def rounded(value: float) -> object:
    items: list[float32] = [0.0] * 4
    items[1] = float32(value)
    items[2] = -0.0
    total = 0.0
    for item in items:
        total += item
    print(min(items), max(items), items[2])
    items[3] = value
    return total, value in items, sum(items), items


def walked(value: int, step: Callable[[int], int]) -> object:
    items: list[int8] = [int8(i * 50) for i in range(6)]
    total = 0
    for item in items:
        total += step(item)
        items[4] = value
    labels = []
    for i, item in enumerate(items):
        labels.append(f"{i}:{item}")
    return total, labels


def rebound(value: int) -> int:
    items: list[int8] = [3] * 5
    total = 0
    for item in items:
        items = [9] * 2
        total += item * value
    return total + items[0]


def fill(items: list[int8], value: int) -> None:
    for i in range(len(items)):
        items[i] = value + i


def keep(items: list[int8]) -> None:
    kept.append(items)


class Filler:
    def fill(self, value: int, items: list[int8]) -> None:
        fill(items, value)


def passed(value: int) -> object:
    front: list[int8] = [0] * 3
    back: list[int8] = [1] * 3
    for _ in range(3):
        Filler().fill(value, front)
        front, back = back, front
    alias = front
    alias[0] = 9
    keep(back)
    back[1] = 5
    return front[0], front is alias, kept.pop()


def shared(source: Callable[[], list[int8]]) -> None:
    items: list[int8] = source()
    items[0] = 2


def resumable() -> Iterator[int]:
    items: list[int8] = [4] * 2
    yield items[0]
    yield items[1]


def raises(divisor: object) -> None:
    items: list[int8] = [6] * 3
    gc.collect()
    print(items[0] // divisor)


def show(function: Callable[..., object], *arguments: object) -> None:
    try:
        print(function(*arguments))
    except (TypeError, ValueError, IndexError, OverflowError, MemoryError) as error:
        print(repr(error))


def replaced(name: str, value: object, function: Callable[..., object], *arguments: object) -> None:
    original = globals().get(name)
    globals()[name] = value
    show(function, *arguments)
    globals().update({name: original}) if original else globals().pop(name)


def main() -> None:
    for value in VALUES:
        for at in (2, -1, 5, -6):
            show(stored, 5, at, value)
        for function in (stored_object, rebound, passed):
            show(function, value)
        for n in (0, -1, 3):
            show(started_with, value, n)
        show(grown, 100, value)
        show(grown, 0, value)
        show(walked, value, abs)
        show(walked, 1, lambda item, value=value: item or value)
    show(started_with, 0, 2**61)
    show(stored, 2**70, 0, 0)
    for real in (0.5, 0.1, 1e39, math.inf, math.nan, 3):
        show(rounded, real)
    held = [1, 1]
    shared(lambda: held)
    print(held, list(resumable()))
    replaced("fill", lambda items, value: print(type(items), items), passed, 1)
    replaced("sum", repr, grown, 2, 1)
    sys.setprofile(lambda *event: None)
    show(passed, 1)
    sys.setprofile(None)
    try:
        raises(0)
    except ZeroDivisionError as error:
        print(error.__traceback__.tb_next.tb_frame.f_locals["items"])
