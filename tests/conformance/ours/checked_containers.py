"""Checked containers: reads, wrong writes, items that went round the check, and subclasses."""

import heapq
from collections.abc import Callable
from typing import Any

from py2cpp_types import CheckedDict, CheckedList, uint8

LEVELS = CheckedList[uint8]([3, 1, 2])


def read(items: CheckedList[int], at: int) -> object:
    total = 0
    for item in items:
        total += item
    for i, item in enumerate(items):
        total += i * item + items[i]
    for i in range(len(items)):
        total += items[-i]
    backwards = [item + 1 for item in reversed(items)]
    return total, backwards, 2 in items, "a" in items, not items, items[1:], items[at]


def look_up(table: CheckedDict[str, int], key: str) -> object:
    total = 0
    for name, value in table.items():
        total += value + table[name]
    return total, list(table), len(table), key in table, 1 in table, table.get(key, 0), table[key]


def write(items: CheckedList[uint8], table: CheckedDict[str, int], value: int) -> None:
    for i in range(len(items)):
        items[i] += value
    items.append(value)
    table["a"] += value


def first_of(items: list[int]) -> int:
    items[0] = items[1] * 200
    return items[0]


def made_here(value: Any) -> object:
    rows = CheckedList[CheckedList[float]]([CheckedList[float]([0.5])])
    table = CheckedDict[int, float]({1: 2.0})
    try:
        rows[0][0] = value
    except TypeError as error:
        print(error)
    table[2] = value
    return rows[0][0] * table[1], first_of(LEVELS.copy())


def disturbed(items: CheckedList[int], disturb: Callable[[], object], scale: int) -> int:
    total = 0
    for item in items:
        total += items[0] + len(items)
        disturb()
        total += item * scale
    return total


def show(function: Callable[..., object], *arguments: object) -> None:
    try:
        print(function(*arguments))
    except (TypeError, LookupError) as error:
        print(repr(error))


def main() -> None:
    answers = {
        "__getitem__": lambda self, key: 40,
        "__len__": lambda self: 1,
        "__iter__": lambda self: iter((7,)),
        "__contains__": lambda self, key: True,
        "__bool__": lambda self: False,
        "__missing__": lambda self, key: -1,
        "get": lambda self, key, default: "got",
    }
    for odd in (4, True, 2**70, 0.5, "a", None):
        items, table = CheckedList[int]([1, 2, 3]), CheckedDict[str, int](a=1)
        list.append(items, odd)
        dict.__setitem__(table, "b", odd)
        for at, key in ((0, "a"), (-1, "b"), (4, "c")):
            show(read, items, at)
            show(look_up, table, key)
        for value in (odd, 253, -2):
            levels = LEVELS.copy()
            show(write, levels, table, value)
            print(levels, table)
        show(made_here, odd)
    heap = CheckedList[int]([1, 2])
    heapq.heappush(heap, 0.5)
    for other in (heap, [1, 2], (1, 2), CheckedList[int](), None):
        show(read, other, 0)
    for name, answer in answers.items():
        show(read, type("Heir", (CheckedList[int],), {name: answer})([1, 2]), 0)
        show(look_up, type("Heir", (CheckedDict[str, int],), {name: answer})(a=1), "z")
        for scale in (1, 2**62):
            later = type("Later", (CheckedList[int],), {})
            show(disturbed, later([1, 2, 3]), lambda a=(later, name, answer): setattr(*a), scale)
