"""A named tuple is made without its __new__ only while that is the one it was given."""

import collections
from collections.abc import Callable
from typing import Any, NamedTuple


class Point(NamedTuple):
    x: int
    y: float = 0.5


class Heir(Point):
    def __del__(self) -> None:
        print("del", self.x)


class Checked(Point):
    def __new__(cls, x: int, y: float = 1.5) -> "Checked":
        return super().__new__(cls, abs(x), y)


class Initialised(Point):
    def __init__(self, *arguments: object, **keywords: object) -> None:
        print("init", arguments, keywords)


def attempts(kind: Any) -> None:
    calls: list[Callable[[], Any]] = [
        lambda: kind(-1, 2.5), lambda: kind(-1), lambda: kind(y=2.5, x=-1), lambda: kind(-1, y=[]),
        lambda: kind(), lambda: kind(1, 2, 3), lambda: kind(1, x=2), lambda: kind(1, z=2),
        lambda: kind(1, _cls=2),
    ]  # fmt: skip
    for call in calls:
        try:
            made = call()
            print(type(made).__name__, tuple(made), hash(made) == hash(tuple(made)))
        except TypeError as error:
            print(error)


def in_a_loop(count: int) -> float:
    total = 0.0
    for n in range(count):
        point = Point(n * 2**61, n / 2)
        total += point.x + point.y + Point(n).y
        if n == 5:
            Point.__new__.__defaults__ = (100.0,)
    return total


def main() -> None:
    for kind in Point, Heir, Checked, Initialised, tuple, collections.namedtuple("Empty", ""):
        attempts(kind)
    print(in_a_loop(9))
    for size in 1, 15, 16, 17, 40:
        wide = collections.namedtuple("wide", [f"f{n}" for n in range(size)], defaults=range(size))
        print(wide(), wide(-1), wide(f0=-2))
    pair: Any = collections.namedtuple("pair", "x y")
    attempts(pair)
    pair.__new__.__code__ = (lambda cls, x, y: _tuple_new(cls, (y, x))).__code__  # noqa: F821
    attempts(pair)
    Point.__new__.__globals__["_tuple_new"] = lambda cls, items: tuple.__new__(cls, items[::-1])
    attempts(Point)
    vars(Point)["__new__"].__init__(lambda cls, *_, **__: (7,))
    attempts(Point)
    Point.__new__ = lambda cls, *_, **__: (8,)  # type: ignore[method-assign]
    attempts(Point)
