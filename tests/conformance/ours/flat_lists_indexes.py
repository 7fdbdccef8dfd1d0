"""A loop over flat lists drops its index checks only for the rounds that cannot fail them."""

from collections.abc import Callable
from typing import Any


def shift(to: list[int], source: list[int], start: int, stop: int, step: int, by: int) -> None:
    """The early turns make both lists flat."""
    for turn in range(9):
        last = turn == 8
        offset = by if last else 0
        for i in range(start if last else 0, stop if last else 12, step if last else 1):
            to[i] = source[i + offset] + i


def stencil(items: list[float], low: int, high: int, left: int, right: int) -> None:
    for turn in range(9):
        a = left if turn == 8 else 0
        b = right if turn == 8 else 0
        for i in range(low, high):
            items[i] = items[i - a + b] * 0.5 + items[1 + i - 1 - b] + items[a + i]


def only_sometimes(items: list[int], other: list[int], count: int) -> int:
    total = 0
    for _ in range(9):
        for i in range(count):
            if i < len(other):
                total += other[i]
            if i % 2:
                items[i - 1] = total % 1000
    return total


def scatter(items: list[int], places: list[int]) -> None:
    for _ in range(9):
        for i in range(len(places)):
            items[places[i]] += 1
            places[i] -= 1


def common_length(row: list[int], a: str, b: str, count: int) -> None:
    for j in range(len(a)):
        for i in range(1, count):
            row[i] = row[i - 1] + 1 if a[j] == b[i - 1] else max(row[i], row[i - 1])


def leaves_early(items: list[int], limit: int) -> int:
    for turn in range(40):
        i = 0
        while i < len(items):
            items[i] += i
            if items[i] > limit:
                return turn
            i += 1
    return -1


def show(function: Callable[..., object], *arguments: Any) -> None:
    try:
        result = function(*arguments)
    except (IndexError, TypeError, ValueError) as error:
        result = error
    print(function.__name__, repr(result), arguments)


def main() -> None:
    ranges = (
        (0, 12, 1), (0, 15, 1), (-5, 12, 1), (-13, 3, 1), (11, -1, -1), (11, -15, -1), (14, 0, -1),
        (1, 12, 5), (11, -9, -4), (5, 5, 1), (0, 12, 0), (3, 2**63 - 1, 2**62), (3, -(2**63), -1),
    )  # fmt: skip
    for start, stop, step in ranges:
        for by in 0, 2, -3, 2**60, 2**63 - 2, -(2**63):
            show(shift, [0] * 12, list(range(300, 314)), start, stop, step, by)
        for by in 1, -1:
            one = list(range(300, 312))
            show(shift, one, one, start, stop, step, by)
    for left, right in (0, 0), (1, 1), (3, 0), (0, 4), (-2, -2), (2**62, 2**62), (-(2**63), 1):
        show(stencil, [n / 4 for n in range(16)], 1, 14, left, right)
    for size in 0, 9, 30:
        for count in 16, 17, 18:
            show(only_sometimes, [0] * 16, list(range(size)), count)
    show(scatter, [0] * 16, list(range(16)))
    show(scatter, [0] * 16, list(range(-9, 7)))
    one = list(range(16))
    show(scatter, one, one)
    for b in (
        "abcabcabcabca",
        "ab\xe9abcabcab\xe9a",
        "ab\u0161abcabcabca",
        "abc",
        list("abcabcabcabca"),
    ):
        show(common_length, [0] * 14, "cab\xe9" * 4, b, 14)
    for limit in 5, 400, 1000:
        show(leaves_early, [0] * 16, limit)
