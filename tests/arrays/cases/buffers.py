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


def steady_total(items: array[int], weights: array[float]) -> float:
    total = 0.0
    for item in items:
        for place, weight in enumerate(weights):
            total += item * weight + place
    return total


def steady_bare(items: array, masks: array) -> float:
    return items[0] * 2 + (masks[0] & 3)


def steady_transpose(source: memoryview, target: memoryview) -> int:
    rows, columns = source.shape
    for i in range(rows):
        for j in range(columns):
            target[j, i, -1] = source[i, j]
    return len(target)


def leaving_cell(cells: memoryview, row: int, column: int) -> int:
    return cells[row, column] + 1


def leaving_each(items: memoryview, visit: Callable[[int], object]) -> list[int]:
    seen = []
    for item in items:
        seen.append(item)
        visit(item)
    return seen


def leaving_each_float(items: array[float]) -> list[bool]:
    seen = []
    for item in items:
        seen.append(item in [item])
    return seen
