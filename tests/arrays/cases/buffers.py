"""The items of array.array and memoryview."""

from __future__ import annotations

from array import array
from collections.abc import Callable


def steady_prefix_sums(items: array[int]) -> array[float]:
    sums = array("d", [0.0]) * len(items)
    for i in range(1, len(items)):
        sums[i] = sums[i - 1] + items[i] / 3
        items[i - 1] = items[-1] // 2
    return sums


def steady_copy(source: memoryview, target: memoryview) -> None:
    for i in range(len(target)):
        target[i] = source[i] ^ 1


def steady_scale(items: array[float]) -> None:
    for i in range(len(items)):
        items[i] *= 0.1
        items[0] = i


def leaving_ints(buffers: list[memoryview], place: int, step: int) -> int:
    total = 0
    for each in buffers:
        total += each[place]
        each[0] += step
    return total


def leaving_floats(buffers: list[array[float]], factor: float) -> None:
    for each in buffers:
        each[0] = each[1] * factor


def leaving_after_a_call(items: array[int], meddle: Callable[[], object]) -> int:
    total = 0
    for i in range(len(items)):
        total += items[i]
        meddle()
    return total
