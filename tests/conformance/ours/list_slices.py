"""Slices with machine bounds, copies between slices and `[x] * n` do without temporaries unseen."""

from collections.abc import Callable
from typing import Any

BOUNDS = -(2**63), -9, -5, -2, 0, 1, 3, 5, 9, 2**63 - 1
ODD_BOUNDS = None, True, 2**70, 1.5


class Noisy:
    def __init__(self, name: int, home: list[Any]) -> None:
        self.name = name
        self.home = home

    def __repr__(self) -> str:
        return f"Noisy({self.name})"

    def __del__(self) -> None:
        print("del", self.name, self.home)
        del self.home[4:]


class Loud(list[Any]):
    def __getitem__(self, key: Any) -> Any:
        print("get", key)
        return super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        print("set", key, value)


def read(items: list[int], i: int, j: int) -> object:
    return items[i:j], items[i:], items[:j], items[i:j:-1], items[i::-1], items[:j:-1], items[::1]


def read_text(text: str, i: int, j: int) -> object:
    return text[i:j], text[i:], text[:j], text[:] is text, text[i:j] is text


def assign(to: list[int], value: Any, i: int, j: int) -> None:
    to[i:j] = value


def copy(to: list[int], source: list[int], i: int, j: int) -> None:
    to[i:j] = source[i:j]


def copy_moved(to: list[int], source: list[int], i: int, j: int) -> None:
    to[i:] = source[:j]


def copy_reversed(to: list[int], source: list[int], i: int, j: int) -> None:
    to[i:j] = source[i:j][::-1]


def copy_backwards(to: list[int], source: list[int], i: int, j: int) -> None:
    to[: i + 1] = source[i::-1]


def copy_reversed_twice(to: list[int], source: list[int], i: int, j: int) -> None:
    to[i:j] = source[j:i:-1][::-1]


COPIES = assign, copy, copy_moved, copy_reversed, copy_backwards, copy_reversed_twice


def copy_in_try(to: list[int], source: list[int], i: int, j: int) -> object:
    try:
        to[i // j :] = source[:i]
    except ZeroDivisionError:
        return "caught"
    return None


def copy_to_computed_place(to: list[int], source: list[int], i: int, j: int) -> None:
    to[i * j :] = source[1:]


def repeat(item: object, count: int) -> object:
    return [item] * count, count * [item], [count + 1] * (count - 1)


def repeat_temporary(count: int) -> int:
    return len([Noisy(count, [])] * count)


def outcome(function: Callable[..., object], *arguments: Any) -> str:
    try:
        return f"{function(*arguments)} {arguments[0]}"
    except (TypeError, OverflowError, MemoryError) as error:
        return repr(error)


def main() -> None:
    for i in BOUNDS:
        print([outcome(read, [0, 1, 2, 3, 4], i, j) for j in BOUNDS])
        for text in "", "abcde", "a\xe9\u20acde":
            print(ascii([outcome(read_text, text, i, j) for j in BOUNDS]))
        for function in COPIES:
            for j in BOUNDS:
                one = list(range(300, 305))
                apart = outcome(function, list(range(300, 305)), [5, 6, 7, 8, 9], i, j)
                print(apart, outcome(function, one, one, i, j))
    for odd in ODD_BOUNDS:
        print(outcome(read, [0, 1, 2], odd, 2), outcome(read_text, "abc", 1, odd))
        print([outcome(function, [0, 1, 2], [3, 4, 5], odd, 2) for function in COPIES])
    for value in (7, 8), "ab", iter([7]), None, list(range(40)):
        print(outcome(assign, list(range(45)), value, 1, 41))
    for function in COPIES:
        print(outcome(function, Loud([0, 1, 2]), [3, 4, 5], 0, 2))
        print(outcome(function, [0, 1, 2], Loud([3, 4, 5]), 0, 2))
        home: list[Any] = []
        home += [Noisy(name, home) for name in range(5)]
        print(outcome(function, home, [5, 6, 7, 8, 9], 1, 4))
        home.clear()
    for i, j in (2, 1), (2, 0), (2**62, 4):
        print(outcome(copy_in_try, [0, 1, 2], [3, 4, 5], i, j))
        print(outcome(copy_to_computed_place, [0, 1, 2], [3, 4, 5], i, j))
    for count in -(2**63), -1, 0, 1, 3, True, 2**62, 2**63, 2.0:
        print(outcome(repeat, "item", count))
    for count in 0, 2:
        print(repeat_temporary(count))
