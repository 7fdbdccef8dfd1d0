"""A hot list of numbers keeps its values, types and NaNs, whatever turns up in mid-loop."""

from collections.abc import Callable
from typing import Any

NAN = float("nan")
ODD_ITEMS = 2**62, -(2**63), 2**70, 7, 0.5, -0.0, 1e308, NAN, True, None


class Doubling(list[Any]):
    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value * 2)


def scale_ints(items: list[int], rounds: int) -> None:
    for _ in range(rounds):
        for i in range(len(items)):
            items[i] = items[i] * 3 + i


def scale_floats(items: list[float], rounds: int) -> None:
    for _ in range(rounds):
        for i in range(len(items)):
            items[i] = items[i] * -1e20 - items[i - 1] * 0.0


def flip(flags: list[bool], rounds: int) -> int:
    count = 0
    for _ in range(rounds):
        for i in range(1, len(flags)):
            if flags[i - 1]:
                count += 1
                flags[i] = not flags[i]
    return count


def as_each_kind(ints: list[int], floats: list[float], flags: list[bool], last: int) -> object:
    """The three may be one list."""
    total = 0.0
    for turn in range(12):
        for i in range(len(ints)):
            ints[i] = i * 1000 + turn
    for i in range(len(floats)):
        total += floats[i] * 0.5
        if flags[i]:
            total += 1.0
    for _ in range(12):
        for i in range(last):
            floats[i] = i * -0.0
    for i in range(len(flags)):
        if flags[i]:
            total += 1.0
    for _ in range(12):
        for i in range(last // 2):
            flags[i] = i % 3 == 0
    return total


def store_two_kinds(ints: list[int], floats: list[float], at: int) -> None:
    for turn in range(12):
        for i in range(len(ints)):
            ints[i] = i + turn
            if turn * 100 + i == at:
                floats[i // 2] = 0.25


def make_nans(items: list[float], factor: float) -> object:
    for _ in range(12):
        for i in range(len(items)):
            items[i] = items[i] * factor - items[i]
    first = items[0]
    for i in range(2, len(items)):
        items[i] = min(items[i - 1], 1.0)
    return first in items, items.count(items[1]), items[0] is items[1]


def spread(value: float, count: int) -> object:
    items: list[float] = [value] * count
    for _ in range(12):
        for i in range(1, count, 2):
            items[i] = i * 0.5
    return items.count(value), items[:3]


def grow_and_shrink(items: list[int], pops: int) -> int:
    total = 0
    for turn in range(40):
        for i in range(len(items)):
            items[i] += 300
        if turn % 10 == 8:
            items.append(turn)
        if turn % 10 == 9:
            for _ in range(pops):
                total += items.pop()
    return total


def read_every_way(items: list[int]) -> object:
    seen: list[object] = []
    for way in range(6):
        for _ in range(12):
            for i in range(len(items)):
                items[i] += 1
        if way == 0:
            for item in items:
                items[0] ^= item
        elif way == 1:
            for index, item in enumerate(items):
                items[-index] += item & 7
        elif way == 2:
            seen.append(items[3])
        elif way == 3:
            items[0], items[1] = items[1], items[0]
        elif way == 4:
            seen.append(items[2:5])
        else:
            seen.append(sum(items))
    return seen


def relax(grid: list[list[int]], rounds: int) -> None:
    for _ in range(rounds):
        for row in range(1, len(grid)):
            for i in range(len(grid[row])):
                grid[row][i] += grid[row - 1][i] + 1


def rows_that_are_numbers(grid: list[list[int]], items: list[int]) -> int:
    for _ in range(12):
        for i in range(len(items)):
            items[i] += 1000
    return grid[1][0]


def caught(items: list[int], divisor: int) -> object:
    for turn in range(12):
        for i in range(len(items)):
            items[i] = 1000 // (divisor - turn * i)
    try:
        return items[0] // (divisor - 1000)
    except ZeroDivisionError:
        return sum(items)


def converted_in_place(ints: list[int], floats: list[float], step: int) -> None:
    for _ in range(8):
        for i in range(len(ints)):
            ints[i] += step
        for i in range(len(floats)):
            floats[i] *= -1.5


def sieve(count: int) -> int:
    flags = [True] * count
    for n in range(2, 20):
        for i in range(n * n, count, n):
            flags[i] = False
    return flags.count(True)


def show(function: Callable[..., object], *arguments: Any) -> None:
    try:
        result = function(*arguments)
    except (ArithmeticError, LookupError, TypeError) as error:
        result = error
    print(function.__name__, repr(result), arguments)


def main() -> None:
    for rounds in 1, 12, 45:
        ints = list(range(995, 1011))
        kept = ints[:]
        show(scale_ints, ints, rounds)
        show(scale_floats, [n / 8 - 1 for n in range(16)], rounds)
        show(flip, [n % 3 == 0 for n in range(16)], rounds)
        print(kept)
    for odd in ODD_ITEMS:
        show(scale_ints, [*range(12), odd, 5], 12)
        floats: list[Any] = [*[1.5] * 12, odd, 2.5]
        show(scale_floats, floats, 12)
        show(flip, [*[True] * 12, odd, False], 30)
    show(scale_ints, Doubling(range(16)), 12)
    show(scale_ints, tuple(range(16)), 12)
    for last in 0, 9, 20, 21:
        show(as_each_kind, [0] * 20, [1.0] * 20, [True] * 20, last)
        one = [0] * 20
        show(as_each_kind, one, one, one, last)
    for at in 5, 1007, 1115:
        one = [0] * 16
        show(store_two_kinds, one, one, at)
        show(store_two_kinds, [0] * 16, [0.0] * 16, at)
    for factor in 3.0, 1e30, 1e38:
        show(make_nans, [1.5] * 16, factor)
    for value in 2.5, -0.0, NAN, 3, True:
        for count in -1, 5, 40:
            show(spread, value, count)
    for pops in 0, 3, 9:
        show(grow_and_shrink, list(range(20)), pops)
    show(read_every_way, list(range(500, 516)))
    for rounds in 12, 70:
        show(relax, [list(range(n, n + 12)) for n in range(3)], rounds)
        show(relax, [list(range(12))] * 3, rounds)
    show(relax, [list(range(11)), list(range(12))], 12)
    one = [0] * 16
    show(rows_that_are_numbers, one, one)
    for divisor in 2000, 1000, 110:
        show(caught, [0] * 16, divisor)
    for step in 1000, 2**60 + 1:
        ints = list(range(2**18 + 5))
        floats = [float(n // 4) for n in range(2**18 + 5)]
        converted_in_place(ints, floats, step)
        print(hash(tuple(ints)), hash(tuple(floats)), floats[:6])
    print([sieve(count) for count in (0, 23, 24, 500, 2**18 + 5)])
