"""An exit hands over every local as it was: its type, its cell, and whether it is bound."""

from collections.abc import Callable

MASK = 2**64 - 1


def of_each_type(n: int, text: str) -> object:
    flag = n > 0
    zero = -0.0 * n
    character = text[1]
    word = (n * 0x9E3779B97F4A7C15) & MASK
    same = n
    product = n * n
    return flag, zero, character, word, same, product


def maybe_unbound(n: int, binds: bool) -> int:
    if binds:
        late = 5
    return n * n + late


def deleted(n: int, deletes: bool) -> int:
    early = n + 1
    if deletes:
        del early
    return n * n + early


def read_only_by_handler(n: int) -> int:
    stage = 1
    try:
        stage = 2
        n = n * n // 0
        stage = 3
    except ZeroDivisionError:
        return stage
    return n


def shares_a_cell(n: int) -> tuple[int, int]:
    total = 1

    def grow() -> int:
        nonlocal total
        total *= n
        return total

    total += grow()
    total *= n
    return grow(), total


def keeps_a_nan(x: float, n: int) -> object:
    items = [x]
    copy = x
    return n * n, copy in items


def report(function: Callable[[int, bool], int], n: int, flag: bool) -> None:
    try:
        print(function(n, flag))
    except UnboundLocalError as error:
        print(error)


def main() -> None:
    for n in 3, 2**32, -(2**32):
        print(of_each_type(n, "a\U0001f600"), read_only_by_handler(n), shares_a_cell(n))
        print(keeps_a_nan(1.5, n), keeps_a_nan(float("nan"), n))
        for flag in False, True:
            report(maybe_unbound, n, flag)
            report(deleted, n, flag)
