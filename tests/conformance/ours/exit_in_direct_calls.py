"""A callee that exits can return anything to a compiled caller that expected a machine value."""

import traceback
from typing import Any

SCALE: Any = 2.0


def square(n: int) -> int:
    return n * n


def sum_of_squares(a: int, b: int) -> int:
    return square(a) + square(b) - square(a)


def factorial(n: int) -> int:
    return 1 if n < 2 else n * factorial(n - 1)


def scaled(x: float) -> float:
    return x * SCALE


def total_scaled(values: list[float]) -> float:
    total = 0.0
    for value in values:
        total += scaled(value)
    return total


def either(flags: list[bool]) -> bool:
    return flags[0] or flags[1]


def count_either(flags: list[bool]) -> object:
    result = either(flags)
    return result, result + 1, not either(flags)


def quotient(a: int, b: int) -> int:
    return a * a // b


def discards(a: int, b: int) -> int:
    quotient(a, b)
    return 1 + quotient(a, b)


class Square:
    def __init__(self, side: int) -> None:
        self.side = side
        self.area = square(side)


def area_of(side: int) -> int:
    return Square(side).area + Square(1).area


def main() -> None:
    global SCALE
    pairs: list[Any] = [(3, 4), (2**32, 4), (3, 2**32), (3, 1.5), (True, True), (3, 4)]
    for a, b in pairs:
        print(sum_of_squares(a, b), area_of(a), area_of(b), discards(a, b))
    print([factorial(n) for n in (5, 20, 21, 30, 5)])
    for scale in 2.0, 3, 1j, float("nan"), 2.0:
        SCALE = scale
        print(total_scaled([1.0, 2.5]))
    lists: list[Any] = [[False, True], [0, 5], [False, 0.0], [True, None]]
    print([count_either(flags) for flags in lists])
    for a in 3, 2**32:
        try:
            discards(a, 0)
        except ZeroDivisionError as error:
            entries = traceback.extract_tb(error.__traceback__)
            print(error, [(entry.name, entry.lineno) for entry in entries])
